//! `ravelin completions` and `ravelin man`: the help, in the forms that shells and `man` read.

use super::Arguments;
use crate::files::write_atomically;
use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{fs, iter};

pub(super) fn print_completions(shell: Shell) -> anyhow::Result<ExitCode> {
    // The generator panics on a closed output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ravelin", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn write_pages(folder: Option<&Path>) -> anyhow::Result<ExitCode> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let Some(folder) = folder else {
        Man::new(program).render(&mut io::stdout())?;
        return Ok(ExitCode::SUCCESS);
    };
    for command in iter::once(&program).chain(program.get_subcommands()) {
        let page = Man::new(command.clone());
        let path = folder.join(page.get_filename());
        fs::create_dir_all(folder)
            .and_then(|()| write_atomically(&path, |file| page.render(file)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}
