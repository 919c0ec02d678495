//! One file's statements, and the part that each word plays in them.
//!
//! Where a statement can be read, its parse tells a name from a keyword of the same spelling. In one that cannot, the
//! first words still tell what it declares, and the others are left in doubt.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use qigen_rules_dsl::Span;
use qigen_rules_dsl::syntax::{self, Rule, Token, TokenKind, probing};

use crate::Sort;
use crate::sort::Namespace;

static KEYWORDS: LazyLock<Vec<String>> = LazyLock::new(|| syntax::keywords().0);

pub(crate) struct Index {
    /// In the order of the text.
    pub statements: Vec<Statement>,
    /// In the order of the text.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// Without its block.
    pub range: Range<usize>,
    /// With its block, and the braces.
    pub extent: Range<usize>,
    pub grammar: Rule,
    /// The `piece` or the `test` in whose block it stands, as an index into the statements.
    pub head: Option<usize>,
}

/// A keyword or a name, at one place.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub text: String,
    pub range: Range<usize>,
    pub role: Role,
    /// An index into the statements.
    pub statement: usize,
    /// The name before its `'s`, as in `cannon's fire`.
    pub owner: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Keyword,
    Declares(Sort),
    Uses(Namespace),
    /// After `remove`, which takes a notation as well as a name of the game.
    Removes,
    /// Before a notation's text: a piece, or else one of the notation's own signs.
    Spells,
    /// Spelt like a keyword, in a statement that cannot be read.
    Doubtful,
}

impl Mention {
    pub fn span(&self, file: usize) -> Span {
        Span { file, start: self.range.start, end: self.range.end }
    }
}

impl Index {
    pub fn new(text: &str) -> Self {
        let statements = statements(text);
        let mentions = statements.iter().enumerate().flat_map(|(index, statement)| mentions(text, statement, index));
        Self { mentions: mentions.collect(), statements }
    }

    /// The word in which an offset lies, or at whose end.
    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let begun = self.mentions.partition_point(|mention| mention.range.start <= offset);
        self.mentions[..begun].last().filter(|mention| offset <= mention.range.end)
    }

    pub fn declarations(&self) -> impl Iterator<Item = (&Mention, Sort)> {
        self.mentions.iter().filter_map(|mention| match mention.role {
            Role::Declares(sort) => Some((mention, sort)),
            _ => None,
        })
    }
}

/// Every statement of a text, those in blocks too. `for format 1:` and what follows it are two.
pub(crate) fn statements(text: &str) -> Vec<Statement> {
    let mut all = Vec::new();
    for outlined in probing::statements(text) {
        let mut range = outlined.span.range();
        let mut grammar = grammar_of(&text[range.clone()]);
        if grammar == Rule::legacy
            && let Some((prefix, inner)) = text[range.clone()].split_once(':')
        {
            let prefix = range.start..range.start + prefix.len() + 1;
            all.push(Statement { extent: prefix.clone(), range: prefix, grammar, head: None });
            range.start = range.end - inner.trim_start().len();
            grammar = grammar_of(inner);
        }
        let head = Some(all.len());
        let block = outlined.block.iter().flatten().map(|span| span.range());
        let last_end = block.clone().next_back().map_or(range.end, |last| last.end);
        let end = if outlined.block.is_some() { block_end(text, last_end) } else { last_end };
        all.push(Statement { extent: range.start..end, range, grammar, head: None });
        let inner = if grammar == Rule::test { Rule::step } else { Rule::move_rule };
        all.extend(block.map(|range| Statement { extent: range.clone(), range, grammar: inner, head }));
    }
    all
}

fn grammar_of(statement: &str) -> Rule {
    probing::grammar_of(&code(statement).iter().map(|token| token.text).collect::<Vec<_>>())
}

/// Past the brace that closes a block whose last statement ends here, if the author has written that yet.
fn block_end(text: &str, last_end: usize) -> usize {
    let mut line_start = last_end;
    for line in text[last_end..].split_inclusive('\n') {
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || c == '{');
        if rest.starts_with('}') {
            return line_start + (line.len() - rest.len()) + 1;
        }
        if !rest.is_empty() && !rest.starts_with('#') {
            break;
        }
        line_start += line.len();
    }
    last_end
}

/// A text's tokens, less its comments and line ends.
pub(crate) fn code(text: &str) -> Vec<Token<'_>> {
    let mut tokens = syntax::tokens(text);
    tokens.retain(|token| token.kind == TokenKind::Code);
    tokens
}

pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword == word)
}

pub(crate) fn is_apostrophe(token: &str) -> bool {
    matches!(token, "'s" | "’s")
}

/// Whether a token is a word, and no square, number, text or mark.
pub(crate) fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic) && !begins_like_a_square(token)
}

pub(crate) fn begins_like_a_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..])
}

fn mentions(text: &str, statement: &Statement, index: usize) -> Vec<Mention> {
    let text = &text[statement.range.clone()];
    let tokens = code(text);
    let declared = match statement.grammar {
        Rule::move_rule => Some(Sort::Rule),
        _ => tokens.first().and_then(|first| Sort::declared_by(&first.text.to_ascii_lowercase())),
    };
    let names = parsed_names(statement.grammar, text, declared);
    let mentions = tokens.iter().enumerate().filter_map(|(position, token)| {
        let role = match &names {
            Some(names) => names.get(&token.start).copied().or(is_keyword(token.text).then_some(Role::Keyword)),
            None => guessed_role(statement.grammar, declared, &tokens, position),
        };
        let owner = match &tokens[..position] {
            [.., owner, apostrophe] if is_apostrophe(apostrophe.text) => Some(owner.text.to_owned()),
            _ => None,
        };
        let start = statement.range.start + token.start;
        let range = start..start + token.text.len();
        Some(Mention { role: role?, text: token.text.to_owned(), range, statement: index, owner })
    });
    mentions.collect()
}

/// The role of each name of a statement that can be read, by its offset. A parent's path counts as its name.
fn parsed_names(grammar: Rule, text: &str, declared: Option<Sort>) -> Option<HashMap<usize, Role>> {
    let mut names = HashMap::new();
    let mut pending: Vec<_> = probing::parse_as(grammar, text)?.collect();
    while let Some(node) = pending.pop() {
        let outer = node.as_rule();
        for child in node.into_inner() {
            let role = match (outer, child.as_rule()) {
                (Rule::parent, Rule::variant_name | Rule::text) => Some(Role::Uses(Namespace::Variants)),
                (_, Rule::new_name | Rule::variant_name) => declared.map(Role::Declares),
                (Rule::notation, Rule::name) => Some(Role::Uses(Namespace::Notations)),
                (Rule::spelling, Rule::name) => Some(Role::Spells),
                (Rule::removal, Rule::name) => Some(Role::Removes),
                (_, Rule::name | Rule::possessive) => Some(Role::Uses(Namespace::Game)),
                _ => None,
            };
            names.extend(role.map(|role| (child.as_span().start(), role)));
            pending.push(child);
        }
    }
    Some(names)
}

/// The likely role of a token, in a statement that cannot be read.
fn guessed_role(grammar: Rule, declared: Option<Sort>, tokens: &[Token], position: usize) -> Option<Role> {
    let word = tokens[position].text;
    let previous = position.checked_sub(1).map_or("", |before| tokens[before].text);
    let next = tokens.get(position + 1).map_or("", |token| token.text);
    let is_declaration = match grammar {
        Rule::move_rule => position == 0 && matches!(next, ":" | "on" | "after" | "limits"),
        Rule::sides => position == 1 || previous == ",",
        _ => position == 1,
    };
    Some(match declared {
        _ if !is_word(word) => return None,
        Some(sort) if is_declaration => Role::Declares(sort),
        _ if position == 0 && grammar != Rule::move_rule => Role::Keyword,
        _ if previous == "extends" => Role::Uses(Namespace::Variants),
        _ if is_keyword(word) => Role::Doubtful,
        Some(Sort::Notation) if previous == "like" => Role::Uses(Namespace::Notations),
        _ => Role::Uses(Namespace::Game),
    })
}
