//! The public [`Pgn`] type, for reading and writing games.

mod edit;
mod line;
mod stream;

pub use edit::PgnMoveMut;
pub use line::{PgnLine, PgnMove};
pub use stream::{PgnHeader, PgnStream};

use crate::board::{Game, Position};
use crate::notation::excerpt;
use crate::notation::pgn::{GameResult, Item, Record, Transcript};
use crate::notation::text::Encoding;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

/// The tags that cannot be set directly, because they are derived from the game and its result.
const DERIVED_TAGS: [&str; 4] = ["FEN", "SetUp", "Variant", "Result"];

/// Why a game cannot be read, with the line and the cause; or why it cannot be changed as asked.
///
/// ```
/// # use ravelin::Pgn;
/// let error = "1. e4 e4 *".parse::<Pgn>().unwrap_err();
/// assert!(error.to_string().contains("e4 is an illegal move for Black"));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PgnError(String);

/// One game in PGN, of standard chess or Chess960. Its comments, glyphs and variations are kept:
/// [`Self::main_line`] reads them, and [`Self::edit`] changes them. It is written in the standard's
/// export format.
///
/// ```
/// # use ravelin::{Game, Pgn};
/// let mut game = Game::default();
/// game.play_san("e4")?;
/// let text = Pgn::from(&game).to_string();
/// assert_eq!(text.parse::<Pgn>()?.game(), game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pgn {
    transcript: Transcript,
    guess: Option<&'static Encoding>,
}

impl Pgn {
    /// Reads the games of a file one at a time, and accepts the common deviations from the
    /// standard. A game that is valid UTF-8 is read as UTF-8. For any other the encoding is
    /// guessed: see [`Self::guessed_encoding`]. A file in UTF-16 needs a byte order mark.
    ///
    /// A game with a fault, or of more than 4 MiB, yields an error. The games after it are still
    /// read. To skip games by their tags, or to follow their positions, use [`PgnStream`].
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let file = "1. e4 1-0\n\n1. e5 0-1\n\n1. d4 *".as_bytes();
    /// let legal: Vec<bool> = Pgn::read(file).map(|game| game.is_ok()).collect();
    /// assert_eq!(legal, [true, false, true]);
    /// ```
    pub fn read<'a>(input: impl Read + 'a) -> impl Iterator<Item = Result<Self, PgnError>> + 'a {
        Self::games(PgnStream::new(input))
    }

    /// Like [`Self::read`], but games that are not UTF-8 are read in `encoding` instead of a
    /// guessed one.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let file = &b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *"[..];
    /// let pgn = Pgn::read_encoded(file, "windows-1251")?.next().ok_or("no game")??;
    /// assert_eq!(pgn.tag("White"), Some("Таль"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_encoded<'a>(
        input: impl Read + 'a,
        encoding: &str,
    ) -> Result<impl Iterator<Item = Result<Self, PgnError>> + 'a, PgnError> {
        PgnStream::encoded(input, encoding).map(Self::games)
    }

    fn games(mut stream: PgnStream) -> impl Iterator<Item = Result<Self, PgnError>> {
        std::iter::from_fn(move || Some(stream.next_game()?.and_then(PgnHeader::read).cloned()))
    }

    /// The name of the encoding that [`Self::read`] had to guess, if the game was not UTF-8. A
    /// wrong guess garbles the letters outside ASCII. In that case, read the file with
    /// [`Self::read_encoded`].
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn = Pgn::read(&b"[White \"J\xf6rg\"] 1. e4 *"[..]).next().ok_or("no game")??;
    /// assert_eq!(pgn.guessed_encoding(), Some("windows-1252"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.guess.map(Encoding::name)
    }

    /// The moves of the main line, up to its first null move if it has one.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn: Pgn = "1. e4 (1. d4 d5) 1... c5 {Sicilian} *".parse()?;
    /// assert_eq!(pgn.game().moves().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&self) -> Game {
        let Transcript { start, items, .. } = &self.transcript;
        let (mut game, mut at) = (Game::new(*start), self.transcript.next_move(0));
        while let Some(&Item::Move(Some(mv))) = items.get(at) {
            game.make(mv);
            at = self.transcript.next_move(at + 1);
        }
        game
    }

    /// The position before the first move.
    ///
    /// ```
    /// # use ravelin::{Pgn, Position};
    /// assert_eq!("1. e4 *".parse::<Pgn>()?.start(), &Position::start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.transcript.start
    }

    /// The moves that were played, each with its position, comments, glyphs and variations.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn: Pgn = "1. e4 { [%clk 0:03:00] } 1... c5 { [%clk 0:02:58] } *".parse()?;
    /// let clocks: Vec<u64> = pgn.main_line().filter_map(|it| Some(it.clock()?.as_secs())).collect();
    /// assert_eq!(clocks, [180, 178]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn main_line(&self) -> PgnLine<'_> {
        PgnLine::new(&self.transcript, 0, &self.transcript.start)
    }

    /// The value of the tag with this name. Upper and lower case are treated alike.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn: Pgn = r#"[White "Réti"] 1. Nf3 1-0"#.parse()?;
    /// assert_eq!(pgn.tag("white"), Some("Réti"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.transcript.tags.get(name)
    }

    /// The names and values of all tags.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn: Pgn = r#"[White "Réti"] 1. Nf3 1-0"#.parse()?;
    /// assert!(pgn.tags().any(|tag| tag == ("White", "Réti")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.transcript.tags.iter()
    }

    /// Adds or changes a tag. A name has letters, digits and underscores, and a value has no line
    /// break or other control character. `FEN`, `SetUp`, `Variant` and `Result` cannot be set.
    ///
    /// ```
    /// # use ravelin::{Game, Pgn};
    /// let mut pgn = Pgn::from(&Game::default());
    /// pgn.set_tag("Event", "Club night")?;
    /// assert!(pgn.to_string().starts_with(r#"[Event "Club night"]"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let cause = if !is_name {
            "is not a name of letters, digits and underscores"
        } else if DERIVED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            "follows from the game and its result"
        } else if value.contains(char::is_control) {
            "cannot hold a control character"
        } else {
            self.transcript.tags.set(name, value);
            return Ok(());
        };
        Err(PgnError(format!("the tag `{}` {cause}", excerpt(name))))
    }

    /// The result.
    ///
    /// ```
    /// # use ravelin::{GameResult, Pgn};
    /// let pgn: Pgn = r#"[White "Réti"] 1. Nf3 1-0"#.parse()?;
    /// assert_eq!(pgn.result(), GameResult::WhiteWins);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn result(&self) -> GameResult {
        self.transcript.result
    }

    /// Changes the result, as after a resignation.
    ///
    /// ```
    /// # use ravelin::{Game, GameResult, Pgn};
    /// let mut pgn = Pgn::from(&Game::default());
    /// pgn.set_result(GameResult::Draw);
    /// assert_eq!(pgn.tag("Result"), Some("1/2-1/2"));
    /// ```
    pub fn set_result(&mut self, result: GameResult) {
        self.transcript.result = result;
        self.transcript.tags.set("Result", &result.to_string());
    }
}

/// The game's moves, with the result that [`Game::outcome`] gives.
impl From<&Game> for Pgn {
    fn from(game: &Game) -> Self {
        let mut pgn = Self { transcript: game.into(), guess: None };
        pgn.set_result(pgn.result());
        pgn
    }
}

/// Two games are equal regardless of the encodings that they were read from.
impl PartialEq for Pgn {
    fn eq(&self, other: &Self) -> bool {
        Record::from(&self.transcript) == Record::from(&other.transcript)
    }
}

impl Eq for Pgn {}

/// Reads a text that holds exactly one game.
impl FromStr for Pgn {
    type Err = PgnError;

    fn from_str(text: &str) -> Result<Self, PgnError> {
        let mut games = Self::read_encoded(text.as_bytes(), "UTF-8")?;
        let first = games.next().ok_or_else(|| PgnError("the text holds no game".into()))??;
        match games.next() {
            Some(_) => Err(PgnError("the text holds more than one game".into())),
            None => Ok(first),
        }
    }
}

/// The game, ending in a blank line.
impl fmt::Display for Pgn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Record::from(&self.transcript).fmt(f)
    }
}
