//! How a command ends, and when its answer is due.

use super::command::Command;
use crate::search::{Limits, Signals};
use std::sync::Arc;

/// What ends a command that can be stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndsBy {
    /// A search that ends at its limits.
    Limit,
    /// A search without limits, which runs until `stop`.
    Stop,
    /// `go infinite`. Even if the search ends by itself, its best move is held back until `stop`.
    Release,
    /// A perft, `genfens` or the benchmark, for whose result `isready` and `quit` wait. A search
    /// that is already giving its best move also counts as this.
    Itself,
}

impl EndsBy {
    /// `None` for a command that cannot be stopped.
    pub fn of(command: &Command) -> Option<Self> {
        Some(match command {
            Command::Go(go) if go.infinite => Self::Release,
            Command::Go(go) if go.limits == Limits::default() => Self::Stop,
            Command::Go(_) => Self::Limit,
            Command::Perft(_) | Command::Bench(_) | Command::Genfens(_) => Self::Itself,
            _ => return None,
        })
    }
}

/// The handle by which one command is stopped.
pub struct Ticket {
    /// The signals that the command polls.
    pub signals: Arc<Signals>,
    /// How the command ends.
    pub ends_by: EndsBy,
}

impl Ticket {
    /// Whether it is a search that has not been stopped.
    pub fn is_live_search(&self) -> bool {
        self.ends_by != EndsBy::Itself && !self.signals.is_stopped()
    }

    /// Whether its best move must be held back until `stop` or `ponderhit`.
    pub fn is_held(&self) -> bool {
        self.is_live_search() && (self.ends_by == EndsBy::Release || self.signals.is_pondering())
    }

    /// Whether it will give no best move until `stop` or `ponderhit` arrives.
    pub fn is_endless(&self) -> bool {
        self.is_held() || (self.is_live_search() && self.ends_by == EndsBy::Stop)
    }
}
