//! `ravelin genfens`: runs the UCI command of that name with the arguments from the shell.

use crate::engine::{Event, genfens};
use crate::search::on_search_stack;
use crate::uci::{self, printer::Printer};
use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;

/// Rewrites the arguments that OpenBench passes, `"genfens N ..." quit`, into a normal subcommand.
pub(super) fn unquote(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if let Some(words) = arguments.get(1).and_then(|it| it.to_str()?.strip_prefix("genfens ")) {
        arguments.splice(1..2, ["genfens".into(), words.into()]);
        arguments.pop_if(|last| last == "quit");
    }
    arguments
}

pub(super) fn run(words: &[String]) -> anyhow::Result<()> {
    let order = uci::genfens::parse(&words.join(" ")).map_err(anyhow::Error::msg)?;
    on_search_stack(|| {
        for opening in genfens::openings(&order, &Arc::default())? {
            let line = Printer::default().print(&Event::Opening(Ok(Box::new(opening?))));
            writeln!(io::stdout(), "{}", line.unwrap_or_default())?;
        }
        Ok(())
    })?
}
