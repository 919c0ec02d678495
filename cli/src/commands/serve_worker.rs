//! `qigen serve-worker`: the process in which `qigen serve` has one question answered. It reads the question from
//! standard input, and writes the answer to standard output.

use std::io::Read;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use qigen_playground::MAX_BODY_BYTES;
use qigen_playground_service::{Job, Service};

use crate::games::Games;
use crate::{COULD_NOT_RUN, output};

pub const EXAMPLES: &[&str] = &[];

/// The server kills this process when the job's time is up. If the server is gone, it ends itself so much later.
const GRACE: Duration = Duration::from_secs(1);

/// Answer one question of the playground's. It may change in any release
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Arguments {
    job: String,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let job = Job::named(&arguments.job).context("there is no such job")?;
    thread::spawn(move || {
        thread::sleep(job.patience() + GRACE);
        std::process::exit(COULD_NOT_RUN.into())
    });
    let mut question = Vec::new();
    std::io::stdin().take(MAX_BODY_BYTES as u64).read_to_end(&mut question)?;
    let loader = games.loader.clone();
    let record_names = games.bundle.record_names;
    let work = move || Service::new(loader, record_names, clock).answer(job.name, &question);
    // A search may need more stack than the main thread has.
    let thread = thread::Builder::new().stack_size(qigen_search::STACK_BYTES).spawn(work)?;
    let answer = thread.join().map_err(|_| anyhow!("the question got no answer"))?;
    Ok(output::line(answer)?)
}

/// The time since the first call.
fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
