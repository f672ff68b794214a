//! Inference against its definition, on networks of random weights and on the embedded one.

use super::network::*;
use super::{Evaluator, Network, NetworkError};
use crate::board::{Position, Variant};
use crate::cpu::{Simd, Token};
use crate::types::Score;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::Arc;

/// Castling of both kinds, promotions and en passant are all near.
const STARTS: [&str; 4] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAgb -",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
    "4k3/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/4K3 w - -",
];
const FULL_BOARD: &str =
    "kqqqqqqq/qqqqqqqq/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/QQQQQQQQ/KQQQQQQQ w";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap()
}

fn parameters(width: usize, mut weight: impl FnMut(i16) -> i16) -> Parameters {
    let shape =
        Shape { width, king_buckets: std::array::from_fn(|at| at as u8 % 3), output_buckets: 8 };
    let mut weights = |len, limit| (0..len).map(|_| weight(limit)).collect::<Vec<_>>();
    Parameters {
        shape,
        feature_weights: weights(3 * FEATURES * width, 60),
        feature_biases: weights(width, 100),
        mixer_weights: weights(8 * width * MIXED, 30).into_iter().map(|w| w as i8).collect(),
        heads: (0..8).map(|_| Head::from_numbers(weights(HEAD_LEN, 500))).collect(),
    }
}

fn random_parameters() -> Parameters {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    parameters(256, |limit| (random.next_u32() % (2 * limit as u32 + 1)) as i16 - limit)
}

/// Wanders up and down the tree, evaluating only now and then, so that updates pile up.
fn wander(simd: impl Simd, network: &Arc<Network>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut evaluator = Evaluator::new(Arc::clone(network)).unwrap();
    for fen in STARTS.repeat(6) {
        let mut line = vec![position(fen)];
        evaluator.reset(simd, &line[0]);
        for _ in 0..150 {
            let current = line[line.len() - 1];
            if random.next_u32() % 3 == 0 {
                let expected = network.evaluate(&current);
                assert_eq!(evaluator.evaluate(simd, &current), expected, "{}", current.to_fen());
                assert_eq!(network.evaluate(&current.color_flipped()), expected);
            }
            let mut moves = current.legal_moves();
            if random.next_u32() % 2 == 0
                && moves.iter().any(|mv| mv.is_castle() || mv.is_en_passant())
            {
                moves.retain(|mv| mv.is_castle() || mv.is_en_passant());
            }
            if line.len() > 1 && (moves.is_empty() || random.next_u32() % 3 == 0) {
                line.pop();
                evaluator.pop();
            } else {
                let mv = moves[random.next_u32() as usize % moves.len()];
                evaluator.push(&current, mv);
                line.push(current.play(mv));
            }
        }
    }
}

#[test]
fn on_every_level_incremental_equals_scalar_from_nothing_and_colours_do_not_matter() {
    for network in [Arc::new(Network::new(&random_parameters()).unwrap()), Network::embedded()] {
        for token in Token::available() {
            crate::with_simd!(token, |simd| wander(simd, &network));
        }
    }
}

#[test]
fn the_largest_weights_that_load_do_not_overflow_on_a_full_board() {
    let board = position(FULL_BOARD);
    for (mixer_weight, head_sign, sign) in [
        (MAX_MIXER_WEIGHT, 1, 1),
        (MAX_MIXER_WEIGHT, -1, -1),
        (-MAX_MIXER_WEIGHT, 1, -1),
        (-MAX_MIXER_WEIGHT, -1, 1),
    ] {
        let mut extreme = parameters(MAX_WIDTH, |_| 504);
        extreme.mixer_weights.fill(mixer_weight);
        extreme.heads.fill(Head::from_numbers([head_sign * MAX_HEAD_WEIGHT; HEAD_LEN]));
        let mut evaluator = Evaluator::new(Arc::new(Network::new(&extreme).unwrap())).unwrap();
        for token in Token::available() {
            let score = crate::with_simd!(token, |simd| {
                evaluator.reset(simd, &board);
                evaluator.evaluate(simd, &board)
            });
            assert_eq!(score, Score::eval(sign * 1_000_000), "{}", token.level());
        }
    }
}

#[test]
fn weights_that_could_overflow_are_refused() {
    let mut lanes = parameters(TILE, |limit| limit);
    let (mut mixers, mut outputs) = (lanes.clone(), lanes.clone());
    mixers.mixer_weights[9] = MAX_MIXER_WEIGHT + 1;
    lanes.feature_weights.fill(-512);
    outputs.heads[3].skip_weights[5] = i16::MIN;
    for refused in [lanes, mixers, outputs] {
        assert!(matches!(Network::new(&refused), Err(NetworkError::Overflow)));
    }
}

#[test]
fn a_file_comes_back_whole_and_damage_is_named() {
    let parameters = random_parameters();
    let bytes = parameters.to_bytes();
    assert!(Parameters::from_bytes(&bytes).unwrap() == parameters);

    let cause = |bytes: &[u8]| Parameters::from_bytes(bytes).err().unwrap().to_string();
    let changed = |at: usize| {
        let mut changed = bytes.clone();
        changed[at] ^= 0x42;
        cause(&changed)
    };
    assert!(cause(b"").contains("not a Ravelin network"));
    assert!(cause(&bytes[..20]).contains("truncated"));
    assert!(cause(&bytes[..bytes.len() - 1]).contains("truncated"));
    assert!(cause(&[&bytes[..], b"x"].concat()).contains("longer"));
    assert!(changed(8).contains("version 67"));
    assert!(changed(16).contains("width"));
    assert!(changed(24).contains("mixer neurons"));
    assert!(changed(26).contains("hidden neurons"));
    assert!(changed(40).contains("king buckets"));
    assert!(changed(1000).contains("checksum"));
}

#[test]
fn the_embedded_network_passes_every_check() {
    assert!(Network::from_bytes(Network::EMBEDDED_BYTES).is_ok());
}

#[test]
fn the_plain_evaluation_counts_material() {
    let plain = Network::new(&Parameters::plain()).unwrap();
    assert_eq!(plain.evaluate(&Position::start()), Score::DRAW);
    let rook_up = plain.evaluate(&position("4k3/8/8/8/8/8/8/R3K3 w"));
    assert!((740..=780).contains(&rook_up.get()), "{rook_up:?}");
}
