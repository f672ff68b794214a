//! Bitbases: exact win or draw results for king and pawn against king (KPK), and for king, bishop
//! and rook pawn against king.
//!
//! The solver treats all 64 squares of the lone king at once. For each placement of the other
//! pieces it keeps a bitboard of the squares on which that king loses, and grows those sets until
//! none changes. Positions are flipped and mirrored so that the pawn is White's and on files a to
//! d.

use crate::attacks::{self, Magic, Sliders, fills};
use crate::types::{Bitboard, Color, Square};
use once_cell::sync::Lazy;

static BITBASES: Lazy<Bitbases> = Lazy::new(Bitbases::solve);

/// The squares of the stronger side's pieces.
#[derive(Clone, Copy)]
pub(super) struct Men {
    pub(super) king: Square,
    pub(super) pawn: Square,
    /// There may be a bishop only if the pawn is a rook pawn.
    pub(super) bishop: Option<Square>,
}

pub(super) fn warm_up() {
    Lazy::force(&BITBASES);
}

/// Whether the `men` of `strong` win against `lone_king`. The fifty-move rule is ignored.
pub(super) fn wins(strong: Color, men: Men, lone_king: Square, side_to_move: Color) -> bool {
    let turned = |square: Square| {
        if men.pawn.file() < 4 { square } else { square.mirror() }.relative_to(strong)
    };
    let men =
        Men { king: turned(men.king), pawn: turned(men.pawn), bishop: men.bishop.map(turned) };
    let losses = BITBASES.get(men);
    if side_to_move == strong { losses.waiting } else { losses.to_move }.contains(turned(lone_king))
}

/// The squares on which the lone king loses: `waiting` with the strong side to move, and `to_move`
/// with the lone king to move.
#[derive(Clone, Copy, PartialEq, Default)]
struct Losses {
    waiting: Bitboard,
    to_move: Bitboard,
}

/// Indexed by [`Men::index`].
struct Bitbases(Vec<Losses>);

impl Men {
    const WITHOUT_BISHOP: usize = 6 * 4 * 64;
    const COUNT: usize = Self::WITHOUT_BISHOP + 6 * 64 * 64;

    fn index(self) -> usize {
        let rank = usize::from(self.pawn.rank() - 1);
        self.king.index()
            + match self.bishop {
                None => (rank * 4 + usize::from(self.pawn.file())) * 64,
                Some(bishop) => Self::WITHOUT_BISHOP + (rank * 64 + bishop.index()) * 64,
            }
    }

    fn bishop_set(self) -> Bitboard {
        self.bishop.map_or(Bitboard::EMPTY, Square::bitboard)
    }

    fn occupied(self) -> Bitboard {
        self.bishop_set() | self.king | self.pawn
    }

    /// The bishop's attacks pass through the lone king, which therefore cannot retreat along the
    /// line of a check.
    fn bishop_attacks(self) -> Bitboard {
        self.bishop.map_or(Bitboard::EMPTY, |bishop| Magic.bishop(bishop, self.occupied()))
    }

    /// Where the lone king can stand when it is to move.
    fn free(self) -> Bitboard {
        !(self.occupied() | attacks::king(self.king))
    }

    /// The squares to which the lone king may move. `pawn_attacks` are the attacks of the pawn, or
    /// of the piece that it has just promoted to.
    fn steps(self, pawn_attacks: Bitboard) -> Bitboard {
        !(attacks::king(self.king) | self.king | self.bishop_attacks() | pawn_attacks)
    }

    /// The squares on which the lone king loses with the move: it is mated, or all its moves lead
    /// to squares in `lost`.
    fn losses_to_move(self, pawn_attacks: Bitboard, lost: Bitboard) -> Bitboard {
        let steps = self.steps(pawn_attacks);
        let can_move_or_is_checked = fills::king_step(steps) | !steps;
        self.free() & can_move_or_is_checked & !fills::king_step(steps & !lost)
    }

    /// The squares on which the lone king loses just after the pawn has promoted. A queen or a rook
    /// wins unless it stalemates the king or is captured. Where both would stalemate, promoting to
    /// a knight with check wins if there is also a bishop.
    fn losses_to_promotion(self) -> Bitboard {
        let (square, occupied) = (self.pawn, self.occupied());
        let (rook, knight) = (Magic.rook(square, occupied), attacks::knight(square));
        let stalemated = !fills::king_step(self.steps(rook));
        let by_knight = self.losses_to_move(knight, !occupied) & knight & stalemated;
        self.losses_to_move(Magic.queen(square, occupied), !square.bitboard())
            | self.losses_to_move(rook, !square.bitboard())
            | self.bishop.map_or(Bitboard::EMPTY, |_| by_knight)
    }
}

impl Bitbases {
    /// Solves the positions in groups that share the pawn's square and the bishop's colour,
    /// starting with the most advanced pawn. Pushes and captures cannot be undone, so a group
    /// depends only on groups that are already solved.
    fn solve() -> Self {
        let mut bitbases = Self(vec![Losses::default(); Men::COUNT]);
        for rank in (1..7).rev() {
            for file in 0..4 {
                bitbases.solve_group(Square::new(file, rank), [None].into_iter());
            }
            let pawn = Square::new(0, rank);
            for colour in [Bitboard::LIGHT, !Bitboard::LIGHT] {
                bitbases.solve_group(pawn, (colour & !pawn.bitboard()).into_iter().map(Some));
            }
        }
        bitbases
    }

    fn solve_group(&mut self, pawn: Square, bishops: impl Iterator<Item = Option<Square>>) {
        let mut open: Vec<Men> = bishops
            .flat_map(|bishop| Square::all().map(move |king| Men { king, pawn, bishop }))
            .filter(|men| men.king != pawn && Some(men.king) != men.bishop)
            .collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &men in &open {
                let losses = self.look_ahead(men);
                changed |= std::mem::replace(&mut self.0[men.index()], losses) != losses;
            }
            // Results spread fastest in the direction of the sweep, so alternating it takes fewer
            // sweeps.
            open.reverse();
        }
    }

    fn get(&self, men: Men) -> Losses {
        self.0[men.index()]
    }

    fn look_ahead(&self, men: Men) -> Losses {
        let (empty, bishop_attacks) = (!men.occupied(), men.bishop_attacks());
        let pawn_attacks = attacks::pawn(Color::White, men.pawn);
        let mut waiting = self.losses_to_pushes(men);
        for king in attacks::king(men.king) & empty {
            waiting |= self.get(Men { king, ..men }).to_move;
        }
        for bishop in bishop_attacks & empty {
            waiting |= self.get(Men { bishop: Some(bishop), ..men }).to_move;
        }
        waiting &= men.free() & !(pawn_attacks | bishop_attacks);

        let after_capture = self.get(Men { bishop: None, ..men }).waiting & men.bishop_set();
        Losses { waiting, to_move: men.losses_to_move(pawn_attacks, waiting | after_capture) }
    }

    fn losses_to_pushes(&self, men: Men) -> Bitboard {
        let pushed = |men: Men| {
            let pawn = men.pawn.offset(8);
            (!men.occupied().contains(pawn)).then_some(Men { pawn, ..men })
        };
        let Some(once) = pushed(men) else { return Bitboard::EMPTY };
        if once.pawn.rank() == 7 {
            return once.losses_to_promotion();
        }
        let twice = pushed(once).filter(|_| men.pawn.rank() == 1);
        let double_step = twice.map_or(Bitboard::EMPTY, |twice| self.get(twice).to_move);
        self.get(once).to_move | (double_step & !once.pawn.bitboard())
    }
}
