//! The line that sums a game up: `まで85手で先手の勝ち`. In KI2 it is all that tells the result.

use qigen_runtime::Side;

use crate::finish::Finish;
use crate::start::names_of_side;
use crate::text::digits;

/// After a side's name, this says that it has won.
const WIN: &str = "勝ち";
/// After a side's name, each of these says that it has lost.
const LOSSES: [&str; 4] = ["負け", "時間切れ", "投了", FOUL];
const FOUL: &str = "反則";

/// What such a line says. Any part may be missing.
pub(super) struct Summary {
    pub plies: Option<usize>,
    pub winner: Option<Side>,
    pub finish: Option<Finish>,
}

impl Summary {
    /// Reads what follows `まで`, once it is narrow.
    pub fn read(text: &str) -> Self {
        let (number, verdict) = digits(text.trim());
        // The word alone does not say whose foul it was. If a winner is named, a replay goes by that.
        let foul = verdict.contains(FOUL).then_some(Finish::WinsByFoul);
        Self { plies: number.parse().ok(), winner: winner(verdict), finish: Finish::within(verdict).or(foul) }
    }
}

/// The side that a verdict says has won, if it names a side and says what became of it.
fn winner(verdict: &str) -> Option<Side> {
    // Of two names, as in `先手の反則により後手の勝ち`, the verdict is about the last.
    let last_mention = |side: Side| names_of_side(side).into_iter().filter_map(|name| verdict.rfind(name)).max();
    let mentions = Side::BOTH.into_iter().filter_map(|side| Some((last_mention(side)?, side)));
    let (start, side) = mentions.max_by_key(|&(start, _)| start)?;
    let said = &verdict[start..];
    if said.contains(WIN) {
        Some(side)
    } else if LOSSES.iter().any(|loss| said.contains(loss)) {
        Some(!side)
    } else {
        None
    }
}
