//! The game being played, and how it ends.

use crate::board::{Game, Position};
use crate::movegen::Outcome;
use crate::notation::pgn::{GameResult, Record};
use crate::types::{Color, Move};
use std::fmt;
use std::time::SystemTime;

/// How a game has ended.
#[derive(Clone, Copy)]
pub(super) enum Termination {
    ByRule(Outcome),
    Resignation(Color),
    Agreement,
}

impl Termination {
    pub fn result(self) -> GameResult {
        match self {
            Self::ByRule(outcome) => outcome.into(),
            Self::Resignation(loser) => GameResult::won_by(Some(!loser)),
            Self::Agreement => GameResult::Draw,
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ByRule(outcome) => write!(f, "{outcome}."),
            Self::Resignation(loser) => write!(f, "{loser} resigns."),
            Self::Agreement => f.write_str("Draw by agreement."),
        }
    }
}

pub(super) struct Scoresheet {
    /// Ravelin's name, with its strength.
    pub opponent: String,
    tags: Vec<(String, String)>,
    pub game: Game,
    /// A resignation or an agreed draw, which the position alone does not show.
    pub declared: Option<Termination>,
}

impl Scoresheet {
    pub fn new(start: Position, human: Color, elo: Option<u16>, is_chess960: bool) -> Self {
        let opponent = elo.map_or("Ravelin".to_owned(), |elo| format!("Ravelin {elo}"));
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let mut tags = vec![
            ("Event".to_owned(), "Casual game".to_owned()),
            ("Date".to_owned(), now[..10].replace('-', ".")),
            ("UTCTime".to_owned(), now[11..19].to_owned()),
            (human.to_string(), "You".to_owned()),
            ((!human).to_string(), opponent.clone()),
        ];
        if is_chess960 {
            tags.push(("Variant".to_owned(), "Chess960".to_owned()));
        }
        Self { opponent, tags, game: Game::new(start), declared: None }
    }

    pub fn last_move(&self) -> Option<Move> {
        self.game.moves().last().copied()
    }

    /// Takes back the last two half-moves. Returns false if fewer have been played.
    pub fn take_back(&mut self) -> bool {
        self.game.moves().len() >= 2 && self.game.undo().and(self.game.undo()).is_some()
    }

    /// How the game has ended, if it has. A draw that a player could claim ends it at once.
    pub fn outcome(&self) -> Option<Termination> {
        self.declared.or(self.game.outcome().map(Termination::ByRule))
    }

    pub fn record(&self) -> Record {
        let (mut record, outcome) = (Record::from(&self.game), self.outcome());
        self.tags.iter().for_each(|(name, value)| record.set_tag(name, value));
        if let Some(last) = record.main_line.moves.last_mut() {
            last.comments.extend(outcome.map(|it| it.to_string()));
        }
        Record { result: outcome.map(Termination::result).unwrap_or_default(), ..record }
    }
}
