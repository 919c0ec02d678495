//! UCI, and its dialects UCCI for xiangqi and USI for shogi.
//!
//! As they ask, a word that is not known is skipped, and any white space parts the words. A command that cannot be
//! obeyed gets an `info string`.

mod dialect;
mod go;
mod info;
mod options;

use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use qigen_runtime::{Game, Move, Position, Variant};
use qigen_text::excerpt;

use self::dialect::Dialect;
use self::go::Go;
use self::options::Options;
use crate::inbox::Line;
use crate::job::{Job, Report, Terms};
use crate::player::Player;
use crate::work::{Question, Task};
use crate::{Protocol, Timing, one_line, split_word};

pub struct Uci {
    options: Options,
    /// None for the start position. After a bad `position` there is none to search, and this says why.
    game: Result<Option<Game<Variant>>, String>,
    /// The words of the `position` that gave `game`, so that the next need only play the moves that are new.
    position_words: Vec<String>,
    banned: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Greeting(Dialect),
    IsReady,
    SetOption,
    NewGame,
    Position,
    BanMoves,
    Go,
    Stop,
    PonderHit,
    Draw,
    Quit,
    /// One that needs nothing done.
    Idle,
}

pub fn is_greeting(word: &str) -> bool {
    Dialect::greeted_by(word).is_some()
}

impl Protocol for Uci {
    fn timing(&self, line: &Line, job: &Job) -> Timing {
        let command = self.find_command(&line.text).map_or(Command::Idle, |(command, _)| command);
        match command {
            Command::Stop => Timing::Stops,
            Command::Quit => Timing::Quits,
            Command::Greeting(_) | Command::SetOption | Command::NewGame | Command::Go | Command::Draw => {
                Timing::AfterWork
            }
            // A script may ask `isready` to learn that its perft is done.
            _ if job.is_perft => Timing::AfterWork,
            Command::IsReady | Command::Position | Command::BanMoves | Command::PonderHit | Command::Idle => {
                Timing::AtOnce
            }
        }
    }

    fn is_barrier(&self, line: &Line) -> bool {
        self.find_command(&line.text).is_some_and(|(command, _)| command == Command::Go)
    }

    fn obey(&mut self, line: &Line, player: &mut Player) -> io::Result<ControlFlow<()>> {
        let Some((command, rest)) = self.find_command(&line.text) else {
            qigen_stdio::line(format_args!(
                "info string ignored: `{}` is no command",
                excerpt(split_word(&line.text).0)
            ))?;
            return Ok(ControlFlow::Continue(()));
        };
        if command == Command::Quit {
            if self.options.dialect() == Dialect::Ucci {
                qigen_stdio::line("bye")?;
            }
            return Ok(ControlFlow::Break(()));
        }
        if let Err(error) = line.check_length().and_then(|()| self.execute(command, rest, player)) {
            let cause = one_line(&error);
            qigen_stdio::line(format_args!("info string error: {cause}"))?;
            if command == Command::Position {
                self.game = Err(cause);
            } else if command == Command::Go {
                qigen_stdio::line(self.options.dialect().no_move())?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn report(&mut self, report: Report, player: &mut Player) -> io::Result<()> {
        qigen_stdio::print(info::write(&report, self.options.coordinates, player.settings.lines > 1))
    }
}

impl Uci {
    pub fn new() -> Self {
        Self { options: Options::new(), game: Ok(None), position_words: Vec::new(), banned: Vec::new() }
    }

    /// The first word of a line that is a command, and what follows it.
    fn find_command<'a>(&self, mut text: &'a str) -> Option<(Command, &'a str)> {
        while !text.is_empty() {
            let (word, rest) = split_word(text);
            let command = match word {
                "isready" => Command::IsReady,
                "setoption" => Command::SetOption,
                "ucinewgame" | "uccinewgame" | "usinewgame" => Command::NewGame,
                "position" => Command::Position,
                // Cyclone's GUIs leave out the word `position`.
                "fen" | "startpos" if self.options.dialect() == Dialect::Cyclone => {
                    return Some((Command::Position, text));
                }
                "banmoves" => Command::BanMoves,
                "go" => Command::Go,
                "stop" | "gameover" => Command::Stop,
                "ponderhit" => Command::PonderHit,
                "d" => Command::Draw,
                "quit" => Command::Quit,
                "debug" | "register" | "probe" => Command::Idle,
                _ if word.starts_with('#') => Command::Idle,
                _ => match Dialect::greeted_by(word) {
                    Some(dialect) => Command::Greeting(dialect),
                    None => {
                        text = rest;
                        continue;
                    }
                },
            };
            return Some((command, rest));
        }
        None
    }

    fn execute(&mut self, command: Command, rest: &str, player: &mut Player) -> Result<()> {
        match command {
            Command::Greeting(dialect) => {
                self.configure(player, |options, _| {
                    options.speak(dialect);
                    Ok(())
                })?;
                if dialect != Dialect::Cyclone {
                    qigen_stdio::print(self.options.greeting(player))?;
                }
            }
            Command::IsReady => {
                player.prepare(&self.options.game(player));
                qigen_stdio::line("readyok")?;
            }
            Command::SetOption => {
                self.configure(player, |options, player| options.set(rest, player))?;
                self.variant(player)?;
            }
            Command::NewGame => {
                player.forget();
                self.reset();
            }
            Command::Position => self.set_position(rest, player)?,
            Command::BanMoves => {
                let game = self.game(player)?;
                self.banned = self.read_moves(game.position(), rest.split_whitespace())?;
            }
            Command::Go => self.go(rest, player)?,
            Command::PonderHit => player.job().into_iter().for_each(Job::start_clock),
            Command::Draw => {
                let game = self.game(player)?;
                let board = qigen_drawing::board::draw(game.position(), false);
                qigen_stdio::line(format_args!("{board}\nFen: {}", game.position()))?;
            }
            // By the time that `stop` is obeyed, the job has answered.
            Command::Stop | Command::Quit | Command::Idle => {}
        }
        Ok(())
    }

    /// Changes the options, and drops what they have outdated.
    fn configure(
        &mut self,
        player: &mut Player,
        change: impl FnOnce(&mut Options, &mut Player) -> Result<()>,
    ) -> Result<()> {
        let old_game = self.options.game(player);
        // The same words may now mean other moves.
        self.position_words.clear();
        change(&mut self.options, player)?;
        if self.options.game(player) != old_game {
            self.reset();
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.game = Ok(None);
        self.banned.clear();
    }

    fn variant(&self, player: &mut Player) -> Result<Variant> {
        Ok(player.rules(&self.options.game(player))?.variant.clone())
    }

    fn game(&self, player: &mut Player) -> Result<Game<Variant>> {
        match &self.game {
            Ok(Some(game)) => Ok(game.clone()),
            Ok(None) => Ok(Game::new(self.variant(player)?.start())),
            Err(cause) => bail!("there is no position: {cause}"),
        }
    }

    fn set_position(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
        let start_length = words.iter().position(|word| word == "moves").unwrap_or(words.len());
        let moves = words.get(start_length + 1..).unwrap_or_default();
        let goes_on = self.position_words.len() > start_length && words.starts_with(&self.position_words);
        self.banned.clear();
        let mut game = match std::mem::replace(&mut self.game, Ok(None)) {
            Ok(Some(game)) if goes_on => game,
            _ => Game::new(read_start(self.variant(player)?, &words[..start_length])?),
        };
        for (number, text) in (1..).zip(moves).skip(game.moves().len()) {
            let mv = self.options.coordinates.read(game.position(), text).with_context(|| format!("move {number}"))?;
            game.play_unchecked(mv);
        }
        self.game = Ok(Some(game));
        self.position_words = words;
        Ok(())
    }

    /// The words that are legal moves. The others are named, and ignored.
    fn read_moves<'a>(&self, position: &Position<Variant>, words: impl Iterator<Item = &'a str>) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for word in words {
            match self.options.coordinates.read(position, word) {
                Ok(mv) => moves.push(mv),
                Err(error) => qigen_stdio::line(format_args!("info string ignored: {}", one_line(&error)))?,
            }
        }
        Ok(moves)
    }

    fn go(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let asked = Instant::now();
        let game = self.game(player)?;
        let position = game.position().clone();
        let go = Go::parse(text, position.turn(), self.options.dialect(), self.options.in_milliseconds);
        let allowance = go.clock.allowance(player.settings.overhead);
        let is_bounded = go.depth.is_some() || go.nodes.is_some() || go.perft.is_some() || go.is_problem;
        if !go.faults.is_empty() {
            let faults = go.faults.join("; ");
            // Without the limit that was meant, the search would never end.
            ensure!(is_bounded || allowance.is_some() || go.is_infinite, faults);
            qigen_stdio::line(format_args!("info string ignored: {faults}"))?;
        }
        if let Some(depth) = go.perft {
            return player.start(Task::Perft { position, depth }, Terms::bounded(None));
        }
        if go.is_problem {
            return player.start(Task::Mate { position }, Terms::bounded(allowance));
        }
        let question = Question {
            game,
            depth: go.depth,
            nodes: go.nodes,
            among: self.read_moves(&position, go.among.iter().copied())?,
            banned: self.banned.clone(),
            may_declare: self.options.dialect() == Dialect::Usi,
        };
        let terms = Terms { asked, allowance, is_bounded, is_infinite: go.is_infinite, ponders: go.ponders };
        player.think(&self.options.game(player), question, terms)
    }
}

/// The words of `position` before `moves`.
fn read_start(variant: Variant, words: &[String]) -> Result<Position<Variant>> {
    for (index, word) in words.iter().enumerate() {
        let fields = || words[index + 1..].join(" ");
        match &**word {
            // To skip a move as an unknown word would be to search another position than the one that was meant.
            "startpos" => match words[index + 1..].iter().find(|word| word.contains(|c: char| c.is_ascii_digit())) {
                Some(stray) => bail!("`moves` must stand before `{}`", excerpt(stray)),
                None => return Ok(variant.start()),
            },
            "fen" => return Ok(Position::from_fen(variant, &fields())?),
            "sfen" => return Ok(Position::from_sfen(variant, &fields())?),
            _ => {}
        }
    }
    bail!("`position` takes `startpos`, `fen` with a FEN or `sfen` with an SFEN, and then `moves`")
}
