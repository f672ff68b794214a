//! Making and training networks: everything behind `ravelin-train`.

mod arguments;
mod filling;
mod games;
mod generate;
mod input;
mod learn;
mod loss;
mod openings;
mod parallel;
mod player;
mod pool;
mod progress;
mod random;
mod sample;
mod schedule;
pub mod self_play;
mod shapes;
mod spsa;
mod stream;
mod teacher;
mod training;
mod walls;
mod wdl;

use std::panic::resume_unwind;
use std::thread;

use crate::cpu::Level;
use crate::search::STACK_SIZE;

/// Makes labelled positions, trains Ravelin's network on them, and tunes the engine
#[derive(clap::Parser)]
#[command(name = "ravelin-train", version)]
pub struct Trainer {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Generate),
    GenerateWalls(walls::GenerateWalls),
    Train(training::Train),
    Loss(loss::Loss),
    FitWdl(wdl::FitWdl),
    Spsa(spsa::Spsa),
}

impl Trainer {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        Level::cap()?;
        let thread =
            thread::Builder::new().stack_size(STACK_SIZE).spawn(move || self.dispatch())?;
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn dispatch(&self) -> anyhow::Result<()> {
        match &self.command {
            Command::Generate(command) => command.run(),
            Command::GenerateWalls(command) => command.run(),
            Command::Train(command) => command.run(),
            Command::Loss(command) => command.run(),
            Command::FitWdl(command) => command.run(),
            Command::Spsa(command) => command.run(),
        }
    }
}
