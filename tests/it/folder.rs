//! Temporary folders of files, for the tests of the libraries and of the command.

use std::fs;

use tempfile::TempDir;

/// A temporary folder with these files, each given by its path and its text.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
