//! Giving a name another spelling in every file that shares it, or refusing to.
//!
//! A rename must not change what any game means. So the new name must be free in all of those files, and each statement
//! that is touched must be read afterwards as it was before.

use std::fmt;
use std::ops::Range;

use qigen_rules_dsl::model::{Sign, Style};
use qigen_rules_dsl::syntax::{Rule, declared_name, probing};
use qigen_rules_dsl::{Source, Span, builtins};
use qigen_runtime::internal::LACK_OF_MATERIAL;
use qigen_text::{excerpt, printable};

use crate::analysis::Name;
use crate::index::{Index, Mention, Role, begins_like_a_square, code};
use crate::navigation::Relative;
use crate::sort::Namespace;
use crate::{Analysis, Edit, Place, Sort};

/// Why a name cannot be changed, in a sentence for the author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}

impl Analysis {
    /// The name at an offset, if it may have another.
    pub fn renamable(&self, offset: usize) -> Result<Range<usize>, Refusal> {
        self.own_name(offset).map(|(_, _, range)| range)
    }

    /// Each place at which `new` must be written for the name at an offset. `others` may hold descendants.
    pub fn rename(&self, offset: usize, new: &str, others: &[Source]) -> Result<Vec<Place>, Refusal> {
        let (name, sort, _) = self.own_name(offset)?;
        if new == name.text {
            return Ok(Vec::new());
        }
        check_spelling(new, sort)?;
        let others = self.analyses_with(others, &[name.text, new]);
        let mut places = Vec::new();
        let family = self.family(name, &others);
        others.iter().try_for_each(|other| other.check_is_no_stray(name, &family))?;
        for relative in family {
            relative.check_is_plain(name)?;
            relative.check_is_free(name, new)?;
            places.extend(relative.places(name, new)?);
        }
        Ok(places)
    }

    /// Fails if this file has the name and may descend from one of the family, although its ancestors cannot be found.
    fn check_is_no_stray(&self, name: Name, family: &[Relative]) -> Result<(), Refusal> {
        let has_name = self.index(0).mentions.iter().any(|mention| mention.text == name.text);
        if self.is_rooted() || !has_name || name.namespace == Namespace::Tests {
            return Ok(());
        }
        let orphan = self.files().end - 1;
        let header = self.text(orphan).lines().find(|line| declared_name(&line.to_lowercase()).is_some());
        let mut variants = family.iter().filter_map(|relative| relative.analysis.variant(relative.file));
        let Some(parent) = variants.find(|variant| header.is_some_and(|line| line.contains(&variant.text))) else {
            return Ok(());
        };
        let (path, word, parent) = (&self.sources.0[orphan].path, name.text, &parent.text);
        refuse(format!("{path} may inherit `{word}` from `{parent}`, but its parent is not found; mend that first"))
    }

    fn own_name(&self, offset: usize) -> Result<(Name<'_>, Sort, Range<usize>), Refusal> {
        let Some(mention) = self.index(0).mention_at(offset) else { return refuse("there is no name here") };
        let word = &mention.text;
        let Some(name) = self.name_of(mention) else {
            return refuse(format!("`{word}` is a word of the language here"));
        };
        if name.namespace == Namespace::Variants {
            return refuse("a variant is found by the name of its file, so change both by hand");
        }
        let Some(declared) = self.declarations_of(name).next() else {
            let is_builtin = builtins().any(|builtin| builtin.word == word);
            let cause = if is_builtin { "a word of the language" } else { "declared nowhere" };
            return refuse(format!("`{word}` is {cause}"));
        };
        if has_meaning_of_its_own(word, declared.sort) {
            return refuse(format!("as the name of {}, `{word}` has a meaning of its own", declared.sort.noun()));
        }
        if !self.is_rooted() && name.namespace != Namespace::Tests {
            return refuse("the file's ancestors are not known, so mend its `variant` line first");
        }
        let bundled =
            self.family(name, &[]).into_iter().rfind(|relative| matches!(relative.source(), Source::Bundled(_)));
        match bundled.and_then(|relative| self.variant(relative.file)) {
            Some(game) => refuse(format!("`{word}` belongs to the bundled `{}`, which cannot be changed", game.text)),
            None => Ok((name, declared.sort, mention.range.clone())),
        }
    }
}

/// Whether the language knows a thing of this sort by this name.
fn has_meaning_of_its_own(word: &str, sort: Sort) -> bool {
    match sort {
        Sort::Ending => word == LACK_OF_MATERIAL,
        Sort::Notation => Style::NAMES.iter().any(|&(style, _)| style == word),
        _ => false,
    }
}

fn check_spelling(new: &str, sort: Sort) -> Result<(), Refusal> {
    let grammar = if sort == Sort::Test { Rule::variant_name } else { Rule::new_name };
    if probing::parse_as(grammar, new).is_none_or(|parsed| parsed.as_str() != new) {
        let shown = printable(&excerpt(new));
        return refuse(format!(
            "`{shown}` is no name: begin with a letter, and go on with letters, digits and hyphens"
        ));
    }
    if has_meaning_of_its_own(new, sort) {
        return refuse(format!("as the name of {}, `{new}` has a meaning of its own", sort.noun()));
    }
    if sort == Sort::Test {
        return Ok(());
    }
    if begins_like_a_square(new) {
        return refuse(format!("`{new}` begins like the name of a square"));
    }
    match builtins().find(|builtin| builtin.is_reserved && builtin.word == new) {
        Some(builtin) => refuse(format!("`{new}` is {} of the language", builtin.sort.noun())),
        None => Ok(()),
    }
}

impl Relative<'_> {
    /// Fails if the file or an ancestor has the new name already. A mere use counts, as of a word like `between`.
    fn check_is_free(self, old: Name, new: &str) -> Result<(), Refusal> {
        let Self { analysis, file: first } = self;
        let is_piece = old.namespace == Namespace::Game && analysis.sort_of(old.text) == Some(Sort::Piece);
        if old.namespace == Namespace::Game && analysis.default_sides().contains(&new) {
            return refuse(format!("`{new}` is already the name of a side"));
        }
        let last = if old.namespace == Namespace::Tests { first } else { analysis.files().end - 1 };
        for file in first..=last {
            for mention in analysis.index(file).mentions.iter().filter(|mention| mention.text == new) {
                let place = analysis.cite(file, mention);
                let is_rival = analysis.name_of(mention).is_some_and(|name| name.namespace == old.namespace);
                match mention.role {
                    Role::Declares(sort) if is_rival => {
                        return refuse(format!("`{new}` is already the name of {}, at {place}", sort.noun()));
                    }
                    // A piece would take over the text of the sign.
                    Role::Spells if is_piece && Sign::WORDS.iter().any(|&(sign, _)| sign == new) => {
                        return refuse(format!("`{new}` is a sign of the notation at {place}"));
                    }
                    Role::Uses(_) if is_rival && analysis.sort_of(new).is_none() => {
                        return refuse(format!("`{new}` is already in use, at {place}"));
                    }
                    // It takes away all of that name, be that a notation or not.
                    Role::Removes if !is_rival && old.namespace != Namespace::Tests => {
                        return refuse(format!("`{new}` is removed at {place}"));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Fails if the old name also stands where it cannot be told from something else.
    fn check_is_plain(self, old: Name) -> Result<(), Refusal> {
        let Self { analysis, file } = self;
        let word = old.text;
        let is_ambiguous = || {
            let notation = Name { text: word, namespace: Namespace::Notations };
            analysis.sort_of(word).is_some() && analysis.declarations_of(notation).next().is_some()
        };
        for mention in analysis.index(file).mentions.iter().filter(|mention| mention.text == word) {
            let place = analysis.cite(file, mention);
            if mention.role == Role::Doubtful && old.namespace == Namespace::Game {
                return refuse(format!("`{word}` may be a keyword at {place}, so mend that statement first"));
            }
            if mention.role == Role::Removes && old.namespace != Namespace::Tests && is_ambiguous() {
                return refuse(format!("the `remove` at {place} takes away both a notation and another `{word}`"));
            }
        }
        // A FEN lists some marks by name, as in `frozen:e4`.
        if old.namespace == Namespace::Game && analysis.sort_of(word) == Some(Sort::Mark) {
            let is_listing = |field: &str| field.split_once(':').is_some_and(|(mark, _)| mark == word);
            let mut texts = code(analysis.text(file)).into_iter().filter(|token| token.text.starts_with('"'));
            if let Some(fen) = texts.find(|token| token.text.split_whitespace().any(is_listing)) {
                let place = analysis.sources.cite(Span { file, start: fen.start, end: fen.start });
                return refuse(format!("the FEN at {place} names the mark `{word}`, so rename it by hand"));
            }
        }
        Ok(())
    }

    /// The places of the old name in the file, if the new one would be read in the same way at each.
    fn places(self, old: Name, new: &str) -> Result<Vec<Place>, Refusal> {
        let Self { analysis, file } = self;
        let mentions: Vec<&Mention> = analysis.mentions_of(old, file).collect();
        let Some(&first) = mentions.first() else { return Ok(Vec::new()) };
        let edits: Vec<Edit> =
            mentions.iter().map(|mention| Edit { range: mention.range.clone(), text: new.to_owned() }).collect();
        let before = &analysis.index(file).mentions;
        let after = Index::new(&Edit::apply(&edits, analysis.text(file))).mentions;
        let reading = |mention: &Mention| (mention.role, mention.statement);
        let is_misread = |&at: &usize| before.get(at).map(reading) != after.get(at).map(reading);
        if let Some(at) = (0..before.len().max(after.len())).find(is_misread) {
            let place = analysis.cite(file, before.get(at).unwrap_or(first));
            return refuse(format!("`{new}` could be taken for a keyword, at {place}"));
        }
        Ok(mentions.into_iter().map(|mention| analysis.place(file, mention.range.clone())).collect())
    }
}
