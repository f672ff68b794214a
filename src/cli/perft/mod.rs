//! `ravelin perft`, which counts move paths, checks a suite of counts, or compares its counts with
//! another engine's.

mod checkpoint;
mod compare;
mod count;
mod json;
mod suite;

use super::encoding::EncodingArg;
use super::named;
use crate::board::{Position, Variant};
use crate::notation::fen::passed_square;
use crate::notation::text::Text;
use crate::perft::compare::{Dialect, MoveLine, Peer, PeerError};
use crate::perft::{Counter, MAX_DEPTH, Method, Part, Settings, SliderChoice};
use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The suite of `--compare` without a depth or `--suite`.
const TRICKY_POSITIONS: &str = include_str!("tricky.epd");

const MAX_THREADS: u64 = 1024;
const MAX_HASH_MEGABYTES: u64 = 1 << 24;

/// The arguments of `ravelin perft`.
#[derive(clap::Args)]
pub struct PerftArgs {
    /// The length of the paths in plies, from 0 to 64
    #[arg(required_unless_present_any = ["suite", "compare"], allow_negative_numbers = true, value_parser = depth)]
    depth: Option<u32>,
    /// Count from this position: a FEN, `kiwipete`, or `position3` to `position6` [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Play these moves first, as in `--moves e2e4 e7e5`
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    moves: Vec<String>,
    /// Use Chess960 castling: KQkq in a FEN means the outermost rooks, and castling is written as
    /// king takes rook
    #[arg(long)]
    chess960: bool,
    /// Also print the count for each first move
    #[arg(long)]
    divide: bool,
    /// Also count captures, en passant, castles, promotions, checks and mates in the last ply
    #[arg(long)]
    stats: bool,
    /// Count on N threads
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true,
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: usize,
    /// Count equal positions only once, with this many megabytes for storing them; 0 turns it off
    #[arg(long, value_name = "MB", default_value_t = 0, allow_negative_numbers = true,
        value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_HASH_MEGABYTES))]
    hash: usize,
    /// Turn bulk counting off, so that the moves of the last ply are made and not just counted
    #[arg(long)]
    no_bulk: bool,
    /// Count with the move generator that the search uses, and with this method for sliding attacks
    #[arg(long, value_name = "NAME")]
    sliders: Option<SliderChoice>,
    /// Split the work into N parts and count only part K; the N counts add up to the total
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,
    /// Keep the progress in this file, so that the same command resumes a count that was stopped
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suite", "compare"])]
    checkpoint: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Check each `FEN ;D1 n ;D2 n` line of a file, or of standard input for `-`
    #[arg(long, value_name = "FILE",
        conflicts_with_all = ["depth", "fen", "moves", "divide", "stats", "part"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// Skip the suite's counts for depths greater than D
    #[arg(long, value_name = "D", conflicts_with = "depth", allow_negative_numbers = true,
        value_parser = depth)]
    max_depth: Option<u32>,
    /// Compare with another engine's perft, and find the position and the move that it gets wrong;
    /// without a depth or a suite, a built-in set of tricky positions is used
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["divide", "stats", "part"])]
    compare: Option<OsString>,
    /// Wait this long for each answer of the other engine [default: 10, plus 100 times its slowest
    /// answer so far]
    #[arg(long, value_name = "SECONDS", requires = "compare",
        value_parser = clap::value_parser!(u64).range(1..))]
    timeout: Option<u64>,
    /// The commands with which the other engine is asked to count [default: the first kind that it
    /// answers]
    #[arg(long, requires = "compare")]
    dialect: Option<Dialect>,
}

fn depth(text: &str) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_DEPTH);
    depth.ok_or_else(|| format!("a depth is a whole number from 0 to {MAX_DEPTH}"))
}

/// Counts, checks a suite or compares, as `args` say.
pub fn run(args: PerftArgs) -> anyhow::Result<()> {
    let counter = Counter::new(args.settings())?;
    let Some(depth) = args.depth else {
        ensure!(args.fen.is_none() && args.moves.is_empty(), "--fen and --moves need a depth");
        let text = match &args.suite {
            Some(path) => args.encoding.open(path)?,
            None => Text::new("tricky positions", TRICKY_POSITIONS.as_bytes()),
        };
        let max_depth = args.max_depth.unwrap_or(MAX_DEPTH);
        return suite::run(&counter, args.start_peer()?, text, max_depth, args.json);
    };
    let start = read_start(&args)?;
    ensure!(depth > 0 || args.compare.is_none(), "there is nothing to compare at depth 0");
    match args.start_peer()? {
        Some(mut peer) => compare::run(&counter, &mut peer, &start, depth, args.json),
        None => count::run(&counter, &start, depth, &args),
    }
}

impl PerftArgs {
    fn start_peer(&self) -> Result<Option<Peer>, PeerError> {
        let timeout = self.timeout.map(Duration::from_secs);
        self.compare.as_ref().map(|engine| Peer::start(engine, self.dialect, timeout)).transpose()
    }

    fn settings(&self) -> Settings {
        let method = match self {
            Self { no_bulk: true, .. } => Method::EveryMove,
            Self { sliders: Some(_), .. } => Method::Bulk,
            _ => Method::Fast,
        };
        Settings {
            method,
            stats: self.stats,
            sliders: self.sliders,
            threads: self.threads,
            hash_megabytes: self.hash,
            part: self.part.unwrap_or(Part::WHOLE),
            ..Settings::default()
        }
    }
}

/// Reads `--fen` and `--moves`, which together give the position to count from.
fn read_start(args: &PerftArgs) -> anyhow::Result<MoveLine> {
    let asked = if args.chess960 { Variant::Chess960 } else { Variant::Standard };
    let fen = named::fen(args.fen.as_deref());
    let root = Position::from_fen(fen, asked).context("cannot use --fen")?;
    super::warn_of_dropped_rights(fen, asked, "--chess960");
    let variant = if args.chess960 { asked } else { root.variant() };
    let (mut position, mut moves) = (root, Vec::new());
    for text in args.moves.iter().flat_map(|words| words.split_whitespace()) {
        let mv = position.parse_uci(text, variant).with_context(|| {
            format!("move {} of --moves, in {}", moves.len() + 1, position.to_fen())
        })?;
        position = position.after(mv);
        moves.push(mv);
    }
    Ok(MoveLine { root, passed: passed_square(fen), moves, variant })
}
