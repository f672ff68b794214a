//! The quick games that supply the training positions, and when they end.

use crate::board::{Game, Position};
use crate::random::Draw;
use crate::types::{Move, Score};

/// A game ends when its score has stayed beyond its limit for this many plies.
const DECIDED_PLIES: u32 = 3;
/// A position is level if it was scored within this: about a pawn and a half.
const LEVEL_SCORE: i32 = 300;

/// When a game ends, besides mate, repetition and lack of material.
struct Adjudication {
    /// The score at which it counts as decided.
    score: i32,
    /// The plies that it may go without a capture or a pawn move.
    idle_plies: usize,
}

/// Most games end soon, because lopsided positions and more of the same structure teach little.
const BRIEF: Adjudication = Adjudication { score: 550, idle_plies: 24 };
/// Some go on, and show how an advantage is converted and which apparent wins are none.
const PLAYED_OUT: Adjudication = Adjudication { score: 2400, idle_plies: 70 };
/// One game in this many is played out.
const GAMES_PER_PLAYED_OUT: usize = 8;

/// What a game leaves for later games to start from.
pub(super) struct Played {
    /// The positions that were about level, in their order.
    pub level: Vec<Position>,
    /// Whether the game ended with one side far ahead.
    pub is_decided: bool,
}

/// Plays a game from `start`. `choose` gives each move and its score, if there is a legal one.
pub(super) fn play<D: Draw>(
    start: Position,
    random: &mut D,
    mut choose: impl FnMut(&Game, &mut D) -> Option<(Move, Score)>,
) -> Played {
    let adjudication = if random.below(GAMES_PER_PLAYED_OUT) == 0 { PLAYED_OUT } else { BRIEF };
    let (mut game, mut decided, mut level) = (Game::new(start), 0, Vec::new());
    while decided < DECIDED_PLIES
        && game.moves().len().min(game.position().halfmove_clock().into()) < adjudication.idle_plies
        && game.occurrences() < 2
        && !game.position().is_dead()
        && let Some((mv, score)) = choose(&game, random)
    {
        decided = if score.get().abs() > adjudication.score { decided + 1 } else { 0 };
        if score.get().abs() <= LEVEL_SCORE {
            level.push(*game.position());
        }
        game.make(mv);
    }
    Played { level, is_decided: decided > 0 }
}
