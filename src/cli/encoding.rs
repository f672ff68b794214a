//! `--encoding`, for the commands that read a file.

use crate::notation::text::{Encoding, Text, TextError};
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct EncodingArg {
    /// The file's encoding, such as utf-8, windows-1250 or koi8-r [default: found from the text]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl EncodingArg {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Text<'static>, TextError> {
        Ok(Text::open(path)?.with_encoding(self.encoding))
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // The Encoding Standard has `latin1` but not `latin-1`.
    let named = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    (named(name).or_else(|| named(&name.replace(['-', '_'], ""))))
        .ok_or("an encoding has a name such as utf-8, latin1, windows-1250, windows-1251 or koi8-r")
}
