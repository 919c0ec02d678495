//! The engine's side of UCI, and of its dialect UCCI.

mod dialect;
mod go;
mod options;
mod thinker;

use std::io;

use anyhow::{Context, Result, anyhow, bail};
use qigen_playtest::Subject;
use qigen_runtime::{Game, Leaves, Move, Position, Variant};
use qigen_search::Search;

use self::dialect::Protocol;
use self::go::Go;
use self::options::Options;
use self::thinker::Thinker;
use crate::games::Games;
use crate::input::{self, MAX_LINE_BYTES};
use crate::output;

struct Session<'a> {
    games: &'a Games,
    options: Options,
    /// Loaded when it is first needed, since the protocol and the options decide which game it is.
    subject: Option<Subject>,
    /// None for the start position. After a bad `position` there is none to search, and this says why.
    game: Result<Option<Game<Variant>>, String>,
    banned: Vec<Move>,
    /// The search with its table, unless a thinker has it or none was needed yet.
    search: Option<Search>,
    thinker: Option<Thinker>,
}

/// Answers commands until `quit` or the end of the input. A bad one gets an `info string`.
pub fn serve(games: &Games, variant: Option<String>) -> Result<()> {
    let options = Options::new(games.bundle, variant);
    let mut session =
        Session { games, options, subject: None, game: Ok(None), banned: Vec::new(), search: None, thinker: None };
    for line in input::lines(io::stdin().lock()) {
        let line = line?;
        let is_whole = line.len() <= MAX_LINE_BYTES;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if command == "quit" {
            session.stop();
            return Ok(output::print(session.options.dialect.protocol.farewell())?);
        }
        let obeyed = if is_whole { session.obey(command, rest.trim()) } else { Err(session.too_long(command)) };
        if let Err(error) = obeyed {
            output::line(format_args!("info string error: {}", output::one_line(&error).replace(['\r', '\n'], " ")))?;
            if command == "go" {
                output::line(session.options.dialect.protocol.no_move())?;
            }
        }
    }
    session.finish();
    Ok(())
}

impl Session<'_> {
    fn obey(&mut self, command: &str, rest: &str) -> Result<()> {
        match command {
            "" | "debug" | "register" | "probe" => {}
            "uci" | "ucci" => {
                self.configure(|options| {
                    options.speak(if command == "uci" { Protocol::Uci } else { Protocol::Ucci });
                    Ok(())
                })?;
                output::print(self.options.greeting())?;
            }
            "isready" => {
                // A game that cannot be loaded has been reported, and will be again.
                self.subject().ok();
                output::line("readyok")?;
            }
            "setoption" => {
                self.configure(|options| options.set(rest))?;
                self.subject()?;
            }
            "ucinewgame" => {
                self.finish();
                (self.search, self.game) = (None, Ok(None));
            }
            "position" => {
                let game = self.read_position(rest);
                self.banned.clear();
                self.game = game.as_ref().map(|game| Some(game.clone())).map_err(output::one_line);
                game?;
            }
            "banmoves" => self.banned = self.read_moves(rest.split_whitespace())?,
            "go" => self.go(&Go::parse(rest, self.options.time_unit())?)?,
            "stop" => self.stop(),
            "ponderhit" => self.thinker.iter().for_each(Thinker::start_clock),
            "d" => {
                let game = self.game()?;
                output::line(format_args!(
                    "{}\nFen: {}",
                    qigen_tools::board::draw(game.position(), false),
                    game.position()
                ))?;
            }
            _ => bail!("`{}` is no command", qigen_runtime::internal::excerpt(command)),
        }
        Ok(())
    }

    /// The error for a line that was cut short. A position in it is lost.
    fn too_long(&mut self, command: &str) -> anyhow::Error {
        let cause = format!("the line is longer than {MAX_LINE_BYTES} bytes");
        if command == "position" {
            self.game = Err(cause.clone());
        }
        anyhow!(cause)
    }

    /// Changes the options, and drops what they have outdated.
    fn configure(&mut self, change: impl FnOnce(&mut Options) -> Result<()>) -> Result<()> {
        self.finish();
        let old = self.options.clone();
        change(&mut self.options)?;
        if self.options.game() != old.game() {
            (self.subject, self.game) = (None, Ok(None));
        }
        if self.subject.is_none() || self.options.hash_megabytes != old.hash_megabytes {
            self.search = None;
        }
        Ok(())
    }

    fn subject(&mut self) -> Result<&Subject> {
        let subject = match self.subject.take() {
            Some(subject) => subject,
            None => {
                let source = self.games.source(self.options.game())?;
                self.games.subject(&self.games.try_load(&source)?)
            }
        };
        Ok(self.subject.insert(subject))
    }

    fn game(&mut self) -> Result<Game<Variant>> {
        match self.game.clone() {
            Ok(Some(game)) => Ok(game),
            Ok(None) => Ok(Game::new(self.subject()?.variant.start())),
            Err(cause) => bail!("there is no position: {cause}"),
        }
    }

    fn read_position(&mut self, text: &str) -> Result<Game<Variant>> {
        let (variant, mut words) = (self.subject()?.variant.clone(), text.split_whitespace());
        let start: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut game = Game::new(match start[..] {
            ["startpos"] => variant.start(),
            ["fen", ..] => Position::from_fen(variant, &start[1..].join(" "))?,
            _ => bail!("`position` takes `startpos` or `fen` with a FEN, and then `moves`"),
        });
        for (number, text) in (1..).zip(words) {
            let mv = self.options.dialect.read(game.position(), text).with_context(|| format!("move {number}"))?;
            game.play_unchecked(mv);
        }
        Ok(game)
    }

    fn read_moves<'t>(&mut self, texts: impl Iterator<Item = &'t str>) -> Result<Vec<Move>> {
        let game = self.game()?;
        texts.map(|text| self.options.dialect.read(game.position(), text)).collect()
    }

    fn go(&mut self, go: &Go) -> Result<()> {
        self.finish();
        let game = self.game()?;
        if let Some(depth) = go.perft {
            return self.perft(game.position(), depth);
        }
        let mut among = self.read_moves(go.among.iter().map(String::as_str))?;
        if among.is_empty() {
            among = game.position().legal_moves();
        }
        among.retain(|mv| !self.banned.contains(mv));
        let weights = self.subject()?.weights.clone();
        let search = self
            .search
            .take()
            .unwrap_or_else(|| Search::new(weights, self.options.hash_megabytes.min(usize::MAX >> 22) << 20));
        let allowance = go.allowance(game.position().turn(), self.options.overhead);
        self.thinker = Some(Thinker::start(search, game, go, among, allowance, self.options.dialect)?);
        Ok(())
    }

    fn perft(&self, position: &Position<Variant>, depth: u32) -> Result<()> {
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let count = position.after(mv).perft(depth - 1, Leaves::Count);
            output::line(format_args!("{}: {count}", self.options.dialect.write(position, mv)))?;
            total += count;
        }
        Ok(output::line(format_args!("\nNodes searched: {total}\n"))?)
    }

    fn stop(&mut self) {
        self.thinker.iter().for_each(Thinker::stop);
        self.finish();
    }

    /// Waits for a search that will end by itself, so that a script may send its commands at once. Any other is stopped.
    fn finish(&mut self) {
        if let Some(thinker) = self.thinker.take() {
            self.search = thinker.finish();
        }
    }
}
