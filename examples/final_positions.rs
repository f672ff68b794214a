//! Prints the last position of each game in a PGN file, with its static evaluation for White.
//!
//! `cargo run --release --example final_positions < games.pgn`

use ravelin::{Engine, Pgn};

fn main() {
    let engine = Engine::new();
    for pgn in Pgn::read(std::io::stdin()) {
        match pgn {
            Ok(pgn) => {
                let position = *pgn.game().position();
                let value = engine.evaluate(&position).for_white(position.side_to_move());
                println!("{:7} {value:>+7} {position}", pgn.result());
            }
            Err(error) => eprintln!("{error}"),
        }
    }
}
