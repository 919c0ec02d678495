//! English that keeps the grouping of `and` and `or`.
//!
//! "A and B or C" has two readings. So a phrase is *open* if an `and` or an `or` after it could be taken for a part of
//! it, as in "A and B". Short items that are all closed are joined in one line. Otherwise they stay a list, which is
//! shown either as an indented outline or in one line with brackets: "(A and B), or C".

use std::fmt;

use qigen_text::enumeration;

/// Items are joined in one line only if they have at most so many bytes together.
const MAX_LINE: usize = 160;

/// Some words, which may end in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    words: String,
    list: Option<List>,
    /// Whether an `and` or an `or` after it could be taken for a part of it.
    is_open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct List {
    role: Role,
    joint: Joint,
    items: Vec<Phrase>,
}

/// The word that joins the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    And,
    Or,
}

/// What the items of a list are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `you are in check`
    Statement,
    /// `is on rank 2`
    Predicate,
    /// `an enemy pawn`
    Noun,
}

impl Joint {
    /// The joint of a list that is affirmed or denied. "Not (A and B)" is told as "not A or not B".
    pub(super) fn under(self, truth: bool) -> Self {
        match (self, truth) {
            (joint, true) => joint,
            (Self::And, false) => Self::Or,
            (Self::Or, false) => Self::And,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

impl Phrase {
    /// Joins items in one line if that is short and has one reading, and else as a list.
    pub fn joined(role: Role, joint: Joint, items: impl IntoIterator<Item = Self>) -> Self {
        let mut flat: Vec<Self> = Vec::new();
        for item in items {
            match item.list {
                // A bare list of the same sort needs no level of its own.
                Some(list) if item.words.is_empty() && list.role == role && list.joint == joint => {
                    flat.extend(list.items)
                }
                _ => flat.push(item),
            }
        }
        if flat.len() == 1 {
            return flat.remove(0);
        }
        let length: usize = flat.iter().map(|item| item.words.len()).sum();
        if length > MAX_LINE || flat.iter().any(|item| item.is_open) {
            return Self { words: String::new(), list: Some(List { role, joint, items: flat }), is_open: true };
        }
        Self::in_one_line(role, joint, flat)
    }

    /// Joins closed items as "A, B or C".
    fn in_one_line(role: Role, joint: Joint, items: Vec<Self>) -> Self {
        let mut words: Vec<String> = items.into_iter().map(|item| item.words).collect();
        // A comma keeps an item's own `or` apart from the one that joins them.
        let has_joint = words.iter().any(|item| reads_like_a_list(item));
        if let [.., before_last, _] = &mut words[..]
            && (has_joint || role == Role::Statement)
        {
            before_last.push(',');
        }
        // In a long list of sentences the reader should not have to wait for the `or`.
        let either = if (role, joint) == (Role::Statement, Joint::Or) && words.len() > 2 { "either " } else { "" };
        Self::from(either.to_owned() + &enumeration(words, joint.word())).open()
    }

    /// This phrase with `words` in front of it.
    pub fn after(mut self, words: impl fmt::Display) -> Self {
        self.words = format!("{words} {}", self.words).trim_end().to_owned();
        self
    }

    /// Marks the phrase as one that would swallow an `and` or an `or` after it.
    pub(super) fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// The phrase in one line, and in brackets if the words that follow could be taken for a part of it.
    pub(super) fn bracketed_if_open(&self) -> String {
        if self.is_open { format!("({self})") } else { self.to_string() }
    }

    /// Whether the phrase ends in a list, which an [outline](Self::outline) shows under it.
    pub fn has_list(&self) -> bool {
        self.list.is_some()
    }

    /// The phrase's first line, and the items that stand under that. A phrase without a list has no items.
    pub fn outline(&self) -> (String, Vec<Self>) {
        let Some(List { role, joint, items }) = &self.list else { return (self.words.clone(), Vec::new()) };
        let heading = match (role, joint) {
            (Role::Statement, Joint::And) => "all of these hold:",
            (Role::Statement, Joint::Or) => "at least one of these holds:",
            (Role::Predicate, Joint::And) => "meets all of these:",
            (Role::Predicate, Joint::Or) => "meets at least one of these:",
            (Role::Noun, Joint::And) => "each of these:",
            (Role::Noun, Joint::Or) => "any of these:",
        };
        let item = |item: &Self| if *role == Role::Predicate { item.clone().after("it") } else { item.clone() };
        (format!("{} {heading}", self.words).trim_start().to_owned(), items.iter().map(item).collect())
    }
}

/// Whether some words have an `and`, an `or` or a comma.
///
/// This asks what a reader sees, and not how the words were built: "to and fro" is no list, but its `and` misleads
/// just as much.
fn reads_like_a_list(words: &str) -> bool {
    words.contains(" or ") || words.contains(" and ") || words.contains(',')
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(words: T) -> Self {
        Self { words: words.into(), list: None, is_open: false }
    }
}

/// In one line, with brackets for the grouping.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(list) = &self.list else { return f.write_str(&self.words) };
        let items: Vec<String> = list.items.iter().map(Self::bracketed_if_open).collect();
        let space = if self.words.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.words, items.join(&format!(", {} ", list.joint.word())))
    }
}
