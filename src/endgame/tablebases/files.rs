//! Finds the tables in a list of folders, and names what is wrong or missing.

use super::header::{self, Flaw, Metric};
use super::material::Material;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The most file names that one message lists.
const MAX_NAMES: usize = 12;

type Found = BTreeSet<(Metric, Material)>;

/// Calls `add` for each table that passes the header check. If several folders have the same table,
/// the first is used. Returns the number of pieces in the largest WDL table, and messages for the
/// user.
pub(super) fn load(
    folders: &OsStr,
    max_men: u32,
    mut add: impl FnMut(&Path) -> io::Result<()>,
) -> (u32, Vec<String>) {
    let (mut found, mut notes, mut others) = (Found::new(), Vec::new(), Vec::new());
    for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
        let paths = list(&folder).unwrap_or_else(|error| {
            notes.push(format!("skipped the folder {}: {error}", folder.display()));
            Vec::new()
        });
        for path in paths {
            let has_extension =
                |metric: &Metric| path.extension() == Some(metric.extension().as_ref());
            let Some(metric) = Metric::ALL.into_iter().find(has_extension) else {
                others.extend(path.file_name().map(|name| name.display().to_string()));
                continue;
            };
            let outcome =
                match path.file_stem().and_then(OsStr::to_str).and_then(Material::from_name) {
                    None => Err(Flaw::Foreign),
                    Some(material) if material.men() > max_men as usize => Ok(()),
                    Some(material) if found.contains(&(metric, material.clone())) => Ok(()),
                    Some(material) => header::check(&path, metric, &material).and_then(|()| {
                        add(&path)?;
                        found.insert((metric, material));
                        Ok(())
                    }),
                };
            if let Err(flaw) = outcome {
                notes.push(format!("skipped {}: {flaw}", path.display()));
            }
        }
    }

    let sizes =
        |wanted| found.iter().filter(move |table| table.0 == wanted).map(|table| table.1.men());
    let men = sizes(Metric::Wdl).max().unwrap_or(0);
    notes.extend(naming("ignored, as no tables", others));
    notes.extend(naming("missing", missing(&found, men)));
    let [wdl, dtz] = Metric::ALL.map(|metric| sizes(metric).count());
    notes.push(format!("found {wdl} WDL and {dtz} DTZ tables, for up to {men} men"));
    // A file's name can hold a line break, and each note must stay one line.
    let one_line = |note: &String| format!("Syzygy: {}", note.replace(char::is_control, "?"));
    (men as u32, notes.iter().map(one_line).collect())
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn missing(found: &Found, men: usize) -> Vec<String> {
    let all = Material::all(men);
    let tables =
        Metric::ALL.into_iter().flat_map(|metric| all.iter().map(move |m| (metric, m.clone())));
    tables
        .filter(|table| !found.contains(table))
        .map(|(metric, material)| format!("{material}.{}", metric.extension()))
        .collect()
}

fn naming(what: &str, names: Vec<String>) -> Option<String> {
    let (shown, rest) = names.split_at(names.len().min(MAX_NAMES));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!names.is_empty()).then(|| format!("{what}: {}{more}", shown.join(", ")))
}
