//! The file of `ravelin perft --checkpoint`, from which a stopped count resumes.

use crate::cli::interrupt::{INTERRUPTED, Rescued};
use crate::cli::{note, output};
use crate::files::{check_writable, open_plain};
use crate::perft::{Bookmark, Count, Settings};
use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The first line of the file, before its version.
const MAGIC: &str = "Ravelin perft checkpoint ";
const VERSION: u32 = 1;
/// No checkpoint is nearly this large.
const MOST_BYTES: u64 = 1 << 20;
/// A count that is killed loses at most about this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// Everything on which the meaning of a bookmark depends.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Question {
    fen: String,
    depth: u32,
    part: String,
    divide: bool,
    stats: bool,
    hash: bool,
}

impl Question {
    pub(super) fn new(count: Count<'_>, settings: &Settings) -> Self {
        Self {
            fen: count.position.to_fen(),
            depth: count.depth,
            part: settings.part.to_string(),
            divide: count.is_divided,
            stats: settings.stats,
            hash: settings.hash_megabytes > 0,
        }
    }

    /// The arguments that ask this question.
    fn arguments(&self) -> String {
        let flags =
            [(self.divide, " --divide"), (self.stats, " --stats"), (self.hash, " --hash MB")];
        let flags: String = flags.iter().filter(|it| it.0).map(|it| it.1).collect();
        format!("{} --fen \"{}\" --part {}{flags}", self.depth, self.fen, self.part)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedCount {
    count: Question,
    done: Bookmark,
}

pub(super) struct CheckpointFile {
    path: PathBuf,
    saved: SavedCount,
    last_save: Instant,
}

impl CheckpointFile {
    /// Reads the file if it exists. It fails unless the file can be written, and is empty or a
    /// checkpoint of the same count.
    pub(super) fn open(path: &Path, count: Question) -> anyhow::Result<Self> {
        let read_file = || {
            check_writable(path)?;
            let mut bytes = Vec::new();
            if path.exists() {
                open_plain(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
            }
            read(&bytes, &count)
        };
        let done = read_file().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Self { path: path.into(), saved: SavedCount { count, done }, last_save: Instant::now() })
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        self.saved.done.clone()
    }

    /// Makes Ctrl-C save the latest bookmark before it ends the process.
    pub(super) fn saved_on_interrupt(self, bar: ProgressBar) -> anyhow::Result<Rescued<Self>> {
        Rescued::new(self, INTERRUPTED, move |file| {
            bar.finish_and_clear();
            file.save()?;
            note(format_args!(
                "interrupted; the same command resumes from {}",
                file.path.display()
            ));
            Ok(())
        })
    }

    /// Records `bookmark`, and saves it if the last save was a while ago.
    pub(super) fn advance(&mut self, bookmark: &Bookmark) -> anyhow::Result<()> {
        self.saved.done.clone_from(bookmark);
        if self.last_save.elapsed() < SAVE_INTERVAL {
            return Ok(());
        }
        self.last_save = Instant::now();
        self.save()
    }

    /// Saves the bookmark of the finished count, so that the same command prints the result at once.
    pub(super) fn finish(mut self, bookmark: Bookmark) -> anyhow::Result<()> {
        self.saved.done = bookmark;
        self.save()
    }

    fn save(&self) -> anyhow::Result<()> {
        let json = serde_json::to_string(&self.saved)?;
        let text = format!("{MAGIC}{VERSION}\n{json}\n{}\n", checksum(&json));
        let replace = |bytes: &mut Vec<u8>| {
            // Another count may have been given the same file meanwhile.
            read(bytes, &self.saved.count)?;
            *bytes = text.into_bytes();
            Ok(())
        };
        output::rewrite(&self.path, replace)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The bookmark in a file that holds `bytes`, if it belongs to `count`.
fn read(bytes: &[u8], count: &Question) -> anyhow::Result<Bookmark> {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let Some(header) = lines.next() else { return Ok(Bookmark::default()) };
    let version = header.strip_prefix(MAGIC).context("it is not a perft checkpoint")?;
    ensure!(version.parse() == Ok(VERSION), "it was written by a later version of Ravelin");
    let json = lines.next().filter(|json| lines.next() == Some(&checksum(json)));
    let saved: SavedCount = serde_json::from_str(json.context("it is damaged")?)?;
    ensure!(
        saved.count == *count,
        "it belongs to another count: ravelin perft {}",
        saved.count.arguments()
    );
    Ok(saved.done)
}

fn checksum(json: &str) -> String {
    format!("{:08x}", crc32fast::hash(json.as_bytes()))
}
