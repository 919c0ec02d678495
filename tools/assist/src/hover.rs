//! What a word means: a rule in English with its diagram, or a line on one of the language's own words.

use std::ops::Range;

use qigen_explain::excerpt;
use qigen_page::Page;
use qigen_rules_dsl::model::{WrittenId, WrittenRule};
use qigen_rules_dsl::syntax::{self, Rule};
use qigen_rules_dsl::{Model, Report};
use qigen_text::enumeration;

use crate::index::{Mention, Role};
use crate::lineage::FileId;
use crate::names::Declaration;
use crate::sort::Namespace;
use crate::{Analysis, Sort, glossary};

/// Nearly every piece has a `walk`, and a hover has room for only some.
const MAX_RULES_TOLD: usize = 4;
/// If more pieces share a rule, they are counted and not named.
const MAX_OWNERS_NAMED: usize = 3;

pub struct Hover {
    /// The word that the page is about.
    pub range: Range<usize>,
    pub page: Page,
}

impl Analysis {
    /// What the word at an offset means, or `None` if there is no word, or nothing to say of it.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let mention = self.mention_at(offset)?;
        let page = match self.name_of(mention) {
            Some(name) if name.namespace == Namespace::Variants => self.about_variant(mention),
            // A name that no file declares may be one of the language's, such as `forward`.
            Some(_) => self.about_name(mention).or_else(|| self.about_language_word(mention)),
            // A notation's sign may be spelt like a keyword, but has nothing to do with that.
            None if mention.role == Role::Spells => None,
            None => self.about_language_word(mention),
        };
        Some(Hover { range: mention.range.clone(), page: page? })
    }

    /// The glossary's line, and an example if the word is the keyword of a top-level statement.
    fn about_language_word(&self, mention: &Mention) -> Option<Page> {
        let word = &mention.text;
        let mut parts = vec![Page::paragraph(format!("`{word}`: {}.", glossary::meaning(word)?))];
        let statement = self.index(FileId::OWN).statement_of(mention);
        // In a test, `start` is a step, which the example of the top-level `start` does not show.
        let opens_statement = statement.range.start == mention.range.start && statement.grammar != Rule::step;
        if opens_statement && let Some((_, example)) = syntax::probing::examples().find(|(keyword, _)| keyword == word)
        {
            parts.push(Page::verbatim(example));
        }
        Some(Page::joined(parts))
    }

    /// The title and the opening comment of this file, or of its parent.
    fn about_variant(&self, mention: &Mention) -> Option<Page> {
        let file = if mention.role == Role::Declares(Sort::Variant) { FileId::OWN } else { self.parent()? };
        let parsed = syntax::parse(file.0, &mut Report::blank(&self.sources));
        let header = parsed.header?;
        let title = header.title.unwrap_or(header.name).text;
        Some(Page::joined([Page::quotation(format!("{title} ({})", self.path(file))), Page::quotation(parsed.about)]))
    }

    /// What a name stands for, and from whom it is inherited. It is `None` if no file declares the name.
    fn about_name(&self, mention: &Mention) -> Option<Page> {
        let declaration = match mention.declared_sort() {
            Some(sort) => Declaration { mention, sort, file: FileId::OWN },
            None => *self.declarations_meant_by(mention).first()?,
        };
        let english = self.model().and_then(|model| in_english(model, mention, declaration));
        let mut parts = vec![english.unwrap_or_else(|| self.as_written(declaration))];
        if let Some(ancestor) = self.inherited_from(declaration) {
            parts.push(Page::paragraph(format!("From `{ancestor}`.")));
        }
        Some(Page::joined(parts))
    }

    /// The statement itself, for a declaration that has no English, or has an error.
    fn as_written(&self, Declaration { mention, sort, file }: Declaration) -> Page {
        let statement = self.index(file).statement_of(mention);
        let text = &self.text(file)[statement.extent.clone()];
        Page::joined([Page::paragraph(format!("`{}` is {}.", mention.text, sort.noun())), Page::verbatim(text)])
    }
}

/// What a mention means in the rulebook's words, or `None` if the model lacks it or such a thing has no English.
fn in_english(model: &Model, mention: &Mention, declaration: Declaration) -> Option<Page> {
    let name = &*mention.text;
    match declaration.sort {
        Sort::Piece => Some(excerpt::piece(model, model.kinds().find(|&kind| model.kind_name(kind) == name)?)),
        // A rule that follows moves belongs to no piece, and is among the definitions.
        Sort::Rule => about_rules(model, mention).or_else(|| excerpt::definition(model, name)),
        Sort::Side => {
            let is_first = model.sides.iter().position(|side| side == name)? == 0;
            let seat = if is_first { "bottom" } else { "top" };
            Some(Page::paragraph(format!("`{name}` is the side at the {seat}.")))
        }
        Sort::Neutral
        | Sort::Zone
        | Sort::Direction
        | Sort::Condition
        | Sort::Number
        | Sort::Lines
        | Sort::Boundary
        | Sort::Setup
        | Sort::Mark
        | Sort::Counter
        | Sort::Prohibition
        | Sort::Compulsion
        | Sort::Hopeless
        | Sort::Ending
        | Sort::Threat
        | Sort::Tiebreak => {
            // A statement with an error is not in the model, which may then have the parent's of that name.
            let is_in_model = model.span_of(name).contains(declaration.span());
            if is_in_model { excerpt::definition(model, name) } else { None }
        }
        Sort::Keyword | Sort::Variant | Sort::Notation | Sort::Test => None,
    }
}

/// A rule that is written once, with the pieces that have it. The model has a copy for each of them.
struct SharedRule {
    first_copy: WrittenId,
    /// Each piece as a sentence names it: `the horse`.
    owners: Vec<String>,
}

/// The first few of the rules that a mention means, or `None` if no piece has such a rule.
fn about_rules(model: &Model, mention: &Mention) -> Option<Page> {
    let rules = rules_meant(model, mention);
    if rules.is_empty() {
        return None;
    }
    let untold = rules.len().saturating_sub(MAX_RULES_TOLD);
    let mut titled = Vec::new();
    for SharedRule { first_copy, owners } in rules.into_iter().take(MAX_RULES_TOLD) {
        let count = owners.len();
        let owners =
            if count > MAX_OWNERS_NAMED { format!("{count} kinds of piece") } else { enumeration(owners, "and") };
        titled.push((format!("`{}`, for {owners}", mention.text), first_copy));
    }
    let mut parts = vec![excerpt::rules(model, &titled)];
    if untold > 0 {
        parts.push(Page::paragraph(format!("Other pieces have {untold} more of this name.")));
    }
    Some(Page::joined(parts))
}

/// The rule that a mention declares, or else those of its name: its owner's if it has one, and otherwise every piece's.
fn rules_meant(model: &Model, mention: &Mention) -> Vec<SharedRule> {
    let owner = model.kinds().find(|&kind| mention.owner.as_deref() == Some(model.kind_name(kind)));
    let mut rules: Vec<SharedRule> = Vec::new();
    for (id, WrittenRule { kind, syntax: rule }) in WrittenId::enumerate(&model.written) {
        let is_meant = if mention.declared_sort().is_some() {
            rule.name.span == FileId::OWN.span(&mention.range)
        } else {
            rule.name.text == mention.text && owner.is_none_or(|owner| owner == *kind)
        };
        if !is_meant {
            continue;
        }
        let piece = format!("the {}", model.kind_name(*kind));
        match rules.iter_mut().find(|shared| model.written[shared.first_copy].syntax.span == rule.span) {
            Some(shared) => shared.owners.push(piece),
            None => rules.push(SharedRule { first_copy: id, owners: vec![piece] }),
        }
    }
    rules
}
