//! What the page can begin from: the bundled games, and the templates of `qigen new`.

use qigen_drafting::template;
use qigen_rules_dsl::{Source, builtin_names, decode, syntax};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, Job, Service};

#[derive(Deserialize)]
pub(crate) struct Bundled {
    name: String,
}

#[derive(Deserialize)]
pub(crate) struct Template {
    name: String,
    /// A bundled game to extend. Without one, the text is a small whole game.
    parent: Option<String>,
}

/// All that the page needs to know before it has any rules.
pub(crate) fn start(service: &Service) -> Answer {
    let library = service.loader.library();
    let games: Value = library.bundled_sources().filter_map(|source| entry(service, &source)).collect();
    let (keywords, statements) = syntax::keywords();
    let declaring: Vec<&str> = statements.iter().copied().filter(|word| syntax::probing::declares(word)).collect();
    let builtins: Vec<&str> = builtin_names().collect();
    let patience = Job::ALL.iter().map(|job| (job.name.to_owned(), job.patience().as_secs().into()));
    Ok(json!({
        "games": games,
        "words": { "keywords": keywords, "statements": statements, "declaring": declaring, "builtins": builtins },
        "patience": Value::Object(patience.collect()),
    }))
}

/// The text of a bundled game.
pub(crate) fn bundled(service: &Service, question: &Bundled) -> Answer {
    let source = service.loader.library().bundled(&question.name);
    let text = source.and_then(|source| text_of(service, &source));
    Ok(json!({ "text": text.ok_or_else(|| format!("there is no bundled game `{}`", question.name))? }))
}

/// The first text of a new game.
pub(crate) fn template(service: &Service, Template { name, parent }: &Template) -> Answer {
    let Some(parent) = parent else { return Ok(json!({ "text": template::whole(name) })) };
    let source =
        service.loader.library().bundled(parent).ok_or_else(|| format!("there is no bundled game `{parent}`"))?;
    let loaded = service.loader.load_source(&source).map_err(|_| format!("{parent} has errors"))?;
    Ok(json!({ "text": template::child(name, loaded.interpreter(), parent) }))
}

/// A game's entry in the list. The title is read from the tokens of the line `variant NAME "TITLE"`, since to parse
/// each whole file would delay the first board.
fn entry(service: &Service, source: &Source) -> Option<Value> {
    let text = text_of(service, source)?;
    let name = syntax::declared_name(&text)?;
    let header = text.lines().find(|line| syntax::declared_name(line).is_some())?;
    let quoted = syntax::tokens(header).get(2).and_then(|token| token.text.strip_prefix('"')?.strip_suffix('"'));
    let folder = service.loader.library().path(source).parent().and_then(|folder| folder.file_name()?.to_str());
    Some(json!({ "name": name, "title": quoted.unwrap_or(name), "family": folder.unwrap_or_default() }))
}

/// A bundled file's text, with the line ends that the editor uses.
fn text_of(service: &Service, source: &Source) -> Option<String> {
    let bytes = service.loader.library().bytes(source).ok()?;
    Some(decode(&bytes).ok()?.replace("\r\n", "\n"))
}
