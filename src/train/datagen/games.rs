//! The quick games whose searches supply the training positions.

use super::openings;
use super::self_play::SelfPlay;
use crate::board::{Game, Position};
use crate::random::Draw;
use crate::search::Limits;
use crate::train::arguments::count_up_to;
use crate::types::{Depth, Move, Score};

/// A game ends when its score has stayed beyond this for [`DECIDED_PLIES`]: about three pawns.
const DECIDED_SCORE: i32 = 800;
const DECIDED_PLIES: u32 = 4;
/// Endgames start from positions that were scored within this.
const LEVEL_SCORE: i32 = 400;
/// A game also ends after this many plies without a capture or a pawn move.
const IDLE_PLIES: u16 = 24;

/// A sensible move is at most this far behind the best.
const SENSIBLE_LOSS: i32 = 50;
/// The random moves that are tried for one, before the best is played.
const SENSIBLE_TRIES: usize = 12;

/// How the games are played.
#[derive(clap::Args)]
pub(super) struct Games {
    /// The depth of each search
    #[arg(long, value_name = "PLIES", default_value = "2", value_parser = count_up_to::<20>)]
    depth: usize,
    /// The share of games that open with sensible moves, like real ones. The others start at random
    #[arg(long, value_name = "PERCENT", default_value_t = 50, value_parser = clap::value_parser!(u8).range(..=100))]
    sensible: u8,
    /// After each game, play this many from its level positions with pieces traded off. Shallow
    /// games seldom reach an endgame by themselves
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=100))]
    endgames: u8,
}

impl Games {
    /// Plays a game and its endgames. The player must hold no kept positions.
    pub fn play_round(&self, player: &mut SelfPlay, random: &mut impl Draw) {
        let start = if random.below(100) < self.sensible.into() {
            sensible_opening(player, random)
        } else {
            openings::mixed(random)
        };
        // The first moves are alike in all games, and would crowd out the rest.
        player.drain_kept().for_each(drop);

        let level = self.play(player, start);
        let later_half = &level[level.len() / 2..];
        for _ in 0..self.endgames {
            let base = later_half.get(random.below(later_half.len()));
            if let Some(start) = base.and_then(|base| openings::after_trades(base, random)) {
                self.play(player, start);
            }
        }
    }

    /// Returns the positions of the game that were about level.
    fn play(&self, player: &mut SelfPlay, start: Position) -> Vec<Position> {
        let mut game = Game::new(start);
        let (mut decided, mut level) = (0, Vec::new());
        while decided < DECIDED_PLIES
            && game.position().halfmove_clock() < IDLE_PLIES
            && game.occurrences() < 2
            && !game.position().is_dead()
            && let Some((mv, score)) = search(player, &game, Depth::new(self.depth as i32))
        {
            decided = if score.get().abs() > DECIDED_SCORE { decided + 1 } else { 0 };
            if score.get().abs() <= LEVEL_SCORE {
                level.push(*game.position());
            }
            game.make(mv);
        }
        level
    }
}

fn search(player: &mut SelfPlay, game: &Game, depth: Depth) -> Option<(Move, Score)> {
    player.search(game, Limits { depth: Some(depth), ..Limits::default() })
}

/// The position after 10 to 17 random plies, none of which is much worse than the best.
fn sensible_opening(player: &mut SelfPlay, random: &mut impl Draw) -> Position {
    let mut position = Position::start();
    for _ in 0..10 + random.below(8) {
        let Some((best, score)) = search(player, &Game::new(position), Depth::new(2)) else {
            break;
        };
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let is_sensible = |&mv: &Move| {
            search(player, &Game::new(position.after(mv)), Depth::ONE)
                .is_some_and(|(_, reply)| -reply >= score - SENSIBLE_LOSS)
        };
        let chosen = moves.iter().copied().take(SENSIBLE_TRIES).find(is_sensible);
        position = position.after(chosen.unwrap_or(best));
    }
    position
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::eval::Network;
    use crate::random::stream;

    #[test]
    fn sensible_openings_differ_and_are_more_level_than_random_ones() {
        let (mut player, mut random) =
            (SelfPlay::new(Network::embedded(), 1).unwrap(), stream(1, 0));
        let sensible: Vec<_> =
            (0..50).map(|_| sensible_opening(&mut player, &mut random)).collect();
        assert_eq!(sensible.iter().map(Position::key).collect::<HashSet<_>>().len(), 50);
        let careless = (0..50)
            .map(|_| openings::after_random_moves(&Position::start(), 10, &mut random))
            .collect();
        let [sensible, careless] = [sensible, careless].map(|positions| {
            let lead = |position| search(&mut player, &Game::new(position), Depth::new(5)).unwrap();
            positions.into_iter().map(lead).map(|(_, score)| score.get().abs()).sum::<i32>()
        });
        assert!(3 * sensible < 2 * careless, "{sensible} against {careless}");
    }
}
