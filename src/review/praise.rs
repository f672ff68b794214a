//! Finds the moves that deserve praise: the only good move, and a sound sacrifice.

use super::analyst::{Adviser, Effort};
use super::judgement::{self};
use super::main_line::MainLine;
use super::material;
use super::phase::Standing;
use crate::attacks::Magic;
use crate::board::{Game, Position};
use crate::eval::{Value, expected_points};
use crate::notation::pgn::Glyph;
use crate::types::{Move, Role};
use std::io;

/// A sacrifice is praised only if every other move loses at least this many expected points.
/// Otherwise it is merely one way among several.
const SACRIFICE_LEAD: f64 = 0.03;

/// A move that leaves the player fewer expected points than this is not praised.
const LEAST_HOPE: f64 = 0.3;

/// Why a move deserves praise.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Praise {
    /// Every other move would be a blunder. The best of them has the value `otherwise`.
    OnlyMove {
        /// The value of the second best move, for the player.
        otherwise: Value,
    },
    /// The best move lets the opponent win this piece on the square to which it moved.
    Sacrifice(Role),
}

impl Praise {
    /// `!` or `!!`.
    pub fn glyph(&self) -> Glyph {
        match self {
            Self::OnlyMove { .. } => Glyph::GOOD,
            Self::Sacrifice(_) => Glyph::BRILLIANT,
        }
    }
}

/// The praise for the move at `ply`, if it earns any. It is the best move, and leads to `value`.
pub(super) fn find(
    line: &MainLine,
    ply: usize,
    value: Value,
    adviser: &mut Adviser,
) -> io::Result<Option<Praise>> {
    let (position, Some(mv)) = (&line.positions[ply], line.moves[ply]) else { return Ok(None) };
    let is_sacrifice = material::is_sacrifice(position, mv)
        && Standing::of(value) >= Standing::Level
        && !mv.is_promotion()
        && !is_trade(position, mv);
    if expected_points(value) < LEAST_HOPE
        || (!is_sacrifice && is_obvious(position, mv, line.previous(ply)))
    {
        return Ok(None);
    }
    let lead = if is_sacrifice { SACRIFICE_LEAD } else { judgement::BLUNDER };
    let otherwise = second_best(&line.game_at(ply), mv, value, lead, adviser)?;
    Ok(otherwise.map(|otherwise| match is_sacrifice {
        true => Praise::Sacrifice(position.mover(mv).role),
        false => Praise::OnlyMove { otherwise },
    }))
}

/// Whether the piece that `mv` offers can be won back at once, however it is taken.
fn is_trade(position: &Position, mv: Move) -> bool {
    let after = position.play(mv);
    let mut captures = material::winning_captures(&after).filter(|it| it.to() == mv.to());
    captures.all(|capture| {
        let (then, given) =
            (after.play(capture), after.immediate_gain(capture) - position.immediate_gain(mv));
        then.legal_moves().into_iter().any(|it| it.is_capture() && then.see_ge(it, given, Magic))
    })
}

/// Whether anyone would play `mv`: it answers a check, mates, takes back, takes or promotes without
/// loss, or moves a piece away from an attack without making one.
fn is_obvious(position: &Position, mv: Move, previous: Option<(Position, Move)>) -> bool {
    let after = position.play(mv);
    let flees = material::winning_captures(&position.play_null().unwrap_or(*position))
        .any(|it| it.to() == mv.from());
    position.in_check()
        || after.is_checkmate()
        || previous.is_some_and(|(_, it)| it.is_capture() && it.to() == mv.to())
        || (mv.is_noisy() && position.see_ge(mv, 0, Magic))
        || (flees && !after.in_check())
}

/// The value of the best move other than `mv`, if it is at least `lead` expected points worse than
/// `mv`, whose value is `value`. A quick search rules out most moves, and deeper ones confirm the
/// rest.
fn second_best(
    game: &Game,
    mv: Move,
    value: Value,
    lead: f64,
    adviser: &mut Adviser,
) -> io::Result<Option<Value>> {
    let mut others = game.position().legal_moves();
    others.retain(|&it| it != mv);
    let mut second = None;
    for effort in [Effort::Glance, Effort::Check].into_iter().filter(|_| !others.is_empty()) {
        let found = adviser.best(game, effort, &others)?.value;
        if judgement::loss(value, found) < lead {
            return Ok(None);
        }
        second = Some(found);
    }
    let Some(second) = second else { return Ok(None) };
    let confirmed = adviser.best(game, Effort::Check, &[mv])?.value;
    Ok((judgement::loss(confirmed, second) >= lead).then_some(second))
}
