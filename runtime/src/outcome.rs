//! How a game ended, and the step from an ending that holds to a result.

use std::fmt;

use crate::data::{Award, Ending, Fact, Term, Tiebreak, Who};
use crate::{Piece, Position, Rules, Side};
use qigen_text::capitalised;

/// The numbers of the rule language are whole multiples of one `SCALE`th.
pub const SCALE: i64 = 1000;

/// The name that every game gives its draw for lack of material.
pub const LACK_OF_MATERIAL: &str = "insufficient-material";

/// Writes such a number as people do: `73.5`.
pub fn decimal(scaled: i64) -> String {
    let sign = if scaled < 0 { "-" } else { "" };
    let (whole, thousandths) = ((scaled / SCALE).unsigned_abs(), (scaled % SCALE).unsigned_abs());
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

/// What the moves before a position say about a term.
pub(crate) trait History {
    /// Whether a fact that is not about the position alone holds for `side`.
    fn holds(&self, fact: Fact, side: Side) -> bool;
    /// The evidence for a fact that holds, as a sentence without its full stop.
    fn evidence(&self, fact: Fact, side: Side) -> Option<String>;
}

/// The history of a position that stands alone.
struct NoHistory;

impl History for NoHistory {
    fn holds(&self, _: Fact, _: Side) -> bool {
        false
    }

    fn evidence(&self, _: Fact, _: Side) -> Option<String> {
        None
    }
}

impl<R: Rules> Position<R> {
    /// The first `end` of the rules that holds. For the claims, which read history, ask a [`Game`](crate::Game).
    pub fn outcome(&self) -> Option<Outcome> {
        let mut ends = self.description().0.endings.iter().filter(|ending| ending.is_final);
        ends.find_map(|ending| self.verdict(ending, &NoHistory))
    }

    /// Whether a side still has the means to win. It has not if a `hopeless` rule of the game says so, or if the game's
    /// ending `insufficient-material` gives a draw.
    ///
    /// A server asks it of the opponent of a player whose flag has fallen.
    pub fn can_win(&self, side: Side) -> bool {
        let is_hopeless = |&condition: &usize| self.rules.holds(&self.state, side, condition);
        !self.description().0.hopeless.iter().any(is_hopeless) && self.draw_for_lack_of_material().is_none()
    }

    pub(crate) fn draw_for_lack_of_material(&self) -> Option<&Ending> {
        let ending = self.description().0.endings.iter().find(|ending| ending.name == LACK_OF_MATERIAL)?;
        (self.result_of(ending, &NoHistory) == Some(GameResult::Draw)).then_some(ending)
    }

    /// The result of [`Position::outcome`], found without building any text.
    pub fn result(&self) -> Option<GameResult> {
        let mut ends = self.description().0.endings.iter().filter(|ending| ending.is_final);
        ends.find_map(|ending| self.result_of(ending, &NoHistory))
    }

    #[inline]
    pub(crate) fn result_of(&self, ending: &Ending, history: &impl History) -> Option<GameResult> {
        let result = awarded(ending.award, self.holders(ending, history))?;
        let tiebreak = self.description().0.tiebreak.as_ref().filter(|_| result == GameResult::Draw);
        Some(tiebreak.and_then(|tiebreak| self.leader(tiebreak)).map_or(result, GameResult::Win))
    }

    /// Tries an ending for each side.
    pub(crate) fn verdict(&self, ending: &Ending, history: &impl History) -> Option<Outcome> {
        let (result, holders) = (self.result_of(ending, history)?, self.holders(ending, history));
        // That it holds for the other side too matters only if each would win or lose by it.
        let told =
            if matches!(ending.award, Award::Winner(Who::Own | Who::Enemy) | Award::Share { .. }) { 2 } else { 1 };
        let sides = Side::BOTH.into_iter().filter(|side| holders[side.index()]).take(told);
        let mut sentences: Vec<String> = Vec::new();
        for (side, term) in sides.flat_map(|side| ending.terms.iter().map(move |term| (side, term))) {
            let evidence = if term.negated { None } else { history.evidence(term.fact, side) };
            let case = term.cases.iter().find(|case| self.rules.holds(&self.state, side, case.condition));
            let phrases = case.map_or(&term.phrases, |case| &case.phrases);
            let sentence = capitalised(evidence.as_ref().unwrap_or(&phrases[side.index()])) + ".";
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences.push(self.conclusion(ending.award, holders));
        let explanation = sentences.join(" ");
        let Ending { is_final, is_automatic, .. } = *ending;
        Some(Outcome { result, reason: ending.name.clone(), is_final, is_automatic, explanation })
    }

    /// By side: whether the ending holds for it.
    #[inline]
    fn holders(&self, ending: &Ending, history: &impl History) -> [bool; 2] {
        let holds = |term: &Term, side| match term.fact {
            Fact::Position(condition) => self.rules.holds(&self.state, side, condition) != term.negated,
            fact => history.holds(fact, side) != term.negated,
        };
        // Most claims begin with a term that is the same for both sides, and that fails.
        if let Some(first) = ending.terms.first()
            && matches!(first.fact, Fact::Repeated(_) | Fact::Clock { .. })
            && !holds(first, Side::First)
        {
            return [false; 2];
        }
        let holds_for = |side| ending.terms.iter().all(|term| holds(term, side));
        [holds_for(Side::First), holds_for(Side::Second)]
    }

    /// The sentence that concludes an explanation.
    fn conclusion(&self, award: Award, holders: [bool; 2]) -> String {
        let game = self.description();
        let drawn = match (awarded(award, holders), award) {
            (Some(GameResult::Win(winner)), _) => return format!("So {} wins.", game.side_name(winner)),
            (_, Award::Arbiter) => return "So the arbiter must decide.".to_owned(),
            (Some(split @ GameResult::Split { .. }), _) => return format!("So the point is split, {split}."),
            (_, Award::Winner(_) | Award::Share { .. }) => "That holds for both sides, so the game is drawn",
            (_, Award::Draw) => "So the game is drawn",
        };
        let Some(tiebreak) = &game.0.tiebreak else { return format!("{drawn}.") };
        let (name, points) = (&tiebreak.name, |side| decimal(self.points(tiebreak, side)));
        match self.leader(tiebreak) {
            None => format!("{drawn}, and both sides have {} on {name}.", points(Side::First)),
            Some(winner) => {
                let (more, fewer) = (points(winner), points(!winner));
                format!("{drawn}, and {} wins it on {name}, {more} to {fewer}.", game.side_name(winner))
            }
        }
    }

    /// The side that has more points.
    fn leader(&self, tiebreak: &Tiebreak) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.points(tiebreak, side) > self.points(tiebreak, !side))
    }

    fn points(&self, tiebreak: &Tiebreak, side: Side) -> i64 {
        let worth = |(kind, value)| self.pieces(Piece::new(side, kind)).len() as i64 * value;
        tiebreak.bonus[side.index()] + self.description().kinds().zip(&tiebreak.values).map(worth).sum::<i64>()
    }
}

/// The result, before any tiebreak, of an ending that holds for these sides.
#[inline]
fn awarded(award: Award, holders: [bool; 2]) -> Option<GameResult> {
    let side = Side::BOTH.into_iter().find(|side| holders[side.index()])?;
    Some(match award {
        Award::Winner(who) if holders != [true; 2] || who.of(side) == who.of(!side) => GameResult::Win(who.of(side)),
        Award::Share { parts, whole } if holders != [true; 2] => {
            GameResult::Split { first: if side == Side::First { parts } else { whole - parts }, whole }
        }
        Award::Winner(_) | Award::Share { .. } | Award::Draw => GameResult::Draw,
        Award::Arbiter => GameResult::Referred,
    })
}
