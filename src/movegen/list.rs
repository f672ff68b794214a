//! Lists and counts of a position's legal moves.
//!
//! Users seldom compile for their own processor, so these functions choose the CPU level when they
//! are called.

use super::{EachMove, MoveCount, Selection, generate};
use crate::attacks::Backend;
use crate::board::Position;
use crate::types::Move;
use arrayvec::ArrayVec;
use std::ops::{Deref, DerefMut};

/// An upper bound on the number of legal moves in a position. A position from a game has at most
/// 218, and composed positions stay below 300.
pub const MAX_MOVES: usize = 320;

/// The moves of one position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Legal moves of one position, on the stack. It has the methods of a slice.
///
/// ```
/// # use ravelin::Position;
/// let position = Position::start();
/// let mut moves = position.move_list();
/// moves.sort_unstable_by_key(|&mv| (position.mover(mv).role, mv.to()));
/// assert_eq!(moves[0].to_string(), "a2a3");
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Moves(MoveList);

impl Moves {
    /// Keeps only the moves that are `wanted`.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let mut moves = Position::start().move_list();
    /// moves.retain(|mv| mv.from().name() == "g1");
    /// assert_eq!(moves.len(), 2);
    /// ```
    pub fn retain(&mut self, mut wanted: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| wanted(*mv));
    }
}

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for Moves {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = MovesIter;

    #[inline]
    fn into_iter(self) -> MovesIter {
        MovesIter(self.0.into_iter())
    }
}

/// The iterator that consumes [`Moves`].
///
/// ```
/// # use ravelin::Position;
/// assert!(Position::start().move_list().into_iter().all(|mv| !mv.is_capture()));
/// ```
#[derive(Clone, Debug)]
pub struct MovesIter(arrayvec::IntoIter<Move, MAX_MOVES>);

impl Iterator for MovesIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MovesIter {}

impl Position {
    /// Every legal move, in no particular order. [`Self::move_list`] does the same without
    /// allocating.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        self.move_list().to_vec()
    }

    /// Every legal move, in no particular order.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position = Position::start();
    /// for mv in position.move_list() {
    ///     assert_eq!(position.play_unchecked(mv).move_count(), 20);
    /// }
    /// ```
    #[inline]
    pub fn move_list(&self) -> Moves {
        self.select(Selection::All)
    }

    /// The legal captures and promotions, which a quiescence search tries.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/P7/8/8/8/8/8/4K3 w".parse()?;
    /// assert_eq!(position.noisy_moves().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn noisy_moves(&self) -> Moves {
        self.select(Selection::Noisy)
    }

    /// The legal moves that neither capture nor promote.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let position: Position = "4k3/P7/8/8/8/8/8/4K3 w".parse()?;
    /// assert_eq!(position.quiet_moves().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn quiet_moves(&self) -> Moves {
        self.select(Selection::Quiet)
    }

    /// The number of legal moves. Counting them is faster than listing them.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().move_count(), 20);
    /// ```
    pub fn move_count(&self) -> usize {
        let mut counter = MoveCount::default();
        crate::with_backend!(|backend| backend.enter(
            #[inline(always)]
            || generate(self, Selection::All, backend, &mut counter)
        ));
        counter.0 as usize
    }

    /// This is inlined so that the list is filled where the caller keeps it, and is not copied.
    #[inline(always)]
    fn select(&self, selection: Selection) -> Moves {
        let mut moves = Moves(MoveList::new());
        self.fill(&mut moves.0, selection);
        moves
    }

    fn fill(&self, moves: &mut MoveList, selection: Selection) {
        crate::with_backend!(|backend| backend.enter(
            #[inline(always)]
            || generate(self, selection, backend, &mut EachMove(|mv| moves.push(mv)))
        ));
    }
}
