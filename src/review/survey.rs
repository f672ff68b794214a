//! Evaluates every position of a game. Each gets a quick search, and more only while the verdict on
//! a move next to it is in doubt.

use super::analyst::{Adviser, Effort, Opinion};
use super::judgement::{self, Judgement};
use super::main_line::MainLine;
use super::{material, scale};
use crate::eval::Value;
use crate::types::Move;
use std::io;
use std::ops::Range;

/// A move across which the expected points change this much is checked. This is well below the
/// threshold for a mark, because the first search may underestimate the loss.
const SUSPICION: f64 = 0.02;

/// A move whose loss is in this range after the check is studied, because a small error in either
/// evaluation would add or remove its mark.
const BORDERLINE: Range<f64> = 0.03..0.075;

/// A sacrifice with check gets a search of its own if the opponent has at most this many replies.
const MOST_REPLIES: usize = 3;

/// What is known about one position.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    opinion: Opinion,
    effort: Effort,
    /// An opinion of each forcing sacrifice, once they have been searched.
    sacrifices: Option<Vec<Opinion>>,
}

impl Finding {
    /// The main search's opinion, unless a sacrifice has proved better.
    fn best(&self) -> &Opinion {
        let all = self.sacrifices.iter().flatten().chain([&self.opinion]);
        all.max_by_key(|it| scale::rank(it.value)).unwrap_or(&self.opinion)
    }

    fn progress(&self) -> (Effort, bool) {
        (self.effort, self.sacrifices.is_some())
    }
}

/// A search that a verdict still needs, with the ply of its position.
enum Doubt {
    Value(usize, Effort),
    Sacrifices(usize),
}

/// The findings for consecutive positions of a game.
pub(super) struct Survey<'a> {
    line: &'a MainLine,
    /// The ply of the first position.
    first: usize,
    findings: Vec<Finding>,
}

impl<'a> Survey<'a> {
    /// Searches the position before each move of `stretch`, and the position after its last move.
    ///
    /// The positions are searched from last to first, so that each search finds in the TT how the
    /// game went on.
    pub fn new(
        line: &'a MainLine,
        stretch: Range<usize>,
        adviser: &mut Adviser,
    ) -> io::Result<Self> {
        let mut findings = Vec::new();
        for ply in (stretch.start..=stretch.end).rev() {
            // No later search can correct that of the game's last position.
            let effort = if ply == line.moves.len() { Effort::Check } else { Effort::Glance };
            findings.push(Finding {
                opinion: evaluate(line, ply, effort, adviser)?,
                effort,
                sacrifices: None,
            });
        }
        findings.reverse();
        Self { line, first: stretch.start, findings }.resolved(adviser)
    }

    /// A survey of no position yet, into which those of the stretches are merged in order.
    pub fn empty(line: &'a MainLine) -> Self {
        Self { line, first: 0, findings: Vec::new() }
    }

    /// Takes over the findings of `part` that are new or rest on more search.
    pub fn merge(&mut self, part: Self) {
        for (ply, finding) in (part.first..).zip(part.findings) {
            match self.findings.get_mut(ply - self.first) {
                Some(known) if known.progress() >= finding.progress() => {}
                Some(known) => *known = finding,
                None => self.findings.push(finding),
            }
        }
    }

    /// A survey of each of `stretches` in which a verdict is in doubt. After a merge that can be so
    /// again, because two neighbouring stretches share a position and may disagree about it.
    pub fn doubtful(&self, stretches: &[Range<usize>]) -> Vec<Self> {
        let opinions = self.opinions();
        let part = |stretch: &Range<usize>| {
            let mut findings = self.findings[stretch.start..=stretch.end].to_vec();
            findings[stretch.len()].opinion = opinions[stretch.end].clone();
            Self { line: self.line, first: stretch.start, findings }
        };
        stretches.iter().map(part).filter(|it| it.doubt().is_some()).collect()
    }

    /// Searches until no verdict is in doubt. A deeper search changes a position's evaluation, which
    /// can raise a doubt about the move on its other side.
    pub fn resolved(mut self, adviser: &mut Adviser) -> io::Result<Self> {
        while let Some(doubt) = self.doubt() {
            match doubt {
                Doubt::Value(ply, effort) => {
                    let finding = &mut self.findings[ply - self.first];
                    finding.opinion = evaluate(self.line, ply, effort, adviser)?;
                    finding.effort = effort;
                }
                Doubt::Sacrifices(ply) => {
                    let game = self.line.game_at(ply);
                    let search = |mv| adviser.sacrifice(&game, mv);
                    let found = self.sacrifices_to_try(ply).into_iter().map(search);
                    let found = found.collect::<io::Result<_>>()?;
                    self.findings[ply - self.first].sacrifices = Some(found);
                }
            }
        }
        Ok(self)
    }

    /// The opinion of each position, made to agree with the game: no move is better than the best
    /// one, and the best move does not change the evaluation. Where the searches before and after a move disagree in
    /// that way, the later one is right, since it sees one ply further.
    pub fn opinions(&self) -> Vec<Opinion> {
        let mut opinions: Vec<Opinion> = self.findings.iter().map(|it| it.best().clone()).collect();
        for index in (0..opinions.len().saturating_sub(1)).rev() {
            let Some(mv) = self.line.moves[self.first + index] else { continue };
            let (before, played) = (&opinions[index], opinions[index + 1].backed_up(mv));
            let is_wrong = match before.line.first() == Some(&mv) {
                // A small change is noise, and passing it on would only blur the earlier verdicts.
                true => {
                    judgement::loss(before.value, played.value).abs() >= SUSPICION
                        || Judgement::of(before.value, played.value_after()).is_mark()
                        || matches!(
                            (before.value, played.value),
                            (Value::Centipawns(_), Value::Mates(_))
                        )
                }
                false => scale::rank(played.value) > scale::rank(before.value),
            };
            if is_wrong {
                opinions[index] = played;
            }
        }
        opinions
    }

    /// The opinions of the sacrifices that were searched in the position at `ply`.
    pub fn sacrifices(&self, ply: usize) -> &[Opinion] {
        self.findings[ply - self.first].sacrifices.as_deref().unwrap_or_default()
    }

    /// The search that the last doubtful move needs next.
    fn doubt(&self) -> Option<Doubt> {
        let opinions = self.opinions();
        (0..self.findings.len() - 1).rev().find_map(|index| {
            let (ply, before, after) = (self.first + index, &opinions[index], &opinions[index + 1]);
            let (mv, value) = (self.line.moves[ply]?, -after.value);
            let is_other = before.line.first() != Some(&mv);
            let is_marked = is_other && Judgement::of(before.value, value).is_mark();
            let change = judgement::loss(self.findings[index].best().value, value);
            let is_close = is_other && BORDERLINE.contains(&change);
            // A search is most often wrong about a sacrifice, and about a move that it chose and
            // then found to be bad.
            let is_daring = is_marked && self.is_forcing_sacrifice(ply, mv);
            let is_surprise = !is_other && change.abs() >= judgement::MISTAKE;
            let needs = [
                (Effort::Check, is_marked || change.abs() >= SUSPICION),
                (Effort::Study, is_close || is_daring || is_surprise),
            ];
            let deepening = needs.into_iter().filter(|it| it.1).find_map(|(effort, _)| {
                let lacking =
                    [index + 1, index].into_iter().find(|&it| self.findings[it].effort < effort);
                Some(Doubt::Value(self.first + lacking?, effort))
            });
            let is_unexplored = is_marked && self.findings[index].sacrifices.is_none();
            deepening.or(is_unexplored.then_some(Doubt::Sacrifices(ply)))
        })
    }

    /// The sacrifices that might be better than the engine's choice. The main search prunes them
    /// hard, so it can miss a short mate that starts with one.
    fn sacrifices_to_try(&self, ply: usize) -> Vec<Move> {
        let best = &self.findings[ply - self.first].opinion;
        let is_known = |mv| [self.line.moves[ply], best.line.first().copied()].contains(&Some(mv));
        let mut moves = self.line.positions[ply].legal_moves();
        moves.retain(|&mv| !is_known(mv) && self.is_forcing_sacrifice(ply, mv));
        if matches!(best.value, Value::Mates(_)) { Vec::new() } else { moves }
    }

    fn is_forcing_sacrifice(&self, ply: usize, mv: Move) -> bool {
        let position = &self.line.positions[ply];
        let after = position.play(mv);
        after.in_check()
            && after.move_count() <= MOST_REPLIES
            && material::is_sacrifice(position, mv)
    }
}

fn evaluate(
    line: &MainLine,
    ply: usize,
    effort: Effort,
    adviser: &mut Adviser,
) -> io::Result<Opinion> {
    let game = line.game_at(ply);
    // The search would play on from a root where a draw can be claimed. This game ended in that
    // position, so it is scored as a draw.
    if ply == line.moves.len() && game.is_drawn_by_rule() && !game.position().is_checkmate() {
        return Ok(Opinion { value: Value::Centipawns(0), line: Vec::new() });
    }
    adviser.best(&game, effort, &[])
}
