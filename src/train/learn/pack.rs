//! `pack`: writes a network in a given size, by rounding the rows that are seldom used.

use std::path::PathBuf;

use anyhow::{Result, bail};
use indicatif::HumanCount;

use crate::cpu::Scalar;
use crate::eval::nnue::features::{Inputs, PIECE_INPUTS};
use crate::eval::nnue::{NetworkFile, Shape, Steps};
use crate::train::arguments::count;
use crate::train::data::pool::Pool;
use crate::train::data::sample::Sample;
use crate::train::network_file;
use crate::train::progress::say;

/// The samples in which the uses of each row are counted.
const COUNTED_SAMPLES: u64 = 8_000_000;
/// The search for the coarseness halves its range this many times.
const BISECTIONS: usize = 10;

/// Make a network's file smaller, by rounding the weights of the inputs that are seldom on
#[derive(clap::Args)]
pub(in crate::train) struct Pack {
    /// The network
    #[arg(value_name = "FILE")]
    network: PathBuf,
    /// A pool of some million positions, which shows how often each input is on
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    /// The most bytes that the file may have, such as 9M
    #[arg(long, value_name = "N", value_parser = count)]
    bytes: u64,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Pack {
    pub fn run(&self) -> Result<()> {
        network_file::check_absent(&self.out)?;
        let file = network_file::read(Some(&self.network))?;
        let mut uses: Vec<_> = file.shapes().into_iter().map(Uses::new).collect();
        let counted = Pool::at(&self.pool).read_evenly(COUNTED_SAMPLES, |samples, _| {
            uses.iter_mut().for_each(|uses| uses.count(samples));
        })?;
        let packed = |log_coarseness: f64| {
            let coarseness = log_coarseness.exp2() * counted as f64;
            file.to_rounded_bytes(&uses.iter().map(|it| it.steps(coarseness)).collect::<Vec<_>>())
        };

        let [mut fine, mut coarse] = [-32.0, 0.0];
        let mut best = None;
        for _ in 0..BISECTIONS {
            let middle = (fine + coarse) / 2.0;
            let bytes = packed(middle);
            if bytes.len() as u64 <= self.bytes {
                (coarse, best) = (middle, Some(bytes));
            } else {
                fine = middle;
            }
        }
        let Some(bytes) = best else { bail!("the network does not fit in {} bytes", self.bytes) };
        // Rounding may have raised a weight, so the engine's own checks have the last word.
        NetworkFile::from_bytes(&bytes)?;
        network_file::write(&self.out, &bytes)?;
        say(&format!("wrote {} bytes", HumanCount(bytes.len() as u64)));
        Ok(())
    }
}

/// How often each row of a subnet is used.
struct Uses {
    shape: Shape,
    pieces: Vec<u32>,
    relations: Vec<u32>,
}

impl Uses {
    fn new(shape: Shape) -> Self {
        let pieces = vec![0; shape.king_bucket_count() * PIECE_INPUTS];
        Self { shape, pieces, relations: vec![0; shape.relation_inputs()] }
    }

    fn count(&mut self, samples: &[Sample]) {
        let (shape, mut inputs) = (&self.shape, Inputs::default());
        for sample in samples.iter().filter(|sample| shape.men.includes(sample.piece_count())) {
            inputs.set_to_all(Scalar, shape, &sample.board(), sample.views(shape));
            let lists =
                [(&inputs.pieces[..], &mut self.pieces), (&inputs.relations, &mut self.relations)];
            for (inputs, uses) in lists {
                inputs.as_flattened().iter().for_each(|&input| uses[usize::from(input)] += 1);
            }
        }
    }

    /// A row's rounding adds to the loss in proportion to its uses and the square of its step. So
    /// the loss is least, for a given size, when that product is the same for all rows.
    fn steps(&self, coarseness: f64) -> Steps {
        let step = |&uses: &u32| ((coarseness / f64::from(uses + 1)).sqrt().round() as u8).max(1);
        Steps {
            pieces: self.pieces.iter().map(step).collect(),
            relations: self.relations.iter().map(step).collect(),
        }
    }
}
