//! Shows the three best lines of a position as the search deepens.
//!
//! `cargo run --release --example best_move -- "FEN"`

use ravelin::{Engine, Game, Limits, Position, Stopper};
use std::error::Error;
use std::time::Duration;

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position =
        std::env::args().nth(1).map_or(Ok(Position::start()), |it| it.parse())?;
    let mut engine = Engine::new();
    engine.set_option("MultiPV", 3)?;

    let limits = Limits::new().time(Duration::from_secs(1));
    let analysis = engine.search_with(&Game::new(position), limits, &Stopper::new(), |so_far| {
        eprint!("\rdepth {}", so_far.lines[0].depth);
    })?;
    eprintln!();

    for line in &analysis.lines {
        let mut at = position;
        print!("{:+}", line.value.for_white(position.side_to_move()));
        for &mv in &line.moves {
            print!(" {}", at.to_san(mv));
            at = at.try_play(mv).ok_or("the line has an illegal move")?;
        }
        println!();
    }
    Ok(())
}
