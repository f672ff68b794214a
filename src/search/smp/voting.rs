//! Thread voting.

use crate::search::deepening::Findings;
use crate::search::report::PvLine;

/// Returns the index of the thread whose result is played. Each thread votes for its best move,
/// with a weight that grows with its depth and its score. A proven win is chosen whatever the
/// votes. A thread whose move has just failed low has no vote, unless that holds for all.
pub fn elect(results: &[Findings]) -> usize {
    // A thread that never finished an iteration has only a guess.
    let searched = || results.iter().enumerate().filter(|(_, it)| it.lines[0].seldepth.index() > 0);
    let are_all_refuted = searched().all(|(_, found)| found.refutation().is_some());
    let candidates = || {
        let sound = searched().filter(|(_, found)| are_all_refuted || found.refutation().is_none());
        sound.map(|(index, found)| (index, &found.lines[0]))
    };
    let voters = || candidates().map(|(_, line)| line);
    let Some(worst) = voters().map(|line| line.score).min() else { return 0 };
    let weight = |line: &PvLine| i64::from(line.depth * (line.score - worst + 12));
    let support = |line: &PvLine| -> i64 {
        voters().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum()
    };
    let rank =
        |line: &PvLine| (line.score.is_win().then_some(line.score), support(line), line.depth);
    // Reversed, so that a tie goes to the main thread.
    candidates().rev().max_by_key(|(_, line)| rank(line)).map_or(0, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::types::{Bound, Depth, Ply, Score};

    /// The findings of a thread that prefers legal move number `choice` of the start position.
    fn thread(choice: usize, depth: i32, score: Score) -> Findings {
        let moves = vec![Position::start().legal_moves()[choice]];
        let (depth, seldepth) = (Depth::new(depth), Ply::new(depth as u8));
        let lines = vec![PvLine { score, bound: Bound::Exact, depth, seldepth, moves }];
        Findings { lines, ..Findings::default() }
    }

    fn winner<const N: usize>(threads: [(usize, i32, i32); N]) -> usize {
        elect(&threads.map(|(choice, depth, score)| thread(choice, depth, Score::new(score))))
    }

    #[test]
    fn a_tie_goes_to_the_main_thread() {
        assert_eq!(winner([(0, 10, 30), (1, 10, 30), (2, 10, 30)]), 0);
    }

    #[test]
    fn a_deeper_search_or_a_better_score_weighs_more() {
        assert_eq!(winner([(0, 10, 30), (1, 11, 30)]), 1);
        assert_eq!(winner([(0, 11, 30), (1, 10, 50)]), 1);
    }

    #[test]
    fn threads_that_agree_outvote_a_deeper_one_and_the_deepest_of_them_is_chosen() {
        assert_eq!(winner([(0, 14, 30), (1, 10, 30), (1, 11, 30)]), 2);
    }

    #[test]
    fn the_shortest_proven_win_beats_any_majority() {
        let mate = |ply| Score::mate_at(Ply::new(ply)).get();
        let huge = Score::MAX_EVAL.get();
        assert_eq!(winner([(0, 30, huge), (0, 30, huge), (1, 5, mate(9)), (2, 30, 0)]), 2);
        assert_eq!(winner([(0, 30, mate(9)), (0, 30, mate(9)), (1, 5, mate(7))]), 2);
    }

    #[test]
    fn a_move_that_has_just_failed_low_gets_no_vote_unless_all_have() {
        let refuted = |choice, depth| {
            let failed_low = thread(choice, depth + 1, Score::new(-50)).lines.pop();
            Findings { failed_low, ..thread(choice, depth, Score::new(30)) }
        };
        assert_eq!(elect(&[refuted(0, 14), thread(1, 10, Score::new(10))]), 1);
        assert_eq!(elect(&[refuted(0, 10), refuted(1, 14)]), 1);
    }

    #[test]
    fn a_thread_without_a_finished_iteration_has_no_vote() {
        let unsearched = |choice| {
            let mut findings = thread(choice, 1, Score::new(900));
            findings.lines[0].seldepth = Ply::ROOT;
            findings
        };
        let searched = |choice, depth| thread(choice, depth, Score::DRAW);
        assert_eq!(elect(&[unsearched(0), searched(0, 4), searched(1, 5)]), 2);
        assert_eq!(elect(&[unsearched(0), unsearched(1)]), 0);
    }
}
