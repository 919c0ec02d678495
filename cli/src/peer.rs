//! Another program that speaks UCI, as far as `go perft` and a game need.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use qigen_runtime::Description;

/// How long the engine may take over a command that needs no search. It may have a large network to load.
const SETUP_PATIENCE: Duration = Duration::from_secs(30);
/// How long the engine may take over a search or a perft.
const SEARCH_PATIENCE: Duration = Duration::from_secs(600);

/// A running engine. Its process is killed when this is dropped.
pub struct Engine {
    /// What the engine calls itself, or else the path of its program.
    pub name: String,
    /// The choices of `UCI_Variant`, if it has that option.
    variants: Option<Vec<String>>,
    child: Child,
    input: ChildStdin,
    /// The engine's lines. A thread reads them, since a pipe cannot be read with a time limit.
    output: Receiver<String>,
}

/// The result of one `go perft`.
pub struct Perft {
    pub leaves: u64,
    /// The time for the count alone, without that for setting up the position.
    pub time: Duration,
}

/// The result of one search.
pub struct BestMove {
    pub text: String,
    /// How many nodes the engine says that it searched, or 0 if it does not say.
    pub nodes: u64,
}

impl Engine {
    /// Starts the program, and sets each option, which is written `NAME=VALUE`.
    pub fn start(program: &Path, options: &[String]) -> Result<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let (Some(input), Some(stdout)) = (child.stdin.take(), child.stdout.take()) else {
            bail!("the engine has no pipes");
        };
        let output = read_in_background(stdout);
        let mut engine = Self { name: program.display().to_string(), variants: None, child, input, output };
        engine.ask("uci", "uciok", SETUP_PATIENCE)?;
        for option in options {
            let (name, value) = option.split_once('=').with_context(|| format!("`{option}` is not NAME=VALUE"))?;
            engine.send_and_wait(&format!("setoption name {name} value {value}"))?;
        }
        // The engine is greeted again, since an option may have added variants.
        for line in engine.ask("uci", "uciok", SETUP_PATIENCE)? {
            if let Some(name) = line.strip_prefix("id name ") {
                name.clone_into(&mut engine.name);
            } else if line.starts_with("option name UCI_Variant ") {
                engine.variants = Some(line.split(" var ").skip(1).map(|name| name.trim().to_owned()).collect());
            }
        }
        Ok(engine)
    }

    /// Chooses the game, and returns whether the engine has it. An engine without variants is trusted to have it.
    pub fn choose_game(&mut self, game: &Description) -> Result<bool> {
        let Some(variants) = &self.variants else { return Ok(true) };
        let is_shuffled = game.shuffled_pieces().is_some();
        let mut name = game.name();
        if is_shuffled {
            // To UCI a shuffled game is its parent, with another way to write castling.
            name = name.strip_suffix("960").unwrap_or(name);
        }
        if !variants.iter().any(|known| known == name) {
            return Ok(false);
        }
        self.send_and_wait(&format!(
            "setoption name UCI_Variant value {name}\nsetoption name UCI_Chess960 value {is_shuffled}"
        ))?;
        Ok(true)
    }

    pub fn perft(&mut self, fen: &str, depth: u32) -> Result<Perft> {
        self.send_and_wait(&format!("position fen {fen}"))?;
        let started = Instant::now();
        let total =
            self.ask(&format!("go perft {depth}"), "Nodes searched", SEARCH_PATIENCE)?.pop().unwrap_or_default();
        let leaves = total.rsplit([' ', ':']).next().and_then(|count| count.parse().ok());
        let leaves = leaves.with_context(|| format!("{} answers `{total}`", self.name))?;
        Ok(Perft { leaves, time: started.elapsed() })
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.send_and_wait("ucinewgame")
    }

    /// Searches so many nodes, in the position that some moves reach from a FEN.
    pub fn best_move(&mut self, fen: &str, moves: &[String], nodes: u64) -> Result<BestMove> {
        let commands = format!("position fen {fen} moves {}\ngo nodes {nodes}", moves.join(" "));
        let lines = self.ask(&commands, "bestmove", SEARCH_PATIENCE)?;
        Ok(BestMove {
            text: last_value(&lines, "bestmove").unwrap_or_default().to_owned(),
            nodes: last_value(&lines, "nodes").and_then(|count| count.parse().ok()).unwrap_or(0),
        })
    }

    /// Sends commands that have no answer, and waits until the engine has obeyed them.
    fn send_and_wait(&mut self, commands: &str) -> Result<()> {
        self.ask(&format!("{commands}\nisready"), "readyok", SETUP_PATIENCE)?;
        Ok(())
    }

    /// Sends lines, and returns the answer up to the line that begins with `end`.
    fn ask(&mut self, question: &str, end: &str, patience: Duration) -> Result<Vec<String>> {
        let deadline = Instant::now() + patience;
        let name = &self.name;
        let silence = |cause: &dyn std::fmt::Display| anyhow!("{name} gives no `{end}`: {cause}");
        writeln!(self.input, "{question}").map_err(|error| silence(&error))?;
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(end)) {
            let left = deadline.checked_duration_since(Instant::now()).ok_or_else(|| silence(&"its time is up"))?;
            let line = self.output.recv_timeout(left).map_err(|error| silence(&error))?;
            lines.push(line.trim_end().to_owned());
        }
        Ok(lines)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Starts a thread that passes on each line, until the engine ends or the receiver is dropped.
fn read_in_background(stdout: ChildStdout) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        for line in qigen_stdio::read_lines(BufReader::new(stdout)).map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// The word after `key`, in the last of the lines that has one.
fn last_value<'a>(lines: &'a [String], key: &str) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&word| word != key).nth(1))
}
