//! A scored position as a line of CSV or JSON.

use super::read::Subject;
use crate::eval::Value;
use crate::types::Move;
use serde::Serialize;
use std::fmt::{Display, Write};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Csv,
    JsonLines,
}

#[derive(Serialize)]
struct RowJson {
    game: Option<u64>,
    ply: Option<usize>,
    fen: String,
    cp: Option<i32>,
    mate: Option<i32>,
    best: Option<String>,
}

impl Format {
    pub fn header(self) -> &'static str {
        match self {
            Self::Csv => "game,ply,fen,cp,mate,best\n",
            Self::JsonLines => "",
        }
    }

    /// Appends the line for `subject` to `rows`. The `value` is for the side to move.
    pub fn append(
        self,
        subject: &Subject,
        value: Value,
        best: Option<Move>,
        rows: &mut String,
    ) -> serde_json::Result<()> {
        let (position, (game, ply)) = (&subject.position, subject.place.unzip());
        let (cp, mate) = value.for_white(position.side_to_move()).cp_and_mate();
        let best = best.map(|mv| mv.to_uci(subject.variant));
        match self {
            // No field can hold a comma or a quotation mark, so none needs quoting.
            Self::Csv => {
                field(game, rows);
                field(ply, rows);
                position.append_fen(rows);
                rows.push(',');
                field(cp, rows);
                field(mate, rows);
                rows.extend(best);
            }
            Self::JsonLines => {
                *rows += &serde_json::to_string(&RowJson {
                    game,
                    ply,
                    fen: position.to_fen(),
                    cp,
                    mate,
                    best,
                })?;
            }
        }
        rows.push('\n');
        Ok(())
    }
}

fn field(value: Option<impl Display>, row: &mut String) {
    if let Some(value) = value {
        _ = write!(row, "{value}");
    }
    row.push(',');
}
