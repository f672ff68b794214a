//! Draws shuffled batches from a pool that may grow and shrink meanwhile.

use anyhow::{Result, ensure};

use super::pool::Pool;
use super::random::Draw;
use super::sample::Sample;

/// The samples read from one file at a time. Files are shuffled, so these come from many games.
const RUN: usize = 256;

/// How far each file has been read. A file is read in a circle, so none of its samples is used
/// twice before all are used once.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stream {
    /// File names, in order, with the number of samples drawn from each.
    pub files: Vec<(String, u64)>,
    /// How many stored samples have been drawn at least once.
    pub distinct: u64,
}

impl Stream {
    /// Takes in the pool's new files, checking each, and forgets those that are gone.
    pub fn rescan(&mut self, pool: &Pool) -> Result<()> {
        let mut files = Vec::new();
        for name in pool.names()? {
            match self.files.binary_search_by(|(known, _)| known.cmp(&name)) {
                Ok(index) => files.push((name, self.files[index].1)),
                Err(_) => files.extend(pool.open(&name)?.map(|_| (name, 0))),
            }
        }
        ensure!(!files.is_empty(), "there are no sample files in {}", pool.folder().display());
        self.files = files;
        Ok(())
    }

    /// Replaces `batch` with the next `size` samples.
    pub fn fill(
        &mut self,
        pool: &Pool,
        random: &mut impl Draw,
        size: usize,
        batch: &mut Vec<Sample>,
    ) -> Result<()> {
        batch.clear();
        while batch.len() < size {
            if self.files.is_empty() {
                self.rescan(pool)?;
            }
            // The less used of two, so that a new file catches up without filling whole batches.
            let [first, second] = [(); 2].map(|()| random.below(self.files.len()));
            let index = if self.files[first].1 <= self.files[second].1 { first } else { second };
            let (name, drawn) = &mut self.files[index];
            let Some(mut file) = pool.open(name)? else {
                self.files.remove(index);
                continue;
            };
            let before = batch.len();
            file.read(*drawn % file.len, RUN.min(size - before), batch)?;
            let count = (batch.len() - before) as u64;
            if *drawn < file.len {
                self.distinct += count;
            }
            *drawn += count;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Position;
    use crate::train::random;
    use crate::train::sample::placement;

    /// Adds a file of 1,000 samples whose labels differ from each other and from other files'.
    fn add_file(pool: &Pool, index: u64) {
        let start = placement(&Position::start());
        let samples: Vec<_> =
            (0..1000).map(|at| Sample::new(&start, (1000 * index + at) as f32 / 1024.0)).collect();
        pool.write(&Pool::name(1, index), &samples).unwrap();
    }

    #[test]
    fn it_follows_a_changing_pool_and_counts_what_it_has_drawn() {
        let folder = tempfile::tempdir().unwrap();
        let pool = Pool::at(folder.path());
        let (mut stream, mut random, mut seen) =
            (Stream::default(), random::stream(1, 0), HashSet::new());
        let mut draw = |stream: &mut Stream, size| {
            let mut batch = Vec::new();
            stream.fill(&pool, &mut random, size, &mut batch).unwrap();
            assert_eq!(batch.len(), size);
            seen.extend(batch);
            assert_eq!(stream.distinct, seen.len() as u64);
            seen.len()
        };
        add_file(&pool, 0);
        assert_eq!(draw(&mut stream, 700), 700);
        assert_eq!(draw(&mut stream, 700), 1000);

        add_file(&pool, 1);
        stream.rescan(&pool).unwrap();
        assert_eq!(draw(&mut stream, 4000), 2000);

        add_file(&pool, 2);
        pool.trim(1000).unwrap();
        assert_eq!(draw(&mut stream, 1000), 3000);
        assert_eq!(stream.files, [(Pool::name(1, 2), 1000)]);
    }
}
