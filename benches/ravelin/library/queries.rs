//! Questions about a position. Those that only read a field are left out.

use super::input::{Samples, versus};
use ravelin::{Color, Game, Position, Square};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode::Legal, FromSetup, Position as _};
use std::hint::black_box;

pub fn bench(samples: &Samples) {
    moves(samples);
    endings(samples);
    board(samples);
}

fn moves(samples: &Samples) {
    versus!("move-list", samples, |(position, _)| black_box(&position.move_list()).len(), |(
        chess,
        _,
    )| {
        black_box(&chess.legal_moves()).len()
    },);
    versus!(
        "legal-moves",
        samples,
        |(position, _)| black_box(&position.legal_moves()).len(),
        |(chess, _)| black_box(&chess.legal_moves()).len(),
    );
    versus!("move-count", samples, |(position, _)| position.move_count(), |(chess, _)| chess
        .legal_moves()
        .len(),);
    versus!(
        "noisy-moves",
        samples,
        |(position, _)| position.noisy_moves().iter().filter(|mv| mv.is_capture()).count(),
        |(chess, _)| black_box(&chess.capture_moves()).len(),
    );
    versus!("is-legal-move", samples, |(position, mv)| position.is_legal_move(*mv), |(
        chess,
        mv,
    )| chess
        .is_legal(*mv),);
}

fn endings(samples: &Samples) {
    versus!("is-checkmate", samples, |(it, _)| it.is_checkmate(), |(it, _)| it.is_checkmate());
    versus!("is-stalemate", samples, |(it, _)| it.is_stalemate(), |(it, _)| it.is_stalemate());
    versus!("is-dead", samples, |(it, _)| it.is_dead(), |(it, _)| it.is_insufficient_material());
    versus!("outcome", samples, |(position, _)| Game::new(*position).outcome().is_some(), |(
        chess,
        _,
    )| {
        chess.is_game_over() || chess.halfmoves() >= 100
    },);
}

fn board(samples: &Samples) {
    versus!("polyglot-key", samples, |(position, _)| position.polyglot_key(), |(chess, _)| chess
        .zobrist_hash::<Zobrist64>(Legal)
        .0,);
    versus!(
        "attackers-of",
        samples,
        |(position, mv)| position.attackers_of(mv.to(), Color::White).0,
        |(chess, mv)| chess
            .king_attackers(mv.to(), shakmaty::Color::White, chess.board().occupied())
            .0,
    );
    versus!("attacks-from", samples, |(position, mv)| position.attacks_from(mv.from()).0, |(
        chess,
        mv,
    )| {
        chess.board().attacks_from(mv.from().unwrap()).0
    },);
    versus!(
        "piece-on",
        samples,
        |(position, _)| Square::all().filter_map(|it| black_box(position.piece_on(it))).count(),
        |(chess, _)| {
            shakmaty::Square::ALL
                .iter()
                .filter_map(|&it| black_box(chess.board().piece_at(it)))
                .count()
        },
    );
    versus!(
        "setup-round-trip",
        samples,
        |(position, _)| black_box(&position.to_setup().into_position()).is_ok(),
        |(chess, _)| black_box(&Chess::from_setup(chess.to_setup(Legal), CastlingMode::Standard))
            .is_ok(),
    );
    versus!(
        "color-flipped",
        samples,
        |(position, _)| black_box(&position.color_flipped()).occupied().0,
        |(chess, _)| {
            let flipped =
                Chess::from_setup(chess.to_setup(Legal).into_mirrored(), CastlingMode::Standard);
            black_box(&flipped).as_ref().unwrap().board().occupied().0
        },
    );
    versus!("start", samples, |_| black_box(&Position::start()).occupied().0, |_| black_box(
        &Chess::default()
    )
    .board()
    .occupied()
    .0,);
}
