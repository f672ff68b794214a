//! Boards drawn in text, for `d` and `eval`.

use crate::attacks::fills;
use crate::board::Position;
use crate::endgame::{RootRanking, Wdl};
use crate::engine::Breakdown;
use crate::eval::Value;
use crate::types::{Bitboard, Move, Piece, Role, Square};

/// The board, its FEN, its key, the pieces that give check, and where a knight can fork.
pub fn position(position: &Position) -> String {
    let list = |squares: Bitboard| -> String {
        squares.into_iter().map(|square| format!(" {square}")).collect()
    };
    format!(
        "{}\n\nFen: {}\nKey: {:016X}\nCheckers:{}\nKnight forks:{}",
        grid(3, |square| [letter(position, square)]),
        position.to_fen(),
        position.key().0,
        list(position.checkers()),
        list(knight_forks(position)),
    )
}

/// The squares to which a knight can move now, and from which it would attack at least two of the
/// enemy's king, queens and rooks.
fn knight_forks(position: &Position) -> Bitboard {
    let heavy = position.role(Role::King) | position.straight_sliders();
    let forks = fills::knight_forks(heavy & position.side(!position.side_to_move()));
    let moves = position.legal_moves().into_iter();
    let knight_moves = moves.filter(|&mv| position.mover(mv).role == Role::Knight);
    knight_moves.map(Move::to).collect::<Bitboard>() & forks
}

/// The board with what each piece contributes, and the evaluation that results.
pub fn breakdown(breakdown: &Breakdown) -> String {
    let cell = |square: Square| {
        let contribution = breakdown.contributions[square.index()];
        [letter(&breakdown.position, square), contribution.map(pawns).unwrap_or_default()]
    };
    let verdict = |ranking: &RootRanking| {
        let mover = breakdown.position.side_to_move();
        let result = match ranking.wdl {
            Wdl::Win => format!("{mover} wins"),
            Wdl::Draw => "draw".to_owned(),
            Wdl::Loss => format!("{} wins", !mover),
        };
        let distance = ranking.distance.map(|plies| format!(", {}", distance(plies)));
        format!("\nTablebases: {result}{}", distance.unwrap_or_default())
    };
    format!(
        "{}\n\nNetwork: {}\nEndgame: {}{}\nEvaluation: {} (in pawns, from White's side)",
        grid(7, cell),
        pawns(breakdown.network),
        breakdown.knowledge.as_deref().unwrap_or("nothing special applies"),
        breakdown.tablebases.as_ref().map(verdict).unwrap_or_default(),
        pawns(breakdown.total),
    )
}

/// A tablebase distance (DTZ), with an explanation for the user.
pub fn distance(plies: i32) -> String {
    format!("DTZ {plies} (half-moves to a capture, pawn move or mate)")
}

fn letter(position: &Position, square: Square) -> String {
    position.piece_on(square).map(Piece::letter).into_iter().collect()
}

fn pawns(centipawns: i32) -> String {
    format!("{:+}", Value::Centipawns(centipawns))
}

/// A board seen from White's side, with `ROWS` rows of `width` characters on each square.
fn grid<const ROWS: usize>(width: usize, cell: impl Fn(Square) -> [String; ROWS]) -> String {
    let rule = format!("  {}+", format!("+{}", "-".repeat(width)).repeat(8));
    let mut lines = vec![rule.clone()];
    for rank in (0..8).rev() {
        let cells: Vec<_> = (0..8).map(|file| cell(Square::new(file, rank))).collect();
        for row in 0..ROWS {
            let label = if row == 0 { char::from(b'1' + rank) } else { ' ' };
            let texts: String =
                cells.iter().map(|cell| format!("|{:^width$}", cell[row])).collect();
            lines.push(format!("{label} {texts}|"));
        }
        lines.push(rule.clone());
    }
    let files: String = ('a'..='h').map(|file| format!(" {file:^width$}")).collect();
    lines.push(format!("  {}", files.trim_end()));
    lines.join("\n")
}
