//! XBoard's protocol, CECP version 2.
//!
//! Unlike under UCI, the engine keeps the game itself: it plays one side, moves when that side is to move, and says when
//! the game is over. A game that XBoard does not know is described to it, in `setup.rs`.

mod betza;
mod control;
mod gui_game;
mod highlight;
mod moves;
mod names;
mod pictures;
mod play;
mod results;
mod setup;

use std::io;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use qigen_runtime::Side;
use qigen_text::excerpt;

use self::control::Control;
use self::gui_game::GuiGame;
use self::highlight::Hand;
use self::moves::{Knowledge, View};
use self::play::Purpose;
use crate::inbox::Line;
use crate::job::{Job, Report};
use crate::player::Player;
use crate::settings::{self, Spin};
use crate::{NAME, Protocol, Timing, one_line, split_word};

const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 colors=0 sigint=0 sigterm=1 reuse=1 analyze=1 \
                        exclude=1 highlight=1 memory=1 smp=1 nps=0 name=0";
const SPINS: [(&str, Spin); 3] =
    [("MultiPV", settings::LINES), ("Skill Level", settings::SKILL), ("Move Overhead", settings::OVERHEAD)];

pub struct XBoard {
    /// The VARIANT, if it is not the one that `new` begins.
    variant: Option<String>,
    /// Set up when it is first needed, since `new` is often followed by `variant`.
    gui_game: Option<GuiGame>,
    /// Decides the start of a shuffled game. XBoard may ask for the start twice and keep the first answer, so this
    /// changes only after a move.
    shuffle: u64,
    mode: Mode,
    /// What the job under way is for.
    purpose: Purpose,
    control: Control,
    depth: Option<usize>,
    shows_thinking: bool,
    ponders: bool,
    /// Whether the other end has used more of the protocol than a relay of moves would.
    is_gui: bool,
    is_against_engine: bool,
    hand: Hand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine plays neither side.
    Force,
    Play(Side),
    Analyze,
}

impl Protocol for XBoard {
    fn timing(&self, line: &Line, _: &Job) -> Timing {
        let is_own_move = self.purpose == Purpose::Move;
        let is_background = matches!(self.purpose, Purpose::Ponder | Purpose::Analysis);
        match split_word(&line.text).0 {
            "quit" => Timing::Quits,
            "force" | "new" | "result" => Timing::Cancels,
            "?" if is_own_move => Timing::Stops,
            "?" | "." | "post" | "nopost" | "hard" | "lift" | "put" | "hover" => Timing::AtOnce,
            "ping" | "time" | "otim" | "draw" | "bk" if is_background => Timing::AtOnce,
            _ if is_background => Timing::Cancels,
            _ => Timing::AfterWork,
        }
    }

    fn is_barrier(&self, line: &Line) -> bool {
        let (command, _) = split_word(&line.text);
        matches!(command, "ping" | "go" | "usermove" | "analyze") || looks_like_a_move(command)
    }

    fn obey(&mut self, line: &Line, player: &mut Player) -> io::Result<ControlFlow<()>> {
        let (command, rest) = split_word(&line.text);
        if command == "quit" {
            return Ok(ControlFlow::Break(()));
        }
        self.is_gui |= matches!(command, "accepted" | "force" | "setboard" | "ping");
        if let Err(error) = line.check_length().and_then(|()| self.execute(command, rest, player)) {
            qigen_stdio::line(format_args!("Error ({}): {}", one_line(&error), excerpt(&line.text)))?;
        }
        if self.mode == Mode::Analyze && player.job().is_none() {
            // There is nothing to analyse in an illegal position, which has been reported.
            self.think(Purpose::Analysis, player).ok();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn report(&mut self, report: Report, player: &mut Player) -> io::Result<()> {
        self.take_report(report, player)
            .or_else(|error| qigen_stdio::line(format_args!("tellusererror {}", one_line(&error))))
    }
}

impl XBoard {
    pub fn new() -> Self {
        Self {
            variant: None,
            gui_game: None,
            shuffle: fastrand::u64(..),
            mode: Mode::Play(Side::Second),
            purpose: Purpose::Move,
            control: Control::new(),
            depth: None,
            shows_thinking: false,
            ponders: false,
            is_gui: false,
            is_against_engine: false,
            hand: Hand::default(),
        }
    }

    fn execute(&mut self, command: &str, rest: &str, player: &mut Player) -> Result<()> {
        match command {
            "protover" => qigen_stdio::print(features(player))?,
            "ping" => {
                player.prepare(&self.game_name(player));
                qigen_stdio::line(format_args!("pong {rest}"))?;
            }
            "new" => self.new_game(player),
            "variant" => self.choose_variant(rest, player)?,
            "setboard" => self.set_board(rest, player)?,
            "usermove" => self.user_move(rest, player)?,
            "undo" => self.gui_game(player)?.take_back(1)?,
            "remove" => self.gui_game(player)?.take_back(2)?,

            "force" | "result" | "exit" => self.mode = Mode::Force,
            "analyze" => self.mode = Mode::Analyze,
            "playother" => self.mode = Mode::Play(!self.gui_game(player)?.game.position().turn()),
            "go" => {
                self.mode = Mode::Play(self.gui_game(player)?.game.position().turn());
                self.move_if_due(player)?;
            }
            "hint" => self.think(Purpose::Hint, player)?,
            "draw" => self.consider_draw(player)?,
            "exclude" | "include" => self.restrict_analysis(command == "exclude", rest, player)?,
            "lift" | "put" => self.handle_piece(command == "lift", rest, player)?,

            "level" => self
                .control
                .set_level(rest, self.gui_game.as_ref().map_or(0, |gui_game| gui_game.game.moves().len()))?,
            "st" => self.control.set_move_time(rest)?,
            "time" => self.control.set_left(rest)?,
            "sd" => self.depth = Some(rest.parse().ok().context("the depth is no whole number")?),
            "post" | "nopost" => self.shows_thinking = command == "post",
            "hard" | "easy" => self.ponders = command == "hard",
            "computer" => self.is_against_engine = true,
            "memory" | "cores" => _ = player.set_option(command, rest)?,
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                ensure!(player.set_option(name, value.trim())?, "unknown option");
            }
            // The engine has no book, and the empty line ends the answer.
            "bk" => qigen_stdio::line(" There is no opening book.\n")?,

            // By the time that `?` is obeyed, the move has been made.
            "xboard" | "accepted" | "rejected" | "random" | "otim" | "name" | "rating" | "ics" | "hover" | "?"
            | "." => {}
            _ if looks_like_a_move(command) => self.user_move(command, player)?,
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn game_name(&self, player: &Player) -> String {
        self.variant.as_deref().unwrap_or(first_game(player)).to_owned()
    }

    fn gui_game(&mut self, player: &mut Player) -> Result<&mut GuiGame> {
        let gui_game = match self.gui_game.take() {
            Some(gui_game) => gui_game,
            None => GuiGame::new(&self.game_name(player), self.shuffle, player)?.0,
        };
        Ok(self.gui_game.insert(gui_game))
    }

    /// How moves are written. A relay of moves wants the coordinates that pyffish reads.
    fn view(&mut self, player: &mut Player) -> Result<View> {
        let is_gui = self.is_gui;
        let GuiGame { game, view, .. } = self.gui_game(player)?;
        let plain = View { ranks: game.position().description().grid().ranks(), knowledge: Knowledge::Blind };
        Ok(if is_gui { *view } else { plain })
    }

    fn new_game(&mut self, player: &mut Player) {
        player.forget();
        if self.gui_game.take().is_some_and(|gui_game| !gui_game.game.moves().is_empty()) {
            self.shuffle = fastrand::u64(..);
        }
        self.depth = None;
        self.is_against_engine = false;
        self.control.restart();
        self.variant = None;
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Side::Second);
        }
    }

    /// Takes a name that was offered, or any VARIANT.
    fn choose_variant(&mut self, name: &str, player: &mut Player) -> Result<()> {
        let offers = names::offers(player.games, first_game(player));
        let game = offers.into_iter().find(|offer| offer.name == name).map_or(name.to_owned(), |offer| offer.game);
        self.gui_game = None;
        self.variant = Some(game.clone());
        match GuiGame::new(&game, self.shuffle, player) {
            Ok((gui_game, commands)) => {
                self.gui_game = Some(gui_game);
                qigen_stdio::print(commands)?;
            }
            // XBoard shows no `Error` to the user.
            Err(error) => qigen_stdio::line(format_args!("tellusererror {}", one_line(&error)))?,
        }
        Ok(())
    }

    fn set_board(&mut self, fen: &str, player: &mut Player) -> Result<()> {
        let is_playing = matches!(self.mode, Mode::Play(_));
        let gui_game = self.gui_game(player)?;
        if let Some(pass) = gui_game.pass_to(fen).filter(|_| is_playing || !gui_game.game.moves().is_empty()) {
            gui_game.play(pass);
            return self.move_if_due(player);
        }
        if let Err(error) = gui_game.set(fen) {
            qigen_stdio::line(format_args!("tellusererror Illegal position: {}", one_line(&error)))?;
        }
        Ok(())
    }

    fn restrict_analysis(&mut self, excludes: bool, text: &str, player: &mut Player) -> Result<()> {
        let GuiGame { game, view, excluded, .. } = self.gui_game(player)?;
        let position = game.position();
        let moves = if text == "all" { position.legal_moves() } else { vec![view.read(position, text)?] };
        excluded.retain(|mv| !moves.contains(mv));
        if excludes {
            excluded.extend(moves);
        }
        Ok(())
    }

    /// Answers `lift` or `put`, in a game whose moves XBoard does not know by itself.
    fn handle_piece(&mut self, is_lifted: bool, square: &str, player: &mut Player) -> Result<()> {
        let GuiGame { game, view, .. } = self.gui_game(player)?;
        let (position, view) = (game.position().clone(), *view);
        // A piece of the side that is not to move is lifted to make a move in advance, which is not the engine's affair.
        let is_persons_turn = self.mode != Mode::Play(position.turn());
        let square = view.read_square(&position, square);
        let Some(square) = square.filter(|_| is_persons_turn && view.knowledge != Knowledge::BuiltIn) else {
            return Ok(());
        };
        let answer = match is_lifted {
            true => Some(self.hand.lift(view, &position, square)),
            false => self.hand.put(view, &position, square),
        };
        Ok(answer.map_or(Ok(()), qigen_stdio::line)?)
    }
}

/// The VARIANT that `new` begins.
fn first_game<'a>(player: &'a Player) -> &'a str {
    player.default_game("xboard")
}

/// The answer to `protover`.
fn features(player: &Player) -> String {
    let variants = names::announced(player.games, first_game(player));
    let mut text = format!("feature myname=\"{NAME}\" {FEATURES}\nfeature variants=\"{}\"\n", variants.join(","));
    for (name, Spin { default, min, max }) in SPINS {
        text += &format!("feature option=\"{name} -spin {default} {min} {max}\"\n");
    }
    text + "feature option=\"Clear Hash -button\"\nfeature done=1\n"
}

/// A GUI may send a move without `usermove`. No command has a digit, an `@` or a hyphen.
fn looks_like_a_move(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || c == '@') || word.starts_with("O-O")
}
