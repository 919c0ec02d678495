//! The game that XBoard has set up: its rules, how XBoard sees it, and the moves so far.

use anyhow::{Result, ensure};
use qigen_runtime::{Game, Move, Position, Variant};

use super::moves::{Knowledge, View, is_pass, look_alike, read_fen};
use super::names;
use super::setup::Setup;
use crate::player::Player;
use crate::{GameRules, Origin};

/// A game of which XBoard has a copy on its own board.
pub struct GuiGame {
    pub game: Game<Variant>,
    /// How XBoard sees the game.
    pub view: View,
    /// The moves that an analysis leaves out.
    pub excluded: Vec<Move>,
    /// False after a `setboard` that the rules refused.
    is_legal: bool,
    /// Whether the user has been told that the GUI's board has gone wrong.
    has_warned: bool,
}

impl GuiGame {
    /// The start of the game that a VARIANT names, and the commands that tell the GUI about it. `shuffle` is the seed
    /// for the start of a shuffled game.
    pub fn new(name: &str, shuffle: u64, player: &mut Player) -> Result<(Self, String)> {
        let rules = player.switch_rules(name)?;
        if rules.origin == Origin::Bundled && names::is_built_in(name) {
            // XBoard shuffles a game that it knows by itself, and sends the result.
            let start = rules.variant.start();
            let view = View { knowledge: Knowledge::BuiltIn, ..View::blind(&start) };
            return Ok((Self::at_start(start, view), String::new()));
        }
        let start =
            qigen_playtest::shuffled_start(rules.variant.clone(), shuffle).unwrap_or_else(|| rules.variant.start());
        let (view, commands) = teach(rules, &start);
        Ok((Self::at_start(start, view), commands))
    }

    fn at_start(start: Position<Variant>, view: View) -> Self {
        Self { game: Game::new(start), view, excluded: Vec::new(), is_legal: true, has_warned: false }
    }

    /// Fails if the GUI's position is one that the rules have refused.
    pub fn check_legal(&self) -> Result<()> {
        ensure!(self.is_legal, "the position is illegal");
        Ok(())
    }

    /// Plays a legal move. Returns a warning for the user if it is the first that the GUI cannot show.
    pub fn play(&mut self, mv: Move) -> Option<String> {
        let is_shown = self.view.path(self.game.position(), mv).is_some();
        self.game.play_unchecked(mv);
        self.excluded.clear();
        if is_shown || self.has_warned {
            return None;
        }
        self.has_warned = true;
        let position = self.game.position();
        Some(format!(
            "telluser XBoard cannot show all that {} does. The position is now {position}",
            position.spell(mv)
        ))
    }

    /// The move that a text names, or for `all` every legal move.
    pub fn move_or_all(&self, text: &str) -> Result<Vec<Move>> {
        let position = self.game.position();
        Ok(if text == "all" { position.legal_moves() } else { vec![self.view.read(position, text)?] })
    }

    pub fn take_back(&mut self, plies: usize) -> Result<()> {
        ensure!(plies <= self.game.moves().len(), "command not legal now");
        for _ in 0..plies {
            self.game.undo();
        }
        self.excluded.clear();
        Ok(())
    }

    /// The legal pass that leads to this FEN, if there is one. XBoard sends `setboard` in place of a pass.
    pub fn pass_to(&self, fen: &str) -> Option<Move> {
        if !self.is_legal {
            return None;
        }
        let position = self.game.position();
        let shown = read_fen(position.rules(), fen).ok()?;
        position.legal_moves().into_iter().find(|&mv| is_pass(position, mv) && look_alike(&position.after(mv), &shown))
    }

    /// Obeys `setboard`. After a FEN that is refused, the position counts as illegal until the next.
    pub fn set(&mut self, fen: &str) -> Result<()> {
        let variant = self.game.position().rules();
        self.is_legal = false;
        let mut position = read_fen(variant, fen)?;
        // XBoard hands its second engine the start that the first gave it, less all that it does not understand.
        if matches!(self.view.knowledge, Knowledge::Taught(_))
            && let Some(start) = start_like(&position)
        {
            position = start;
        }
        self.game = Game::new(position);
        self.excluded.clear();
        self.is_legal = true;
        Ok(())
    }
}

/// How XBoard will see a game that it does not know, and the commands that teach it or tell the user why none can.
fn teach(rules: &GameRules, start: &Position<Variant>) -> (View, String) {
    match Setup::new(rules.loaded.model(), start) {
        Ok(Setup { board, pieces, roles, ranks }) => {
            // Under one of XBoard's own names, a `setup` would change the game that it asks a second engine for.
            let has_own_name = rules.origin == Origin::Bundled && names::xboard_name_of(&rules.name).is_some();
            let commands = if has_own_name { pieces } else { board + &pieces };
            (View { ranks, knowledge: Knowledge::Taught(roles) }, commands)
        }
        Err(cause) => {
            let name = start.description().name();
            (View::blind(start), format!("tellusererror XBoard cannot show {name}, since {cause}\n"))
        }
    }
}

/// The start position that looks like this one, in a shuffled game with its order of pieces.
fn start_like(position: &Position<Variant>) -> Option<Position<Variant>> {
    let game = position.description();
    // The sides of a shuffle have the same order of pieces, so one side's squares tell it.
    let start = match game.data().shuffle.as_ref().and_then(|shuffle| shuffle.squares.first()) {
        Some((_, squares)) => {
            let letters = squares.iter().map(|&square| Some(game.letter(position.piece_at(square)?)));
            Position::with_shuffle(position.rules().clone(), &letters.collect::<Option<String>>()?).ok()?
        }
        None => position.rules().start(),
    };
    look_alike(position, &start).then_some(start)
}
