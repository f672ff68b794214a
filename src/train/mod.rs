//! Making and training networks: everything behind `ravelin-train`.

mod arguments;
mod data;
mod datagen;
mod input;
mod learn;
mod network_file;
mod progress;
mod random;
mod teacher;
mod tune;

use crate::cpu::Level;
use datagen::{generate, walls};
use learn::{average, loss, training};
use tune::{spsa, wdl};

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
    Average(average::Average),
    FitWdl(wdl::FitWdl),
    Spsa(spsa::Spsa),
}

impl Trainer {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        Level::cap()?;
        match &self.command {
            Command::Generate(command) => command.run(),
            Command::GenerateWalls(command) => command.run(),
            Command::Train(command) => command.run(),
            Command::Loss(command) => command.run(),
            Command::Average(command) => command.run(),
            Command::FitWdl(command) => command.run(),
            Command::Spsa(command) => command.run(),
        }
    }
}
