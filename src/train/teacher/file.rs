//! Reads the large network that Stockfish 15.1 or 17.1 exports.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::rows::Rows;
use crate::memory::Pages;
use crate::train::input::read_bounded;

/// The layer stacks, of which the number of pieces chooses one.
pub(super) const STACKS: usize = 8;
/// The neurons of the first layer after the accumulators.
pub(super) const L1: usize = 16;
const L2: usize = 32;
const INPUTS: usize = 32 * 11 * 64;
const VERSION: u32 = 0x7af3_2f20;
/// What stands before each compressed section.
const LEB128_MARK: &[u8] = b"COMPRESSED_LEB128";
/// Above the size of either network.
const MAX_BYTES: u64 = 128 << 20;

/// What differs between the releases of Stockfish whose networks we read.
#[derive(Clone, Copy)]
pub(in crate::train) struct Release {
    /// The hash of the layer sizes that Stockfish writes in the file's header.
    architecture: u32,
    pub(super) width: usize,
    is_compressed: bool,
    /// The network's output for a lead of about one pawn. Dividing by it puts the labels of both
    /// releases on one scale.
    pub pawn: i32,
}

const RELEASES: [Release; 2] = [
    // 15.1
    Release { architecture: 0x1c10_2ef2, width: 1024, is_compressed: false, pawn: 361 },
    // 17.1
    Release { architecture: 0x1c10_20f2, width: 3072, is_compressed: true, pawn: 386 },
];

/// The layers after the accumulators, for one range of piece counts. Weights are stored in 8 bits
/// and widened here, for the multiply-add that every level has.
pub(super) struct LayerStack {
    pub l1_biases: Vec<i32>,
    /// The weights of L1, indexed by pair of inputs, then by neuron, and then by the input within
    /// the pair.
    pub l1_weights: Pages<[i16; 2 * L1]>,
    pub l2_biases: Vec<i32>,
    /// The weights of L2, indexed by input and neuron.
    pub l2_weights: Vec<[i16; L2]>,
    pub l3_bias: i32,
    pub l3_weights: Vec<i16>,
}

/// The weights of the network that labels our positions.
pub(in crate::train) struct Teacher {
    pub release: Release,
    pub(super) biases: Pages<i16>,
    pub(super) weights: Rows,
    /// A linear score of each input, for each layer stack.
    pub(super) psqt: Pages<i32>,
    pub(super) stacks: Vec<LayerStack>,
}

/// The flag that names the teacher.
#[derive(clap::Args)]
pub(in crate::train) struct TeacherFile {
    /// The network that Stockfish 17.1 or 15.1 writes on `export_net FILE`
    #[arg(long = "teacher", value_name = "FILE")]
    pub(super) path: PathBuf,
}

impl TeacherFile {
    pub fn load(&self) -> Result<Teacher> {
        read_bounded(&self.path, MAX_BYTES)
            .and_then(|bytes| Teacher::from_bytes(&bytes))
            .with_context(|| format!("cannot use the teacher {}", self.path.display()))
    }
}

impl Teacher {
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = TeacherReader(bytes);
        let (version, architecture) = (reader.word()? as u32, reader.word()? as u32);
        let release = RELEASES
            .into_iter()
            .find(|release| version == VERSION && architecture == release.architecture)
            .context(
                "it is not a network of Stockfish 15.1 or the large one of 17.1, whose command \
                 `export_net FILE` writes it",
            )?;
        let description = reader.word()? as u32;
        reader.take(description as usize)?;
        let _digest = reader.word()?;

        let Release { width, is_compressed, .. } = release;
        let (mut biases, mut weights) = (Pages::zeroed(width), Pages::zeroed(INPUTS * width));
        let mut psqt = Pages::zeroed(INPUTS * STACKS);
        reader.section(is_compressed, &mut biases, i16::from_le_bytes)?;
        reader.section(is_compressed, &mut weights, i16::from_le_bytes)?;
        reader.section(is_compressed, &mut psqt, i32::from_le_bytes)?;
        let stacks = (0..STACKS).map(|_| reader.layer_stack(width)).collect::<Result<_>>()?;
        ensure!(reader.0.is_empty(), "it is too long, by {} bytes", reader.0.len());
        Ok(Self { release, biases, weights: Rows::new(&weights, width), psqt, stacks })
    }
}

/// The bytes that are still to be read. Numbers are little-endian.
struct TeacherReader<'a>(&'a [u8]);

impl<'a> TeacherReader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("it is truncated")
    }

    fn word(&mut self) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4)?.try_into()?))
    }

    fn words(&mut self, count: usize) -> Result<Vec<i32>> {
        (0..count).map(|_| self.word()).collect()
    }

    fn widened_bytes(&mut self, count: usize) -> Result<Vec<i16>> {
        Ok(self.take(count)?.iter().map(|byte| byte.cast_signed().into()).collect())
    }

    /// Fills `numbers` from a section of the feature transformer.
    fn section<T: TryFrom<i64>, const N: usize>(
        &mut self,
        is_compressed: bool,
        numbers: &mut [T],
        plain: fn([u8; N]) -> T,
    ) -> Result<()> {
        if !is_compressed {
            let stored = self.take(N * numbers.len())?.as_chunks().0;
            numbers.iter_mut().zip(stored).for_each(|(number, &bytes)| *number = plain(bytes));
            return Ok(());
        }
        const DAMAGED: &str = "it is damaged: a compressed section does not hold its weights";
        ensure!(self.take(LEB128_MARK.len())? == LEB128_MARK, DAMAGED);
        let len = self.word()? as u32;
        let mut stored = self.take(len as usize)?;
        for number in numbers {
            let wide = leb128::read::signed(&mut stored).ok();
            *number = wide.and_then(|wide| wide.try_into().ok()).context(DAMAGED)?;
        }
        ensure!(stored.is_empty(), DAMAGED);
        Ok(())
    }

    /// Reads one layer stack. The file stores each layer's weights by neuron and then by input, so
    /// they are transposed here.
    fn layer_stack(&mut self, width: usize) -> Result<LayerStack> {
        let _digest = self.word()?;
        let (l1_biases, l1) = (self.words(L1)?, self.widened_bytes(L1 * width)?);
        let (l2_biases, l2) = (self.words(L2)?, self.widened_bytes(L2 * 2 * L1)?);
        let mut l1_weights = Pages::zeroed(width / 2);
        for (pair, weights) in l1_weights.iter_mut().enumerate() {
            *weights = std::array::from_fn(|at| l1[at / 2 * width + 2 * pair + at % 2]);
        }
        let of_input = |input| std::array::from_fn(|neuron| l2[neuron * 2 * L1 + input]);
        Ok(LayerStack {
            l1_biases,
            l1_weights,
            l2_biases,
            l2_weights: (0..2 * L1).map(of_input).collect(),
            l3_bias: self.word()?,
            l3_weights: self.widened_bytes(L2)?,
        })
    }
}
