//! The same positions and moves in both libraries.

use crate::games::Turn;
use ravelin::{Move, Pgn, Position};
use shakmaty::{CastlingMode, Chess, fen::Fen, uci::UciMove};
use std::fs::File;

/// The most positions that are taken from a file.
const MOST: usize = 100_000;

/// The positions of some games in order, each with the move that was played in it. Each library
/// has a list of its own, so that neither pays for loading the other's data.
pub struct Samples {
    pub ours: Vec<(Position, Move)>,
    pub theirs: Vec<(Chess, shakmaty::Move)>,
}

/// The turns of `games`, or of the PGN file of standard games that `RAVELIN_BENCH_PGN` names.
pub fn samples(games: &[Turn]) -> Samples {
    let ours: Vec<_> = match std::env::var_os("RAVELIN_BENCH_PGN") {
        None => games.iter().map(|turn| (turn.position, turn.played)).collect(),
        Some(path) => {
            let file = File::open(path).expect("RAVELIN_BENCH_PGN names a file");
            let turns = |pgn: Pgn| {
                let game = pgn.game();
                game.positions().zip(game.moves().iter().copied()).collect::<Vec<_>>()
            };
            Pgn::read(file).flatten().flat_map(turns).take(MOST).collect()
        }
    };
    let translate = |(position, mv): &(Position, Move)| {
        let chess = chess(position);
        let uci: UciMove = mv.to_string().parse().expect("both libraries read UCI moves");
        let mv = uci.to_move(&chess).expect("the move is legal");
        (chess, mv)
    };
    Samples { theirs: ours.iter().map(translate).collect(), ours }
}

pub fn chess(position: &Position) -> Chess {
    let fen: Fen = position.to_fen().parse().expect("both libraries read FEN");
    fen.into_position(CastlingMode::Standard).expect("the position is legal")
}

/// Compares two ways to get a number from each position and its move.
macro_rules! versus {
    ($name:literal, $samples:expr, |$ours:pat_param| $our_answer:expr, |$theirs:pat_param| $their_answer:expr $(,)?) => {
        $crate::ratio::compare(
            $name,
            "shakmaty",
            $samples.ours.len(),
            || $crate::harness::checksum!($samples.ours, |$ours| $our_answer as u64),
            || $crate::harness::checksum!($samples.theirs, |$theirs| $their_answer as u64),
        )
    };
}
pub(super) use versus;
