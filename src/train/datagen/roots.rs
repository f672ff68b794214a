//! Real positions for training games to start from, read from the user's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::phase::{ByPhase, Phase};
use crate::board::{Position, Variant};
use crate::notation::epd::Epd;
use crate::notation::holds_games;
use crate::notation::pgn::{PgnReader, Problem};
use crate::notation::text::Text;
use crate::random::Draw;
use crate::train::data::sample::MAX_PIECES;

/// The roots of several files.
#[derive(Default)]
pub(in crate::train) struct Roots {
    /// For each phase, the positions that each file has in it.
    files: ByPhase<Vec<Vec<Position>>>,
}

impl Roots {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut roots = Self::default();
        for path in paths {
            let mut by_phase = ByPhase::<Vec<Position>>::default();
            for position in positions_in(path)? {
                by_phase[Phase::of(&position).index()].push(position);
            }
            roots.files.iter_mut().zip(by_phase).for_each(|(files, file)| files.push(file));
        }
        Ok(roots)
    }

    /// The number of roots in `phase`.
    pub fn count(&self, phase: Phase) -> usize {
        self.files[phase.index()].iter().map(Vec::len).sum()
    }

    /// A random root in `phase`, which must have one. A file's chance grows with the square root of its size, so that a
    /// large file does not drown a small one and a small one is not learnt by heart.
    pub fn draw(&self, phase: Phase, random: &mut impl Draw) -> Position {
        let files = &self.files[phase.index()];
        let mut ticket = random.below(files.iter().map(|file| file.len().isqrt()).sum());
        for file in files {
            match ticket.checked_sub(file.len().isqrt()) {
                Some(rest) => ticket = rest,
                None => return file[random.below(file.len())],
            }
        }
        unreachable!("the ticket is below the sum")
    }
}

/// The positions in a file from which a game can go on. It may be compressed. A PGN file gives
/// every position of its main lines. Any other has a FEN or EPD record on each line.
pub(super) fn positions_in(path: &Path) -> Result<Vec<Position>> {
    let read = || {
        let mut text = Text::open(path)?;
        let mut positions =
            if holds_games(&mut text)? { of_games(text)? } else { of_records(text)? };
        positions.retain(|position| {
            position.occupied().count() as usize <= MAX_PIECES
                && position.has_legal_move()
                && !position.is_dead()
        });
        ensure!(!positions.is_empty(), "it has no position from which a game can go on");
        Ok(positions)
    };
    read().with_context(|| format!("cannot use the positions in {}", path.display()))
}

fn of_games(text: Text) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    for parsed in PgnReader::new(text, Variant::Standard) {
        let parsed = parsed?;
        if let Some(Problem { line, fault }) = parsed.first_error() {
            bail!("line {line}: game {}: {fault}", parsed.number);
        }
        let game = parsed.record.game();
        let mut position = *game.start();
        positions.extend(game.moves().iter().map(|&mv| {
            let next = position.after(mv);
            std::mem::replace(&mut position, next)
        }));
    }
    Ok(positions)
}

fn of_records(mut text: Text) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    while let Some(line) = text.next_record().transpose()? {
        // Chess960 reads standard castling rights too.
        let epd = Epd::parse(&line.text, Variant::Chess960);
        positions.push(*epd.with_context(|| format!("line {}", line.number))?.position());
    }
    Ok(positions)
}
