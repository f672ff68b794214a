//! A plain evaluation (material, centralisation, pawn advance) that plays the first training games.
//!
//! It is written as a network, so the search needs no second path for it. With a bias `b`, a lane
//! holds `b + x` for the mover and `b - x` for the other side, and the difference of their squares
//! is `4bx`: linear in `x`.

use super::network::{FEATURES, Parameters, Shape, TILE};
use crate::types::{Color, Role, Square};

const BIAS: i16 = 128;
/// Brings one step of one lane to about one unit of score.
const OUTPUT_WEIGHT: i16 = 20;

/// The worth of a white piece on `square`.
fn value(role: Role, square: Square) -> i16 {
    let from_edge = |line: u8| i16::from(line.min(7 - line));
    let centrality = from_edge(square.file()) + from_edge(square.rank());
    let advance = i16::from(square.rank());
    match role {
        Role::Pawn => 130 + 3 * advance * advance + 4 * centrality,
        Role::Knight => 460 + 14 * centrality,
        Role::Bishop => 500 + 8 * centrality,
        Role::Rook => 780 + 3 * centrality,
        Role::Queen => 1500 + 3 * centrality,
        Role::King => 0,
    }
}

impl Parameters {
    /// The plain evaluation.
    pub fn plain() -> Self {
        let lanes = TILE as i16;
        let mut feature_weights = Vec::with_capacity(FEATURES * TILE);
        for (color, sign) in [(Color::White, 1), (Color::Black, -1)] {
            for role in Role::ALL {
                for square in Square::all() {
                    // These shares add up to the value exactly.
                    let value = value(role, square.relative_to(color));
                    feature_weights.extend((0..lanes).map(|lane| sign * ((value + lane) / lanes)));
                }
            }
        }
        Self {
            shape: Shape { width: TILE, king_buckets: [0; 32], output_buckets: 1 },
            feature_weights,
            feature_biases: vec![BIAS; TILE],
            output_weights: [[OUTPUT_WEIGHT; TILE], [-OUTPUT_WEIGHT; TILE]].concat(),
            output_biases: vec![0],
        }
    }
}
