//! The model's inputs: what a person might notice about a position and about each of its moves.
//!
//! Squares are seen from the side of the player to move. Any change here needs new weights, from
//! `ravelin-train fit-human`.

mod context;
mod list;
mod memory;
mod placement;
mod scores;
mod tactics;

pub use list::{AMOUNTS, PolicyInputs};

use super::attack_map::AttackMap;
use super::turn::{Impression, TurnView};
use crate::board::{Game, History, Position};
use crate::types::{Color, Move, Role, Square};
use list::InputWriter;

/// How many turns before the current one the inputs read.
pub const EARLIER_TURNS: usize = 2;

/// A player's turn, with what led up to it.
pub struct Situation<'a> {
    rating: u16,
    pub now: &'a TurnView,
    /// The turns before this one, oldest first. A game that starts from a FEN has none at first.
    earlier: &'a [TurnView],
    /// The moves of the game so far.
    moves: &'a [Move],
    /// The positions that a move could repeat, this one included.
    history: History,
}

impl<'a> Situation<'a> {
    /// `turns` are those of the last positions of `game`, and end with that of the current one.
    pub fn new(game: &'a Game, turns: &'a [TurnView], rating: u16) -> Self {
        let (now, earlier) = turns.split_last().expect("the current turn is given");
        let earlier = &earlier[earlier.len() - game.moves().len().min(EARLIER_TURNS)..];
        let mut history = game.history().clone();
        history.push(game.position());
        Self { rating, now, earlier, moves: game.moves(), history }
    }

    /// The inputs of the position, followed by those of each move of `self.now`.
    pub fn inputs(&self) -> PolicyInputs {
        let mut inputs = PolicyInputs::default();
        let mut writer = inputs.begin(0, context::amounts(self));
        context::describe(self, &mut writer);
        let first_of_moves = writer.finish();
        for impression in &self.now.impressions {
            let option = MoveFacts::new(self, impression);
            let mut writer = inputs.begin(first_of_moves, scores::amounts(&option));
            placement::describe(&option, &mut writer);
            tactics::describe(&option, &mut writer);
            memory::describe(&option, &mut writer);
            scores::describe(&option, &mut writer);
            writer.finish();
        }
        inputs
    }

    fn position(&self) -> &Position {
        &self.now.map.position
    }

    /// The move that was played `plies` ago, with the turn in which it was chosen.
    fn played(&self, plies: usize) -> Option<(Move, &TurnView)> {
        Some((*self.moves.iter().nth_back(plies - 1)?, self.earlier.iter().nth_back(plies - 1)?))
    }
}

/// One legal move, with the board before and after it.
struct MoveFacts<'a> {
    situation: &'a Situation<'a>,
    impression: &'a Impression,
    mv: Move,
    us: Color,
    role: Role,
    from: Square,
    /// Where the piece ends up. In castling, that is the king.
    to: Square,
    before: &'a AttackMap,
    after: AttackMap,
}

impl<'a> MoveFacts<'a> {
    fn new(situation: &'a Situation<'a>, impression: &'a Impression) -> Self {
        let (mv, position) = (impression.mv, situation.position());
        Self {
            situation,
            impression,
            mv,
            us: position.side_to_move(),
            role: position.mover(mv).role,
            from: mv.from(),
            to: mv.landing(),
            before: &situation.now.map,
            after: AttackMap::new(position.after(mv)),
        }
    }

    /// The moving piece's role, as a [`Cue`].
    fn mover(&self) -> Cue {
        Cue::role(self.role)
    }

    /// What the move wins or loses in the exchange on its square, in pawns.
    fn exchange(&self) -> i32 {
        let taken = self.before.position.victim(self.mv).map_or(0, Role::points);
        taken as i32 - i32::from(self.after.stake(self.to))
    }
}

/// Something to notice, as one of `count` possible values. Each value has an input of its own.
#[derive(Clone, Copy)]
struct Cue {
    value: usize,
    count: usize,
}

impl Cue {
    /// A number, of which all from `most` up count as one.
    fn up_to(most: usize, number: impl TryInto<usize>) -> Self {
        Self { value: number.try_into().map_or(0, |it| it.min(most)), count: most + 1 }
    }

    /// The range that `number` is in. Each of the ascending `bounds` begins a range.
    fn range(number: i32, bounds: &[i32]) -> Self {
        Self::up_to(bounds.len(), bounds.iter().filter(|&&bound| bound <= number).count())
    }

    fn flag(is_set: bool) -> Self {
        Self::up_to(1, is_set)
    }

    fn role(role: Role) -> Self {
        Self::up_to(5, role.index())
    }

    fn role_or_none(role: Option<Role>) -> Self {
        Self::up_to(6, role.map_or(6, Role::index))
    }

    fn square(square: Square, us: Color) -> Self {
        Self::up_to(63, square.relative_to(us).index())
    }

    /// An amount of material: nothing, a pawn, the exchange, a minor piece, a rook or a queen.
    fn stake(pawns: u8) -> Self {
        Self::range(pawns.into(), &[1, 2, 3, 4, 6])
    }

    /// Both cues together, with an input for each pair of values.
    fn and(self, other: Self) -> Self {
        Self { value: self.value * other.count + other.value, count: self.count * other.count }
    }
}

/// How many different inputs there are.
pub fn count() -> usize {
    let (game, mv) = (Game::default(), Position::start().legal_moves()[0]);
    let impression = Impression { mv, at_once: 0, settled: 0, reply: None };
    Situation::new(&game, &[TurnView::new(*game.position(), vec![impression])], 0).inputs().count()
}
