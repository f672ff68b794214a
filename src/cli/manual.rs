//! `ravelin completions` and `ravelin man`, which generate completion scripts and man pages from
//! the help texts.

use super::Arguments;
use super::output::{Destination, Kind, ReplacePolicy};
use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use std::io::{self, Write};
use std::path::Path;
use std::{fs, iter};

pub(super) fn print_completions(shell: Shell) -> anyhow::Result<()> {
    // The script goes into a buffer first, because `clap_complete` panics if standard output is
    // closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ravelin", &mut script);
    io::stdout().write_all(&script)?;
    Ok(())
}

pub(super) fn write_pages(folder: Option<&Path>, force: bool) -> anyhow::Result<()> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let Some(folder) = folder else {
        Man::new(program).render(&mut io::stdout())?;
        return Ok(());
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let mut pages = Vec::new();
    for command in iter::once(&program).chain(program.get_subcommands()) {
        let (page, policy) = (Man::new(command.clone()), ReplacePolicy { inputs: &[], force });
        pages.push((
            Destination::choose(&folder.join(page.get_filename()), Kind::ManPage, policy)?,
            page,
        ));
    }
    for (output, page) in pages {
        output.draft(|out| page.render(out))?.commit()?;
    }
    Ok(())
}
