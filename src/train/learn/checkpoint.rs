//! Everything that a training run needs to go on after it was stopped.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::model::Model;
use super::shapes;
use crate::eval::nnue::Shape;
use crate::files::write_atomically;
use crate::train::data::stream::Stream;
use crate::train::input::read_bounded;

const MAGIC: &[u8; 8] = b"RAVLCKPT";
const VERSION: u32 = 2;
/// The magic number, the version, and the body's checksum and length.
const HEADER_BYTES: usize = 24;
/// Above the size of the largest shape.
const MAX_BYTES: u64 = 1 << 29;

/// The state of a training run.
pub(super) struct Checkpoint {
    pub model: Model,
    pub stream: Stream,
    pub steps: u64,
    pub samples: u64,
    /// The share of the schedule that is behind, from 0 to 1.
    pub done: f64,
}

impl Checkpoint {
    pub fn new(model: Model) -> Self {
        Self { model, stream: Stream::default(), steps: 0, samples: 0, done: 0.0 }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let body = self.encode();
        write_atomically(path, |file| {
            file.write_all(MAGIC)?;
            file.write_all(&VERSION.to_le_bytes())?;
            file.write_all(&crc32fast::hash(&body).to_le_bytes())?;
            file.write_all(&(body.len() as u64).to_le_bytes())?;
            file.write_all(&body)
        })
        .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn load(path: &Path) -> Result<Self> {
        read_bounded(path, MAX_BYTES)
            .and_then(|bytes| checked_body(&bytes).and_then(Self::decode))
            .with_context(|| format!("cannot resume from {}", path.display()))
    }

    fn encode(&self) -> Vec<u8> {
        let shape = &self.model.shape;
        let mut body = shape.king_buckets.to_vec();
        let sizes =
            [shape.width, shape.output_buckets, shape.relation_inputs(), self.stream.files.len()]
                .map(|size| size as u64);
        let counts = [self.steps, self.samples, self.done.to_bits(), self.stream.distinct];
        body.extend(sizes.into_iter().chain(counts).flat_map(u64::to_le_bytes));
        for (name, drawn) in &self.stream.files {
            body.extend([*drawn, name.len() as u64].into_iter().flat_map(u64::to_le_bytes));
            body.extend(name.as_bytes());
        }
        for tensor in self.model.tensors() {
            body.extend(tensor.weights.iter().flat_map(|weight| weight.to_le_bytes()));
            body.extend(tensor.moments.iter().flat_map(|moments| moments.to_le_bytes()));
        }
        body
    }

    fn decode((version, body): (u32, &[u8])) -> Result<Self> {
        let mut body = Fields(body);
        let king_buckets = body.array()?;
        let (width, output_buckets) = (body.size()?, body.size()?);
        let has_relations = version >= 2 && body.size()? > 0;
        let (shape, files) =
            (Shape { width, king_buckets, output_buckets, has_relations }, body.size()?);
        shapes::check(&shape)?;

        let mut state = Self::new(Model::zeroed(shape));
        (state.steps, state.samples) = (body.number()?, body.number()?);
        (state.done, state.stream.distinct) = (f64::from_bits(body.number()?), body.number()?);
        ensure!((0.0..=1.0).contains(&state.done), "its place in the schedule is {}", state.done);
        for _ in 0..files {
            let (drawn, len) = (body.number()?, body.size()?);
            state.stream.files.push((str::from_utf8(body.take(len)?)?.to_owned(), drawn));
        }
        for tensor in state.model.tensors_mut() {
            for weight in tensor.weights.iter_mut() {
                *weight = f32::from_le_bytes(body.array()?);
            }
            for moments in tensor.moments.iter_mut() {
                *moments = u32::from_le_bytes(body.array()?);
            }
        }
        Ok(state)
    }
}

/// The format version and the body.
fn checked_body(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let found = bytes.len() as u64;
    ensure!(bytes.len() >= HEADER_BYTES, "it is truncated: {found} bytes are less than a header");
    let mut header = Fields(bytes);
    ensure!(header.array()? == *MAGIC, "it is not a checkpoint of ravelin-train");
    let (version, checksum) =
        (u32::from_le_bytes(header.array()?), u32::from_le_bytes(header.array()?));
    ensure!(
        (1..=VERSION).contains(&version),
        "it has format version {version}, and this trainer reads 1 to {VERSION}"
    );
    let expected = header.number()?.saturating_add(HEADER_BYTES as u64);
    ensure!(found >= expected, "it is truncated: {found} of {expected} bytes");
    ensure!(crc32fast::hash(header.0) == checksum, "it is damaged: the checksum does not match");
    Ok((version, header.0))
}

/// The bytes that are still to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).context("it is shorter than its shape needs")
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    fn number(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    fn size(&mut self) -> Result<usize> {
        Ok(self.number()?.try_into()?)
    }
}
