//! What a build script is told by Cargo, and tells it in turn.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, process};

/// The folder in which a build script leaves what it generates.
pub fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").map_or_else(|| fail("OUT_DIR is not set: call this from build.rs"), PathBuf::from)
}

/// Has Cargo run the build script again when this file changes.
pub fn watch(path: &str) {
    println!("cargo::rerun-if-changed={}", one_line(path));
}

/// Has Cargo show each warning.
pub fn warn(warnings: &BTreeSet<String>) {
    for warning in warnings {
        println!("cargo::warning={}", one_line(warning));
    }
}

/// Ends the build script with a failure. A panic would bury the message under a backtrace.
pub fn fail(message: &str) -> ! {
    eprintln!("error: {message}");
    process::exit(1)
}

/// Cargo takes each line as an instruction, so a file's name must not be able to begin one.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
