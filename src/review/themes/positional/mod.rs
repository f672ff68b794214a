//! Reasons without tactics, from how the two lines of a marked move differ.
//!
//! A flaw is reported only if it appears on the board in the first moves of one line, and is absent
//! from the other line. Most must also last to the end of their line. The same rules find a flaw that the player accepts in
//! the refutation, and one that the better line would give the opponent.

mod king;
mod pawns;
mod pieces;
mod trades;

use super::board::Placed;
use super::course::Course;
use super::reason::Source;
use super::theme::Theme;
use crate::board::Position;
use crate::types::{Color, Move, Role, Square};

/// A difference counts only if it has appeared after at most this many plies.
const SOON: usize = 4;

/// What is wrong with one side's position. Squares are those of the position in which it appears.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Defect {
    /// The king on this square has not castled, and no longer can.
    LostCastling(Square),
    /// The king on this square stays in the centre, where the other line castles at once.
    Uncastled(Square),
    /// The pawn cover of the king on this square is weakened.
    OpenKing(Square),
    /// These enemy pieces attack the squares around the king.
    KingAttack { king: Square, attackers: Vec<Placed> },
    /// The king on this square is kept in check for several moves.
    KingChase(Square),
    /// In an ending, the king on `king` is further from the centre and the pawns than it could be.
    PassiveKing(Square),
    /// In an ending, the enemy king gets to this square.
    KingInvasion(Square),
    /// The pawn on this square is doubled.
    DoubledPawn(Square),
    /// The pawn on this square is isolated.
    IsolatedPawn(Square),
    /// The enemy has a passed pawn on this square, which is new or has advanced.
    PassedPawn { square: Square, is_new: bool },
    /// An enemy pawn takes this central square.
    Centre(Square),
    /// The enemy pawn on `pawn` strikes at the one on `target`.
    Break { pawn: Square, target: Square },
    /// This piece has at most one safe move.
    OutOfPlay(Placed),
    /// This piece has gone back or to the edge, where it has fewer moves.
    Retreat(Placed),
    /// The pieces have `moves` moves, and in the other line they have `instead`.
    Cramp { moves: u32, instead: u32 },
    /// This enemy piece reaches the seventh rank, an open file or an outpost.
    Post { piece: Placed, post: Post },
    /// These knights and bishops are still at home.
    Undeveloped(Vec<Placed>),
    /// This piece is attacked and has to move, so the enemy's move costs no time.
    Chased(Placed),
    /// Pieces of this kind are traded although the side is behind in material.
    TradeWhenBehind(Role),
    /// The queens are traded although the enemy king on this square is exposed.
    TradeWhenAttacking(Square),
    /// The last pieces are traded.
    PawnEnding,
    /// The side gives up the pair of bishops for a knight.
    BishopPair,
}

/// A good square for a piece.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Post {
    SeventhRank,
    OpenFile,
    Outpost,
}

/// A defect, and where a line shows it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Flaw {
    /// What is wrong.
    pub defect: Defect,
    /// The number of moves of the line after which it is on the board.
    pub plies: usize,
}

impl Flaw {
    /// The name under which the flaw is reported.
    pub fn theme(&self) -> Theme {
        use Defect::*;
        match self.defect {
            LostCastling(_) | Uncastled(_) => Theme::Castling,
            OpenKing(_) | KingAttack { .. } | KingChase(_) => Theme::KingSafety,
            PassiveKing(_) | KingInvasion(_) => Theme::KingActivity,
            DoubledPawn(_) | IsolatedPawn(_) => Theme::PawnStructure,
            PassedPawn { .. } => Theme::PassedPawn,
            Centre(_) => Theme::Centre,
            Break { .. } => Theme::PawnBreak,
            OutOfPlay(_) | Retreat(_) => Theme::PieceOutOfPlay,
            Post { .. } | Cramp { .. } => Theme::PieceActivity,
            Undeveloped(_) => Theme::Development,
            Chased(_) => Theme::Tempo,
            TradeWhenBehind(_) | TradeWhenAttacking(_) | PawnEnding | BishopPair => Theme::Trade,
        }
    }
}

/// Two lines from the same position, of which `bad` is the worse one for `side`.
struct Contrast<'a> {
    side: Color,
    bad: &'a Course,
    good: &'a Course,
}

type Rule = fn(&Contrast) -> Option<Flaw>;

/// The greatest drop in the evaluation, in centipawns, that a small, a serious and a decisive flaw
/// can explain.
const SMALL: i32 = 190;
const SERIOUS: i32 = 320;
const DECISIVE: i32 = i32::MAX;

/// The rules, the most telling first, each with the greatest drop that it can explain.
const RULES: [(Rule, i32); 20] = [
    (trades::pawn_ending, DECISIVE),
    (king::lost_castling, SERIOUS),
    (king::open_king, DECISIVE),
    (king::attack, DECISIVE),
    (pawns::passed_pawn, DECISIVE),
    (king::chase, DECISIVE),
    (trades::when_behind, SERIOUS),
    (trades::when_attacking, SERIOUS),
    (pawns::weakness, SMALL),
    (pieces::out_of_play, SERIOUS),
    (king::activity, DECISIVE),
    (pieces::chased, SERIOUS),
    (king::uncastled, SERIOUS),
    (pieces::development, SMALL),
    (pieces::post, SERIOUS),
    (trades::bishop_pair, SMALL),
    (pawns::centre, SERIOUS),
    (pawns::pawn_break, SERIOUS),
    (pieces::retreat, SERIOUS),
    (pieces::cramp, SERIOUS),
];

/// The most telling flaw that the move `played` accepts, or that the `better` line would give the
/// opponent. `drop` is the number of centipawns that the move loses.
pub(super) fn find(played: &Course, better: &Course, drop: i32) -> Option<(Source, Flaw)> {
    let player = played.positions[0].side_to_move();
    let contrasts = [
        (Source::Refutation, Contrast { side: player, bad: played, good: better }),
        (Source::BetterLine, Contrast { side: !player, bad: better, good: played }),
    ];
    // Where one line wins a piece, a small flaw is beside the point.
    let [after_played, after_better] =
        [played, better].map(|it| it.trade(it.moves.len(), player).points());
    let drop = if after_better - after_played >= 3 { DECISIVE } else { drop };
    let is_long_enough = played.moves.len().min(better.moves.len()) >= 4;
    let (source, flaw) = RULES
        .iter()
        .filter(|(_, most)| is_long_enough && drop <= *most)
        .find_map(|(rule, _)| {
            contrasts.iter().find_map(|(source, contrast)| Some((*source, rule(contrast)?)))
        })?;
    // The rules count the marked move, which is not part of its refutation.
    Some((source, Flaw { plies: flaw.plies - usize::from(source == Source::Refutation), ..flaw }))
}

impl Contrast<'_> {
    fn start(&self) -> &Position {
        &self.bad.positions[0]
    }

    /// Whether `side` is the one that made the marked move.
    fn is_mover(&self) -> bool {
        self.start().side_to_move() == self.side
    }

    /// The enemy's first move in the bad line, with its index.
    fn enemy_move(&self) -> (usize, Move) {
        let ply = usize::from(self.is_mover());
        (ply, self.bad.moves[ply])
    }

    /// Whether the last of the first `plies` moves of the bad line is a free choice of `side`. What the
    /// engine chooses to do there is no consequence of the marked move.
    fn is_voluntary(&self, plies: usize) -> bool {
        let (before, mv) = (&self.bad.positions[plies - 1], self.bad.moves[plies - 1]);
        plies > 1
            && before.side_to_move() == self.side
            && !before.in_check()
            && mv.to() != self.bad.moves[plies - 2].to()
    }

    /// The flaw that `defect` first sees within `most` plies of the bad line.
    fn soon(&self, most: usize, defect: impl Fn(&Position) -> Option<Defect>) -> Option<Flaw> {
        let flaw = (1..=most.min(self.bad.moves.len())).find_map(|plies| {
            let takes_back =
                |next: &Move| next.is_capture() && next.to() == self.bad.moves[plies - 1].to();
            let is_mid_exchange = self.bad.moves.get(plies).is_some_and(takes_back);
            Some(Flaw {
                defect: defect(&self.bad.positions[plies]).filter(|_| !is_mid_exchange)?,
                plies,
            })
        });
        flaw.filter(|it| !self.is_voluntary(it.plies))
    }

    /// The flaw that `defect` sees soon in the bad line and still at its end, but neither at the
    /// start nor at the end of the good line.
    fn lasting(&self, defect: impl Fn(&Position) -> Option<Defect>) -> Option<Flaw> {
        defect(self.bad.end())?;
        let is_elsewhere = defect(self.start()).is_some() || defect(self.good.end()).is_some();
        self.soon(SOON, defect).filter(|_| !is_elsewhere)
    }
}

/// Whether `side` castles in `course`.
fn castles(course: &Course, side: Color) -> bool {
    let mut moves = course.moves.iter().zip(&course.positions);
    moves.any(|(mv, position)| mv.is_castle() && position.side_to_move() == side)
}
