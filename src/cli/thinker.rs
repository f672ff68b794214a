//! The engine as `solve` and `analyse` set it up and ask it.

use super::{complain, note};
use crate::board::Game;
use crate::engine::{Engine, HashFileSetting, Setting};
pub(super) use crate::eval::Value;
use crate::search::Limits;
use crate::types::{Depth, Move};
use crate::uci::options::{self, Effect};
use anyhow::{Context, bail};
use clap::value_parser;
use std::time::Duration;

/// What makes `solve` and `analyse` read Chess960.
pub(super) const CHESS960_FLAG: &str = "--option UCI_Chess960=true";

/// The limits and options of each search.
#[derive(clap::Args)]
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
}

/// What a search found.
pub(super) struct Opinion {
    /// The value for the side to move.
    pub value: Value,
    /// The best moves; none in mate or stalemate.
    pub line: Vec<Move>,
}

impl Thinker {
    /// Sets the engine up. `usual_time` is the limit if `args` has none.
    pub fn new(args: &Args, usual_time: Duration) -> anyhow::Result<Self> {
        let (mut engine, mut saves_hash, mut keeps_hash) = (Engine::new(), false, false);
        for (name, value) in &args.options {
            let context = || format!("--option {name}={value}");
            let (effect, clamped) = options::parse(name, value.as_ref()).with_context(context)?;
            clamped.into_iter().for_each(note);
            keeps_hash |= matches!(
                effect,
                Effect::Set(
                    Setting::LoadHash
                        | Setting::HashFile(
                            HashFileSetting::Save | HashFileSetting::Autosave(Some(_))
                        )
                )
            );
            match effect {
                // Now it would replace the file with an empty table.
                Effect::Set(Setting::HashFile(HashFileSetting::Save)) => saves_hash = true,
                Effect::Set(setting) => set(&mut engine, setting).with_context(context)?,
                Effect::LogTo(_) => bail!("--option {name}: this command speaks no UCI to log"),
                Effect::None => {}
            }
        }
        let is_counted = args.depth.is_some() || args.nodes.is_some();
        let move_time =
            args.movetime.map(Duration::from_millis).or((!is_counted).then_some(usual_time));
        let limits =
            Limits { depth: args.depth, nodes: args.nodes, move_time, ..Limits::default() };
        Ok(Self { engine, limits, saves_hash, keeps_hash })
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
            set(&mut self.engine, Setting::HashFile(HashFileSetting::Save))
                .context("--option Save Hash=")?;
        }
        Ok(())
    }

    pub fn think(&mut self, game: Game) -> anyhow::Result<Opinion> {
        let position = *game.position();
        let found = self.engine.analyse(game, self.limits, Vec::new(), |_| {});
        let best = found.context("cannot start the search")?.lines.swap_remove(0);
        match self.engine.autosave() {
            Ok(notice) => notice.into_iter().for_each(note),
            Err(error) => complain(error),
        }
        Ok(Opinion { value: Value::new(best.score, &position), line: best.moves })
    }
}

fn set(engine: &mut Engine, setting: Setting) -> anyhow::Result<()> {
    engine.set(setting)?.into_iter().for_each(note);
    Ok(())
}
