//! Giving a name another spelling in every file of its family, or refusing to.
//!
//! A rename must not change what any game means. So it is refused unless, in each of those files,
//!
//! - every place of the old name can be told from other words of that spelling,
//! - the new name is free, and
//! - each word has the same role afterwards as before.

use std::fmt;
use std::ops::Range;

use qigen_rules_dsl::model::{Sign, Style};
use qigen_rules_dsl::syntax::{Rule, declared_name, probing};
use qigen_rules_dsl::{Source, builtins};
use qigen_runtime::internal::LACK_OF_MATERIAL;
use qigen_text::{excerpt, printable};

use crate::family::Relative;
use crate::index::{Index, Mention, Role};
use crate::lineage::FileId;
use crate::names::{Name, builtin};
use crate::sort::Namespace;
use crate::words::{begins_like_a_square, code};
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

/// A name that the author has declared, and may change.
struct Renamable<'a> {
    name: Name<'a>,
    sort: Sort,
    /// The mention at the cursor.
    range: Range<usize>,
}

impl Analysis {
    /// The range of the name at an offset, if it may have another spelling.
    pub fn renamable_range(&self, offset: usize) -> Result<Range<usize>, Refusal> {
        Ok(self.renamable_at(offset)?.range)
    }

    /// Each place at which `new` must be written for the name at an offset. `others` may hold descendants.
    pub fn rename(&self, offset: usize, new: &str, others: &[Source]) -> Result<Vec<Place>, Refusal> {
        let Renamable { name: old, sort, .. } = self.renamable_at(offset)?;
        if new == old.text {
            return Ok(Vec::new());
        }
        check_spelling(new, sort)?;
        let others = self.analyses_with(others, &[old.text, new]);
        let family = self.family(old, &others);
        for other in &others {
            other.check_is_no_lost_descendant(old, &family)?;
        }
        let mut places = Vec::new();
        for relative in family {
            relative.check_is_unambiguous(old)?;
            relative.check_is_in_no_fen(old)?;
            relative.check_is_free(old, new)?;
            let mentions: Vec<&Mention> = relative.analysis.mentions_of(old, relative.file).collect();
            relative.check_keeps_roles(&mentions, new)?;
            places.extend(mentions.iter().map(|mention| relative.analysis.place(relative.file, mention.range.clone())));
        }
        Ok(places)
    }

    fn renamable_at(&self, offset: usize) -> Result<Renamable<'_>, Refusal> {
        let Some(mention) = self.mention_at(offset) else { return refuse("there is no name here") };
        let word = &mention.text;
        let Some(name) = self.name_of(mention) else {
            return refuse(format!("`{word}` is a word of the language here"));
        };
        if name.namespace == Namespace::Variants {
            return refuse("a variant is found by the name of its file, so change both by hand");
        }
        let Some(declaration) = self.declarations_of(name).next() else {
            let cause = if builtin(word).is_some() { "a word of the language" } else { "declared nowhere" };
            return refuse(format!("`{word}` is {cause}"));
        };
        check_has_no_special_meaning(word, declaration.sort)?;
        if !self.has_all_ancestors() && name.namespace != Namespace::Tests {
            return refuse("the file's ancestors are not known, so mend its `variant` line first");
        }
        let ancestors = self.family(name, &[]);
        if let Some(bundled) = ancestors.iter().rfind(|relative| matches!(relative.source(), Source::Bundled(_)))
            && let Some(game) = self.variant_name(bundled.file)
        {
            return refuse(format!("`{word}` belongs to the bundled `{}`, which cannot be changed", game.text));
        }
        Ok(Renamable { name, sort: declaration.sort, range: mention.range.clone() })
    }

    /// Fails if this file has the name and seems to descend from one of the family, although its line of ancestors
    /// breaks off. The rename would pass such a file over, and it would be wrong once its `variant` line is mended.
    fn check_is_no_lost_descendant(&self, name: Name, family: &[Relative]) -> Result<(), Refusal> {
        let has_name = self.index(FileId::OWN).mentions_spelt(name.text).next().is_some();
        if self.has_all_ancestors() || !has_name || name.namespace == Namespace::Tests {
            return Ok(());
        }
        // The line may not parse, so it is only searched for the name of a relative.
        let orphan = self.furthest_file();
        let Some(header) = self.text(orphan).lines().find(|line| declared_name(&line.to_lowercase()).is_some()) else {
            return Ok(());
        };
        let mut variants = family.iter().filter_map(|relative| relative.analysis.variant_name(relative.file));
        match variants.find(|variant| header.contains(&variant.text)) {
            Some(parent) => refuse(format!(
                "{} may inherit `{}` from `{}`, but its parent is not found; mend that first",
                self.path(orphan),
                name.text,
                parent.text
            )),
            None => Ok(()),
        }
    }
}

/// Fails if the language treats a thing of this sort specially when it has this name.
fn check_has_no_special_meaning(word: &str, sort: Sort) -> Result<(), Refusal> {
    let is_special_ending = sort == Sort::Ending && word == LACK_OF_MATERIAL;
    let is_known_notation = sort == Sort::Notation && Style::NAMES.iter().any(|&(style, _)| style == word);
    if is_special_ending || is_known_notation {
        return refuse(format!("as the name of {}, `{word}` has a meaning of its own", sort.noun()));
    }
    Ok(())
}

/// Fails if no thing of this sort may have the new name, in any game.
fn check_spelling(new: &str, sort: Sort) -> Result<(), Refusal> {
    let grammar = if sort == Sort::Test { Rule::variant_name } else { Rule::new_name };
    if probing::parse_as(grammar, new).is_none_or(|parsed| parsed.as_str() != new) {
        let shown = printable(&excerpt(new));
        return refuse(format!(
            "`{shown}` is no name: begin with a letter, and go on with letters, digits and hyphens"
        ));
    }
    check_has_no_special_meaning(new, sort)?;
    // No expression names a test, so its name cannot be taken for anything else.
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
    /// Fails if the old spelling also stands where it cannot be told from something else.
    fn check_is_unambiguous(self, old: Name) -> Result<(), Refusal> {
        let Self { analysis, file } = self;
        let word = old.text;
        let names_two_things = || analysis.sort_of(word).is_some() && analysis.has_notation(word);
        for mention in analysis.index(file).mentions_spelt(word) {
            let place = analysis.cite(file, &mention.range);
            if mention.role == Role::KeywordOrName && old.namespace == Namespace::Game {
                return refuse(format!("`{word}` may be a keyword at {place}, so mend that statement first"));
            }
            if mention.role == Role::Removes && old.namespace != Namespace::Tests && names_two_things() {
                return refuse(format!("the `remove` at {place} takes away both a notation and another `{word}`"));
            }
        }
        Ok(())
    }

    /// Fails if the old name is a mark that a FEN lists, as in `frozen:e4`. A rename does not reach into quoted texts.
    fn check_is_in_no_fen(self, old: Name) -> Result<(), Refusal> {
        let Self { analysis, file } = self;
        let word = old.text;
        if old.namespace != Namespace::Game || analysis.sort_of(word) != Some(Sort::Mark) {
            return Ok(());
        }
        let lists_mark = |field: &str| field.split_once(':').is_some_and(|(mark, _)| mark == word);
        for token in code(analysis.text(file)) {
            if token.is_quoted() && token.text.split_whitespace().any(lists_mark) {
                let place = analysis.cite(file, &token.range());
                return refuse(format!("the FEN at {place} names the mark `{word}`, so rename it by hand"));
            }
        }
        Ok(())
    }

    /// Fails if the file, or an ancestor from which it inherits such names, has the new name already.
    fn check_is_free(self, old: Name, new: &str) -> Result<(), Refusal> {
        let analysis = self.analysis;
        if old.namespace == Namespace::Game && analysis.default_sides().contains(&new) {
            return refuse(format!("`{new}` is already the name of a side"));
        }
        let furthest = if old.namespace == Namespace::Tests { self.file } else { analysis.furthest_file() };
        for file in analysis.file_ids().filter(|file| (self.file..=furthest).contains(file)) {
            for mention in analysis.index(file).mentions_spelt(new) {
                Relative { analysis, file }.check_does_not_clash(old, mention)?;
            }
        }
        Ok(())
    }

    /// Fails if a mention of the new spelling, which the file has already, would come to mean the renamed thing.
    fn check_does_not_clash(self, old: Name, mention: &Mention) -> Result<(), Refusal> {
        let analysis = self.analysis;
        let new = &*mention.text;
        let place = analysis.cite(self.file, &mention.range);
        let shares_namespace = analysis.name_of(mention).is_some_and(|name| name.namespace == old.namespace);
        let is_piece = old.namespace == Namespace::Game && analysis.sort_of(old.text) == Some(Sort::Piece);
        match mention.role {
            Role::Declares(sort) if shares_namespace => {
                refuse(format!("`{new}` is already the name of {}, at {place}", sort.noun()))
            }
            // A piece would take over the text of the sign.
            Role::Spells if is_piece && Sign::WORDS.iter().any(|&(sign, _)| sign == new) => {
                refuse(format!("`{new}` is a sign of the notation at {place}"))
            }
            // A word of the language such as `between` may be declared anew, and that would change this use of it.
            Role::Uses(_) if shares_namespace && analysis.sort_of(new).is_none() => {
                refuse(format!("`{new}` is already in use, at {place}"))
            }
            // `remove` takes away everything of a spelling, be that a notation or not.
            Role::Removes if !shares_namespace && old.namespace != Namespace::Tests => {
                refuse(format!("`{new}` is removed at {place}"))
            }
            Role::Declares(_) | Role::Spells | Role::Uses(_) | Role::Removes | Role::Keyword | Role::KeywordOrName => {
                Ok(())
            }
        }
    }

    /// Fails if any word of the file would be read otherwise once `new` is written at some mentions.
    ///
    /// Most keywords may be names, but not in every place. So the edit is tried, and the two indexes are compared.
    fn check_keeps_roles(self, mentions: &[&Mention], new: &str) -> Result<(), Refusal> {
        let Self { analysis, file } = self;
        let Some(&first) = mentions.first() else { return Ok(()) };
        let edits: Vec<Edit> =
            mentions.iter().map(|mention| Edit { range: mention.range.clone(), text: new.to_owned() }).collect();
        let before = &analysis.index(file).mentions;
        let after = Index::new(&Edit::apply(&edits, analysis.text(file))).mentions;
        let reading = |mention: &Mention| (mention.role, mention.statement);
        for position in 0..before.len().max(after.len()) {
            if before.get(position).map(reading) != after.get(position).map(reading) {
                let place = analysis.cite(file, &before.get(position).unwrap_or(first).range);
                return refuse(format!("`{new}` could be taken for a keyword, at {place}"));
            }
        }
        Ok(())
    }
}
