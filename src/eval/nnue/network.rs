//! A whole network: one subnet for each range of the number of men.

use super::file::{Layout, MAX_FILE_LEN, NetworkError, NetworkFile, StoredSubnet};
use super::subnet::Subnet;
use crate::board::Position;
use crate::files::open_plain;
use crate::types::Score;
use once_cell::sync::Lazy;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::thread;

/// A network ready to evaluate.
pub struct Network {
    subnets: Vec<Subnet>,
    /// By the number of men, the index of the subnet that evaluates.
    by_men: [u8; 65],
    checksum: u32,
}

impl Network {
    /// The file of the network that ships in the binary.
    pub const EMBEDDED_BYTES: &[u8] = include_bytes!(env!("RAVELIN_NETWORK"));

    /// The network that ships in the binary. Its weights are not checked here, to start faster; a
    /// test checks them.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            let is_ours = env!("RAVELIN_NETWORK") == "embedded.nnue";
            let read = if is_ours { Network::from_sound_bytes } else { Network::from_bytes };
            let network = read(Network::EMBEDDED_BYTES);
            Arc::new(
                network.unwrap_or_else(|error| panic!("cannot use the built-in network: {error}")),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads and checks a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        open_plain(path)?.take(MAX_FILE_LEN).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Checks the contents of a network file and makes a network of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::arrange(NetworkFile::from_bytes(bytes)?, Layout::of(bytes)?.checksum)
    }

    /// Checks weights that were never written to a file, and makes a network of them. Its checksum
    /// is zero.
    pub fn new(file: NetworkFile) -> Result<Self, NetworkError> {
        file.check()?;
        Self::arrange(file, 0)
    }

    fn arrange(file: NetworkFile, checksum: u32) -> Result<Self, NetworkError> {
        let subnets = file.subnets.into_iter().map(Subnet::new).collect::<Result<_, _>>()?;
        Ok(Self::from_subnets(subnets, checksum))
    }

    /// Skips the checks that read every weight, and unpacks the subnets side by side.
    fn from_sound_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let layout = Layout::of(bytes)?;
        let unpack = |stored: &StoredSubnet| Ok(Subnet::new(stored.read()?)?);
        let subnets = thread::scope(|scope| {
            let begin = |stored| {
                (stored, thread::Builder::new().spawn_scoped(scope, move || unpack(stored)))
            };
            let begun: Vec<_> = layout.subnets.iter().map(begin).collect();
            let results = begun.into_iter().map(|(stored, thread)| match thread {
                Ok(thread) => thread.join().expect("unpacking does not panic"),
                // WebAssembly has no threads.
                Err(_) => unpack(stored),
            });
            results.collect::<Result<_, NetworkError>>()
        })?;
        Ok(Self::from_subnets(subnets, layout.checksum))
    }

    fn from_subnets(subnets: Vec<Subnet>, checksum: u32) -> Self {
        let by_men = std::array::from_fn(|men| {
            let has = |subnet: &Subnet| subnet.shape().men.includes(men);
            subnets.iter().position(has).unwrap_or(0) as u8
        });
        Self { subnets, by_men, checksum }
    }

    /// The checksum of its file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The subnets, starting with the one for the fewest men.
    #[inline(always)]
    pub(super) fn subnets(&self) -> &[Subnet] {
        &self.subnets
    }

    /// The index of the subnet that evaluates positions with so many men.
    #[inline(always)]
    pub(super) fn subnet_for(&self, men: u32) -> usize {
        self.by_men[men as usize].into()
    }

    /// The score for the side to move, computed from nothing in scalar arithmetic.
    pub fn evaluate(&self, position: &Position) -> Score {
        self.subnets[self.subnet_for(position.occupied().count())].evaluate(position)
    }
}
