//! The engine as a whole: its options, its game and its search, with no UCI text. It takes typed
//! [`Command`]s and answers with typed [`Event`]s.
//!
//! An [`Engine`] does one thing at a time, on the caller's thread, and `think.rs` holds its only
//! search. An [`EngineThread`] runs an engine on a thread of its own, so that the caller stays free
//! to stop it.

mod breakdown;
mod command;
mod configure;
mod event;
mod execute;
pub mod genfens;
mod hash;
pub mod human;
mod machine;
mod notice;
mod queue;
mod setting;
mod state;
mod strength;
mod think;
mod thread;
mod ticket;

pub use breakdown::Breakdown;
pub use command::{Command, Go};
pub use event::Event;
pub use notice::OptionError;
pub use setting::{HashFileSetting, Options, Setting};
pub use state::Engine;
pub use strength::{MAX_ELO, MIN_ELO};
#[cfg(feature = "cli")]
pub use think::Decision;
pub use thread::{EngineThread, Listener};
#[cfg(target_family = "wasm")]
pub use ticket::{EndsBy, Ticket};
