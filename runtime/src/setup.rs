//! The start position, and the choices that the players make in it before the first move.

use std::error::Error;
use std::fmt;

use crate::fen::Diagram;
use crate::{Description, Position, Rules, Side};

/// Why a choice of setup was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError(String);

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bad setup: {}", self.0)
    }
}

impl Error for SetupError {}

impl Description {
    /// Who chooses a setup, in the order of choosing, and among what. Each side's first choice is its default.
    pub fn setups(&self) -> Vec<(Side, Vec<&str>)> {
        self.0.setups.iter().map(|step| (step.side, step.choices.iter().map(|c| &*c.name).collect())).collect()
    }

    pub(crate) fn start_diagram(&self) -> Diagram {
        Diagram::parse(self, &self.0.start).expect("the checker has read the start position")
    }
}

impl<R: Rules> Position<R> {
    /// The start position after these choices, which [`Description::setups`] lists. A side that is left out keeps
    /// its default.
    pub fn with_setup(rules: R, choices: &[(Side, &str)]) -> Result<Self, SetupError> {
        let game = rules.description();
        let mut diagram = game.start_diagram();
        for (index, &(side, name)) in choices.iter().enumerate() {
            let chooser = game.side_name(side);
            if choices[..index].iter().any(|&(earlier, _)| earlier == side) {
                return Err(SetupError(format!("{chooser} chooses only once")));
            }
            let step = game.0.setups.iter().find(|step| step.side == side);
            let step = step.ok_or_else(|| SetupError(format!("{chooser} has no choice in {}", game.name())))?;
            let choice =
                step.choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let names: Vec<&str> = step.choices.iter().map(|choice| &*choice.name).collect();
                    SetupError(format!("`{name}` is none of {chooser}'s choices, which are {}", names.join(", ")))
                })?;
            for [a, b] in &choice.swaps {
                diagram.cells.swap(a.index(), b.index());
            }
        }
        Self::from_diagram(rules, &diagram).map_err(|error| SetupError(error.cause().to_owned()))
    }
}
