//! Finding the rule files of a workspace, which may hold much else.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A build tool leaves this in a folder that it can make again, as Cargo does in `target`.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Adds the rule files in one folder, and gives its folders. What is hidden or cannot be read is passed over.
pub fn add_files_in(folder: &Path, files: &mut BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            folders.push(path);
        } else if path.extension().is_some_and(|extension| extension == "rules") && path.is_file() {
            files.insert(path);
        }
    }
    folders
}

/// Adds those at any depth, but for the folders that tools fill.
pub fn add_files_under(root: &Path, files: &mut BTreeSet<PathBuf>) {
    let mut pending = vec![root.to_owned()];
    while let Some(folder) = pending.pop() {
        let inner = add_files_in(&folder, files).into_iter();
        pending.extend(inner.filter(|inner| !inner.ends_with("node_modules") && !inner.join(CACHE_TAG).exists()));
    }
}
