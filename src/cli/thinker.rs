//! The flags that configure a search, and an engine that has been set up from them.

use super::{complain, note};
use crate::board::Game;
use crate::engine::{Decision, Engine, Event, Go, HashFileSetting, Setting};
use crate::review::{Analyst, Opinion};
use crate::search::{Limits, Report, Signals};
use crate::types::{Depth, Move};
use crate::uci::options;
use anyhow::Context;
use clap::value_parser;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

/// The flag that makes the searching commands read Chess960. Warnings suggest it.
pub(super) const CHESS960_FLAG: &str = "--option UCI_Chess960=true";

/// Without `--jobs`, the hash tables of all engines that run at once take at most this many
/// megabytes.
const SHARED_MEGABYTES: usize = 4096;

/// The limits and options of each search.
#[derive(clap::Args, Default)]
#[group(skip)]
pub(super) struct SearchArgs {
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position to this depth
    #[arg(long, value_name = "D", value_parser = depth)]
    depth: Option<Depth>,
    /// Set a UCI option, such as Threads=4; may be given several times
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
}

impl SearchArgs {
    /// Whether the user gave a limit.
    pub fn has_limit(&self) -> bool {
        self.movetime.is_some() || self.nodes.is_some() || self.depth.is_some()
    }
}

/// Reads a depth that the search can reach.
pub(super) fn depth(text: &str) -> Result<Depth, String> {
    Depth::parse(text).ok_or(format!("a depth is a number from 1 to {}", Depth::MAX))
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option has the form NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// An engine with the options and limits of a command's [`SearchArgs`].
pub(super) struct Thinker {
    pub engine: Engine,
    pub limits: Limits,
    /// Whether `--option "Save Hash="` was given. It takes effect in [`Self::finish`].
    saves_hash: bool,
    /// Whether the hash table is loaded from a file or saved to one, and so must not be cleared.
    keeps_hash: bool,
}

impl Thinker {
    /// Sets an engine up. The `usual` limits apply if `args` gives none.
    pub fn new(args: &SearchArgs, usual: Limits) -> anyhow::Result<Self> {
        Self::set_up(Engine::new(), args, usual, |notice| note(notice))
    }

    /// Sets a further engine up, without printing the notices that the first one has printed.
    pub fn another(args: &SearchArgs, usual: Limits) -> anyhow::Result<Self> {
        Self::set_up(Engine::new(), args, usual, |_| {})
    }

    /// Sets an engine up that plays at `elo`, unless an `--option` overrides that.
    pub fn limited(elo: u16, args: &SearchArgs, usual: Limits) -> anyhow::Result<Self> {
        let mut engine = Engine::new();
        engine.set(Setting::LimitStrength(true))?;
        engine.set(Setting::Elo(elo))?;
        Self::set_up(engine, args, usual, |notice| note(notice))
    }

    fn set_up(
        mut engine: Engine,
        args: &SearchArgs,
        usual: Limits,
        tell: fn(&dyn Display),
    ) -> anyhow::Result<Self> {
        let mut saves_hash = false;
        for (name, value) in &args.options {
            let context = || format!("--option {name}={value}");
            let (setting, clamped) = options::parse(name, value.as_ref()).with_context(context)?;
            clamped.iter().for_each(|it| tell(it));
            match setting {
                // Saving before the searches would replace the file with an empty table.
                Setting::HashFile(HashFileSetting::Save) => saves_hash = true,
                _ => engine.set(setting).with_context(context)?.iter().for_each(|it| tell(it)),
            }
        }
        // A persistent table is loaded now, so that its notice comes before any progress bar.
        match engine.resume() {
            Ok(notice) => notice.iter().for_each(|it| tell(it)),
            Err(error) => tell(&error),
        }
        let keeps_hash = saves_hash || engine.uses_hash_file();
        let move_time = args.movetime.map(Duration::from_millis);
        let given = Limits { depth: args.depth, nodes: args.nodes, move_time, ..Limits::new() };
        let limits = if args.has_limit() { given } else { usual };
        Ok(Self { engine, limits, saves_hash, keeps_hash })
    }

    /// How many such engines should run at once: as many as were `asked` for, or else as many as
    /// fit the cores and the memory. Only one runs if a hash file is in use.
    pub fn side_by_side(&self, asked: Option<usize>) -> usize {
        let (cores, options) =
            (thread::available_parallelism().map_or(1, usize::from), self.engine.options());
        let fitting = (cores / options.threads).min(SHARED_MEGABYTES / options.hash_megabytes);
        if self.keeps_hash { 1 } else { asked.unwrap_or(fitting.max(1)) }
    }

    /// Forgets the searches so far, so that the next result does not depend on them.
    pub fn start_afresh(&mut self) {
        if !self.keeps_hash {
            self.engine.new_game();
        }
    }

    /// Saves the hash table, if an option asked for that.
    pub fn finish(mut self) -> anyhow::Result<()> {
        if self.saves_hash {
            let saved = self.engine.set(Setting::HashFile(HashFileSetting::Save));
            saved.context("--option Save Hash=")?.into_iter().for_each(note);
        }
        self.engine.close().context("--option Persistent Hash=true")?.into_iter().for_each(note);
        Ok(())
    }

    /// Searches `game`. The search reports to `listener`, and an autosave to standard error.
    pub fn go(
        &mut self,
        game: &Game,
        go: Go,
        signals: &Arc<Signals>,
        mut listener: impl FnMut(Report) + Send,
    ) -> io::Result<Decision> {
        self.engine.think_and_autosave(game, go, signals, |event| match event {
            Event::Search(report) => listener(report),
            Event::Notice(notice) => note(notice),
            Event::Refused(error) => complain(error),
            _ => {}
        })
    }
}

/// A command that ends early still saves a persistent table, and says how that went.
impl Drop for Thinker {
    fn drop(&mut self) {
        self.engine.close().map_or_else(complain, |notice| notice.into_iter().for_each(note));
    }
}

impl Analyst for Thinker {
    fn opinions(
        &mut self,
        game: &Game,
        limits: Limits,
        among: &[Move],
        count: usize,
    ) -> io::Result<Vec<Opinion>> {
        self.engine.set(Setting::MultiPv(count)).map_err(io::Error::other)?;
        let go = Go { root_moves: among.to_vec(), infinite: true, ..Go::new(limits) };
        let found = self.go(game, go, &Arc::default(), |_| {})?.progress;
        let lines = found.lines.iter();
        Ok(lines.map(|it| Opinion { value: found.value(it), line: it.moves.clone() }).collect())
    }
}
