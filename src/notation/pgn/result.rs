//! The result of a game, and the ways in which it is written.

use crate::movegen::Outcome;
use crate::notation::untypeset;
use crate::types::Color;
use std::fmt;

/// One of the four results that PGN has.
///
/// ```
/// # use ravelin::{GameResult, Outcome};
/// assert_eq!(GameResult::from(Outcome::Stalemate).to_string(), "1/2-1/2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: unfinished, unknown, or none of the others.
    #[default]
    Unknown,
}

impl GameResult {
    /// A win for `winner`, or a draw if there is none.
    pub(crate) fn won_by(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// The result as PGN writes it.
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self::won_by(outcome.winner())
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

/// A result as a file gives it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct WrittenResult {
    pub result: GameResult,
    /// Whether `result` expresses everything that was written. It is false for a forfeit or for
    /// `½-0`.
    pub is_plain: bool,
}

impl WrittenResult {
    /// Reads points, as in `1-0` and `0.5 : 0.5`, or a forfeit, as in `+/-` and `1F-0F`.
    pub fn parse(text: &str) -> Option<Self> {
        use GameResult::{BlackWins, Draw, Unknown, WhiteWins};
        let mut standard = [WhiteWins, BlackWins, Draw, Unknown].into_iter();
        if let Some(result) = standard.find(|it| it.text() == text) {
            return Some(Self { result, is_plain: true });
        }
        let text: String = text.chars().filter(|it| !it.is_whitespace()).map(untypeset).collect();
        let text = match text.as_str() {
            "*" => return Some(Self { result: Unknown, is_plain: true }),
            "1/2" | "½" | "=-=" | "=:=" | "=/=" => "½-½",
            "1.0-0.0" => "1-0",
            "0.0-1.0" => "0-1",
            other if other.starts_with(['0', '1', '½', '.', '+', '-']) => other,
            _ => return None,
        };
        let halves = ["1/2", "0.5", "0,5", ".5"];
        let text = halves.iter().fold(text.to_owned(), |text, half| text.replace(half, "½"));
        let is_forfeit = text.contains(['f', 'F']);
        let signs: Vec<char> = text.chars().filter(|it| !matches!(it, 'f' | 'F')).collect();
        let (result, is_plain) = match signs[..] {
            ['1', '-' | ':', '0'] => (WhiteWins, !is_forfeit),
            ['0', '-' | ':', '1'] => (BlackWins, !is_forfeit),
            ['½', '-' | ':', '½'] => (Draw, !is_forfeit),
            ['0' | '½' | '1', '-' | ':', '0' | '½' | '1'] => (Unknown, false),
            ['+', '-'] | ['+', '-' | ':' | '/', '-'] => (WhiteWins, false),
            ['-', '+'] | ['-', '-' | ':' | '/', '+'] => (BlackWins, false),
            ['-', '-'] | ['-', '-' | ':' | '/', '-'] => (Unknown, false),
            _ => return None,
        };
        Some(Self { result, is_plain })
    }

    /// Reads the value of a `Result` tag. It may also be a word such as `draw`, or a result
    /// followed by a remark.
    pub fn of_tag(value: &str) -> Self {
        Self::parse(value).unwrap_or_else(|| match value.trim().to_lowercase().as_str() {
            "" | "?" => Self { result: GameResult::Unknown, is_plain: true },
            "=" | "0.5" | "0,5" | "draw" | "remis" => {
                Self { result: GameResult::Draw, is_plain: true }
            }
            other => {
                let first = other.split([' ', '(']).next().and_then(Self::parse);
                Self { result: first.map(|it| it.result).unwrap_or_default(), is_plain: false }
            }
        })
    }
}
