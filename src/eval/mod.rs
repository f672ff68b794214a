//! The static evaluation: the network's output, scaled by the material, corrected by endgame
//! knowledge, and faded by the halfmove clock. The search and `eval` both take it from here.

pub mod nnue;
mod value;
pub mod wdl;

pub use nnue::{Evaluator, Network, NetworkError};
pub use value::{Chances, Value, expected_points};

use crate::board::Position;
use crate::endgame::{self, Verdict};
use crate::types::{Role, Score};

/// The halfmove clock at which an evaluation would have shrunk to nothing.
const CLOCK_HORIZON: i32 = 200;

/// The evaluation's tunable parameters.
pub mod params {
    crate::tunable::parameters! {
        /// The factor on the network's output with only the kings on the board, in 1,024ths.
        eval_scale_bare = 856, 500..=1100;
        /// What each pawn adds to that factor.
        eval_scale_per_pawn = 15, -15..=40;
        /// What each other piece adds to that factor.
        eval_scale_per_piece = 15, -10..=40;
    }
}

/// The static evaluation of `position` for the side to move, computed from scratch.
pub fn static_eval(network: &Network, position: &Position) -> Score {
    fade_by_clock(raw_eval(network.evaluate(position), position), position)
}

/// The static evaluation that users see, limited to any bounds that an endgame recognizer proves.
/// `output` is the network's.
pub fn known_eval(output: Score, position: &Position) -> Score {
    let score = fade_by_clock(raw_eval(output, position), position);
    Score::eval(endgame::recognize(position).map_or(score, |verdict| verdict.limit(score)).get())
}

/// The part of the static evaluation that does not fade with the halfmove clock, and so can be
/// kept in the TT. `output` is the network's.
#[inline(always)]
pub fn raw_eval(output: Score, position: &Position) -> Score {
    endgame::adjust(position, scale_by_material(output, position))
}

/// Scales the score up by the number of men on the board. The same output of the network wins more
/// often with more men, so the side that is ahead should not trade them for nothing.
#[inline(always)]
pub fn scale_by_material(score: Score, position: &Position) -> Score {
    let pieces = position.non_pawn_count() as i32;
    let pawns = position.role(Role::Pawn).count() as i32;
    let scale = params::eval_scale_bare()
        + pawns * params::eval_scale_per_pawn()
        + pieces * params::eval_scale_per_piece();
    Score::eval(score.get() * scale / 1024)
}

/// Shrinks the score towards a draw as the halfmove clock rises, so that the side that is ahead
/// looks for a capture or a pawn move. The score of a known win is left alone, because rounding
/// would erase the small differences that lead to the mate.
#[inline(always)]
pub fn fade_by_clock(raw: Score, position: &Position) -> Score {
    if Verdict::is_known_win(raw) {
        return Score::eval(raw.get());
    }
    let clock = i32::from(position.halfmove_clock().min(100));
    Score::new(raw.get() * (CLOCK_HORIZON - clock) / CLOCK_HORIZON)
}
