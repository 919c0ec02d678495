//! Lists every rule file in this folder, and in the folders that `QIGEN_VARIANTS` names, for `lib.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A rule file to embed.
struct RuleFile {
    /// The path that messages show.
    shown: PathBuf,
    /// Where the file is on this machine.
    path: PathBuf,
}

fn main() -> io::Result<()> {
    let here = path_in("CARGO_MANIFEST_DIR");
    let mut files = Vec::new();
    for path in rule_files(&here)? {
        let shown = Path::new("variants").join(path.strip_prefix(&here).unwrap_or(&path));
        files.push(RuleFile { shown, path });
    }

    println!("cargo::rerun-if-env-changed=QIGEN_VARIANTS");
    let folders = env::var_os("QIGEN_VARIANTS").unwrap_or_default();
    for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
        // A build script runs in its own package's folder, but the shell's `PWD` still says where the user is.
        for path in own_rule_files(&path_in("PWD").join(folder)) {
            add_own(&mut files, path, &here);
        }
    }
    write_list(files, &here)
}

/// The path in an environment variable, which is empty if that is not set.
fn path_in(variable: &str) -> PathBuf {
    PathBuf::from(env::var_os(variable).unwrap_or_default())
}

/// The rule files under a folder that the user has named. If there are none, Cargo is told why.
fn own_rule_files(folder: &Path) -> Vec<PathBuf> {
    let found = rule_files(folder);
    if folder.is_relative() {
        println!("cargo::error=give QIGEN_VARIANTS the whole path of {}", folder.display());
        return Vec::new();
    }
    match &found {
        Ok(files) if files.is_empty() => println!("cargo::warning={} holds no .rules file", folder.display()),
        Ok(_) => {}
        Err(error) => println!("cargo::error=QIGEN_VARIANTS names {}: {error}", folder.display()),
    }
    found.unwrap_or_default()
}

/// Writes `files.rs`, the slice that `lib.rs` includes. `bundled` is the folder of the files that come with qigen.
fn write_list(files: Vec<RuleFile>, bundled: &Path) -> io::Result<()> {
    let out = path_in("OUT_DIR");
    let is_for_the_web = env::var_os("CARGO_CFG_TARGET_ARCH").is_some_and(|architecture| architecture == "wasm32");
    let leaves_tests_out = is_for_the_web && env::var_os("CARGO_FEATURE_WHOLE_FILES").is_none();
    let mut list = String::from("&[\n");
    for (index, RuleFile { shown, mut path }) in files.into_iter().enumerate() {
        if leaves_tests_out && path.starts_with(bundled) {
            let text = without_tests(&fs::read_to_string(&path)?);
            path = out.join(format!("{index}.rules"));
            fs::write(&path, text)?;
        }
        let shown = shown.to_string_lossy().replace('\\', "/");
        writeln!(list, "    ({shown:?}, include_bytes!({:?})),", path.to_string_lossy()).map_err(io::Error::other)?;
    }
    fs::write(out.join("files.rs"), list + "]\n")
}

/// A rule file without its `test` blocks, since a page downloads every byte and runs none of those.
///
/// Their lines are left empty, so that messages name the right ones. This relies on the layout of `qigen fmt`, which
/// every bundled file has.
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
fn add_own(files: &mut Vec<RuleFile>, path: PathBuf, bundled: &Path) {
    files.retain(|RuleFile { shown, path: other }| {
        let is_hidden = other.starts_with(bundled) && other.file_name() == path.file_name();
        if is_hidden {
            println!("cargo::warning={} hides the bundled {}", path.display(), shown.display());
        }
        !is_hidden
    });
    files.push(RuleFile { shown: path.clone(), path });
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
