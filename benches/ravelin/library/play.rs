//! Playing moves and taking them back.

use super::input::{Samples, chess, versus};
use crate::ratio::{compare, is_wanted, report, seconds_per_call};
use ravelin::{Game, Position};
use shakmaty::{Chess, Position as _};
use std::hint::black_box;

pub fn bench(samples: &Samples) {
    perfts(samples);
    versus!(
        "try-play",
        samples,
        |(position, mv)| black_box(&position.try_play(*mv)).as_ref().unwrap().occupied().0,
        |(chess, mv)| black_box(&chess.clone().play(*mv)).as_ref().unwrap().board().occupied().0,
    );
    versus!(
        "play-unchecked",
        samples,
        |(position, mv)| black_box(&position.play_unchecked(*mv)).occupied().0,
        |(chess, mv)| {
            let mut next = chess.clone();
            next.play_unchecked(*mv);
            black_box(&next).board().occupied().0
        },
    );
    versus!(
        "play-null",
        samples,
        |(position, _)| black_box(&position.play_null()).is_some(),
        |(chess, _)| black_box(&chess.clone().swap_turn()).is_ok(),
    );
    replay(samples);
    undo();
}

/// Plays whole games with checked moves. A `Game` also keeps what `undo` and repetitions need.
fn replay(Samples { ours, theirs }: &Samples) {
    let play = || {
        let mut game = Game::default();
        for (position, mv) in ours {
            if position.zobrist_key() != game.position().zobrist_key() {
                game = Game::new(*position);
            }
            game.play(*mv).unwrap();
        }
        game.position().occupied().0
    };
    let peer = || {
        let mut current = Chess::default();
        for (chess, mv) in theirs {
            if chess.board().occupied() != current.board().occupied() {
                current = chess.clone();
            }
            current = current.play(*mv).unwrap();
        }
        current.board().occupied().0
    };
    compare("game-play", "shakmaty", ours.len(), play, peer);
}

/// Defines a perft as a user would write it, which plays the moves of the last ply too.
macro_rules! user_perft {
    ($name:ident, $type:ty, $list:ident, |$position:ident, $mv:ident| $after:expr) => {
        fn $name($position: &$type, depth: u32) -> u64 {
            let mut paths = 0;
            for $mv in $position.$list() {
                let next = $after;
                let next = black_box(&next);
                paths += if depth == 1 { 1 } else { $name(next, depth - 1) };
            }
            paths
        }
    };
}

user_perft!(unchecked, Position, move_list, |position, mv| position.play_unchecked(mv));
user_perft!(checked, Position, move_list, |position, mv| position.try_play(mv).unwrap());
user_perft!(released, Position, legal_moves, |position, mv| position.play(mv));
user_perft!(peer_checked, Chess, legal_moves, |chess, mv| chess.clone().play(mv).unwrap());
user_perft!(peer_unchecked, Chess, legal_moves, |chess, mv| {
    let mut next = chess.clone();
    next.play_unchecked(mv);
    next
});

fn perfts(samples: &Samples) {
    const DEPTH: u32 = 3;
    let step = samples.ours.len().div_ceil(40);
    let ours: Vec<_> = samples.ours.iter().step_by(step).map(|it| it.0).collect();
    let theirs: Vec<_> = ours.iter().map(chess).collect();
    let paths = ours.iter().map(|it| it.perft(DEPTH).unwrap() as usize).sum();
    let row = |name, our_perft: fn(&Position, u32) -> u64, peer: fn(&Chess, u32) -> u64| {
        let ours = || ours.iter().map(|it| our_perft(it, DEPTH)).sum::<u64>();
        compare(name, "shakmaty", paths, ours, || theirs.iter().map(|it| peer(it, DEPTH)).sum());
    };
    row("user-perft-unchecked", unchecked, peer_unchecked);
    row("user-perft-checked", checked, peer_checked);
    row("user-perft-checked-over-unchecked", checked, peer_unchecked);
    row("user-perft-vec-over-unchecked", released, peer_unchecked);
    for (name, depth) in [("perft-method-1", 1), ("perft-method-3", DEPTH)] {
        let ours = || ours.iter().map(|it| it.perft(depth).unwrap() as u64).sum::<u64>();
        let peer = || theirs.iter().map(|it| shakmaty::perft(it, depth)).sum();
        compare(name, "shakmaty", theirs.len(), ours, peer);
    }
}

/// Takes back and replays each legal move at ply 183 of a game.
fn undo() {
    if !is_wanted("undo") {
        return;
    }
    let mut game = Game::default();
    for ply in 0..182 {
        let position = *game.position();
        let mut moves = position.move_list();
        moves.retain(|mv| position.play(mv).move_count() > 5 && (ply % 8 == 0 || !mv.is_capture()));
        game.play(moves[ply * 7 % moves.len()]).unwrap();
    }
    let (position, moves) = (*game.position(), game.position().move_list());
    game.play(moves[0]).unwrap();
    let mut replay = || {
        for &mv in &moves {
            game.undo();
            game.play(black_box(mv)).unwrap();
        }
    };
    let play = || {
        for &mv in &moves {
            black_box(&black_box(&position).play(black_box(mv)));
        }
    };
    let count = moves.len() as f64;
    let ours = || seconds_per_call(&mut replay) / count;
    report("undo", "Position::play", ours, || seconds_per_call(play) / count);
}
