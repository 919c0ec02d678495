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
use crate::work::{Question, Sort, Task};
use crate::{Protocol, Timing, one_line, split_word};

/// The state of a conversation in UCI. The GUI keeps the game, and sends all of it before each `go`.
pub struct Uci {
    options: Options,
    game: CurrentGame,
    /// The words of the `position` that gave `game`, so that the next need only play the moves that are new.
    position_words: Vec<String>,
    /// The moves that UCCI's `banmoves` has forbidden in this position.
    banned: Vec<Move>,
}

/// What `go` would search.
enum CurrentGame {
    /// The start position, since no `position` has come.
    Start,
    Set(Game<Variant>),
    /// Nothing, since the last `position` was refused for this cause. To search the one before would give a wrong move.
    Refused(String),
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
    /// `d`, which prints the board.
    Display,
    Quit,
    /// A command that needs nothing done.
    Idle,
}

/// Whether a word begins a conversation in one of the dialects.
pub fn is_greeting(word: &str) -> bool {
    Dialect::greeted_by(word).is_some()
}

impl Command {
    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "isready" => Self::IsReady,
            "setoption" => Self::SetOption,
            "ucinewgame" | "uccinewgame" | "usinewgame" => Self::NewGame,
            "position" => Self::Position,
            "banmoves" => Self::BanMoves,
            "go" => Self::Go,
            "stop" | "gameover" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "d" => Self::Display,
            "quit" => Self::Quit,
            "debug" | "register" | "probe" => Self::Idle,
            // A comment in a script.
            _ if word.starts_with('#') => Self::Idle,
            _ => Self::Greeting(Dialect::greeted_by(word)?),
        })
    }
}

impl Protocol for Uci {
    fn timing(&self, line: &Line, job: &Job) -> Timing {
        let command = self.find_command(&line.text).map_or(Command::Idle, |(command, _)| command);
        match command {
            Command::Stop => Timing::Stops,
            Command::Quit => Timing::Quits,
            Command::Greeting(_) | Command::SetOption | Command::NewGame | Command::Go | Command::Display => {
                Timing::AfterWork
            }
            // A script may ask `isready` to learn that its perft is done.
            _ if job.sort == Sort::Perft => Timing::AfterWork,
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
                self.game = CurrentGame::Refused(cause);
            } else if command == Command::Go {
                // The GUI waits for an answer to every `go`.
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
        Self { options: Options::new(), game: CurrentGame::Start, position_words: Vec::new(), banned: Vec::new() }
    }

    /// The first word of a line that is a command, and what follows it.
    fn find_command<'a>(&self, mut text: &'a str) -> Option<(Command, &'a str)> {
        while !text.is_empty() {
            let (word, rest) = split_word(text);
            // Cyclone's GUIs leave out the word `position`.
            if self.options.dialect() == Dialect::Cyclone && matches!(word, "fen" | "startpos") {
                return Some((Command::Position, text));
            }
            if let Some(command) = Command::from_word(word) {
                return Some((command, rest));
            }
            text = rest;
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
                // Cyclone's greeting is followed by UCI's, which gets the answer.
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
                // A game that cannot be loaded is reported now, and not at the first `go`.
                self.load_variant(player)?;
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
            Command::PonderHit => {
                if let Some(job) = player.job() {
                    job.start_clock();
                }
            }
            Command::Display => {
                let game = self.game(player)?;
                let board = qigen_drawing::board::draw(game.position(), qigen_drawing::board::Ink::Plain);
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

    /// Goes back to the start position.
    fn reset(&mut self) {
        self.game = CurrentGame::Start;
        self.banned.clear();
    }

    /// The rules that the options name. They are loaded if need be.
    fn load_variant(&self, player: &mut Player) -> Result<Variant> {
        Ok(player.switch_rules(&self.options.game(player))?.variant.clone())
    }

    fn game(&self, player: &mut Player) -> Result<Game<Variant>> {
        match &self.game {
            CurrentGame::Start => Ok(Game::new(self.load_variant(player)?.start())),
            CurrentGame::Set(game) => Ok(game.clone()),
            CurrentGame::Refused(cause) => bail!("there is no position: {cause}"),
        }
    }

    /// Obeys `position`. If it only adds moves to the last one, just those are played, so a long game costs no more for
    /// each move than a short one.
    fn set_position(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
        let start_length = words.iter().position(|word| word == "moves").unwrap_or(words.len());
        let moves = words.get(start_length + 1..).unwrap_or_default();
        // The last `position` must have had `moves` too, or a FEN with more fields would seem to go on from it.
        let goes_on = self.position_words.len() > start_length && words.starts_with(&self.position_words);
        self.banned.clear();
        let earlier = std::mem::replace(&mut self.game, CurrentGame::Start);
        let mut game = if goes_on && let CurrentGame::Set(game) = earlier {
            game
        } else {
            Game::new(read_start(self.load_variant(player)?, &words[..start_length])?)
        };
        for (number, text) in (1..).zip(moves).skip(game.moves().len()) {
            let mv = self.options.coordinates.read(game.position(), text).with_context(|| format!("move {number}"))?;
            game.play_unchecked(mv);
        }
        self.game = CurrentGame::Set(game);
        self.position_words = words;
        Ok(())
    }

    /// The legal moves among some words. The GUI is told of each other word, which is then ignored.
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

    /// Obeys `go`, by starting a job.
    fn go(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let asked = Instant::now();
        let game = self.game(player)?;
        let position = game.position().clone();
        let go = Go::parse(text, position.turn(), self.options.dialect(), self.options.in_milliseconds);
        let allowance = go.clock.allowance(player.settings.overhead);
        let is_bounded = go.is_bounded();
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

/// The position that the words of `position` before `moves` give.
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
