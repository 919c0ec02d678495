//! The `qigen` command, run as its users run it.
//!
//! Most tests start the built program with [`run`] or [`run_in`], and check it with [`Run::gives`]. One that needs
//! input or an environment variable makes a [`command`], and hands it to [`feed`]. The tests run in the repository's
//! root.

mod authoring;
mod backends;
#[cfg(unix)]
mod bench;
mod engine;
#[path = "../it/folder.rs"]
mod folder;
mod import;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod lsp;
mod manual;
#[cfg(unix)]
mod owners;
mod playing;
mod playtest;
mod referee;
mod replay;
mod replay_shogi;
mod replay_xiangqi;
mod serve;
mod stored;
mod untidy;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::folder::folder;

/// What a finished run of the program gave.
struct Run {
    /// The exit status.
    code: i32,
    /// The standard output.
    out: String,
    /// The standard error.
    err: String,
}

/// The program with these arguments, to be started in a folder with its three streams piped. The user's own choice of
/// back end and cache do not reach it.
fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qigen"));
    command.env_remove("QIGEN_BACKEND");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs a command to its end, with this input. Panics if a signal kills it.
fn feed(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The input is written while the output is read, or else both pipes could fill up and each side wait for the other.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs the program in a folder, with no input.
fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    feed(command(folder, arguments), b"")
}

/// Runs the program in the repository's root, with no input.
fn run(arguments: &[&str]) -> Run {
    run_in(Path::new("."), arguments)
}

impl Run {
    /// Asserts the exit status, and that one of the two streams holds a text.
    #[track_caller]
    fn gives(&self, code: i32, text: &str) {
        let has_text = self.out.contains(text) || self.err.contains(text);
        assert!(self.code == code && has_text, "{}\n{}\n{}", self.code, self.out, self.err);
    }
}
