//! FEN and UCI moves.

use crate::games::Turn;
use crate::harness::checksum;
use crate::ratio::compare;
use shakmaty::{CastlingMode, Chess, EnPassantMode, fen::Fen};

pub fn bench(games: &[Turn]) {
    let read = |turn: &Turn| {
        let fen: Fen = turn.position.to_fen().parse().expect("both libraries read FEN");
        fen.into_position(CastlingMode::Standard).expect("the games are legal")
    };
    let peers: Vec<Chess> = games.iter().map(read).collect();
    let ours = || checksum!(games, |turn| turn.position.to_fen().len() as u64);
    let theirs = || {
        checksum!(peers, |it| Fen::from_position(it, EnPassantMode::Legal).to_string().len() as u64)
    };
    compare("fen-print", "shakmaty", games.len(), ours, theirs);
}
