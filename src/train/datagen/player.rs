//! The search that plays the trainer's games.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::eval::Network;
use crate::eval::nnue::Parameters;
use crate::train::network_file;

/// The size of the TT in training games. Shallow searches need no more, and a small table stays in
/// the cache.
pub(in crate::train) const TABLE_MEGABYTES: usize = 1;

/// The flags that choose the network which plays the games.
#[derive(clap::Args)]
pub(in crate::train) struct Player {
    /// The network that plays [default: the one built in]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with a plain evaluation of material and centre, as a first generation must
    #[arg(long, conflicts_with = "network")]
    plain: bool,
}

impl Player {
    pub fn network(&self) -> Result<Arc<Network>> {
        let file = if self.plain {
            Parameters::plain().into()
        } else {
            network_file::read(self.network.as_deref())?
        };
        Ok(Arc::new(Network::new(file)?))
    }
}
