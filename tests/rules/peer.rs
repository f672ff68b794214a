//! The public accessors and parsers, compared with shakmaty's.

use crate::samples::{Dice, SAMPLES, seeded};
use proptest::prelude::*;
use ravelin::{Bitboard, Color, Game, Move, Piece, Position, Role, Square, Variant};
use shakmaty::{CastlingMode, Chess, EnPassantMode::Legal, Position as _, PositionError};
use shakmaty::{attacks, fen::Fen, uci::UciMove, zobrist::Zobrist64};
use std::collections::{BTreeSet, HashMap};

fn read(fen: &str) -> Option<Chess> {
    let chess = fen.parse::<Fen>().ok()?.into_position(CastlingMode::Chess960);
    chess.or_else(PositionError::ignore_too_much_material).ok()
}

/// Every `step`th sample in both libraries. shakmaty refuses checks that no move could have given.
fn pairs(step: usize) -> impl Iterator<Item = (Position, Chess)> {
    let positions = SAMPLES.iter().step_by(step).map(|sample| sample.position);
    let pairs: Vec<_> = positions.filter_map(|it| Some((it, read(&it.to_fen())?))).collect();
    assert!(pairs.len() > SAMPLES.len() / step * 3 / 4);
    pairs.into_iter()
}

fn their_square(square: Square) -> shakmaty::Square {
    square.name().parse().unwrap()
}

fn their_piece(piece: Piece) -> shakmaty::Piece {
    shakmaty::Piece::from_char(piece.letter()).unwrap()
}

fn their_color(color: Color) -> shakmaty::Color {
    their_piece(Role::King.of(color)).color
}

fn our_names(moves: impl IntoIterator<Item = Move>) -> BTreeSet<String> {
    moves.into_iter().map(|mv| mv.to_uci(Variant::Chess960)).collect()
}

fn their_names(moves: impl IntoIterator<Item = shakmaty::Move>) -> BTreeSet<String> {
    moves.into_iter().map(|mv| mv.to_uci(CastlingMode::Chess960).to_string()).collect()
}

#[test]
fn pieces_and_attacks_agree() {
    for (position, chess) in pairs(11) {
        let board = chess.board();
        assert_eq!(position.occupied().0, board.occupied().0);
        for (square, theirs) in Square::all().map(|it| (it, their_square(it))) {
            assert_eq!(position.piece_on(square).map(their_piece), board.piece_at(theirs));
            assert_eq!(position.role_on(square), position.piece_on(square).map(|it| it.role));
            assert_eq!(position.attacks_from(square).0, board.attacks_from(theirs).0);
            for color in Color::ALL {
                let attackers = board.attacks_to(theirs, their_color(color), board.occupied());
                assert_eq!(position.attackers_of(square, color).0, attackers.0, "{position}");
            }
        }
        for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|it| it.of(color))) {
            let (Piece { color, role }, theirs) = (piece, their_piece(piece));
            assert_eq!(position.pieces(color, role).0, board.by_piece(theirs).0);
            assert_eq!(position.side(color).0, board.by_color(theirs.color).0);
            assert_eq!(position.role(role).0, board.by_role(theirs.role).0);
            let (king, occupied) = (position.king(color), position.occupied());
            assert_eq!(Some(their_square(king)), board.king_of(theirs.color));
            let attacked = attacks::attacks(their_square(king), theirs, board.occupied());
            assert_eq!(piece.attacks(king, occupied).0, attacked.0);
        }
    }
}

#[test]
fn checks_pins_rights_and_keys_agree() {
    for (position, chess) in pairs(2) {
        assert_eq!(position.checkers().0, chess.checkers().0, "{position}");
        assert_eq!(position.castling_rooks().0, chess.castles().castling_rights().0);
        assert_eq!(position.en_passant().map(their_square), chess.ep_square(Legal));
        assert_eq!(position.polyglot_key(), chess.zobrist_hash::<Zobrist64>(Legal).0);
        assert_eq!(position.is_dead(), chess.is_insufficient_material(), "{position}");
        assert_eq!(position.is_stalemate(), chess.is_stalemate(), "{position}");
        assert_eq!(position.is_checkmate(), chess.is_checkmate(), "{position}");

        // A piece is pinned if taking it off the board adds a check.
        let (board, king) = (chess.board(), chess.board().king_of(chess.turn()).unwrap());
        let checkers = |gone| board.attacks_to(king, !chess.turn(), board.occupied().without(gone));
        let pinned = chess.us().into_iter().filter(|&it| checkers(it) != chess.checkers());
        assert_eq!(position.pinned().0, pinned.collect::<shakmaty::Bitboard>().0, "{position}");

        let mut flipped = chess.to_setup(Legal);
        flipped.mirror();
        let flipped = Fen::try_from_setup(flipped).unwrap().to_string();
        assert_eq!(Position::from_fen(&flipped, Variant::Chess960), Ok(position.color_flipped()));
    }
}

#[test]
fn lists_of_moves_and_their_results_agree() {
    for (position, chess) in pairs(7) {
        let legal = chess.legal_moves();
        let (noisy, quiet): (Vec<shakmaty::Move>, Vec<_>) =
            legal.iter().partition(|mv| mv.is_capture() || mv.is_promotion());
        assert_eq!(position.move_count(), legal.len(), "{position}");
        assert_eq!(our_names(position.noisy_moves()), their_names(noisy), "{position}");
        assert_eq!(our_names(position.quiet_moves()), their_names(quiet), "{position}");
        assert_eq!(our_names(position.move_list()), their_names(legal), "{position}");

        for mv in position.move_list() {
            let theirs = mv.to_uci(Variant::Chess960).parse::<UciMove>().unwrap();
            let theirs = theirs.to_move(&chess).unwrap();
            assert_eq!(their_piece(position.mover(mv)).role, theirs.role());
            assert_eq!(position.victim(mv).map(Role::letter), theirs.capture().map(|it| it.char()));
            let mut next = chess.clone();
            next.play_unchecked(theirs);
            let fen = Fen::from_position(&next, Legal).to_string();
            let next = Position::from_fen(&fen, Variant::Chess960).unwrap();
            assert_eq!((position.play_unchecked(mv), position.try_play(mv)), (next, Some(next)));
        }
    }
}

#[test]
fn a_null_move_swaps_the_turn() {
    for (position, chess) in pairs(5) {
        let Some(passed) = position.play_null() else {
            assert!(chess.is_check());
            continue;
        };
        let swapped = chess.swap_turn().or_else(PositionError::ignore_too_much_material).unwrap();
        let fen = Fen::from_position(&swapped, Legal).to_string();
        let swapped = Position::from_fen(&fen, Variant::Chess960).unwrap();
        assert_eq!(passed.without_counters(), swapped.without_counters());
        assert_eq!(passed.halfmove_clock(), position.halfmove_clock() + 1);
    }
}

#[test]
fn exactly_the_legal_moves_are_found_and_parsed() {
    let is_rare =
        |it: &Position| it.move_list().iter().any(|mv| mv.is_castle() || mv.is_en_passant());
    let rare = pairs(3).filter(|(position, _)| is_rare(position)).step_by(3);
    for (position, chess) in pairs(211).chain(rare) {
        let legal = chess.legal_moves();
        let mut names = their_names(legal.clone());
        let mut found = BTreeSet::new();
        for from in position.occupied() {
            let promotes = position.role_on(from) == Some(Role::Pawn) && from.rank() % 5 == 1;
            let roles = Role::ALL.map(Some).into_iter().take(if promotes { 6 } else { 2 });
            for (role, to) in
                roles.chain([None]).flat_map(|it| Square::all().map(move |to| (it, to)))
            {
                let Some(mv) = position.find_move(from, to, role) else { continue };
                let text = format!("{from}{to}{}", String::from_iter(role.map(Role::letter)));
                assert_eq!(position.parse_uci(&text, Variant::Standard), Ok(mv));
                let is_named = mv.to_uci(Variant::Chess960) == text;
                assert_eq!(position.parse_uci(&text, Variant::Chess960).is_ok(), is_named);
                found.insert(text);
            }
        }
        // Castling from the squares of standard chess has a second name.
        let is_usual = |mv: &&shakmaty::Move| {
            let files = [mv.from().unwrap().file(), mv.to().file()].map(shakmaty::File::char);
            mv.is_castle() && matches!(files, ['e', 'a' | 'h'])
        };
        let usual = legal.iter().filter(is_usual);
        names.extend(usual.map(|mv| mv.to_uci(CastlingMode::Standard).to_string()));
        assert_eq!(found, names, "{position}");
    }
}

#[test]
fn a_fen_of_standard_chess_is_written_alike() {
    let mut text = String::new();
    for (position, chess) in
        pairs(3).filter(|(position, _)| position.variant() == Variant::Standard)
    {
        text.clear();
        position.append_fen(&mut text);
        assert_eq!(text, Fen::from_position(&chess, Legal).to_string());
    }
    let longest = "rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w KQkq - 10000 65535";
    assert_eq!(longest.parse::<Position>().unwrap().to_fen(), longest);
}

#[test]
fn only_the_counters_part_positions_with_one_key() {
    let mut by_key = HashMap::new();
    for (position, chess) in pairs(1) {
        let bare = (position.without_counters(), chess.zobrist_hash::<Zobrist64>(Legal));
        assert_eq!(*by_key.entry(position.zobrist_key()).or_insert(bare), bare);
    }
}

#[test]
fn undoing_moves_restores_every_position_and_its_repetitions() {
    let mut dice = Dice::new(5);
    for sample in SAMPLES.iter().step_by(23) {
        let (mut game, mut line) = (Game::new(sample.position), vec![sample.position]);
        for _ in 0..40 {
            let mut moves = game.position().legal_moves();
            if dice.below(2) == 0 && moves.iter().any(|mv| mv.is_noisy() || mv.is_castle()) {
                moves.retain(|mv| mv.is_noisy() || mv.is_castle());
            }
            if let Some(mv) = dice.pick(&moves).filter(|_| dice.below(5) < 3) {
                game.play(mv).unwrap();
                line.push(line[line.len() - 1].play(mv));
            } else if game.undo().is_some() {
                line.pop();
            }
            let now = line[line.len() - 1];
            let times = line.iter().filter(|it| it.without_counters() == now.without_counters());
            assert_eq!((*game.position(), game.occurrences()), (now, times.count()));
        }
        assert!(game.positions().eq(line));
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn sets_and_squares_agree(bits: u64, a in 0..64_usize, b in 0..64_usize) {
        let (set, theirs) = (Bitboard(bits), shakmaty::Bitboard(bits));
        prop_assert_eq!((set.flip().0, set.mirror().0), (theirs.flip_vertical().0, theirs.flip_horizontal().0));
        prop_assert_eq!((set.first().map(their_square), set.last().map(their_square)), (theirs.first(), theirs.last()));
        prop_assert_eq!(set.into_iter().len(), theirs.count());
        prop_assert!(set.into_iter().map(their_square).eq(theirs));

        let [a, b] = [a, b].map(Square::from_index);
        let [their_a, their_b] = [a, b].map(their_square);
        prop_assert_eq!(their_a as usize, a.index());
        prop_assert_eq!(u32::from(a.distance(b)), their_a.distance(their_b));
        prop_assert_eq!(Bitboard::between(a, b).0, attacks::between(their_a, their_b).0);
        prop_assert!(a == b || Bitboard::line(a, b).0 == attacks::ray(their_a, their_b).0);
    }

    /// A board with a few characters put in, taken out or changed is refused by both, or read alike.
    #[test]
    fn damaged_boards_are_read_alike(
        sample in 0..SAMPLES.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..2_usize, "[pnQ1-9/x]?"), 1..3),
    ) {
        let fen = SAMPLES[sample].position.to_fen();
        let mut board = fen.split(' ').next().unwrap().to_owned();
        for (place, len, text) in edits {
            let at = place.index(board.len());
            board.replace_range(at..at + len, &text);
        }
        let fen = format!("{board} w - - 0 1");
        match (fen.parse::<Position>(), board.parse::<shakmaty::Board>()) {
            (Ok(position), Ok(theirs)) => prop_assert_eq!(position.to_fen(), format!("{theirs} w - - 0 1")),
            (Err(ravelin::FenError::Setup(_)), theirs) => prop_assert!(theirs.is_ok(), "{}", fen),
            (ours, theirs) => prop_assert!(ours.is_err() && theirs.is_err(), "{}", fen),
        }
    }
}
