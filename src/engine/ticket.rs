//! How a command ends, and when its answer is due.

use super::command::Command;
use crate::search::{Limits, Signals};
use std::sync::Arc;

/// What ends a command that can be stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndsBy {
    /// A search that ends at its limits.
    Limit,
    /// A search without limits.
    Stop,
    /// A search whose answer is held until it is stopped.
    Release,
    /// A count or the benchmark, whose result scripts wait for; or a search that is answering.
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
    /// What the command obeys.
    pub signals: Arc<Signals>,
    /// What ends it.
    pub ends_by: EndsBy,
}

impl Ticket {
    /// Whether it is a search that has not been stopped.
    pub fn is_live_search(&self) -> bool {
        self.ends_by != EndsBy::Itself && !self.signals.is_stopped()
    }

    /// Whether its answer is not due yet.
    pub fn is_held(&self) -> bool {
        self.is_live_search() && (self.ends_by == EndsBy::Release || self.signals.is_pondering())
    }

    /// Whether it waits for a `stop` or a ponder hit.
    pub fn is_endless(&self) -> bool {
        self.is_held() || (self.is_live_search() && self.ends_by == EndsBy::Stop)
    }
}
