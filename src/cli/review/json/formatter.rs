//! Writes JSON that is safe inside an HTML `<script>` element and on a terminal.

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{Result, Write};

/// Writes `value` as JSON in which `<` and all control characters are escaped.
pub fn write_value(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, SafeFormatter::default()))?)
}

/// Escapes strings, and starts a new line for each object in a list of the outermost object.
#[derive(Default)]
struct SafeFormatter {
    open_lists: usize,
    open_objects: usize,
}

impl Formatter for SafeFormatter {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        text.chars().try_for_each(|character| match character == '<' || character.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open_lists += 1;
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open_lists -= 1;
        out.write_all(b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        let starts_line = self.open_objects == 1 && self.open_lists == 1;
        self.open_objects += 1;
        out.write_all(if starts_line { b"\n{" } else { b"{" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open_objects -= 1;
        out.write_all(b"}")
    }
}
