//! A process for each question, so that a rule which runs away can be stopped, and takes nothing else with it.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use axum::http::StatusCode;
use qigen_playground_service::Job;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::refusal::Refusal;

/// How many long jobs may run at once, and how many short ones beside them. Each holds a *seat* while it runs. One page
/// needs no more.
const SEATS: usize = 6;
/// How long a question waits for a seat. The seat of a question that was given up is free by then.
const QUEUE_PATIENCE: Duration = Duration::from_secs(3);

/// Starts the processes that answer questions, and bounds their number.
pub struct Workers {
    program: PathBuf,
    subcommand: &'static str,
    short_seats: Semaphore,
    long_seats: Semaphore,
}

impl Workers {
    /// The program is called with the subcommand and the job, and reads the question from its input.
    pub fn new(program: PathBuf, subcommand: &'static str) -> Self {
        Self { program, subcommand, short_seats: Semaphore::new(SEATS), long_seats: Semaphore::new(SEATS) }
    }

    /// The service's answer to a question, as JSON. The process is killed when its time is up, and as soon as the page
    /// stops waiting, since either drops this future.
    pub(crate) async fn ask(&self, job: &str, question: &[u8]) -> Result<Vec<u8>, Refusal> {
        let job = Job::named(job).ok_or_else(|| Refusal::missing("job"))?;
        let seats = if job.is_long { &self.long_seats } else { &self.short_seats };
        let Ok(_seat) = timeout(QUEUE_PATIENCE, seats.acquire()).await else {
            let cause = "the server is busy with other questions; try again in a moment";
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause));
        };
        match timeout(job.patience(), self.run(job, question)).await {
            Ok(answer) => answer.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
            Err(_) => {
                let cause = format!("these rules gave no answer in {} seconds", job.patience().as_secs());
                Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause))
            }
        }
    }

    async fn run(&self, job: Job, question: &[u8]) -> io::Result<Vec<u8>> {
        let mut command = Command::new(&self.program);
        command.args([self.subcommand, job.name]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.kill_on_drop(true);
        let cannot_start = |error| io::Error::other(format!("cannot start {}: {error}", self.program.display()));
        let mut child = command.spawn().map_err(cannot_start)?;
        // To drop the pipe tells the process that the question is complete.
        if let Some(mut input) = child.stdin.take() {
            input.write_all(question).await?;
        }
        let output = child.wait_with_output().await?;
        if !output.status.success() {
            return Err(io::Error::other(format!("the process that plays the rules failed ({})", output.status)));
        }
        Ok(output.stdout)
    }
}
