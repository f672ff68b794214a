//! Formatting the engine's events as lines of UCI output.

use super::{diagram, options};
use crate::board::Variant;
use crate::engine::{Event, Setting};
use crate::eval::Value;
use crate::perft::Division;
use crate::search::{Progress, PvLine, Report, nodes_per_second};
use crate::types::{Bound, Move};
use std::fmt::Display;

pub const NAME: &str = concat!("Ravelin ", env!("CARGO_PKG_VERSION"));

/// An `info string` may quote the user's input, and is cut to this many characters.
const MAX_NOTE_CHARS: usize = 1000;

/// The answer to `uci`.
pub fn identity() -> String {
    let options: String = options::all().iter().map(|option| format!("{option}\n")).collect();
    format!("id name {NAME}\nid author the Ravelin developers\n{options}uciok")
}

/// `text` as an `info string` of one line.
pub fn info_string(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = letters.by_ref().take(MAX_NOTE_CHARS).collect();
    let rest = if letters.next().is_some() { "..." } else { "" };
    format!("info string {shown}{rest}")
}

/// Formats the events of one session in order. It remembers `UCI_Chess960` and `UCI_ShowWDL`, which
/// change the output.
#[derive(Default)]
pub struct Printer {
    variant: Variant,
    shows_wdl: bool,
}

impl Printer {
    /// The lines for `event`, if it has any, without a last line feed.
    pub fn print(&mut self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Set(setting) => {
                match *setting {
                    Setting::Variant(variant) => self.variant = variant,
                    Setting::ShowWdl(on) => self.shows_wdl = on,
                    _ => {}
                }
                return None;
            }
            Event::Refused(error) => info_string(error),
            Event::Notice(notice) => info_string(notice),
            Event::NoPosition => {
                info_string("there is no position: the last `position` command was refused")
            }
            Event::Search(report) => self.report(report),
            Event::BookMove(mv) => info_string(format_args!("book move {}", self.name(*mv))),
            Event::BestMove(line) => match line[..] {
                [] => "bestmove 0000".to_owned(),
                [best] => format!("bestmove {}", self.name(best)),
                [best, reply, ..] => {
                    format!("bestmove {} ponder {}", self.name(best), self.name(reply))
                }
            },
            Event::Position(position) => diagram::position(position),
            Event::Evaluation(breakdown) => diagram::breakdown(breakdown),
            Event::Perft(Ok(division)) => self.division(division),
            Event::Perft(Err(error)) => info_string(error),
            Event::Opening(Ok(position)) => info_string(format_args!("genfens {position}")),
            Event::Opening(Err(error)) => info_string(error),
            Event::Bench(Some(totals)) => totals.to_string(),
            Event::Bench(None) => info_string("the benchmark was stopped"),
        })
    }

    fn name(&self, mv: Move) -> String {
        mv.to_uci(self.variant)
    }

    fn division(&self, Division { total, moves }: &Division) -> String {
        let lines =
            moves.iter().map(|(mv, paths)| format!("{}: {}\n", self.name(*mv), paths.nodes));
        format!("{}\nNodes searched: {}", String::from_iter(lines), total.nodes)
    }

    fn report(&self, report: &Report) -> String {
        match report {
            Report::Progress(progress) => {
                let lines = (1..).zip(&progress.lines);
                let lines = lines.map(|(rank, line)| self.line(rank, line, progress));
                lines.collect::<Vec<_>>().join("\n")
            }
            Report::CurrentMove { mv, number, depth } => {
                format!("info depth {depth} currmove {} currmovenumber {number}", self.name(*mv))
            }
            Report::TablebaseDistance { wins, plies } => {
                let result = if *wins { "win" } else { "loss" };
                info_string(format_args!("tablebase {result}, {}", diagram::distance(*plies)))
            }
            Report::FortressLikely => info_string(
                "a fortress is likely: the score stands still and the line makes no progress",
            ),
        }
    }

    fn line(&self, rank: usize, line: &PvLine, progress: &Progress) -> String {
        let score = score(progress.value(line));
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let [win, draw, loss] = progress.chances(line);
        let chances = if self.shows_wdl { &format!(" wdl {win} {draw} {loss}") } else { "" };
        let moves: Vec<String> = line.moves.iter().map(|&mv| self.name(mv)).collect();
        format!(
            "info depth {} seldepth {} multipv {rank} score {score}{bound}{chances} nodes {} \
             nps {} hashfull {} tbhits {} time {} pv {}",
            line.depth,
            line.seldepth.index(),
            progress.nodes,
            nodes_per_second(progress.nodes, progress.elapsed),
            progress.hashfull,
            progress.tablebase_hits,
            progress.elapsed.as_millis(),
            moves.join(" "),
        )
    }
}

/// The score in UCI's syntax. A tablebase win is shown as a large `cp` value, less one for each ply
/// until the tablebase position is reached.
fn score(value: Value) -> String {
    match value {
        Value::Centipawns(centipawns) => format!("cp {centipawns}"),
        Value::TablebaseWin(plies) => format!("cp {}", Value::TABLEBASE_WIN - plies as i32),
        Value::TablebaseLoss(plies) => format!("cp {}", plies as i32 - Value::TABLEBASE_WIN),
        Value::Mates(moves) => format!("mate {moves}"),
        Value::IsMated(moves) => format!("mate {}", -i64::from(moves)),
    }
}
