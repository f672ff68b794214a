//! Recognises compressed files by their first bytes.

use std::fmt;

/// A format of compressed files.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Archive {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
    Xz,
    SevenZip,
}

impl Archive {
    /// The format of a file that begins with `start`. Four bytes are enough to tell.
    pub fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            // A file from `pzstd`, as Lichess's are, begins with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0xfd, b'7', b'z', b'X', ..] => Self::Xz,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::SevenZip,
            _ => return None,
        })
    }

    /// Whether the name of `path` ends as that of a compressed file does.
    #[cfg(feature = "cli")]
    pub fn is_named(path: &std::path::Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        ["zst", "gz", "bz2", "zip", "xz", "7z"].iter().any(|it| ending.eq_ignore_ascii_case(it))
    }
}

impl fmt::Display for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zip => "zip",
            Self::Xz => "xz",
            Self::SevenZip => "7-Zip",
        })
    }
}
