//! The prober of a build without the feature `syzygy`: it has no tables.

use super::{Dtz, Wdl};
use crate::board::Position;
use std::io;
use std::path::Path;

pub(super) struct Prober;

impl Prober {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn add(&mut self, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn wdl(&self, _: &Position) -> Option<Wdl> {
        None
    }

    pub(super) fn dtz(&self, _: &Position) -> Option<Dtz> {
        None
    }
}
