//! The keywords and the names that suit the place of the cursor, gathered with the likeliest first.

use std::path::Path;

use qigen_rules_dsl::model::{Sign, Style};
use qigen_rules_dsl::syntax::{Rule, probing};
use qigen_rules_dsl::{Builtin, Source, Span, builtins};
use qigen_sort::Order;

use super::Completion;
use super::cursor::{Cursor, ExpressionPart};
use super::wanted::Wanted;
use crate::lineage::FileId;
use crate::names::Declaration;
use crate::words::{code, owner_at_end};
use crate::{Analysis, Sort, glossary};

/// All that may be written at the cursor. A label may come more than once.
pub(super) fn offers(analysis: &Analysis, cursor: &Cursor) -> Vec<Completion> {
    let mut offers = Offers { analysis, cursor, items: Vec::new() };
    if cursor.may_begin_statement {
        offers.statement_keywords();
    }
    // At the margin of an unclosed block, both a top-level statement and a line of the block may begin.
    if !cursor.may_begin_statement || cursor.head.is_some() {
        offers.within_statement();
    }
    offers.items
}

/// The completions so far, best first. Each method adds what it is named after.
struct Offers<'a> {
    analysis: &'a Analysis,
    cursor: &'a Cursor<'a>,
    items: Vec<Completion>,
}

impl<'a> Offers<'a> {
    fn statement_keywords(&mut self) {
        let has_header = self.analysis.variant_name(FileId::OWN).is_some();
        for (keyword, example) in probing::examples() {
            if keyword != "variant" || !has_header {
                self.add(keyword, Sort::Keyword, example);
            }
        }
    }

    /// What can go on with the statement at the cursor: names first, and then keywords.
    fn within_statement(&mut self) {
        let allowed = self.cursor.allowed();
        let wanted = match allowed.expression {
            Some(ExpressionPart::Operand) if self.owning_piece().is_some() => Wanted::Moves,
            Some(ExpressionPart::Operand) => Wanted::of_operand(self.cursor),
            Some(ExpressionPart::Operator) | None => Wanted::of_expression(self.cursor),
        };
        if allowed.expression == Some(ExpressionPart::Operand) {
            self.operands(wanted);
        } else if allowed.names.contains(&Rule::name) {
            self.names_in_use();
        } else if !allowed.names.is_empty() {
            self.names_to_declare();
        }
        self.keywords(allowed.phrase_endings);
        self.keywords(allowed.phrases);
        if let Some(part) = allowed.expression {
            self.keywords(part.phrases().filter(|phrase| wanted.admits(phrase)));
        }
    }

    fn keywords(&mut self, phrases: impl IntoIterator<Item = &'static str>) {
        for phrase in phrases {
            self.add(phrase, Sort::Keyword, glossary::meaning(phrase).unwrap_or_default());
        }
    }

    /// The names with which an operand can begin.
    fn operands(&mut self, wanted: Wanted) {
        if let Some(piece) = self.owning_piece() {
            self.rules_of(piece);
        } else {
            for &sort in wanted.sorts() {
                self.names(&[sort]);
                self.builtins(|builtin| Sort::of_builtin(builtin) == sort);
            }
        }
        if wanted == Wanted::Kinds {
            self.groups_of_pieces();
        }
        self.builtins(|builtin| wanted.also_takes(builtin));
    }

    /// The zones that name pieces, as `zone officers = rook | queen` does. Such a one may stand for its kinds.
    fn groups_of_pieces(&mut self) {
        let analysis = self.analysis;
        let names_a_piece = |zone: Declaration| {
            let mentions = analysis.index(zone.file).mentions.iter();
            let mut words = mentions.filter(|word| word.statement == zone.mention.statement);
            words.any(|word| word.text == "piece" || analysis.sort_of(&word.text) == Some(Sort::Piece))
        };
        self.remaining_names(|declaration| declaration.sort == Sort::Zone && names_a_piece(declaration));
    }

    /// The piece, if the cursor follows `PIECE's`.
    fn owning_piece(&self) -> Option<&'a str> {
        owner_at_end(&self.cursor.before).filter(|owner| self.analysis.sort_of(owner) == Some(Sort::Piece))
    }

    /// The rules that a piece has, each with its text. There are none if the word is no piece.
    fn rules_of(&mut self, piece: &str) {
        let Some(merged) = self.analysis.merged() else { return };
        let Some(piece) = merged.piece(piece) else { return };
        for rule in merged.rules_of(piece) {
            if !self.is_being_typed(rule.name.span) {
                self.add(&rule.name.text, Sort::Rule, self.analysis.sources.quote(rule.span));
            }
        }
    }

    /// The names that suit where the grammar takes a bare name that is declared elsewhere.
    fn names_in_use(&mut self) {
        match (self.cursor.grammar, self.cursor.previous()) {
            (Rule::remove, _) => self.removable_names(),
            // The only name in a test's step is that of the ending in `result … by`.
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

    /// The names that suit where one is declared. To declare a name that exists is to replace that, or to add to it.
    fn names_to_declare(&mut self) {
        match (self.cursor.grammar, self.cursor.previous()) {
            // The grammar reads a parent's name as it does the file's own.
            (Rule::variant, "extends") => self.parents(),
            (Rule::variant, _) => {
                let path = self.analysis.library().path(self.analysis.source(FileId::OWN));
                if let Some(name) = variant_for(path) {
                    self.add(name, Sort::Variant, "the name of this file");
                }
            }
            (Rule::move_rule, _) => {
                // A block may be for several pieces. The other words of its head have no rules, and add nothing.
                for word in code(self.cursor.head.unwrap_or_default()) {
                    self.rules_of(word.text);
                }
                self.names(&[Sort::Rule]);
            }
            (Rule::notation, _) => self.notations(),
            (Rule::piece, _) => self.names(&[Sort::Piece]),
            // A file may declare any other name only once, so only inherited ones are of use.
            _ => {
                let sort = self.cursor.before.first().and_then(|keyword| Sort::declared_by(keyword.text));
                self.remaining_names(|declaration| declaration.file.is_ancestor() && Some(declaration.sort) == sort);
            }
        }
    }

    /// The variants that the file could extend: those in its own folder, and then the library's.
    fn parents(&mut self) {
        let mut beside = Vec::new();
        if let Source::File(path) = self.analysis.source(FileId::OWN) {
            let files = qigen_folders::rule_files_beside(path);
            beside.extend(files.iter().filter_map(|file| variant_for(file).map(str::to_owned)));
        }
        beside.order();
        let mut in_library = self.analysis.library().names();
        in_library.order();

        let own = self.analysis.variant_name(FileId::OWN).map(|name| &name.text);
        for name in beside.iter().chain(&in_library) {
            if Some(name) != own {
                self.add(name, Sort::Variant, Sort::Variant.noun());
            }
        }
    }

    fn notations(&mut self) {
        self.names(&[Sort::Notation]);
        for (style, _) in Style::NAMES {
            self.add(style, Sort::Notation, "a notation of the language");
        }
    }

    /// The names that may follow `remove`.
    fn removable_names(&mut self) {
        let analysis = self.analysis;
        let is_legacy = self.cursor.is_legacy;
        let is_removable = |declaration: Declaration| {
            // `for format 1:` changes the finished game, so it may remove what the file itself declares.
            let is_in_reach = declaration.file.is_ancestor() || is_legacy;
            is_in_reach && !matches!(declaration.sort, Sort::Side | Sort::Variant | Sort::Test)
        };
        // The word at the cursor may be whole already, and then it has removed its own name.
        let word = &analysis.text(FileId::OWN)[self.cursor.word.clone()];
        for declaration in analysis.declarations() {
            if is_removable(declaration) && declaration.mention.text == word {
                self.declared_name(declaration);
            }
        }
        match self.owning_piece() {
            Some(piece) => self.rules_of(piece),
            None => self.remaining_names(is_removable),
        }
    }

    /// The game's names of some sorts, in the order of those.
    fn names(&mut self, sorts: &[Sort]) {
        for &sort in sorts {
            self.remaining_names(|declaration| declaration.sort == sort);
            if sort == Sort::Side {
                for side in self.analysis.default_sides() {
                    self.add(side, sort, sort.noun());
                }
            }
        }
    }

    /// The names that pass a test, of those that no `remove` has taken away.
    fn remaining_names(&mut self, is_wanted: impl Fn(Declaration) -> bool) {
        for declaration in self.analysis.remaining_declarations() {
            if is_wanted(declaration) {
                self.declared_name(declaration);
            }
        }
    }

    fn declared_name(&mut self, declaration: Declaration) {
        if self.is_being_typed(declaration.span()) {
            return;
        }
        let noun = declaration.sort.noun();
        let detail = match self.analysis.inherited_from(declaration) {
            Some(ancestor) => format!("{noun} of {ancestor}"),
            None => noun,
        };
        self.add(&declaration.mention.text, declaration.sort, detail);
    }

    /// Whether a declared name is the very word at the cursor. That is no name yet, and must not offer itself.
    fn is_being_typed(&self, name: Span) -> bool {
        FileId::of(name) == FileId::OWN && name.start == self.cursor.word.start
    }

    /// The language's own names that pass a test, unless the game has taken them for something else.
    fn builtins(&mut self, is_wanted: impl Fn(Builtin) -> bool) {
        for builtin in builtins() {
            if is_wanted(builtin) && self.analysis.sort_of(builtin.word).is_none() {
                let detail = glossary::meaning(builtin.word).unwrap_or(builtin.sort.noun());
                self.add(builtin.word, Sort::of_builtin(builtin), detail);
            }
        }
    }

    fn add(&mut self, label: &str, sort: Sort, detail: impl Into<String>) {
        self.items.push(Completion { label: label.to_owned(), sort, detail: detail.into() });
    }
}

/// The name of the variant that a file should hold, or `None` if the file's name would be no variant's.
fn variant_for(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".rules")?;
    probing::parse_as(Rule::variant_name, stem).is_some_and(|name| name.as_str() == stem).then_some(stem)
}
