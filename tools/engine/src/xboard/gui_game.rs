//! The game that XBoard has set up: its rules, how XBoard sees it, and the moves so far.

use anyhow::{Result, bail};
use qigen_runtime::{Game, Move, Position, Variant};

use super::moves::{Knowledge, View, is_pass, look_alike, read_fen};
use super::names;
use super::setup::Setup;
use crate::Origin;
use crate::player::Player;

pub struct GuiGame {
    pub game: Game<Variant>,
    pub view: View,
    /// The moves that an analysis leaves out.
    pub excluded: Vec<Move>,
    /// False after a `setboard` that the rules refused.
    is_legal: bool,
    /// Whether the user has been told that the GUI's board has gone wrong.
    has_warned: bool,
}

impl GuiGame {
    /// The start of the game that a VARIANT names, and the commands that tell the GUI about it. `shuffle` decides
    /// the start of a shuffled game.
    pub fn new(name: &str, shuffle: u64, player: &mut Player) -> Result<(Self, String)> {
        let rules = player.rules(name)?;
        let variant = &rules.variant;
        let ranks = variant.description().grid().ranks();
        let is_bundled = rules.origin == Origin::Bundled;
        let is_built_in = is_bundled && names::is_built_in(name);
        // XBoard shuffles a game that it knows by itself.
        let shuffled = if is_built_in { None } else { qigen_playtest::shuffled(variant.clone(), shuffle) };
        let start = shuffled.unwrap_or_else(|| variant.start());
        let (view, commands) = if is_built_in {
            (View { ranks, knowledge: Knowledge::BuiltIn }, String::new())
        } else {
            match Setup::new(rules.loaded.model(), &start) {
                Ok(Setup { board, pieces, roles, ranks }) => {
                    // Under one of XBoard's own names, a `setup` would change the game that it asks a second engine for.
                    let has_own_name = is_bundled && names::known_as(name).is_some();
                    let commands = if has_own_name { pieces } else { board + &pieces };
                    (View { ranks, knowledge: Knowledge::Taught(roles) }, commands)
                }
                Err(cause) => (
                    View { ranks, knowledge: Knowledge::Blind },
                    format!("tellusererror XBoard cannot show {}, since {cause}\n", variant.description().name()),
                ),
            }
        };
        Ok((Self { game: Game::new(start), view, excluded: Vec::new(), is_legal: true, has_warned: false }, commands))
    }

    pub fn check_legal(&self) -> Result<()> {
        if !self.is_legal {
            bail!("the position is illegal");
        }
        Ok(())
    }

    /// Plays a legal move. Returns a warning for the user if it is the first that the GUI cannot show.
    pub fn play(&mut self, mv: Move) -> Option<String> {
        let is_shown = self.view.path(self.game.position(), mv).is_some();
        self.game.play_unchecked(mv);
        self.excluded.clear();
        if is_shown || std::mem::replace(&mut self.has_warned, true) {
            return None;
        }
        let position = self.game.position();
        Some(format!(
            "telluser XBoard cannot show all that {} does. The position is now {position}",
            position.spell(mv)
        ))
    }

    pub fn take_back(&mut self, plies: usize) -> Result<()> {
        if self.game.moves().len() < plies {
            bail!("command not legal now");
        }
        (0..plies).for_each(|_| _ = self.game.undo());
        self.excluded.clear();
        Ok(())
    }

    /// The pass that leads to this FEN. XBoard sends one in place of a pass.
    pub fn pass_to(&self, fen: &str) -> Option<Move> {
        let position = self.game.position();
        let shown = read_fen(position.rules(), fen).ok().filter(|_| self.is_legal)?;
        position.legal_moves().into_iter().find(|&mv| is_pass(position, mv) && look_alike(&position.after(mv), &shown))
    }

    pub fn set(&mut self, fen: &str) -> Result<()> {
        let variant = self.game.position().rules();
        self.is_legal = false;
        let position = read_fen(variant, fen)?;
        // XBoard hands its second engine the start that the first gave it, less all that it does not understand.
        let start = start_like(&position).filter(|_| matches!(self.view.knowledge, Knowledge::Taught(_)));
        self.game = Game::new(start.unwrap_or(position));
        self.excluded.clear();
        self.is_legal = true;
        Ok(())
    }
}

/// The start position that looks like this one, in a shuffled game with its order of pieces.
fn start_like(position: &Position<Variant>) -> Option<Position<Variant>> {
    let game = position.description();
    let start = match game.data().shuffle.as_ref().and_then(|shuffle| shuffle.squares.first()) {
        Some((_, squares)) => {
            let letters = squares.iter().map(|&square| Some(game.letter(position.piece_at(square)?)));
            Position::with_shuffle(position.rules().clone(), &letters.collect::<Option<String>>()?).ok()?
        }
        None => position.rules().start(),
    };
    look_alike(position, &start).then_some(start)
}
