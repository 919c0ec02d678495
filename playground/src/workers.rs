//! A process for each question, so that a rule which runs away can be stopped, and takes nothing else with it.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;

use axum::http::StatusCode;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::Semaphore;

use crate::desk::Job;
use crate::routes::{Refusal, missing};

/// One page asks at most so many things at once.
const MAX_WORKERS: usize = 6;

/// How to start a process that calls [`Desk::answer`](crate::Desk::answer).
pub struct Workers {
    program: PathBuf,
    subcommand: &'static str,
    seats: Semaphore,
}

impl Workers {
    /// The program is called with the subcommand, the job, the file's path and its parents' paths.
    pub fn new(program: PathBuf, subcommand: &'static str) -> Self {
        Self { program, subcommand, seats: Semaphore::new(MAX_WORKERS) }
    }

    /// The process is killed when its time is up, and as soon as the page stops waiting.
    pub(crate) async fn ask(&self, job: &str, paths: &[PathBuf], question: &[u8]) -> Result<Vec<u8>, Refusal> {
        let patience = Job::named(job).ok_or_else(|| missing("job"))?.patience;
        match tokio::time::timeout(patience, self.run(job, paths, question)).await {
            Ok(answer) => answer.map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
            Err(_) => {
                let cause = format!("these rules gave no answer in {} seconds", patience.as_secs());
                Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, cause))
            }
        }
    }

    async fn run(&self, job: &str, paths: &[PathBuf], question: &[u8]) -> io::Result<Vec<u8>> {
        let _seat = self.seats.acquire().await;
        let mut command = Command::new(&self.program);
        command.args([self.subcommand, "--", job]).args(paths).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| io::Error::other(format!("cannot start {}: {error}", self.program.display())))?;
        if let Some(mut input) = child.stdin.take() {
            input.write_all(question).await?;
        }
        let output = child.wait_with_output().await?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => Err(io::Error::other(format!("the process that plays the rules failed ({})", output.status))),
        }
    }
}
