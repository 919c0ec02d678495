//! Reads from the grammar how each of its rules can begin, so that no list of keywords or alternatives is kept by hand.
//!
//! It writes two files, which the modules of the same names in `src/syntax/` include and describe:
//!
//! | File | Tells, for each rule | Serves |
//! |---|---|---|
//! | `beginnings.rs` | The keywords and names with which its text can begin | Messages and completion |
//! | `alternatives.rs` | The nodes with which its parse cannot begin | The `match`es that build the syntax tree |

use std::collections::HashMap;
use std::error::Error;
use std::fmt::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use pest_meta::ast::{Expr, Rule, RuleType};
use pest_meta::parser;

const GRAMMAR: &str = "src/syntax/grammar.pest";
/// The rule `kw_step` matches the keyword `step`.
const KEYWORD_PREFIX: &str = "kw_";
/// The rules that match a word of the author's own.
const NAMES: [&str; 3] = ["name", "new_name", "variant_name"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let text = fs::read_to_string(GRAMMAR)?;
    let pairs = parser::parse(parser::Rule::grammar_rules, &text)?;
    let rules = parser::consume_rules(pairs).map_err(|errors| errors[0].to_string())?;
    let grammar = Grammar { rules: &rules, by_name: rules.iter().map(|rule| (&*rule.name, rule)).collect() };

    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("beginnings.rs"), beginnings_code(&grammar)?)?;
    fs::write(folder.join("alternatives.rs"), alternatives_code(&grammar)?)?;
    Ok(())
}

struct Grammar<'a> {
    rules: &'a [Rule],
    /// pest's own rules, such as `SOI` and `ASCII_DIGIT`, are not among these.
    by_name: HashMap<&'a str, &'a Rule>,
}

/// The module `first_words` and the function `beginning`.
fn beginnings_code(grammar: &Grammar) -> Result<String, fmt::Error> {
    let mut constants = String::new();
    let mut arms = String::new();
    for rule in grammar.rules {
        let starts = grammar.follow_rule(&rule.name, Start::default());
        let with_keywords = || starts.iter().filter(|start| !start.keywords.is_empty());
        let first_words = distinct(with_keywords().map(|start| start.keywords[0])).join(" ");
        let phrases = distinct(with_keywords().map(|start| start.keywords.join(" ")));
        let names = distinct(starts.iter().filter_map(|start| Some(format!("Rule::{}", start.name?)))).join(", ");
        if !first_words.is_empty() {
            writeln!(constants, "pub const {}: &str = {first_words:?};", rule.name.to_uppercase())?;
        }
        writeln!(arms, "Rule::{} => Beginning {{ phrases: &{phrases:?}, names: &[{names}] }},", rule.name)?;
    }
    arms += "Rule::EOI => Beginning { phrases: &[], names: &[] },";
    Ok(format!(
        "#[allow(dead_code)]\npub(crate) mod first_words {{\n{constants}}}\n\n\
         /// How a rule can begin.\n\
         pub fn beginning(rule: Rule) -> Beginning {{\nmatch rule {{\n{arms}\n}}\n}}\n"
    ))
}

/// One way in which the text of a rule can begin, as far as the grammar has been followed.
///
/// A start gathers keywords along one way through the grammar, and forks at each choice. So
/// `kw_from ~ (kw_or ~ kw_to)? ~ expr` gives two starts, `from` and `from or to`, and `expr` finishes both.
#[derive(Clone, Default)]
struct Start<'a> {
    keywords: Vec<&'a str>,
    /// One of the [`NAMES`], if the text begins with such a name and not with keywords.
    name: Option<&'a str>,
    /// Whether something other than a keyword has come, so that nothing more is added.
    is_finished: bool,
}

impl Start<'_> {
    fn finished(self) -> Self {
        Self { is_finished: true, ..self }
    }
}

impl<'a> Grammar<'a> {
    /// The ways in which an expression of the grammar can continue a start, in the grammar's order.
    fn follow(&self, expr: &'a Expr, start: Start<'a>) -> Vec<Start<'a>> {
        if start.is_finished {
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
                // What follows one repetition may be another, so no fixed phrase goes on from there.
                let once = self.follow(inner, start.clone()).into_iter().map(Start::finished);
                once.chain([start]).collect()
            }
            Expr::RepOnce(inner) => self.follow(inner, start),
            Expr::PosPred(_) | Expr::NegPred(_) => vec![start],
            // The grammar uses pest's other forms only for characters and quoted texts, which are no keywords.
            _ => vec![start.finished()],
        }
    }

    /// The ways in which the rule of this name can continue a start.
    fn follow_rule(&self, name: &'a str, mut start: Start<'a>) -> Vec<Start<'a>> {
        if let Some(keyword) = name.strip_prefix(KEYWORD_PREFIX) {
            start.keywords.push(keyword);
            return vec![start];
        }
        if matches!(name, "SOI" | "WHITE_SPACE") {
            return vec![start];
        }
        // A phrase ends where the next part of a statement begins, or each would go on into every expression.
        if !start.keywords.is_empty() {
            return vec![start.finished()];
        }
        match self.by_name.get(name) {
            Some(_) if NAMES.contains(&name) => vec![Start { name: Some(name), ..start.finished() }],
            Some(rule) => self.follow(&rule.expr, start),
            None => vec![start.finished()],
        }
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

/// The macros `cannot_begin`, `no_statement` and `any_keyword`.
fn alternatives_code(grammar: &Grammar) -> Result<String, fmt::Error> {
    let mut arms = String::new();
    // An atomic rule has no nodes within it.
    for rule in grammar.rules.iter().filter(|rule| rule.ty != RuleType::Atomic) {
        let first = grammar.first_nodes(&rule.expr).rules;
        // A rule that always begins alike needs no `match`.
        if first.len() > 1 {
            writeln!(arms, "({}) => {{ {} }};", rule.name, grammar.pattern_without(&first))?;
        }
    }
    let statements = grammar.names_where(is_statement);
    let keywords = grammar.names_where(|rule| rule.name.starts_with(KEYWORD_PREFIX));

    let mut code = format!("macro_rules! cannot_begin {{\n{arms}}}\n");
    writeln!(code, "macro_rules! no_statement {{ () => {{ {} }}; }}", grammar.pattern_without(&statements))?;
    writeln!(code, "macro_rules! any_keyword {{ () => {{ {} }}; }}", pattern(&keywords))?;
    Ok(code)
}

/// The pattern `Rule::a | Rule::b | …` that matches the rules of these names.
fn pattern(names: &[&str]) -> String {
    let cases: Vec<String> = names.iter().map(|name| format!("Rule::{name}")).collect();
    cases.join(" | ")
}

/// Whether a rule reads a whole statement. Those that read a whole file begin with `SOI` too, but are compound-atomic.
fn is_statement(rule: &Rule) -> bool {
    let mut first = &rule.expr;
    while let Expr::Seq(earlier, _) = first {
        first = earlier;
    }
    rule.ty == RuleType::Normal && matches!(first, Expr::Ident(name) if name == "SOI")
}

/// The nodes that can come first in the parse of an expression of the grammar.
struct FirstNodes<'a> {
    rules: Vec<&'a str>,
    /// Whether the expression can match without giving any node, so that what follows it can come first too.
    may_be_none: bool,
}

impl<'a> Grammar<'a> {
    fn first_nodes(&self, expr: &'a Expr) -> FirstNodes<'a> {
        let none = FirstNodes { rules: Vec::new(), may_be_none: true };
        match expr {
            Expr::Ident(name) => match self.by_name.get(&**name) {
                // A silent rule has no node of its own, and those within it take its place.
                Some(rule) if rule.ty == RuleType::Silent => self.first_nodes(&rule.expr),
                Some(_) => FirstNodes { rules: vec![name], may_be_none: false },
                None => none,
            },
            Expr::Seq(first, second) => {
                let first = self.first_nodes(first);
                if !first.may_be_none {
                    return first;
                }
                let second = self.first_nodes(second);
                FirstNodes { rules: [first.rules, second.rules].concat(), may_be_none: second.may_be_none }
            }
            Expr::Choice(first, second) => {
                let first = self.first_nodes(first);
                let second = self.first_nodes(second);
                let may_be_none = first.may_be_none || second.may_be_none;
                FirstNodes { rules: [first.rules, second.rules].concat(), may_be_none }
            }
            Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepMax(inner, _) | Expr::RepMinMax(inner, 0, _) => {
                FirstNodes { may_be_none: true, ..self.first_nodes(inner) }
            }
            Expr::RepOnce(inner) | Expr::RepExact(inner, _) | Expr::RepMin(inner, _) | Expr::RepMinMax(inner, ..) => {
                self.first_nodes(inner)
            }
            // Characters and look-aheads give no nodes.
            _ => none,
        }
    }

    /// The pattern that matches every case of the parser's `Rule` but some.
    fn pattern_without(&self, excluded: &[&str]) -> String {
        let mut names = self.names_where(|rule| !excluded.contains(&&*rule.name));
        names.push("EOI");
        pattern(&names)
    }

    fn names_where(&self, is_wanted: impl Fn(&Rule) -> bool) -> Vec<&'a str> {
        self.rules.iter().filter(|rule| is_wanted(rule)).map(|rule| &*rule.name).collect()
    }
}
