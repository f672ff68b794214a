//! Reads a large file of games quickly.

use super::{Pgn, PgnError};
use crate::board::{Position, Variant};
use crate::notation::excerpt;
use crate::notation::pgn::{PgnReader, Problem, Reading};
use crate::notation::text::{Encoding, Text};
use std::fmt::{self, Display};
use std::io::Read;

/// The name that error messages give the input.
const SOURCE: &str = "PGN";

/// The games of a file, for programs that go through millions of them. It shows each game's tags
/// first, and skips the moves unless they are asked for. Every game is read into the same buffers.
///
/// It accepts the same files as [`Pgn::read`], and buffers its input by itself.
///
/// ```
/// # use ravelin::PgnStream;
/// let file = r#"[WhiteElo "2700"] 1. e4 e5 1-0 [WhiteElo "900"] 1. h4 0-1"#.as_bytes();
/// let (mut stream, mut fens) = (PgnStream::new(file), Vec::new());
/// while let Some(header) = stream.next_game() {
///     let header = header?;
///     if header.tag("WhiteElo").and_then(|elo| elo.parse().ok()) >= Some(2000) {
///         let (_pgn, positions) = header.replay()?;
///         fens.extend(positions.iter().map(|position| position.to_string()));
///     }
/// }
/// assert_eq!(fens.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PgnStream<'a> {
    reader: PgnReader<'a>,
    reading: Reading,
    pgn: Pgn,
}

impl<'a> PgnStream<'a> {
    /// Reads `input`. For text that is not UTF-8, the encoding is guessed.
    ///
    /// ```
    /// # use ravelin::PgnStream;
    /// assert!(PgnStream::new("1. e4 *".as_bytes()).next_game().is_some());
    /// ```
    pub fn new(input: impl Read + 'a) -> Self {
        Self::of_text(Text::new(SOURCE, input))
    }

    /// Like [`Self::new`], but games that are not UTF-8 are read in `encoding`.
    ///
    /// ```
    /// # use ravelin::PgnStream;
    /// let file = &b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *"[..];
    /// let mut stream = PgnStream::encoded(file, "windows-1251")?;
    /// assert_eq!(stream.next_game().ok_or("no game")??.tag("White"), Some("Таль"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn encoded(input: impl Read + 'a, encoding: &str) -> Result<Self, PgnError> {
        let known = Encoding::for_label_no_replacement(encoding.as_bytes())
            .ok_or_else(|| PgnError(format!("`{}` is not an encoding", excerpt(encoding))))?;
        Ok(Self::of_text(Text::new(SOURCE, input).with_encoding(Some(known))))
    }

    fn of_text(text: Text<'a>) -> Self {
        let pgn = Pgn { transcript: Default::default(), guess: None };
        Self { reader: PgnReader::new(text, Variant::Standard), reading: Reading::default(), pgn }
    }

    /// Reads the tags of the next game. If the moves of the previous game were not read, they are
    /// skipped, and a fault among them goes unnoticed. Reading can go on after an error.
    ///
    /// ```
    /// # use ravelin::PgnStream;
    /// let (mut stream, mut games) = (PgnStream::new("1. e4 1-0 1. e5 0-1".as_bytes()), 0);
    /// while let Some(header) = stream.next_game() {
    ///     games = header?.number();
    /// }
    /// assert_eq!(games, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_game(&mut self) -> Option<Result<PgnHeader<'_, 'a>, PgnError>> {
        Some(self.reader.next_header()?.map(|()| PgnHeader(self)).map_err(reword))
    }
}

impl fmt::Debug for PgnStream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PgnStream").field("game", &self.reader.number()).finish_non_exhaustive()
    }
}

/// The reader's messages name a flag of the command line.
fn reword(cause: impl Display) -> PgnError {
    PgnError(cause.to_string().replace("--encoding", "Pgn::read_encoded"))
}

/// A game of a [`PgnStream`] of which only the tags have been read. They are as the file has them,
/// whereas a [`Pgn`] has its `Result` in the standard form, and any `SetUp` or `Variant` that its
/// `FEN` calls for.
///
/// ```
/// # use ravelin::PgnStream;
/// let mut stream = PgnStream::new(r#"[Result "1:0"] 1. e4 1:0"#.as_bytes());
/// let header = stream.next_game().ok_or("no game")??;
/// assert_eq!(header.tag("Result"), Some("1:0"));
/// assert_eq!(header.read()?.tag("Result"), Some("1-0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PgnHeader<'s, 'a>(&'s mut PgnStream<'a>);

impl<'s> PgnHeader<'s, '_> {
    /// The game's number in the file, from 1.
    ///
    /// ```
    /// # let mut stream = ravelin::PgnStream::new("1. e4 *".as_bytes());
    /// assert_eq!(stream.next_game().ok_or("no game")??.number(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn number(&self) -> u64 {
        self.0.reader.number()
    }

    /// The value of the tag with this name. Upper and lower case are treated alike.
    ///
    /// ```
    /// # let mut stream = ravelin::PgnStream::new(r#"[ECO "A04"] 1. Nf3 *"#.as_bytes());
    /// assert_eq!(stream.next_game().ok_or("no game")??.tag("eco"), Some("A04"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.0.reader.tags().get(name)
    }

    /// The names and values of all tags.
    ///
    /// ```
    /// # let mut stream = ravelin::PgnStream::new(r#"[ECO "A04"] 1. Nf3 *"#.as_bytes());
    /// assert!(stream.next_game().ok_or("no game")??.tags().eq([("ECO", "A04")]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.reader.tags().iter()
    }

    /// Reads the rest of the game, with the checks and errors of [`Pgn::read`]. Clone the game to
    /// keep it.
    ///
    /// ```
    /// # let mut stream = ravelin::PgnStream::new("1. e4 e5 *".as_bytes());
    /// let header = stream.next_game().ok_or("no game")??;
    /// assert_eq!(header.read()?.main_line().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(self) -> Result<&'s Pgn, PgnError> {
        self.replay().map(|(pgn, _)| pgn)
    }

    /// Like [`Self::read`], and also gives the positions of the main line, from the start to the
    /// last. The reader has played the moves to check them, so these cost nothing more.
    ///
    /// ```
    /// # let mut stream = ravelin::PgnStream::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes());
    /// let (_, positions) = stream.next_game().ok_or("no game")??.replay()?;
    /// assert!(positions.len() == 5 && positions[4].is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(self) -> Result<(&'s Pgn, &'s [Position]), PgnError> {
        let PgnStream { reader, reading, pgn } = self.0;
        pgn.guess = reader.read_game(reading).map_err(reword)?.map(|it| it.encoding);
        if let Some(Problem { line, fault }) = Problem::first_error(&reading.problems) {
            return Err(reword(format_args!("{SOURCE}:{line}: game {}: {fault}", reader.number())));
        }
        std::mem::swap(&mut pgn.transcript, &mut reading.transcript);
        Ok((pgn, &reading.positions))
    }
}
