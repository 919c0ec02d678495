//! English that keeps the grouping of `and` and `or`.

use std::fmt;

use qigen_text::enumeration;

/// Items are joined in one line only up to this length.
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
    /// The joint of a list as a whole is denied, and its items in its place.
    pub(super) fn given(self, truth: bool) -> Self {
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
                Some(list) if item.words.is_empty() && (list.role, list.joint) == (role, joint) => {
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
        let mut words: Vec<String> = flat.into_iter().map(|item| item.words).collect();
        // A comma keeps an item's own `or` apart from the one that joins them.
        let has_joint = words.iter().any(|item| item.contains(" or ") || item.contains(" and ") || item.contains(','));
        if let [.., before_last, _] = &mut words[..]
            && (has_joint || role == Role::Statement)
        {
            before_last.push(',');
        }
        // In a long list of sentences the reader should not have to wait for the `or`.
        let either = if (role, joint) == (Role::Statement, Joint::Or) && words.len() > 2 { "either " } else { "" };
        Self::from(either.to_owned() + &enumeration(words, joint.word())).open()
    }

    /// The same after some other words.
    pub fn after(mut self, words: impl fmt::Display) -> Self {
        self.words = format!("{words} {}", self.words).trim_end().to_owned();
        self
    }

    pub(super) fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// In one line, and in brackets if the words that follow it could be taken for a part of it.
    pub(super) fn closed(&self) -> String {
        if self.is_open { format!("({self})") } else { self.to_string() }
    }

    /// Its first line, and the items that stand under that.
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

impl<T: Into<String>> From<T> for Phrase {
    fn from(words: T) -> Self {
        Self { words: words.into(), list: None, is_open: false }
    }
}

/// In one line, with brackets for the grouping.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(list) = &self.list else { return f.write_str(&self.words) };
        let items: Vec<String> = list.items.iter().map(Self::closed).collect();
        let space = if self.words.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.words, items.join(&format!(", {} ", list.joint.word())))
    }
}
