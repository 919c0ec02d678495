//! Judging an ending: from the sides for which it holds to a result, and to the sentences that explain that.
//!
//! An ending is written once and read for each side in turn. Its award then goes to the side for which it holds. If it
//! holds for both, and would give them different results, the game is drawn. A tiebreak may turn any draw into a win.

use crate::data::{Award, Ending, Fact, Term, Tiebreak};
use crate::outcome::{LACK_OF_MATERIAL, decimal};
use crate::{GameResult, Outcome, Piece, Position, Rules, Side};
use qigen_text::capitalised;

/// By side: whether an ending holds for it.
type Holders = [bool; 2];

/// What the moves before a position say about a term.
pub(crate) trait History {
    /// Whether a fact that is not about the position alone holds for `side`.
    fn holds(&self, fact: Fact, side: Side) -> bool;
    /// The evidence for a fact that holds, as a sentence without its full stop. It is `None` if the history has no more
    /// to say than the term's own phrase.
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

    /// The game's ending for lack of material, if it has one and that gives a draw here.
    pub(crate) fn draw_for_lack_of_material(&self) -> Option<&Ending> {
        let ending = self.description().0.endings.iter().find(|ending| ending.name == LACK_OF_MATERIAL)?;
        (self.result_of(ending, &NoHistory) == Some(GameResult::Draw)).then_some(ending)
    }

    /// The result of [`Position::outcome`], found without building any text.
    pub fn result(&self) -> Option<GameResult> {
        let mut ends = self.description().0.endings.iter().filter(|ending| ending.is_final);
        ends.find_map(|ending| self.result_of(ending, &NoHistory))
    }

    /// The result that an ending gives, after any tiebreak, or `None` if it holds for neither side.
    #[inline]
    pub(crate) fn result_of(&self, ending: &Ending, history: &impl History) -> Option<GameResult> {
        let result = result_before_tiebreak(ending.award, self.holders(ending, history))?;
        if result == GameResult::Draw
            && let Some(tiebreak) = &self.description().0.tiebreak
            && let Some(winner) = self.side_ahead(tiebreak)
        {
            return Some(GameResult::Win(winner));
        }
        Some(result)
    }

    /// The outcome that an ending gives, with its explanation, or `None` if it holds for neither side.
    pub(crate) fn verdict(&self, ending: &Ending, history: &impl History) -> Option<Outcome> {
        let result = self.result_of(ending, history)?;
        let holders = self.holders(ending, history);
        let mut sentences: Vec<String> = Vec::new();
        for side in Side::BOTH.into_iter().filter(|side| holders[side.index()]) {
            for term in &ending.terms {
                let sentence = self.grounds(term, side, history);
                if !sentences.contains(&sentence) {
                    sentences.push(sentence);
                }
            }
            // That it holds for the other side too matters only if each would win or lose by it.
            if !ending.award.depends_on_holder() {
                break;
            }
        }
        sentences.push(self.conclusion(ending.award, holders));
        Some(Outcome::new(ending, result, sentences.join(" ")))
    }

    /// The sentence that says how a term holds for a side.
    fn grounds(&self, term: &Term, side: Side, history: &impl History) -> String {
        // The history has evidence only for a fact that holds, and that of a negated term does not.
        let evidence = if term.negated { None } else { history.evidence(term.fact, side) };
        let case = term.cases.iter().find(|case| self.rules.holds(&self.state, side, case.condition));
        let phrases = case.map_or(&term.phrases, |case| &case.phrases);
        capitalised(evidence.as_ref().unwrap_or(&phrases[side.index()])) + "."
    }

    #[inline]
    fn holders(&self, ending: &Ending, history: &impl History) -> Holders {
        let holds = |term: &Term, side| match term.fact {
            Fact::Position(condition) => self.rules.holds(&self.state, side, condition) != term.negated,
            Fact::Repeated(_)
            | Fact::Checking { .. }
            | Fact::Chasing { .. }
            | Fact::Throughout { .. }
            | Fact::Shuttles { .. }
            | Fact::Clock { .. } => history.holds(term.fact, side) != term.negated,
        };
        // Most claims begin with a term that is the same for both sides, and that fails.
        if let Some(first) = ending.terms.first()
            && first.fact.is_alike_for_both_sides()
            && !holds(first, Side::First)
        {
            return [false; 2];
        }
        let holds_for = |side| ending.terms.iter().all(|term| holds(term, side));
        [holds_for(Side::First), holds_for(Side::Second)]
    }

    /// The sentence that concludes an explanation.
    fn conclusion(&self, award: Award, holders: Holders) -> String {
        let game = self.description();
        let drawn = match result_before_tiebreak(award, holders) {
            Some(GameResult::Win(winner)) => return format!("So {} wins.", game.side_name(winner)),
            Some(GameResult::Referred) => return "So the arbiter must decide.".to_owned(),
            Some(split @ GameResult::Split { .. }) => return format!("So the point is split, {split}."),
            Some(GameResult::Draw) | None if award == Award::Draw => "So the game is drawn",
            Some(GameResult::Draw) | None => "That holds for both sides, so the game is drawn",
        };
        let Some(tiebreak) = &game.0.tiebreak else { return format!("{drawn}.") };
        let name = &tiebreak.name;
        let points = |side| decimal(self.points(tiebreak, side));
        match self.side_ahead(tiebreak) {
            None => format!("{drawn}, and both sides have {} on {name}.", points(Side::First)),
            Some(winner) => {
                let (more, fewer) = (points(winner), points(!winner));
                format!("{drawn}, and {} wins it on {name}, {more} to {fewer}.", game.side_name(winner))
            }
        }
    }

    /// The side that has more points, or `None` if they are level.
    fn side_ahead(&self, tiebreak: &Tiebreak) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.points(tiebreak, side) > self.points(tiebreak, !side))
    }

    /// A side's points for a tiebreak: its bonus, and the worth of its pieces on the board.
    fn points(&self, tiebreak: &Tiebreak, side: Side) -> i64 {
        let worth = |(kind, value)| self.pieces(Piece::new(side, kind)).len() as i64 * value;
        tiebreak.bonus[side.index()] + self.description().kinds().zip(&tiebreak.values).map(worth).sum::<i64>()
    }
}

/// The result, before any tiebreak, of an ending that holds for these sides. It is `None` if there are none.
#[inline]
fn result_before_tiebreak(award: Award, holders: Holders) -> Option<GameResult> {
    let side = Side::BOTH.into_iter().find(|side| holders[side.index()])?;
    if holders == [true; 2] && award.depends_on_holder() {
        return Some(GameResult::Draw);
    }
    Some(match award {
        Award::Winner(who) => GameResult::Win(who.of(side)),
        Award::Share { parts, whole } => {
            GameResult::Split { first: if side == Side::First { parts } else { whole - parts }, whole }
        }
        Award::Draw => GameResult::Draw,
        Award::Arbiter => GameResult::Referred,
    })
}
