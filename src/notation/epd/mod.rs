//! Extended Position Description: a position, then operations such as `bm Qg6; id "WAC.001";`.

mod words;

pub use words::OpenQuote;
pub(crate) use words::{EpdWord, words};

use super::excerpt;
use super::fen::FenError;
use super::san::{SanError, is_move};
use crate::board::{Position, Variant};
use crate::types::Move;
use std::fmt;
use std::str::FromStr;

/// The operations that say what a test position asks for.
const GOALS: [&str; 3] = ["bm", "am", "dm"];

/// Why a line is not valid EPD, or one of its operations has an invalid operand.
///
/// ```
/// # use ravelin::{Epd, EpdError};
/// let error = r#"4k3/8/8/8/8/8/8/R3K3 w - - id "open"#.parse::<Epd>();
/// assert_eq!(error, Err(EpdError::OpenQuote));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is invalid.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// The line does not start with a position. The error holds the start of the line.
    #[error("`{0}` does not begin with a position; a title or a remark needs a # before it")]
    NoPosition(String),
    /// A quoted string is not closed before the end of the line.
    #[error("{OpenQuote}")]
    OpenQuote,
    /// An operation starts with this word, which is not a valid opcode.
    #[error("`{0}` is not the name of an operation")]
    Opcode(String),
    /// The semicolon before this operation is missing.
    #[error("a semicolon is missing before `{0}`")]
    Semicolon(&'static str),
    /// This operation lacks its operand.
    #[error("`{0}` has no value")]
    NoOperand(&'static str),
    /// An operand of this operation is not a legal move.
    #[error("in `{0}`, {1}")]
    Move(&'static str, SanError),
    /// This operand should be a number of moves to mate, but is not.
    #[error("`{0}` is not a number of moves to mate")]
    Mate(String),
}

/// One line of EPD: a position and its operations.
///
/// ```
/// # use ravelin::Epd;
/// let epd: Epd = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 BM Ra8#".parse()?;
/// assert_eq!(epd.to_string(), "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Epd {
    position: Position,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fen: String,
    /// Each operation's name, in lower case, and its operands.
    operations: Vec<(String, Vec<String>)>,
}

/// What a test position asks for. A solution must meet all of these conditions.
///
/// ```
/// # use ravelin::Epd;
/// let epd: Epd = "6k1/5ppp/8/8/8/8/8/R3K3 w - - dm 1;".parse()?;
/// assert_eq!(epd.goal()?.mate, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub struct Goal {
    /// `bm`: the best moves. If there are any, one of them must be played.
    pub best: Vec<Move>,
    /// `am`: the moves to avoid.
    pub avoid: Vec<Move>,
    /// `dm N` or `bm #N`: the moves to mate, negative if the side to move is mated.
    pub mate: Option<i32>,
}

impl Epd {
    /// Reads a line. The position may be a whole FEN, and the last semicolon may be missing.
    ///
    /// ```
    /// # use ravelin::{Epd, Variant};
    /// let epd = Epd::parse("4k3/8/8/8/8/8/8/1K4R1 w K - bm O-O;", Variant::Chess960)?;
    /// assert!(epd.goal()?.best[0].is_castle());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(line: &str, variant: Variant) -> Result<Self, EpdError> {
        let mut first_word =
            line.trim_start().chars().take_while(|it| !it.is_whitespace()).peekable();
        if first_word.peek().is_some() && first_word.skip_while(|&it| it == '/').all(|it| it != '/')
        {
            return Err(EpdError::NoPosition(excerpt(line.trim())));
        }
        let mut clauses = split_clauses(line)?;
        let is_counter = |word: &&EpdWord| word.text().bytes().all(|byte| byte.is_ascii_digit());
        let counters = clauses[0].iter().skip(4).take(2).take_while(is_counter).count();
        let field_count = clauses[0].len().min(4 + counters);
        let mut fen = String::with_capacity(line.len());
        for field in clauses[0].drain(..field_count) {
            fen.extend([if fen.is_empty() { "" } else { " " }, field.text()]);
        }
        // A line that is not EPD at all is better explained by what is wrong with its position.
        let mut position = Position::from_fen(&fen, variant)?;

        let mut operations = Vec::new();
        for mut operands in clauses.into_iter().filter(|words| !words.is_empty()) {
            let opcode = operands.remove(0).text().to_ascii_lowercase();
            if !opcode.starts_with(|it: char| it.is_ascii_alphabetic()) {
                return Err(EpdError::Opcode(excerpt(&opcode)));
            }
            if let Some(goal) = goal_among(&opcode, &operands) {
                return Err(EpdError::Semicolon(goal));
            }
            operations.push((opcode, operands.iter().map(|it| it.text().to_owned()).collect()));
        }
        if let Some(counted) = with_counters(&fen, &operations) {
            (position, fen) = (Position::from_fen(&counted, variant)?, counted);
        }
        Ok(Self { position, fen, operations })
    }

    /// The position, with the counters that follow it or that `hmvc` and `fmvn` give.
    ///
    /// ```
    /// # use ravelin::Epd;
    /// let epd: Epd = "4k3/8/8/8/8/8/8/R3K3 w - - fmvn 40;".parse()?;
    /// assert_eq!(epd.position().fullmove_number(), 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The FEN as the line gives it, with the move counters of `hmvc` and `fmvn`.
    #[cfg(feature = "cli")]
    pub(crate) fn written_fen(&self) -> &str {
        &self.fen
    }

    /// The operands of all operations named `opcode`, or `None` if there is no such operation.
    /// Upper and lower case are treated alike.
    ///
    /// ```
    /// # use ravelin::Epd;
    /// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
    /// assert_eq!(epd.operands("id"), Some(vec!["back rank"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn operands(&self, opcode: &str) -> Option<Vec<&str>> {
        let mut named =
            self.operations.iter().filter(|it| it.0.eq_ignore_ascii_case(opcode)).peekable();
        named.peek()?;
        Some(named.flat_map(|(_, operands)| operands).map(String::as_str).collect())
    }

    /// What the operations `bm`, `am` and `dm` ask for. Without any of them, the goal is empty.
    ///
    /// ```
    /// # use ravelin::Epd;
    /// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
    /// assert_eq!(epd.goal()?.best[0].to_string(), "a1a8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(&self) -> Result<Goal, EpdError> {
        let mut goal = Goal::default();
        for opcode in GOALS {
            let Some(operands) = self.operands(opcode) else { continue };
            let mut words = operands.iter().flat_map(|it| it.split([' ', ','])).collect::<Vec<_>>();
            words.retain(|word| !matches!(*word, "" | "e.p." | "ep"));
            if words.is_empty() {
                return Err(EpdError::NoOperand(opcode));
            }
            for word in words {
                let mv = || self.position.parse_san(word).map_err(|it| EpdError::Move(opcode, it));
                match opcode {
                    "am" => goal.avoid.push(mv()?),
                    "bm" if !word.starts_with('#') => goal.best.push(mv()?),
                    _ => goal.mate = Some(moves_to_mate(word)?),
                }
            }
        }
        Ok(goal)
    }
}

/// [`Epd::parse`] for standard chess.
impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        Self::parse(line, Variant::Standard)
    }
}

/// Writes the line in its standard form. The two move counters follow the position only if they are
/// not already implied, by `hmvc` and `fmvn` or by having the default values 0 and 1.
impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, operations, .. } = self;
        let is_implied = (position.halfmove_clock() == 0 || self.operands("hmvc").is_some())
            && (position.fullmove_number() == 1 || self.operands("fmvn").is_some());
        let fen = position.to_fen();
        f.write_str(fen.rsplitn(if is_implied { 3 } else { 1 }, ' ').last().unwrap_or_default())?;
        for (opcode, operands) in operations {
            let is_text = matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9']);
            write!(f, " {}", words::write(opcode, false))?;
            operands.iter().try_for_each(|it| write!(f, " {}", words::write(it, is_text)))?;
            f.write_str(";")?;
        }
        Ok(())
    }
}

impl PartialEq for Epd {
    fn eq(&self, other: &Self) -> bool {
        (&self.position, &self.operations) == (&other.position, &other.operations)
    }
}

impl Eq for Epd {}

/// `fen` with the move counters that `hmvc` and `fmvn` give, if either is among the `operations`.
fn with_counters(fen: &str, operations: &[(String, Vec<String>)]) -> Option<String> {
    let given = |opcode: &str| {
        operations.iter().rev().filter(|it| it.0 == opcode).find_map(|it| it.1.first())
    };
    let (clock, number) = (given("hmvc"), given("fmvn"));
    clock.or(number)?;
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields.resize(6, "-");
    fields[4] = clock.map_or(fields[4], String::as_str);
    fields[5] = number.map_or(fields[5], String::as_str);
    Some(fields.join(" "))
}

fn moves_to_mate(word: &str) -> Result<i32, EpdError> {
    let moves = word.trim_start_matches('#').parse::<i16>().ok().filter(|&moves| moves != 0);
    moves.map(i32::from).ok_or_else(|| EpdError::Mate(excerpt(word)))
}

/// Splits `line` at its semicolons into lists of words. The result always has at least one list.
fn split_clauses(line: &str) -> Result<Vec<Vec<EpdWord<'_>>>, EpdError> {
    let (mut clauses, mut clause) = (Vec::new(), Vec::new());
    // A `#` inside an operation starts a comment only if the line does not end in a semicolon.
    // Otherwise it would swallow the operations after it.
    let is_closed = line.trim_end().ends_with(';');
    for word in words(line) {
        match word.map_err(|OpenQuote| EpdError::OpenQuote)? {
            EpdWord::Semicolon => clauses.push(std::mem::take(&mut clause)),
            EpdWord::Bare(word) if word.starts_with('#') && clause.is_empty() => break,
            EpdWord::Bare(word) if word == "#" && !is_closed => break,
            word => clause.push(word),
        }
    }
    clauses.push(clause);
    Ok(clauses)
}

/// Detects a missing semicolon: returns `bm`, `am` or `dm` if it appears among the operands of
/// `opcode`. In an operation such as `id`, the word counts as ordinary text unless a move or a
/// number follows it.
fn goal_among(opcode: &str, operands: &[EpdWord]) -> Option<&'static str> {
    let is_operand = |word: &EpdWord| {
        let first = word.text().split([' ', ',']).next().unwrap_or_default();
        is_move(first) || moves_to_mate(first).is_ok()
    };
    let is_goal = GOALS.contains(&opcode);
    operands.iter().enumerate().find_map(|(index, word)| {
        let EpdWord::Bare(word) = word else { return None };
        let goal = GOALS.into_iter().find(|goal| word.eq_ignore_ascii_case(goal))?;
        (is_goal || index > 0 && operands.get(index + 1).is_some_and(is_operand)).then_some(goal)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(rest: &str) -> Result<Epd, EpdError> {
        Epd::parse(&format!("6k1/5ppp/8/8/8/8/8/R3K3 w Q -{rest}"), Variant::Standard)
    }

    #[test]
    fn spellings_of_one_line_mean_the_same() {
        for rest in [
            " bm Ra8# O-O-O; am Kd1; dm 1; id \"a; b\"; hmvc 3; fmvn 9;",
            " 3 9 bm Ra8, 0-0-0;am e1d1;bm #1;id “a; b”",
            "\t3\t9;\tID \"a; b\" ; BM \"a1a8 e1c1\" ; AM Kd1 ; DM 1 ; # a \"note",
        ] {
            let epd = parse(rest).unwrap();
            let mv = |san| epd.position.parse_san(san).unwrap();
            let (best, avoid) = (vec![mv("Ra8"), mv("O-O-O")], vec![mv("Kd1")]);
            assert_eq!(epd.goal(), Ok(Goal { best, avoid, mate: Some(1) }), "{rest}");
            assert_eq!(epd.position.to_fen(), "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 3 9");
            assert_eq!(epd.operands("id"), Some(vec!["a; b"]));
        }
    }

    #[test]
    fn a_bare_position_has_no_goal_and_a_mate_may_be_suffered() {
        assert_eq!(parse("").unwrap().goal(), Ok(Goal::default()));
        assert_eq!(parse(" bm #-2;").unwrap().goal().unwrap().mate, Some(-2));
    }

    #[test]
    fn no_goal_is_lost_to_a_number_sign_or_an_en_passant_mark() {
        assert_eq!(parse(" id Test # 3; am Ra8;").unwrap().goal().unwrap().avoid.len(), 1);
        let epd = Epd::parse("4k3/8/8/3pP3/8/8/8/4K3 w - d6 bm exd6 e.p.;", Variant::Standard);
        assert_eq!(epd.unwrap().goal().unwrap().best.len(), 1);
    }

    #[test]
    fn a_name_is_text_whatever_it_reads_like() {
        for (written, id) in [
            ("\"bm\"", "bm"),
            ("am", "am"),
            ("dm 3", "dm 3"),
            ("Frankfurt am Main", "Frankfurt am Main"),
            ("\"am Kd1; hmvc 3\"", "am Kd1; hmvc 3"),
            ("\"the \"bm Kd1\" test\"", "the \"bm Kd1\" test"),
            ("\"Réti – „Studie“ …\"", "Réti – „Studie“ …"),
            ("\"C:\\tests\\\"", "C:\\tests\\"),
        ] {
            let epd = parse(&format!(" bm Ra8; id {written};")).unwrap();
            assert_eq!(epd.operands("id").unwrap().join(" "), id);
            let best = vec![epd.position.parse_san("Ra8").unwrap()];
            assert_eq!(epd.goal(), Ok(Goal { best, ..Goal::default() }), "{written}");
        }
    }

    #[test]
    fn a_title_is_not_taken_for_a_bad_position() {
        for title in ["Win at Chess", "// mates", "; 12\" board", "% 2026/03"] {
            assert_eq!(title.parse::<Epd>(), Err(EpdError::NoPosition(title.into())));
        }
    }

    #[test]
    fn errors_name_the_cause() {
        for (rest, message) in [
            (" bm Ra9;", "in `bm`, `Ra9` is not a move such as e4, Nf3 or O-O"),
            (" am Qa8;", "in `am`, Qa8 is an illegal move for White"),
            (" id \"a\" bm Ra8;", "a semicolon is missing before `bm`"),
            (" bm;", "`bm` has no value"),
            (" dm 0;", "`0` is not a number of moves to mate"),
            (" id \"open; bm Ra8;", "a quotation mark is not closed"),
            (" 0 1 2 bm Ra8;", "`2` is not the name of an operation"),
            (" hmvc many;", "`many` is not a move counter from 0 to 65535"),
        ] {
            assert_eq!(parse(rest).and_then(|epd| epd.goal()).unwrap_err().to_string(), message);
        }
    }
}
