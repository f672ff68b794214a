//! Exact results for a pawn, or a rook pawn and a bishop, against a lone king.
//!
//! The solver treats all 64 squares of the lone king at once: for each placing of the other men it
//! keeps the set of squares on which that king loses, and grows the sets until none changes. Inside
//! the tables the pawn is White's and stands on files a to d.

use crate::attacks::{self, Magic, Sliders, fills};
use crate::types::{Bitboard, Color, Square};
use once_cell::sync::Lazy;

static BITBASES: Lazy<Bitbases> = Lazy::new(Bitbases::solve);

/// The men of the stronger side.
#[derive(Clone, Copy)]
pub(super) struct Men {
    pub(super) king: Square,
    pub(super) pawn: Square,
    /// Only together with a rook pawn.
    pub(super) bishop: Option<Square>,
}

pub(super) fn warm_up() {
    Lazy::force(&BITBASES);
}

/// Whether the `men` of `strong` beat `lone_king`, the fifty-move rule aside.
pub(super) fn wins(strong: Color, men: Men, lone_king: Square, side_to_move: Color) -> bool {
    let turned = |square: Square| {
        if men.pawn.file() < 4 { square } else { square.mirror() }.relative_to(strong)
    };
    let men =
        Men { king: turned(men.king), pawn: turned(men.pawn), bishop: men.bishop.map(turned) };
    let losses = BITBASES.get(men);
    if side_to_move == strong { losses.waiting } else { losses.to_move }.contains(turned(lone_king))
}

/// The squares on which the lone king loses.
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

    /// The bishop sees through the lone king, which cannot step back along a check.
    fn bishop_attacks(self) -> Bitboard {
        self.bishop.map_or(Bitboard::EMPTY, |bishop| Magic.bishop(bishop, self.occupied()))
    }

    /// Where the lone king can stand when it is to move.
    fn free(self) -> Bitboard {
        !(self.occupied() | attacks::king(self.king))
    }

    /// Where the lone king may step, if `pawn_attacks` are those of the man on the pawn's square.
    fn steps(self, pawn_attacks: Bitboard) -> Bitboard {
        !(attacks::king(self.king) | self.king | self.bishop_attacks() | pawn_attacks)
    }

    /// Where the lone king loses when it is to move, if it does after a step to any of `lost`.
    fn losses_to_move(self, pawn_attacks: Bitboard, lost: Bitboard) -> Bitboard {
        let steps = self.steps(pawn_attacks);
        let can_move_or_is_checked = fills::king_step(steps) | !steps;
        self.free() & can_move_or_is_checked & !fills::king_step(steps & !lost)
    }

    /// Where the lone king loses after the pawn's promotion. Unless it is stalemated or takes the
    /// new piece, a queen or rook wins even without the bishop. Where both would stalemate, a knight
    /// that gives check wins together with the bishop.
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
    /// Pushes and captures cannot be undone, so each group needs only those solved before it.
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
            // News travels fastest along the sweep, so the sweeps go to and fro.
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
