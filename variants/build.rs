//! Lists every rule file in this folder, and in the folders that `QIGEN_VARIANTS` names, for `lib.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let shown = |path: PathBuf| (Path::new("variants").join(path.strip_prefix(&here).unwrap_or(&path)), path);
    let mut files: Vec<(PathBuf, PathBuf)> = rule_files(&here)?.into_iter().map(shown).collect();

    println!("cargo::rerun-if-env-changed=QIGEN_VARIANTS");
    let folders = env::var_os("QIGEN_VARIANTS").unwrap_or_default();
    for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
        // A build script runs in its own package's folder, but the shell's `PWD` still says where the user is.
        let folder = PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(folder);
        match rule_files(&folder) {
            _ if folder.is_relative() => {
                println!("cargo::error=give QIGEN_VARIANTS the whole path of {}", folder.display())
            }
            Ok(found) if found.is_empty() => println!("cargo::warning={} holds no .rules file", folder.display()),
            Ok(found) => found.into_iter().for_each(|path| add_own(&mut files, path, &here)),
            Err(error) => println!("cargo::error=QIGEN_VARIANTS names {}: {error}", folder.display()),
        }
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let is_for_the_web = env::var_os("CARGO_CFG_TARGET_ARCH").is_some_and(|architecture| architecture == "wasm32");
    let leaves_tests_out = is_for_the_web && env::var_os("CARGO_FEATURE_WHOLE_FILES").is_none();
    let mut list = String::from("&[\n");
    for (index, (shown, mut path)) in files.into_iter().enumerate() {
        if leaves_tests_out && path.starts_with(&here) {
            let text = without_tests(&fs::read_to_string(&path)?);
            path = out.join(format!("{index}.rules"));
            fs::write(&path, text)?;
        }
        let shown = shown.to_string_lossy().replace('\\', "/");
        writeln!(list, "    ({shown:?}, include_bytes!({:?})),", path.to_string_lossy()).map_err(io::Error::other)?;
    }
    fs::write(out.join("files.rs"), list + "]\n")
}

/// A page downloads every byte, and runs no `test` block. Their lines are left empty, so that messages name the right ones.
/// This relies on the layout of `qigen fmt`, which every bundled file has.
fn without_tests(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_test = false;
    for line in text.lines() {
        is_in_test |= line.starts_with("test ") && line.ends_with('{');
        if !is_in_test {
            kept += line;
        }
        kept.push('\n');
        is_in_test &= line != "}";
    }
    kept
}

/// Adds a user's file, in place of a bundled one of the same name.
fn add_own(files: &mut Vec<(PathBuf, PathBuf)>, path: PathBuf, bundled: &Path) {
    files.retain(|(shown, other)| {
        let is_hidden = other.starts_with(bundled) && other.file_name() == path.file_name();
        if is_hidden {
            println!("cargo::warning={} hides the bundled {}", path.display(), shown.display());
        }
        !is_hidden
    });
    files.push((path.clone(), path));
}

/// Every rule file under a folder, which Cargo is told to watch.
fn rule_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let files = qigen_folders::rule_files(folder)?;
    // Cargo takes each line that is printed as an instruction.
    match files.iter().find(|path| path.to_string_lossy().contains(char::is_control)) {
        Some(path) => Err(io::Error::other(format!("the name {path:?} has a control character"))),
        None => Ok(files),
    }
}
