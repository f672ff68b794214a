//! The game being played, and how it ends.

use super::clock::{Allowance, ChessClock, dial};
use crate::board::{Game, Position};
use crate::movegen::Outcome;
use crate::notation::pgn::{GameResult, Record};
use crate::types::{Color, Move, Role};
use std::fmt;
use std::time::SystemTime;

/// How a game has ended.
#[derive(Clone, Copy)]
pub(super) enum Termination {
    ByRule(Outcome),
    Resignation(Color),
    Agreement,
    /// The player has run out of time.
    Flag(Color),
    /// The player has run out of time, but the opponent has nothing to mate with.
    HarmlessFlag(Color),
}

impl Termination {
    pub fn result(self) -> GameResult {
        match self {
            Self::ByRule(outcome) => outcome.into(),
            Self::Resignation(loser) | Self::Flag(loser) => GameResult::won_by(Some(!loser)),
            Self::Agreement | Self::HarmlessFlag(_) => GameResult::Draw,
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ByRule(outcome) => write!(f, "{outcome}."),
            Self::Resignation(loser) => write!(f, "{loser} resigns."),
            Self::Agreement => f.write_str("Draw by agreement."),
            Self::Flag(loser) => write!(f, "{loser} loses on time."),
            Self::HarmlessFlag(late) => {
                write!(f, "{late} is out of time, but {} cannot mate.", !late)
            }
        }
    }
}

pub(super) struct Scoresheet {
    /// Ravelin's name, with its strength.
    pub opponent: String,
    tags: Vec<(String, String)>,
    pub game: Game,
    pub clock: Option<ChessClock>,
    /// An end that the position alone does not show.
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
        tags.extend(elo.map(|elo| (format!("{}Elo", !human), elo.to_string())));
        if is_chess960 {
            tags.push(("Variant".to_owned(), "Chess960".to_owned()));
        }
        Self { opponent, tags, game: Game::new(start), clock: None, declared: None }
    }

    pub fn start_clock(&mut self, allowance: Allowance) {
        let control = format!("{}+{}", allowance.base.as_secs(), allowance.increment.as_secs());
        self.tags.push(("TimeControl".to_owned(), control));
        self.clock = Some(ChessClock::start(allowance));
    }

    /// Plays the legal move `mv`, and presses the clock.
    pub fn make(&mut self, mv: Move) {
        self.game.make(mv);
        self.clock.iter_mut().for_each(ChessClock::press);
    }

    /// Ends the game if the side to move has run out of time, and returns whether it has.
    pub fn call_flag(&mut self) -> bool {
        if !self.clock.as_ref().is_some_and(|clock| clock.running().is_zero()) {
            return false;
        }
        let late = self.game.position().side_to_move();
        let can_mate = can_mate(self.game.position(), !late);
        self.declared =
            Some(if can_mate { Termination::Flag(late) } else { Termination::HarmlessFlag(late) });
        true
    }

    pub fn last_move(&self) -> Option<Move> {
        self.game.moves().last().copied()
    }

    /// Takes back the last two half-moves. Returns false if fewer have been played.
    pub fn take_back(&mut self) -> bool {
        let Some(plies) = self.game.moves().len().checked_sub(2) else { return false };
        self.clock.iter_mut().for_each(|clock| clock.rewind(plies));
        self.game.undo().and(self.game.undo()).is_some()
    }

    /// How the game has ended, if it has. A draw that a player could claim ends it at once.
    pub fn outcome(&self) -> Option<Termination> {
        self.declared.or(self.game.outcome().map(Termination::ByRule))
    }

    pub fn record(&self) -> Record {
        let (mut record, outcome) = (Record::from(&self.game), self.outcome());
        self.tags.iter().for_each(|(name, value)| record.set_tag(name, value));
        let readings = self.clock.iter().flat_map(|clock| &clock.readings);
        for (annotated, &left) in record.main_line.moves.iter_mut().zip(readings) {
            annotated.comments.push(format!("[%clk {}]", dial(left)));
        }
        if let Some(Termination::Flag(_) | Termination::HarmlessFlag(_)) = outcome {
            record.set_tag("Termination", "time forfeit");
        }
        if let Some(last) = record.main_line.moves.last_mut() {
            last.comments.extend(outcome.map(|it| it.to_string()));
        }
        Record { result: outcome.map(Termination::result).unwrap_or_default(), ..record }
    }
}

/// Whether `color` has the material to mate, even if only with the opponent's help. A lone knight or
/// bishop needs an enemy piece that blocks its king's escape and cannot stop the check.
fn can_mate(position: &Position, color: Color) -> bool {
    let men = position.side(color) & !position.role(Role::King);
    let blockers = match men.first().and_then(|square| position.role_on(square)) {
        None => return false,
        Some(Role::Knight) if !men.several() => !position.role(Role::Queen),
        Some(Role::Bishop) if !men.several() => !position.straight_sliders(),
        Some(_) => return true,
    };
    (position.side(!color) & !position.role(Role::King) & blockers).any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_loses_only_to_material_that_could_mate() {
        for (black, white, expected) in [
            ("4k3", "Q3K3", false),
            ("n3k3", "Q3K3", false),
            ("n3k3", "R3K3", true),
            ("b3k3", "R3K3", false),
            ("b3k3", "N3K3", true),
            ("nn2k3", "4K3", true),
        ] {
            let position = format!("{black}/8/8/8/8/8/8/{white} w").parse().unwrap();
            assert_eq!(can_mate(&position, Color::Black), expected, "{position}");
        }
    }
}
