//! Draws batches from a pool that may grow and shrink meanwhile.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::pool::Pool;
use super::sample::Sample;
use crate::random::Draw;

/// The samples drawn from one file at a time. They stay together, because training compares
/// each with its neighbours.
const RUN: usize = 256;
/// The samples read from one file at a time, which saves opening it for every run.
const READ_AHEAD: usize = 8 * RUN;

/// A reader of a pool, which remembers how far it is in each file. At the end of a file it starts
/// again, so no sample is used twice before all others of its file have been used once.
#[derive(Default)]
pub(in crate::train) struct Stream {
    /// File names, in order, with the number of samples drawn from each.
    pub files: Vec<(String, u64)>,
    /// How many stored samples have been drawn at least once.
    pub distinct: u64,
    /// The samples read ahead, by file name. They are only a cache, so a checkpoint does not hold
    /// them.
    ahead: HashMap<String, ReadAhead>,
}

/// The next samples of a file.
#[derive(Default)]
struct ReadAhead {
    file_len: u64,
    samples: Vec<Sample>,
    drawn: usize,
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
        self.ahead.retain(|name, _| files.binary_search_by(|(known, _)| known.cmp(name)).is_ok());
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
            // Of two random files, the one that has been drawn from less is taken. A new file then
            // catches up with the others, without filling whole batches.
            let [first, second] = [(); 2].map(|()| random.below(self.files.len()));
            let index = if self.files[first].1 <= self.files[second].1 { first } else { second };
            let (name, drawn) = &mut self.files[index];
            let (ahead, wanted) =
                (self.ahead.entry(name.clone()).or_default(), RUN.min(size - batch.len()));
            if ahead.samples.len() - ahead.drawn < wanted {
                let Some(mut file) = pool.open(name)? else {
                    self.files.remove(index);
                    continue;
                };
                (ahead.file_len, ahead.drawn) = (file.len, 0);
                ahead.samples.clear();
                file.read(*drawn % file.len, READ_AHEAD, &mut ahead.samples)?;
            }
            let count = wanted.min(ahead.samples.len() - ahead.drawn);
            batch.extend_from_slice(&ahead.samples[ahead.drawn..][..count]);
            ahead.drawn += count;
            if *drawn < ahead.file_len {
                self.distinct += count as u64;
            }
            *drawn += count as u64;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Position;
    use crate::random;
    use crate::train::data::sample::placement;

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
        // What was read ahead from the deleted files is drawn first.
        assert_eq!(draw(&mut stream, 3000), 3000);
        assert!(stream.files.iter().map(|(name, _)| name).eq([&Pool::name(1, 2)]));
    }
}
