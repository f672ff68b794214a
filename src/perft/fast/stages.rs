//! The queues of the fast perft, and the loops that move positions from one to the next.

use super::boards::Boards;
use super::census::{Census, MoveKinds};
use super::expand::{AllMoves, expand};
use super::forecast::Forecast;
use super::queue::Queue;
use super::rules::Rules;
use super::{Pipeline, Quad};
use crate::board::Position;
use crate::cpu::Simd;
use crate::cpu::lanes::{Lanes, MAX_WIDTH};
use crate::perft::Tally;
use crate::types::{Color, Move, Square};

/// The side to move in a parent. Positions are colour-flipped beforehand so that it is always
/// White.
const MOVER: Color = Color::White;

pub(super) struct Stages<S, L> {
    simd: S,
    lanes: L,
    /// The positions two plies from the end.
    parents: Queue,
    /// The positions one ply from the end.
    children: Queue,
    /// The final positions that may be checks. Only a count with statistics has them.
    suspects: Option<Queue>,
    tally: Tally,
}

impl<S: Simd, L: Lanes + 'static> Pipeline for Stages<S, L> {
    fn feed(&mut self, position: &Position, moves: &[Move]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.queue_parents(position, moves),
        );
        if self.parents.has_batch() {
            self.count_parents();
        }
    }

    fn feed_parents(&mut self, parents: &[Quad]) {
        for parents in parents.chunks(Queue::BATCH) {
            self.queue_quads(parents);
            self.count_parents();
        }
    }

    fn finish(&mut self) -> Tally {
        self.parents.pad::<L>();
        self.count_parents();
        self.children.pad::<L>();
        self.count_children();
        if let Some(suspects) = &mut self.suspects {
            suspects.pad::<L>();
            self.count_checks();
        }
        std::mem::take(&mut self.tally)
    }

    fn make_moves(&mut self, parents: &[Quad], children: &mut Vec<Quad>) {
        for parents in parents.chunks(Queue::BATCH) {
            self.queue_quads(parents);
            self.parents.pad::<L>();
            self.make_all_moves(&mut |stages| stages.pack_children(children));
        }
        let count = children.len() + self.children.len();
        self.children.pad::<L>();
        self.pack_children(children);
        children.truncate(count);
    }
}

impl<S: Simd, L: Lanes + 'static> Stages<S, L> {
    pub(super) fn boxed(simd: S, lanes: L, with_stats: bool) -> Box<dyn Pipeline> {
        let (parents, children, suspects) =
            (Queue::new(), Queue::new(), with_stats.then(Queue::new));
        Box::new(Self { simd, lanes, parents, children, suspects, tally: Tally::default() })
    }

    #[inline(always)]
    fn queue_parents(&mut self, position: &Position, moves: &[Move]) {
        let (lanes, us) = (self.lanes, !MOVER);
        let boards = Boards::splat(lanes, position, us);
        let is_flipped = position.side_to_move() != us;
        for moves in moves.chunks(L::WIDTH) {
            let (mut origins, mut targets) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
            for (lane, &mv) in moves.iter().enumerate() {
                if mv.is_promotion() || mv.is_castle() || mv.is_en_passant() {
                    let mut first_lane = [0; MAX_WIDTH];
                    first_lane[0] = 1;
                    let parent = Boards::splat(lanes, &position.after(mv), MOVER);
                    self.parents.push(&parent, lanes.load(&first_lane));
                } else {
                    let seen = |square: Square| {
                        if is_flipped { square.flip() } else { square }
                    };
                    origins[lane] = seen(mv.from()).bitboard().0;
                    targets[lane] = seen(mv.to()).bitboard().0;
                }
            }
            let (from, to) = (lanes.load(&origins), lanes.load(&targets));
            self.parents.push(&boards.play(us, from, to), to);
        }
    }

    fn queue_quads(&mut self, quads: &[Quad]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for quads in quads.chunks(L::WIDTH) {
                    let boards = Boards::load(self.lanes, quads);
                    self.parents.push(&boards, boards.side(MOVER));
                }
            },
        );
    }

    fn count_parents(&mut self) {
        match self.suspects {
            None => self.foresee_replies(),
            Some(_) => self.make_all_moves(&mut Self::sort_replies),
        }
    }

    fn count_children(&mut self) {
        match self.suspects {
            None => self.count_replies(),
            Some(_) => self.sort_replies(),
        }
    }

    /// Counts the replies to the parents' foreseeable moves, and makes their other moves.
    #[inline(never)]
    fn foresee_replies(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut paths = self.lanes.zero();
                for index in 0..self.parents.vectors::<L>() {
                    let boards = self.parents.vector(self.lanes, index);
                    let mut forecast = Forecast::new(&Rules::new(&boards, !MOVER));
                    expand(&Rules::new(&boards, MOVER), &mut forecast, &mut self.children);
                    paths = paths + forecast.replies;
                    if self.children.has_batch() {
                        self.count_replies();
                    }
                }
                self.parents.keep_rest::<L>();
                self.tally.nodes += u128::from(paths.sum());
            },
        );
    }

    /// Counts the children's moves.
    #[inline(never)]
    fn count_replies(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut paths = self.lanes.zero();
                for index in 0..self.children.vectors::<L>() {
                    let boards = self.children.vector(self.lanes, index);
                    paths = paths + Rules::new(&boards, !MOVER).count();
                }
                self.children.keep_rest::<L>();
                self.tally.nodes += u128::from(paths.sum());
            },
        );
    }

    /// Makes all the parents' moves, and calls `take_children` for each batch of children.
    #[inline(never)]
    fn make_all_moves(&mut self, take_children: &mut dyn FnMut(&mut Self)) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for index in 0..self.parents.vectors::<L>() {
                    let boards = self.parents.vector(self.lanes, index);
                    expand(&Rules::new(&boards, MOVER), &mut AllMoves, &mut self.children);
                    if self.children.has_batch() {
                        take_children(self);
                    }
                }
                self.parents.keep_rest::<L>();
            },
        );
    }

    /// Moves the children to the end of `quads`.
    fn pack_children(&mut self, quads: &mut Vec<Quad>) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for index in 0..self.children.vectors::<L>() {
                    let words = self.children.vector(self.lanes, index).to_quad();
                    let mut columns = [[0; MAX_WIDTH]; 4];
                    unrolled!(word in [0, 1, 2, 3] {
                        words[word].pack(u8::MAX, &mut columns[word]);
                    });
                    let [a, b, c, d] = &columns;
                    quads.extend(
                        (0..L::WIDTH).map(|lane| Quad([a[lane], b[lane], c[lane], d[lane]])),
                    );
                }
                self.children.keep_rest::<L>();
            },
        );
    }

    /// Counts the children's moves by kind, and makes those that may give check.
    #[inline(never)]
    fn sort_replies(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut kinds = MoveKinds::none(self.lanes);
                for index in 0..self.children.vectors::<L>() {
                    let Some(suspects) = &mut self.suspects else { return };
                    let boards = self.children.vector(self.lanes, index);
                    let mut census = Census::new(&Rules::new(&boards, MOVER), &mut kinds);
                    expand(&Rules::new(&boards, !MOVER), &mut census, suspects);
                    if suspects.has_batch() {
                        self.count_checks();
                    }
                }
                self.children.keep_rest::<L>();
                let [captures, en_passant, castles, promotions, ..] = &mut self.tally.kinds;
                self.tally.nodes += u128::from(kinds.all.sum());
                *captures += u128::from(kinds.captures.sum());
                *en_passant += u128::from(kinds.en_passant.sum());
                *castles += u128::from(kinds.castles.sum());
                *promotions += u128::from(kinds.promotions.sum());
            },
        );
    }

    /// Counts the checks and checkmates among the suspects.
    #[inline(never)]
    fn count_checks(&mut self) {
        let Some(suspects) = &mut self.suspects else { return };
        let [.., checks, checkmates] = &mut self.tally.kinds;
        self.simd.vectorize(
            #[inline(always)]
            || {
                for index in 0..suspects.vectors::<L>() {
                    let boards = suspects.vector(self.lanes, index);
                    let rules = Rules::new(&boards, MOVER);
                    let (checked, moves) = (rules.checked_king(), rules.count());
                    *checks += u128::from(checked.nonzero().count_ones());
                    *checkmates += u128::from(checked.unless(moves).nonzero().count_ones());
                }
                suspects.keep_rest::<L>();
            },
        );
    }
}
