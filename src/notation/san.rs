//! Standard Algebraic Notation: written strictly, and read as people write it.

use super::{excerpt, untypeset};
use crate::attacks::Magic;
use crate::board::{Game, Position};
use crate::types::{Color, Move, Role, Square};

/// Why a text does not name one legal move.
///
/// ```
/// # use ravelin::Position;
/// let error = Position::start().parse_san("e5").unwrap_err();
/// assert_eq!(error.to_string(), "e5 is an illegal move for White");
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// The text does not have the form of a move.
    #[error("`{0}` is not a move such as e4, Nf3 or O-O")]
    Malformed(String),
    /// The move is not legal for the side to move, which the error names.
    #[error("{0} is an illegal move for {1}")]
    Illegal(String, Color),
    /// The text (the first field) matches two legal moves (the other two fields).
    #[error("{0} is ambiguous: it can be {1} or {2}")]
    Ambiguous(String, String, String),
}

/// A parsed move, before it is matched against the legal moves. A part that the text omits is
/// `None`.
enum Pattern {
    Castle { kingside: bool },
    Move { role: Option<Role>, file: Option<u8>, rank: Option<u8>, to: Square, to_be: Option<Role> },
}

impl Game {
    /// Plays the move that `text` names, as [`Position::parse_san`] reads it, and returns that
    /// move.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// assert_eq!(game.play_san("Nf3")?.to_string(), "g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_san(&mut self, text: &str) -> Result<Move, SanError> {
        self.position().parse_san(text).inspect(|&mv| self.make(mv))
    }
}

impl Position {
    /// Writes `mv` in SAN. A move that is not legal here is written in UCI notation instead.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// assert_eq!(position.to_san(position.parse_uci("a1a8", Variant::Standard)?), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_san(&self, mv: Move) -> String {
        if !self.is_legal(mv, Magic) {
            return mv.to_string();
        }
        let role = self.mover(mv).role;
        let mut san = String::new();
        if mv.is_castle() {
            san += if mv.to() > mv.from() { "O-O" } else { "O-O-O" };
        } else {
            san.extend(Some(initial(role)).filter(|_| role != Role::Pawn));
            san += &self.written_origin(mv);
            san.extend(mv.is_capture().then_some('x'));
            san += &mv.to().to_string();
            san.extend(mv.promotion().into_iter().flat_map(|role| ['=', initial(role)]));
        }
        let next = self.after(mv);
        if next.in_check() {
            san.push(if next.has_legal_move() { '+' } else { '#' });
        }
        san
    }

    /// The legal move that `text` names.
    ///
    /// Signs for check, capture and promotion may be missing or wrong. `0-0`, figurines, long
    /// algebraic notation and UCI notation are accepted too. A lower-case `b` is always a file,
    /// never a bishop.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let start = Position::start();
    /// assert_eq!(start.parse_san("Ng1-f3!")?, start.parse_san("Nf3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        let pattern = Pattern::read(text).ok_or_else(|| SanError::Malformed(excerpt(text)))?;
        let mut moves = self.legal_moves();
        moves.retain(|&mv| pattern.fits(self, mv));
        // In Chess960 `f1g1` can match both a king move and castling. The king move is preferred.
        if moves.len() > 1 {
            moves.retain(|mv| !mv.is_castle());
        }
        match moves[..] {
            [] => Err(SanError::Illegal(excerpt(text), self.side_to_move())),
            [mv] => Ok(mv),
            [one, .., other] => {
                Err(SanError::Ambiguous(excerpt(text), self.to_san(one), self.to_san(other)))
            }
        }
    }

    /// The number that goes before this position's move: `12.` for White, `12...` for Black.
    #[doc(hidden)]
    pub fn move_number(&self) -> String {
        let dots = if self.side_to_move() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.fullmove_number())
    }

    /// SAN's disambiguation: the file, the rank or both of the origin, as far as they are needed.
    fn written_origin(&self, mv: Move) -> String {
        let (mover, from) = (self.mover(mv), mv.from());
        let mut rivals = self.legal_moves();
        rivals.retain(|&it| it.to() == mv.to() && it.from() != from && self.mover(it) == mover);
        let part = match mover.role {
            Role::Pawn if mv.is_capture() => 0..1,
            _ if rivals.is_empty() => 0..0,
            _ if rivals.iter().all(|rival| rival.from().file() != from.file()) => 0..1,
            _ if rivals.iter().all(|rival| rival.from().rank() != from.rank()) => 1..2,
            _ => 0..2,
        };
        from.to_string()[part].to_owned()
    }
}

/// Whether `text` has the form of a move, regardless of the position.
pub(super) fn is_move(text: &str) -> bool {
    Pattern::read(text).is_some()
}

impl Pattern {
    fn read(text: &str) -> Option<Self> {
        let plain: String = text.chars().map(untypeset).map(unfigure).collect();
        let plain = plain.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
        let plain = plain.strip_suffix("e.p.").or(plain.strip_suffix("ep")).unwrap_or(plain);
        let signs = ['x', 'X', ':', '-', '=', '/', '(', ')', ' '];
        // Accept the Cyrillic letter О in castling.
        let mut letters = plain.replace(signs, "").replace('О', "O").into_bytes();
        if matches!(letters.len(), 2 | 3) && letters.iter().all(|it| b"Oo0".contains(it)) {
            return Some(Self::Castle { kingside: letters.len() == 2 });
        }

        let role_of = |letter: u8| Role::from_letter(letter.into());
        let to_be = match letters.pop_if(|last| last.is_ascii_alphabetic()) {
            Some(letter) => Some(role_of(letter)?),
            None => None,
        };
        let mut coordinate =
            |first: u8| letters.pop_if(|it| (first..first + 8).contains(it)).map(|it| it - first);
        let (to_rank, to_file) = (coordinate(b'1')?, coordinate(b'a')?);
        let (rank, file) = (coordinate(b'1'), coordinate(b'a'));
        let to = Square::new(to_file, to_rank);
        let role = match letters[..] {
            [] if file.is_some() && rank.is_some() => None,
            [] => Some(Role::Pawn),
            [letter] => Some(role_of(letter)?),
            _ => return None,
        };
        let file = file.or((role == Some(Role::Pawn)).then_some(to.file()));
        Some(Self::Move { role, file, rank, to, to_be })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        match *self {
            Self::Castle { kingside } => mv.is_castle() && (mv.to() > mv.from()) == kingside,
            Self::Move { role, file, rank, to, to_be } => {
                let arrives = if mv.is_castle() {
                    let has_origin = file.is_some() && rank.is_some();
                    has_origin && (to == mv.to() || to == mv.castled_squares().0)
                } else {
                    to == mv.to()
                };
                arrives
                    && role.is_none_or(|role| role == position.mover(mv).role)
                    && file.is_none_or(|file| file == mv.from().file())
                    && rank.is_none_or(|rank| rank == mv.from().rank())
                    && to_be.is_none_or(|role| Some(role) == mv.promotion())
            }
        }
    }
}

fn initial(role: Role) -> char {
    role.letter().to_ascii_uppercase()
}

/// Replaces a figurine of either colour with its English piece letter.
pub(super) fn unfigure(character: char) -> char {
    match character {
        '♔'..='♟' => b"KQRBNP"[(character as usize - '♔' as usize) % 6].into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;

    const BUSY: &str = "3r2k1/4P3/8/Q2pP3/8/8/Q2Q4/RN2K2R w KQ d6";

    fn read(fen: &str, text: &str) -> String {
        let position = Position::from_fen(fen, Variant::Standard).unwrap();
        position.parse_san(text).map_or_else(|error| error.to_string(), |mv| position.to_san(mv))
    }

    #[test]
    fn what_people_write_becomes_strict_san() {
        for (strict, spellings) in [
            ("O-O", "O-O 0-0 o-o OO O–O e1g1 e1h1 Ke1-g1 0-0+!"),
            ("exd6+", "exd6 ed6 e5d6 exd6e.p. exd6ep e:d6 Pexd6"),
            ("e8=Q+", "e8=Q+ e8Q e8q e8(Q) e8/Q e7e8q e8=♕"),
            ("exd8=N", "exd8=N ed8N"),
            ("Nc3", "Nc3 nc3 Nbc3 Nb1-c3 b1c3 ♘c3 ♞c3 Nc3?!"),
            ("Q5xd5+", "Q5xd5 Qa5d5"),
            ("Qdxd5+", "Qdd5 Qd2×d5"),
            ("Qa2xd5+", "Qa2d5"),
        ] {
            for text in spellings.split(' ') {
                assert_eq!(read(BUSY, text), strict, "{text}");
            }
        }
        assert_eq!(read("6k1/5ppp/8/8/8/8/8/R3K3 w Q", "Ra8"), "Ra8#");
        assert_eq!(read("6k1/5ppp/8/8/8/8/8/R3K3 w Q", "0-0-0"), "O-O-O");
    }

    #[test]
    fn a_pinned_rival_needs_no_mention() {
        assert_eq!(read("4r2k/8/8/8/8/8/2N1N3/4K3 w", "Ncd4"), "Nd4");
    }

    #[test]
    fn a_step_of_the_king_is_not_castling_in_chess960() {
        let fen = "4k3/8/8/8/8/8/8/5K1R w H";
        assert_eq!(["Kg1", "f1g1", "f1h1"].map(|text| read(fen, text)), ["Kg1", "Kg1", "O-O"]);
    }

    #[test]
    fn errors_name_the_cause() {
        assert_eq!(read(BUSY, "d6"), "d6 is an illegal move for White");
        assert_eq!(read(BUSY, "Kg1"), "Kg1 is an illegal move for White");
        assert_eq!(read(BUSY, "e8"), "e8 is ambiguous: it can be e8=N or e8=Q+");
        assert!(read(BUSY, "Qxd5").starts_with("Qxd5 is ambiguous"));
        for text in ["", "Sf3", "e9", "O", "NNf3", "é4", "e8=Z"] {
            assert!(read(BUSY, text).contains("is not a move"), "{text}");
        }
    }
}
