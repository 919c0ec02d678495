//! The `qigen` command, run as its users run it.

mod authoring;
mod backends;
#[cfg(unix)]
mod bench;
mod engine;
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

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qigen"));
    command.env_remove("QIGEN_BACKEND");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    feed(command(folder, arguments), b"")
}

fn run(arguments: &[&str]) -> Run {
    run_in(Path::new("."), arguments)
}

impl Run {
    /// Asserts the exit status, and that one of the two streams holds a text.
    #[track_caller]
    fn gives(&self, code: i32, text: &str) {
        assert!(
            self.code == code && (self.out.contains(text) || self.err.contains(text)),
            "{}\n{}\n{}",
            self.code,
            self.out,
            self.err
        );
    }
}
