//! `cargo bench`: the engine's building blocks, and the classic techniques side by side.
//!
//! Each technique's result is checked against a reference implementation before it is timed.

mod fills;
mod games;
mod harness;
mod library;
mod perft;
mod popcount;
mod position;
mod ratio;
mod rotated;
mod scans;
mod search;
mod sliders;
mod transformations;
mod walk;

fn main() {
    let games = games::load();
    library::bench(&games);
    if ratio::is_only_wish() {
        return;
    }
    let mut criterion = harness::criterion();
    let sets = games::sets(&games);
    popcount::bench(&mut criterion, &sets);
    scans::bench(&mut criterion, sets.as_flattened());
    transformations::bench(&mut criterion, sets.as_flattened());
    sliders::bench(&mut criterion, &games);
    fills::bench(&mut criterion, &games);
    position::bench(&mut criterion, &games);
    perft::bench(&mut criterion);
    search::bench(&games);
    criterion.final_summary();
}
