//! The line that sums a game up: `まで85手で先手の勝ち`. In KI2 it is all that tells the result.

use qigen_runtime::Side;

use crate::finish::Finish;
use crate::start::SIDE_NAMES;
use crate::text::digits;

const WIN: &str = "勝ち";
/// After a side's name, each of these says that it has lost.
const LOSSES: [&str; 4] = ["負け", "時間切れ", "投了", "反則"];

pub(super) struct Summary {
    pub plies: Option<usize>,
    pub winner: Option<Side>,
    pub finish: Option<Finish>,
}

impl Summary {
    /// Reads what follows `まで`, once it is narrow.
    pub fn read(text: &str) -> Self {
        let (number, verdict) = digits(text.trim());
        // Of two names, as in `先手の反則により後手の勝ち`, the verdict is about the last.
        let place = |side: Side| SIDE_NAMES.iter().filter_map(|names| verdict.rfind(names[side.index()])).max();
        let named =
            Side::BOTH.into_iter().filter_map(|side| Some((place(side)?, side))).max_by_key(|&(place, _)| place);
        let winner = named.and_then(|(place, side)| match &verdict[place..] {
            said if said.contains(WIN) => Some(side),
            said => LOSSES.iter().any(|loss| said.contains(loss)).then_some(!side),
        });
        let foul = verdict.contains("反則").then_some(Finish::WinsByFoul);
        Self { plies: number.parse().ok(), winner, finish: Finish::within(verdict).or(foul) }
    }
}
