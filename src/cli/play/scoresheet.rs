//! The game being played, and how it ends.

use crate::board::{Game, Position};
use crate::notation::pgn::{AnnotatedMove, GameResult, Record, Variation};
use crate::types::{Color, Move};
use std::fmt;
use std::time::SystemTime;

/// How a game has ended. A colour is the loser's.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Checkmate(Color),
    Resignation(Color),
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
    Agreement,
}

impl Outcome {
    pub fn result(self) -> GameResult {
        match self {
            Self::Checkmate(Color::White) | Self::Resignation(Color::White) => {
                GameResult::BlackWins
            }
            Self::Checkmate(Color::Black) | Self::Resignation(Color::Black) => {
                GameResult::WhiteWins
            }
            _ => GameResult::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checkmate(loser) => write!(f, "{} wins by checkmate.", !loser),
            Self::Resignation(loser) => write!(f, "{loser} resigns."),
            Self::Stalemate => f.write_str("Draw by stalemate."),
            Self::InsufficientMaterial => f.write_str("Draw by insufficient material."),
            Self::Repetition => f.write_str("Draw by threefold repetition."),
            Self::FiftyMoves => f.write_str("Draw by the fifty-move rule."),
            Self::Agreement => f.write_str("Draw by agreement."),
        }
    }
}

pub(super) struct Scoresheet {
    /// Ravelin's name, with its strength.
    pub opponent: String,
    tags: Vec<(String, String)>,
    start: Position,
    moves: Vec<Move>,
    /// An end that the position does not show.
    declared: Option<Outcome>,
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
        if start != Position::start() {
            tags.extend([("SetUp".to_owned(), "1".to_owned()), ("FEN".to_owned(), start.to_fen())]);
        }
        let is_shuffled = |right: char| !"KQkq-".contains(right);
        let has_shuffled_rights =
            start.to_fen().split(' ').nth(2).is_some_and(|it| it.contains(is_shuffled));
        if is_chess960 || has_shuffled_rights {
            tags.push(("Variant".to_owned(), "Chess960".to_owned()));
        }
        Self { opponent, tags, start, moves: Vec::new(), declared: None }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().for_each(|&mv| game.play(mv));
        game
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().copied()
    }

    pub fn play(&mut self, mv: Move) {
        self.moves.push(mv);
    }

    /// Takes back a move and the answer to it, and says if there were any.
    pub fn take_back(&mut self) -> bool {
        self.moves.len().checked_sub(2).map(|kept| self.moves.truncate(kept)).is_some()
    }

    pub fn end(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
    }

    /// A draw that could be claimed ends the game at once.
    pub fn outcome(&self) -> Option<Outcome> {
        let game = self.game();
        let position = game.position();
        let rules = [
            (position.is_checkmate(), Outcome::Checkmate(position.side_to_move())),
            (!position.has_legal_move(), Outcome::Stalemate),
            (position.is_dead(), Outcome::InsufficientMaterial),
            (game.occurrences() >= 3, Outcome::Repetition),
            (position.halfmove_clock() >= 100, Outcome::FiftyMoves),
        ];
        self.declared.or(rules.into_iter().find(|&(applies, _)| applies).map(|(_, it)| it))
    }

    pub fn record(&self) -> Record {
        let as_move = |&mv| AnnotatedMove { mv: Some(mv), ..AnnotatedMove::default() };
        let mut moves: Vec<AnnotatedMove> = self.moves.iter().map(as_move).collect();
        let outcome = self.outcome();
        if let Some(last) = moves.last_mut() {
            last.comments.extend(outcome.map(|it| it.to_string()));
        }
        Record {
            tags: self.tags.clone(),
            start: self.start,
            main_line: Variation { moves, ..Variation::default() },
            result: outcome.map(Outcome::result).unwrap_or_default(),
            foreign_movetext: None,
        }
    }
}
