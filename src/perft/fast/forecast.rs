//! Predicts the number of legal replies to a move without making the move.
//!
//! First count the opponent's replies after a null move (a pass). A quiet move far from the enemy
//! king changes that number in only two ways. The replies that the piece blocked on its origin
//! become possible, and those that it blocks on its target are lost. Call the number of replies
//! that a piece on a square takes away the *cost* of that square. Then
//!
//! ```text
//! replies after a move = replies after a pass + cost of its origin - cost of its target
//! ```
//!
//! The formula fails for a move that may change a pin or the enemy king's legal moves, and for one
//! whose origin and target lie on the same ray of an enemy piece. Such a move is *unforeseeable*,
//! and has to be made.

use super::expand::Sieve;
use super::rules::Rules;
use crate::attacks::setwise::{self, Direction, FALLING, FILE, RISING};
use crate::cpu::lanes::Lanes;

/// A four-bit number for each square, stored bit-sliced: `digits[n]` is the bitboard of the squares
/// whose number has bit `n` set.
#[derive(Clone, Copy)]
struct Costs<L> {
    digits: [L; 4],
    /// The squares whose number no longer fits in four bits.
    overflow: L,
}

impl<L: Lanes> Costs<L> {
    /// Adds a bit-sliced three-bit number to each square, as a ripple-carry adder does.
    #[inline(always)]
    fn add(&mut self, number: [L; 3]) {
        let mut carry = self.overflow.zero();
        unrolled!(place in [0, 1, 2] {
            let (old, new) = (self.digits[place], number[place]);
            self.digits[place] = old ^ new ^ carry;
            carry = (old & new) | (carry & (old ^ new));
        });
        self.overflow = self.overflow | (self.digits[3] & carry);
        self.digits[3] = self.digits[3] ^ carry;
    }

    /// The number on a single `square`.
    #[inline(always)]
    fn on(&self, square: L) -> L {
        let mut number = square.zero();
        unrolled!(place in [0, 1, 2, 3] {
            number = number | square.splat(1 << place).when(self.digits[place] & square);
        });
        number
    }

    /// The sum of the numbers on `squares`.
    #[inline(always)]
    fn total(&self, squares: L) -> L {
        let mut total = squares.zero();
        unrolled!(place in [3, 2, 1, 0] {
            total = total + total + (self.digits[place] & squares).count();
        });
        total
    }
}

/// The sieve that holds back the mover's foreseeable moves, and adds up the replies to them.
pub(super) struct Forecast<L> {
    /// The number of replies to the moves that have been held back so far.
    pub(super) replies: L,
    /// The number of replies after a null move.
    after_pass: L,
    /// For each square, the number of replies that a piece of the mover takes away by standing
    /// there. Two is added so that no cost is negative, and cancels out between origin and target.
    costs: Costs<L>,
    /// No move from or to these squares is foreseeable, whatever the piece.
    critical: L,
    /// The *king zone*: the replier's king, and the squares that it could step to or castle through
    /// unless they are attacked.
    zone: L,
    /// The squares from which a pawn of the mover would attack the king zone.
    pawn_approaches: L,
    /// The squares from which a knight would attack the king zone.
    knight_approaches: L,
    /// The squares from which a rook would attack the king zone or pin a piece.
    straight_approaches: L,
    /// The squares from which a bishop would attack the king zone or pin a piece.
    diagonal_approaches: L,
    /// For each axis, the squares on the ray of an enemy slider or on the path of a double push.
    on_ray: [L; 4],
    /// A double push across one of these squares may allow a capture en passant.
    enemy_pawn_attacks: L,
    empty: L,
    /// The rooks and queens.
    straight: L,
    /// The bishops and queens.
    diagonal: L,
}

impl<L: Lanes> Forecast<L> {
    /// `replier` holds the checks and pins of the side that replies, which is not to move.
    #[inline(always)]
    pub(super) fn new(replier: &Rules<'_, L>) -> Self {
        let (boards, us, none) = (replier.boards, replier.us, replier.king.zero());
        let mut forecast = Self {
            replies: none,
            after_pass: replier.count(),
            costs: Costs { digits: [none; 4], overflow: none },
            critical: none,
            zone: replier.king | (setwise::kings(replier.king) & !boards.side(us)),
            pawn_approaches: none,
            knight_approaches: none,
            straight_approaches: none,
            diagonal_approaches: none,
            on_ray: [none; 4],
            enemy_pawn_attacks: setwise::pawns(us, boards.pawns & boards.side(us)),
            empty: boards.empty(),
            straight: boards.straight,
            diagonal: boards.diagonal,
        };
        forecast.guard_castling(replier);
        forecast.guard_leapers(replier);
        forecast.cost_pawns(replier);
        unrolled!(direction in [0, 1, 2, 3, 4, 5, 6, 7] {
            forecast.guard_king(replier, direction);
            forecast.cost_sliders(replier, direction);
        });
        forecast.critical = forecast.critical | forecast.costs.overflow;
        forecast
    }

    /// Adds the castling paths to the king zone and the critical squares, unless the replier's own
    /// pieces block them anyway.
    #[inline(always)]
    fn guard_castling(&mut self, replier: &Rules<'_, L>) {
        if replier.castling_rooks().any() {
            unrolled!(is_short in [true, false] {
                let castling = replier.castling(is_short);
                let possible = castling.rook.unless(castling.path & replier.boards.side(replier.us));
                self.zone = self.zone | castling.king_path.when(possible);
                self.critical = self.critical | castling.path.when(possible);
            });
        }
    }

    /// Finds the squares from which pawns and knights would attack the king zone, and shrinks the
    /// zone. A square that a pawn already attacks stays attacked when another kind of piece moves,
    /// so those pieces can ignore it. Likewise, sliders and the king can ignore a square that a
    /// knight attacks.
    #[inline(always)]
    fn guard_leapers(&mut self, replier: &Rules<'_, L>) {
        let (boards, mover) = (replier.boards, !replier.us);
        self.pawn_approaches = setwise::pawns(replier.us, self.zone);
        self.zone = self.zone & !setwise::pawns(mover, boards.pawns & boards.side(mover));
        self.knight_approaches = setwise::knights(self.zone);
        self.zone = self.zone & !setwise::knights(boards.knights & boards.side(mover));
    }

    /// Finds the squares in `direction` from which a slider would attack the king zone, or would
    /// attack the king through one piece.
    #[inline(always)]
    fn guard_king(&mut self, replier: &Rules<'_, L>, direction: usize) {
        let (boards, sight) = (replier.boards, replier.sight[direction]);
        let approaches = Direction::towards(direction).ray(self.zone | sight, boards.empty());
        if direction % 4 < RISING {
            self.straight_approaches = self.straight_approaches | approaches;
        } else {
            self.diagonal_approaches = self.diagonal_approaches | approaches;
        }
        // If a slider of the mover already aims along this ray, a move can block or uncover it. If
        // it attacks one of the replier's pieces, a move between that piece and the king can also
        // make or break a pin.
        let contested = approaches & replier.threats[direction ^ 4];
        self.critical = self.critical | contested | sight.when(contested & boards.side(replier.us));
    }

    /// Adds the costs for the replier's pawns. A piece in front of a pawn takes away one or two
    /// pushes. A piece that a pawn attacks adds a capture, which is a negative cost.
    #[inline(always)]
    fn cost_pawns(&mut self, replier: &Rules<'_, L>) {
        let (us, none) = (replier.us, self.zone.zero());
        let (rising, falling) = (replier.pawn_steps(RISING), replier.pawn_steps(FALLING));
        self.costs.digits = [rising ^ falling, !(rising | falling), none, none];

        let (first, second) = (replier.pawn_steps(FILE), replier.second_steps());
        let ahead = Direction::forward(us, FILE);
        let from_home = first.masked(us.rank(2).0);
        let stops_both = from_home & ahead.reversed().of(replier.boards.empty());
        self.costs.add([(first ^ stops_both) | second, stops_both, none]);
        self.on_ray[FILE] = from_home | second;
        // A promotion counts as four replies, so moves that affect one are not predicted.
        self.critical = self.critical | (first | rising | falling).masked(us.rank(7).0);
    }

    /// Adds the costs for the replier's sliders. A piece on a slider's ray takes away the moves to
    /// the squares behind it.
    #[inline(always)]
    fn cost_sliders(&mut self, replier: &Rules<'_, L>, direction: usize) {
        let (boards, ray) = (replier.boards, replier.slides(direction));
        let back = Direction::towards(direction).reversed();
        let before_empty = back.of(boards.empty());
        // `at_least[n]` holds the squares where a blocker takes away at least `n` moves. Six is the
        // most.
        let mut at_least = [back.of(!boards.side(replier.us)); 7];
        unrolled!(moves in [2, 3, 4, 5, 6] {
            at_least[moves] = before_empty & at_least[moves - 1].shift(back.offset());
        });
        let [_, one, two, three, four, five, six] = at_least;
        let twos = two ^ four ^ six;
        self.costs.add([ray & (one ^ three ^ five ^ twos), ray & twos, ray & four]);
        self.on_ray[direction % 4] = self.on_ray[direction % 4] | ray;
    }

    /// Counts the replies to the foreseeable moves of the piece on `from`, and returns the targets
    /// of its other moves. `off_ray` holds the targets that do not lie on the same enemy ray as
    /// `from`, and no move from or to a `critical` square is foreseeable.
    #[inline(always)]
    fn foresee(&mut self, from: L, targets: L, off_ray: L, critical: L) -> L {
        let foreseen = (off_ray & self.empty & !critical).unless(from & critical);
        let after_lifting = self.after_pass + self.costs.on(from);
        self.replies =
            self.replies + foreseen.count().times(after_lifting) - self.costs.total(foreseen);
        targets ^ foreseen
    }
}

impl<L: Lanes> Sieve<L> for Forecast<L> {
    #[inline(always)]
    fn pawn_pushes(&mut self, targets: L, offset: i32) -> L {
        let critical = self.critical | self.pawn_approaches;
        let mut unforeseeable = critical | (critical | self.on_ray[FILE]).shift(offset);
        if offset.abs() == 16 {
            unforeseeable = unforeseeable | self.enemy_pawn_attacks.shift(offset / 2);
        }
        let foreseen = targets & !unforeseeable;
        self.replies = self.replies
            + foreseen.count().times(self.after_pass)
            + self.costs.total(foreseen.shift(-offset))
            - self.costs.total(foreseen);
        targets ^ foreseen
    }

    #[inline(always)]
    fn knight(&mut self, from: L, targets: L) -> L {
        self.foresee(from, targets, targets, self.critical | self.knight_approaches)
    }

    #[inline(always)]
    fn slider(&mut self, from: L, axes: [usize; 2], targets: [L; 2]) -> L {
        let off_ray = targets[0].unless(from & self.on_ray[axes[0]])
            | targets[1].unless(from & self.on_ray[axes[1]]);
        let critical = self.critical
            | self.straight_approaches.when(from & self.straight)
            | self.diagonal_approaches.when(from & self.diagonal);
        self.foresee(from, targets[0] | targets[1], off_ray, critical)
    }

    #[inline(always)]
    fn king(&mut self, from: L, targets: L) -> L {
        let [file, rank, rising, falling] = self.on_ray;
        let off_ray = targets.unless(from & (file | rank | rising | falling));
        self.foresee(from, targets, off_ray, self.critical | setwise::kings(self.zone))
    }
}
