//! Running the binary.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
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

/// Presses Ctrl-C for `child`.
#[cfg(unix)]
pub fn interrupt(child: &mut std::process::Child) {
    // A background job ignores the signal until it has installed its handler, so it is repeated.
    while child.try_wait().unwrap().is_none() {
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

/// A temporary folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(command(arguments, "").current_dir(self))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The names of its files, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl AsRef<Path> for Folder {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}
