//! The search as a whole, against plain minimax and against the rules.

use super::deepening::deepen;
use super::job::Job;
use super::mate::{Answer, Prover};
use super::time::NodeCounter;
use super::tree::{Mode, NodeType, Play, Search, ThreadData, Window};
use super::tt::TranspositionTable;
use super::*;
use crate::attacks::Magic;
use crate::board::{Game, Position, Variant};
use crate::cpu::Scalar;
use crate::eval::{self, Network};
use crate::types::{Bound, Depth, Ply, Score};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

struct Unpruned;

impl Mode for Unpruned {
    const PRUNES: bool = false;
}

fn job(request: Request) -> Job {
    let histories = Arc::new(super::history::SharedHistories::try_zeroed().unwrap());
    Job::new(request, Arc::default(), Arc::new(TranspositionTable::new(1).unwrap()), histories)
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Variant::Standard).unwrap());
    for text in moves.split_whitespace() {
        game.make(game.position().parse_uci(text, Variant::Standard).unwrap());
    }
    game
}

fn to_depth(game: Game, depth: i32) -> Request {
    Request::new(game, Limits { depth: Some(Depth::new(depth)), ..Limits::default() })
}

fn run(searcher: &mut Searcher, request: Request) -> Progress {
    on_search_stack(|| searcher.search(request, &Arc::default(), &mut |_| ())).unwrap()
}

fn best_line(request: Request) -> PvLine {
    run(&mut Searcher::new(), request).lines.remove(0)
}

/// Textbook alpha-beta, which gives the minimax value, with every capture tried at the leaves.
fn minimax(network: &Network, position: &Position, ply: Ply, depth: i32, window: Window) -> Score {
    if position.is_dead() && ply != Ply::ROOT {
        return Score::DRAW;
    }
    let mut moves = position.legal_moves();
    let mut best = -Score::INFINITE;
    if depth <= 0 && !position.in_check() {
        best = eval::raw_eval(network.evaluate(position), position);
        moves.retain(|mv| mv.is_noisy());
    } else if moves.is_empty() {
        return if position.in_check() { Score::mated_at(ply) } else { Score::DRAW };
    }
    moves.sort_by_key(|&mv| (Reverse(position.immediate_gain(mv)), position.mover(mv).role));
    for mv in moves {
        if best >= window.beta {
            break;
        }
        let rest = Window { alpha: window.alpha.max(best), ..window };
        best = best.max(-minimax(network, &position.after(mv), ply.next(), depth - 1, -rest));
    }
    best
}

#[test]
fn without_pruning_every_driver_finds_the_minimax_value() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let network = crate::testing::plain_network();
    let mut data = ThreadData::new(Arc::clone(&network)).unwrap();
    for round in 0..24 {
        let mut position = Position::start();
        for _ in 0..[6, 120, 200][round % 3] {
            let moves = position.legal_moves();
            let next = position.after(moves[random.next_u32() as usize % moves.len()]);
            position = if next.has_legal_move() { next } else { position };
        }
        let depth = if position.occupied().count() > 14 { 3 } else { 4 };
        let expected = minimax(&network, &position, Ply::ROOT, depth, Window::FULL);
        for driver in Driver::ALL {
            data.clear();
            let job = job(Request { driver, ..to_depth(Game::new(position), depth) });
            let search = || deepen(&mut Search::new(&mut data, &job, &mut Unpruned, None));
            let found = on_search_stack(search).unwrap().lines[0].score;
            assert_eq!(found, expected, "{driver:?} in {}", position.to_fen());
        }
    }
}

#[test]
fn every_driver_delivers_the_mate_that_it_claims() {
    let start = game("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq -", "");
    for driver in Driver::ALL {
        let line = best_line(Request { driver, ..to_depth(start.clone(), 16) });
        assert_eq!((line.score.moves_to_mate(), line.bound), (Some(3), Bound::Exact), "{driver:?}");
        assert!(line.moves.iter().fold(*start.position(), |at, &mv| at.play(mv)).is_checkmate());
    }
}

#[test]
fn a_search_that_is_cut_short_claims_no_mate_that_its_line_does_not_deliver() {
    let start = game("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq -", "");
    let (mut searcher, mut mates) = (Searcher::new(), 0);
    searcher.resize_table(1).unwrap();
    for nodes in (1..120).map(|step| 5 * step * step) {
        searcher.clear();
        let request =
            Request::new(start.clone(), Limits { nodes: Some(nodes), ..Limits::default() });
        let line = run(&mut searcher, request).lines.remove(0);
        if let Some(plies) = line.score.plies_to_mate() {
            let end = line.moves.iter().fold(*start.position(), |at, &mv| at.play(mv));
            assert!(end.is_checkmate() && line.moves.len() == plies as usize, "{nodes} nodes");
            mates += 1;
        }
    }
    assert!(mates > 0);
}

#[test]
fn a_mate_by_zugzwang_is_not_hidden_by_the_null_move() {
    let line = best_line(to_depth(game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), 24));
    assert_eq!(line.score.moves_to_mate(), Some(2));
}

#[test]
fn the_search_for_a_mate_gives_up_a_queen_and_follows_the_checks() {
    let fen = "r3kb1r/1pp3p1/p3bp1p/5q2/3QN3/1P6/PBP3P1/3RR1K1 w kq -";
    let limits = Limits { mate: Some(5), nodes: Some(200_000), ..Limits::default() };
    assert_eq!(best_line(Request::new(game(fen, ""), limits)).score.moves_to_mate(), Some(5));
}

/// Whether the side to move can force mate in `moves`, by trying everything.
fn mates_within(game: &Game, moves: u32) -> bool {
    let each = |game: &Game| game.position().legal_moves().into_iter();
    moves > 0
        && each(game).map(|mv| game.after(mv)).any(|next| {
            let is_lost = |reply| {
                let next = next.after(reply);
                !next.is_drawn_by_rule() && mates_within(&next, moves - 1)
            };
            next.position().is_checkmate()
                || (next.position().has_legal_move()
                    && !next.is_drawn_by_rule()
                    && each(&next).all(is_lost))
        })
}

#[test]
fn the_prover_agrees_with_trying_everything() {
    let (mut random, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(3), [0; 2]);
    for fen in ["7k/7p/8/5K2/8/8/8/RR6 w - -", "k7/2K5/n7/8/8/8/8/6QR w - - 90 80"] {
        for _ in 0..40 {
            let mut game = game(fen, "");
            for _ in 0..2 * (random.next_u32() % 5) {
                let moves = game.position().legal_moves();
                moves
                    .get(random.next_u32() as usize % moves.len().max(1))
                    .inspect(|&&mv| game.make(mv));
            }
            let job = job(Request::new(game.clone(), Limits::default()));
            let answer =
                Prover::new(&job, 2).work(&mut NodeCounter::new(&job.clock, true), u64::MAX);
            let shortest = (1..=2).find(|&moves| mates_within(&game, moves));
            counts[usize::from(shortest.is_some())] += 1;
            match (answer.unwrap(), shortest) {
                (Answer::NoMate, None) => {}
                (Answer::Mate(line), Some(moves)) if line.len() as u32 == 2 * moves - 1 => {
                    line.into_iter().for_each(|mv| game.make(mv));
                    assert!(game.position().is_checkmate());
                }
                other => panic!("{other:?} in {}", game.position()),
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn the_search_for_a_mate_ends_if_there_is_none_and_keeps_to_its_root_moves() {
    let limits = Limits { mate: Some(2), ..Limits::default() };
    assert!(!best_line(Request::new(Game::default(), limits)).score.is_decisive());
    let request = Request::new(game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), limits);
    let line = best_line(request.clone());
    assert_eq!(line.score.moves_to_mate(), Some(2));
    let mut root_moves = request.game.position().legal_moves();
    root_moves.retain(|&mv| mv != line.moves[0]);
    assert_ne!(best_line(Request { root_moves, ..request }).score.moves_to_mate(), Some(2));
}

#[test]
fn a_lost_side_takes_the_perpetual_check() {
    let line = best_line(to_depth(game("6k1/6p1/8/7Q/8/1q6/r4PPP/r4BK1 w - -", ""), 12));
    assert_eq!(line.score, Score::DRAW);
}

#[test]
fn a_position_from_the_game_draws_only_on_its_third_occurrence() {
    let (fen, shuffle) = ("1n2k3/8/8/8/8/8/PPP5/QN2K3 w - -", "b1c3 b8c6 c3b1 c6b8 ");
    let score_after = |moves: &str| best_line(to_depth(game(fen, moves), 1)).score;
    assert!(score_after("b1c3 b8c6 c3b1") < Score::new(-500));
    assert_eq!(score_after(&format!("{shuffle} b1c3 b8c6 c3b1")), Score::DRAW);
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    let score = |fen| best_line(to_depth(game(fen, ""), 6)).score;
    assert_eq!(score("7k/8/6K1/8/8/8/8/R7 w - - 99 90").moves_to_mate(), Some(1));
    assert_eq!(score("7k/8/5K2/8/8/8/8/R7 w - - 99 90"), Score::DRAW);
}

#[test]
fn contempt_lowers_a_draw_for_the_side_that_searches() {
    let request = to_depth(game("7k/8/5K2/8/8/8/8/R7 w - - 99 90", ""), 4);
    assert_eq!(best_line(Request { contempt: Score::new(30), ..request }).score, Score::new(-30));
}

#[test]
fn a_search_that_reaches_the_last_ply_ends_cleanly() {
    let (job, mut mode) = (job(to_depth(Game::default(), 1)), Play);
    let mut data = ThreadData::new(Network::embedded()).unwrap();
    let search = || {
        let mut search = Search::new(&mut data, &job, &mut mode, None);
        let (root, ply, depth) = (Position::start(), Ply::MAX.back(4), Depth::new(12));
        let score = search.search((Scalar, Magic), &root, ply, depth, Window::FULL, NodeType::Pv);
        search.root.record(root.legal_moves()[0], 0, score.unwrap(), Bound::Exact, None);
        search.root.found().cloned().unwrap()
    };
    let line = on_search_stack(search).unwrap();
    assert!(!line.score.is_decisive());
    assert_eq!(line.seldepth, Ply::MAX);
}

#[test]
fn a_quiet_leaf_is_worth_the_static_eval() {
    let network = Network::embedded();
    // No move of White's leaves Black anything to capture.
    for fen in ["1r2k3/pp6/8/8/8/8/PP6/K7 w - - 40 60", "8/8/8/4k3/8/8/7r/K7 w - - 0 60"] {
        let game = game(fen, "");
        let mv = game.position().legal_moves()[0];
        let line = best_line(Request { root_moves: vec![mv], ..to_depth(game.clone(), 1) });
        assert_eq!(-line.score, eval::static_eval(&network, &game.position().play(mv)), "{fen}");
    }
}

#[test]
fn a_node_limit_gives_the_same_search_each_time() {
    let mut searcher = Searcher::new();
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    let [first, second] = [(); 2].map(|()| {
        searcher.clear();
        let progress = run(&mut searcher, Request::new(Game::default(), limits));
        (progress.nodes, progress.lines)
    });
    assert_eq!(first, second);
    assert!((20_000..20_010).contains(&first.0), "{}", first.0);
}

#[test]
fn a_search_that_is_stopped_after_failing_low_reports_the_bound() {
    let (mut searcher, mut ceilings) = (Searcher::new(), 0);
    let mut best_line = |request| {
        searcher.clear();
        run(&mut searcher, request).lines.remove(0)
    };
    for fen in [
        "r2qk2r/pbpnppb1/1p1p1n1p/6p1/3PP3/2N1BNP1/PPP2PBP/R2QK2R w KQkq",
        "r3k2r/pp1q1ppp/2n2n2/2b1pb2/8/2NPPN2/PP2BPPP/R1BQK2R w KQkq",
        "rnb1k2r/p1q1nppp/2p1p3/1p4B1/1bpPP3/2N2N2/PP2BPPP/R2Q1RK1 w kq",
    ] {
        let mut by_depth = HashMap::new();
        for nodes in (3_000..30_000).step_by(1_900) {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let stopped = best_line(Request::new(game(fen, ""), limits));
            if stopped.bound == Bound::Upper {
                let depth = stopped.depth.get() - 1;
                let finished = by_depth
                    .entry(depth)
                    .or_insert_with(|| best_line(to_depth(game(fen, ""), depth)));
                assert!(stopped.score < finished.score, "{fen}, {nodes} nodes");
                assert_eq!(stopped.moves[0], finished.moves[0], "{fen}, {nodes} nodes");
                ceilings += 1;
            }
        }
    }
    assert!(ceilings > 0);
}
