//! What may be written at a place.
//!
//! The parser is asked what it expects after the statement so far, which gives the keywords. Where it expects a name,
//! the words before tell of which sort.

mod cursor;
mod wanted;

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use qigen_rules_dsl::model::{Sign, Style};
use qigen_rules_dsl::syntax::{Rule, probing};
use qigen_rules_dsl::{Builtin, Source, builtins};

use self::cursor::{Allowed, Cursor, Part, word_at};
use self::wanted::Wanted;
use crate::analysis::Declared;
use crate::index::{code, is_apostrophe};
use crate::{Analysis, Sort, glossary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The word to replace.
    pub range: Range<usize>,
    /// All that suits the place, best first. Those that do not begin with what is typed come last, for a loose match.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub sort: Sort,
    /// One line of plain text.
    pub detail: String,
}

impl Analysis {
    pub fn completions(&self, offset: usize) -> Completions {
        let text = self.text(0);
        let Some(range) = word_at(text, offset) else {
            return Completions { range: offset..offset, items: Vec::new() };
        };
        let mut offers = Offers { analysis: self, word: range.clone(), items: Vec::new() };
        if let Some(cursor) = Cursor::new(text, &range) {
            offers.at(&cursor);
        }
        let mut items = offers.items;
        let mut labels = HashSet::new();
        items.retain(|item| labels.insert(item.label.clone()));
        items.sort_by_key(|item| !item.label.starts_with(&text[range.start..offset]));
        Completions { range, items }
    }
}

/// The completions so far, best first.
struct Offers<'a> {
    analysis: &'a Analysis,
    word: Range<usize>,
    items: Vec<Completion>,
}

impl Offers<'_> {
    fn at(&mut self, cursor: &Cursor) {
        if cursor.may_begin_statement {
            self.statements();
            if cursor.head.is_none() {
                return;
            }
        }
        let Allowed { phrases, continuations, names, part } = cursor.allowed();
        let wanted = match part {
            Some(Part::Operand) if self.owner(cursor).is_some() => Wanted::Moves,
            Some(Part::Operand) => Wanted::of_operand(cursor),
            Some(Part::Operator) | None => Wanted::of_expression(cursor),
        };
        if part == Some(Part::Operand) {
            self.operands(cursor, wanted);
        } else if names.contains(&Rule::name) {
            self.used_names(cursor);
        } else if !names.is_empty() {
            self.new_names(cursor);
        }
        self.keywords(continuations);
        self.keywords(phrases);
        self.keywords(part.into_iter().flat_map(Part::phrases).filter(|phrase| wanted.admits(phrase)));
    }

    fn statements(&mut self) {
        let header = self.analysis.variant(0);
        for (keyword, example) in probing::examples().filter(|&(keyword, _)| keyword != "variant" || header.is_none()) {
            self.add(keyword, Sort::Keyword, example);
        }
    }

    fn keywords(&mut self, phrases: impl IntoIterator<Item = &'static str>) {
        for phrase in phrases {
            self.add(phrase, Sort::Keyword, glossary::meaning(phrase).unwrap_or_default());
        }
    }

    /// The names with which an expression can begin.
    fn operands(&mut self, cursor: &Cursor, wanted: Wanted) {
        if let Some(piece) = self.owner(cursor) {
            self.rules_of(piece);
            return self.builtins(|builtin| Wanted::Moves.also_takes(builtin));
        }
        for &sort in wanted.sorts() {
            self.names(&[sort]);
            self.builtins(|builtin| Sort::of_builtin(builtin) == sort);
        }
        if wanted == Wanted::Kinds {
            self.groups_of_pieces();
        }
        self.builtins(|builtin| wanted.also_takes(builtin));
    }

    /// The zones that name pieces, as `zone officers = rook | queen` does. Such a one may stand for its kinds.
    fn groups_of_pieces(&mut self) {
        let analysis = self.analysis;
        let names_a_piece = |zone: &Declared| {
            let mut words =
                analysis.index(zone.file).mentions.iter().filter(|word| word.statement == zone.mention.statement);
            words.any(|word| word.text == "piece" || analysis.sort_of(&word.text) == Some(Sort::Piece))
        };
        self.declared(analysis.living().filter(|declared| declared.sort == Sort::Zone).filter(names_a_piece));
    }

    /// The piece, if the cursor follows `PIECE's`.
    fn owner<'c>(&self, cursor: &Cursor<'c>) -> Option<&'c str> {
        let [.., owner, apostrophe] = &cursor.before[..] else { return None };
        let is_piece = self.analysis.sort_of(owner.text) == Some(Sort::Piece);
        (is_piece && is_apostrophe(apostrophe.text)).then_some(owner.text)
    }

    fn rules_of(&mut self, piece: &str) {
        let Some(merged) = self.analysis.merged() else { return };
        for rule in merged.piece(piece).map(|piece| merged.rules_of(piece)).unwrap_or_default() {
            if (rule.name.span.file, rule.name.span.start) != (0, self.word.start) {
                self.add(&rule.name.text, Sort::Rule, self.analysis.sources.quote(rule.span));
            }
        }
    }

    /// Where the grammar takes a bare name that is declared elsewhere.
    fn used_names(&mut self, cursor: &Cursor) {
        match (cursor.grammar, cursor.previous()) {
            (Rule::remove, _) => self.removable(cursor),
            (Rule::ending, "before") | (Rule::step, _) => self.names(&[Sort::Ending]),
            (Rule::ending | Rule::setup, _) => self.names(&[Sort::Side]),
            (Rule::tiebreak, _) => self.names(&[Sort::Piece, Sort::Side]),
            (Rule::look, _) => self.names(&[Sort::Side, Sort::Piece, Sort::Boundary]),
            (Rule::notation, "like") => self.notations(),
            (Rule::notation, _) => {
                self.names(&[Sort::Piece]);
                for (sign, _) in Sign::WORDS {
                    self.add(sign, Sort::Keyword, "a sign of the notation");
                }
            }
            (Rule::piece, _) => self.names(&[Sort::Piece]),
            (Rule::move_rule, "as") => self.names(&[Sort::Mark]),
            (Rule::move_rule, "sets") => self.names(&[Sort::Counter]),
            (Rule::move_rule, "places" | "enemy") => {
                self.names(&[Sort::Piece, Sort::Neutral]);
                self.builtins(|builtin| matches!(builtin.word, "mover" | "victim"));
            }
            _ => {}
        }
    }

    /// Where a name is declared. One that exists already replaces that, or adds to it.
    fn new_names(&mut self, cursor: &Cursor) {
        match (cursor.grammar, cursor.previous()) {
            (Rule::variant, "extends") => self.parents(),
            (Rule::variant, _) => {
                let path = self.analysis.library().path(&self.analysis.lineage()[0]);
                if let Some(stem) = variant_in(path) {
                    self.add(stem, Sort::Variant, "the name of this file");
                }
            }
            (Rule::move_rule, _) => {
                for word in code(cursor.head.unwrap_or_default()) {
                    self.rules_of(word.text);
                }
                self.names(&[Sort::Rule]);
            }
            (Rule::notation, _) => self.notations(),
            (Rule::piece, _) => self.names(&[Sort::Piece]),
            _ => {
                let sort = cursor.before.first().and_then(|keyword| Sort::declared_by(keyword.text));
                let living = self.analysis.living();
                self.declared(living.filter(|declared| declared.file > 0 && Some(declared.sort) == sort));
            }
        }
    }

    fn parents(&mut self) {
        let own = self.analysis.variant(0).map(|name| &name.text);
        let mut names = Vec::new();
        if let Source::File(path) = &self.analysis.lineage()[0] {
            let beside = qigen_folders::rule_files_beside(path);
            names.extend(beside.iter().filter_map(|file| variant_in(file).map(str::to_owned)));
        }
        // The author's own stand before the bundled ones.
        let own_games = names.len();
        names.extend(self.analysis.library().names());
        names[..own_games].sort();
        names[own_games..].sort();
        for name in names.iter().filter(|&name| Some(name) != own) {
            self.add(name, Sort::Variant, Sort::Variant.noun());
        }
    }

    fn notations(&mut self) {
        self.names(&[Sort::Notation]);
        for (style, _) in Style::NAMES {
            self.add(style, Sort::Notation, "a notation of the language");
        }
    }

    fn removable(&mut self, cursor: &Cursor) {
        let analysis = self.analysis;
        let is_removable = |declared: &Declared| {
            let is_inherited = declared.file > 0 || cursor.is_legacy;
            is_inherited && !matches!(declared.sort, Sort::Side | Sort::Variant | Sort::Test)
        };
        // The word at the cursor may be whole already, and then it has removed its own name.
        let typed = &analysis.text(0)[self.word.clone()];
        self.declared(analysis.declarations().filter(is_removable).filter(|declared| declared.mention.text == typed));
        match self.owner(cursor) {
            Some(piece) => self.rules_of(piece),
            None => self.declared(analysis.living().filter(is_removable)),
        }
    }

    /// The game's names of some sorts, in the order of those.
    fn names(&mut self, sorts: &[Sort]) {
        let analysis = self.analysis;
        for &sort in sorts {
            self.declared(analysis.living().filter(|declared| declared.sort == sort));
            if sort == Sort::Side {
                analysis.default_sides().iter().for_each(|side| self.add(side, sort, sort.noun()));
            }
        }
    }

    fn declared<'d>(&mut self, declarations: impl Iterator<Item = Declared<'d>>) {
        for Declared { mention, sort, file } in declarations {
            // A name that is being typed is no name yet.
            if file == 0 && mention.range.start == self.word.start {
                continue;
            }
            let detail = match self.analysis.variant(file).filter(|_| file > 0) {
                Some(ancestor) => format!("{} of {}", sort.noun(), ancestor.text),
                None => sort.noun(),
            };
            self.add(&mention.text, sort, detail);
        }
    }

    /// The language's own names that pass a test, unless the game has taken them for something else.
    fn builtins(&mut self, is_wanted: impl Fn(Builtin) -> bool) {
        let analysis = self.analysis;
        for builtin in builtins().filter(|&builtin| is_wanted(builtin) && analysis.sort_of(builtin.word).is_none()) {
            self.add(
                builtin.word,
                Sort::of_builtin(builtin),
                glossary::meaning(builtin.word).unwrap_or(builtin.sort.noun()),
            );
        }
    }

    fn add(&mut self, label: &str, sort: Sort, detail: impl Into<String>) {
        self.items.push(Completion { label: label.to_owned(), sort, detail: detail.into() });
    }
}

/// The variant that a file of this name should hold.
fn variant_in(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".rules")?;
    probing::parse_as(Rule::variant_name, stem).is_some_and(|name| name.as_str() == stem).then_some(stem)
}
