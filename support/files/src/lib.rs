//! Writing a file whole, or not at all.
//!
//! The content is first *staged*: written to a hidden file in the same folder, and flushed to the disk. A rename then
//! puts it in place in one step, so that neither a reader nor a crash ever finds half of it.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file in one step, keeping its owner and permissions, and through a link if it is one.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_if(path, content, || true).map(drop)
}

/// Does what [`replace`] does, unless `may_replace` says no. That is asked at the last moment, once the content is
/// staged.
///
/// Returns whether the file was written.
pub fn replace_if(path: &Path, content: impl AsRef<[u8]>, may_replace: impl FnOnce() -> bool) -> io::Result<bool> {
    let write = || {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&path).ok();
        if let Some(old) = &old {
            ensure_writable(&path, old)?;
        }
        let staged = stage(&path, content.as_ref(), old.as_ref())?;
        if !may_replace() {
            return Ok(false);
        }
        staged.persist(&path)?;
        Ok(true)
    };
    write().map_err(|error| write_error(path, &error))
}

/// Writes a file in one step, unless there is one already.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    match stage(path, content.as_ref(), None).and_then(|staged| Ok(staged.persist_noclobber(path)?)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(io::Error::new(error.kind(), format!("{} exists already", path.display())))
        }
        written => written.map(drop).map_err(|error| write_error(path, &error)),
    }
}

/// Fails unless the file that is there may be written. A rename needs only the right to write the folder, and would
/// pass over the file's own protection.
fn ensure_writable(path: &Path, old: &Metadata) -> io::Result<()> {
    // The superuser could open it all the same.
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    if !old.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    File::options().write(true).open(path).map(drop)
}

/// The content in a hidden file beside `path`, with the owner and permissions of the `old` one, or else the usual ones.
fn stage(path: &Path, content: &[u8], old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owner(staged.as_file(), old);
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.write_all(content)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Gives a file the owner and the group of the `old` one, as far as that is allowed.
///
/// Only the superuser may give a file away, and others may choose only among their own groups. A refusal is no failure.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    // In one call, a refusal of the owner would lose the group too.
    fchown(file, None, Some(old.gid())).ok();
    fchown(file, Some(old.uid()), None).ok();
}

/// An error in writing a file, with a message that names the file.
fn write_error(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
