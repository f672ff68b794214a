//! Playing the tokens of one game into a tree of legal moves.

use super::lexer::{Located, Token};
use super::{Fault, MAX_NESTING, Record, Step, Variation, result_named};
use crate::board::{Position, Variant};
use crate::notation::excerpt;

/// The game and its first misnumbered line, or the line of its first fault and the fault.
pub(super) fn build(
    tokens: Vec<Located>,
    variant: Variant,
) -> Result<(Record, Option<u64>), (u64, Fault)> {
    let mut tree = Tree::new(start_position(&tokens, variant)?);
    for Located { token, line, .. } in tokens {
        tree.add(token, line).map_err(|fault| (line, fault))?;
    }
    let misnumbered_line = tree.misnumbered_line;
    Ok((tree.finish()?, misnumbered_line))
}

fn start_position(tokens: &[Located], default: Variant) -> Result<Position, (u64, Fault)> {
    let tag = |wanted: &str| {
        tokens.iter().find_map(|it| match &it.token {
            Token::Tag(name, value) if name.eq_ignore_ascii_case(wanted) => {
                Some((it.line, value.trim())).filter(|(_, value)| !matches!(*value, "" | "?"))
            }
            _ => None,
        })
    };
    let variant = match tag("Variant") {
        Some((line, name)) => variant_named(name).ok_or((line, Fault::Variant(excerpt(name))))?,
        None => default,
    };
    match tag("FEN") {
        Some((line, fen)) => Position::from_fen(fen, variant).map_err(|it| (line, Fault::Fen(it))),
        None => Ok(Position::start()),
    }
}

fn variant_named(name: &str) -> Option<Variant> {
    match name.to_ascii_lowercase().replace([' ', '-', '_'], "").as_str() {
        "standard" | "normal" | "chess" | "classical" | "fromposition" | "oddschess" => {
            Some(Variant::Standard)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "wild/fr" => Some(Variant::Chess960),
        _ => None,
    }
}

/// A variation that is being read.
struct Branch {
    variation: Variation,
    opened_at: u64,
    /// The positions before and after its last move.
    before: Position,
    after: Position,
}

impl Branch {
    fn new(position: Position, opened_at: u64) -> Self {
        Self { variation: Variation::default(), opened_at, before: position, after: position }
    }

    fn play(&mut self, step: Step) {
        (self.before, self.after) = (self.after, step.play(&self.after));
        self.variation.steps.push(step);
    }

    /// The list to which a comment belongs now.
    fn comments(&mut self) -> &mut Vec<String> {
        match self.variation.steps.last_mut() {
            None => &mut self.variation.foreword,
            Some(Step { variations, comments, .. }) => {
                variations.last_mut().map_or(comments, |variation| &mut variation.afterword)
            }
        }
    }
}

struct Tree {
    tags: Vec<(String, String)>,
    start: Position,
    result: Option<&'static str>,
    current: Branch,
    /// The variations around the current one, the main line first.
    outer: Vec<Branch>,
    /// The first written move number less the position's, which a FEN may have left out.
    number_offset: Option<i64>,
    misnumbered_line: Option<u64>,
}

impl Tree {
    fn new(start: Position) -> Self {
        let current = Branch::new(start, 0);
        Self {
            tags: Vec::new(),
            start,
            result: None,
            current,
            outer: Vec::new(),
            number_offset: None,
            misnumbered_line: None,
        }
    }

    fn add(&mut self, token: Token, line: u64) -> Result<(), Fault> {
        let current = &mut self.current;
        match token {
            Token::Tag(name, value) => self.tags.push((name, value)),
            Token::Comment(text) => current.comments().push(text),
            Token::Move(text) => {
                current.play(Step { mv: Some(current.after.parse_san(&text)?), ..Step::default() });
            }
            Token::NullMove if current.after.in_check() => return Err(Fault::NullInCheck),
            Token::NullMove => current.play(Step::default()),
            Token::Glyph(glyph) => match current.variation.steps.last_mut() {
                Some(step) => step.glyphs.push(glyph),
                None => current.comments().push(format!("${}", glyph.0)),
            },
            Token::Open if current.variation.steps.is_empty() => return Err(Fault::EarlyVariation),
            Token::Open if self.outer.len() == MAX_NESTING => return Err(Fault::TooDeep),
            Token::Open => {
                let inner = Branch::new(current.before, line);
                self.outer.push(std::mem::replace(current, inner));
            }
            Token::Close => {
                let outer = self.outer.pop().ok_or(Fault::NothingToClose(')'))?;
                let inner = std::mem::replace(current, outer).variation;
                match current.variation.steps.last_mut() {
                    Some(step) if !inner.steps.is_empty() => step.variations.push(inner),
                    _ => current.comments().extend(inner.foreword),
                }
            }
            Token::Result(result) if self.outer.is_empty() => self.result = Some(result),
            Token::Number(number, _) if self.outer.is_empty() => {
                let offset = i64::from(number) - i64::from(current.after.fullmove_number());
                if *self.number_offset.get_or_insert(offset) != offset {
                    self.misnumbered_line.get_or_insert(line);
                }
            }
            Token::Result(_) | Token::Number(..) => {}
            Token::Bad(fault) | Token::BadTag(fault) => return Err(fault),
        }
        Ok(())
    }

    fn finish(self) -> Result<Record, (u64, Fault)> {
        if !self.outer.is_empty() {
            return Err((self.current.opened_at, Fault::OpenVariation));
        }
        let main_line = self.current.variation;
        let mut record = Record { tags: self.tags, start: self.start, main_line, result: "*" };
        record.result = self.result.or_else(|| result_named(record.tag("Result")?)).unwrap_or("*");
        Ok(record)
    }
}
