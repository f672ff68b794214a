//! How much memory the machine can really supply.
//!
//! Linux and macOS grant mappings that they cannot back, and kill the process when it touches
//! them. Windows refuses such a mapping, and needs no asking.

use std::fs::read_to_string;
use std::path::Path;
use std::process::Command;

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
    let bytes = if cfg!(target_os = "macos") {
        installed_on_macos()?
    } else {
        available_on_linux((freed as u64) << 20)?
    };
    usize::try_from((bytes >> 20).saturating_sub(RESERVE)).ok()
}

fn installed_on_macos() -> Option<u64> {
    let output = Command::new("/usr/sbin/sysctl").args(["-n", "hw.memsize"]).output().ok()?;
    str::from_utf8(&output.stdout).ok()?.trim().parse().ok()
}

fn available_on_linux(freed: u64) -> Option<u64> {
    if !cfg!(any(target_os = "linux", target_os = "android")) {
        return None;
    }
    let read = |path| read_to_string(path).unwrap_or_default();
    let available = bytes_of("MemAvailable:", &read("/proc/meminfo"))?;
    let resident = bytes_of("RssAnon:", &read("/proc/self/status")).unwrap_or(0);
    // A table that was never touched gives nothing back.
    let freed = freed.min(resident);
    let limit = container_limit(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    Some((available + freed).min(limit.unwrap_or(u64::MAX).saturating_sub(resident - freed)))
}

/// Reads a line such as `MemAvailable:  1024 kB`.
fn bytes_of(label: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

/// The lowest memory limit of the control groups listed in `membership`, and of those above them.
fn container_limit(membership: &str, root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let file = match controllers {
            "" => "memory.max",
            "memory" => "memory.limit_in_bytes",
            _ => return None,
        };
        let read = |group| read_to_string(root.join(controllers).join(group).join(file)).ok();
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| read(group.to_owned())?.trim().parse::<u64>().ok()).min()
    };
    membership.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_labelled_size_is_read_in_bytes() {
        let text = "MemFree:  1 kB\nMemAvailable:\t  2048 kB\n";
        assert_eq!(bytes_of("MemAvailable:", text), Some(2 << 20));
        assert_eq!(bytes_of("SwapFree:", text), None);
    }

    #[test]
    fn the_lowest_limit_above_a_group_counts() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir_all(root.join("outer/inner")).unwrap();
        fs::create_dir_all(root.join("memory")).unwrap();
        fs::write(root.join("outer/inner/memory.max"), "max\n").unwrap();
        fs::write(root.join("outer/memory.max"), "5000\n").unwrap();
        fs::write(root.join("memory/memory.limit_in_bytes"), "7000\n").unwrap();
        assert_eq!(container_limit("0::/outer/inner\n", root), Some(5000));
        assert_eq!(container_limit("3:cpu:/outer\n4:memory:/hidden\n", root), Some(7000));
        assert_eq!(container_limit("0::/\n", root), None);
    }
}
