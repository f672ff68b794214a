//! Perft with `--hash`: each distinct position is expanded once, however many paths lead to it.
//!
//! The count advances one ply at a time, and stores each position with its number of paths. Two
//! plies from the end the positions are no longer stored. They are merged shard by shard in the
//! processor's cache, and the paths from each are multiplied by the paths to it.
//!
//! A ply that does not fit in memory is stored in several *passes*, each for a range of addresses.
//! Everything below one pass is counted before the next pass begins.

mod batches;
mod distinct;
mod expander;
mod ply;

use super::fast::Quad;
use super::threads::{in_order, lock};
use super::{Bookmark, Counter, Error, Tally, Watcher};
use crate::board::Position;
use batches::Batches;
use distinct::Weighted;
use expander::{Expander, GROWTH};
use ply::{ADDRESSES, Place, StoredPly};
use std::ops::Range;
use std::sync::Mutex;

/// The least depth at which positions are worth merging.
pub(super) const MIN_DEPTH: u32 = 4;

/// The last ply that is stored lies this many plies from the end.
const LAST_STORED: u32 = 3;
/// A pass may always store this many positions, however little memory is left.
const MIN_ROOM: usize = 1024;

/// One count from a set of positions.
pub(super) struct Frontier<'a> {
    pub(super) counter: &'a Counter,
    pub(super) watcher: Watcher<'a>,
    /// Holds the passes that are under way, and receives the paths.
    pub(super) bookmark: &'a mut Bookmark,
    /// The entry of the bookmark's tallies to which the paths are added.
    pub(super) branch: u16,
}

/// The place of a stored ply in the whole count.
#[derive(Clone)]
struct Stage {
    /// How many stored plies lie above this one.
    index: usize,
    /// How many plies remain to be counted.
    depth: u32,
    /// The number of positions that this ply and the later ones may store together.
    room: usize,
    /// The part of the progress bar that this ply and the later ones cover.
    share: Range<f64>,
}

impl Frontier<'_> {
    /// Adds the paths of `depth` moves from each of `roots` to the bookmark. `depth` is at least
    /// [`MIN_DEPTH`], and each root was reached by a legal move.
    pub(super) fn count(
        mut self,
        roots: &[Position],
        depth: u32,
        share: Range<f64>,
    ) -> Result<(), Error> {
        let mut ply = StoredPly::new(roots.len());
        roots
            .iter()
            .map(Quad::of)
            .for_each(|quad| ply.push(Place::of(quad), Weighted { quad, paths: 1 }));
        // The last eighth of the memory is for the threads' own sets of positions.
        self.count_below(ply, Stage { index: 0, depth, room: self.memory() / 8 * 7, share })
    }

    /// The number of positions that fit in the memory that the user allows.
    fn memory(&self) -> usize {
        self.counter.settings().hash_megabytes.saturating_mul((1 << 20) / size_of::<Weighted>())
    }

    fn count_below(&mut self, parents: StoredPly, stage: Stage) -> Result<(), Error> {
        if stage.depth == LAST_STORED {
            return self.count_last(parents, stage.share);
        }
        let free = stage.room.saturating_sub(parents.size());
        // Half of the memory is left for the later plies, if any of them is stored.
        let room = if stage.depth == LAST_STORED + 1 { free } else { free / 2 }.max(MIN_ROOM);
        let (mut start, mut width) = (ADDRESSES.start, ADDRESSES.end);
        loop {
            // A pass that a bookmark names has been counted in part, so it cannot be narrowed.
            let resumed = self.bookmark.passes.get(stage.index).cloned();
            let limit = if resumed.is_some() || width == 1 { usize::MAX } else { room };
            let pass = resumed.unwrap_or(start..ADDRESSES.end.min(start + width));
            let (children, filled) = self.store(&parents, &pass, room, limit)?;
            // The next attempt aims to fill nine tenths of the room.
            let scale = (0.9 * filled * room as f64 / children.size() as f64).min(4.0);
            width = (((pass.end - pass.start) as f64 * scale) as u64).max(1);
            if children.size() > limit {
                continue;
            }
            if self.bookmark.passes.len() == stage.index {
                self.bookmark.passes.push(pass.clone());
            }
            let at = |address| within(&stage.share, address as f64 / ADDRESSES.end as f64);
            let (index, depth, share) =
                (stage.index + 1, stage.depth - 1, at(pass.start)..at(pass.end));
            if pass.end == ADDRESSES.end {
                drop(parents);
                self.count_below(children, Stage { index, depth, room: stage.room, share })?;
                self.bookmark.passes.truncate(stage.index);
                return Ok(());
            }
            self.count_below(children, Stage { index, depth, room: free, share })?;
            self.bookmark.passes.truncate(stage.index);
            start = pass.end;
        }
    }

    /// Stores the children of `parents` whose addresses lie in `pass`. It gives up once they number
    /// more than `limit`, and also returns the share of the parents that it has expanded.
    fn store(
        &self,
        parents: &StoredPly,
        pass: &Range<u64>,
        room: usize,
        limit: usize,
    ) -> Result<(StoredPly, f64), Error> {
        let children = Mutex::new(StoredPly::new(room.min(parents.size() * GROWTH)));
        let has_room = || lock(&children).size() <= limit;
        let new_worker = || {
            let (mut expander, mut kept, children) = (self.expander(), Vec::new(), &children);
            move |(shard, _)| {
                expander.expand(shard, |distinct| {
                    let placed =
                        distinct.iter().map(Weighted::flipped).map(|it| (Place::of(it.quad), it));
                    kept.extend(placed.filter(|(place, _)| pass.contains(&place.address)));
                    let mut children = lock(children);
                    // Once the pass has failed, the rest of a large shard is not kept either.
                    if children.size() <= limit {
                        kept.iter().for_each(|&(place, child)| children.push(place, child));
                    }
                    kept.clear();
                    Ok(())
                })
            }
        };
        let (shards, mut expanded) = (parents.shards().take_while(|_| has_room()), 0);
        in_order(self.threads(parents), self.watcher, shards, new_worker, |()| {
            expanded += 1;
            Ok(())
        })?;
        let share = f64::from(expanded) / parents.shards().count().max(1) as f64;
        Ok((children.into_inner().expect("no thread has panicked"), share))
    }

    /// Counts the paths from the last stored ply.
    fn count_last(&mut self, mut parents: StoredPly, share: Range<f64>) -> Result<(), Error> {
        let (this, counted) = (&*self, self.bookmark.ranks_counted);
        parents.drop_below(counted);
        let new_worker = || {
            let (mut expander, mut walker) =
                (this.expander(), this.counter.walker(LAST_STORED, &|| false));
            let mut batches = Batches::new();
            move |(shard, end)| {
                let mut tally = Tally::default();
                expander.expand(shard, |distinct| {
                    batches.for_each(distinct.iter().map(Weighted::flipped), |paths, quads| {
                        tally.include(&walker.count_two_plies(quads).times(paths)?)
                    })
                })?;
                Ok((tally, end))
            }
        };
        let mut bookmark = self.bookmark.clone();
        let record = |(tally, end): (Tally, u64)| {
            bookmark.tallies.entry(this.branch).or_default().include(&tally)?;
            bookmark.ranks_counted = end.max(counted);
            let done = bookmark.ranks_counted as f64 / ADDRESSES.end as f64;
            (this.watcher.on_progress)(within(&share, done), &bookmark);
            Ok(())
        };
        in_order(self.threads(&parents), self.watcher, parents.shards(), new_worker, record)?;
        *self.bookmark = Bookmark { ranks_counted: 0, ..bookmark };
        Ok(())
    }

    fn threads(&self, parents: &StoredPly) -> usize {
        parents.shards().take(self.counter.settings().threads).count()
    }

    fn expander(&self) -> Expander {
        // With its index and its room to grow, a set takes about twice the memory of its entries.
        let limit = self.memory() / 8 / 2 / self.counter.settings().threads;
        Expander::new(self.counter.level(), limit.clamp(1 << 15, 1 << 24))
    }
}

/// The point at `fraction` of the way through `range`.
fn within(range: &Range<f64>, fraction: f64) -> f64 {
    range.start + (range.end - range.start) * fraction
}
