//! What a word means: a rule in English with its diagram, or a line on one of the language's own words.

use std::ops::Range;

use qigen_explain::excerpt;
use qigen_page::Page;
use qigen_rules_dsl::model::{WrittenId, WrittenRule};
use qigen_rules_dsl::syntax::{self, Rule};
use qigen_rules_dsl::{Model, Report};
use qigen_text::enumeration;

use crate::analysis::Declared;
use crate::index::{Mention, Role};
use crate::sort::Namespace;
use crate::{Analysis, Sort, glossary};

/// Nearly every piece has a `walk`, and a hover has room for only some.
const MAX_RULES_TOLD: usize = 4;
const MAX_OWNERS_NAMED: usize = 3;

pub struct Hover {
    /// The word that it is about.
    pub range: Range<usize>,
    pub page: Page,
}

impl Analysis {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let mention = self.index(0).mention_at(offset)?;
        let page = match self.name_of(mention) {
            Some(name) if name.namespace == Namespace::Variants => self.about_variant(mention),
            Some(_) => self.about_name(mention).or_else(|| self.about_word(mention)),
            None if mention.role == Role::Spells => None,
            None => self.about_word(mention),
        };
        Some(Hover { range: mention.range.clone(), page: page? })
    }

    fn about_word(&self, mention: &Mention) -> Option<Page> {
        let word = &mention.text;
        let statement = &self.index(0).statements[mention.statement];
        let opens_statement = statement.range.start == mention.range.start && statement.grammar != Rule::step;
        let example = syntax::probing::examples().find(|(keyword, _)| opens_statement && keyword == word);
        let meaning = Page::paragraph(format!("`{word}`: {}.", glossary::meaning(word)?));
        Some(Page::joined([meaning].into_iter().chain(example.map(|(_, example)| Page::verbatim(example)))))
    }

    /// The title and the opening comment of this file, or of its parent.
    fn about_variant(&self, mention: &Mention) -> Option<Page> {
        let file = if mention.role == Role::Declares(Sort::Variant) { 0 } else { 1 };
        let path = &self.sources.0.get(file)?.path;
        let parsed = syntax::parse(file, &mut Report::blank(&self.sources));
        let header = parsed.header?;
        let title = header.title.unwrap_or(header.name).text;
        Some(Page::joined([Page::quotation(format!("{title} ({path})")), Page::quotation(parsed.about)]))
    }

    fn about_name(&self, mention: &Mention) -> Option<Page> {
        let declared = match mention.role {
            Role::Declares(sort) => Declared { mention, sort, file: 0 },
            _ => *self.meant_by(mention).first()?,
        };
        let english = self.model().and_then(|model| self.in_english(model, mention, declared));
        let page = english.unwrap_or_else(|| self.as_written(declared));
        let ancestor = self.variant(declared.file).filter(|_| declared.file > 0);
        let origin = ancestor.map(|ancestor| Page::paragraph(format!("From `{}`.", ancestor.text)));
        Some(Page::joined([page].into_iter().chain(origin)))
    }

    fn in_english(&self, model: &Model, mention: &Mention, declared: Declared) -> Option<Page> {
        let name = &*mention.text;
        let sort = declared.sort;
        match sort {
            Sort::Piece => Some(excerpt::piece(model, model.kinds().find(|&kind| model.kind_name(kind) == name)?)),
            Sort::Rule => rules(model, mention).or_else(|| excerpt::definition(model, name)),
            Sort::Side => {
                let seat = if *model.sides.first()? == name { "bottom" } else { "top" };
                let is_playing = model.sides.iter().any(|side| side == name);
                is_playing.then(|| Page::paragraph(format!("`{name}` is the side at the {seat}.")))
            }
            _ if sort.namespace() != Namespace::Game => None,
            // A statement with an error is not in the model, which may then have the parent's of that name.
            _ if !model.span_of(name).contains(declared.mention.span(declared.file)) => None,
            _ => excerpt::definition(model, name),
        }
    }

    /// For what has no English, or has an error.
    fn as_written(&self, Declared { mention, sort, file }: Declared) -> Page {
        let statement = &self.index(file).statements[mention.statement];
        let text = &self.text(file)[statement.extent.clone()];
        Page::joined([Page::paragraph(format!("`{}` is {}.", mention.text, sort.noun())), Page::verbatim(text)])
    }
}

/// The rules that a mention means: the one that it declares, or its owner's, or all of its name.
fn rules(model: &Model, mention: &Mention) -> Option<Page> {
    let owner = model.kinds().find(|&kind| mention.owner.as_deref() == Some(model.kind_name(kind)));
    // Each rule that is written once, as its first index among the model's, with the pieces that have it.
    let mut shared: Vec<(WrittenId, Vec<String>)> = Vec::new();
    for (source, WrittenRule { kind, syntax: rule }) in WrittenId::enumerate(&model.written) {
        let is_meant = match mention.role {
            Role::Declares(_) => rule.name.span == mention.span(0),
            _ => rule.name.text == mention.text && owner.is_none_or(|owner| owner == *kind),
        };
        if !is_meant {
            continue;
        }
        let piece = format!("the {}", model.kind_name(*kind));
        match shared.iter_mut().find(|(first, _)| model.written[*first].syntax.span == rule.span) {
            Some((_, owners)) => owners.push(piece),
            None => shared.push((source, vec![piece])),
        }
    }
    if shared.is_empty() {
        return None;
    }
    let untold = shared.len().saturating_sub(MAX_RULES_TOLD);
    let titled = shared.into_iter().take(MAX_RULES_TOLD).map(|(source, owners)| {
        let count = owners.len();
        let owners =
            if count > MAX_OWNERS_NAMED { format!("{count} kinds of piece") } else { enumeration(owners, "and") };
        (format!("`{}`, for {owners}", mention.text), source)
    });
    let told = excerpt::rules(model, &titled.collect::<Vec<_>>());
    let rest = (untold > 0).then(|| Page::paragraph(format!("Other pieces have {untold} more of this name.")));
    Some(Page::joined([told].into_iter().chain(rest)))
}
