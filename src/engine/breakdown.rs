//! The parts of a static evaluation, as the `eval` command shows them.

use crate::board::{Game, Position};
use crate::endgame::{self, Interrupts, RootRanking, Tablebases};
use crate::eval::{self, Network, wdl};
use crate::types::{Color, Score, Square};

/// Why a position is evaluated as it is. All values are centipawns from White's side.
#[derive(Clone, Debug)]
pub struct Breakdown {
    /// The position in question.
    pub position: Position,
    /// By how much the network's value falls without the piece on each square. `None` where there
    /// is no piece, or no legal position without it.
    pub contributions: [Option<i32>; 64],
    /// The network's output for the whole position.
    pub network: i32,
    /// The static evaluation that the search uses, limited to any bounds that an endgame recognizer
    /// proves.
    pub total: i32,
    /// A description of the endgame recognizer or fortress that applies.
    pub knowledge: Option<String>,
    /// The tablebase result, which takes the halfmove clock and the game's repetitions into
    /// account.
    pub tablebases: Option<RootRanking>,
}

impl Breakdown {
    pub(super) fn new(game: &Game, network: &Network, tablebases: Option<&Tablebases>) -> Self {
        let (position, moves) = (game.position(), game.position().legal_moves());
        let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
        let centipawns = |score: Score| sign * wdl::centipawns(Score::eval(score.get()), position);
        let output = network.evaluate(position);
        let contribution = |index: usize| {
            position.piece_on(Square::from_index(index))?;
            let mut setup = position.to_setup();
            setup.pieces[index] = None;
            Some(centipawns(output) - centipawns(network.evaluate(&setup.into_position().ok()?)))
        };
        Self {
            position: *position,
            contributions: std::array::from_fn(contribution),
            network: centipawns(output),
            total: centipawns(eval::known_eval(output, position)),
            knowledge: endgame::describe(position),
            tablebases: tablebases.and_then(|it| it.rank_root(game, &moves, Interrupts::NONE)),
        }
    }
}
