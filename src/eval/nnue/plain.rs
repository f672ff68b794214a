//! A plain evaluation (material, centralisation, pawn advance) that plays the first training games.
//!
//! It is written as a network, so the search needs no second path for it. One factor of each product
//! is constant, which makes the product linear in the other, and one neuron adds the products up.

use super::features::PIECE_INPUTS;
use super::*;
use crate::types::{Color, Role, Square};

/// The weight of L1 at which raising one of the mover's products by one, and lowering the
/// opponent's by one, raises the output of L1 by one.
const L1_WEIGHT: i8 = (PRODUCT_ONE * L1_ONE / DENSE_ONE / 2) as i8;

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
        let lanes = PRODUCTS as i16;
        let mut piece_weights = Vec::with_capacity(PIECE_INPUTS * TILE);
        for (color, sign) in [(Color::White, 1), (Color::Black, -1)] {
            for role in Role::ALL {
                for square in Square::all() {
                    // The value is spread over the lanes in shares that add up to it exactly. They
                    // are doubled, because a lane must change by two to change its product by one.
                    let value = value(role, square.relative_to(color));
                    piece_weights
                        .extend((0..lanes).map(|lane| 2 * sign * ((value + lane) / lanes)));
                    piece_weights.extend([0; PRODUCTS]);
                }
            }
        }
        let mut l1_weights = vec![[0; L1_SIZE]; 2 * PRODUCTS];
        for (product, weights) in l1_weights.iter_mut().enumerate() {
            weights[0] = if product < PRODUCTS { L1_WEIGHT } else { -L1_WEIGHT };
        }
        let mut dense = Dense::default();
        dense.skip_weights[0] = (DENSE_ONE * DENSE_ONE / SCORE_SCALE) as i16;
        Self {
            shape: Shape {
                width: TILE,
                king_buckets: [0; 32],
                output_buckets: 1,
                has_relations: false,
                men: MenRange::ALL,
            },
            piece_weights: piece_weights[..].into(),
            biases: [[FEATURE_ONE as i16 / 2; PRODUCTS], [MAX_ACTIVATION; PRODUCTS]].concat(),
            relation_weights: Vec::new(),
            l1_weights: l1_weights.concat(),
            dense: vec![dense],
        }
    }
}
