//! How much memory the machine can really supply.
//!
//! Linux and macOS grant mappings that they cannot back, and kill the process when it touches them.

use std::fs;
use std::path::Path;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The megabytes that a new table must leave free for the rest of the engine.
const RESERVE: u64 = 32;

/// Checks that `needed` megabytes will be available once a table of `freed` megabytes is released.
/// The error says how much is available.
pub(super) fn check_room(needed: usize, freed: usize) -> Result<(), String> {
    match room_after_freeing(freed) {
        Some(room) if room < needed => Err(format!("only {room} MB of memory are available")),
        _ => Ok(()),
    }
}

/// The megabytes that a new table may take once a table of `freed` megabytes is released, or `None`
/// if the system does not say.
fn room_after_freeing(freed: usize) -> Option<usize> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let wanted = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid)?;
    // Pages that were never touched take no memory, so at most the process's resident size can be
    // freed.
    let freed = ((freed as u64) << 20).min(process.memory());
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_groups = unused_in_cgroups(&groups, Path::new("/sys/fs/cgroup"));
    let bytes = system.available_memory().min(in_groups.unwrap_or(u64::MAX)) + freed;
    usize::try_from((bytes >> 20).saturating_sub(RESERVE)).ok()
}

/// The bytes left under the tightest memory limit among the process's Linux control group, which
/// `groups` names, and that group's ancestors. An ancestor's limit is shared with all the processes
/// below it, and `sysinfo` does not tell how much they hold.
fn unused_in_cgroups(groups: &str, mount: &Path) -> Option<u64> {
    let unused_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, limit, held) = match controllers {
            "" => (mount.to_owned(), "memory.max", ["anon", "shmem"]),
            "memory" => {
                (mount.join("memory"), "memory.limit_in_bytes", ["total_rss", "total_shmem"])
            }
            _ => return None,
        };
        Path::new(group).ancestors().filter_map(|it| unused_in(&mount.join(it), limit, held)).min()
    };
    groups.lines().filter_map(unused_in_hierarchy).min()
}

/// The number in the group's file `limit`, less the counters in `memory.stat` that `held` names.
/// The file cache is not counted, since the kernel frees it on demand.
fn unused_in(group: &Path, limit: &str, held: [&str; 2]) -> Option<u64> {
    let read = |name| fs::read_to_string(group.join(name)).ok();
    let (limit, counters) = (read(limit)?.trim().parse::<u64>().ok()?, read("memory.stat")?);
    let counters = counters.lines().filter_map(|line| line.split_once(' '));
    let used = counters.filter(|(name, _)| held.contains(name)).flat_map(|it| it.1.parse::<u64>());
    Some(limit.saturating_sub(used.sum()))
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
    fn processes_that_share_a_parent_s_limit_count_and_cached_files_do_not() {
        for (line, folder, limit_file, no_limit, [private, shared]) in [
            ("0::/", "", "memory.max", "max", ["anon", "shmem"]),
            (
                "4:memory:/",
                "memory",
                "memory.limit_in_bytes",
                "9223372036854771712",
                ["total_rss", "total_shmem"],
            ),
        ] {
            let mount = tempfile::tempdir().unwrap();
            for (group, limit, held) in [
                ("", "5000", 700),
                ("pod", "900", 600),
                ("pod/free", no_limit, 20),
                ("pod/loose", "800", 20),
                ("pod/tight", "100", 20),
            ] {
                let group = mount.path().join(folder).join(group);
                fs::create_dir_all(&group).unwrap();
                fs::write(group.join(limit_file), format!("{limit}\n")).unwrap();
                let counters = format!("{private} {held}\nfile 250\ncache 250\n{shared} 10\n");
                fs::write(group.join("memory.stat"), counters).unwrap();
            }
            let unused =
                |group| unused_in_cgroups(&format!("2:cpu:/other\n{line}{group}\n"), mount.path());
            assert_eq!(
                ["pod/free", "pod/loose", "pod/tight"].map(unused),
                [290, 290, 70].map(Some)
            );
            // A container may see its own group as the root, under the name that the host gives it.
            assert_eq!(unused("docker/1f2e"), Some(4290));
            assert_eq!(unused_in_cgroups("", mount.path()), None);
        }
    }
}
