//! Copies of the bundled rule files on the disk, which is the one place where every editor can show a definition.

use std::path::{Path, PathBuf};
use std::{fs, io};

use qigen_rules_dsl::{Bundle, decode, normalised};
use xxhash_rust::xxh3::xxh3_64;

/// The folder of the copies. Each is written when it is first needed, and is read-only, since to edit it would change
/// no game.
pub struct Copies {
    bundle: Bundle,
    folder: PathBuf,
}

impl Copies {
    pub fn new(bundle: Bundle, folder: &Path) -> Self {
        Self { bundle, folder: normalised(folder) }
    }

    /// The path of the copy of the bundle's file with this index. The copy is written if it is missing, or has been
    /// changed.
    pub fn ensure_copy(&self, index: usize) -> io::Result<PathBuf> {
        let path = self.path(index);
        let (_, content) = self.bundle[index];
        if fs::read(&path).is_ok_and(|old| old == content) {
            return Ok(path);
        }
        let naming =
            |error: io::Error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()));
        fs::create_dir_all(path.parent().unwrap_or(&self.folder)).map_err(naming)?;
        // An old copy is read-only. If it cannot be removed, writing will say why.
        fs::remove_file(&path).ok();
        qigen_files::replace(&path, content)?;
        let mut permissions = fs::metadata(&path).map_err(naming)?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).map_err(naming)?;
        Ok(path)
    }

    /// The index of the bundled file of which an open document is an unchanged copy, or `None` if it is no such copy.
    pub fn original(&self, path: &Path, text: &str) -> Option<usize> {
        if !path.starts_with(&self.folder) {
            return None;
        }
        let index = (0..self.bundle.len()).find(|&index| self.path(index) == path)?;
        let (_, content) = self.bundle[index];
        (decode(content) == decode(text.as_bytes())).then_some(index)
    }

    /// Where a file's copy belongs. Each content has a folder of its own, so that two builds of the command never
    /// overwrite each other's.
    fn path(&self, index: usize) -> PathBuf {
        let (path, content) = self.bundle[index];
        self.folder.join(format!("{:016x}", xxh3_64(content))).join(Path::new(path).file_name().unwrap_or_default())
    }
}
