//! Making and training networks: everything behind `ravelin-train`.

mod arguments;
mod data;
mod datagen;
mod human;
mod input;
mod learn;
mod network_file;
mod progress;
mod teacher;
mod tune;

use crate::cpu::Level;
use datagen::{generate, validation, walls};
use human::{fit, measure};
use learn::{average, distil, loss, pack, training};
use tune::{spsa, wdl};

/// Makes labelled positions, trains Ravelin's network on them, and tunes the engine
#[derive(clap::Parser)]
#[command(name = "ravelin-train", version)]
pub struct Trainer {
    #[command(subcommand)]
    command: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Distil(distil::Distil),
    Generate(generate::Generate),
    GenerateValidation(validation::GenerateValidation),
    GenerateWalls(walls::GenerateWalls),
    Train(training::Train),
    Loss(loss::Loss),
    Average(average::Average),
    Pack(pack::Pack),
    FitWdl(wdl::FitWdl),
    FitHuman(fit::FitHuman),
    MeasureHuman(measure::MeasureHuman),
    Spsa(spsa::Spsa),
}

impl Trainer {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        Level::cap()?;
        match &self.command {
            Task::Distil(command) => command.run(),
            Task::Generate(command) => command.run(),
            Task::GenerateValidation(command) => command.run(),
            Task::GenerateWalls(command) => command.run(),
            Task::Train(command) => command.run(),
            Task::Loss(command) => command.run(),
            Task::Average(command) => command.run(),
            Task::Pack(command) => command.run(),
            Task::FitWdl(command) => command.run(),
            Task::FitHuman(command) => command.run(),
            Task::MeasureHuman(command) => command.run(),
            Task::Spsa(command) => command.run(),
        }
    }
}
