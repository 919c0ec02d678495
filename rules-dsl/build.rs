//! Reads from the grammar how each of its rules can begin, so that no list of keywords is kept by hand.
//!
//! It writes `openings.rs`, which `src/syntax/openings.rs` includes and describes.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use pest_meta::ast::Expr;
use pest_meta::parser;

const GRAMMAR: &str = "src/syntax/grammar.pest";
/// The rules that match a word of the author's own.
const NAMES: [&str; 3] = ["name", "new_name", "variant_name"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let text = fs::read_to_string(GRAMMAR)?;
    let pairs = parser::parse(parser::Rule::grammar_rules, &text)?;
    let rules = parser::consume_rules(pairs).map_err(|errors| errors[0].to_string())?;
    let grammar = Grammar(rules.iter().map(|rule| (&*rule.name, &rule.expr)).collect());

    let mut constants = String::new();
    let mut arms = String::new();
    for rule in &rules {
        let starts = grammar.follow_rule(&rule.name, Start::default());
        let with_keywords = || starts.iter().filter(|start| !start.keywords.is_empty());
        let first_words = distinct(with_keywords().map(|start| start.keywords[0])).join(" ");
        let phrases = distinct(with_keywords().map(|start| start.keywords.join(" ")));
        let names = distinct(starts.iter().filter_map(|start| Some(format!("Rule::{}", start.name?)))).join(", ");
        if !first_words.is_empty() {
            writeln!(constants, "pub const {}: &str = {first_words:?};", rule.name.to_uppercase())?;
        }
        writeln!(arms, "Rule::{} => Opening {{ phrases: &{phrases:?}, names: &[{names}] }},", rule.name)?;
    }
    arms += "Rule::EOI => Opening { phrases: &[], names: &[] },";
    let code = format!(
        "#[allow(dead_code)]\npub(crate) mod first_words {{\n{constants}}}\n\n\
         pub fn opening(rule: Rule) -> Opening {{\nmatch rule {{\n{arms}\n}}\n}}\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("openings.rs"), code)?)
}

/// Each rule's expression, by its name.
struct Grammar<'a>(HashMap<&'a str, &'a Expr>);

/// One way in which a rule can begin.
#[derive(Clone, Default)]
struct Start<'a> {
    keywords: Vec<&'a str>,
    /// The rule of the name with which it begins, if it does.
    name: Option<&'a str>,
    /// Whether something else than a keyword has come, so that no more are added.
    is_closed: bool,
}

impl<'a> Grammar<'a> {
    /// The ways in which an expression can continue a start, in the grammar's order.
    fn follow(&self, expr: &'a Expr, start: Start<'a>) -> Vec<Start<'a>> {
        if start.is_closed {
            return vec![start];
        }
        match expr {
            Expr::Ident(rule) => self.follow_rule(rule, start),
            Expr::Seq(first, second) => {
                self.follow(first, start).into_iter().flat_map(|start| self.follow(second, start)).collect()
            }
            Expr::Choice(first, second) => [self.follow(first, start.clone()), self.follow(second, start)].concat(),
            Expr::Opt(inner) => [vec![start.clone()], self.follow(inner, start)].concat(),
            Expr::Rep(inner) => {
                let once = self.follow(inner, start.clone()).into_iter().map(Start::closed);
                once.chain([start]).collect()
            }
            Expr::RepOnce(inner) => self.follow(inner, start),
            Expr::PosPred(_) | Expr::NegPred(_) => vec![start],
            // All the others match characters.
            _ => vec![start.closed()],
        }
    }

    fn follow_rule(&self, rule: &'a str, mut start: Start<'a>) -> Vec<Start<'a>> {
        if let Some(keyword) = rule.strip_prefix("kw_") {
            start.keywords.push(keyword);
            return vec![start];
        }
        if matches!(rule, "SOI" | "WHITE_SPACE") {
            return vec![start];
        }
        // A phrase ends where the next part of a statement begins, or each would go on into every expression.
        if !start.keywords.is_empty() {
            return vec![start.closed()];
        }
        match self.0.get(rule) {
            Some(_) if NAMES.contains(&rule) => vec![Start { name: Some(rule), ..start.closed() }],
            Some(expr) => self.follow(expr, start),
            None => vec![start.closed()],
        }
    }
}

impl Start<'_> {
    fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }
}

/// The first of each set of equal items.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
