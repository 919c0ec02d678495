//! The author of random games: from a seed to the text of a rule file.
//!
//! 1. The seed starts the [`dice`], which make every choice that follows.
//! 2. A [`layout`] is drawn: the board, the kinds of piece, and where they begin.
//! 3. The [`skeleton`] is written: a small but whole game, with a way to move for each kind and a [`start`] position.
//!    If it fails the [`trial`], which loads a game and plays a few moves, the author begins again at step 2.
//! 4. The [`writer`] draws more statements from the grammar in [`patterns`].
//! 5. The [`draft`] keeps those of them with which the game still passes the trial.
//!
//! So the grammar need not know which statements go together: the compiler's own checks decide. To have a new construct
//! of the language played, give it a pattern. [`patterns`] says where.
//!
//! A seed gives the same file on every machine, so a failure can be repeated from its seed. All steps draw from one
//! sequence of numbers, so to add, drop or reorder a draw changes the games of most seeds.

mod dice;
mod draft;
mod layout;
pub mod patterns;
mod skeleton;
mod start;
mod trial;
mod writer;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use self::dice::Dice;
use self::draft::Draft;
use self::layout::Layout;
use self::patterns::Pattern;
use self::patterns::statements::STATEMENT;
use self::writer::Writer;

/// How many statements are offered to a skeleton. Plain games matter too, since a back end has its shortcuts for them.
const STATEMENTS: RangeInclusive<usize> = 2..=28;
/// Most skeletons are playable. If so many in a row are not, something is broken.
const MAX_ATTEMPTS: usize = 200;

pub struct RandomGame {
    /// A rule file that `check` accepts, with a rule named `walk`.
    pub text: String,
    /// The patterns of which the file is made.
    pub patterns: BTreeSet<Pattern>,
}

/// The game of a seed.
pub fn game(seed: u64) -> RandomGame {
    let mut dice = Dice::new(seed);
    for _ in 0..MAX_ATTEMPTS {
        if let Some(draft) = attempt(seed, &mut dice) {
            return RandomGame { text: draft.text(), patterns: draft.patterns().collect() };
        }
    }
    panic!("no skeleton of seed {seed} is playable");
}

/// Writes a game on a new layout. Returns `None` if its skeleton cannot be written, or is not playable.
fn attempt(seed: u64, dice: &mut Dice) -> Option<Draft> {
    let layout = Layout::random(dice);
    let mut writer = Writer::new(dice, &layout);
    let skeleton = skeleton::write(seed, &layout, &mut writer)?;
    let mut draft = Draft::new(skeleton)?;
    let count = writer.dice.roll(STATEMENTS);
    let offered = (0..count).filter_map(|_| writer.statement(&STATEMENT)).collect();
    draft.extend(offered);
    Some(draft)
}
