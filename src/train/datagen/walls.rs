//! `generate-walls`: plays games from locked pawn chains, and labels them by how they went on.
//!
//! Whether a wall can be broken is beyond the teacher, and often beyond one search. The later
//! searches of a game know, so their scores are carried back to its earlier positions.

use anyhow::Result;

use super::filling::Filling;
use super::openings;
use super::player::{Player, TABLE_MEGABYTES};
use super::self_play::SelfPlay;
use crate::attacks::Magic;
use crate::board::{Game, Position};
use crate::endgame::{self, Verdict};
use crate::random::{Draw, Random};
use crate::search::Limits;
use crate::train::arguments::count_up_to;
use crate::train::data::sample::{Sample, placement};
use crate::train::data::{squash, unsquash};
use crate::types::{Move, Role};

/// The share of a position's label that comes from the label of the next position. This is the
/// lambda of temporal-difference learning.
const HINDSIGHT: f32 = 0.88;
/// Mates and known wins count as this many logits.
const MAX_LOGIT: f32 = 6.0;

/// A game ends when its score has stayed beyond this for [`DECIDED_PLIES`].
const DECIDED_LOGIT: f32 = 3.0;
const DECIDED_PLIES: usize = 4;
/// A game also ends after this many plies without a capture or a pawn move. It then keeps its last
/// score and does not count as a draw, because the player is too weak for its failure to prove one.
const IDLE_PLIES: u16 = 14;
const MAX_PLIES: usize = 80;

/// The games from one wall. Each after the first starts with an attempt to break it.
const GAMES_PER_WALL: usize = 3;
/// An attempt to break the wall starts only from a position in which this many pairs of pawns still
/// block each other.
const WALL_PAIRS: u32 = 3;

/// Play games from locked pawn chains, and add positions with the engine's own labels to a pool
#[derive(clap::Args)]
pub(in crate::train) struct GenerateWalls {
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    player: Player,
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value = "800", value_parser = count_up_to::<1_000_000>)]
    nodes: usize,
}

/// One search of a game.
struct Turn {
    position: Position,
    best: Move,
    /// The mover's score.
    logit: f32,
}

impl Turn {
    fn is_decided(&self) -> bool {
        self.logit.abs() > DECIDED_LOGIT
    }

    /// Whether the position becomes a sample. One whose best move is a capture is left to the
    /// quiescence search. A proved draw is left out too, or the network would learn that every
    /// position like it is drawn.
    fn is_worth_learning(&self) -> bool {
        !self.best.is_noisy()
            && !self.position.in_check()
            && endgame::recognize(&self.position) != Some(Verdict::DRAW)
    }
}

impl GenerateWalls {
    pub fn run(&self) -> Result<()> {
        let network = self.player.network()?;
        self.filling.run(|| {
            let mut player = SelfPlay::new(network.clone(), TABLE_MEGABYTES)?;
            Ok(move |random: &mut Random, samples: &mut Vec<Sample>| {
                let mut start = openings::blocked(random);
                for _ in 0..GAMES_PER_WALL {
                    let turns = self.play(&mut player, start);
                    samples.extend(labelled(&turns));
                    let Some(broken) = after_break(&turns, random) else { break };
                    start = broken;
                }
            })
        })
    }

    fn play(&self, player: &mut SelfPlay, start: Position) -> Vec<Turn> {
        let limits = Limits { nodes: Some(self.nodes as u64), ..Limits::default() };
        let (mut game, mut turns) = (Game::new(start), Vec::new());
        while turns.len() < MAX_PLIES
            && !turns
                .last_chunk::<DECIDED_PLIES>()
                .is_some_and(|last| last.iter().all(Turn::is_decided))
            && game.position().halfmove_clock() < IDLE_PLIES
            && game.occurrences() < 2
            && !game.position().is_dead()
            && let Some((best, score)) = player.search(&game, limits)
        {
            let position = *game.position();
            let logit = SelfPlay::logit(score, &position).clamp(-MAX_LOGIT, MAX_LOGIT);
            turns.push(Turn { position, best, logit });
            game.make(best);
        }
        turns
    }
}

/// The samples of a game, last first. Scores are mixed as the loss squashes them, so that a mate far
/// ahead does not outweigh all before it.
fn labelled(turns: &[Turn]) -> Vec<Sample> {
    let (mut samples, mut next) = (Vec::new(), None);
    for turn in turns.iter().rev() {
        let own = squash(turn.logit);
        let value = next.map_or(own, |next: f32| (1.0 - HINDSIGHT) * own - HINDSIGHT * next);
        next = Some(value);
        if turn.is_worth_learning() {
            samples.push(Sample::new(&placement(&turn.position), unsquash(value)));
        }
    }
    samples
}

/// A random pawn move, capture or sacrifice, played in one of the game's undecided walls.
fn after_break(turns: &[Turn], random: &mut impl Draw) -> Option<Position> {
    let walls: Vec<_> = turns
        .iter()
        .filter(|turn| !turn.is_decided() && endgame::blocked_pairs(&turn.position) >= WALL_PAIRS)
        .collect();
    let wall = &walls.get(random.below(walls.len()))?.position;
    let mut moves = wall.legal_moves();
    random.shuffle(&mut moves);
    let is_break = |&mv: &Move| {
        mv.is_noisy() || wall.mover(mv).role == Role::Pawn || !wall.see_ge(mv, 0, Magic)
    };
    moves.iter().copied().find(is_break).map(|mv| wall.after(mv))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Variant;
    use crate::random::stream;

    const SEALED: &str = "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 w";
    const WITH_KNIGHT: &str = "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/2N5/4K3 w";

    /// A game of quiet moves with these scores.
    fn turns(fen: &str, logits: &[f32]) -> Vec<Turn> {
        let mut next = Position::from_fen(fen, Variant::Standard).unwrap();
        let turn = |&logit: &f32| {
            let best = next.legal_moves().into_iter().find(|mv| !mv.is_noisy()).unwrap();
            let after = next.after(best);
            Turn { position: std::mem::replace(&mut next, after), best, logit }
        };
        logits.iter().map(turn).collect()
    }

    fn labels(fen: &str, logits: &[f32]) -> Vec<f32> {
        labelled(&turns(fen, logits)).iter().rev().map(Sample::logit).collect()
    }

    #[test]
    fn a_steady_score_is_its_own_label() {
        assert_eq!(labels(WITH_KNIGHT, &[1.5, -1.5, 1.5]), [1.5, -1.5, 1.5]);
    }

    #[test]
    fn a_late_win_reaches_back_to_the_winner_and_fades() {
        let [first, second, last] = labels(WITH_KNIGHT, &[0.0, 0.0, 4.0])[..] else { panic!() };
        assert!(last == 4.0 && 2.0 < first && first < -second && -second < last);
    }

    #[test]
    fn proved_draws_are_left_out() {
        assert!(labels(SEALED, &[0.0, 0.0]).is_empty());
    }

    #[test]
    fn only_an_undecided_wall_is_broken_and_only_by_a_break() {
        let mut random = stream(1, 0);
        let undecided = turns(WITH_KNIGHT, &[1.0]);
        let knights = |position: Position| position.role(Role::Knight).single().to_string();
        let targets: BTreeSet<_> =
            (0..50).filter_map(|_| after_break(&undecided, &mut random)).map(knights).collect();
        assert_eq!(Vec::from_iter(targets), ["a3", "b4", "d4", "e3"]);
        assert!(after_break(&turns(WITH_KNIGHT, &[5.0]), &mut random).is_none());
        assert!(after_break(&turns(SEALED, &[0.0]), &mut random).is_none());
    }
}
