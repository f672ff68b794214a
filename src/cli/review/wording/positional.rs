//! Tells a reason without tactics.

use super::pieces::{all_placed, placed, role, sans};
use crate::review::{Defect, Flaw, MoveReview, Post, Source};
use crate::types::{Color, Role};

/// As in `weakens the pawns: after Bxf6 gxf6, Black has a doubled pawn on f7`.
pub(super) fn tell(review: &MoveReview, source: Source, flaw: &Flaw) -> String {
    let (start, line) = review.line(source);
    let moves = sans(start, &line[..flaw.plies]);
    let (headline, fact) = describe(&flaw.defect, !start.side_to_move());
    let best = review.position.to_san(review.best.line[0]);
    match (source, &moves[..]) {
        (Source::Refutation, []) => format!("{headline}: {fact}, and {best} was better"),
        (Source::Refutation, _) => format!("{headline}: after {}, {fact}", moves.join(" ")),
        (Source::BetterLine, [_]) => format!("misses {best}, after which {fact}"),
        (Source::BetterLine, _) => format!("misses {best}: after {}, {fact}", moves.join(" ")),
    }
}

/// What a move does that leaves `side` with `defect`, and the fact that the board shows.
fn describe(defect: &Defect, side: Color) -> (&'static str, String) {
    let enemy = !side;
    match defect {
        Defect::LostCastling(king) => {
            ("loses the right to castle", format!("{side}'s king on {king} can no longer castle"))
        }
        Defect::Uncastled(king) => {
            ("delays castling", format!("{side}'s king stays in the centre on {king}"))
        }
        Defect::OpenKing(king) => {
            ("weakens the king", format!("{side}'s king on {king} has lost pawn cover"))
        }
        Defect::KingAttack { king, attackers } => (
            "allows an attack",
            format!("{} bear down on {side}'s king on {king}", all_placed(attackers)),
        ),
        Defect::KingChase(king) => {
            ("exposes the king", format!("{side}'s king on {king} faces a series of checks"))
        }
        Defect::PassiveKing(king) => (
            "leaves the king passive",
            format!(
                "{side}'s king on {king} is further from the centre and the enemy pawns than it could be"
            ),
        ),
        Defect::KingInvasion(king) => {
            ("lets the enemy king in", format!("{enemy}'s king has advanced to {king}"))
        }
        Defect::DoubledPawn(pawn) => {
            ("weakens the pawns", format!("{side} has a doubled pawn on {pawn}"))
        }
        Defect::IsolatedPawn(pawn) => {
            ("weakens the pawns", format!("{side} has an isolated pawn on {pawn}"))
        }
        Defect::PassedPawn { square, is_new: true } => {
            ("allows a passed pawn", format!("{enemy} has a passed pawn on {square}"))
        }
        Defect::PassedPawn { square, .. } => {
            ("lets a passed pawn run", format!("{enemy}'s passed pawn has reached {square}"))
        }
        Defect::Centre(pawn) => {
            ("gives up the centre", format!("{enemy}'s pawn on {pawn} gains space in the centre"))
        }
        Defect::Break { pawn, target } => (
            "allows a pawn break",
            format!("{enemy}'s pawn on {pawn} strikes at the pawn on {target}"),
        ),
        Defect::OutOfPlay(piece) => {
            ("leaves a piece out of play", format!("{} has hardly a move", placed(piece)))
        }
        Defect::Retreat(piece) => (
            "puts a piece out of play",
            format!("{} has fewer good squares than before", placed(piece)),
        ),
        Defect::Cramp { moves, instead } => (
            "leaves the pieces passive",
            format!("{side}'s pieces have {moves} moves, against {instead} in the better line"),
        ),
        Defect::Post { piece, post } => {
            let place = match post {
                Post::SeventhRank => "has reached the seventh rank",
                Post::OpenFile => "holds the open file",
                Post::Outpost => "has an outpost that no pawn can attack",
            };
            ("gives an enemy piece a strong square", format!("{} {place}", placed(piece)))
        }
        Defect::Undeveloped(pieces) => {
            let verb = if pieces.len() == 1 { "is" } else { "are" };
            ("neglects development", format!("{} {verb} still at home", all_placed(pieces)))
        }
        Defect::Chased(piece) => {
            ("loses time", format!("{} is attacked and has to move", placed(piece)))
        }
        Defect::TradeWhenBehind(kind) => {
            let pieces = if *kind == Role::Bishop { "minor piece" } else { role(*kind) };
            (
                "allows the wrong trade",
                format!("a pair of {pieces}s is off, which suits {enemy}, who has more material"),
            )
        }
        Defect::TradeWhenAttacking(king) => (
            "allows the wrong trade",
            format!("the queens are off, which relieves {enemy}'s exposed king on {king}"),
        ),
        Defect::PawnEnding => ("allows the wrong trade", format!("the pawn ending suits {enemy}")),
        Defect::BishopPair => {
            ("gives up the bishop pair", format!("{side} has traded a bishop for a knight"))
        }
    }
}
