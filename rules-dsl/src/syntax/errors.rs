//! Syntax errors in the author's words.
//!
//! pest tells how far it got, and which rules it tried there. The message puts those rules into words and quotes the
//! token that stands there instead. The help names a common slip if it sees one, and otherwise shows an example.

use pest::error::{Error, ErrorVariant, InputLocation};
use qigen_sort::Order;
use qigen_text::enumeration;

use super::alternatives::any_keyword;
use super::beginnings::keyword_of;
use super::grammar::Rule;
use super::{Token, TokenKind, first_words, tokens};
use crate::slips::correction;
use crate::{Diagnostic, Help, Remedy, Span, nearest};

const OPERATOR: &str = "an operator";
const VALUE: &str = "a name, a square or a number";
const END: &str = "the end of the line";

/// Words the failure to parse the statement `text`, which stands at `statement`. `example` is a sound one of its sort.
pub(super) fn explain(error: &Error<Rule>, statement: Span, text: &str, example: &str) -> Diagnostic {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let failure = Failure { statement, text, expected, example };
    match tokens(text).into_iter().find(|token| token.kind == TokenKind::Code && token.end() > offset) {
        Some(found) if found.text == "\"" => unclosed_text(found.span_in(statement), statement),
        Some(found) => failure.at_token(found),
        None => failure.at_end(),
    }
}

/// The error for a quotation mark that is a token by itself, because no second one follows in its line.
fn unclosed_text(quote: Span, statement: Span) -> Diagnostic {
    let error =
        Diagnostic::error("syntax", quote, "this text has no closing `\"`", "end it with `\"` on the same line");
    error.mended_by(Remedy::Write(statement.after(), "\"".to_owned()))
}

/// A statement that cannot be parsed.
struct Failure<'a> {
    statement: Span,
    text: &'a str,
    /// The rules that the parser tried at the furthest place that it reached.
    expected: &'a [Rule],
    example: &'a str,
}

impl Failure<'_> {
    fn at_end(&self) -> Diagnostic {
        let message = format!("expected {}, but the line ends", expectation(self.expected));
        self.without_slip(self.statement.after(), message, self.text.len())
    }

    fn at_token(&self, found: Token) -> Diagnostic {
        let span = found.span_in(self.statement);
        let message = format!("expected {}, found `{}`", expectation(self.expected), found.text);
        let error = |help: Help| Diagnostic::error("syntax", span, message.clone(), help);

        if self.has_second_path_at(found) {
            let help = "a rule has one path: give the second a rule of its own, or join two legs with `then`";
            return error(help.into());
        }
        let expected_keywords: Vec<String> = self.expected.iter().flat_map(|&rule| keywords(rule)).collect();
        if let Some(meant) = nearest(found.text, expected_keywords.iter().map(String::as_str))
            && meant != found.text
        {
            return error(correction(found.text, meant));
        }
        // `==` and `//` are habits from other languages.
        if found.text == "=" && self.text[..found.start].ends_with('=') {
            return error(Help::replacing("one `=` compares", ""));
        }
        if self.text[found.start..].starts_with("//") {
            let slashes = Span { end: span.start + "//".len(), ..span };
            return error("a comment begins with `#`".into()).mended_by(Remedy::Write(slashes, "#".to_owned()));
        }
        if self.expected.contains(&Rule::comma) && is_among(found.text, first_words::CLAUSE) {
            return error(format!("put a comma before `{}`", found.text).into()).mended_by(Remedy::Comma(span));
        }
        if let Some(help) = self.help_for_misplaced_formula(found) {
            return error(help.into());
        }
        self.without_slip(span, message, found.start)
    }

    /// Whether the statement joins two paths, as `slide orthogonal, step diagonal` does. After an operator the parser
    /// takes `step` for a name, and so fails one token later.
    fn has_second_path_at(&self, found: Token) -> bool {
        let read = tokens(&self.text[..found.end()]);
        let begins_leg = |token: &Token| is_among(token.text, first_words::LEG);
        let Some(second) = read.iter().rposition(begins_leg) else { return false };
        let (before, from_second) = read.split_at(second);
        let is_joined = before.last().is_some_and(|joint| matches!(joint.text, "," | "|" | "+" | "or" | "and"));
        let mut clauses = before.iter().skip_while(|token| token.text != ":");
        from_second.len() <= 2 && is_joined && clauses.any(begins_leg)
    }

    /// The help for two things that programmers try: a name called like a function, and a distance that is worked out.
    fn help_for_misplaced_formula(&self, found: Token) -> Option<&'static str> {
        let before = &self.text[..found.start];
        let last_word = before.rsplit(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        // The parser tries `and` only where an operand has just ended.
        let follows_name = last_word.contains(char::is_alphabetic) && self.expected.contains(&Rule::kw_and);
        if found.text == "(" && follows_name {
            return Some("a name takes nothing in brackets: join it with a word such as `of`, as in `forward of king`");
        }
        let counts_distance = |pair: &[Token]| matches!(pair[0].text, "slide" | "hop") && pair[1].text == "count";
        if tokens(before).windows(2).any(counts_distance) {
            return Some("a distance is written in digits, so give each its own rule: `slide 2 orthogonal, if …`");
        }
        None
    }

    /// The error where no token looks mistyped. The statement is sound up to `offset`.
    fn without_slip(&self, span: Span, message: String, offset: usize) -> Diagnostic {
        let Some(size) = self.size_without_cells(offset) else {
            return Diagnostic::error("syntax", span, message, format!("such a line reads like `{}`", self.example));
        };
        let help = format!("say what the pieces stand on: `board {} squares`, or `points` or `hexagons`", size.text);
        let mut error = Diagnostic::error("syntax", span, message, help);
        for cells in ["squares", "points", "hexagons"] {
            error = error.mended_by(Remedy::Write(size.span_in(self.statement), format!("{} {cells}", size.text)));
        }
        error
    }

    /// The size in a statement such as `board 5x5`, which lacks the word for its cells at `offset`.
    fn size_without_cells(&self, offset: usize) -> Option<Token<'_>> {
        // The grammar has `hexagons` only right after a board's size.
        if !self.expected.contains(&Rule::kw_hexagons) {
            return None;
        }
        // Any other word here is a wrong one, and would still be wrong after the right one.
        let rest = &self.text[offset..];
        let is_left_out = rest.is_empty() || rest.starts_with(',') || rest.starts_with("without");
        if is_left_out { tokens(&self.text[..offset]).pop() } else { None }
    }
}

/// The rules that were expected, as `a, b or c`.
fn expectation(rules: &[Rule]) -> String {
    // Dozens of rules can begin an operand, and a dozen are operators. `any` and `and` each tell of their whole group.
    if rules.contains(&Rule::kw_any) {
        return VALUE.to_owned();
    }
    let expects_operator = rules.contains(&Rule::kw_and);

    let mut phrases: Vec<String> = Vec::new();
    let mut add = |phrase: String| {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    };
    for &rule in rules {
        if let Wording::Phrase(phrase) = wording(rule) {
            add(phrase.to_owned());
        } else if !(expects_operator && is_infix_keyword(rule)) {
            for keyword in keywords(rule) {
                add(format!("`{keyword}`"));
            }
        }
    }
    // The two vaguest come last.
    phrases.order_by_key(|phrase| (phrase == END, phrase == OPERATOR));
    if phrases.is_empty() { "something else".to_owned() } else { enumeration(phrases, "or") }
}

/// Whether a rule is a keyword that stands between two operands.
fn is_infix_keyword(rule: Rule) -> bool {
    keyword_of(rule).is_some_and(|keyword| is_among(&keyword, first_words::INFIX))
}

/// Whether a word is in one of the lists of `first_words`.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The keywords that an expected rule stands for. A misspelt word is compared with these.
fn keywords(rule: Rule) -> Vec<String> {
    let list = match wording(rule) {
        Wording::Keyword => return keyword_of(rule).into_iter().collect(),
        Wording::FirstWords(list) => list,
        // Its phrase lists keywords, together with forms that begin otherwise.
        Wording::Phrase(_) if rule == Rule::award => first_words::AWARD,
        Wording::Phrase(_) | Wording::Unnamed => return Vec::new(),
    };
    list.split(' ').map(str::to_owned).collect()
}

/// How a message names a rule that was expected.
enum Wording {
    Phrase(&'static str),
    /// By the keyword that the rule matches.
    Keyword,
    /// By each keyword with which the rule can begin.
    FirstWords(&'static str),
    /// Not at all.
    Unnamed,
}

#[rustfmt::skip]
fn wording(rule: Rule) -> Wording {
    use Wording::{FirstWords, Keyword, Phrase, Unnamed};
    match rule {
        any_keyword!() => Keyword,

        Rule::path => FirstWords(first_words::PATH),
        Rule::leg => FirstWords(first_words::LEG),
        Rule::passing => FirstWords(first_words::PASSING),
        Rule::clause => FirstWords(first_words::CLAUSE),
        Rule::seam => FirstWords(first_words::SEAM),
        Rule::trigger => FirstWords(first_words::TRIGGER),
        Rule::shape => FirstWords(first_words::SHAPE),
        Rule::shuffle => FirstWords(first_words::SHUFFLE),
        Rule::step => FirstWords(first_words::STEP),
        Rule::royalty => FirstWords(first_words::ROYALTY),

        Rule::EOI => Phrase(END),
        Rule::name | Rule::new_name | Rule::variant_name | Rule::names | Rule::removal | Rule::worth
        | Rule::possessive | Rule::move_rule | Rule::spelling | Rule::feature => Phrase("a name"),
        Rule::expr | Rule::bare | Rule::seen | Rule::resets => Phrase(VALUE),
        Rule::in_hand | Rule::seen_from | Rule::times | Rule::plus | Rule::minus | Rule::both | Rule::either
        | Rule::comparison => Phrase(OPERATOR),
        Rule::letter | Rule::letters => Phrase("a capital letter"),
        Rule::square | Rule::line => Phrase("a square"),
        Rule::file_letter => Phrase("a file's letter"),
        Rule::size => Phrase("a size such as `9x10`"),
        Rule::stack => Phrase("a number of layers"),
        Rule::whole | Rule::range => Phrase("a whole number"),
        Rule::first => Phrase("`1`"),
        Rule::decimal => Phrase("a number"),
        Rule::text => Phrase("a text in quotes"),
        Rule::award => Phrase("`win`, `loss`, `draw`, `arbiter`, `scores 1/4` or `SIDE wins`"),
        Rule::comma => Phrase("`,`"),
        Rule::colon => Phrase("`:`"),
        Rule::equals => Phrase("`=`"),
        Rule::arrow => Phrase("`->`"),
        Rule::dash => Phrase("`-`"),
        Rule::dots => Phrase("`..`"),
        Rule::slash => Phrase("`/`"),
        Rule::left_paren => Phrase("`(`"),
        Rule::right_paren => Phrase("`)`"),

        // A statement's rule is chosen by its first word, so to name the rule would tell the author nothing.
        Rule::variant | Rule::format | Rule::legacy | Rule::board | Rule::sides | Rule::start | Rule::setup | Rule::mark
        | Rule::counter | Rule::neutral | Rule::formula | Rule::cases | Rule::lines | Rule::boundary | Rule::look
        | Rule::notation | Rule::forbid | Rule::hopeless | Rule::ending | Rule::threat | Rule::tiebreak | Rule::remove
        | Rule::test | Rule::piece => Unnamed,
        // These can begin in one way only, and pest then names that beginning.
        Rule::parent | Rule::swap | Rule::like | Rule::winner | Rule::pinned_by | Rule::sees => Unnamed,
        // These begin operands, which a message names all together.
        Rule::file_of | Rule::rank_of | Rule::always_chasing | Rule::always_checking | Rule::no_moves | Rule::moves_made
        | Rule::shuttles | Rule::legal | Rule::threatens | Rule::throughout | Rule::in_check | Rule::to_move
        | Rule::vector | Rule::is_vector | Rule::group | Rule::repeated | Rule::count | Rule::layers | Rule::ranks
        | Rule::files | Rule::squares | Rule::plies => Unnamed,
        // pest reports no silent rule.
        Rule::WHITESPACE | Rule::COMMENT | Rule::comment_text | Rule::operand | Rule::prefix | Rule::infix
        | Rule::primary | Rule::word_char | Rule::apostrophe_s | Rule::quoted | Rule::operator => Unnamed,
        // These cut up any text, and never fail.
        Rule::outline | Rule::fragment | Rule::open | Rule::close | Rule::newline | Rule::comment | Rule::tokens
        | Rule::token => Unnamed,
    }
}
