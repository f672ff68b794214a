//! What `analyse` and `review` share: reading games, judging them on all cores, and the words for it.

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
    /// Drop all marks and engine lines that the games have already
    #[arg(long)]
    pub replace: bool,
    /// Replace a file even if it is not earlier output of the same kind
    #[arg(long)]
    pub force: bool,
    /// Run this many engines side by side [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub encoding: EncodingArg,
    #[command(flatten)]
    pub search: thinker::SearchArgs,
}
