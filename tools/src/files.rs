//! Writing a file whole, or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file in one step, keeping its permissions, and through a link if it is one.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_if(path, content, || true).map(drop)
}

/// The same, if `may` holds once all is ready to be put in place. It tells whether that was so.
pub fn replace_if(path: &Path, content: impl AsRef<[u8]>, may: impl FnOnce() -> bool) -> io::Result<bool> {
    let write = || {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let staged = stage(&path, content.as_ref())?;
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            staged.as_file().set_permissions(old.permissions())?;
        }
        Ok(may() && staged.persist(&path).map(|_| true)?)
    };
    write().map_err(|error| naming(path, &error))
}

/// Writes a file in one step, unless there is one already.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    match stage(path, content.as_ref()).and_then(|staged| Ok(staged.persist_noclobber(path)?)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(io::Error::new(error.kind(), format!("{} exists already", path.display())))
        }
        written => written.map(drop).map_err(|error| naming(path, &error)),
    }
}

/// The content in a hidden file beside `path`, with the permissions that any new file gets.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut staged = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    staged.write_all(content)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
