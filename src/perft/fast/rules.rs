//! Legal move generation for a SIMD vector of positions. Moves are found as bitboards of targets.

use super::boards::Boards;
use crate::attacks::Crossfire;
use crate::attacks::setwise::{self, Direction, FALLING, FILE, RANK, RISING};
use crate::cpu::lanes::Lanes;
use crate::types::{Bitboard, Color};

/// The checks and pins against one player, from which that player's legal moves follow. Directions
/// are numbered as in [`Direction::towards`], so `direction ^ 4` is the opposite one.
pub(super) struct Rules<'a, L> {
    pub(super) boards: &'a Boards<L>,
    pub(super) us: Color,
    pub(super) king: L,
    /// The rays from the king, by direction.
    pub(super) sight: [L; 8],
    /// What the enemy's sliders attack, by direction.
    pub(super) threats: [L; 8],
    /// For each axis, the pinned pieces and the squares between the king and a checking slider. See
    /// [`Crossfire::meeting`].
    meetings: [L; 4],
    /// The squares on which the king would be in check.
    danger: L,
    /// The squares to which pieces other than the king may move, given any check.
    pub(super) allowed: L,
}

/// The squares that are involved in castling on one side of the king.
pub(super) struct Castling<L> {
    /// The rook that has the right, if any.
    pub(super) rook: L,
    pub(super) king_to: L,
    pub(super) rook_to: L,
    /// The squares that must not be attacked.
    pub(super) king_path: L,
    /// The squares that must be empty.
    pub(super) path: L,
}

impl<'a, L: Lanes> Rules<'a, L> {
    #[inline(always)]
    pub(super) fn new(boards: &'a Boards<L>, us: Color) -> Self {
        let (king, empty, enemies) = (boards.king(us), boards.empty(), boards.side(!us));
        let (pawns, knights) = (boards.pawns & enemies, boards.knights & enemies);
        let mut danger = setwise::pawns(!us, pawns)
            | setwise::knights(knights)
            | setwise::kings(boards.king(!us));
        let mut checkers = (setwise::pawns(us, king) & pawns) | (setwise::knights(king) & knights);
        let (mut sight, mut threats, mut meetings) = ([king; 8], [king; 8], [king; 4]);
        unrolled!(axis in [0, 1, 2, 3] {
            let crossfire = Crossfire::new(axis, king, boards.sliders(axis) & enemies, empty);
            unrolled!(way in [0, 1] {
                sight[axis + 4 * way] = crossfire.sight[way];
                threats[axis + 4 * way] = crossfire.threats[way];
                // A checking slider also attacks the squares behind the king.
                let behind = crossfire.sight[way].when(crossfire.threats[way] & king);
                danger = danger | crossfire.threats[way] | behind;
            });
            checkers = checkers | crossfire.checkers;
            meetings[axis] = crossfire.meeting;
        });
        let between = (meetings[0] | meetings[1] | meetings[2] | meetings[3]) & empty;
        let evasions = (checkers | between).unless(checkers & checkers.below());
        let allowed = (evasions | king.splat(u64::MAX).unless(checkers)) & !boards.side(us);
        Self { boards, us, king, sight, threats, meetings, danger, allowed }
    }

    /// The king in the lanes where it is in check, and zero in the others.
    #[inline(always)]
    pub(super) fn checked_king(&self) -> L {
        self.king & self.danger
    }

    /// Among the occupied squares, those whose piece, of either colour, stands alone between the
    /// king and an enemy slider.
    #[inline(always)]
    pub(super) fn blockers(&self) -> L {
        let [file, rank, rising, falling] = self.meetings;
        file | rank | rising | falling
    }

    /// The player's pieces that are not pinned.
    #[inline(always)]
    pub(super) fn unpinned(&self) -> L {
        self.boards.side(self.us) & !self.blockers()
    }

    /// The player's pieces that may move along `axis`: those that are unpinned or pinned along it.
    #[inline(always)]
    pub(super) fn free_along(&self, axis: usize) -> L {
        self.unpinned() | (self.boards.side(self.us) & self.meetings[axis])
    }

    /// The squares that the player's sliders attack in `direction`, leaving out sliders that a pin
    /// stops from moving that way.
    #[inline(always)]
    pub(super) fn slides(&self, direction: usize) -> L {
        let sliders = self.boards.sliders(direction % 4) & self.free_along(direction % 4);
        Direction::towards(direction).ray(sliders, self.boards.empty())
    }

    /// The squares one step along `axis` from the pawns that may move that way.
    #[inline(always)]
    pub(super) fn pawn_steps(&self, axis: usize) -> L {
        Direction::forward(self.us, axis).of(self.boards.pawns & self.free_along(axis))
    }

    /// The targets of double pushes whose first square is empty. The target itself may be occupied.
    #[inline(always)]
    pub(super) fn second_steps(&self) -> L {
        let first_steps = self.pawn_steps(FILE) & self.boards.empty();
        Direction::forward(self.us, FILE).of(first_steps.masked(self.us.rank(2).0))
    }

    /// The targets of single steps along `axis`: pushes on the file, otherwise captures.
    #[inline(always)]
    pub(super) fn pawn_targets(&self, axis: usize) -> L {
        let open = if axis == FILE { self.boards.empty() } else { self.boards.side(!self.us) };
        self.pawn_steps(axis) & open & self.allowed
    }

    #[inline(always)]
    pub(super) fn double_push_targets(&self) -> L {
        self.second_steps() & self.boards.empty() & self.allowed
    }

    #[inline(always)]
    pub(super) fn king_targets(&self) -> L {
        setwise::kings(self.king) & !(self.boards.side(self.us) | self.danger)
    }

    /// The player's pawns that are one step from promotion.
    #[inline(always)]
    pub(super) fn promoting_pawns(&self) -> L {
        (self.boards.pawns & self.boards.side(self.us)).masked(self.us.rank(6).0)
    }

    /// The square on which the player may have a capture en passant.
    #[inline(always)]
    pub(super) fn en_passant(&self) -> L {
        self.boards.rights.masked(self.us.rank(5).0)
    }

    /// The pawn that can capture en passant along `axis`.
    ///
    /// This relies on the double push having really been played, from a position in which our king
    /// was not in check. Then removing the captured pawn cannot open a diagonal to the king, and
    /// the capture cannot block a check.
    #[inline(always)]
    pub(super) fn en_passant_captor(&self, axis: usize) -> L {
        let victim = Direction::forward(!self.us, FILE).of(self.en_passant());
        let captor = Direction::forward(!self.us, axis).of(self.en_passant()) & self.boards.pawns;
        // Both pawns leave their rank, which may expose the king to a rook or queen along it.
        let both = captor | victim;
        let exposed = (self.sight[RANK] & both).when(self.threats[RANK + 4] & both)
            | (self.sight[RANK + 4] & both).when(self.threats[RANK] & both);
        (captor & self.free_along(axis)).when(victim & self.allowed).unless(exposed)
    }

    /// The player's rooks that have the right to castle.
    #[inline(always)]
    pub(super) fn castling_rooks(&self) -> L {
        self.boards.rights.masked(self.us.rank(0).0)
    }

    #[inline(always)]
    pub(super) fn castling(&self, is_short: bool) -> Castling<L> {
        let (king, home) = (self.king, self.us.rank(0));
        let (wing, king_file, rook_file) =
            if is_short { (!king.below(), 6, 5) } else { (king.below(), 2, 3) };
        let rook = self.castling_rooks() & wing;
        let king_to = king.splat((home & Bitboard::file(king_file)).0);
        let rook_to = king.splat((home & Bitboard::file(rook_file)).0);
        let king_path = span(king, king_to);
        let path = (king_path | span(rook, rook_to)) & !(king | rook);
        Castling { rook, king_to, rook_to, king_path, path }
    }

    /// The rook of `castling` in the lanes where castling is legal, and zero in the others. In
    /// Chess960 the rook can be pinned along its rank. Castling would then leave the king in check.
    #[inline(always)]
    pub(super) fn can_castle(&self, castling: &Castling<L>) -> L {
        castling.rook.unless(
            (castling.path & !self.boards.empty())
                | (castling.king_path & self.danger)
                | (castling.rook & self.meetings[RANK]),
        )
    }

    /// The number of legal moves.
    #[inline(always)]
    pub(super) fn count(&self) -> L {
        let mut count = self.king_targets().count();
        // At most one slider or pawn reaches a square from a given direction, so one population
        // count for each direction counts their moves.
        unrolled!(direction in [0, 1, 2, 3, 4, 5, 6, 7] {
            let axis = direction % 4;
            let mut targets = self.slides(direction) & self.allowed;
            if axis != RANK && Direction::towards(direction) == Direction::forward(self.us, axis) {
                targets = targets | self.pawn_targets(axis);
                if axis == FILE {
                    targets = targets | self.double_push_targets();
                }
            }
            count = count + targets.count();
        });
        let mut knights = self.boards.knights & self.unpinned();
        while let Some(knight) = take_lowest(&mut knights) {
            count = count + (setwise::knights(knight) & self.allowed).count();
        }
        count + self.count_rare_moves()
    }

    /// Counts castling, en passant and the three underpromotions of each promoting move.
    #[inline(always)]
    fn count_rare_moves(&self) -> L {
        let (mut count, one) = (self.king.zero(), self.king.splat(1));
        if self.castling_rooks().any() {
            unrolled!(is_short in [true, false] {
                count = count + one.when(self.can_castle(&self.castling(is_short)));
            });
        }
        if self.en_passant().any() {
            unrolled!(axis in [RISING, FALLING] {
                count = count + one.when(self.en_passant_captor(axis));
            });
        }
        if self.promoting_pawns().any() {
            let mut promotions = self.king.zero();
            unrolled!(axis in [FILE, RISING, FALLING] {
                promotions = promotions + self.pawn_targets(axis).masked(self.us.rank(7).0).count();
            });
            count = count + promotions + promotions + promotions;
        }
        count
    }
}

/// The squares from `a` to `b` on one rank, both included.
#[inline(always)]
fn span<L: Lanes>(a: L, b: L) -> L {
    (a.below() ^ b.below()) | a | b
}

/// Removes the lowest square from each lane of `squares`, and returns those squares. Returns `None`
/// once all lanes are empty.
#[inline(always)]
pub(super) fn take_lowest<L: Lanes>(squares: &mut L) -> Option<L> {
    if !squares.any() {
        return None;
    }
    let lowest = squares.lowest();
    *squares = *squares & squares.below();
    Some(lowest)
}
