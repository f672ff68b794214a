//! Extended Position Description: a position, then operations such as `bm Qg6; id "WAC.001";`.

use super::fen::FenError;
use super::san::SanError;
use super::{excerpt, untypeset};
use crate::board::{Position, Variant};
use crate::types::Move;

/// The operations that say what a test position asks for.
const GOALS: [&str; 3] = ["bm", "am", "dm"];

/// Why a line is not EPD, or an operation does not mean what its name promises.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("a quotation mark is not closed")]
    OpenQuote,
    #[error("`{0}` is not the name of an operation")]
    Opcode(String),
    #[error("a semicolon is missing before `{0}`")]
    Semicolon(&'static str),
    #[error("`{0}` has no value")]
    NoOperand(&'static str),
    #[error("in `{0}`, {1}")]
    Move(&'static str, SanError),
    #[error("`{0}` is not a number of moves to mate")]
    Mate(String),
}

/// One line of EPD.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Epd {
    /// The position, with the counters that follow it or that `hmvc` and `fmvn` give.
    pub position: Position,
    /// The position as it is written, with its counters.
    pub fen: String,
    /// Each operation's name, in lower case, and its operands.
    operations: Vec<(String, Vec<String>)>,
}

/// What a test position asks for. All of it must hold.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Goal {
    /// `bm`: one of these is to be played, if there are any.
    pub best: Vec<Move>,
    /// `am`: none of these is to be played.
    pub avoid: Vec<Move>,
    /// `dm N` or `bm #N`: the moves to mate, negative if the side to move is mated.
    pub mate: Option<i32>,
}

impl Epd {
    /// Reads a line. The position may be a whole FEN, and the last semicolon may be missing.
    pub fn parse(line: &str, variant: Variant) -> Result<Self, EpdError> {
        let mut clauses = split_clauses(line)?;
        let is_counter = |word: &&String| word.bytes().all(|byte| byte.is_ascii_digit());
        let counters = clauses[0].iter().skip(4).take(2).take_while(is_counter).count();
        let field_count = clauses[0].len().min(4 + counters);
        let mut fields: Vec<String> = clauses[0].drain(..field_count).collect();
        // A line that is not EPD at all is better explained by what is wrong with its position.
        Position::from_fen(&fields.join(" "), variant)?;

        let mut operations = Vec::new();
        fields.resize(6, "-".to_owned());
        for mut operands in clauses.into_iter().filter(|words| !words.is_empty()) {
            let opcode = operands.remove(0).to_ascii_lowercase();
            if !opcode.starts_with(|it: char| it.is_ascii_alphabetic()) {
                return Err(EpdError::Opcode(excerpt(&opcode)));
            }
            if let Some(goal) = GOALS.into_iter().find(|goal| operands.iter().any(|it| it == goal))
            {
                return Err(EpdError::Semicolon(goal));
            }
            match (opcode.as_str(), operands.first()) {
                ("hmvc", Some(counter)) => fields[4].clone_from(counter),
                ("fmvn", Some(counter)) => fields[5].clone_from(counter),
                _ => {}
            }
            operations.push((opcode, operands));
        }
        let fen = fields.join(" ");
        Ok(Self { position: Position::from_fen(&fen, variant)?, fen, operations })
    }

    /// The operands of every operation named `opcode`, if there is one.
    pub fn operands(&self, opcode: &str) -> Option<Vec<&str>> {
        let mut named = self.operations.iter().filter(|(name, _)| name == opcode).peekable();
        named.peek()?;
        Some(named.flat_map(|(_, operands)| operands).map(String::as_str).collect())
    }

    /// What `bm`, `am` and `dm` ask for: the default if there are none.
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

fn moves_to_mate(word: &str) -> Result<i32, EpdError> {
    let moves = word.trim_start_matches('#').parse::<i16>().ok().filter(|&moves| moves != 0);
    moves.map(i32::from).ok_or_else(|| EpdError::Mate(excerpt(word)))
}

/// The words between the semicolons: at least one list. A quoted string is one word.
fn split_clauses(line: &str) -> Result<Vec<Vec<String>>, EpdError> {
    let (mut clauses, mut words) = (Vec::new(), Vec::new());
    // A remark inside an operation would swallow the operations after it.
    let is_closed = line.trim_end().ends_with(';');
    let mut rest = line.chars().map(untypeset).peekable();
    while let Some(first) = rest.next() {
        match first {
            ';' => clauses.push(std::mem::take(&mut words)),
            '#' if words.is_empty() => break,
            '#' if !is_closed && rest.peek().is_none_or(|it| it.is_whitespace()) => break,
            '"' => words.push(read_quoted(&mut rest)?),
            _ if first.is_whitespace() => {}
            _ => {
                let in_word = |it: &char| !it.is_whitespace() && !matches!(it, ';' | '"');
                let tail = std::iter::from_fn(|| rest.next_if(in_word));
                words.push(std::iter::once(first).chain(tail).collect());
            }
        }
    }
    clauses.push(words);
    Ok(clauses)
}

fn read_quoted(
    rest: &mut std::iter::Peekable<impl Iterator<Item = char>>,
) -> Result<String, EpdError> {
    let mut text = String::new();
    loop {
        match rest.next().ok_or(EpdError::OpenQuote)? {
            '"' => return Ok(text),
            '\\' => text.push(rest.next_if(|it| matches!(it, '"' | '\\')).unwrap_or('\\')),
            other => text.push(other),
        }
    }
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
