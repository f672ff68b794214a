//! The start of an engine of your own: alpha-beta and quiescence over material and mobility.
//!
//! `cargo run --release --example tiny_engine -- "FEN"`

use ravelin::{Position, Role};
use std::cmp::Reverse;
use std::error::Error;

const DEPTH: i32 = 4;
const MATE: i32 = 100_000;

/// The score for the side to move.
fn evaluate(position: &Position) -> i32 {
    let score = |color| {
        let points = Role::ALL.map(|role| position.pieces(color, role).count() * role.points());
        let reach = position.side(color).into_iter().map(|at| position.attacks_from(at).count());
        (100 * points.iter().sum::<u32>() + 2 * reach.sum::<u32>()) as i32
    };
    score(position.side_to_move()) - score(!position.side_to_move())
}

/// Below depth 1 the side to move may stand pat, and tries only captures and promotions.
fn search(position: &Position, depth: i32, mut alpha: i32, beta: i32) -> i32 {
    if position.is_checkmate() {
        return -MATE - depth;
    } else if position.is_stalemate() || position.is_dead() {
        return 0;
    } else if depth <= 0 {
        alpha = alpha.max(evaluate(position));
    }
    let mut moves = if depth > 0 { position.move_list() } else { position.noisy_moves() };
    moves.sort_unstable_by_key(|&mv| (Reverse(position.victim(mv)), position.mover(mv).role));
    for mv in moves {
        if alpha >= beta {
            break;
        }
        alpha = alpha.max(-search(&position.play_unchecked(mv), depth - 1, -beta, -alpha));
    }
    alpha
}

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position =
        std::env::args().nth(1).map_or(Ok(Position::start()), |it| it.parse())?;
    let score = |mv| -search(&position.play_unchecked(mv), DEPTH - 1, -2 * MATE, 2 * MATE);
    let best = position.move_list().into_iter().max_by_key(|&mv| score(mv));
    println!("{}", position.to_san(best.ok_or("the game is over")?));
    Ok(())
}
