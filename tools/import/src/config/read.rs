//! Laying the lines of a section over the options of its parent.

use std::collections::BTreeMap;

use qigen_rules_dsl::nearest;
use qigen_runtime::Side;
use qigen_sort::Order;

use super::{Config, NONE, PieceDefinition, Setting, Value};
use crate::betza::Moves;
use crate::ini::{Entry, Section};
use crate::options::{BY_RANK, DROP_ON_TOP, SPECS, Spec, Syntax};
use crate::region::{self, ALL_FILES, MAX_FILES, MAX_RANKS, Region};
use crate::remark::{Remark, did_you_mean};
use crate::sides::option_for;
use crate::types::{PieceType, TypeSet};
use crate::values::Template;

/// The largest number that an option takes. No arithmetic on such a number overflows.
const MAX_NUMBER: i32 = 100_000;

/// The rank of the double step, counted from 0, unless an old option says otherwise.
const SECOND_RANK: i32 = 1;

impl Config {
    /// Returns these options with a section laid over them, or all the section's faults.
    pub(crate) fn with(&self, section: &Section) -> Result<Self, Vec<Remark>> {
        let mut config = self.clone();
        let mut faults = config.read_section(section);
        let keys = || SPECS.public().map(|spec| &*spec.key);
        for entry in &section.entries {
            if keys().all(|key| key != entry.key) {
                let hint = did_you_mean(nearest(&entry.key, keys()));
                faults.push(entry.remark(format!("Fairy-Stockfish has no such option{hint}")));
            }
        }
        faults.order_by_key(|fault| fault.line);
        // A key that has several specs has its fault once for each.
        faults.dedup();
        if faults.is_empty() { Ok(config) } else { Err(faults) }
    }

    /// Returns these options with a section of `builtins.ini` laid over them, or all the section's faults.
    pub(crate) fn with_built_in(mut self, section: &Section) -> Result<Self, Vec<Remark>> {
        let mut faults = self.read_section(section);
        self.read_options(section, &SPECS.internal, &mut faults);
        if let Some(entry) = section.get("synonyms") {
            self.read_synonyms(&entry.value);
        }
        // No message should point at a line of that file.
        for piece in self.pieces.values_mut() {
            piece.line = None;
        }
        for setting in self.settings.values_mut() {
            setting.line = None;
        }
        if faults.is_empty() { Ok(self) } else { Err(faults) }
    }

    pub(crate) fn without_pieces(mut self) -> Self {
        for piece_type in TypeSet::ALL.iter() {
            self.remove_piece(piece_type);
        }
        self
    }

    /// Reads the options that a section may have, and returns its faults.
    fn read_section(&mut self, section: &Section) -> Vec<Remark> {
        let mut faults = section.faults.clone();
        self.read_options(section, &SPECS.early, &mut faults);
        self.apply_old_options(section.line);
        self.read_options(section, &SPECS.late, &mut faults);
        self.settle_double_step();
        if let Some(entry) = section.get("variantTemplate") {
            self.template = Template::from_word(&entry.value);
        }
        faults
    }

    fn read_options(&mut self, section: &Section, specs: &[Spec], faults: &mut Vec<Remark>) {
        for spec in specs {
            if let Some(entry) = section.get(&spec.key)
                && let Err(cause) = self.read_entry(spec, entry)
            {
                faults.push(entry.remark(cause));
            }
        }
    }

    fn read_entry(&mut self, spec: &Spec, entry: &Entry) -> Result<(), String> {
        let text = &*entry.value;
        if text.is_empty() && spec.syntax != Syntax::Ignored {
            return Err("it has no value".to_owned());
        }
        let expected = |what: &str| format!("`{text}` is not {what}");
        let value = match spec.syntax {
            Syntax::Ignored => return Ok(()),
            Syntax::Piece(piece_type) => return self.read_piece(piece_type, entry),
            Syntax::Flag => Value::Number(text.parse::<bool>().map_err(|_| expected("`true` or `false`"))?.into()),
            Syntax::Number => Value::Number(parse_number(text)?),
            Syntax::Rank => {
                let fault = || expected(&format!("a rank from 1 to {MAX_RANKS}"));
                Value::Number(region::parse_rank(text).ok_or_else(fault)?)
            }
            Syntax::File => {
                let fault = || expected(&format!("a file's letter, or its number up to {MAX_FILES}"));
                Value::Number(region::parse_file(text).ok_or_else(fault)?)
            }
            Syntax::Region => Value::Region(region::parse(text)?),
            Syntax::Fen => Value::Text(text.to_owned()),
            Syntax::Wings if text == "-" => Value::Text(NONE.to_owned()),
            Syntax::Wings if text.chars().all(|c| "KQkq ".contains(c)) => Value::Text(text.to_owned()),
            Syntax::Wings => return Err(expected("made of `K`, `Q`, `k` and `q`")),
            Syntax::Word(words) => Value::Text(parse_word(text, words)?),
            Syntax::WordOrNone(words) => Value::Text(parse_word(text, &[words, &[NONE]].concat())?),
            Syntax::Types if text == "*" && spec.key.starts_with("promotionPieceTypes") => {
                return Err("Fairy-Stockfish cannot promote to `*`; name the pieces".to_owned());
            }
            Syntax::TypesOrAll if text == "*" => Value::Types(TypeSet::ALL),
            Syntax::Types | Syntax::TypesOrAll => Value::Types(self.parse_types(text)?.into_iter().collect()),
            Syntax::OneType => Value::Types(self.parse_types(text)?.pop().map_or(TypeSet::EMPTY, TypeSet::single)),
            Syntax::Limits => Value::Limits(self.parse_limits(&spec.key, text)?),
            Syntax::Promotions => Value::Promotions(self.parse_promotions(&spec.key, text)?),
        };
        for name in &spec.settings {
            self.set(name.clone(), value.clone(), entry.line);
        }
        Ok(())
    }

    fn set(&mut self, name: String, value: Value, line: usize) {
        self.settings.insert(name, Setting { value, line: Some(line) });
    }

    /// Reads the option of a type: `n`, `w:FC` or `-`.
    fn read_piece(&mut self, piece_type: PieceType, entry: &Entry) -> Result<(), String> {
        // In Fairy-Stockfish a king that is defined anew is no longer of the wazir's type, and loses the
        // `diagonalLines`.
        if piece_type == PieceType::KING {
            self.settings.remove("kingIsWazir");
        }
        if entry.value == "-" {
            self.remove_piece(piece_type);
            return Ok(());
        }
        let (letter, given_moves) = match entry.value.split_once(':') {
            Some((letter, betza)) => (letter, Some(betza.trim())),
            None => (&*entry.value, None),
        };
        let letter = letter.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        let letter = letter.ok_or("a piece is given one letter, or `-`")?.to_ascii_uppercase();
        let betza = moves_of(piece_type, given_moves);

        // A letter takes the place of the piece that had it. It does so even if the moves are at fault, or each later
        // option that names the letter would be a fault too.
        if let Some(old) = self.type_of(letter) {
            self.remove_piece(old);
        }
        let line = Some(entry.line);
        let piece = PieceDefinition { letter, synonym: None, betza: betza.unwrap_or_default().to_owned(), line };
        self.pieces.insert(piece_type, piece);

        let betza = betza?;
        // Betza's `e` is a capture en passant, and Fairy-Stockfish looks for it anywhere in the text.
        if piece_type.is_custom() && betza.contains('e') {
            self.edit_types("enPassantTypes", |types| types.with(piece_type));
        }
        Moves::parse(betza)?;
        Ok(())
    }

    /// Reads pairs such as `n:h`, each a piece's letter and its synonym.
    fn read_synonyms(&mut self, text: &str) {
        for pair in text.split_whitespace() {
            let mut letters = pair.chars().map(|letter| letter.to_ascii_uppercase());
            let letter = letters.next();
            if let Some(piece) = self.pieces.values_mut().find(|piece| Some(piece.letter) == letter) {
                piece.synonym = letters.next_back();
            }
        }
    }

    fn remove_piece(&mut self, piece_type: PieceType) {
        self.pieces.remove(&piece_type);
        self.edit_types("promotionPieceTypes", |types| types.without(piece_type));
    }

    /// Changes the types of an option for each side that has it.
    fn edit_types(&mut self, option: &str, edit: impl Fn(TypeSet) -> TypeSet) {
        for side in Side::BOTH {
            if let Some(Setting { value: Value::Types(types), .. }) = self.settings.get_mut(&option_for(option, side)) {
                *types = edit(*types);
            }
        }
    }

    /// Turns the options of [`BY_RANK`], and [`DROP_ON_TOP`], into the settings that they stand for. Those are blamed
    /// on the section's `heading_line`.
    fn apply_old_options(&mut self, heading_line: usize) {
        let [promotion_rank, last_step_rank, first_step_rank] = BY_RANK.map(|key| self.given_number(key));
        if let Some(first) = promotion_rank {
            self.set_ranks("promotionRegion", first, MAX_RANKS - 1, heading_line);
        }
        // The first rank of the double step is read only if the last is not given.
        if let Some(last) = last_step_rank {
            self.set_ranks("doubleStepRegion", SECOND_RANK, last, heading_line);
        } else if let Some(first) = first_step_rank {
            self.set_ranks("doubleStepRegion", first, SECOND_RANK, heading_line);
        }
        if self.flag(DROP_ON_TOP) {
            self.set("enclosingDrop".to_owned(), Value::Text("top".to_owned()), heading_line);
        }
        // A child inherits what they stand for, and must not apply them again.
        for key in BY_RANK {
            self.settings.remove(key);
        }
        self.settings.remove(DROP_ON_TOP);
    }

    /// Sets each side's region to the ranks from `first` to `last`, counted from that side's own edge.
    fn set_ranks(&mut self, option: &str, first: i32, last: i32, line: usize) {
        let top = self.number("maxRank");
        for (side, ranks) in [(Side::First, first..=last), (Side::Second, top - last..=top - first)] {
            self.set(option_for(option, side), Value::Region(Region::rectangle(ALL_FILES, ranks)), line);
        }
    }

    /// Fairy-Stockfish clears the regions if the double step is off, and the reverse. A child inherits that.
    fn settle_double_step(&mut self) {
        let has_region = |side| self.region_for("doubleStepRegion", side).is_some_and(|region| !region.is_empty());
        if self.flag("doubleStep") && (has_region(Side::First) || has_region(Side::Second)) {
            return;
        }
        self.settings.remove("doubleStep");
        for side in Side::BOTH {
            self.settings.remove(&option_for("doubleStepRegion", side));
        }
    }

    fn parse_type(&self, letter: char) -> Result<PieceType, String> {
        self.type_of(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"))
    }

    /// Reads letters of pieces, in their order. `*` and `-` name none.
    fn parse_types(&self, text: &str) -> Result<Vec<PieceType>, String> {
        if text == "*" || text == "-" {
            return Ok(Vec::new());
        }
        text.chars().filter(|c| !c.is_whitespace()).map(|letter| self.parse_type(letter)).collect()
    }

    /// Reads `p:VALUE`.
    fn parse_pair<'t>(&self, pair: &'t str) -> Result<(PieceType, &'t str), String> {
        let parts = pair.split_once(':').and_then(|(letter, value)| Some((letter.parse().ok()?, value)));
        let (letter, value) = parts.ok_or_else(|| format!("`{pair}` is not a letter, a colon and a value"))?;
        Ok((self.parse_type(letter)?, value))
    }

    /// Reads `p:2 q:1`, and returns the inherited limits of the option with those added.
    fn parse_limits(&self, option: &str, text: &str) -> Result<BTreeMap<PieceType, i32>, String> {
        let mut limits = if let Some(Value::Limits(old)) = self.value(option) { old.clone() } else { BTreeMap::new() };
        for pair in text.split_whitespace() {
            let (piece_type, limit) = self.parse_pair(pair)?;
            limits.insert(piece_type, parse_number(limit)?);
        }
        Ok(limits)
    }

    /// Reads `p:g r:-`, and returns the inherited promotions of the option with those added or removed.
    fn parse_promotions(&self, option: &str, text: &str) -> Result<BTreeMap<PieceType, PieceType>, String> {
        let mut promotions =
            if let Some(Value::Promotions(old)) = self.value(option) { old.clone() } else { BTreeMap::new() };
        for pair in text.split_whitespace() {
            let (piece_type, promoted) = self.parse_pair(pair)?;
            if promoted == "-" {
                promotions.remove(&piece_type);
            } else {
                let letter = promoted.parse().map_err(|_| format!("`{promoted}` is not one letter"))?;
                promotions.insert(piece_type, self.parse_type(letter)?);
            }
        }
        Ok(promotions)
    }
}

/// Returns the Betza of a type whose option has `given` moves, or has none.
fn moves_of(piece_type: PieceType, given: Option<&str>) -> Result<&str, &'static str> {
    match given {
        Some(betza) if piece_type.is_custom() || piece_type == PieceType::KING => Ok(betza),
        Some(_) => Err("only a custom piece or the king takes moves; Fairy-Stockfish ignores these"),
        None => piece_type.betza().ok_or("a custom piece needs its moves, as in `c:WF`"),
    }
}

fn parse_number(text: &str) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (0..=MAX_NUMBER).contains(number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from 0 to {MAX_NUMBER}"))
}

/// Reads one of some words in any case, and returns it in lower case.
fn parse_word(text: &str, words: &[&str]) -> Result<String, String> {
    let word = text.to_ascii_lowercase();
    if words.contains(&&*word) { Ok(word) } else { Err(format!("`{text}` is not one of {}", words.join(", "))) }
}
