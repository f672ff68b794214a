//! Questions about a position, answered by cozy-chess.

use cozy_chess::util::parse_uci_move;
use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};
use serde_json::Value;

pub const POINTS: [i32; 6] = [1, 3, 3, 5, 9, 100];

pub fn parse(board: &Board, mv: &Value) -> Move {
    parse_uci_move(board, mv["uci"].as_str().unwrap()).unwrap()
}

pub fn after(board: &Board, moves: &[Value]) -> Board {
    let mut board = board.clone();
    for mv in moves {
        board.play(parse(&board, mv));
    }
    board
}

pub fn legal_moves(board: &Board) -> Vec<Move> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

pub fn worth(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, |it| POINTS[it as usize])
}

/// How many pawns' worth of material `side` has more than its opponent.
pub fn lead(board: &Board, side: Color) -> i32 {
    let total = |side| board.colors(side).into_iter().map(|it| worth(board, it)).sum::<i32>();
    total(side) - total(!side)
}

/// The squares that the piece on `from` attacks if those on `removed` are taken away.
pub fn reach(board: &Board, from: Square, removed: BitBoard) -> BitBoard {
    let blockers = board.occupied() & !removed;
    let [diagonal, straight] =
        [cozy_chess::get_bishop_moves, cozy_chess::get_rook_moves].map(|it| it(from, blockers));
    match board.piece_on(from).unwrap() {
        Piece::Pawn => cozy_chess::get_pawn_attacks(from, board.color_on(from).unwrap()),
        Piece::Knight => cozy_chess::get_knight_moves(from),
        Piece::Bishop => diagonal,
        Piece::Rook => straight,
        Piece::Queen => diagonal | straight,
        Piece::King => cozy_chess::get_king_moves(from),
    }
}

pub fn attacks(board: &Board, from: Square, to: Square) -> bool {
    reach(board, from, BitBoard::EMPTY).has(to)
}

pub fn attackers(board: &Board, square: Square, side: Color) -> Vec<Square> {
    board.colors(side).into_iter().filter(|&it| attacks(board, it, square)).collect()
}

/// Whether a piece of the side that has just moved looks through `front` at `behind`.
pub fn is_lined_up(board: &Board, front: Square, behind: Square) -> bool {
    board
        .colors(!board.side_to_move())
        .into_iter()
        .any(|it| !attacks(board, it, behind) && reach(board, it, front.bitboard()).has(behind))
}

/// Whether the piece on `square` is attacked by a cheaper one, or is attacked and undefended.
pub fn is_en_prise(board: &Board, square: Square) -> bool {
    let owner = board.color_on(square).unwrap();
    let is_loose = attackers(board, square, owner).is_empty();
    attackers(board, square, !owner)
        .iter()
        .any(|&it| is_loose || worth(board, it) < worth(board, square))
}

/// The pawns of `side` on the files that are `offsets` away from that of `square`.
pub fn pawns_on_files(board: &Board, side: Color, square: Square, offsets: &[i8]) -> Vec<Square> {
    let is_on_them = |it: &Square| offsets.contains(&(it.file() as i8 - square.file() as i8));
    board.colored_pieces(side, Piece::Pawn).into_iter().filter(is_on_them).collect()
}
