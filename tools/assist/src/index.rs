//! The role that each word plays in one file.
//!
//! Where a statement can be read, its parse tells a name from a keyword of the same spelling. In one that cannot, the
//! first words still tell what it declares, and the roles of the others are guessed from their neighbours.

use std::collections::HashMap;
use std::ops::Range;

use qigen_rules_dsl::syntax::{Rule, Token, probing};

use crate::Sort;
use crate::sort::Namespace;
use crate::statements::{Statement, StatementId, statements};
use crate::words::{code, is_keyword, is_word, owner_at_end};

/// The statements and the words of a file, both in the order of its text.
pub(crate) struct Index {
    statements: Vec<Statement>,
    pub mentions: Vec<Mention>,
}

/// A keyword or a name, at one place.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub text: String,
    pub range: Range<usize>,
    pub role: Role,
    pub statement: StatementId,
    /// The name whose `'s` stands before the word, if one does: for `fire` in `cannon's fire`, it is `cannon`.
    pub owner: Option<String>,
}

/// What a word does where it stands, as far as its own statement can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Keyword,
    Declares(Sort),
    Uses(Namespace),
    /// The word follows `remove`, which takes a notation as well as a name of the game.
    Removes,
    /// The word stands before a text in a `notation`, and so is a piece, or else one of the notation's own signs.
    Spells,
    /// The word is spelt like a keyword, in a statement that cannot be read.
    KeywordOrName,
}

impl Mention {
    /// The sort of thing that this word declares, or `None` if it is no declaration.
    pub fn declared_sort(&self) -> Option<Sort> {
        let Role::Declares(sort) = self.role else { return None };
        Some(sort)
    }
}

impl Index {
    pub fn new(text: &str) -> Self {
        let statements = statements(text);
        let mut mentions = Vec::new();
        for (position, statement) in statements.iter().enumerate() {
            mentions.extend(mentions_in(text, statement, StatementId(position)));
        }
        Self { statements, mentions }
    }

    pub fn statement_of(&self, mention: &Mention) -> &Statement {
        &self.statements[mention.statement.0]
    }

    /// The word in which an offset lies, or at whose end.
    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let begun = self.mentions.partition_point(|mention| mention.range.start <= offset);
        self.mentions[..begun].last().filter(|mention| offset <= mention.range.end)
    }

    /// The mentions of one spelling, whatever they mean.
    pub fn mentions_spelt<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Mention> {
        self.mentions.iter().filter(move |mention| mention.text == word)
    }

    pub fn declarations(&self) -> impl Iterator<Item = (&Mention, Sort)> {
        self.mentions.iter().filter_map(|mention| Some((mention, mention.declared_sort()?)))
    }
}

/// The keywords and the names of one statement of a file.
fn mentions_in(file_text: &str, statement: &Statement, id: StatementId) -> Vec<Mention> {
    let text = &file_text[statement.range.clone()];
    let tokens = code(text);
    let declared_sort = if statement.grammar == Rule::move_rule {
        Some(Sort::Rule)
    } else {
        // A keyword with capitals is an error, but its statement is still meant to declare a name.
        tokens.first().and_then(|first| Sort::declared_by(&first.text.to_ascii_lowercase()))
    };
    let names = parsed_names(statement.grammar, text, declared_sort);

    let mut mentions = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let role = match &names {
            Some(names) => names.get(&token.start).copied().or(is_keyword(token.text).then_some(Role::Keyword)),
            None => guessed_role(statement.grammar, declared_sort, &tokens, position),
        };
        let Some(role) = role else { continue };
        mentions.push(Mention {
            text: token.text.to_owned(),
            range: statement.range.start + token.start..statement.range.start + token.end(),
            role,
            statement: id,
            owner: owner_at_end(&tokens[..position]).map(str::to_owned),
        });
    }
    mentions
}

/// The role of each name in a statement, by its offset there, or `None` if the statement cannot be read.
fn parsed_names(grammar: Rule, text: &str, declared_sort: Option<Sort>) -> Option<HashMap<usize, Role>> {
    let mut names = HashMap::new();
    let mut pending: Vec<_> = probing::parse_as(grammar, text)?.collect();
    while let Some(node) = pending.pop() {
        let outer = node.as_rule();
        for child in node.into_inner() {
            if let Some(role) = role_of_name(outer, child.as_rule(), declared_sort) {
                names.insert(child.as_span().start(), role);
            }
            pending.push(child);
        }
    }
    Some(names)
}

/// The role of a node of the rule `inner` within one of the rule `outer`, or `None` if it is no name.
fn role_of_name(outer: Rule, inner: Rule, declared_sort: Option<Sort>) -> Option<Role> {
    match (outer, inner) {
        // A parent's path counts as its name.
        (Rule::parent, Rule::variant_name | Rule::text) => Some(Role::Uses(Namespace::Variants)),
        (_, Rule::new_name | Rule::variant_name) => declared_sort.map(Role::Declares),
        (Rule::notation, Rule::name) => Some(Role::Uses(Namespace::Notations)),
        (Rule::spelling, Rule::name) => Some(Role::Spells),
        (Rule::removal, Rule::name) => Some(Role::Removes),
        (_, Rule::name | Rule::possessive) => Some(Role::Uses(Namespace::Game)),
        _ => None,
    }
}

/// The likely role of the token at `position` in a statement that cannot be read, or `None` if it is no word.
fn guessed_role(grammar: Rule, declared_sort: Option<Sort>, tokens: &[Token], position: usize) -> Option<Role> {
    let word = tokens[position].text;
    if !is_word(word) {
        return None;
    }
    let previous = position.checked_sub(1).map_or("", |before| tokens[before].text);
    let next = tokens.get(position + 1).map_or("", |token| token.text);
    let is_declaration = if grammar == Rule::move_rule {
        position == 0 && matches!(next, ":" | "on" | "after" | "limits")
    } else {
        position == 1 || grammar == Rule::sides && previous == ","
    };
    let role = if is_declaration && let Some(sort) = declared_sort {
        Role::Declares(sort)
    } else if position == 0 && grammar != Rule::move_rule {
        Role::Keyword
    } else if previous == "extends" {
        Role::Uses(Namespace::Variants)
    } else if is_keyword(word) {
        Role::KeywordOrName
    } else if previous == "like" && declared_sort == Some(Sort::Notation) {
        Role::Uses(Namespace::Notations)
    } else {
        Role::Uses(Namespace::Game)
    };
    Some(role)
}
