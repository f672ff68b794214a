//! How many replies a move leaves, worked out without making it.
//!
//! Suppose that the mover passes, and count the replies. A quiet move far from the enemy king
//! changes that number in two places only: the replies that the piece was in the way of come back,
//! and those that it is now in the way of are lost. So each square has a cost, and
//!
//! ```text
//! replies after a move = replies after a pass + cost of its origin - cost of its target
//! ```
//!
//! The formula fails for a move that may change the king's freedom or a pin, and for one whose two
//! squares lie on the same ray of an enemy piece. Such a move is unforeseeable, and has to be made.

use super::rules::Rules;
use crate::attacks::setwise::{self, Direction, FALLING, FILE, RISING};
use crate::cpu::lanes::Lanes;

/// A small number on each square: one set of squares for each binary digit, lowest first.
#[derive(Clone, Copy)]
struct Costs<L> {
    digits: [L; 4],
    /// The squares whose number has outgrown the digits.
    overflow: L,
}

impl<L: Lanes> Costs<L> {
    /// Adds a number of three digits on each square, as a ripple-carry adder does.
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

/// What the mover's quiet moves do to the number of replies.
pub(super) struct Forecast<L> {
    after_pass: L,
    /// The replies that are lost if the mover has a piece on a square, plus two so that none is
    /// negative. The two cancel between origin and target.
    costs: Costs<L>,
    /// No move from or to these squares is foreseeable, whatever the piece.
    critical: L,
    /// The king, and the squares whose safety decides where it can go.
    zone: L,
    /// The squares from which a pawn would bear on the zone.
    pawn_approaches: L,
    /// The same for a knight.
    knight_approaches: L,
    /// The squares from which a rook would bear on the zone or pin a piece.
    straight_approaches: L,
    /// The same for a bishop.
    diagonal_approaches: L,
    /// By axis, the squares that lie on an enemy's ray.
    on_ray: [L; 4],
}

impl<L: Lanes> Forecast<L> {
    /// `replier` are the rules for the side that is not to move.
    #[inline(always)]
    pub(super) fn new(replier: &Rules<'_, L>) -> Self {
        let none = replier.king.zero();
        let mut forecast = Self {
            after_pass: replier.count(),
            costs: Costs { digits: [none; 4], overflow: none },
            critical: none,
            zone: replier.king | (setwise::kings(replier.king) & !replier.boards.side(replier.us)),
            pawn_approaches: none,
            knight_approaches: none,
            straight_approaches: none,
            diagonal_approaches: none,
            on_ray: [none; 4],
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

    /// Castling is at stake unless the replier's own pieces are in the way.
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

    /// A square that a pawn attacks stays attacked whatever the other pieces do, so for them it
    /// leaves the zone. So does one that a knight attacks, for the sliders and the king.
    #[inline(always)]
    fn guard_leapers(&mut self, replier: &Rules<'_, L>) {
        let (boards, mover) = (replier.boards, !replier.us);
        self.pawn_approaches = setwise::pawns(replier.us, self.zone);
        self.zone = self.zone & !setwise::pawns(mover, boards.pawns & boards.side(mover));
        self.knight_approaches = setwise::knights(self.zone);
        self.zone = self.zone & !setwise::knights(boards.knights & boards.side(mover));
    }

    /// Looks out from the zone in `direction`, and from the king through one piece as well.
    #[inline(always)]
    fn guard_king(&mut self, replier: &Rules<'_, L>, direction: usize) {
        let (boards, sight) = (replier.boards, replier.sight[direction]);
        let approaches = Direction::towards(direction).ray(self.zone | sight, boards.empty());
        if direction % 4 < RISING {
            self.straight_approaches = self.straight_approaches | approaches;
        } else {
            self.diagonal_approaches = self.diagonal_approaches | approaches;
        }
        // A slider that already comes this way can be blocked or uncovered. If it hits one of
        // the replier's pieces, what stands between that piece and the king decides on a pin.
        let contested = approaches & replier.threats[direction ^ 4];
        self.critical = self.critical | contested | sight.when(contested & boards.side(replier.us));
    }

    /// A piece in front of a pawn costs one or two pushes; one that it attacks gives a capture.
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
        // A promotion is four replies.
        self.critical = self.critical | (first | rising | falling).masked(us.rank(7).0);
    }

    /// A piece on a slider's ray costs the squares behind it.
    #[inline(always)]
    fn cost_sliders(&mut self, replier: &Rules<'_, L>, direction: usize) {
        let (boards, ray) = (replier.boards, replier.slides(direction));
        let back = Direction::towards(direction).reversed();
        let before_empty = back.of(boards.empty());
        // The squares with at least one, two, ... moves behind them. A ray has six at most.
        let mut at_least = [back.of(!boards.side(replier.us)); 7];
        unrolled!(moves in [2, 3, 4, 5, 6] {
            at_least[moves] = before_empty & at_least[moves - 1].shift(back.offset());
        });
        let [_, one, two, three, four, five, six] = at_least;
        let twos = two ^ four ^ six;
        self.costs.add([ray & (one ^ three ^ five ^ twos), ray & twos, ray & four]);
        self.on_ray[direction % 4] = self.on_ray[direction % 4] | ray;
    }

    /// The squares that a pawn of the mover cannot leave or enter foreseeably.
    #[inline(always)]
    pub(super) fn critical_for_pawns(&self) -> L {
        self.critical | self.pawn_approaches
    }

    /// The same for a knight.
    #[inline(always)]
    pub(super) fn critical_for_knights(&self) -> L {
        self.critical | self.knight_approaches
    }

    /// The same for the king.
    #[inline(always)]
    pub(super) fn critical_for_king(&self) -> L {
        self.critical | setwise::kings(self.zone)
    }

    /// The same for a piece that slides straight, diagonally or both, where these are not zero.
    #[inline(always)]
    pub(super) fn critical_for_slider(&self, is_straight: L, is_diagonal: L) -> L {
        self.critical
            | self.straight_approaches.when(is_straight)
            | self.diagonal_approaches.when(is_diagonal)
    }

    /// The squares from which no move along `axis` is foreseeable.
    #[inline(always)]
    pub(super) fn on_ray(&self, axis: usize) -> L {
        self.on_ray[axis]
    }

    /// The replies to all the foreseeable moves of the piece on `from` to `targets`.
    #[inline(always)]
    pub(super) fn replies_to_piece(&self, from: L, targets: L) -> L {
        let after_lifting = self.after_pass + self.costs.on(from);
        targets.count().times(after_lifting) - self.costs.total(targets)
    }

    /// The replies to foreseeable moves that lead from each of `origins` to one of `targets`.
    #[inline(always)]
    pub(super) fn replies_to_pawns(&self, origins: L, targets: L) -> L {
        targets.count().times(self.after_pass) + self.costs.total(origins)
            - self.costs.total(targets)
    }
}
