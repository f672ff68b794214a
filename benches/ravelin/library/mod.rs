//! The public library, used as another crate uses it, against its peers.

mod engine;
mod input;
mod notation;
mod pgn;
mod play;
mod queries;
mod san;

use crate::games::Turn;

pub fn bench(games: &[Turn]) {
    pgn::bench();
    let samples = input::samples(games);
    notation::bench(&samples);
    san::bench(&samples);
    play::bench(&samples);
    queries::bench(&samples);
    engine::bench(&samples);
}
