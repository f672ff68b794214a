//! The model's file.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `RAVHUMAN` |
//! | 4 × 2 | the version, the number of inputs, and the widths of the two layers |
//! | rest | one zlib stream: the care and the policy's head as 32-bit floats, then each weight of the first layer as a signed byte that counts `STEP`s |
//!
//! Numbers are little-endian.

use super::candidates::Care;
use super::policy::{NARROW, Policy, PolicyHead, WIDE};
use super::{HumanModel, inputs};
use zlib_rs::{InflateConfig, ReturnCode};

const MAGIC: &[u8; 8] = b"RAVHUMAN";
/// Raise this whenever the inputs change their meaning.
const VERSION: u16 = 1;
/// The weights of the first layer are rounded to multiples of this.
const STEP: f32 = 1.0 / 64.0;
const FLOAT_BYTES: usize = size_of::<Care>() + size_of::<PolicyHead>();

/// Why a file cannot be used.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum HumanModelError {
    #[error("it is not a model of people's moves")]
    Foreign,
    #[error("it was fitted for another version of Ravelin")]
    OtherVersion,
    #[error("it is damaged")]
    Damaged,
}

fn header(inputs: usize) -> Vec<u8> {
    let numbers = [VERSION, inputs as u16, WIDE as u16, NARROW as u16];
    [MAGIC, numbers.map(u16::to_le_bytes).as_flattened()].concat()
}

impl HumanModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, HumanModelError> {
        if !bytes.starts_with(MAGIC) {
            return Err(HumanModelError::Foreign);
        }
        let count = inputs::count();
        let stream = bytes.strip_prefix(&header(count)[..]).ok_or(HumanModelError::OtherVersion)?;
        let length = FLOAT_BYTES + count * WIDE;
        let mut buffer = vec![0; length];
        let (body, code) = zlib_rs::decompress_slice(&mut buffer, stream, InflateConfig::default());
        if code != ReturnCode::Ok || body.len() != length {
            return Err(HumanModelError::Damaged);
        }
        let (floats, steps) = body.split_at(FLOAT_BYTES);
        let mut model = Self { policy: Policy::zeroed(count), care: Care::default() };
        let care = model.care.0.as_flattened_mut().iter_mut();
        let head = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *model.policy.head));
        for (weight, &bytes) in care.chain(head).zip(floats.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        let rows: &mut [f32] = bytemuck::cast_slice_mut(&mut model.policy.rows);
        rows.iter_mut().zip(steps).for_each(|(it, &steps)| *it = f32::from(steps as i8) * STEP);
        Ok(model)
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        use zlib_rs::{DeflateConfig, Strategy};
        let head: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*self.policy.head));
        let floats = self.care.0.as_flattened().iter().chain(head).flat_map(|it| it.to_le_bytes());
        let rows: &[f32] = bytemuck::cast_slice(&self.policy.rows);
        let body: Vec<u8> =
            floats.chain(rows.iter().map(|it| (it / STEP).round() as i8 as u8)).collect();

        let config = DeflateConfig { strategy: Strategy::HuffmanOnly, ..DeflateConfig::default() };
        let mut buffer = vec![0; zlib_rs::compress_bound(body.len())];
        let (stream, code) = zlib_rs::compress_slice(&mut buffer, &body, config);
        assert_eq!(code, ReturnCode::Ok, "the bound leaves enough room");
        [&header(self.policy.rows.len())[..], stream].concat()
    }
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_and_a_wrong_one_is_refused() {
        let bytes = HumanModel::embedded().to_bytes();
        assert!(HumanModel::from_bytes(&bytes).unwrap().to_bytes() == bytes);
        let refusal = |at: usize| {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            HumanModel::from_bytes(&changed).err()
        };
        assert_eq!(refusal(0), Some(HumanModelError::Foreign));
        assert_eq!(refusal(8), Some(HumanModelError::OtherVersion));
        assert_eq!(refusal(5_000), Some(HumanModelError::Damaged));
        assert_eq!(HumanModel::from_bytes(&bytes[..5_000]).err(), Some(HumanModelError::Damaged));
    }
}
