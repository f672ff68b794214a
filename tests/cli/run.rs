//! Running the binary.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn last_line(&self) -> &str {
        self.out.lines().last().unwrap_or_default()
    }
}

/// `ravelin` with the words of `arguments`, and `input` on standard input.
pub fn command(arguments: &str, input: impl AsRef<[u8]>) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ravelin"));
    command.args(arguments.split_whitespace()).stdin(Stdio::from(file)).env_remove("RAVELIN_CPU");
    command
}

pub fn ravelin(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(arguments, input))
}

/// `text` in each encoding and with each line end in which people save files.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|character| u8::try_from(character).unwrap()).collect(),
        text.trim_end().replace('\n', "\r").into_bytes(),
        format!("# my file\n\n{}", text.replace('\n', " \t\n\n")).into_bytes(),
    ]
}

/// The JSON of a review of `pgn`, which has no fault.
pub fn reviewed(arguments: &str, pgn: impl AsRef<[u8]>) -> serde_json::Value {
    let run = ravelin(&format!("review - --json {arguments}"), pgn);
    assert_eq!(run.status, Some(0), "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

/// The items of a JSON array.
pub fn items(array: &serde_json::Value) -> &[serde_json::Value] {
    array.as_array().unwrap()
}
