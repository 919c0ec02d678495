//! Finds rule files in folders. The command, the build scripts and the editors' tools all look in this one way.
//!
//! A rule file is anything but a folder whose name ends in `.rules`. Hidden files and folders are passed over, and a
//! link to a folder is not followed, unless it is the folder that was asked for. Paths come in the order of their
//! names.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// A build tool leaves this file in a folder that it can make again, as Cargo does in `target`.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Every rule file under a folder, at any depth. It fails if any part of the folder cannot be read.
pub fn rule_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    // A walk would take a file for a tree with nothing in it. This asks the system, for its own words.
    folder.read_dir()?;
    walk(folder, usize::MAX, |_| true).collect()
}

/// The rule files that can be read in the folder of `file`, without those in its subfolders.
pub fn rule_files_beside(file: &Path) -> Vec<PathBuf> {
    let folder = file.with_file_name(".");
    let found = walk(&folder, 1, |_| true).flatten().filter(|path| path.is_file());
    // Each is named as `file` is, with no `./` put in.
    found.filter_map(|path| Some(file.with_file_name(path.file_name()?))).collect()
}

/// The rule files that can be read in an editor's workspace, which may hold much else. Folders that tools fill are left
/// out.
pub fn rule_files_in_workspace(root: &Path) -> Vec<PathBuf> {
    let is_own = |folder: &Path| !folder.ends_with("node_modules") && !folder.join(CACHE_TAG).exists();
    walk(root, usize::MAX, is_own).flatten().filter(|path| path.is_file()).collect()
}

/// The rule files down to `max_depth`, through the subfolders that `enters` accepts.
fn walk(folder: &Path, max_depth: usize, enters: fn(&Path) -> bool) -> impl Iterator<Item = io::Result<PathBuf>> {
    let is_wanted = move |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden {
            false
        } else if entry.file_type().is_dir() {
            enters(entry.path())
        } else {
            entry.path().extension().is_some_and(|extension| extension == "rules")
        }
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(max_depth).sort_by_file_name().into_iter();
    entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(entry.into_path())),
        Err(error) => Some(Err(error.into())),
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_search_finds_its_own_share_of_a_folder() {
        // The folder's own name is hidden, which must not matter.
        let root = tempfile::Builder::new().prefix(".games").tempdir().unwrap();
        let names = ["b.rules", "a/c.rules", "a.txt", ".d.rules", ".git/e.rules", "out/f.rules", "out/CACHEDIR.TAG"];
        for name in names {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let paths = |names: &[&str]| names.iter().map(|name| root.path().join(name)).collect::<Vec<_>>();

        assert_eq!(rule_files(root.path()).unwrap(), paths(&["a/c.rules", "b.rules", "out/f.rules"]));
        assert_eq!(rule_files_in_workspace(root.path()), paths(&["a/c.rules", "b.rules"]));
        assert_eq!(rule_files_beside(&root.path().join("new.rules")), paths(&["b.rules"]));
        assert!(rule_files(&root.path().join("missing")).is_err());
        assert!(rule_files(&root.path().join("b.rules")).is_err());
    }
}
