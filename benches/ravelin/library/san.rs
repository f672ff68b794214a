//! Reading and writing SAN.

use super::input::{Samples, versus};
use super::notation::written;
use crate::harness::checksum;
use crate::ratio::compare;
use shakmaty::san::{San, SanPlus};
use std::hint::black_box;

pub fn bench(samples: &Samples) {
    parsing(samples);
    printing(samples);
}

fn parsing(Samples { ours, theirs }: &Samples) {
    let moves: Vec<_> = ours.iter().map(|(position, mv)| position.to_san(*mv)).collect();
    let (ours, theirs): (Vec<_>, Vec<_>) =
        (ours.iter().zip(&moves).collect(), theirs.iter().zip(&moves).collect());
    let read = || {
        checksum!(ours, |((position, _), text)| {
            position.parse_san(text).unwrap().to().index() as u64
        })
    };
    let peer = || {
        checksum!(theirs, |((chess, _), text)| {
            San::from_ascii(text.as_bytes()).unwrap().to_move(chess).unwrap().to() as u64
        })
    };
    compare("san-parse", "shakmaty", moves.len(), read, peer);
}

fn printing(samples: &Samples) {
    let (ours, theirs) = (&mut String::new(), &mut String::new());
    let san = |(chess, mv): &(shakmaty::Chess, _)| SanPlus::from_move(chess.clone(), *mv);
    versus!("san-print", samples, |(position, mv)| black_box(position.to_san(*mv)).len(), |it| {
        black_box(san(it).to_string()).len()
    });
    versus!(
        "san-append",
        samples,
        |(position, mv)| written(ours, |text| position.append_san(*mv, text)),
        |it| written(theirs, |text| san(it).append_to_string(text)),
    );
}
