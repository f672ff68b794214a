//! The engine as `solve` and `analyse` set it up and ask it.

use super::note;
use crate::board::{Game, Position};
use crate::engine::{Engine, Key, Spec};
use crate::eval::wdl;
use crate::search::Limits;
use crate::types::{Color, Depth, Move, Score};
use anyhow::{Context, bail};
use clap::value_parser;
use std::fmt;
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
            let key = Spec::find(name).map(|option| option.key);
            keeps_hash |= matches!(key, Some(Key::LoadHash | Key::SaveHash));
            match key {
                // Now it would replace the file with an empty table.
                Some(Key::SaveHash) => saves_hash = true,
                Some(Key::DebugLogFile) => {
                    bail!("--option {name}: this command speaks no UCI to log")
                }
                _ => set_option(&mut engine, name, value)?,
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
        if self.saves_hash { set_option(&mut self.engine, "Save Hash", "") } else { Ok(()) }
    }

    pub fn think(&mut self, game: Game) -> anyhow::Result<Opinion> {
        let position = *game.position();
        let found = self.engine.analyse(game, self.limits, Vec::new(), |_| {});
        let best = found.context("cannot start the search")?.lines.swap_remove(0);
        Ok(Opinion { value: Value::new(best.score, &position), line: best.moves })
    }
}

fn set_option(engine: &mut Engine, name: &str, value: &str) -> anyhow::Result<()> {
    let notices = engine.set_option(name, value.as_ref());
    notices.with_context(|| format!("--option {name}={value}"))?.into_iter().for_each(note);
    Ok(())
}

/// A score as people read it, for one of the players.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Value {
    Centipawns(i32),
    /// The player mates in so many moves.
    Mates(u32),
    /// The player is mated in so many moves.
    IsMated(u32),
}

impl Value {
    /// What a win in the tablebases is shown as. No evaluation reaches it.
    const PROVEN_WIN: i32 = 20_000;

    fn new(score: Score, position: &Position) -> Self {
        let most = Self::PROVEN_WIN - 1;
        match score.moves_to_mate() {
            Some(moves) if moves > 0 => Self::Mates(moves.unsigned_abs()),
            Some(moves) => Self::IsMated(moves.unsigned_abs()),
            None if score.is_decisive() => {
                Self::Centipawns(score.get().signum() * Self::PROVEN_WIN)
            }
            None => Self::Centipawns(wdl::centipawns(score, position).clamp(-most, most)),
        }
    }

    /// The value for White, if this is the value for `player`.
    pub fn for_white(self, player: Color) -> Self {
        match self {
            _ if player == Color::White => self,
            Self::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Self::Mates(moves) => Self::IsMated(moves),
            Self::IsMated(moves) => Self::Mates(moves),
        }
    }

    /// The points, from 0 to 1, that a person can expect: six pawns make the odds ten to one.
    pub fn expectation(self) -> f64 {
        match self {
            Self::Centipawns(centipawns) => {
                1.0 / (1.0 + 10_f64.powf(f64::from(-centipawns) / 600.0))
            }
            Self::Mates(_) => 1.0,
            Self::IsMated(_) => 0.0,
        }
    }
}

/// As in PGN's `[%eval]`: `0.35`, `-1.20`, `#3`, `#-3`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(centipawns) => format!("{:.2}", f64::from(centipawns) / 100.0),
            Self::Mates(moves) => format!("#{moves}"),
            Self::IsMated(moves) => format!("#-{moves}"),
        })
    }
}
