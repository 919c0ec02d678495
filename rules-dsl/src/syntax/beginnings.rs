//! The words with which each rule of the grammar can begin. The build script reads them from `grammar.pest`.
//!
//! They come in two forms:
//!
//! - `first_words::PATH` is `"step slide hop …"`: the keywords with which a `path` can begin, in the grammar's order.
//!   Each rule that has any has such a constant, so a program holds only the lists that it uses.
//! - [`beginning`] gives whole phrases, and answers for any rule. Only editors need that much.

use super::grammar::Rule;

/// How a rule can begin.
#[derive(Clone, Copy, Debug)]
pub struct Beginning {
    /// Each keyword that can come first, with the keywords that follow it at once: `victim goes to hand`.
    pub phrases: &'static [&'static str],
    /// Which of `name`, `new_name` and `variant_name` can come first.
    pub names: &'static [Rule],
}

include!(concat!(env!("OUT_DIR"), "/beginnings.rs"));

/// The word that a `kw_` rule matches, or `None` for any other rule.
///
/// The grammar names each such rule after its word. Using that name spares each program a second table of all keywords.
pub(super) fn keyword_of(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(str::to_owned)
}

/// Every keyword of the grammar.
pub fn all_keywords() -> Vec<String> {
    Rule::all_rules().iter().filter_map(|&rule| keyword_of(rule)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_ends_where_an_expression_begins() {
        let phrases = beginning(Rule::path).phrases;
        assert_eq!(phrases, ["step", "slide", "hop", "take", "jump", "as", "stay", "from hand", "from supply"]);
        assert_eq!(beginning(Rule::award).names, [Rule::name]);
    }
}
