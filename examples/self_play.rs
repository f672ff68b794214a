//! Plays a game against itself at a club player's strength, and prints it as PGN.
//!
//! `cargo run --release --example self_play`

use ravelin::{Engine, Game, Limits, Pgn};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new();
    engine.set_option("UCI_LimitStrength", true)?;
    engine.set_option("UCI_Elo", 1800)?;

    let mut game = Game::default();
    while game.outcome().is_none() {
        let analysis = engine.search(&game, Limits::new().nodes(20_000))?;
        game.play(analysis.best_move.ok_or("there is no move")?)?;
    }

    let mut pgn = Pgn::from(&game);
    pgn.set_tag("White", "Ravelin")?;
    pgn.set_tag("Black", "Ravelin")?;
    print!("{pgn}");
    Ok(())
}
