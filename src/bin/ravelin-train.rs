//! The trainer: makes labelled positions, trains networks on them, and tunes the engine.

use std::process::ExitCode;

use clap::Parser;
use ravelin::internals::Trainer;

fn main() -> ExitCode {
    match Trainer::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
