//! How a game ended.

use std::fmt;

use crate::Side;
use crate::data::Ending;

/// The numbers of the rule language are whole multiples of one `SCALE`th.
pub const SCALE: i64 = 1000;

/// The name that every game gives its draw for lack of material.
pub const LACK_OF_MATERIAL: &str = "insufficient-material";

/// Writes a number of [`SCALE`]ths as people do: `73.5`.
pub fn decimal(scaled: i64) -> String {
    let sign = if scaled < 0 { "-" } else { "" };
    let whole = (scaled / SCALE).unsigned_abs();
    let thousandths = (scaled % SCALE).unsigned_abs();
    let text = format!("{sign}{whole}.{thousandths:03}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Who won. It is written as in PGN: `1-0`, `0-1`, `1/2-1/2` or `*`, and a split point as `3/4-1/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
    /// The rules leave the decision to the arbiter.
    Referred,
    /// The sides share the point unequally.
    #[non_exhaustive]
    Split {
        /// How many parts the first side gets. The second gets the others.
        first: u8,
        /// The parts of the whole point.
        whole: u8,
    },
}

impl GameResult {
    /// A side's score, from 0 to 1, unless the arbiter must decide.
    pub fn score(self, side: Side) -> Option<f64> {
        let first = match self {
            Self::Win(winner) => f64::from(winner == Side::First),
            Self::Draw => 0.5,
            Self::Referred => return None,
            Self::Split { first, whole } => f64::from(first) / f64::from(whole),
        };
        Some(if side == Side::First { first } else { 1.0 - first })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Side::First) => "1-0",
            Self::Win(Side::Second) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Referred => "*",
            Self::Split { first, whole } => return f.pad(&format!("{first}/{whole}-{}/{whole}", whole - first)),
        })
    }
}

/// The verdict of an ending of the rule file.
// With `serde`, the names of its fields are a stored format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    result: GameResult,
    reason: String,
    is_final: bool,
    is_automatic: bool,
    explanation: String,
}

impl Outcome {
    pub(crate) fn new(ending: &Ending, result: GameResult, explanation: String) -> Self {
        let Ending { is_final, is_automatic, .. } = *ending;
        Self { result, reason: ending.name.clone(), is_final, is_automatic, explanation }
    }

    /// Who won.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// The ending's name in the rule file, such as `perpetual-check`.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// True for an `end`, after which no move is legal. False for a `claim`, past which the players may play on.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// Whether it stands although no player claims it: true for an `end`, and for a `claim` that is `automatic`.
    pub fn is_automatic(&self) -> bool {
        self.is_automatic
    }

    /// The grounds, in English sentences that a player can check on the board. The wording may change.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.result, self.reason)
    }
}
