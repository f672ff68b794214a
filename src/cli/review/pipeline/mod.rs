//! The pipeline that `analyse` and `review` share: `read` parses the games, and `reviewer` judges
//! them on all cores and returns them in input order. `analyse` streams its games through it,
//! whereas `review` keeps them all in a `Collection`.

pub(super) mod collection;
mod read;
mod reviewer;

pub(super) use collection::Collection;
pub(super) use read::{describe_problem, read};
pub(super) use reviewer::{Reviewed, Reviewer};

use crate::cli::encoding::EncodingArg;
use crate::cli::thinker;
use clap::value_parser;

/// How games are read and judged.
#[derive(clap::Args)]
pub(super) struct PipelineArgs {
    /// First remove all marks and engine variations that the games already have
    #[arg(long)]
    pub replace: bool,
    /// Overwrite an existing output file even if it is not earlier output of the same kind
    #[arg(long)]
    pub force: bool,
    /// Run this many engines in parallel [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub encoding: EncodingArg,
    #[command(flatten)]
    pub search: thinker::SearchArgs,
}
