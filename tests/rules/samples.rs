//! The positions on which the properties are checked. They are the same in every run.

pub use crate::dice::Dice;
use crate::mailbox::{Mailbox, Step};
use once_cell::sync::Lazy;
use proptest::test_runner::{Config, RngSeed};
use ravelin::internals::Setup;
use ravelin::{Color, Move, Position, Role, Square, Variant};

/// One position twice. After the first move of a game, neither is derived from the other.
#[derive(Clone)]
pub struct Sample {
    pub position: Position,
    pub model: Mailbox,
}

impl Sample {
    pub fn new(position: Position) -> Self {
        Self { position, model: Mailbox::from_fen(&position.to_fen()) }
    }

    pub fn move_for(&self, step: Step) -> Move {
        let mv = self.position.parse_uci(&step.uci(), Variant::Chess960);
        mv.unwrap_or_else(|error| panic!("{}: {error}", self.position.to_fen()))
    }

    pub fn play(&self, step: Step) -> Self {
        Self { position: self.position.play(self.move_for(step)), model: self.model.play(step) }
    }
}

/// Positions from random games: standard, Chess960, and from composed starts.
pub static SAMPLES: Lazy<Vec<Sample>> = Lazy::new(|| {
    let mut dice = Dice::new(1);
    let mut samples = Vec::new();
    for _ in 0..20 {
        dice.play_game(Position::start(), 200, &mut samples);
        let start = Setup::start([dice.first_rank(), dice.first_rank()]).into_position().unwrap();
        dice.play_game(start, 200, &mut samples);
    }
    for _ in 0..4000 {
        let start = dice.composition();
        dice.play_game(start, 3, &mut samples);
    }
    samples
});

/// Settings that make `proptest` try the same cases each time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

impl Dice {
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).copied()
    }

    fn play_game(&mut self, start: Position, plies: usize, samples: &mut Vec<Sample>) {
        let next = |sample: &Sample| Some(sample.play(self.pick(&sample.model.legal_steps())?));
        samples.extend(std::iter::successors(Some(Sample::new(start)), next).take(plies));
    }

    /// A shuffled first rank with the king between its rooks.
    fn first_rank(&mut self) -> [Role; 8] {
        use Role::{Bishop, King, Knight, Queen, Rook};
        let mut rank = vec![Rook, King, Rook];
        for role in [Queen, Bishop, Bishop, Knight, Knight] {
            rank.insert(self.below(rank.len() + 1), role);
        }
        rank.try_into().unwrap()
    }

    /// Scattered pieces, with more castling, en passant and checks than games have.
    pub fn composition(&mut self) -> Position {
        loop {
            let mut setup = Setup::EMPTY;
            let us = Color::ALL[self.below(2)];
            setup.side_to_move = us;
            for _ in 0..self.below(24) {
                let piece = Role::ALL[self.below(5)].of(Color::ALL[self.below(2)]);
                setup.put(piece, Square::from_index(self.below(64)));
            }
            if self.below(2) == 0 {
                let file = self.below(8) as u8;
                setup.put(Role::Pawn.of(!us), Square::new(file, 4).relative_to(us));
                for neighbour in [file + 1, file + 7] {
                    if self.below(3) > 0 {
                        setup.put(Role::Pawn.of(us), Square::new(neighbour, 4).relative_to(us));
                    }
                }
                setup.en_passant = Some(Square::new(file, 5).relative_to(us));
            }
            for color in Color::ALL {
                let rank = [0, 0, 4, self.below(8)][self.below(4)] as u8;
                for _ in 0..self.below(3) {
                    let rook = Square::new(self.below(8) as u8, 0).relative_to(color);
                    setup.put(Role::Rook.of(color), rook);
                    setup.castling_rooks |= rook;
                }
                let king = Square::new(self.below(8) as u8, rank).relative_to(color);
                setup.put(Role::King.of(color), king);
            }
            if let Ok(position) = setup.into_position() {
                return position;
            }
        }
    }
}

#[test]
fn the_samples_hold_the_rare_cases() {
    let count = |has: &dyn Fn(&Position) -> bool| {
        SAMPLES.iter().filter(|sample| has(&sample.position)).count()
    };
    let with_move = |is: fn(Move) -> bool| count(&|it| it.legal_moves().into_iter().any(is));
    assert!(with_move(Move::is_castle) > 300);
    assert!(with_move(|mv| mv.is_castle() && mv.castled_squares().0 == mv.from()) > 20);
    assert!(with_move(Move::is_en_passant) > 300);
    assert!(with_move(|mv| mv.is_promotion() && mv.is_capture()) > 100);
    assert!(count(&|it| it.checkers().several()) > 100);
    assert!(count(&|it| it.pinned().any()) > 300);
    assert!(count(&Position::is_checkmate) > 20);
}
