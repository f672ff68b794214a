//! The arrows and squares that show a reason on the board.

use crate::review::{Defect, Motif, MoveReview, Placed, Point, Reason, Source, Tactic};
use crate::types::{Move, Square};
use serde::Serialize;

/// What a shape stands for.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum ShapeKind {
    Move,
    Attack,
    Note,
}

/// An arrow, or a highlighted square if it has no head.
#[derive(Serialize)]
pub(super) struct Shape {
    kind: ShapeKind,
    from: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'static str>,
}

impl Shape {
    fn arrow(kind: ShapeKind, from: Square, to: Square) -> Self {
        Self { kind, from: from.name(), to: Some(to.name()) }
    }

    fn square(kind: ShapeKind, square: Square) -> Self {
        Self { kind, from: square.name(), to: None }
    }

    fn of_move(mv: Move) -> Self {
        Self::arrow(ShapeKind::Move, mv.from(), mv.landing())
    }
}

/// The shapes for the position after the first `plies` moves of a line.
#[derive(Serialize)]
pub(super) struct Drawing {
    line: &'static str,
    plies: usize,
    shapes: Vec<Shape>,
}

impl Drawing {
    /// Draws a flaw where it has appeared, and anything else just before the move that makes its
    /// main tactic. Returns `None` if there is nothing to draw.
    pub fn new(review: &MoveReview, reason: &Reason) -> Option<Self> {
        let (_, moves) = review.line(reason.source);
        let (plies, shapes) = match (&reason.point, reason.point.tactics().first()) {
            (Point::Positional(flaw), _) => (flaw.plies, of_defect(&flaw.defect)),
            (_, Some(tactic)) => (tactic.ply, of_tactic(moves[tactic.ply], &tactic.motif)),
            (_, None) => (0, vec![Shape::of_move(*moves.first()?)]),
        };
        let line = if reason.source == Source::Refutation { "refutation" } else { "line" };
        (!shapes.is_empty()).then_some(Self { line, plies, shapes })
    }
}

/// Draws the threat `mv`, with the tactic that it makes at once, if one of `tactics` is such.
pub(super) fn of_threat(mv: Move, tactics: &[Tactic]) -> Vec<Shape> {
    let tactic = tactics.iter().find(|it| it.ply == 0);
    tactic.map_or_else(|| vec![Shape::of_move(mv)], |it| of_tactic(mv, &it.motif))
}

fn of_tactic(mv: Move, motif: &Motif) -> Vec<Shape> {
    let attack = |from: Square, to: &Placed| Shape::arrow(ShapeKind::Attack, from, to.square);
    let target = |piece: &Placed| Shape::square(ShapeKind::Attack, piece.square);
    let details = match motif {
        Motif::Hanging(piece)
        | Motif::Underdefended(piece)
        | Motif::Intermezzo(piece)
        | Motif::Trapped(piece)
        | Motif::BackRankMate(piece) => {
            vec![target(piece)]
        }
        Motif::Fork(targets) | Motif::DoubleAttack(targets) => {
            targets.iter().map(|it| attack(mv.to(), it)).collect()
        }
        Motif::Pin { pinner: slider, pinned: front, behind }
        | Motif::Skewer { slider, front, behind } => {
            vec![attack(slider.square, behind), target(front)]
        }
        Motif::DiscoveredAttack { slider, target } => vec![attack(slider.square, target)],
        Motif::Deflection { defender, ward }
        | Motif::Overloading { defender, ward }
        | Motif::CapturingDefender { defender, ward } => {
            vec![
                Shape::arrow(ShapeKind::Note, defender.square, *ward),
                Shape::square(ShapeKind::Attack, *ward),
            ]
        }
        Motif::Promotion => Vec::new(),
    };
    [Shape::of_move(mv)].into_iter().chain(details).collect()
}

fn of_defect(defect: &Defect) -> Vec<Shape> {
    use Defect::*;
    let note = |square: Square| Shape::square(ShapeKind::Note, square);
    match defect {
        LostCastling(square)
        | Uncastled(square)
        | OpenKing(square)
        | KingChase(square)
        | PassiveKing(square)
        | KingInvasion(square)
        | DoubledPawn(square)
        | IsolatedPawn(square)
        | PassedPawn { square, .. }
        | TradeWhenAttacking(square)
        | Centre(square) => vec![note(*square)],
        KingAttack { king, attackers } => {
            let attackers = attackers.iter().map(|it| Shape::square(ShapeKind::Attack, it.square));
            attackers.chain([note(*king)]).collect()
        }
        OutOfPlay(piece) | Retreat(piece) | Post { piece, .. } | Chased(piece) => {
            vec![note(piece.square)]
        }
        Break { pawn, target } => vec![Shape::arrow(ShapeKind::Attack, *pawn, *target)],
        Undeveloped(pieces) => pieces.iter().map(|it| note(it.square)).collect(),
        TradeWhenBehind(_) | Cramp { .. } | PawnEnding | BishopPair => Vec::new(),
    }
}
