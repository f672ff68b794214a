//! The whole search in endings and fortresses. Each check has a small size for every run, and a
//! large one that gives the figures in the manual.

use crate::support::{Dice, position};
use ravelin::internals::{Progress, Request, Searcher, centipawns, on_search_stack};
use ravelin::{Game, Limits, Move, Position};
use std::sync::Arc;

const NODES: u64 = 20_000;

fn with_searcher(test: impl FnOnce(&mut Searcher) + Send + 'static) {
    on_search_stack(|| test(&mut Searcher::new())).unwrap();
}

fn request(game: &Game, nodes: u64) -> Request {
    Request::new(game.clone(), Limits::new().nodes(nodes))
}

fn search(searcher: &mut Searcher, request: Request) -> Progress {
    searcher.search(request, &Arc::default(), &mut |_| ())
}

fn best_move(searcher: &mut Searcher, game: &Game) -> Move {
    search(searcher, request(game, NODES)).lines[0].moves[0]
}

fn score(searcher: &mut Searcher, position: &Position, nodes: u64) -> i32 {
    centipawns(search(searcher, request(&Game::new(*position), nodes)).lines[0].score, position)
}

/// The moves that the side to move needs to mate `defence`, or `None` if the game is drawn.
fn moves_to_mate(
    searcher: &mut Searcher,
    start: Position,
    mut defence: impl FnMut(&mut Searcher, &Game) -> Move,
) -> Option<u32> {
    let (mut game, mut moves) = (Game::new(start), 0);
    while game.position().has_legal_move() && !game.is_drawn_by_rule() {
        let attacks = game.position().side_to_move() == start.side_to_move();
        game.make(if attacks { best_move(searcher, &game) } else { defence(searcher, &game) });
        moves += u32::from(attacks);
    }
    game.position().is_checkmate().then_some(moves)
}

#[test]
fn won_endings_are_played_out_to_mate() {
    with_searcher(|searcher| {
        for fen in [
            "8/8/8/3k4/8/8/8/KQ6 w - - 0 1",
            "8/8/8/3k4/8/8/8/KR6 w - - 0 1",
            "8/8/8/3k4/8/8/8/KBB5 w - - 0 1",
            "8/8/8/3k4/8/8/8/KBN5 w - - 0 1",
            "8/8/4k3/8/4K3/8/4P3/8 w - - 0 1",
            "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1",
        ] {
            let moves = moves_to_mate(searcher, position(fen), best_move);
            assert!(moves.is_some_and(|moves| moves <= 50), "{fen}: {moves:?}");
        }
    });
}

fn check_sealed_walls(walls: usize, nodes: u64) {
    with_searcher(move |searcher| {
        let mut dice = Dice::new(11);
        let mut is_drawn = |_: &usize| {
            let wall = dice.sealed_wall().into_position().unwrap();
            score(searcher, &dice.either_colour(wall), nodes).abs() <= 30
        };
        let drawn = (0..walls).filter(&mut is_drawn).count();
        println!("{drawn} of {walls} sealed walls score as draws at {nodes} nodes");
        assert!(10 * drawn >= 9 * walls);
    });
}

#[test]
fn sealed_walls_score_as_draws() {
    check_sealed_walls(30, 5_000);
}

#[test]
#[ignore = "is slow"]
fn exhaustive_sealed_walls_score_as_draws() {
    check_sealed_walls(200, 300_000);
}

#[cfg(feature = "syzygy")]
mod against_the_tables {
    use super::*;
    use crate::support::tables;
    use ravelin::internals::Wdl;

    fn check_mates(games: usize) {
        with_searcher(move |searcher| {
            let (tables, mut dice) = (tables(), Dice::new(12));
            let longest_defence = |_: &mut Searcher, game: &Game| {
                let position = game.position();
                let dtz = |&mv: &Move| tables.probe_dtz(&position.after(mv)).unwrap().plies;
                let delay = |mv: &Move| if dtz(mv) > 0 { dtz(mv) } else { i32::MAX };
                position.legal_moves().into_iter().max_by_key(delay).unwrap()
            };
            for (material, least_plies) in
                [("KQk", 1), ("KRk", 1), ("KBBk", 1), ("KBNk", 1), ("KQkr", 45)]
            {
                let starts = std::iter::repeat_with(|| dice.ending(material));
                let won =
                    starts.filter(|start| tables.probe_dtz(start).unwrap().plies >= least_plies);
                let play = |start| moves_to_mate(searcher, start, longest_defence);
                let mates: Vec<u32> = won.take(games).filter_map(play).collect();
                let mean = f64::from(mates.iter().sum::<u32>()) / mates.len() as f64;
                let longest = mates.iter().max();
                println!(
                    "{material}: {} of {games}, mean {mean:.1}, longest {longest:?}",
                    mates.len()
                );
                assert_eq!(mates.len(), games);
            }
        });
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn the_best_defence_is_mated_in_time() {
        check_mates(2);
    }

    #[test]
    #[ignore = "is slow, and needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn exhaustive_best_defence_is_mated_in_time() {
        check_mates(20);
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn the_line_of_a_tablebase_win_goes_on_to_the_mate() {
        with_searcher(|searcher| {
            let (tables, mut dice) = (Arc::new(tables()), Dice::new(14));
            for material in ["KQkr", "KPk", "KBNk", "KPkp", "KRkp"] {
                let starts = std::iter::repeat_with(|| dice.ending(material));
                for start in starts.filter(|it| tables.probe_wdl(it) != Some(Wdl::Draw)).take(6) {
                    let (mut game, tablebases) = (Game::new(start), Some(Arc::clone(&tables)));
                    let request = Request::new(game.clone(), Limits::new().depth(3));
                    let line = search(searcher, Request { tablebases, ..request }).lines.remove(0);
                    line.moves.iter().for_each(|&mv| assert!(game.play(mv).is_ok()));
                    assert!(game.position().is_checkmate(), "{start}: {line:?}");
                    assert_eq!(
                        line.moves.len() % 2 == 1,
                        tables.probe_wdl(&start) == Some(Wdl::Win)
                    );
                }
            }
        });
    }

    fn check_scores(each: usize) {
        with_searcher(move |searcher| {
            let (tables, mut dice) = (tables(), Dice::new(13));
            for material in ["KPk", "KNNk", "KBNk", "KBHk"] {
                let (mut draws, mut wins) = (Vec::new(), Vec::new());
                // Two knights win too rarely for chance to find enough such positions.
                for _ in 0..200 * each {
                    let position = dice.ending(material);
                    let (scores, sign) = match tables.probe_wdl(&position).unwrap() {
                        Wdl::Draw => (&mut draws, 1),
                        Wdl::Win => (&mut wins, 1),
                        Wdl::Loss => (&mut wins, -1),
                    };
                    if scores.len() < each {
                        scores.push(sign * score(searcher, &position, NODES));
                    }
                }
                let level = draws.iter().filter(|score| score.abs() <= 25).count();
                let least = wins.iter().min();
                println!(
                    "{material}: {level} of {each} draws; least of {} wins {least:?}",
                    wins.len()
                );
                assert!(100 * level >= 99 * each && wins.iter().all(|&score| score >= 75));
            }
        });
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn scores_tell_draws_from_wins() {
        check_scores(25);
    }

    #[test]
    #[ignore = "is slow, and needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn exhaustive_scores_tell_draws_from_wins() {
        check_scores(200);
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn the_search_probes_at_the_root_and_after_a_capture() {
        with_searcher(|searcher| {
            let tablebases = Some(Arc::new(tables()));
            for fen in ["8/8/8/3k4/3r4/8/8/KQ6 w - - 0 1", "7n/8/8/3k4/3r4/8/8/K6Q b - - 0 1"] {
                let plain = request(&Game::new(position(fen)), NODES);
                let progress =
                    search(searcher, Request { tablebases: tablebases.clone(), ..plain });
                assert!(progress.tablebase_hits > 0, "{fen}");
            }
        });
    }
}
