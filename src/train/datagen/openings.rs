//! Random positions to start games from.

use crate::board::{Position, Setup};
use crate::book::random_moves;
use crate::random::Draw;
use crate::types::{Color, Piece, Role, Square};

/// A start for a training game: mostly standard chess, with some Chess960, endgames and
/// blocked positions.
pub(in crate::train) fn mixed(random: &mut impl Draw) -> Position {
    let start = match random.below(100) {
        0..64 => Position::start(),
        64..70 => start_with([first_rank(random); 2]),
        70..78 => start_with([first_rank(random), first_rank(random)]),
        78..86 => return blocked(random),
        _ => return endgame(random),
    };
    let plies = 4 + random.below(6);
    after_random_moves(&start, plies, random)
}

/// A position `plies` after `start` in which the game is not over.
pub(in crate::train) fn after_random_moves(
    start: &Position,
    plies: usize,
    random: &mut impl Draw,
) -> Position {
    loop {
        if let Some(position) = random_moves(start, plies, random) {
            return position;
        }
    }
}

fn start_with(first_ranks: [[Role; 8]; 2]) -> Position {
    Setup::start(first_ranks).into_position().expect("pawns shield both kings")
}

/// One of the 960 first ranks: bishops on both colours, and the king between the rooks.
fn first_rank(random: &mut impl Draw) -> [Role; 8] {
    use Role::{Bishop, King, Knight, Queen, Rook};
    let mut rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    loop {
        random.shuffle(&mut rank);
        let bishop_files: usize = (0..8).filter(|&file| rank[file] == Bishop).sum();
        let castlers = rank.iter().filter(|role| matches!(role, Rook | King));
        if bishop_files % 2 == 1 && castlers.eq(&[Rook, King, Rook]) {
            return rank;
        }
    }
}

/// A few pieces and pawns for each side, about level in material, scattered over the board.
fn endgame(random: &mut impl Draw) -> Position {
    loop {
        let armies = [army(random), army(random)];
        let [white, black] =
            armies.each_ref().map(|army| army.iter().map(|role| role.points()).sum::<u32>());
        if white.abs_diff(black) > 3 {
            continue;
        }
        let mut setup = Setup { side_to_move: Color::ALL[random.below(2)], ..Setup::EMPTY };
        for (color, army) in Color::ALL.into_iter().zip(armies) {
            for role in army {
                let square = free_square(&setup, role, color, random);
                setup.put(role.of(color), square);
            }
        }
        if let Some(position) = playable(setup) {
            return position;
        }
    }
}

/// Pawns that stand head to head on most files, with a few men mostly behind them. Material counts
/// for less here, so it need not be level, and shallow games seldom close a position by themselves.
pub(in crate::train) fn blocked(random: &mut impl Draw) -> Position {
    loop {
        let mut setup = Setup { side_to_move: Color::ALL[random.below(2)], ..Setup::EMPTY };
        let chain = chain(random);
        let pawns_per_gap = 6 << random.below(3);
        for (file, rank) in (0..).zip(chain) {
            for (color, rank) in [(Color::White, rank), (Color::Black, rank + 1)] {
                if random.below(pawns_per_gap + 1) > 0 {
                    setup.put(Role::Pawn.of(color), Square::new(file, rank));
                }
            }
        }
        for color in Color::ALL {
            let spare_pawn = (random.below(5) == 0).then_some(Role::Pawn);
            let pieces = army(random).into_iter().filter(|&role| role != Role::Pawn);
            for role in pieces.chain(spare_pawn) {
                let may_stray = role != Role::King && random.below(6) == 0;
                let square = loop {
                    let square = Square::new(random.below(8) as u8, random.below(8) as u8);
                    let is_below = square.rank() <= chain[usize::from(square.file())];
                    let is_home = is_below == (color == Color::White);
                    if (is_home || may_stray) && setup.pieces[square.index()].is_none() {
                        break square;
                    }
                };
                setup.put(role.of(color), square);
            }
        }
        if let Some(position) = playable(setup) {
            return position;
        }
    }
}

/// The rank of White's pawn on each file. Each guards a neighbour or is guarded by it.
fn chain(random: &mut impl Draw) -> [u8; 8] {
    /// For each rank, the chance in tenths that the next pawn stands one rank higher. These chances
    /// keep the chain near the middle of the board.
    const CHANCES_TO_RISE: [usize; 6] = [10, 10, 8, 5, 2, 0];
    let mut rank = 2 + random.below(3) as u8;
    std::array::from_fn(|_| {
        let rises = random.below(10) < CHANCES_TO_RISE[usize::from(rank)];
        let next = if rises { rank + 1 } else { rank - 1 };
        std::mem::replace(&mut rank, next)
    })
}

/// `position` with several pairs of like pieces taken off: an endgame with a natural pawn
/// structure. `None` if no game can start from the result.
pub(in crate::train) fn after_trades(
    position: &Position,
    random: &mut impl Draw,
) -> Option<Position> {
    let mut setup = position.to_setup();
    for _ in 0..3 + random.below(9) {
        let worth = [1, 1, 1, 1, 3, 3, 3, 3, 5, 5, 9, 9][random.below(12)];
        let traded = Color::ALL.map(|color| {
            let is_alike = |piece: Piece| piece.color == color && piece.role.points() == worth;
            let squares: Vec<_> =
                (0..64).filter(|&at| setup.pieces[at].is_some_and(is_alike)).collect();
            squares.get(random.below(squares.len())).copied()
        });
        if let [Some(white), Some(black)] = traded {
            (setup.pieces[white], setup.pieces[black]) = (None, None);
        }
    }
    playable(Setup { halfmove_clock: 0, ..setup })
}

fn playable(setup: Setup) -> Option<Position> {
    let position = setup.into_position().ok()?;
    (!position.in_check() && !position.is_dead() && position.has_legal_move()).then_some(position)
}

fn army(random: &mut impl Draw) -> Vec<Role> {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    let mut officers = [Queen, Rook, Rook, Bishop, Bishop, Knight, Knight];
    random.shuffle(&mut officers);
    let mut army = vec![Pawn; random.below(7)];
    army.extend(&officers[..[0, 1, 1, 1, 2, 2, 3][random.below(7)]]);
    army.push(King);
    army
}

/// A random empty square for a piece. Pawns and kings are more likely to be near their own first
/// rank.
fn free_square(setup: &Setup, role: Role, color: Color, random: &mut impl Draw) -> Square {
    loop {
        let rank = match role {
            Role::Pawn => [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5][random.below(12)],
            Role::King => random.below(8).min(random.below(8)),
            _ => random.below(8),
        };
        let square = Square::new(random.below(8) as u8, rank as u8).relative_to(color);
        if setup.pieces[square.index()].is_none() {
            return square;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Variant;
    use crate::random::stream;

    #[test]
    fn there_are_960_first_ranks() {
        let mut random = stream(1, 0);
        let ranks: HashSet<_> =
            (0..20_000).map(|_| first_rank(&mut random).map(Role::index)).collect();
        assert_eq!(ranks.len(), 960);
    }

    #[test]
    fn trades_take_the_same_from_both_sides() {
        let mut random = stream(3, 0);
        for _ in 0..100 {
            let position = after_trades(&Position::start(), &mut random).unwrap();
            let worth =
                |color| Role::ALL.map(|role| role.points() * position.pieces(color, role).count());
            let [white, black] = Color::ALL.map(|color| worth(color).iter().sum::<u32>());
            assert!(white == black && white < 39, "{}", position.to_fen());
        }
    }

    #[test]
    fn starts_are_playable_and_of_every_kind() {
        let mut random = stream(2, 0);
        let starts: Vec<_> = (0..500).map(|_| mixed(&mut random)).collect();
        assert!(starts.iter().all(Position::has_legal_move));
        assert!(starts.iter().filter(|start| start.variant() == Variant::Chess960).count() > 30);
        assert!(starts.iter().filter(|start| start.occupied().count() <= 20).count() > 60);
        let rams = |start: &Position| {
            let pawns = |color| start.pieces(color, Role::Pawn);
            (pawns(Color::White).forward(Color::White) & pawns(Color::Black)).count()
        };
        assert!(starts.iter().filter(|start| rams(start) >= 5).count() > 15);
    }
}
