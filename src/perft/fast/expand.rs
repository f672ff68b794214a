//! The second-to-last ply. For each move, the number of replies is either predicted by [`Forecast`]
//! (the move is *foreseeable*), or the move is made and the new position is queued for counting.

use super::boards::Boards;
use super::forecast::Forecast;
use super::queue::Queue;
use super::rules::{Rules, take_lowest};
use crate::attacks::setwise::{self, Direction, FALLING, FILE, RANK, RISING};
use crate::cpu::lanes::Lanes;
use crate::types::{Color, Role};

/// The side to move in this ply. Positions are colour-flipped beforehand so that it is always
/// White.
pub(super) const MOVER: Color = Color::White;

/// Returns, for each lane, the total number of replies to the foreseeable moves. Makes all other
/// moves, and pushes the resulting positions onto `children`.
#[inline(always)]
pub(super) fn expand<L: Lanes>(boards: &Boards<L>, children: &mut Queue) -> L {
    let mut expansion = Expansion {
        boards,
        forecast: Forecast::new(&Rules::new(boards, !MOVER)),
        rules: Rules::new(boards, MOVER),
        children,
        replies: boards.pawns.zero(),
    };
    expansion.pawn_pushes();
    expansion.pawn_captures();
    expansion.knights();
    expansion.sliders([FILE, RANK]);
    expansion.sliders([RISING, FALLING]);
    expansion.king();
    expansion.promotions();
    expansion.en_passant();
    expansion.castling();
    expansion.replies
}

struct Expansion<'a, L> {
    boards: &'a Boards<L>,
    forecast: Forecast<L>,
    rules: Rules<'a, L>,
    children: &'a mut Queue,
    replies: L,
}

impl<L: Lanes> Expansion<'_, L> {
    #[inline(always)]
    fn pawn_pushes(&mut self) {
        let (boards, forecast) = (self.boards, &self.forecast);
        let critical = forecast.critical_for_pawns();
        let critical_origins = critical | forecast.on_ray(FILE);
        let enemy_pawns = boards.pawns & boards.side(!MOVER);
        let allows_en_passant = setwise::pawns(!MOVER, enemy_pawns).shift(8);
        unrolled!((offset, targets, critical) in [
            (8, self.rules.pawn_targets(FILE).masked(!MOVER.rank(7).0), critical),
            (16, self.rules.double_push_targets(), critical | allows_en_passant)
        ] {
            let foreseen = targets & !(critical | critical_origins.shift(offset));
            self.replies =
                self.replies + self.forecast.replies_to_pawns(foreseen.shift(-offset), foreseen);
            self.make_pawn_moves(targets ^ foreseen, offset);
        });
    }

    #[inline(always)]
    fn pawn_captures(&mut self) {
        unrolled!(axis in [RISING, FALLING] {
            let targets = self.rules.pawn_targets(axis).masked(!MOVER.rank(7).0);
            self.make_pawn_moves(targets, Direction::forward(MOVER, axis).offset());
        });
    }

    #[inline(always)]
    fn knights(&mut self) {
        let critical = self.forecast.critical_for_knights();
        let mut knights = self.boards.knights & self.rules.unpinned();
        while let Some(from) = take_lowest(&mut knights) {
            let targets = setwise::knights(from) & self.rules.allowed;
            self.foresee_or_make(from, targets, targets, critical);
        }
    }

    /// Handles the sliders that move along `axes`. A queen is handled in both calls, once as a rook
    /// and once as a bishop.
    #[inline(always)]
    fn sliders(&mut self, axes: [usize; 2]) {
        let boards = self.boards;
        let mut sliders = boards.sliders(axes[0]) & boards.side(MOVER);
        while let Some(from) = take_lowest(&mut sliders) {
            let (mut targets, mut off_ray) = (from.zero(), from.zero());
            unrolled!(axis in [axes[0], axes[1]] {
                let line = Direction::AXES[axis].line(from & self.rules.free_along(axis), boards.empty());
                targets = targets | line;
                off_ray = off_ray | line.unless(from & self.forecast.on_ray(axis));
            });
            let critical =
                self.forecast.critical_for_slider(from & boards.straight, from & boards.diagonal);
            self.foresee_or_make(from, targets & self.rules.allowed, off_ray, critical);
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let (from, targets) = (self.rules.king, self.rules.king_targets());
        let mut on_ray = from.zero();
        unrolled!(axis in [FILE, RANK, RISING, FALLING] {
            on_ray = on_ray | self.forecast.on_ray(axis);
        });
        let critical = self.forecast.critical_for_king();
        self.foresee_or_make(from, targets, targets.unless(from & on_ray), critical);
    }

    #[inline(always)]
    fn promotions(&mut self) {
        if !self.rules.promoting_pawns().any() {
            return;
        }
        let pushes = (self.rules.pawn_targets(FILE), FILE);
        let rising = (self.rules.pawn_targets(RISING), RISING);
        let falling = (self.rules.pawn_targets(FALLING), FALLING);
        for (targets, axis) in [pushes, rising, falling] {
            let mut targets = targets.masked(MOVER.rank(7).0);
            while let Some(to) = take_lowest(&mut targets) {
                let from = to.shift(-Direction::forward(MOVER, axis).offset());
                let arrived = self.boards.play(MOVER, from, to);
                for role in Role::PROMOTIONS {
                    self.children.push(&arrived.promoted(to, role), to);
                }
            }
        }
    }

    #[inline(always)]
    fn en_passant(&mut self) {
        let to = self.rules.en_passant();
        if to.any() {
            let without_victim = self.boards.without(to.shift(-8));
            for from in
                [self.rules.en_passant_captor(RISING), self.rules.en_passant_captor(FALLING)]
            {
                self.children.push(&without_victim.play(MOVER, from, to), from);
            }
        }
    }

    #[inline(always)]
    fn castling(&mut self) {
        if self.rules.castling_rooks().any() {
            unrolled!(is_short in [true, false] {
                let castling = self.rules.castling(is_short);
                let rook = self.rules.can_castle(&castling);
                if rook.any() {
                    let child = self.boards.castled(MOVER, rook, castling.king_to, castling.rook_to);
                    self.children.push(&child, rook);
                }
            });
        }
    }

    /// Counts the replies to the foreseeable moves of the piece on `from`, and makes and queues its
    /// other moves. `off_ray` holds the targets that do not lie on the same enemy ray as `from`.
    #[inline(always)]
    fn foresee_or_make(&mut self, from: L, targets: L, off_ray: L, critical: L) {
        let foreseen =
            (targets & off_ray & self.boards.empty() & !critical).unless(from & critical);
        self.replies = self.replies + self.forecast.replies_to_piece(from, foreseen);
        let mut rest = targets ^ foreseen;
        while let Some(to) = take_lowest(&mut rest) {
            self.children.push(&self.boards.play(MOVER, from, to), to);
        }
    }

    #[inline(always)]
    fn make_pawn_moves(&mut self, mut targets: L, offset: i32) {
        while let Some(to) = take_lowest(&mut targets) {
            self.children.push(&self.boards.play(MOVER, to.shift(-offset), to), to);
        }
    }
}
