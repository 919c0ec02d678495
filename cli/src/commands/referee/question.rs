//! Reading one line of the referee's input, and refusing what would silently give a wrong answer.

use anyhow::{Context, Result, anyhow, bail, ensure};
use qigen_rules_dsl::nearest;
use qigen_runtime::Description;
use qigen_runtime::internal::Mark;
use qigen_text::narrow;
use serde_json::{Map, Value};

/// The keys that every question may have. `rules` is one too, but only in a question without `variant`.
const KEYS: [&str; 7] = ["variant", "fen", "sfen", "setup", "moves", "notation", "id"];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A JSON object. Its keys are read one by one, so that each error can name its key, and so that a caller may add keys
/// of its own.
pub struct Question(Map<String, Value>);

impl Question {
    /// Reads a line as it came. The errors name the usual mistakes of encoding, which a sender cannot see.
    pub fn parse(line: &[u8]) -> Result<Self> {
        qigen_stdio::check_length(line)?;
        ensure!(!line.contains(&0), "the line has zero bytes, as UTF-16 does; send UTF-8");
        let Ok(line) = str::from_utf8(line) else {
            bail!("the line is not UTF-8; it may be in GBK, Big5, CP949 or Latin-1");
        };
        let line = line.trim_start_matches(BYTE_ORDER_MARK).trim();
        ensure!(!line.is_empty(), "the line is empty");
        serde_json::from_str(line).map(Self).map_err(|error| match line.chars().find(|&c| narrow(c) != c) {
            Some(c) => {
                anyhow!("the line is no JSON object: it has the full-width or typographic `{c}` for `{}`", narrow(c))
            }
            None => anyhow!("the line is no JSON object: {error}"),
        })
    }

    /// The caller's own mark on the question, which its answer repeats.
    pub fn id(&self) -> Option<&Value> {
        self.0.get("id")
    }

    /// The string under a key, or `None` if the key is missing or null.
    pub fn text(&self, key: &str) -> Result<Option<&str>> {
        match self.0.get(key) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(other) => bail!("`{key}` must be a string, not {other}"),
        }
    }

    /// The moves to play, each as one word.
    pub fn moves(&self) -> Result<Vec<&str>> {
        match self.0.get("moves") {
            None | Some(Value::Null) => Ok(Vec::new()),
            Some(Value::Array(moves)) => (1..).zip(moves).map(|(number, value)| move_text(number, value)).collect(),
            Some(other) => bail!("`moves` must be a list of strings, not {other}"),
        }
    }

    /// Refuses a key that looks like a misspelling of one that the question lacks. Any other key is the caller's own.
    pub fn refuse_misspelt_keys(&self) -> Result<()> {
        let mut known = KEYS.to_vec();
        if !self.0.contains_key("variant") {
            known.push("rules");
        }
        for key in self.0.keys().filter(|key| !known.contains(&key.as_str())) {
            if let Some(meant) = nearest(key, known.iter().copied())
                && !self.0.contains_key(meant)
            {
                bail!("unknown key `{key}`; did you mean `{meant}`?");
            }
        }
        Ok(())
    }

    /// Refuses an argument of pyffish's that would change the answer there. A server that once used pyffish may still
    /// send those as keys.
    pub fn refuse_arguments_of_pyffish(&self, game: &Description) -> Result<()> {
        let data = game.data();
        let has_promotions = data.actions.iter().any(|action| action.becomes.is_some());
        let forgets_promotions = has_promotions && !data.stores.marks[Mark::Changed as usize];
        for (key, _) in self.0.iter().filter(|(_, value)| is_switched_on(value)) {
            let instead = match &*key.replace(['_', '-'], "").to_lowercase() {
                "countstarted" => "a count begins by itself, as the rules say",
                "chess960" | "is960" if data.shuffle.is_none() => "name a shuffled game, such as chess960",
                "showpromoted" if forgets_promotions => "a FEN has `~` only in a game whose rules ask what a piece was",
                _ => continue,
            };
            bail!("the referee has no `{key}`, and to ignore it would give another answer than pyffish's; {instead}");
        }
        Ok(())
    }
}

fn move_text(number: usize, value: &Value) -> Result<&str> {
    let text = value.as_str().filter(|text| text.split_whitespace().count() == 1);
    Ok(text.with_context(|| format!("move {number}: {value} is not one move in a string"))?.trim())
}

/// Whether a value is anything but null, false or 0, which leave an argument of pyffish's at its default.
fn is_switched_on(value: &Value) -> bool {
    !value.is_null() && *value != false && value.as_f64() != Some(0.0)
}
