//! A variant's options: a section's, laid over its parent's.

use std::collections::{BTreeMap, BTreeSet};

use qigen_rules_dsl::nearest;
use qigen_sort::Order;

use crate::betza::Moves;
use crate::ini::{Entry, Section};
use crate::options::{BY_RANK, COLOURS, DROP_ON_TOP, SPECS, Sort, Spec};
use crate::region::{self, MAX_FILES, MAX_RANKS, Region};
use crate::types::PieceType;
use crate::{Remark, notes};

#[derive(Clone, Default)]
pub struct Config {
    pub pieces: BTreeMap<PieceType, PieceDefinition>,
    /// The game that a GUI should take this one to be like. It bears on no rule, but on the usual notation.
    pub template: String,
    /// By option, with the line that gave the value.
    settings: BTreeMap<String, (Value, Option<usize>)>,
}

#[derive(Clone, PartialEq)]
pub struct PieceDefinition {
    /// In upper case.
    pub letter: char,
    /// Another letter that a FEN may have for it. Only built-in games give one.
    pub synonym: Option<char>,
    pub betza: String,
    pub line: Option<usize>,
}

#[derive(Clone, PartialEq)]
enum Value {
    /// A flag as 0 or 1, or a rank or a file counted from 0.
    Number(i32),
    Text(String),
    Region(Region),
    Types(BTreeSet<PieceType>),
    Limits(BTreeMap<PieceType, i32>),
    Promotions(BTreeMap<PieceType, PieceType>),
}

const MAX_NUMBER: i32 = 100_000;

impl Config {
    pub fn without_pieces(mut self) -> Self {
        PieceType::all().for_each(|slot| self.remove_piece(slot));
        self
    }

    /// Lays a section over these options, or gives all its faults.
    pub(crate) fn with(&self, section: &Section, notes: &mut Vec<Remark>) -> Result<Self, Vec<Remark>> {
        let mut config = self.clone();
        let mut faults = config.lay(section);
        let keys = || SPECS.public().map(|spec| &*spec.key);
        for entry in section.entries.iter().filter(|entry| keys().all(|key| key != entry.key)) {
            let hint = nearest(&entry.key, keys()).map(|near| format!("; did you mean `{near}`?"));
            faults.push(entry.remark(format!("Fairy-Stockfish has no such option{}", hint.unwrap_or_default())));
        }
        faults.order_by_key(|fault| fault.line);
        faults.dedup();
        if !faults.is_empty() {
            return Err(faults);
        }
        notes.extend(notes::notes(section, self, &config));
        Ok(config)
    }

    /// Lays a section of `builtins.ini` over these options.
    pub(crate) fn with_built_in(mut self, section: &Section) -> Result<Self, Vec<Remark>> {
        let mut faults = self.lay(section);
        faults.extend(SPECS.internal.iter().filter_map(|spec| self.read(section, spec).err()));
        for pair in section.get("synonyms").iter().flat_map(|entry| entry.value.split_whitespace()) {
            let mut letters = pair.chars().map(|letter| letter.to_ascii_uppercase());
            let letter = letters.next();
            let piece = self.pieces.values_mut().find(|piece| Some(piece.letter) == letter);
            piece.into_iter().for_each(|piece| piece.synonym = letters.next_back());
        }
        self.pieces.values_mut().for_each(|slot| slot.line = None);
        self.settings.values_mut().for_each(|(_, line)| *line = None);
        if faults.is_empty() { Ok(self) } else { Err(faults) }
    }

    /// Reads the options that a section may have, and returns its faults.
    fn lay(&mut self, section: &Section) -> Vec<Remark> {
        let mut faults = section.faults.clone();
        faults.extend(SPECS.early.iter().filter_map(|spec| self.read(section, spec).err()));
        self.apply_old_options(section);
        faults.extend(SPECS.late.iter().filter_map(|spec| self.read(section, spec).err()));
        self.settle_double_step();
        if let Some(entry) = section.get("variantTemplate") {
            self.template.clone_from(&entry.value);
        }
        faults
    }

    /// A remark on the line that gave an option, in its plain form or for a colour.
    pub fn remark(&self, option: &str, cause: &str) -> Remark {
        let piece = self.pieces.iter().find(|(slot, _)| slot.option() == option).and_then(|(_, slot)| slot.line);
        let line =
            ["", COLOURS[0], COLOURS[1]].iter().find_map(|colour| self.settings.get(&format!("{option}{colour}"))?.1);
        Remark { line: line.or(piece), option: option.to_owned(), cause: cause.to_owned() }
    }

    /// A remark on an error in the rule file that these options were converted to.
    pub fn remark_on_rules(&self, code: &str, message: &str) -> Remark {
        if code.ends_with("-start") {
            return self.remark("startFen", message);
        }
        Remark { line: None, option: String::new(), cause: format!("its rules cannot be said exactly: {message}") }
    }

    /// The options whose values differ from another variant's, and whether the pieces do.
    pub fn changes<'a>(&'a self, other: &'a Self) -> (impl Iterator<Item = &'a str>, bool) {
        let keys = self.settings.keys().chain(other.settings.keys()).filter(|key| self.value(key) != other.value(key));
        let pieces = |config: &Self| {
            config.pieces.iter().map(|(slot, piece)| (*slot, piece.letter, piece.betza.clone())).collect::<Vec<_>>()
        };
        (keys.map(String::as_str), pieces(self) != pieces(other))
    }

    pub fn flag(&self, option: &str) -> bool {
        self.number(option) != 0
    }

    pub fn number(&self, option: &str) -> i32 {
        if let Some(Value::Number(number)) = self.value(option) { *number } else { 0 }
    }

    pub fn text(&self, option: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(option) { text } else { "none" }
    }

    /// The rank on which a side castles and gates, counted from 0 at the first side's edge.
    pub fn castling_rank(&self, side: usize) -> i32 {
        let rank = self.number("castlingRank");
        if side == 0 { rank } else { self.number("maxRank") - rank }
    }

    /// None if no section has given it.
    pub fn region(&self, option: &str) -> Option<Region> {
        if let Some(Value::Region(region)) = self.value(option) { Some(*region) } else { None }
    }

    pub fn types(&self, option: &str) -> BTreeSet<PieceType> {
        if let Some(Value::Types(types)) = self.value(option) { types.clone() } else { BTreeSet::new() }
    }

    /// The type that an option of [`Sort::OneType`] names.
    pub fn one_type(&self, option: &str) -> Option<PieceType> {
        self.types(option).pop_first()
    }

    /// Whether an option of [`Sort::TypesOrAll`] is `*`.
    pub fn is_all_types(&self, option: &str) -> bool {
        self.types(option).len() == PieceType::all().count()
    }

    /// A file or a rank that has no default.
    pub fn given_number(&self, option: &str) -> Option<i32> {
        self.value(option).map(|_| self.number(option))
    }

    /// By colour.
    pub fn sided_flags(&self, option: &str) -> [bool; 2] {
        COLOURS.map(|colour| self.flag(&format!("{option}{colour}")))
    }

    /// By colour.
    pub fn sided_type(&self, option: &str) -> [Option<PieceType>; 2] {
        COLOURS.map(|colour| self.one_type(&format!("{option}{colour}")))
    }

    /// By colour.
    pub fn sided_types(&self, option: &str) -> [BTreeSet<PieceType>; 2] {
        COLOURS.map(|colour| self.types(&format!("{option}{colour}")))
    }

    /// How many of a type a side may have for a piece to become one more.
    pub fn limit(&self, slot: PieceType) -> Option<i32> {
        let Some(Value::Limits(limits)) = self.value("promotionLimit") else { return None };
        limits.get(&slot).copied().filter(|&limit| limit > 0)
    }

    /// The type on a piece's other face.
    pub fn promoted(&self, slot: PieceType) -> Option<PieceType> {
        let Some(Value::Promotions(promotions)) = self.value("promotedPieceType") else { return None };
        promotions.get(&slot).copied().filter(|_| slot != PieceType::KING)
    }

    pub fn type_of(&self, letter: char) -> Option<PieceType> {
        self.pieces.iter().find(|(_, slot)| slot.letter == letter.to_ascii_uppercase()).map(|(slot, _)| *slot)
    }

    pub fn type_in_fen(&self, letter: char) -> Option<PieceType> {
        let has_synonym =
            |(_, slot): &(&PieceType, &PieceDefinition)| slot.synonym == Some(letter.to_ascii_uppercase());
        self.type_of(letter).or_else(|| self.pieces.iter().find(has_synonym).map(|(slot, _)| *slot))
    }

    fn value(&self, option: &str) -> Option<&Value> {
        self.settings.get(option).map(|(value, _)| value)
    }

    fn read_piece(&mut self, slot: PieceType, entry: &Entry) -> Result<(), String> {
        if slot == PieceType::KING {
            self.settings.remove("kingIsWazir");
        }
        if entry.value == "-" {
            self.remove_piece(slot);
            return Ok(());
        }
        let (letter, betza) =
            entry.value.split_once(':').map_or((&*entry.value, None), |(letter, betza)| (letter, Some(betza.trim())));
        let letter = letter
            .parse::<char>()
            .ok()
            .filter(char::is_ascii_alphabetic)
            .ok_or("a piece is given one letter, or `-`")?;
        let moves = match (betza, slot.betza()) {
            (Some(_), Some(_)) if slot != PieceType::KING => {
                Err("only a custom piece or the king takes moves; Fairy-Stockfish ignores these")
            }
            (None, None) => Err("a custom piece needs its moves, as in `c:WF`"),
            (given, usual) => Ok(given.or(usual).unwrap_or_default()),
        };
        // A letter takes the place of the piece that had it.
        self.type_of(letter).into_iter().for_each(|old| self.remove_piece(old));
        let betza = moves.unwrap_or_default().to_owned();
        self.pieces.insert(
            slot,
            PieceDefinition { letter: letter.to_ascii_uppercase(), synonym: None, betza, line: Some(entry.line) },
        );
        if moves?.contains('e') && slot.is_custom() {
            self.edit_types("enPassantTypes", |types| _ = types.insert(slot));
        }
        Moves::parse(moves?).map(drop)
    }

    fn remove_piece(&mut self, slot: PieceType) {
        self.pieces.remove(&slot);
        self.edit_types("promotionPieceTypes", |types| _ = types.remove(&slot));
    }

    fn edit_types(&mut self, option: &str, edit: impl Fn(&mut BTreeSet<PieceType>)) {
        for colour in COLOURS {
            if let Some((Value::Types(types), _)) = self.settings.get_mut(&format!("{option}{colour}")) {
                edit(types);
            }
        }
    }

    /// Turns the options of [`BY_RANK`], and [`DROP_ON_TOP`], into the settings that they stand for.
    fn apply_old_options(&mut self, section: &Section) {
        let [promotion, last_step, first_step] = BY_RANK.map(|key| self.given_number(key));
        let top = self.number("maxRank");
        let second_rank = 1;
        // The first rank of the double step is read only if the last is not given.
        let steps = match (last_step, first_step) {
            (Some(last), _) => Some((second_rank, last)),
            (None, first) => first.map(|first| (first, second_rank)),
        };
        let far_ranks = promotion.map(|first| (first, MAX_RANKS - 1));
        for (option, ranks) in [("promotionRegion", far_ranks), ("doubleStepRegion", steps)] {
            let Some((low, high)) = ranks else { continue };
            for (colour, ranks) in COLOURS.into_iter().zip([low..=high, top - high..=top - low]) {
                let region = Value::Region(Region::rectangle(0..=MAX_FILES - 1, ranks));
                self.settings.insert(format!("{option}{colour}"), (region, Some(section.line)));
            }
        }
        if self.flag(DROP_ON_TOP) {
            self.settings.insert("enclosingDrop".to_owned(), (Value::Text("top".to_owned()), Some(section.line)));
        }
        for key in BY_RANK.into_iter().chain([DROP_ON_TOP]) {
            self.settings.remove(key);
        }
    }

    /// Fairy-Stockfish clears the regions if the double step is off, and the reverse. A child inherits that.
    fn settle_double_step(&mut self) {
        let regions = COLOURS.map(|colour| format!("doubleStepRegion{colour}"));
        let has_region = regions.iter().any(|key| self.region(key).is_some_and(|region| !region.is_empty()));
        if !has_region || !self.flag("doubleStep") {
            for key in regions.iter().map(String::as_str).chain(["doubleStep"]) {
                self.settings.remove(key);
            }
        }
    }

    fn read(&mut self, section: &Section, spec: &Spec) -> Result<(), Remark> {
        let Some(entry) = section.get(&spec.key) else { return Ok(()) };
        let value = self.parse(spec, entry).map_err(|cause| entry.remark(cause))?;
        for target in &spec.targets {
            self.settings.extend(value.clone().map(|value| (target.clone(), (value, Some(entry.line)))));
        }
        Ok(())
    }

    /// None for an option that leaves no setting.
    fn parse(&mut self, spec: &Spec, entry: &Entry) -> Result<Option<Value>, String> {
        let text = &*entry.value;
        let expected = |what: &str| format!("`{text}` is not {what}");
        Ok(Some(match spec.sort {
            Sort::Idle => return Ok(None),
            _ if text.is_empty() => return Err("it has no value".to_owned()),
            Sort::Piece(slot) => return self.read_piece(slot, entry).map(|()| None),
            Sort::Flag => Value::Number(text.parse::<bool>().map_err(|_| expected("`true` or `false`"))?.into()),
            Sort::Number => Value::Number(number(text)?),
            Sort::Rank => {
                Value::Number(region::rank(text).ok_or_else(|| expected(&format!("a rank from 1 to {MAX_RANKS}")))?)
            }
            Sort::File => {
                let fault = || expected(&format!("a file's letter, or its number up to {MAX_FILES}"));
                Value::Number(region::file(text).ok_or_else(fault)?)
            }
            Sort::Region => Value::Region(region::parse(text)?),
            Sort::Fen => Value::Text(text.to_owned()),
            Sort::Wings if text == "-" => Value::Text("none".to_owned()),
            Sort::Wings if text.chars().all(|c| "KQkq ".contains(c)) => Value::Text(text.to_owned()),
            Sort::Wings => return Err(expected("made of `K`, `Q`, `k` and `q`")),
            Sort::Word(words) if words.contains(&&*text.to_ascii_lowercase()) => Value::Text(text.to_ascii_lowercase()),
            Sort::Word(words) => return Err(expected(&format!("one of {}", words.join(", ")))),
            Sort::Types if text == "*" && spec.key.starts_with("promotionPieceTypes") => {
                return Err("Fairy-Stockfish cannot promote to `*`; name the pieces".to_owned());
            }
            Sort::TypesOrAll if text == "*" => Value::Types(PieceType::all().collect()),
            Sort::Types | Sort::TypesOrAll | Sort::OneType if text == "*" || text == "-" => {
                Value::Types(BTreeSet::new())
            }
            Sort::Types | Sort::TypesOrAll => Value::Types(self.parse_types(text)?.into_iter().collect()),
            Sort::OneType => Value::Types(self.parse_types(text)?.pop().into_iter().collect()),
            Sort::Limits => Value::Limits(self.parse_limits(&spec.key, text)?),
            Sort::Promotions => Value::Promotions(self.parse_promotions(&spec.key, text)?),
        }))
    }

    fn parse_type(&self, letter: char) -> Result<PieceType, String> {
        self.type_of(letter).ok_or_else(|| format!("no piece has the letter `{letter}`"))
    }

    fn parse_types(&self, text: &str) -> Result<Vec<PieceType>, String> {
        text.chars().filter(|c| !c.is_whitespace()).map(|letter| self.parse_type(letter)).collect()
    }

    /// Reads `p:VALUE`.
    fn parse_pair<'t>(&self, pair: &'t str) -> Result<(PieceType, &'t str), String> {
        let parts = pair.split_once(':').and_then(|(letter, value)| Some((letter.parse().ok()?, value)));
        let (letter, value) = parts.ok_or_else(|| format!("`{pair}` is not a letter, a colon and a value"))?;
        Ok((self.parse_type(letter)?, value))
    }

    fn parse_limits(&self, key: &str, text: &str) -> Result<BTreeMap<PieceType, i32>, String> {
        let mut limits = if let Some(Value::Limits(old)) = self.value(key) { old.clone() } else { BTreeMap::new() };
        for pair in text.split_whitespace() {
            let (slot, limit) = self.parse_pair(pair)?;
            limits.insert(slot, number(limit)?);
        }
        Ok(limits)
    }

    fn parse_promotions(&self, key: &str, text: &str) -> Result<BTreeMap<PieceType, PieceType>, String> {
        let mut faces = if let Some(Value::Promotions(old)) = self.value(key) { old.clone() } else { BTreeMap::new() };
        for pair in text.split_whitespace() {
            match self.parse_pair(pair)? {
                (slot, "-") => faces.remove(&slot),
                (slot, face) => {
                    let letter = face.parse().map_err(|_| format!("`{face}` is not one letter"))?;
                    faces.insert(slot, self.parse_type(letter)?)
                }
            };
        }
        Ok(faces)
    }
}

fn number(text: &str) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (0..=MAX_NUMBER).contains(number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from 0 to {MAX_NUMBER}"))
}
