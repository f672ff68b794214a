//! Reads a review's sentence as a person would: it plays the moves that the sentence gives, and
//! looks on the board for what the sentence says.

use super::board::{
    self, after, attackers, attacks, is_en_prise, is_lined_up, legal_moves, pawns_on_files, worth,
};
use crate::run::items;
use cozy_chess::{BitBoard, Board, Color, GameStatus, Move, Piece, Square};
use serde_json::Value;

const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// A marked move, and one of its two lines.
struct Scene<'a> {
    /// The position before the marked move.
    origin: &'a Board,
    start: Board,
    line: &'a [Value],
    /// The side that moves first in the line, and so gains from it.
    winner: Color,
    /// The position at the end of the other line.
    other_end: Board,
}

/// A part of a sentence, with the position that it speaks of.
struct Moment<'a> {
    scene: &'a Scene<'a>,
    /// The number of moves of the line that have been played.
    plies: usize,
    board: Board,
    /// The squares that the part names, in order.
    squares: Vec<Square>,
}

/// Checks the reason for the marked move `mv`, and returns the phrases whose claims were checked.
pub fn check(before: &Board, mv: &Value) -> Vec<&'static str> {
    let reason = mv["reason"].as_str().unwrap().trim_end_matches('.');
    let reason = reason[..1].to_lowercase() + &reason[1..];
    let played = after(before, std::slice::from_ref(mv));
    let (line, refutation) = (items(&mv["line"]), items(&mv["refutation"]));
    let context = format!("{before}: {} {reason} {line:?} {refutation:?}", mv["san"]);
    let mut checked = Vec::new();
    for clause in reason.split("; that ").next().unwrap().split("; it also ") {
        let is_missed = clause.starts_with("misses") || clause.starts_with("fails");
        let mut lines = [(played.clone(), refutation), (before.clone(), line)];
        lines.rotate_left(usize::from(is_missed));
        let [(start, line), (other_start, other)] = lines;
        let (winner, other_end) = (start.side_to_move(), after(&other_start, other));
        let scene = Scene { origin: before, start, line, winner, other_end };
        let found = scene.check(clause).unwrap_or_else(|claim| panic!("{claim}: {context}"));
        assert_eq!(found.is_empty(), items(&mv["themes"]).is_empty(), "{context}");
        checked.extend(found);
    }
    checked
}

impl Scene<'_> {
    fn check(&self, clause: &str) -> Result<Vec<&'static str>, String> {
        let (mut checked, mut plies) = (Vec::new(), 0);
        for (index, section) in clause.split(": ").enumerate() {
            // The details after the colon give the line from its start, unless they go on with "it".
            plies *= usize::from(index == 0 || section.starts_with("it "));
            for part in section.split(", and ") {
                let squares = self.read(part, &mut plies)?;
                let board = after(&self.start, &self.line[..plies]);
                let moment = Moment { scene: self, plies, board, squares };
                let claims = OUTCOMES.iter().chain(&TACTICS).chain(&FLAWS);
                for (phrase, holds) in claims {
                    let Some((_, rest)) = part.split_once(phrase) else { continue };
                    holds(&moment, rest).then(|| checked.push(*phrase)).ok_or(*phrase)?;
                }
            }
        }
        Ok(checked)
    }

    /// Plays the moves of `part`, checks that each piece stands where it says, and returns the squares.
    fn read(&self, part: &str, plies: &mut usize) -> Result<Vec<Square>, String> {
        let words: Vec<&str> = ["", ""]
            .into_iter()
            .chain(part.split([' ', ',', '(', ')']).filter(|it| !it.is_empty()))
            .collect();
        let mut squares = Vec::new();
        for &[name, link, word] in words.array_windows() {
            let is_square =
                ["on", "of", "guard", "to", "reached"].contains(&link) && name != "threat";
            if let Some(square) = word.parse().ok().filter(|_| is_square) {
                squares.push(square);
                // A piece that the last move takes is named where it stood before.
                let stands = |plies: usize| {
                    after(&self.start, &self.line[..plies])
                        .piece_on(square)
                        .map(|it| NAMES[it as usize])
                };
                if NAMES.contains(&name)
                    && ![*plies, plies.saturating_sub(1)].map(stands).contains(&Some(name))
                {
                    return Err(format!("{name} on {square}"));
                }
            } else if name != "threat" && self.line.get(*plies).is_some_and(|it| it["san"] == word)
            {
                *plies += 1;
            }
        }
        Ok(squares)
    }

    fn end(&self) -> Board {
        after(&self.start, self.line)
    }

    /// The material that the winner has gained on `board` since the position before the marked move.
    fn gain(&self, board: &Board) -> i32 {
        board::lead(board, self.winner) - board::lead(self.origin, self.winner)
    }

    fn checks(&self) -> usize {
        (1..=self.line.len())
            .step_by(2)
            .filter(|&it| !after(&self.start, &self.line[..it]).checkers().is_empty())
            .count()
    }
}

impl Moment<'_> {
    /// The last move, or else the first move of the line, with the position before it.
    fn last(&self) -> (Board, Move) {
        let ply = self.plies.saturating_sub(1);
        let before = after(&self.scene.start, &self.scene.line[..ply]);
        let mv = board::parse(&before, &self.scene.line[ply]);
        (before, mv)
    }

    fn loser(&self) -> Color {
        !self.scene.winner
    }

    /// Whether the line wins exactly what `words` start with, such as `a rook for two pawns`.
    fn wins(&self, words: &str) -> bool {
        let words = [" after ", " with ", " (", " by "]
            .iter()
            .fold(words, |it, end| it.split(end).next().unwrap());
        let gain = self.scene.gain(&self.scene.end());
        let (mut sum, mut sign, mut count) = (0, 1, 1);
        for word in words.split([' ', ',']) {
            let points = match word.trim_end_matches('s') {
                "piece" => Some(3),
                "exchange" => Some(2),
                name => NAMES.iter().position(|&it| it == name).map(|it| board::POINTS[it]),
            };
            sum += sign * count * points.unwrap_or(0);
            sign = if word == "for" { -1 } else { sign };
            count = ["two", "three"]
                .iter()
                .position(|&it| it == word)
                .map_or(word.parse().unwrap_or(1), |it| it as i32 + 2);
        }
        // "Loses time" and "loses the right to castle" are not about material.
        words.starts_with("time")
            || words.starts_with("the right")
            || (gain > 0 && (words == "material" || gain == sum))
    }

    fn takes_undefended(&self, _: &str) -> bool {
        let (before, mv) = self.last();
        mv.to == self.squares[0] && attackers(&before, mv.to, self.loser()).is_empty()
    }

    fn promotes(&self, _: &str) -> bool {
        self.scene.line.iter().step_by(2).any(|it| it["san"].as_str().unwrap().contains('='))
    }

    fn attacks_all(&self, _: &str) -> bool {
        self.squares.len() >= 2
            && self.squares.iter().all(|&it| attacks(&self.board, self.last().1.to, it))
    }

    fn is_pin(&self, _: &str) -> bool {
        let [front, behind] = self.squares[..] else { return false };
        is_lined_up(&self.board, front, behind)
            && worth(&self.board, front) < worth(&self.board, behind)
    }

    /// Whether the first square's piece guards the second square, or the pawn that promotes there.
    fn guards(&self, board: &Board) -> bool {
        let [defender, ward] = self.squares[..] else { return false };
        let pawn = ward.try_offset(0, if self.scene.winner == Color::White { -1 } else { 1 });
        attacks(board, defender, ward)
            || pawn.is_some_and(|it| {
                board.piece_on(it) == Some(Piece::Pawn) && attacks(board, defender, it)
            })
    }

    fn is_trapped(&self, _: &str) -> bool {
        let square = self.squares[0];
        let is_lost = |mv: &Move| {
            let mut then = self.board.clone();
            then.play(*mv);
            !attackers(&then, mv.to, self.scene.winner).is_empty()
                && worth(&self.board, mv.to) < worth(&self.board, square)
        };
        is_en_prise(&self.board, square)
            && legal_moves(&self.board).iter().filter(|it| it.from == square).all(is_lost)
    }

    /// Whether no pawn of the loser is ahead of the first square on the files that are `offsets` away.
    fn is_beyond_pawns(&self, offsets: &[i8]) -> bool {
        let rank = |it: Square| it.rank().relative_to(self.scene.winner) as u8;
        let square = self.squares[0];
        pawns_on_files(&self.board, self.loser(), square, offsets)
            .into_iter()
            .all(|it| rank(it) <= rank(square))
    }

    /// The squares to which the piece on `square` can go without a pawn taking it.
    fn freedom(board: &Board, square: Square) -> usize {
        let owner = board.color_on(square).unwrap();
        let is_safe = |&it: &Square| {
            attackers(board, it, !owner).iter().all(|&it| board.piece_on(it) != Some(Piece::Pawn))
        };
        (board::reach(board, square, BitBoard::EMPTY) & !board.colors(owner))
            .into_iter()
            .filter(is_safe)
            .count()
    }

    fn cover(&self, board: &Board) -> usize {
        let king = board.king(self.loser());
        let near = cozy_chess::get_king_moves(king);
        let is_ahead = |it: &Square| {
            it.rank().relative_to(self.loser()) > king.rank().relative_to(self.loser())
        };
        let pawns =
            pawns_on_files(board, self.loser(), king, &[-1, 0, 1]).into_iter().filter(is_ahead);
        pawns
            .map(|it| {
                usize::from(near.has(it))
                    + usize::from((it.rank() as i8 - king.rank() as i8).abs() <= 2)
            })
            .sum()
    }
}

fn pieces(board: &Board) -> BitBoard {
    board.occupied() & !board.pieces(Piece::Pawn) & !board.pieces(Piece::King)
}

fn can_castle(board: &Board, side: Color) -> bool {
    board.castle_rights(side).short.or(board.castle_rights(side).long).is_some()
}

/// A phrase, and the check of what it claims. The check also gets the words that follow the phrase.
type Claim = (&'static str, fn(&Moment, &str) -> bool);

const OUTCOMES: [Claim; 12] = [
    ("mate in ", |it, rest| {
        let moves: usize = rest.split([' ', ',']).next().unwrap().parse().unwrap();
        it.scene.end().status() == GameStatus::Won && it.scene.line.len() == 2 * moves - 1
    }),
    ("loses ", |it, rest| it.wins(rest)),
    ("which wins ", |it, rest| it.wins(rest)),
    ("pawn promote", |it, rest| it.promotes(rest)),
    ("promotes", |it, rest| it.promotes(rest)),
    (" hanging", |it, rest| {
        it.takes_undefended(rest)
            && it.scene.gain(&it.scene.end()) == worth(&it.scene.start, it.squares[0])
    }),
    ("take back on ", |it, _| {
        it.last().1.to == it.squares[0] && it.scene.gain(&it.scene.end()) > 0
    }),
    ("stalemate", |it, _| {
        it.scene.end().checkers().is_empty() && legal_moves(&it.scene.end()).is_empty()
    }),
    ("perpetual check", |it, _| it.scene.checks() + 1 >= it.scene.line.len().div_ceil(2)),
    // The earlier occurrences may be in the game, so only the last move can be seen to be reversible.
    ("repetition", |it, _| it.scene.end().halfmove_clock() > 0),
    ("the threat of ", |it, _| {
        it.scene.origin.null_move().is_some_and(|passed| passed.is_legal(it.last().1))
    }),
    ("mates on the back rank", |it, _| {
        let rank = cozy_chess::Rank::First.relative_to(it.loser());
        it.board.status() == GameStatus::Won
            && it.board.king(it.loser()).rank() == rank
            && !it.board.checkers().is_disjoint(rank.bitboard())
    }),
];

const TACTICS: [Claim; 15] = [
    ("takes the undefended ", |it, rest| it.takes_undefended(rest)),
    ("with a cheaper piece", |it, _| {
        worth(&it.board, it.squares[0]) < worth(&it.last().0, it.squares[0])
    }),
    ("takes the underdefended ", |it, _| {
        it.last().1.to == it.squares[0]
            && !attackers(&it.last().0, it.squares[0], it.loser()).is_empty()
    }),
    ("forks ", |it, rest| it.attacks_all(rest)),
    (" at once", |it, rest| it.attacks_all(rest)),
    ("pins ", |it, rest| it.is_pin(rest) && attacks(&it.board, it.last().1.to, it.squares[0])),
    ("the pin of ", |it, rest| it.is_pin(rest)),
    ("skewers ", |it, _| {
        is_lined_up(&it.board, it.squares[0], it.squares[1])
            && worth(&it.board, it.squares[0]) > worth(&it.board, it.squares[1])
    }),
    ("discovers a check", |it, _| {
        it.board.checkers().has(it.squares[0]) && it.last().1.to != it.squares[0]
    }),
    ("discovers an attack", |it, _| {
        attacks(&it.board, it.squares[0], it.squares[1])
            && !attacks(&it.last().0, it.squares[0], it.squares[1])
    }),
    ("traps ", |it, rest| it.is_trapped(rest)),
    ("deflects ", |it, _| it.guards(&it.board)),
    ("overloads ", |it, _| {
        it.guards(&it.board) && attacks(&it.board, it.squares[0], it.last().1.to)
    }),
    ("removes ", |it, _| it.last().1.to == it.squares[0] && it.guards(&it.last().0)),
    ("before taking ", |it, _| is_en_prise(&it.last().0, it.squares[0])),
];

const FLAWS: [Claim; 25] = [
    ("strikes at", |it, _| attacks(&it.board, it.squares[0], it.squares[1])),
    ("can no longer castle", |it, _| {
        can_castle(it.scene.origin, it.loser()) && !can_castle(&it.board, it.loser())
    }),
    ("stays in the centre", |it, _| {
        (2..=5).contains(&(it.scene.end().king(it.loser()).file() as u8))
    }),
    ("lost pawn cover", |it, _| it.cover(&it.board) < it.cover(it.scene.origin)),
    ("bear down on", |it, _| {
        let (king, attackers) = it.squares.split_last().unwrap();
        attackers.iter().all(|&from| {
            cozy_chess::get_king_moves(*king).into_iter().any(|to| attacks(&it.board, from, to))
        })
    }),
    ("a series of checks", |it, _| it.scene.checks() >= 2),
    ("further from the centre", |it, _| {
        it.board.king(it.loser()) == it.squares[0] && pieces(&it.board).len() <= 6
    }),
    ("king has advanced", |it, _| it.board.king(it.scene.winner) == it.last().1.to),
    ("a doubled pawn", |it, _| {
        pawns_on_files(&it.board, it.loser(), it.squares[0], &[0]).len() > 1
    }),
    ("an isolated pawn", |it, _| {
        pawns_on_files(&it.board, it.loser(), it.squares[0], &[-1, 1]).is_empty()
    }),
    ("has a passed pawn", |it, _| it.is_beyond_pawns(&[-1, 0, 1])),
    ("passed pawn has reached", |it, _| {
        it.is_beyond_pawns(&[-1, 0, 1]) && it.board.piece_on(it.squares[0]) == Some(Piece::Pawn)
    }),
    ("space in the centre", |it, _| {
        ["d4", "e4", "d5", "e5"].contains(&&*it.last().1.to.to_string())
    }),
    ("hardly a move", |it, _| Moment::freedom(&it.board, it.squares[0]) <= 1),
    ("fewer good squares", |it, _| {
        let from = (it.scene.origin.colors(it.loser()) & !it.board.colors(it.loser()))
            .next_square()
            .unwrap();
        Moment::freedom(&it.board, it.squares[0]) < Moment::freedom(it.scene.origin, from)
    }),
    ("pieces have ", |it, rest| {
        let own = pieces(&it.board) & it.board.colors(it.loser());
        rest.starts_with(&format!(
            "{} moves",
            own.into_iter().map(|square| Moment::freedom(&it.board, square)).sum::<usize>()
        ))
    }),
    ("the seventh rank", |it, _| it.squares[0].rank().relative_to(it.scene.winner) as u8 == 6),
    ("holds the open file", |it, _| {
        it.board.pieces(Piece::Pawn).is_disjoint(it.squares[0].file().bitboard())
    }),
    ("no pawn can attack", |it, _| it.is_beyond_pawns(&[-1, 1])),
    ("still at home", |it, _| {
        it.squares.iter().all(|square| square.rank().relative_to(it.loser()) as u8 == 0)
    }),
    ("has to move", |it, _| {
        is_en_prise(&it.board, it.squares[0]) || attacks(&it.board, it.last().1.to, it.squares[0])
    }),
    ("who has more material", |it, _| {
        board::lead(&it.scene.end(), it.scene.winner) > 0
            && pieces(&it.board).len() + 2 <= pieces(it.scene.origin).len()
    }),
    ("the queens are off", |it, _| {
        it.board.pieces(Piece::Queen).is_empty()
            && !it.scene.other_end.pieces(Piece::Queen).is_empty()
    }),
    ("the pawn ending", |it, _| {
        pieces(&it.board).is_empty() && !pieces(&it.scene.other_end).is_empty()
    }),
    ("has traded a bishop", |it, _| {
        it.scene.origin.colored_pieces(it.loser(), Piece::Bishop).len() == 2
            && it.board.colored_pieces(it.loser(), Piece::Bishop).len() == 1
    }),
];
