//! Plays two settings of one engine against each other through fastchess.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::tuning::Dial;
use crate::train::arguments::{count, count_up_to};

/// Values for UCI options, by name.
pub(super) type OptionValues<'a> = [(&'a str, i32)];

/// The conditions of the games.
#[derive(clap::Args)]
pub(super) struct Arena {
    /// A `ravelin` built with `--features tune`
    #[arg(long, value_name = "FILE")]
    engine: PathBuf,
    /// The openings, one EPD a line
    #[arg(long, value_name = "FILE", required_unless_present = "openbench")]
    openings: Option<PathBuf>,
    /// The fastchess program
    #[arg(long, value_name = "FILE", default_value = "fastchess")]
    fastchess: PathBuf,
    /// The time control, as fastchess reads it
    #[arg(long, value_name = "SECONDS+INCREMENT", default_value = "1+0.01")]
    tc: String,
    /// Play at this many nodes a move in place of a time control
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "tc")]
    nodes: Option<u64>,
    /// The size of each engine's hash table
    #[arg(long, value_name = "MB", default_value = "16", value_parser = count_up_to::<1024>)]
    hash: usize,
}

impl Arena {
    /// The parameters that the engine offers, each with `share` of its range as its step.
    pub fn dials(&self, share: f64) -> Result<Vec<Dial>> {
        let engine = std::path::absolute(&self.engine)?;
        let answer = || -> std::io::Result<_> {
            let mut child =
                Command::new(&engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            // A failed write is ignored, because a program that has already ended is reported by
            // the check below.
            let _ = child.stdin.take().map(|mut input| input.write_all(b"uci\nquit\n"));
            child.wait_with_output()
        };
        let answer = answer().with_context(|| format!("cannot run {}", engine.display()))?;
        let answer = String::from_utf8_lossy(&answer.stdout);
        let mut dials: Vec<_> = answer.lines().filter_map(|line| dial(line, share)).collect();
        // In games without a clock the time parameters have no effect, so tuning would only move
        // them at random.
        dials.retain(|dial| self.nodes.is_none() || !dial.name.starts_with("time_"));
        ensure!(
            !dials.is_empty(),
            "{} offers no parameters; build it with `--features tune`",
            engine.display()
        );
        Ok(dials)
    }

    /// Plays the games, and returns the first setting's wins minus its losses. fastchess writes its
    /// own files to `scratch`.
    pub fn play(
        &self,
        settings: [&OptionValues; 2],
        pairs: u64,
        seed: u32,
        scratch: &Path,
    ) -> Result<i64> {
        let openings = self.openings.as_ref().context("--openings is missing")?;
        let mut command = Command::new(&self.fastchess);
        for (name, setting) in ["name=plus", "name=minus"].into_iter().zip(settings) {
            command
                .args(["-engine", name])
                .arg(assignment("cmd", &std::path::absolute(&self.engine)?));
            command.args(setting.iter().map(|(name, value)| format!("option.{name}={value}")));
        }
        let limit = self.nodes.map_or(format!("tc={}", self.tc), |nodes| format!("nodes={nodes}"));
        command.args(["-each", &limit, &format!("option.Hash={}", self.hash)]);
        command.args(["-repeat", "-rounds", &pairs.to_string()]);
        command.args(["-openings", "format=epd", "order=random"]).arg(assignment("file", openings));
        command.args(["-srand", &seed.to_string()]);
        command.args(["-draw", "movenumber=30", "movecount=5", "score=10"]);
        command.args(["-resign", "movecount=3", "score=300", "twosided=true"]);
        command.args(["-autosaveinterval", "0", "-config"]).arg(assignment("outname", scratch));

        let output = command.stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot run {}", self.fastchess.display()))?;
        let _ = std::fs::remove_file(scratch);
        let [report, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        let results: Vec<_> = report.lines().filter_map(result_for_plus).collect();
        ensure!(
            output.status.success() && results.len() as u64 == 2 * pairs,
            "fastchess finished {} of {} games ({}):\n{report}{errors}",
            results.len(),
            2 * pairs,
            output.status
        );
        ensure!(
            !report.contains("loses on time"),
            "a game was lost on time, which says nothing about the parameters; resume on an idle \
             machine, or with fewer --threads"
        );
        Ok(results.iter().sum())
    }
}

fn assignment(key: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(format!("{key}="));
    argument.push(path);
    argument
}

/// Reads a line such as `option name razor_margin type spin default 300 min 100 max 900`. Only the
/// search's parameters have names in lower case.
fn dial(line: &str, share: f64) -> Option<Dial> {
    let words: Vec<_> = line.split_whitespace().collect();
    let ["option", "name", name, "type", "spin", "default", value, "min", min, "max", max] =
        words[..]
    else {
        return None;
    };
    let (min, max) = (min.parse().ok()?, max.parse().ok()?);
    // With a step below one half, the value plus the nudge and the value minus it would often round
    // to the same integer.
    let step = ((f64::from(max) - f64::from(min)) * share).max(0.5);
    let value = value.parse::<i32>().ok()?.into();
    (min < max && !name.contains(char::is_uppercase)).then(|| Dial {
        name: name.to_owned(),
        value,
        min,
        max,
        step,
    })
}

/// Reads a line such as `Finished game 2 (minus vs plus): 0-1 {Black mates}`.
fn result_for_plus(line: &str) -> Option<i64> {
    let (players, result) = line.strip_prefix("Finished game ")?.split_once("): ")?;
    let for_white = match result.split_whitespace().next()? {
        "1-0" => 1,
        "0-1" => -1,
        "1/2-1/2" => 0,
        _ => return None,
    };
    Some(if players.ends_with("(plus vs minus") { for_white } else { -for_white })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_search_parameters_are_tuned() {
        let margin = Dial { name: "margin".into(), value: -5.0, min: -100, max: 100, step: 10.0 };
        let dial = |line| dial(line, 0.05);
        assert_eq!(dial("option name margin type spin default -5 min -100 max 100"), Some(margin));
        assert_eq!(dial("option name Hash type spin default 16 min 1 max 1024"), None);
    }

    #[test]
    fn results_count_for_the_first_setting_with_either_colour() {
        for (line, result) in [
            ("Finished game 1 (plus vs minus): 1-0 {White mates}", Some(1)),
            ("Finished game 2 (minus vs plus): 1-0 {White wins by adjudication}", Some(-1)),
            ("Finished game 12 (minus vs plus): 0-1 {Black mates}", Some(1)),
            ("Finished game 3 (plus vs minus): 1/2-1/2 {Draw by 3-fold repetition}", Some(0)),
            ("Finished game 4 (plus vs minus): * {Game interrupted}", None),
            ("Started game 1 of 2 (plus vs minus)", None),
        ] {
            assert_eq!(result_for_plus(line), result, "{line}");
        }
    }
}
