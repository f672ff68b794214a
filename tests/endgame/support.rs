//! Positions to test with.

pub use crate::dice::Dice;
use ravelin::internals::{Bitboard, Bound, Score, Setup, Tablebases, Verdict, endgame};
use ravelin::{Color, Piece, Position, Role, Square, Variant};

pub const WIN: Verdict = Verdict { bound: Bound::Lower, score: Verdict::KNOWN_WIN };
pub const LOSS: Verdict =
    Verdict { bound: Bound::Upper, score: Score::new(-Verdict::KNOWN_WIN.get()) };

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

pub fn verdict(position: &Position) -> Option<Verdict> {
    endgame::recognize(position)
}

pub fn with_clock(position: &Position, halfmove_clock: u16) -> Position {
    Setup { halfmove_clock, ..position.to_setup() }.into_position().unwrap()
}

/// The men named by the FEN letters of `material` on `squares`, if that is legal.
pub fn place(material: &str, squares: &[Square], side_to_move: Color) -> Option<Position> {
    let mut setup = Setup { side_to_move, ..Setup::EMPTY };
    for (letter, &square) in material.chars().zip(squares) {
        setup.put(Piece::from_letter(letter)?, square);
    }
    setup
        .into_position()
        .ok()
        .filter(|position| position.occupied().count() as usize == material.len())
}

/// Calls `visit` for each legal position of `material` with its first man on one of `first`.
pub fn for_each_position(material: &str, first: Bitboard, mut visit: impl FnMut(&Position)) {
    let letters = material.as_bytes();
    let mut squares = vec![first.single(); letters.len()];
    for square in first {
        for code in 0..1 << (6 * (letters.len() - 1)) {
            squares[0] = square;
            for (man, square) in squares[1..].iter_mut().enumerate() {
                *square = Square::from_index(code >> (6 * man));
            }
            let is_swap =
                |man: usize| letters[man - 1] == letters[man] && squares[man - 1] > squares[man];
            if !(1..letters.len()).any(is_swap) {
                Color::ALL
                    .iter()
                    .filter_map(|&turn| place(material, &squares, turn))
                    .for_each(|p| visit(&p));
            }
        }
    }
}

impl Dice {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn square(&mut self, among: Bitboard) -> Option<Square> {
        among.into_iter().nth(self.below(among.count().max(1) as usize))
    }

    /// About a quarter of the squares.
    pub fn squares(&mut self) -> Bitboard {
        Bitboard(self.word() & self.word())
    }

    /// `position`, or half of the time the same with the colours exchanged.
    pub fn either_colour(&mut self, position: Position) -> Position {
        if self.below(2) == 0 { position } else { position.color_flipped() }
    }

    /// A position of `material` for either colour. The letter `H` is a pawn on a rook file.
    pub fn ending(&mut self, material: &str) -> Position {
        let range = |letter| match letter {
            'H' => Bitboard::file(0) | Bitboard::file(7),
            _ => Bitboard::FULL,
        };
        loop {
            let squares: Vec<_> =
                material.chars().filter_map(|letter| self.square(range(letter))).collect();
            if let Some(position) =
                place(&material.replace('H', "P"), &squares, self.pick(&Color::ALL))
            {
                return self.either_colour(position);
            }
        }
    }

    /// A zigzag of blocked pawns with each side's men behind it. White has one or two rooks, and
    /// either side may have a bishop on the colour of its own pawns.
    pub fn sealed_wall(&mut self) -> Setup {
        loop {
            let mut setup = Setup { side_to_move: self.pick(&Color::ALL), ..Setup::EMPTY };
            let mut behind = [Bitboard::EMPTY; 2];
            let mut rank = self.pick(&[2, 3, 4]);
            for file in 0..8 {
                setup.put(Role::Pawn.of(Color::White), Square::new(file, rank));
                setup.put(Role::Pawn.of(Color::Black), Square::new(file, rank + 1));
                behind[0] |= (0..rank).map(|rank| Square::new(file, rank)).collect::<Bitboard>();
                behind[1] |=
                    (rank + 2..8).map(|rank| Square::new(file, rank)).collect::<Bitboard>();
                rank = if rank == 3 { self.pick(&[2, 4]) } else { 3 };
            }
            let men =
                [self.pick(&["KR", "KRR", "KRB", "KRRB"]), self.pick(&["k", "k", "kb", "kr"])];
            for piece in men.concat().chars().filter_map(Piece::from_letter) {
                let is_light =
                    (setup.squares_of(Role::Pawn.of(piece.color)) & Bitboard::LIGHT).any();
                let colour = match piece.role {
                    Role::Bishop if is_light => Bitboard::LIGHT,
                    Role::Bishop => !Bitboard::LIGHT,
                    _ => Bitboard::FULL,
                };
                let room = &mut behind[piece.color.index()];
                let square = self.square(*room & colour).expect("there is room behind the wall");
                *room ^= square;
                setup.put(piece, square);
            }
            if setup.clone().into_position().is_ok() {
                return setup;
            }
        }
    }

    /// A wall with up to three men added, removed or replaced at random.
    pub fn disturbed_wall(&mut self) -> Position {
        loop {
            let mut setup = self.sealed_wall();
            for _ in 0..self.below(4) {
                let letter = self.pick(b"PPppBBbbRrNnQq-----");
                setup.pieces[self.below(64)] = Piece::from_letter(letter.into());
            }
            if let Ok(position) = setup.into_position() {
                return self.either_colour(position);
            }
        }
    }
}

/// The folder of the tables with three and four men.
#[cfg(feature = "syzygy")]
pub fn syzygy_folder() -> std::path::PathBuf {
    let data =
        std::env::var_os("RAVELIN_TEST_DATA").expect("RAVELIN_TEST_DATA names the data folder");
    std::path::Path::new(&data).join("syzygy")
}

#[cfg(feature = "syzygy")]
pub fn tables() -> Tablebases {
    let (tables, notes) = Tablebases::open(syzygy_folder().as_os_str(), 7);
    assert_eq!(tables.max_pieces(), 4, "{notes:?}");
    tables
}
