//! Queen against rook, solved by retrograde analysis.
//!
//! The win takes up to 31 moves, and a short search often fails to find it within the fifty-move
//! rule. Solving the ending takes too long to do at start-up, so that is done only once a game has
//! reached it, and is spread over several moves if time is short.

use super::retrograde::{Distances, Placement};
use crate::attacks::{self, Magic, Sliders, fills};
use crate::board::{Game, Position};
use crate::types::{Bitboard, Move, Role, Square};
use std::sync::Mutex;

/// The search sees a win of this many plies by itself, and may know of a quicker mate. So it has
/// the choice among all moves that keep the win this short.
const IN_SIGHT: u16 = 12;

static SOLVER: Mutex<Option<Solver>> = Mutex::new(None);

/// Those of `moves` that win soonest or resist longest, if the game has reached queen against rook.
pub fn best_in_queen_against_rook(
    game: &Game,
    moves: &[Move],
    should_hurry: &dyn Fn() -> bool,
) -> Option<Vec<Move>> {
    let root = game.position();
    let (queen, rook) = (root.role(Role::Queen), root.role(Role::Rook));
    let ours = root.side(root.side_to_move());
    let is_ending = root.occupied().count() == 4 && ours.count() == 2 && queen.any() && rook.any();
    if !is_ending || root.castling_rooks().any() {
        return None;
    }
    // The lock is released after each round, so that another engine's clock is not kept waiting.
    let lock = || SOLVER.lock().expect("the solver does not panic");
    while !should_hurry() && lock().get_or_insert_with(Solver::new).solve_round() {}
    let guard = lock();
    let solver = guard.as_ref()?;
    let plies = |&mv: &Move| {
        let next = game.after(mv);
        let plies = solver.plies_to_win(next.position()).filter(|_| !next.is_drawn_by_rule());
        plies.unwrap_or(u16::MAX)
    };
    let kept = if (queen & ours).any() {
        let has_time = root.halfmove_clock() < 100 - 2 * IN_SIGHT && game.repeated().is_empty();
        0..=moves.iter().map(plies).min()?.max(IN_SIGHT * u16::from(has_time))
    } else {
        let longest = moves.iter().map(plies).max()?;
        longest * u16::from(longest > IN_SIGHT)..=u16::MAX
    };
    Some(moves.iter().copied().filter(|mv| kept.contains(&plies(mv))).collect())
}

/// The analysis so far. Each table has an entry for each [`Placement`] of king, queen and rook,
/// which holds squares of the defending king.
struct Solver {
    /// With the queen to move: the moves until mate or the capture of the rook.
    distances: Vec<Distances>,
    /// With the queen to move: the legal squares that are not yet known to lose.
    refuges: Vec<Bitboard>,
    /// With the queen to move: the squares that the next round finds to be lost.
    losses: Vec<Bitboard>,
    /// With the rook to move: the legal squares that are not stalemate, nor yet known to lose.
    undecided: Vec<Bitboard>,
    /// The rounds so far. Each finds the wins that take one move more.
    moves: u16,
    is_done: bool,
}

impl Solver {
    fn new() -> Self {
        let empty = || vec![Bitboard::EMPTY; Placement::COUNT];
        let mut solver = Self {
            distances: vec![Distances::default(); Placement::COUNT],
            refuges: empty(),
            losses: empty(),
            undecided: empty(),
            moves: 0,
            is_done: false,
        };
        for men in Placement::all() {
            let [queen, rook] = men.pieces;
            solver.refuges[men.index()] =
                !(attacked(men.king, queen, men.occupied()) | men.occupied());
            solver.losses[men.index()] = wins_by_capture(men.king, queen, rook);
        }
        for men in Placement::all() {
            let [_, rook] = men.pieces;
            let mut legal = !(men.occupied() | attacks::king(men.king));
            if Magic.rook(rook, men.occupied()).contains(men.king) {
                legal &= attacks::between(rook, men.king);
            }
            let in_check = !solver.refuges[men.index()];
            solver.undecided[men.index()] = legal & (in_check | solver.escapes(men));
        }
        solver
    }

    /// Finds the wins that take one move more. Returns whether there may be longer ones.
    fn solve_round(&mut self) -> bool {
        if self.is_done {
            return false;
        }
        for men in Placement::all() {
            let undecided = self.undecided[men.index()];
            let lost = if undecided.any() { undecided & !self.escapes(men) } else { undecided };
            if lost.any() {
                self.undecided[men.index()] ^= lost;
                take_back_moves(men, lost, &mut self.losses);
            }
        }
        (self.moves, self.is_done) = (self.moves + 1, true);
        for (index, (losses, refuges)) in self.losses.iter_mut().zip(&mut self.refuges).enumerate()
        {
            let new = std::mem::take(losses) & *refuges;
            if new.any() {
                self.distances[index].record(new, self.moves);
                (*refuges, self.is_done) = (*refuges ^ new, false);
            }
        }
        !self.is_done
    }

    /// The squares of the defending king on which its side has a move that is not known to lose.
    fn escapes(&self, men: Placement) -> Bitboard {
        let [queen, rook] = men.pieces;
        let hanging = queen.bitboard() & !attacks::king(men.king);
        let mut escapes = fills::king_step(self.refuges[men.index()] | hanging);
        for to in Magic.rook(rook, men.occupied()) & !men.king.bitboard() {
            let unblocked = !attacks::between(rook, to);
            let index = men.with([queen, to]).index();
            escapes |= if to == queen { unblocked } else { unblocked & self.refuges[index] };
        }
        escapes
    }

    /// The plies until the queen's side has mated or has won the rook, as far as that is known.
    fn plies_to_win(&self, position: &Position) -> Option<u16> {
        let (queen, rook) =
            (position.role(Role::Queen).first()?, position.role(Role::Rook).first());
        let mover = position.side_to_move();
        if position.side(mover).contains(queen) {
            let men = Placement { king: position.king(mover), pieces: [queen, rook?] };
            let (men, defender) = men.turned(position.king(!mover).bitboard());
            return self.distances[men.index()].plies(defender.single());
        } else if rook.is_none() {
            return wins_alone(position.king(!mover), queen)
                .contains(position.king(mover))
                .then_some(0);
        } else if !position.has_legal_move() {
            return position.in_check().then_some(0);
        }
        position.legal_moves().into_iter().try_fold(0, |longest, mv| {
            Some(longest.max(self.plies_to_win(&position.after(mv))? + 1))
        })
    }
}

/// The squares that are closed to the defending king. The queen attacks through that king.
fn attacked(king: Square, queen: Square, occupied: Bitboard) -> Bitboard {
    attacks::king(king) | king | queen_attacks(queen, occupied)
}

fn queen_attacks(queen: Square, occupied: Bitboard) -> Bitboard {
    Magic.rook(queen, occupied) | Magic.bishop(queen, occupied)
}

/// The squares on which a lone king loses with the move: it can neither take the queen, nor is it
/// stalemated.
fn wins_alone(king: Square, queen: Square) -> Bitboard {
    let (attacked, guarded) = (attacked(king, queen, king.bitboard()), attacks::king(king));
    let takes_queen = fills::king_step(queen.bitboard() & !guarded);
    (attacked | fills::king_step(!attacked)) & !(guarded | takes_queen)
}

/// The squares of the defending king with which a capture of the rook wins.
fn wins_by_capture(king: Square, queen: Square, rook: Square) -> Bitboard {
    let mut wins = Bitboard::EMPTY;
    if attacks::king(king).contains(rook) {
        wins |= wins_alone(rook, queen);
    }
    if queen_attacks(queen, king.bitboard()).contains(rook) {
        wins |= wins_alone(king, rook);
    }
    wins
}

/// Adds the defending king's `squares` to the entry in `earlier` of each placement from which one
/// move of the queen's side leads to `men`. That includes queen moves through the defending king.
/// The caller discards those, because that king would have been in check before the move.
fn take_back_moves(men: Placement, squares: Bitboard, earlier: &mut [Bitboard]) {
    let [queen, rook] = men.pieces;
    men.take_back_king_moves(squares, earlier);
    for from in queen_attacks(queen, men.occupied()) & !men.occupied() {
        earlier[men.with([from, rook]).index()] |= squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Setup;
    use crate::random::{Draw, stream};
    use crate::types::Color;

    #[test]
    fn each_distance_follows_from_those_after_its_moves_and_the_longest_is_31_moves() {
        let mut solver = Solver::new();
        while solver.solve_round() {}
        assert_eq!(solver.moves - 1, 31);

        let (mut random, mut wins) = (stream(1, 0), 0);
        for _ in 0..3_000 {
            let mut setup = Setup::EMPTY;
            let white = [Role::King, Role::Queen].map(|role| role.of(Color::White));
            for piece in
                white.into_iter().chain([Role::King, Role::Rook].map(|it| it.of(Color::Black)))
            {
                setup.put(piece, Square::from_index(random.below(64)));
            }
            let Ok(position) = setup.into_position() else { continue };
            if position.occupied().count() == 4 {
                let after = position.legal_moves().into_iter().map(|mv| position.after(mv));
                let best = after.filter_map(|next| solver.plies_to_win(&next)).min();
                assert_eq!(solver.plies_to_win(&position), best.map(|it| it + 1), "{position}");
                wins += usize::from(best.is_some());
            }
        }
        assert!(wins > 1_000);
    }
}
