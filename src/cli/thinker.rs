//! The engine as the commands set it up and ask it.

use super::{complain, note};
use crate::board::Game;
use crate::engine::{Command, Engine, Event, Go, HashFileSetting, HashOutcome, Setting};
pub(super) use crate::eval::Value;
use crate::review::Analyst;
pub(super) use crate::review::Opinion;
use crate::search::{Limits, Report, Searcher, Signals, on_search_stack};
use crate::types::{Depth, Move};
use crate::uci::options::{self, Effect};
use anyhow::{Context, bail};
use clap::value_parser;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

/// What makes `solve` and `analyse` read Chess960.
pub(super) const CHESS960_FLAG: &str = "--option UCI_Chess960=true";

/// Unless told otherwise, no more engines run side by side than have their tables in so many MB.
const SHARED_MEGABYTES: usize = 4096;

/// The limits and options of each search.
#[derive(clap::Args, Default)]
#[group(skip)]
pub(super) struct Args {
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

/// Reads a depth that the search can reach.
pub(super) fn depth(text: &str) -> Result<Depth, String> {
    Depth::parse(text).ok_or(format!("a depth is a number from 1 to {}", Depth::MAX))
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option has the form NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// An engine, and how long it may think.
pub(super) struct Thinker {
    pub engine: Engine,
    pub limits: Limits,
    saves_hash: bool,
    /// Whether the table comes from a file or goes to one, and so is never cleared.
    keeps_hash: bool,
    threads: usize,
    megabytes: usize,
}

impl Thinker {
    /// Sets an engine up. `usual` holds if `args` has no limit.
    pub fn new(args: &Args, usual: Limits) -> anyhow::Result<Self> {
        Self::set_up(Engine::new(), args, usual, &|notice| note(notice))
    }

    /// Sets a further engine up, without repeating what the first one has said.
    pub fn another(args: &Args, usual: Limits) -> anyhow::Result<Self> {
        Self::set_up(Engine::new(), args, usual, &|_| {})
    }

    /// Sets an engine up that plays at `elo`, unless the options say otherwise.
    pub fn limited(elo: u16, args: &Args, usual: Limits) -> anyhow::Result<Self> {
        let mut engine = Engine::new();
        engine.set(Setting::LimitStrength(true))?;
        engine.set(Setting::Elo(elo))?;
        Self::set_up(engine, args, usual, &|notice| note(notice))
    }

    fn set_up(
        mut engine: Engine,
        args: &Args,
        usual: Limits,
        tell: &dyn Fn(&dyn Display),
    ) -> anyhow::Result<Self> {
        let mut saves_hash = false;
        let (mut threads, mut megabytes) = (1, Searcher::MEGABYTES);
        for (name, value) in &args.options {
            let context = || format!("--option {name}={value}");
            let (effect, clamped) = options::parse(name, value.as_ref()).with_context(context)?;
            clamped.iter().for_each(|it| tell(it));
            match effect {
                // Now it would replace the file with an empty table.
                Effect::Set(Setting::HashFile(HashFileSetting::Save)) => saves_hash = true,
                Effect::Set(setting) => {
                    match setting {
                        Setting::Threads(count) => threads = count.max(1),
                        Setting::Hash(size) => megabytes = size.max(1),
                        _ => {}
                    }
                    engine.set(setting).with_context(context)?.iter().for_each(|it| tell(it));
                }
                Effect::LogTo(_) => bail!("--option {name}: this command speaks no UCI to log"),
                Effect::None => {}
            }
        }
        match engine.resume() {
            Ok(notice) => notice.iter().for_each(|it| tell(it)),
            Err(error) => tell(&error),
        }
        let keeps_hash = saves_hash || engine.uses_hash_file();
        let move_time = args.movetime.map(Duration::from_millis);
        let given = Limits { depth: args.depth, nodes: args.nodes, move_time, ..Limits::default() };
        let limits = if given == Limits::default() { usual } else { given };
        Ok(Self { engine, limits, saves_hash, keeps_hash, threads, megabytes })
    }

    /// How many such engines are to run at once. A hash file belongs to one.
    pub fn side_by_side(&self, asked: Option<usize>) -> usize {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let fitting = (cores / self.threads).min(SHARED_MEGABYTES / self.megabytes).max(1);
        if self.keeps_hash { 1 } else { asked.unwrap_or(fitting) }
    }

    /// Forgets the searches so far, so that the next result does not depend on them.
    pub fn start_afresh(&mut self) {
        if !self.keeps_hash {
            self.engine.new_game();
        }
    }

    /// Saves the hash table, if that was asked for.
    pub fn finish(mut self) -> anyhow::Result<()> {
        if self.saves_hash {
            let saved = self.engine.set(Setting::HashFile(HashFileSetting::Save));
            saved.context("--option Save Hash=")?.into_iter().for_each(note);
        }
        self.engine.close().context("--option Persistent Hash=true")?.into_iter().for_each(note);
        Ok(())
    }

    pub fn think(&mut self, game: Game) -> anyhow::Result<Opinion> {
        self.opinion(&game, self.limits).context("cannot start the search")
    }

    /// Carries out `go` in `game`, with its book and strength, and gives the line to play.
    pub fn go(
        &mut self,
        game: &Game,
        go: Go,
        signals: &Arc<Signals>,
        mut listener: impl FnMut(Report) + Send,
    ) -> anyhow::Result<Vec<Move>> {
        let mut line = Vec::new();
        let search = on_search_stack(|| {
            for command in [Command::SetGame(Some(Box::new(game.clone()))), Command::Go(go)] {
                self.engine.execute(command, signals, &mut |event| match event {
                    Event::Search(report) => listener(report),
                    Event::BestMove(moves) => line = moves,
                    _ => {}
                });
            }
        });
        search.context("cannot start the search")?;
        Ok(line)
    }
}

/// A command that ends early still saves a persistent table.
impl Drop for Thinker {
    fn drop(&mut self) {
        report(self.engine.close());
    }
}

fn report(save: HashOutcome) {
    match save {
        Ok(notice) => notice.into_iter().for_each(note),
        Err(error) => complain(error),
    }
}

impl Analyst for Thinker {
    fn opinions(
        &mut self,
        game: &Game,
        limits: Limits,
        among: &[Move],
    ) -> io::Result<Vec<Opinion>> {
        self.engine.set(Setting::MultiPv(among.len())).map_err(io::Error::other)?;
        let found = self.engine.analyse(game.clone(), limits, among.to_vec(), |_| {})?;
        report(self.engine.autosave());
        let lines = found.lines.iter();
        Ok(lines.map(|it| Opinion { value: found.value(it), line: it.moves.clone() }).collect())
    }
}

/// A limit of `time` for each search.
pub(super) fn for_time(time: Duration) -> Limits {
    Limits { move_time: Some(time), ..Limits::default() }
}
