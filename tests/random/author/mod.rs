//! Random games. A seed gives the same rule file on every machine.
//!
//! A game begins as a `layout` of board and pieces, and a `skeleton` that is playable on its own. The `writer` then
//! makes more `statements` out of `phrases`, and the `draft` keeps those with which the game still passes its `trial`.

mod dice;
mod draft;
mod layout;
pub mod phrases;
mod skeleton;
mod start;
mod statements;
mod trial;
mod writer;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use self::dice::Dice;
use self::draft::Draft;
use self::layout::Layout;
use self::phrases::Pattern;
use self::statements::STATEMENT;
use self::writer::Writer;

/// How many statements are offered to a skeleton. Plain games matter too, since a back end has its shortcuts for them.
const STATEMENTS: RangeInclusive<usize> = 2..=28;
/// Most skeletons are playable. If so many in a row are not, something is broken.
const MAX_ATTEMPTS: usize = 200;

pub struct RandomGame {
    /// A rule file that `check` accepts, with a rule named `walk`.
    pub text: String,
    /// The patterns of which it is made.
    pub patterns: BTreeSet<Pattern>,
}

pub fn game(seed: u64) -> RandomGame {
    let mut dice = Dice::new(seed);
    let draft = (0..MAX_ATTEMPTS).find_map(|_| attempt(seed, &mut dice));
    let draft = draft.unwrap_or_else(|| panic!("no skeleton of seed {seed} is playable"));
    RandomGame { text: draft.text(), patterns: draft.patterns().collect() }
}

fn attempt(seed: u64, dice: &mut Dice) -> Option<Draft> {
    let layout = Layout::random(dice);
    let mut writer = Writer::new(dice, &layout);
    let mut draft = Draft::new(skeleton::write(seed, &layout, &mut writer)?)?;
    let count = writer.dice.roll(STATEMENTS);
    draft.extend((0..count).filter_map(|_| writer.statement(&STATEMENT)).collect());
    Some(draft)
}
