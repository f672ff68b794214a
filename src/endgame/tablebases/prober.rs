//! The adapter to `shakmaty-syzygy`. No other file uses that library.
#![allow(unsafe_code)]

use super::{Dtz, Wdl};
use crate::board::Position;
use crate::types::{Color, Square};
use shakmaty::{CastlingMode, Chess, PositionError, Setup};
use shakmaty_syzygy::Tablebase;
use std::io;
use std::path::Path;

pub(super) struct Prober(Tablebase<Chess>);

impl Prober {
    #[cfg(target_pointer_width = "64")]
    pub(super) fn new() -> Self {
        // SAFETY: the files are mapped read-only and must not change while they are in use. Nothing
        // here writes to them, and the manual asks the same of the user.
        let files = unsafe { shakmaty_syzygy::filesystem::MmapFilesystem::new() };
        // Probes read from random offsets, so the system's read-ahead would only keep a slow disk
        // busy.
        Self(Tablebase::with_filesystem(std::sync::Arc::new(files.with_advise_random(true))))
    }

    #[cfg(not(target_pointer_width = "64"))]
    pub(super) fn new() -> Self {
        Self(Tablebase::new())
    }

    pub(super) fn add(&mut self, path: &Path) -> io::Result<()> {
        self.0.add_file(path)
    }

    pub(super) fn wdl(&self, position: &Position) -> Option<Wdl> {
        Some(match self.0.probe_wdl_after_zeroing(&convert(position)?).ok()? {
            shakmaty_syzygy::Wdl::Loss => Wdl::Loss,
            shakmaty_syzygy::Wdl::Win => Wdl::Win,
            _ => Wdl::Draw,
        })
    }

    pub(super) fn dtz(&self, position: &Position) -> Option<Dtz> {
        let dtz = self.0.probe_dtz(&convert(position)?).ok()?;
        Some(Dtz { plies: dtz.ignore_rounding().0, is_rounded: dtz.precise().is_none() })
    }
}

fn convert(position: &Position) -> Option<Chess> {
    let color = |color| shakmaty::Color::from_white(color == Color::White);
    let square = |square: Square| shakmaty::Square::ALL[square.index()];
    let mut setup = Setup::empty();
    for from in position.occupied() {
        let piece = position.piece_on(from)?;
        let role = shakmaty::Role::ALL[piece.role.index()];
        setup.board.set_piece_at(square(from), role.of(color(piece.color)));
    }
    setup.turn = color(position.side_to_move());
    setup.ep_square = position.en_passant().map(square);
    setup.position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}
