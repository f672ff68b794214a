//! `average`: the weighted mean of some networks.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::model::Model;
use crate::eval::nnue::{NetworkFile, TrainingProgress};
use crate::train::arguments::positive_up_to;
use crate::train::network_file;

/// Average the weights of networks that have one shape and a common ancestor
#[derive(clap::Args)]
pub(in crate::train) struct Average {
    /// The networks
    #[arg(value_name = "FILE", num_args = 2.., required = true)]
    networks: Vec<PathBuf>,
    /// How much each counts, such as 70,30 [default: the same]
    #[arg(long, value_name = "N,N...", value_delimiter = ',', value_parser = positive_up_to::<1_000_000>)]
    shares: Vec<f64>,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Average {
    pub fn run(&self) -> Result<()> {
        let count = self.networks.len();
        let shares = if self.shares.is_empty() { &vec![1.0; count] } else { &self.shares };
        ensure!(shares.len() == count, "there are {count} networks and {} shares", shares.len());
        network_file::check_absent(&self.out)?;

        let shapes = network_file::read(Some(&self.networks[0]))?.shapes();
        let mut means: Vec<_> = shapes.iter().copied().map(Model::zeroed).collect();
        for (path, share) in self.networks.iter().zip(shares) {
            let file = network_file::read(Some(path))?;
            let (name, first) = (path.display(), self.networks[0].display());
            ensure!(file.shapes() == shapes, "{name} has another shape than {first}");
            let share = (share / shares.iter().sum::<f64>()) as f32;
            for (mean, parameters) in means.iter_mut().zip(&file.subnets) {
                add_share(mean, &Model::from_parameters(parameters), share);
            }
        }
        let subnets = means.iter().map(Model::quantise).collect();
        let mean = NetworkFile { subnets, progress: TrainingProgress::default() };
        network_file::write(&self.out, &mean.to_bytes())
    }
}

fn add_share(mean: &mut Model, model: &Model, share: f32) {
    for (sums, terms) in mean.tensors_mut().into_iter().zip(model.tensors()) {
        let pairs = sums.weights.iter_mut().zip(terms.weights.iter());
        pairs.for_each(|(sum, term)| *sum += share * term);
    }
}
