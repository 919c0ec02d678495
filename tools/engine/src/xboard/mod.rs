//! XBoard's protocol, CECP version 2.
//!
//! Unlike under UCI, the engine keeps the game itself: it plays one side, moves when that side is to move, and says
//! when the game is over. XBoard keeps a board too, and checks each move on it. So a game that it does not know must be
//! taught: `setup` does so, with a type for each kind from `pictures`, and each kind's moves from `betza`.

mod betza;
mod control;
mod gui_game;
mod highlight;
mod moves;
mod names;
mod pictures;
mod play;
mod results;
mod roles;
mod setup;
mod survey;

use std::io;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use qigen_runtime::{Position, Side, Variant};
use qigen_text::excerpt;

use self::control::Control;
use self::gui_game::GuiGame;
use self::highlight::LiftedPiece;
use self::moves::{Knowledge, View};
use self::play::Purpose;
use crate::inbox::Line;
use crate::job::{Job, Report};
use crate::player::Player;
use crate::settings::{self, Spin};
use crate::{NAME, Protocol, Timing, one_line, split_word};

/// The parts of the protocol that the engine wants or refuses, as it answers `protover`.
const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 colors=0 sigint=0 sigterm=1 reuse=1 analyze=1 \
                        exclude=1 highlight=1 memory=1 smp=1 nps=0 name=0";
/// The options that have no command of their own, as the table's size and the threads have.
const SPINS: [(&str, Spin); 3] =
    [("MultiPV", settings::LINES), ("Skill Level", settings::SKILL), ("Move Overhead", settings::OVERHEAD)];

/// The state of a conversation in XBoard's protocol.
pub struct XBoard {
    /// The VARIANT, if it is not the one that `new` begins.
    variant: Option<String>,
    /// The game, which is set up when it is first needed, since `new` is often followed by `variant`.
    gui_game: Option<GuiGame>,
    /// The seed for the start of a shuffled game. XBoard may ask for the start twice and keep the first answer, so this
    /// changes only after a move.
    shuffle: u64,
    mode: Mode,
    /// What the job under way is for.
    purpose: Purpose,
    control: Control,
    /// The limit that `sd` has set.
    depth: Option<usize>,
    /// Whether `post` has asked for a line after each iteration.
    shows_thinking: bool,
    /// Whether `hard` has allowed thinking on the opponent's time.
    ponders: bool,
    /// Whether the other end has used more of the protocol than a relay of moves would.
    is_gui: bool,
    /// Whether `computer` has said that the opponent is an engine. XBoard then checks each claim.
    is_against_engine: bool,
    lifted: LiftedPiece,
}

/// What the engine does when it is told of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The engine plays neither side.
    Force,
    /// The engine moves whenever this side is to move.
    Play(Side),
    /// The engine searches each position until the next comes, and never moves.
    Analyze,
}

impl Protocol for XBoard {
    fn timing(&self, line: &Line, _: &Job) -> Timing {
        let is_own_move = self.purpose == Purpose::Move;
        // Such a search never ends by itself, and is of no use once the game has changed.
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
        // A relay of moves sends none of these.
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
            lifted: LiftedPiece::default(),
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
            // This takes back a move of each side.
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
            "exclude" => self.exclude(rest, player)?,
            "include" => self.include(rest, player)?,
            "lift" => self.lift(rest, player)?,
            "put" => self.put(rest, player)?,

            "level" => self.control.set_level(rest, self.ply())?,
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

    /// The VARIANT that is played.
    fn game_name(&self, player: &Player) -> String {
        self.variant.as_deref().unwrap_or(first_game(player)).to_owned()
    }

    /// How many moves have been played.
    fn ply(&self) -> usize {
        self.gui_game.as_ref().map_or(0, |gui_game| gui_game.game.moves().len())
    }

    /// The game, which is set up if it has not been.
    fn gui_game(&mut self, player: &mut Player) -> Result<&mut GuiGame> {
        let gui_game = match self.gui_game.take() {
            Some(gui_game) => gui_game,
            None => {
                // The commands that teach a game are sent only in answer to `variant`.
                let (gui_game, _commands) = GuiGame::new(&self.game_name(player), self.shuffle, player)?;
                gui_game
            }
        };
        Ok(self.gui_game.insert(gui_game))
    }

    /// How moves are written. A relay of moves wants the coordinates that pyffish reads.
    fn view(&mut self, player: &mut Player) -> Result<View> {
        let is_gui = self.is_gui;
        let GuiGame { game, view, .. } = self.gui_game(player)?;
        Ok(if is_gui { *view } else { View::blind(game.position()) })
    }

    fn new_game(&mut self, player: &mut Player) {
        player.forget();
        if self.ply() > 0 {
            self.shuffle = fastrand::u64(..);
        }
        self.gui_game = None;
        self.depth = None;
        self.is_against_engine = false;
        self.control.restart();
        self.variant = None;
        // The protocol lets an analysis go on after `new`.
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Side::Second);
        }
    }

    /// Obeys `variant`, which gives a name that was offered, or any VARIANT.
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
        // Before any move, and with no side to play, the FEN is a start position even if a pass would lead to it.
        let is_under_way = is_playing || !gui_game.game.moves().is_empty();
        if is_under_way && let Some(pass) = gui_game.pass_to(fen) {
            gui_game.play(pass);
            return self.move_if_due(player);
        }
        if let Err(error) = gui_game.set(fen) {
            qigen_stdio::line(format_args!("tellusererror Illegal position: {}", one_line(&error)))?;
        }
        Ok(())
    }

    /// Leaves a move out of the analysis, or with `all` every move.
    fn exclude(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let gui_game = self.gui_game(player)?;
        let moves = gui_game.move_or_all(text)?;
        gui_game.excluded.retain(|mv| !moves.contains(mv));
        gui_game.excluded.extend(moves);
        Ok(())
    }

    /// Takes a move into the analysis again, or with `all` every move.
    fn include(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let gui_game = self.gui_game(player)?;
        let moves = gui_game.move_or_all(text)?;
        gui_game.excluded.retain(|mv| !moves.contains(mv));
        Ok(())
    }

    fn lift(&mut self, square: &str, player: &mut Player) -> Result<()> {
        if let Some((view, position)) = self.position_to_highlight(player)?
            && let Some(square) = view.read_square(&position, square)
        {
            qigen_stdio::line(self.lifted.lift(view, &position, square))?;
        }
        Ok(())
    }

    fn put(&mut self, square: &str, player: &mut Player) -> Result<()> {
        if let Some((view, position)) = self.position_to_highlight(player)?
            && let Some(square) = view.read_square(&position, square)
            && let Some(choice) = self.lifted.put(view, &position, square)
        {
            qigen_stdio::line(choice)?;
        }
        Ok(())
    }

    /// The position in which a person is moving a piece, with XBoard's view of it. `None` means that XBoard needs no
    /// help: it knows the moves by itself, or the person is making a move in advance, on the engine's turn.
    fn position_to_highlight(&mut self, player: &mut Player) -> Result<Option<(View, Position<Variant>)>> {
        let mode = self.mode;
        let GuiGame { game, view, .. } = self.gui_game(player)?;
        if view.knowledge == Knowledge::BuiltIn || mode == Mode::Play(game.position().turn()) {
            return Ok(None);
        }
        Ok(Some((*view, game.position().clone())))
    }
}

/// The VARIANT that `new` begins.
fn first_game<'a>(player: &'a Player) -> &'a str {
    player.default_game("xboard")
}

/// The answer to `protover`.
fn features(player: &Player) -> String {
    let variants = names::names_to_announce(player.games, first_game(player));
    let mut text = format!("feature myname=\"{NAME}\" {FEATURES}\nfeature variants=\"{}\"\n", variants.join(","));
    for (name, Spin { default, min, max }) in SPINS {
        text += &format!("feature option=\"{name} -spin {default} {min} {max}\"\n");
    }
    text + "feature option=\"Clear Hash -button\"\nfeature done=1\n"
}

/// Whether a line's first word is a move, which a GUI may send without `usermove`. No command has a digit, an `@` or a
/// hyphen.
fn looks_like_a_move(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || c == '@') || word.starts_with("O-O")
}
