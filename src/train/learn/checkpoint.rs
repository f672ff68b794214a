//! Everything that `train` needs to go on after it was stopped.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::model::Model;
use super::run::State;
use super::shapes;
use crate::eval::nnue::{MAX_SUBNETS, MenRange, Shape, TrainingProgress};
use crate::files::write_atomically;
use crate::train::data::stream::Stream;
use crate::train::input::read_bounded;

const MAGIC: &[u8; 8] = b"RAVLCKPT";
const VERSION: u32 = 3;
/// The magic number, the version, and the body's checksum and length.
const HEADER_BYTES: usize = 24;
/// Above the size of the largest network.
const MAX_BYTES: u64 = 1 << 31;

pub(super) fn save(path: &Path, state: &State, stream: &Stream) -> Result<()> {
    let body = encode(state, stream);
    write_atomically(path, |file| {
        file.write_all(MAGIC)?;
        file.write_all(&VERSION.to_le_bytes())?;
        file.write_all(&crc32fast::hash(&body).to_le_bytes())?;
        file.write_all(&(body.len() as u64).to_le_bytes())?;
        file.write_all(&body)
    })
    .with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a checkpoint of any version.
pub(super) fn load(path: &Path) -> Result<(State, Stream)> {
    read_bounded(path, MAX_BYTES)
        .and_then(|bytes| checked_body(&bytes).and_then(decode))
        .with_context(|| format!("cannot resume from {}", path.display()))
}

fn encode(State { models, progress, steps }: &State, stream: &Stream) -> Vec<u8> {
    let mut body = (models.len() as u64).to_le_bytes().to_vec();
    for Model { shape, .. } in models {
        body.extend(shape.king_buckets);
        let sizes = [shape.width, shape.output_buckets, shape.relation_inputs()];
        body.extend(sizes.into_iter().flat_map(|size| (size as u64).to_le_bytes()));
        body.extend([shape.men.fewest, shape.men.most]);
    }
    let files = stream.files.len() as u64;
    let counts = [files, *steps, progress.samples, progress.done.to_bits(), stream.distinct];
    body.extend(counts.into_iter().flat_map(u64::to_le_bytes));
    for (name, drawn) in &stream.files {
        body.extend([*drawn, name.len() as u64].into_iter().flat_map(u64::to_le_bytes));
        body.extend(name.as_bytes());
    }
    for tensor in models.iter().flat_map(Model::tensors) {
        body.extend(tensor.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend(tensor.moments.iter().flat_map(|moments| moments.to_le_bytes()));
    }
    body
}

fn decode((version, body): (u32, &[u8])) -> Result<(State, Stream)> {
    let mut body = Unread(body);
    let subnets = if version >= 3 { body.size()? } else { 1 };
    ensure!((1..=MAX_SUBNETS).contains(&subnets), "it has {subnets} subnets");
    let shapes: Vec<_> = (0..subnets).map(|_| body.shape(version)).collect::<Result<_>>()?;
    shapes::check(&shapes)?;

    let (files, steps, samples) = (body.size()?, body.number()?, body.number()?);
    let done = f64::from_bits(body.number()?);
    ensure!((0.0..=1.0).contains(&done), "its place in the schedule is {done}");
    let mut stream = Stream::default();
    stream.distinct = body.number()?;
    for _ in 0..files {
        let (drawn, len) = (body.number()?, body.size()?);
        stream.files.push((str::from_utf8(body.take(len)?)?.to_owned(), drawn));
    }
    let mut models: Vec<_> = shapes.into_iter().map(Model::zeroed).collect();
    for tensor in models.iter_mut().flat_map(Model::tensors_mut) {
        for weight in tensor.weights.iter_mut() {
            *weight = f32::from_le_bytes(body.array()?);
        }
        for moments in tensor.moments.iter_mut() {
            *moments = u32::from_le_bytes(body.array()?);
        }
    }
    Ok((State { models, progress: TrainingProgress { samples, done }, steps }, stream))
}

/// The format version and the body.
fn checked_body(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let found = bytes.len() as u64;
    ensure!(bytes.len() >= HEADER_BYTES, "it is truncated: {found} bytes are less than a header");
    let mut header = Unread(bytes);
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
struct Unread<'a>(&'a [u8]);

impl<'a> Unread<'a> {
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

    /// Version 1 has no relations, and versions 1 and 2 have one subnet for all numbers of men.
    fn shape(&mut self, version: u32) -> Result<Shape> {
        let (king_buckets, width, output_buckets) = (self.array()?, self.size()?, self.size()?);
        let has_relations = version >= 2 && self.size()? > 0;
        let men = match version {
            1 | 2 => MenRange::ALL,
            _ => self.array().map(|[fewest, most]| MenRange { fewest, most })?,
        };
        Ok(Shape { width, king_buckets, output_buckets, has_relations, men })
    }
}
