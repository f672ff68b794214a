//! The only owner of the hash file, and of what the transposition table holds between searches.
//!
//! | The file is | When | By |
//! |---|---|---|
//! | read | `Load Hash` is pressed | [`HashKeeper::load`] |
//! | read | the first game or search begins under `Persistent Hash` | [`HashKeeper::resume`] |
//! | written | `Save Hash` is pressed | [`HashFile::set`] |
//! | written | `Hash Autosave` is due | [`HashFile::autosave`] |
//! | written | the engine is closed under `Persistent Hash` | [`HashKeeper::close`] |
//!
//! The [`HashKeeper`] belongs to the engine, and is the only one to empty, resize or load the
//! table. Its [`HashFile`] can be shared with a second thread, which then saves while the engine
//! searches. `disk.rs` reads and writes the files, and their format is in `search/tt/file.rs`.

mod disk;
mod file;
mod keeper;

pub use disk::Backup;
pub use file::HashFile;
pub use keeper::HashKeeper;

use super::notice::{Notice, OptionError};

/// The result of a load or a save. It is `Ok(None)` if none was due.
pub type HashOutcome = Result<Option<Notice>, OptionError>;
