//! The messages and errors that setting an option can produce.

use super::hash::Backup;
use std::path::PathBuf;

/// A message for the user about an option that has been set, or about the hash file.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Notice {
    #[error("{0}")]
    Tablebases(String),
    #[error("saved {megabytes} MB of hash to {}{}", path.display(), old_file(kept))]
    HashSaved { path: PathBuf, megabytes: usize, kept: Option<Backup> },
    #[error("the hash cannot be saved to {}: {cause}", path.display())]
    HashFileUnwritable { path: PathBuf, cause: String },
    #[error("UCI_Elo has no effect until UCI_LimitStrength is on")]
    EloUnused,
    #[error("loaded {} and set Hash to its {megabytes} MB", path.display())]
    HashLoaded { path: PathBuf, megabytes: usize },
    #[error("loaded {}, a table of {saved} MB, into the Hash of {megabytes} MB", path.display())]
    HashLoadedResized { path: PathBuf, saved: usize, megabytes: usize },
}

fn old_file(kept: &Option<Backup>) -> String {
    let Some(Backup { path, replaces_another }) = kept else { return String::new() };
    let place =
        if *replaces_another { ", in place of the backup with the least analysis" } else { "" };
    format!("; the file that was there is now {}{place}", path.display())
}

/// Why an option could not be set, and what the engine does instead.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum OptionError {
    #[error("cannot allocate a Hash of {asked} MB: {cause}; keeping the old table of {kept} MB")]
    Hash { asked: usize, kept: usize, cause: String },
    #[error("cannot start {asked} threads: {cause}; keeping {kept}")]
    Threads { asked: usize, kept: usize, cause: String },
    #[error("{0}; playing without a book")]
    Book(String),
    #[error("cannot use the network {}: {cause}; keeping the {kept}", path.display())]
    Network { path: PathBuf, cause: String, kept: &'static str },
    #[error("only a UCI session has a debug log")]
    NoLog,
    #[error("HashFile is empty: set it first")]
    NoHashFile,
    #[error("cannot save the hash to {}: {cause}", path.display())]
    SaveHash { path: PathBuf, cause: String },
    #[error("cannot load the hash file {}: {cause}; keeping the old table", path.display())]
    LoadHash { path: PathBuf, cause: String },
}
