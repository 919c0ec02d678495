//! Another program that speaks UCI, as far as `go perft` and a game need.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

/// How long the engine may be silent.
const START_UP: Duration = Duration::from_secs(30);
const THINKING: Duration = Duration::from_secs(600);

pub struct Engine {
    pub name: String,
    /// The choices of `UCI_Variant`, if it has that option.
    variants: Option<Vec<String>>,
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
}

impl Engine {
    /// Starts the program, and sets each option, which is written `NAME=VALUE`.
    pub fn start(program: &Path, options: &[String]) -> Result<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let (input, stdout) = child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = qigen_stdio::read_lines(BufReader::new(stdout)).map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let mut engine = Self { name: program.display().to_string(), variants: None, child, input, output };
        engine.ask("uci", "uciok", START_UP)?;
        for option in options {
            let (name, value) = option.split_once('=').with_context(|| format!("`{option}` is not NAME=VALUE"))?;
            engine.ask(&format!("setoption name {name} value {value}\nisready"), "readyok", START_UP)?;
        }
        // An option may have added variants.
        for line in engine.ask("uci", "uciok", START_UP)? {
            if let Some(name) = line.strip_prefix("id name ") {
                name.clone_into(&mut engine.name);
            } else if line.starts_with("option name UCI_Variant ") {
                engine.variants = Some(line.split(" var ").skip(1).map(|name| name.trim().to_owned()).collect());
            }
        }
        Ok(engine)
    }

    /// Chooses the game, and returns whether the engine has it. One without variants is trusted to.
    pub fn choose(&mut self, variant: &str, is_shuffled: bool) -> Result<bool> {
        let Some(variants) = &self.variants else { return Ok(true) };
        // To UCI a shuffled game is its parent, with another way to write castling.
        let variant = variant.strip_suffix("960").filter(|_| is_shuffled).unwrap_or(variant);
        let is_known = variants.iter().any(|known| known == variant);
        if is_known {
            let options =
                format!("setoption name UCI_Variant value {variant}\nsetoption name UCI_Chess960 value {is_shuffled}");
            self.ask(&format!("{options}\nisready"), "readyok", START_UP)?;
        }
        Ok(is_known)
    }

    /// The count, and the time that `go perft` alone took.
    pub fn perft(&mut self, fen: &str, depth: u32) -> Result<(u64, Duration)> {
        self.ask(&format!("position fen {fen}\nisready"), "readyok", START_UP)?;
        let started = Instant::now();
        let last = self.ask(&format!("go perft {depth}"), "Nodes searched", THINKING)?.pop().unwrap_or_default();
        let count = last.rsplit([' ', ':']).next().and_then(|count| count.parse().ok());
        Ok((count.with_context(|| format!("{} answers `{last}`", self.name))?, started.elapsed()))
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.ask("ucinewgame\nisready", "readyok", START_UP).map(drop)
    }

    /// The engine's move after so many nodes, and how many it says that it searched.
    pub fn best_move(&mut self, fen: &str, moves: &[String], nodes: u64) -> Result<(String, u64)> {
        let lines =
            self.ask(&format!("position fen {fen} moves {}\ngo nodes {nodes}", moves.join(" ")), "bestmove", THINKING)?;
        let after =
            |key: &str| lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&word| word != key).nth(1));
        let searched = after("nodes").and_then(|count| count.parse().ok()).unwrap_or(0);
        Ok((after("bestmove").unwrap_or_default().to_owned(), searched))
    }

    /// Sends lines, and returns the answer up to the line that begins with `end`.
    fn ask(&mut self, question: &str, end: &str, patience: Duration) -> Result<Vec<String>> {
        let (name, deadline) = (&self.name, Instant::now() + patience);
        let silence = |cause: &dyn std::fmt::Display| anyhow!("{name} gives no `{end}`: {cause}");
        writeln!(self.input, "{question}").map_err(|error| silence(&error))?;
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(end)) {
            let left = deadline.checked_duration_since(Instant::now()).ok_or_else(|| silence(&"its time is up"))?;
            lines.push(self.output.recv_timeout(left).map_err(|error| silence(&error))?.trim_end().to_owned());
        }
        Ok(lines)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
