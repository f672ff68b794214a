//! FEN, EPD, UCI moves and squares.

use super::input::{Samples, versus};
use crate::harness::checksum;
use crate::ratio::compare;
use ravelin::{Epd, Position, Square, Variant};
use shakmaty::fen::{self, Fen};
use shakmaty::{CastlingMode, Chess, EnPassantMode::Legal, Position as _, uci::UciMove};
use std::fmt::Write;
use std::hint::black_box;

pub fn bench(samples: &Samples) {
    parsing(samples);
    printing(samples);
}

fn parsing(Samples { ours, theirs }: &Samples) {
    let fens: Vec<_> = ours.iter().map(|(position, _)| position.to_fen()).collect();
    let read = |fen: &str| black_box(&fen.parse::<Position>().unwrap()).occupied().0;
    let peer = |fen: &str| {
        let chess = Fen::from_ascii(fen.as_bytes()).unwrap().into_position(CastlingMode::Standard);
        black_box::<&Chess>(&chess.unwrap()).board().occupied().0
    };
    let (read, peer) = (|| checksum!(fens, |it| read(it)), || checksum!(fens, |it| peer(it)));
    compare("fen-parse", "shakmaty", fens.len(), read, peer);

    let epds: Vec<_> = fens.iter().map(|fen| fen.rsplitn(3, ' ').last().unwrap()).collect();
    let read = |epd: &str| black_box(&epd.parse::<Epd>().unwrap()).position().occupied().0;
    let peer = |epd: &str| {
        let epd = fen::Epd::from_ascii(epd.as_bytes()).unwrap();
        black_box::<&Chess>(&epd.into_position(CastlingMode::Standard).unwrap())
            .board()
            .occupied()
            .0
    };
    let (read, peer) = (|| checksum!(epds, |it| read(it)), || checksum!(epds, |it| peer(it)));
    compare("epd-parse", "shakmaty", epds.len(), read, peer);

    let parsed: Vec<Epd> = epds.iter().map(|epd| epd.parse().unwrap()).collect();
    let peers: Vec<fen::Epd> = epds.iter().map(|epd| epd.parse().unwrap()).collect();
    let print = || checksum!(parsed, |epd| black_box(epd.to_string()).len() as u64);
    let peer = || checksum!(peers, |epd| black_box(epd.to_string()).len() as u64);
    compare("epd-print", "shakmaty", epds.len(), print, peer);

    let moves: Vec<_> = ours.iter().map(|(_, mv)| mv.to_string()).collect();
    let (ours, theirs): (Vec<_>, Vec<_>) =
        (ours.iter().zip(&moves).collect(), theirs.iter().zip(&moves).collect());
    let read = || {
        checksum!(ours, |((position, _), text)| {
            position.parse_uci(text, Variant::Standard).unwrap().to().index() as u64
        })
    };
    let peer = || {
        checksum!(theirs, |((chess, _), text)| {
            UciMove::from_ascii(text.as_bytes()).unwrap().to_move(chess).unwrap().to() as u64
        })
    };
    compare("uci-parse", "shakmaty", moves.len(), read, peer);

    let read = || checksum!(moves, |it| it[..2].parse::<Square>().unwrap().index() as u64);
    let peer = || checksum!(moves, |it| it[..2].parse::<shakmaty::Square>().unwrap() as u64);
    compare("square-parse", "shakmaty", moves.len(), read, peer);
}

/// The length of what `write` puts into the emptied `text`.
pub(super) fn written<T>(text: &mut String, write: impl FnOnce(&mut String) -> T) -> usize {
    text.clear();
    write(text);
    black_box(text).len()
}

fn printing(samples: &Samples) {
    let (ours, theirs) = (&mut String::new(), &mut String::new());
    versus!("fen-print", samples, |(position, _)| black_box(position.to_fen()).len(), |(
        chess,
        _,
    )| {
        black_box(Fen::from_position(chess, Legal).to_string()).len()
    },);
    versus!(
        "fen-append",
        samples,
        |(position, _)| written(ours, |text| position.append_fen(text)),
        |(chess, _)| written(theirs, |text| Fen::from_position(chess, Legal)
            .append_to_string(text)),
    );
    versus!("uci-print", samples, |(_, mv)| black_box(mv.to_uci(Variant::Standard)).len(), |(
        _,
        mv,
    )| {
        black_box(mv.to_uci(CastlingMode::Standard).to_string()).len()
    },);
    versus!("uci-display", samples, |(_, mv)| written(ours, |text| write!(text, "{mv}")), |(
        _,
        mv,
    )| {
        written(theirs, |text| write!(text, "{}", mv.to_uci(CastlingMode::Standard)))
    },);
    versus!(
        "uci-append",
        samples,
        |(_, mv)| written(ours, |text| mv.append_uci(Variant::Standard, text)),
        |(_, mv)| written(theirs, |text| mv.to_uci(CastlingMode::Standard).append_to_string(text)),
    );
}
