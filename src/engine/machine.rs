//! How much memory the machine can really supply.
//!
//! Linux and macOS grant mappings that they cannot back, and kill the process when it touches them.

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

/// What is left for the rest of the engine, in megabytes.
const RESERVE: u64 = 32;

/// Says why not, if `needed` megabytes cannot be had once a table of `freed` is gone.
pub(super) fn check_room(needed: usize, freed: usize) -> Result<(), String> {
    match room_after_freeing(freed) {
        Some(room) if room < needed => Err(format!("only {room} MB of memory are available")),
        _ => Ok(()),
    }
}

/// The megabytes that a new table may take once one of `freed` megabytes is gone, if known.
pub(super) fn room_after_freeing(freed: usize) -> Option<usize> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let wanted = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid)?;
    // A table that was never touched gives nothing back.
    let freed = ((freed as u64) << 20).min(process.memory());
    let bytes = unused(system.available_memory(), process.cgroup_limits()) + freed;
    usize::try_from((bytes >> 20).saturating_sub(RESERVE)).ok()
}

/// The bytes that neither the machine's processes nor the container's hold. A container's
/// `free_memory` would count its cached files as used, though they give way.
fn unused(on_machine: u64, container: Option<CGroupLimits>) -> u64 {
    container.map_or(on_machine, |it| it.total_memory.saturating_sub(it.rss).min(on_machine))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freed_table_counts_only_as_far_as_it_was_held() {
        let mut system = System::new().unwrap();
        system.refresh_memory();
        let room = room_after_freeing(1 << 30).unwrap() as u64;
        assert!((1..system.total_memory() >> 20).contains(&room), "{room}");
    }

    #[test]
    fn a_container_s_processes_count_and_its_cached_files_do_not() {
        let container = CGroupLimits { total_memory: 900, free_memory: 5, free_swap: 0, rss: 600 };
        assert_eq!(unused(7000, Some(container.clone())), 300);
        assert_eq!(unused(200, Some(container)), 200);
        assert_eq!(unused(7000, None), 7000);
    }
}
