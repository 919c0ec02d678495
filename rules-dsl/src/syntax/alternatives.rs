//! Holding the code that builds the syntax tree to the alternatives of the grammar.
//!
//! pest has one enum, `Rule`, for all of the grammar, so a `match` on the first word of a clause must say something of
//! hundreds of rules that cannot stand there. A `_` would do that, but it would also swallow a clause that is added
//! later. So the build script writes three macros, each a pattern that lists rules by name:
//!
//! - `cannot_begin!(clause)` matches each rule whose node cannot come first in a `clause`, and likewise for any other
//!   rule that can begin in several ways.
//! - `no_statement!()` matches each rule that does not read a whole statement.
//! - `any_keyword!()` matches each `kw_` rule.
//!
//! A new alternative is in no such pattern where it matters, so the compiler asks for its arm by name. The compiler
//! cannot see a new form that begins like an old one, such as `victim goes to supply`. The test below finds those.

include!(concat!(env!("OUT_DIR"), "/alternatives.rs"));

pub(super) use {any_keyword, cannot_begin, no_statement};

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use pest_meta::ast::Expr;
    use pest_meta::parser;

    use crate::syntax::statements::STATEMENTS;
    use crate::{Library, Report, Source};

    /// The text that stands for each of these rules, whose own alternatives are not written out in that place.
    const STAND_INS: [(&str, &str); 17] = [
        ("SOI", ""),
        ("EOI", ""),
        ("WHITE_SPACE", ""),
        ("expr", "x"),
        ("seen", "x"),
        ("resets", "x"),
        ("name", "x"),
        ("new_name", "x"),
        ("variant_name", "x"),
        ("possessive", "x's"),
        ("letter", "X"),
        ("text", "\"x\""),
        ("square", "a1"),
        ("file_letter", "a"),
        ("size", "1x1"),
        ("whole", "1"),
        ("decimal", "1"),
    ];

    /// The spellings that are meant to give one tree. Texts are compared after the first is replaced by the second.
    const SYNONYMS: [(&str, &str); 7] = [
        ("= files", "= file"),
        ("= ranks", "= rank"),
        ("= layers", "= layer"),
        ("a .. a", "a"),
        ("a1 .. a1", "a1"),
        ("1 .. 1", "1"),
        ("then step", "then"),
    ];

    /// An alternative that has no arm panics here. One that is dropped, or taken for another, gives that other's tree.
    #[test]
    fn each_form_that_the_grammar_allows_has_a_tree_of_its_own() {
        let pairs = parser::parse(parser::Rule::grammar_rules, include_str!("grammar.pest")).unwrap();
        let rules = parser::consume_rules(pairs).unwrap();
        let grammar: HashMap<&str, &Expr> = rules.iter().map(|rule| (&*rule.name, &rule.expr)).collect();

        // Each rule to write out, with a statement in which it takes the place of `_`.
        let mut frames = vec![
            ("move_rule".to_owned(), "_"),
            ("step".to_owned(), "test x { _ }"),
            ("legacy".to_owned(), "format 2\n_ remove x"),
            ("primary".to_owned(), "zone x = _"),
            ("prefix".to_owned(), "zone x = _ x"),
            ("infix".to_owned(), "zone x = x _ x"),
        ];
        let statements = STATEMENTS.iter().map(|form| format!("{:?}", form.rule));
        frames.extend(statements.filter(|rule| rule != "legacy").map(|rule| (rule, "_")));

        let mut text_by_tree = HashMap::new();
        for (rule, frame) in frames {
            for form in forms(&grammar, grammar[&*rule]) {
                let text = frame.replace('_', &form);
                let plainest = SYNONYMS.iter().fold(text.clone(), |text, (long, short)| text.replace(long, short));
                let earlier = text_by_tree.entry(tree(&text)).or_insert_with(|| plainest.clone());
                assert_eq!(*earlier, plainest, "these two forms give one syntax tree");
            }
        }
    }

    /// Every text that an expression of the grammar allows, if each repetition is taken at most once.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is pest's, and the grammar uses few of its forms")]
    fn forms(grammar: &HashMap<&str, &Expr>, expr: &Expr) -> Vec<String> {
        let nothing = vec![String::new()];
        match expr {
            Expr::Str(text) => vec![text.clone()],
            Expr::Ident(rule) => match STAND_INS.iter().find(|(name, _)| name == rule) {
                Some(&(_, text)) => vec![text.to_owned()],
                None => forms(grammar, grammar[&**rule]),
            },
            Expr::Seq(first, second) => {
                let seconds = forms(grammar, second);
                let mut joined = Vec::new();
                for first in forms(grammar, first) {
                    joined.extend(seconds.iter().map(|second| format!("{first} {second}").trim().to_owned()));
                }
                joined
            }
            Expr::Choice(first, second) => [forms(grammar, first), forms(grammar, second)].concat(),
            Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepMinMax(inner, 0, _) => {
                [nothing, forms(grammar, inner)].concat()
            }
            Expr::RepOnce(inner) => forms(grammar, inner),
            Expr::PosPred(_) | Expr::NegPred(_) => nothing,
            other => panic!("the rule that holds {other:?} needs a stand-in"),
        }
    }

    /// The syntax tree of a text, printed without its places.
    fn tree(text: &str) -> String {
        let mut report = Report::default();
        let file = Library::default().read(&Source::Text("sample.rules".into(), text.to_owned()), &mut report);
        assert!(!report.has_errors(), "{report}");
        let mut printed = format!("{file:?}");
        while let Some(start) = printed.find("Span {") {
            let length = printed[start..].find('}').unwrap();
            printed.replace_range(start..=start + length, "");
        }
        printed
    }
}
