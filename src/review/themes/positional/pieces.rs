//! Pieces: shut out, undeveloped, chased about, or well posted.

use super::pawns::ahead;
use super::{Contrast, Defect, Flaw, Post};
use crate::attacks;
use crate::board::Position;
use crate::review::material;
use crate::review::themes::board::Placed;
use crate::review::themes::course::Course;
use crate::types::{Bitboard, Color, Role, Square};

/// Development is a reason only up to this move.
const LAST_OPENING_MOVE: u16 = 16;

/// Pieces are called passive if they have this many moves fewer than they could have.
const CRAMP: u32 = 5;

/// The number of squares to which the piece on `square` can go without being taken by a pawn.
fn mobility(position: &Position, square: Square, side: Color) -> u32 {
    let guarded = attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    (position.attacks_from(square) & !position.side(side) & !guarded).count()
}

/// The mobility after `plies` of the piece that starts on `home`, unless it is gone by then.
fn later_mobility(course: &Course, home: Square, plies: usize, side: Color) -> Option<u32> {
    Some(mobility(&course.positions[plies], course.follow(home, 0..plies)?, side))
}

pub(super) fn out_of_play(it: &Contrast) -> Option<Flaw> {
    let (side, start) = (it.side, it.start());
    let pieces = start.non_pawn_material(side);
    pieces.into_iter().find_map(|home| {
        let freedom = |course, plies| later_mobility(course, home, plies, side);
        let last = it.bad.moves.len();
        let plies = (1..=3).find(|&plies| {
            (plies..=last).all(|later| freedom(it.bad, later).is_some_and(|it| it <= 1))
        })?;
        let was_free =
            mobility(start, home, side) >= 3 && freedom(it.good, it.good.moves.len())? >= 3;
        let piece = Placed::on(&it.bad.positions[plies], it.bad.follow(home, 0..plies)?)?;
        (was_free && !it.is_voluntary(plies))
            .then_some(Flaw { defect: Defect::OutOfPlay(piece), plies })
    })
}

/// The knights and bishops of `side` on its first rank.
fn at_home(position: &Position, side: Color) -> Bitboard {
    (position.pieces(side, Role::Knight) | position.pieces(side, Role::Bishop)) & side.rank(0)
}

pub(super) fn development(it: &Contrast) -> Option<Flaw> {
    let side = it.side;
    let lag =
        |now: &Position| at_home(now, side).count() as i32 - at_home(now, !side).count() as i32;
    let extra_lag = |plies: usize| lag(&it.bad.positions[plies]) - lag(&it.good.positions[plies]);
    let last = it.bad.moves.len().min(it.good.moves.len());
    let (after, instead) =
        (at_home(&it.bad.positions[1], side), at_home(&it.good.positions[1], side));
    let is_neglect = after.count() > instead.count() && extra_lag(last) >= 1;
    (it.is_mover() && it.start().fullmove_number() <= LAST_OPENING_MOVE && is_neglect).then(|| {
        Flaw { defect: Defect::Undeveloped(Placed::all(&it.bad.positions[1], after)), plies: 1 }
    })
}

/// The enemy's first move attacks a piece, which then has to move. In the good line it is left alone.
pub(super) fn chased(it: &Contrast) -> Option<Flaw> {
    let (ply, attack) = it.enemy_move();
    let (now, flight) = (&it.bad.positions[ply + 1], it.bad.moves[ply + 1]);
    let piece = Placed::on(now, flight.from())?;
    let mut captures = material::winning_captures(&now.play_null()?);
    let is_attacked = captures.any(|mv| mv.from() == attack.to() && mv.to() == piece.square);
    let is_elsewhere = it.good.moves[1..4].iter().any(|mv| mv.from() == piece.square);
    let is_quiet =
        !attack.is_capture() && !flight.is_capture() && !it.bad.positions[ply + 2].in_check();
    (is_attacked && is_quiet && !is_elsewhere)
        .then_some(Flaw { defect: Defect::Chased(piece), plies: ply + 1 })
}

/// The kind of good square on which `piece` stands.
fn post_of(position: &Position, piece: Placed, owner: Color) -> Option<Post> {
    let (square, rank) = (piece.square, piece.square.relative_to(owner).rank());
    let beyond = ahead(square, owner);
    let is_secure = ((beyond.east() | beyond.west()) & position.pieces(!owner, Role::Pawn))
        .is_empty()
        && attacks::pawns(owner, position.pieces(owner, Role::Pawn)).contains(square);
    let is_open = (Bitboard::file(square.file()) & position.role(Role::Pawn)).is_empty();
    match piece.role {
        Role::Rook if rank == 6 => Some(Post::SeventhRank),
        Role::Rook if is_open => Some(Post::OpenFile),
        Role::Knight if is_secure && (3..=5).contains(&rank) => Some(Post::Outpost),
        _ => None,
    }
}

/// One of the enemy's first two moves takes a good square, of a kind that the good line denies.
pub(super) fn post(it: &Contrast) -> Option<Flaw> {
    let ((first, _), owner) = (it.enemy_move(), !it.side);
    let has = |now: &Position, post| {
        Placed::all(now, now.side(owner))
            .into_iter()
            .any(|it| post_of(now, it, owner) == Some(post))
    };
    [first, first + 2].into_iter().find_map(|ply| {
        let now = &it.bad.positions[ply + 1];
        let piece = Placed::on(now, it.bad.moves[ply].to())?;
        let post =
            post_of(now, piece, owner).filter(|&post| ply == first || post == Post::SeventhRank)?;
        let lasts = it.bad.positions[ply + 1..].iter().take(5).all(|now| has(now, post));
        (lasts && !it.good.positions.iter().any(|now| has(now, post)))
            .then_some(Flaw { defect: Defect::Post { piece, post }, plies: ply + 1 })
    })
}

/// The move takes a piece to its first rank, or a knight to the edge, and the piece is still no
/// better off two moves later.
pub(super) fn retreat(it: &Contrast) -> Option<Flaw> {
    let (side, mv) = (it.side, it.bad.moves[0]);
    let piece =
        Placed::on(&it.bad.positions[1], mv.to()).filter(|_| it.is_mover() && !mv.is_noisy())?;
    let is_back = side.rank(0).contains(mv.to()) && !side.rank(0).contains(mv.from());
    let is_on_edge = piece.role == Role::Knight && [0, 7].contains(&mv.to().file());
    let freedom = |course, plies| later_mobility(course, mv.from(), plies, side);
    let is_worse = |plies| Some(freedom(it.bad, plies)? + 2 <= freedom(it.good, plies)?);
    let is_shut_in = freedom(it.bad, 1)? < freedom(it.bad, 0)?
        && is_worse(1)?
        && freedom(it.bad, 4).is_some()
        && is_worse(4).unwrap_or(true);
    ((is_back || is_on_edge) && is_shut_in && !matches!(piece.role, Role::Pawn | Role::King))
        .then_some(Flaw { defect: Defect::Retreat(piece), plies: 1 })
}

/// The side's pieces have clearly fewer moves after the first move and its reply, and the side is
/// still worse off for moves at the end of the line.
pub(super) fn cramp(it: &Contrast) -> Option<Flaw> {
    let total = |now: &Position, side: Color| -> u32 {
        let pieces = now.non_pawn_material(side);
        pieces.into_iter().map(|square| mobility(now, square, side)).sum()
    };
    let lead = |now: &Position| total(now, it.side) as i32 - total(now, !it.side) as i32;
    let (bad, good) = (&it.bad.positions[2], &it.good.positions[2]);
    let [moves, instead] = [bad, good].map(|now| total(now, it.side));
    let has_same_pieces =
        bad.non_pawn_material(it.side).count() == good.non_pawn_material(it.side).count();
    let is_cramped =
        moves + CRAMP <= instead && lead(it.bad.end()) + CRAMP as i32 <= lead(it.good.end());
    (it.is_mover() && has_same_pieces && is_cramped)
        .then_some(Flaw { defect: Defect::Cramp { moves, instead }, plies: 2 })
}
