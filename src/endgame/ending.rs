//! Interior-node recognizers: rules that give the result of an ending, selected by its material.

use super::bitbase::{self, Men};
use super::{Verdict, bishop_knight, mating, suspects};
use crate::attacks::{self, Magic};
use crate::board::{Position, Threats};
use crate::types::{Bitboard, Color, Role, Score, Square};

// For each ending, an upper bound on the plies that a win needs until mate or the next pawn move.
const LONGEST_KQK: u16 = 20;
const LONGEST_KRK: u16 = 32;
const LONGEST_KBBK: u16 = 38;
const LONGEST_WITH_A_PAWN: u16 = 38;

/// A material balance that has a recognizer, and the side that is ahead in it.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    kind: EndingKind,
    /// The side with more pieces. The other side has a lone king, except in `MinorEach`.
    strong: Color,
}

#[derive(Clone, Copy, PartialEq)]
enum EndingKind {
    Kings,
    Knight,
    Bishop,
    BishopsOfOneColour,
    MinorEach,
    TwoKnights,
    Pawn,
    BishopAndRookPawn,
    Queen,
    Rook,
    TwoBishops,
    BishopAndKnight,
    /// The wrong-bishop draw with more material than the bitbase covers: several rook pawns or
    /// several wrong bishops, and the lone king on or next to the promotion corner.
    WrongCorner,
    /// Any other material against a lone king.
    Other,
}

impl Ending {
    #[inline(always)]
    pub(super) fn is_possible(position: &Position) -> bool {
        let men = position.occupied() ^ position.role(Role::King);
        let (white, black) = (men & position.side(Color::White), men & position.side(Color::Black));
        white.is_empty() || black.is_empty() || !(white.several() || black.several())
    }

    pub(super) fn of(position: &Position) -> Option<Self> {
        let strong =
            if position.side(Color::Black).several() { Color::Black } else { Color::White };
        if position.side(!strong).several() {
            let minors = position.role(Role::Knight) | position.role(Role::Bishop);
            let is_minor_each = position.occupied().count() == 4 && minors.several();
            return is_minor_each.then_some(Self { kind: EndingKind::MinorEach, strong });
        }
        let [pawns, knights, bishops, rooks, queens, _] =
            Role::ALL.map(|role| position.role(role).count());
        let rook_files = Bitboard::file(0) | Bitboard::file(7);
        let kind = match [pawns, knights, bishops, rooks, queens] {
            [0, 0, 0, 0, 0] => EndingKind::Kings,
            [0, 1, 0, 0, 0] => EndingKind::Knight,
            [0, 0, 1, 0, 0] => EndingKind::Bishop,
            [0, 0, _, 0, 0] if position.is_dead() => EndingKind::BishopsOfOneColour,
            [0, 2, 0, 0, 0] => EndingKind::TwoKnights,
            [1, 0, 0, 0, 0] => EndingKind::Pawn,
            [0, 0, 0, 0, 1] => EndingKind::Queen,
            [0, 0, 0, 1, 0] => EndingKind::Rook,
            [0, 0, 2, 0, 0] => EndingKind::TwoBishops,
            [0, 1, 1, 0, 0] => EndingKind::BishopAndKnight,
            [1, 0, 1, 0, 0] if (position.role(Role::Pawn) & rook_files).any() => {
                EndingKind::BishopAndRookPawn
            }
            _ if suspects::is_wrong_corner(strong, position) => EndingKind::WrongCorner,
            _ => EndingKind::Other,
        };
        Some(Self { kind, strong })
    }

    /// The side that plays against a lone king, or `None` if each side has a minor piece.
    pub(super) fn attacker(self) -> Option<Color> {
        (self.kind != EndingKind::MinorEach).then_some(self.strong)
    }

    pub(super) fn name(self) -> &'static str {
        match self.kind {
            EndingKind::Kings => "KK",
            EndingKind::Knight => "KNK",
            EndingKind::Bishop => "KBK",
            EndingKind::BishopsOfOneColour => "bishops of one colour",
            EndingKind::MinorEach => "minor piece against minor piece",
            EndingKind::TwoKnights => "KNNK",
            EndingKind::Pawn => "KPK",
            EndingKind::BishopAndRookPawn => "KBPK, bishop and rook pawn",
            EndingKind::Queen => "KQK",
            EndingKind::Rook => "KRK",
            EndingKind::TwoBishops => "KBBK",
            EndingKind::BishopAndKnight => "KBNK",
            EndingKind::WrongCorner => "fortress, rook pawns without the right bishop",
            EndingKind::Other => "lone king",
        }
    }

    pub(super) fn verdict(self, position: &Position) -> Option<Verdict> {
        match self.kind {
            EndingKind::Kings
            | EndingKind::Knight
            | EndingKind::Bishop
            | EndingKind::BishopsOfOneColour => Some(Verdict::DRAW),
            // No piece can attack the corner square. The lone king can always return to it, or
            // capture a pawn that promotes there.
            EndingKind::WrongCorner => Some(Verdict::DRAW),
            EndingKind::MinorEach | EndingKind::TwoKnights => {
                drawn_unless_mate_is_at_hand(position)
            }
            EndingKind::Pawn | EndingKind::BishopAndRookPawn if self.is_bitbase_win(position) => {
                self.win_within(LONGEST_WITH_A_PAWN, position)
            }
            EndingKind::Pawn | EndingKind::BishopAndRookPawn => Some(Verdict::DRAW),
            EndingKind::BishopAndKnight => {
                match bishop_knight::plies_to_mate(self.strong, position) {
                    Some(0) => None,
                    // There are no pawns to reset the halfmove clock, so a mate that comes too late
                    // is a draw.
                    Some(plies) => self.win_within(plies, position).or(Some(Verdict::DRAW)),
                    None => Some(Verdict::DRAW),
                }
            }
            _ => self.verdict_on_mating_material(position),
        }
    }

    /// An evaluation for the side to move that replaces the network's, or `None` to keep the
    /// network's.
    pub(super) fn evaluate(self, position: &Position) -> Option<Score> {
        let score = match self.kind {
            EndingKind::MinorEach | EndingKind::TwoKnights => {
                return Some(self.verdict(position)?.score);
            }
            // Evaluations are cached in the TT, whose key does not include the halfmove clock. So
            // this cannot use `verdict`, which depends on the clock.
            EndingKind::BishopAndKnight => bishop_knight::plies_to_mate(self.strong, position)
                .map_or(Score::DRAW, |plies| mating::counting_down(plies, self.strong, position)),
            _ if self.verdict(position) == Some(Verdict::DRAW) => Score::DRAW,
            _ if mating::can_force_mate(position) => mating::towards_mate(self.strong, position),
            EndingKind::Other if !self.has_winning_pawn(position) => return None,
            _ => mating::towards_promotion(self.strong, position),
        };
        Some(if position.side_to_move() == self.strong { score } else { -score })
    }

    fn verdict_on_mating_material(self, position: &Position) -> Option<Verdict> {
        let lone_king = position.king(!self.strong);
        let lone_king_moves = position.side_to_move() != self.strong;
        if lone_king_moves {
            let steps = attacks::king(lone_king) & !Threats::new(position, Magic).all;
            if steps.is_empty() {
                return (!position.in_check()).then_some(Verdict::DRAW);
            }
            if self.kind != EndingKind::Other && (steps & position.occupied()).any() {
                return Some(Verdict::DRAW);
            }
        }
        // A lone king near the bishops may fork or trap one, so such positions are left to the
        // search.
        let safe_distance = 3 + u8::from(lone_king_moves);
        let is_safe = |piece: Square| piece.distance(lone_king) >= safe_distance;
        match self.kind {
            EndingKind::Queen => self.win_within(LONGEST_KQK, position),
            EndingKind::Rook => self.win_within(LONGEST_KRK, position),
            EndingKind::TwoBishops if position.role(Role::Bishop).into_iter().all(is_safe) => {
                self.win_within(LONGEST_KBBK, position)
            }
            _ => None,
        }
    }

    /// A winning verdict if `plies` more half-moves fit within the fifty-move rule, or else `None`.
    fn win_within(self, plies: u16, position: &Position) -> Option<Verdict> {
        let win = Verdict::at_least(Verdict::KNOWN_WIN, self.strong, position.side_to_move());
        (position.halfmove_clock() <= 100 - plies).then_some(win)
    }

    fn is_bitbase_win(self, position: &Position) -> bool {
        let (pawn, bishop) = (position.role(Role::Pawn), position.role(Role::Bishop));
        self.wins_with(pawn.single(), bishop.first(), position)
    }

    /// Whether one of the pawns would win as KPK, without the other pieces. Such a position must be
    /// scored as a win, or the search would give the other pieces away to reach a bitbase win.
    fn has_winning_pawn(self, position: &Position) -> bool {
        position.role(Role::Pawn).into_iter().any(|pawn| self.wins_with(pawn, None, position))
    }

    fn wins_with(self, pawn: Square, bishop: Option<Square>, position: &Position) -> bool {
        let men = Men { king: position.king(self.strong), pawn, bishop };
        bitbase::wins(self.strong, men, position.king(!self.strong), position.side_to_move())
    }
}

/// The verdict for material that can mate a king on the edge but cannot force mate, such as two
/// knights. It is a draw unless the side to move has a mate in one. A position that is already mate
/// is left to the search.
fn drawn_unless_mate_is_at_hand(position: &Position) -> Option<Verdict> {
    let us = position.side_to_move();
    if position.is_checkmate() {
        return None;
    }
    let edges = Bitboard::BACK_RANKS | Bitboard::file(0) | Bitboard::file(7);
    let mates = edges.contains(position.king(!us))
        && position.legal_moves().into_iter().any(|mv| position.after(mv).is_checkmate());
    if mates && position.halfmove_clock() < 100 {
        Some(Verdict::at_least(Verdict::KNOWN_WIN, us, us))
    } else {
        Some(Verdict::DRAW)
    }
}
