//! The public library, used as another crate uses it, against its peers.

mod notation;
mod pgn;

use crate::games::Turn;

pub fn bench(games: &[Turn]) {
    notation::bench(games);
    pgn::bench();
}
