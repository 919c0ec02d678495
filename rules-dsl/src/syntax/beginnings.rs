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

#[cfg(test)]
mod tests {
    use super::super::STATEMENTS;
    use super::*;

    /// The table adds an example to each statement, and an order for messages. It must not differ in anything else.
    #[test]
    fn the_table_of_statements_is_the_grammar_s() {
        let definitions = include_str!("grammar.pest").lines().filter_map(|line| line.split_once(" = { SOI ~ "));
        let names: Vec<&str> = definitions.map(|(name, _)| name.trim()).collect();
        let rules = Rule::all_rules().iter().filter(|rule| names.contains(&&*format!("{rule:?}")));
        let first_word = |phrase: &'static str| phrase.split(' ').next().unwrap();
        let mut in_grammar: Vec<_> = rules
            .flat_map(|&rule| beginning(rule).phrases.iter().map(move |&phrase| (first_word(phrase), rule)))
            .collect();
        let mut in_table = STATEMENTS.map(|(word, rule, _)| (word, rule));
        in_grammar.sort();
        in_table.sort();
        assert_eq!(in_grammar, in_table);
    }

    #[test]
    fn a_phrase_ends_where_an_expression_begins() {
        let phrases = beginning(Rule::path).phrases;
        assert_eq!(phrases, ["step", "slide", "hop", "take", "jump", "as", "stay", "from hand", "from supply"]);
        assert_eq!(beginning(Rule::award).names, [Rule::name]);
    }
}
