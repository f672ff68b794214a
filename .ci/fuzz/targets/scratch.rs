//! A file for the readers that take a path.

use std::fs;
use std::path::Path;

/// Calls `read` with a file that holds `bytes`.
pub fn with_file(bytes: &[u8], read: impl FnOnce(&Path)) {
    let path = std::env::temp_dir().join(format!("ravelin-fuzz-{}", std::process::id()));
    fs::write(&path, bytes).unwrap();
    read(&path);
    fs::remove_file(&path).unwrap();
}
