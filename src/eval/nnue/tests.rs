//! Compares the engine's inference with its definition, on networks of random weights and on the
//! embedded one.

use super::features::{Board, Inputs, PIECE_INPUTS};
use super::file::TrainingProgress;
use super::*;
use crate::board::{Position, Variant};
use crate::cpu::{Simd, Token};
use crate::types::{Color, Score};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::Arc;

/// Castling of both kinds, promotions and en passant are all near. The last two are composed.
const STARTS: [&str; 6] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAgb -",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
    "4k3/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/4K3 w - -",
    "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq -",
    "knbrqnbr/pppppppp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/PPPPPPPP/KNBRQNBR w",
];
const FULL_BOARD: &str =
    "kqqqqqqq/qqqqqqqq/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/QQQQQQQQ/KQQQQQQQ w";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap()
}

/// `weight` gives a weight of at most some size.
fn parameters(width: usize, has_relations: bool, mut weight: impl FnMut(i16) -> i16) -> Parameters {
    let king_buckets = std::array::from_fn(|at| at as u8 % 3);
    let shape = Shape { width, king_buckets, output_buckets: 8, has_relations, men: MenRange::ALL };
    let mut weights = |len, limit| (0..len).map(|_| weight(limit)).collect::<Vec<_>>();
    let bytes = |weights: Vec<i16>| weights.into_iter().map(|weight| weight as i8).collect();
    Parameters {
        shape,
        piece_weights: weights(3 * PIECE_INPUTS * width, 60)[..].into(),
        biases: weights(width, 100),
        relation_weights: bytes(weights(shape.relation_inputs() * width, 20)),
        l1_weights: bytes(weights(8 * width * L1_SIZE, 30)),
        dense: (0..8).map(|_| Dense::from_numbers(weights(DENSE_LEN, 500))).collect(),
    }
}

fn network(parameters: &Parameters) -> Result<Network, NetworkError> {
    Network::new(parameters.clone().into())
}

/// Three subnets of different shapes. The captures that follow [`STARTS`] cross from each to the next.
pub(super) fn random_subnets() -> NetworkFile {
    let subnet = |width, has_relations, fewest, most| {
        let mut parameters = random_parameters(width, has_relations);
        parameters.shape.men = MenRange { fewest, most };
        parameters
    };
    let subnets =
        vec![subnet(128, true, 1, 16), subnet(256, false, 17, 30), subnet(128, true, 31, 32)];
    NetworkFile { subnets, progress: TrainingProgress { samples: 7, done: 0.25 } }
}

pub(super) fn random_parameters(width: usize, has_relations: bool) -> Parameters {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut parameters = parameters(width, has_relations, |limit| {
        (random.next_u32() % (2 * limit as u32 + 1)) as i16 - limit
    });
    // This puts the smallest and the largest byte into every lane.
    for (at, weight) in parameters.relation_weights.iter_mut().step_by(101).enumerate() {
        *weight = [i8::MIN, i8::MAX, i8::MAX][at % 3];
    }
    parameters
}

/// The inputs that `features` finds, sorted.
fn found_inputs(
    simd: impl Simd,
    shape: &Shape,
    position: &Position,
    color: Color,
) -> [Vec<usize>; 2] {
    let (board, mut inputs) = (Board::from(position), Inputs::default());
    inputs.set_to_all(simd, shape, &board, board.views(shape));
    [&inputs.pieces[..], &inputs.relations].map(|inputs| {
        let mut numbers: Vec<_> = inputs.iter().map(|input| input[color.index()].into()).collect();
        numbers.sort_unstable();
        numbers
    })
}

/// Wanders up and down the tree, evaluating only now and then, so that updates pile up.
fn wander(simd: impl Simd, network: &Arc<Network>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut evaluator = Evaluator::new(Arc::clone(network)).unwrap();
    let mut unprepared = Evaluator::new(Arc::clone(network)).unwrap();
    let mut used = vec![false; network.subnets().len()];
    for fen in STARTS.repeat(4) {
        // Each position, and whether a move led to it and not a pass.
        let mut line = vec![(position(fen), false)];
        evaluator.reset(simd, &line[0].0);
        for _ in 0..150 {
            let (mut current, was_move) = line[line.len() - 1];
            if random.next_u32() % 3 == 0 {
                let (expected, fen) = (network.evaluate(&current), current.to_fen());
                assert_eq!(evaluator.evaluate(simd, &current), expected, "{fen}");
                assert_eq!(unprepared.evaluate_root(simd, &current), expected, "{fen}");
                assert_eq!(network.evaluate(&current.color_flipped()), expected, "{fen}");
                let subnet = network.subnet_for(current.occupied().count());
                let shape = network.subnets()[subnet].shape();
                used[subnet] = true;
                for color in Color::ALL {
                    let described = described::inputs(shape, &current, color);
                    let found = found_inputs(simd, shape, &current, color);
                    assert_eq!(found, described.map(Vec::from_iter), "{fen}");
                }
            }
            let mut moves = current.legal_moves();
            if random.next_u32() % 2 == 0
                && moves.iter().any(|mv| mv.is_castle() || mv.is_en_passant())
            {
                moves.retain(|mv| mv.is_castle() || mv.is_en_passant());
            }
            if line.len() > 1 && (moves.is_empty() || random.next_u32() % 3 == 0) {
                line.pop();
                if was_move {
                    evaluator.pop();
                }
            } else if random.next_u32() % 8 == 0 && !current.in_check() {
                current.make_null();
                line.push((current, false));
            } else {
                let mv = moves[random.next_u32() as usize % moves.len()];
                current.make_observed(mv, evaluator.push());
                line.push((current, true));
            }
        }
    }
    assert!(!used.contains(&false));
}

#[test]
fn on_every_level_incremental_equals_scalar_from_nothing_and_colours_do_not_matter() {
    let files = [random_parameters(768, true).into(), random_subnets()];
    let random = files.map(|file| Arc::new(Network::new(file).unwrap()));
    for network in random.into_iter().chain([Network::embedded()]) {
        for token in Token::available() {
            crate::with_simd!(token, |simd| wander(simd, &network));
        }
    }
}

#[test]
fn the_number_of_men_chooses_the_subnet() {
    let file = random_subnets();
    let whole = Network::new(file.clone()).unwrap();
    for (fen, subnet) in [
        ("4k3/8/8/8/8/8/8/4K3 w", 0),
        (STARTS[2], 0),
        (STARTS[3], 1),
        (STARTS[0], 2),
        (FULL_BOARD, 2),
    ] {
        let score =
            |subnet: usize| network(&file.subnets[subnet]).unwrap().evaluate(&position(fen));
        assert_eq!(whole.evaluate(&position(fen)), score(subnet), "{fen}");
        assert_ne!(score(subnet), score((subnet + 1) % 2), "{fen}");
    }
}

#[test]
fn the_largest_weights_that_load_do_not_overflow_on_a_full_board() {
    let board = position(FULL_BOARD);
    for (l1_weight, dense_sign, sign) in [
        (MAX_L1_WEIGHT, 1, 1),
        (MAX_L1_WEIGHT, -1, -1),
        (-MAX_L1_WEIGHT, 1, -1),
        (-MAX_L1_WEIGHT, -1, 1),
    ] {
        let mut extreme = parameters(MAX_WIDTH, false, |_| 504);
        extreme.l1_weights.fill(l1_weight);
        extreme.dense.fill(Dense::from_numbers([dense_sign * MAX_DENSE_WEIGHT; DENSE_LEN]));
        let mut evaluator = Evaluator::new(Arc::new(network(&extreme).unwrap())).unwrap();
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
fn no_board_takes_a_lane_past_its_bound() {
    let parameters = random_parameters(256, true);
    let (bounds, width) = (parameters.lane_bounds(), parameters.shape.width);
    for position in STARTS.into_iter().chain([FULL_BOARD]).map(position) {
        let [pieces, relations] = described::inputs(&parameters.shape, &position, Color::White);
        for (lane, &bound) in bounds.iter().enumerate() {
            let pieces = pieces.iter().map(|input| parameters.piece_weights[input * width + lane]);
            let relations = relations
                .iter()
                .map(|input| parameters.relation_weights[input * width + lane].into());
            let terms = pieces.chain(relations).chain([parameters.biases[lane]]).map(i32::from);
            for sign in [1, -1] {
                assert!(terms.clone().map(|term| (sign * term).max(0)).sum::<i32>() <= bound);
            }
        }
    }
    // A piece and ten attackers on each square, 372 pairs of pawns, and the bias.
    assert_eq!(self::parameters(TILE, true, |_| -1).lane_bounds(), [64 * 11 + 372 + 1; TILE]);
}

#[test]
fn weights_that_could_overflow_are_refused() {
    let sound = parameters(TILE, true, |limit| limit);
    assert!(network(&sound).is_ok());
    let spoilers: [fn(&mut Parameters); 4] = [
        |parameters| parameters.piece_weights.fill(-513),
        |parameters| parameters.relation_weights.fill(29),
        |parameters| parameters.l1_weights[9] = MAX_L1_WEIGHT + 1,
        |parameters| parameters.dense[3].skip_weights[5] = i16::MIN,
    ];
    for spoil in spoilers {
        let mut refused = sound.clone();
        spoil(&mut refused);
        assert!(matches!(network(&refused), Err(NetworkError::Overflow)));
    }
}

#[test]
fn the_embedded_network_passes_every_check() {
    assert!(Network::from_bytes(Network::EMBEDDED_BYTES).is_ok());
}

#[test]
fn the_plain_evaluation_counts_material() {
    let plain = network(&Parameters::plain()).unwrap();
    assert_eq!(plain.evaluate(&Position::start()), Score::DRAW);
    let rook_up = plain.evaluate(&position("4k3/8/8/8/8/8/8/R3K3 w"));
    assert!((740..=780).contains(&rook_up.get()), "{rook_up:?}");
}
