//! Depth-first proof-number search (df-pn), limited to the length of the mate.

use super::line;
use super::numbers::{Numbers, Turn};
use super::table::Table;
use crate::board::Position;
use crate::search::job::Job;
use crate::search::time::{NodeCounter, Stopped};
use crate::types::Move;

/// The longest mate that the prover looks for. A longer line would pass the search's last ply.
const LONGEST: u32 = 100;
/// The least number of nodes for shortening a mate that has been found.
const LEAST_POLISH: u64 = 20_000;

/// What the prover has found out.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Answer {
    /// A forced mate, with the longest defence.
    Mate(Vec<Move>),
    /// There is no mate of the length that was asked for.
    NoMate,
    /// The nodes have run out, and a later call can go on.
    Open,
}

/// The search for one mate. It works in instalments, between the iterations of the normal search.
pub struct Prover<'a> {
    job: &'a Job,
    moves: u8,
    table: Table,
    /// The thread's node count at which this instalment ends.
    last_node: u64,
    is_out_of_memory: bool,
}

impl<'a> Prover<'a> {
    /// A prover for a mate in at most `moves`, starting with one of the root moves of `job`.
    pub fn new(job: &'a Job, moves: u32) -> Self {
        let moves = moves.min(LONGEST) as u8;
        let table = Table::new(&job.request.game, moves, job.tt.megabytes());
        Self { job, moves, table, last_node: 0, is_out_of_memory: false }
    }

    /// Searches for about `nodes`. If that finds a mate, it spends a quarter of all nodes so far on
    /// finding a shorter one.
    pub fn work(&mut self, counter: &mut NodeCounter, nodes: u64) -> Result<Answer, Stopped> {
        self.last_node = counter.nodes().saturating_add(nodes);
        let mut answer = self.prove(counter, self.moves)?;
        self.last_node = counter.nodes() + (counter.nodes() / 4).max(LEAST_POLISH);
        while let Answer::Mate(line) = &answer
            && let Ok(shorter @ Answer::Mate(_)) = self.prove(counter, (line.len() / 2) as u8)
        {
            answer = shorter;
        }
        Ok(answer)
    }

    fn prove(&mut self, counter: &mut NodeCounter, moves_left: u8) -> Result<Answer, Stopped> {
        if moves_left == 0 {
            return Ok(Answer::NoMate);
        }
        let (root, turn) =
            (self.job.request.game.position(), Turn { is_attackers: true, moves_left });
        let moves = self.job.tiers.moves().iter().copied();
        let limit = Numbers { to_win: Numbers::INFINITE, to_lose: Numbers::INFINITE };
        Ok(match self.search(counter, root, moves, turn, limit)? {
            (Numbers::WON, Some(mv)) => {
                line::longest(&self.table, root, mv).map_or(Answer::Open, Answer::Mate)
            }
            (Numbers::LOST, _) => Answer::NoMate,
            _ => Answer::Open,
        })
    }

    /// Searches `moves` until one of the position's numbers reaches its `limit`. Returns the numbers
    /// and the most promising move.
    fn search(
        &mut self,
        counter: &mut NodeCounter,
        position: &Position,
        moves: impl Iterator<Item = Move>,
        turn: Turn,
        limit: Numbers,
    ) -> Result<(Numbers, Option<Move>), Stopped> {
        let mut children = Vec::new();
        for mv in moves {
            counter.count_node();
            match self.table.numbers(&position.after(mv), turn.next()) {
                Numbers::LOST => return Ok((Numbers::WON, Some(mv))),
                Numbers::WON => {}
                numbers => children.push((mv, numbers)),
            }
        }
        loop {
            // The mover wins if any child loses, and loses only if every child wins.
            children.sort_by_key(|(_, child)| child.to_lose);
            let Some(&(mv, best)) = children.first() else { return Ok((Numbers::LOST, None)) };
            let total: u64 = children.iter().map(|(_, child)| u64::from(child.to_win)).sum();
            let to_lose = total.min(u64::from(Numbers::INFINITE - 1)) as u32;
            counter.check_limits()?;
            if best.to_lose >= limit.to_win || to_lose >= limit.to_lose || self.must_pause(counter)
            {
                return Ok((Numbers { to_win: best.to_lose, to_lose }, Some(mv)));
            }
            // The best child is searched until it is clearly worse than the runner-up. Without that
            // margin, the search would spend its time switching between the two.
            let runner_up = children.get(1).map_or(Numbers::INFINITE, |(_, child)| child.to_lose);
            let limit = Numbers {
                to_win: limit.to_lose - to_lose + best.to_win,
                to_lose: limit.to_win.min(runner_up + runner_up / 2 + 1),
            };
            match self.search_child(counter, &position.after(mv), turn.next(), limit)? {
                Numbers::LOST => return Ok((Numbers::WON, Some(mv))),
                Numbers::WON => _ = children.remove(0),
                numbers => children[0].1 = numbers,
            }
        }
    }

    fn search_child(
        &mut self,
        counter: &mut NodeCounter,
        position: &Position,
        turn: Turn,
        limit: Numbers,
    ) -> Result<Numbers, Stopped> {
        let (before, mut moves) = (counter.nodes(), position.legal_moves());
        // Captures and king moves are the likeliest defences, and one defence is enough.
        let king = position.king(position.side_to_move());
        moves.sort_by_key(|mv| (!mv.is_noisy(), mv.from() != king));
        let (numbers, best) = self.search(counter, position, moves.into_iter(), turn, limit)?;
        self.table.store(position, turn, numbers, best, counter.nodes() - before);
        Ok(numbers)
    }

    fn must_pause(&mut self, counter: &NodeCounter) -> bool {
        self.is_out_of_memory = self.is_out_of_memory || !self.table.make_room();
        self.is_out_of_memory || counter.nodes() >= self.last_node
    }
}
