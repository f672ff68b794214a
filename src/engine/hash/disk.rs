//! Hash files on the disk: which file a save may replace, and the backups that it keeps.

use crate::files::{self, open_plain};
use crate::search::tt::TranspositionTable;
use crate::search::tt::file::{self, Fingerprint, LoadError, TableReader};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The most numbered backups that saves keep beside one hash file.
const BACKUPS: usize = 5;

/// Identifies the contents of a hash file: its length, and the checksum in its last four bytes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stamp(u64, [u8; 4]);

impl Stamp {
    fn of(mut file: &File) -> io::Result<Self> {
        let mut checksum = [0; 4];
        let length = file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut checksum)?;
        file.rewind().map(|()| Self(length, checksum))
    }
}

/// The backup that a save has made of the hash file that was at its path before.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Backup {
    /// The file's new name.
    pub path: PathBuf,
    /// Whether this backup has overwritten an earlier one.
    pub replaces_another: bool,
}

/// Opens the hash file at `path`.
pub fn open(path: &Path) -> Result<(TableReader<File>, Stamp), LoadError> {
    let file = open_plain(path)?;
    let (length, stamp) = (file.metadata()?.len(), Stamp::of(&file));
    Ok((TableReader::new(file, length)?, stamp?))
}

/// Checks that a table could be saved to `path`.
pub fn check_target(path: &Path) -> io::Result<()> {
    is_hash_file(path)?;
    files::check_writable(path)
}

/// Returns true if `path` is a hash file, even a damaged one, and false if it is missing or empty.
/// A file of any other kind is an error.
fn is_hash_file(path: &Path) -> io::Result<bool> {
    match open(path) {
        Err(LoadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(LoadError::Io(error)) => Err(error),
        Err(LoadError::Foreign) if fs::metadata(path)?.len() == 0 => Ok(false),
        Err(LoadError::Foreign) => {
            Err(io::Error::other("it exists, and is not a Ravelin hash file"))
        }
        _ => Ok(true),
    }
}

/// Writes `table` to `path`, unless that is some other kind of file. A failure leaves the file that
/// was there whole. Unless that file is the table's `origin`, it is kept as a backup.
pub fn save(
    table: &TranspositionTable,
    fingerprint: Fingerprint,
    path: &Path,
    origin: Option<Stamp>,
) -> io::Result<(Stamp, Option<Backup>)> {
    check_target(path)?;
    let (path, mut kept) = (&files::target_of(path), None);
    remove_interrupted_saves(path);
    let written = files::write_atomically(path, |file| {
        file::write(table, fingerprint, file)?;
        // The new file is written to the disk before the old one is renamed, so that the path is
        // without a file for as short a time as possible.
        file.flush()?;
        file.get_ref().sync_all()?;
        // The path is checked again, since another process may have put a file there during the
        // write.
        if is_hash_file(path)? && Some(Stamp::of(&open_plain(path)?)?) != origin {
            let backup = place_for_backup(path);
            fs::rename(path, &backup.path)?;
            kept = Some(backup);
        }
        Ok(())
    });
    if let (Err(_), Some(kept)) = (&written, &kept) {
        fs::rename(&kept.path, path)?;
    }
    written?;
    Ok((Stamp::of(&open_plain(path)?)?, kept))
}

/// Chooses the name of a new backup: the first free one of `path.1`, `path.2` and so on. Once there
/// are [`BACKUPS`] backups, it is the name of the one with the least analysis, so that short
/// sessions never overwrite a long one. Only a hash file that this engine could load and overwrite
/// counts as a backup. Any other file is left alone.
fn place_for_backup(path: &Path) -> Backup {
    let mut backups = Vec::new();
    for name in (1u64..).map(|number| path.with_added_extension(number.to_string())) {
        let Ok(metadata) = name.symlink_metadata() else {
            return Backup { path: name, replaces_another: false };
        };
        if metadata.is_file() && !metadata.permissions().readonly() {
            let analysis = open(&name).ok().and_then(|(reader, _)| reader.total_depth().ok());
            backups.extend(analysis.map(|analysis| (analysis, metadata.modified().ok(), name)));
        }
        if backups.len() == BACKUPS {
            break;
        }
    }
    let (_, _, path) = backups.into_iter().min().expect("there are several");
    Backup { path, replaces_another: true }
}

/// Deletes the truncated temporary files, named `.NAME.XXXXXX`, that a process leaves if it is
/// killed during a save. They occur on systems without unnamed temporary files.
fn remove_interrupted_saves(path: &Path) {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return };
    let prefix = format!(".{}.", name.display());
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name().display().to_string();
        let is_temporary = name.strip_prefix(&prefix).is_some_and(|random| random.len() == 6);
        if is_temporary && matches!(open(&entry.path()), Err(LoadError::Length)) {
            // A failure to tidy up must not prevent the save.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_removes_what_an_interrupted_one_has_left_and_nothing_else() {
        let (folder, table) = (tempfile::tempdir().unwrap(), TranspositionTable::new(1).unwrap());
        let mut bytes = Vec::new();
        file::write(&table, Fingerprint::default(), &mut bytes).unwrap();
        let beside = [
            (".night.Xy3abc", &bytes[..5000]),
            (".night.backup", &bytes),
            (".night.readme", b"notes"),
            (".other.Xy3abc", &bytes[..5000]),
        ];
        beside.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        save(&table, Fingerprint::default(), &folder.path().join("night"), None).unwrap();
        assert_eq!(
            beside.map(|(name, _)| folder.path().join(name).exists()),
            [false, true, true, true]
        );
    }
}
