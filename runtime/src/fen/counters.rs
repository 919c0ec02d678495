//! The numbers of a FEN: the counters, the halfmove clock and the move number.
//!
//! A counter that each side has is one field with both values, `3+3`. A counter that the sides share is a plain number,
//! which stands in place of the fourth field or the fifth. Makruk's counting is written so.

use super::fields::Fields;
use super::{FenError, FenField};
use crate::Description;
use crate::diagram::Diagram;

/// The indices in `Extras::shared` of the counters that stand in the fourth field and in the fifth.
const FOURTH_FIELD: usize = 0;
const FIFTH_FIELD: usize = 1;

impl Diagram {
    /// Reads each side's counters, and the shared one of the fourth field, which may stand before them or after them.
    ///
    /// A counter that is left out keeps its first value.
    pub(super) fn read_counters(&mut self, game: &Description, fields: &mut Fields<'_>) -> Result<(), FenError> {
        let has_shared = game.0.stores.shared > FOURTH_FIELD;
        let is_shared_first = has_shared && has_number_before_pair(fields);
        if is_shared_first {
            self.extras.shared[FOURTH_FIELD] = read_shared(fields.next())?;
        }
        for values in &mut self.extras.counters {
            if let Some(text) = fields.next_if(|text| text.contains('+')) {
                *values = read_pair(text)?;
            }
        }
        if has_shared && !is_shared_first && has_number_before_clock(fields) {
            self.extras.shared[FOURTH_FIELD] = read_shared(fields.next())?;
        }
        Ok(())
    }

    /// Reads the fifth field, which is the halfmove clock unless a shared counter has taken its place.
    pub(super) fn read_clock(&mut self, game: &Description, field: Option<&str>) -> Result<(), FenError> {
        if self.has_counter_for_clock(game) {
            self.extras.shared[FIFTH_FIELD] = read_shared(field)?;
        } else {
            self.clock = read_number(field, FenField::Clock)?;
        }
        Ok(())
    }

    /// Whether the fifth field holds a shared counter, as it does while the counter of the fourth field is not 0.
    pub(super) fn has_counter_for_clock(&self, game: &Description) -> bool {
        game.0.stores.shared > FIFTH_FIELD && self.extras.shared[FOURTH_FIELD] > 0
    }

    /// Reads what Lichess writes after the last field, if that comes next: how far the first counter has run down,
    /// `+1+0`.
    pub(super) fn read_spent_counter(&mut self, game: &Description, fields: &mut Fields<'_>) -> Result<(), FenError> {
        let Some(&start) = game.0.stores.counters.first() else { return Ok(()) };
        let Some(text) = fields.next_if(|text| text.starts_with('+')) else { return Ok(()) };
        let [Some(first), Some(second)] = read_pair(&text[1..])?.map(|spent| start.checked_sub(spent)) else {
            let cause = format!("`{text}` takes more from a counter than the {start} that it begins with");
            return Err(FenError::new(FenField::Counter, cause));
        };
        self.extras.counters[0] = [first, second];
        Ok(())
    }
}

/// Whether the next field but one is a pair such as `3+3` and the next is not, so that it must be a shared counter.
fn has_number_before_pair(fields: &Fields<'_>) -> bool {
    // A field that begins with `+` is no such pair: see `read_spent_counter`.
    let is_pair = |text: &str| text.split_once('+').is_some_and(|(first, _)| !first.is_empty());
    let mut fields = fields.clone();
    fields.next().is_some_and(|text| !is_pair(text)) && fields.next().is_some_and(is_pair)
}

/// Whether more numbers are left than the clock and the move number, so that the next one must be a shared counter.
fn has_number_before_clock(fields: &Fields<'_>) -> bool {
    const CLOCK_AND_MOVE_NUMBER: usize = 2;
    // A field that begins with `+` is the one that Lichess writes after the move number.
    fields.clone().filter(|text| !text.starts_with('+')).count() > CLOCK_AND_MOVE_NUMBER
}

/// Reads both sides' values of a counter: `3+3`.
fn read_pair(text: &str) -> Result<[u16; 2], FenError> {
    let numbers = text.split_once('+').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
    let cause = || format!("`{text}` is not two whole numbers from 0 to {} joined by `+`", u16::MAX);
    numbers.ok_or_else(|| FenError::new(FenField::Counter, cause()))
}

/// Reads a shared counter, which is 0 if its field is left out.
fn read_shared(text: Option<&str>) -> Result<u16, FenError> {
    let Some(text) = text else { return Ok(0) };
    let cause = || format!("`{text}` is no whole number from 0 to {}", u16::MAX);
    text.parse().map_err(|_| FenError::new(FenField::Counter, cause()))
}

/// Reads the clock or the move number, which is 0 if its field is left out.
pub(super) fn read_number(text: Option<&str>, field: FenField) -> Result<u32, FenError> {
    let Some(text) = text else { return Ok(0) };
    text.parse().map_err(|_| FenError::new(field, format!("`{text}` is no whole number from 0 to {}", u32::MAX)))
}
