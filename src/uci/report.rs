//! What the engine says about itself and its searches, as UCI text.

use crate::board::{Position, Variant};
use crate::engine::{Kind, Spec};
use crate::eval::wdl;
use crate::search::{Event, Line, Progress, nodes_per_second};
use crate::types::{Bound, Move, Score};

pub const NAME: &str = concat!("Ravelin ", env!("CARGO_PKG_VERSION"));

/// A tablebase win is shown as this many centipawns, less one for each ply until it is reached.
const TABLEBASE_WIN: i32 = 20_000;

/// The answer to `uci`.
pub fn identity() -> String {
    let options: String = Spec::all().iter().map(|spec| option(spec) + "\n").collect();
    format!("id name {NAME}\nid author the Ravelin developers\n{options}uciok")
}

fn option(spec: &Spec) -> String {
    let kind = match &spec.kind {
        Kind::Button => "button".to_owned(),
        Kind::Check => "check default false".to_owned(),
        Kind::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
        Kind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        Kind::Path { default: "" } => "string default <empty>".to_owned(),
        Kind::Path { default } => format!("string default {default}"),
    };
    format!("option name {} type {kind}", spec.name)
}

/// The answer to `go`, for a line that may be empty.
pub fn best_move(line: &[Move], variant: Variant) -> String {
    match line {
        [] => "bestmove 0000".to_owned(),
        [best] => format!("bestmove {}", best.to_uci(variant)),
        [best, reply, ..] => {
            format!("bestmove {} ponder {}", best.to_uci(variant), reply.to_uci(variant))
        }
    }
}

/// Words the events of a search from `root`.
pub struct Reporter {
    pub root: Position,
    pub variant: Variant,
    pub shows_wdl: bool,
}

impl Reporter {
    pub fn event(&self, event: &Event) -> String {
        match event {
            Event::Progress(progress) => {
                let lines = (1..).zip(&progress.lines);
                let lines = lines.map(|(rank, line)| self.line(rank, line, progress));
                lines.collect::<Vec<_>>().join("\n")
            }
            Event::CurrentMove { mv, number, depth } => {
                let mv = mv.to_uci(self.variant);
                format!("info depth {depth} currmove {mv} currmovenumber {number}")
            }
            Event::FortressLikely => {
                "info string a fortress is likely: the score stands still and the line makes no \
                 progress"
                    .to_owned()
            }
        }
    }

    fn line(&self, rank: usize, line: &Line, progress: &Progress) -> String {
        let score = self.score(line.score);
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let chances = if self.shows_wdl {
            let [win, draw, loss] = if progress.drawing_moves.contains(&line.moves[0]) {
                [0, 1000, 0]
            } else {
                wdl::per_mille(line.score, &self.root)
            };
            format!(" wdl {win} {draw} {loss}")
        } else {
            String::new()
        };
        let moves: Vec<String> = line.moves.iter().map(|mv| mv.to_uci(self.variant)).collect();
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

    fn score(&self, score: Score) -> String {
        if let Some(moves) = score.moves_to_mate() {
            format!("mate {moves}")
        } else if let Some(plies) = score.plies_to_tablebase() {
            format!("cp {}", score.get().signum() * (TABLEBASE_WIN - plies))
        } else {
            // However large, an evaluation must sort below a proven win.
            let most = TABLEBASE_WIN - 1001;
            format!("cp {}", wdl::centipawns(score, &self.root).clamp(-most, most))
        }
    }
}
