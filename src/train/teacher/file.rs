//! Reads the network that Stockfish 15.1 exports.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::memory::Pages;
use crate::train::input::read_bounded;

pub(super) const WIDTH: usize = 1024;
pub(super) const HEADS: usize = 8;
const INPUTS: usize = 32 * 11 * 64;
const VERSION: u32 = 0x7af3_2f20;
/// Stockfish's digest of its layer sizes.
const ARCHITECTURE: u32 = 0x1c10_2ef2;
const HEAD_BYTES: usize = 4 + 16 * 4 + 16 * WIDTH + 32 * 4 + 32 * 32 + 4 + 32;
const BODY_BYTES: usize = 4 + 2 * WIDTH + INPUTS * (2 * WIDTH + 4 * HEADS) + HEADS * HEAD_BYTES;

/// The layers after the accumulators, for one range of piece counts. Weights are stored in 8 bits
/// and widened here, for the multiply-add that every level has.
pub(super) struct Head {
    pub first_biases: Vec<i32>,
    pub first_weights: Pages<i16>,
    pub second_biases: [i32; 32],
    /// By input, then neuron.
    pub second_weights: Vec<i16>,
    pub output_bias: i32,
    pub output_weights: Vec<i16>,
}

/// The weights of the network that labels our positions.
pub(in crate::train) struct Teacher {
    pub(super) biases: Vec<i16>,
    pub(super) weights: Pages<i16>,
    /// A linear score of each input, for each head.
    pub(super) material: Vec<i32>,
    pub(super) heads: Vec<Head>,
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = read_bounded(path, 2 * BODY_BYTES as u64);
        bytes
            .and_then(|bytes| Self::from_bytes(&bytes))
            .with_context(|| format!("cannot use the teacher {}", path.display()))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() >= 12, "it is truncated: {} bytes are less than a header", bytes.len());
        let mut reader = Reader(bytes);
        let [version, architecture, text] = [(); 3].map(|()| reader.word() as u32);
        if version != VERSION || architecture != ARCHITECTURE {
            bail!(
                "it is not a network of Stockfish 15.1, whose command `export_net FILE` writes one"
            );
        }
        let (found, expected) = (bytes.len() as u64, 12 + u64::from(text) + BODY_BYTES as u64);
        ensure!(found >= expected, "it is truncated: {found} of {expected} bytes");
        ensure!(found == expected, "it is too long: {found} bytes in place of {expected}");

        reader.take(text as usize + 4);
        Ok(Self {
            biases: reader.shorts(WIDTH).collect(),
            weights: paged(reader.shorts(INPUTS * WIDTH)),
            material: reader.words(INPUTS * HEADS).collect(),
            heads: (0..HEADS).map(|_| reader.head()).collect(),
        })
    }
}

fn transposed(weights: &[i16]) -> Vec<i16> {
    (0..32 * 32).map(|index| weights[index % 32 * 32 + index / 32]).collect()
}

fn paged(values: impl ExactSizeIterator<Item = i16>) -> Pages<i16> {
    let mut pages = Pages::zeroed(values.len());
    pages.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    pages
}

/// Little-endian numbers from bytes whose length has been checked.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count);
        self.0 = rest;
        taken
    }

    fn bytes(&mut self, count: usize) -> impl ExactSizeIterator<Item = i16> + use<'a> {
        self.take(count).iter().map(|byte| byte.cast_signed().into())
    }

    fn shorts(&mut self, count: usize) -> impl ExactSizeIterator<Item = i16> + use<'a> {
        self.take(2 * count).as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes))
    }

    fn words(&mut self, count: usize) -> impl Iterator<Item = i32> + use<'a> {
        self.take(4 * count).as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes))
    }

    fn word(&mut self) -> i32 {
        self.words(1).sum()
    }

    fn head(&mut self) -> Head {
        let _digest = self.word();
        Head {
            first_biases: self.words(16).collect(),
            first_weights: paged(self.bytes(16 * WIDTH)),
            second_biases: std::array::from_fn(|_| self.word()),
            second_weights: transposed(&self.bytes(32 * 32).collect::<Vec<_>>()),
            output_bias: self.word(),
            output_weights: self.bytes(32).collect(),
        }
    }
}
