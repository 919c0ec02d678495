//! The language server's answers, for the page's editor.

use qigen_assist::Analysis;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::{Rules, RulesOnly};
use crate::{Answer, Service, offsets};

/// A question about one place in the text.
#[derive(Deserialize)]
pub(crate) struct Cursor {
    rules: Rules,
    /// The place, as JavaScript counts it.
    offset: usize,
}

pub(crate) fn complete(service: &Service, Cursor { rules, offset }: &Cursor) -> Answer {
    let completions = analysis(service, rules).completions(offsets::byte(&rules.text, *offset));
    let items = completions.items.iter();
    let items = items.map(|item| json!({ "label": item.label, "sort": item.sort.name(), "detail": item.detail }));
    Ok(json!({ "range": offsets::range(&rules.text, completions.range), "items": items.collect::<Value>() }))
}

pub(crate) fn hover(service: &Service, Cursor { rules, offset }: &Cursor) -> Answer {
    let hover = analysis(service, rules).hover(offsets::byte(&rules.text, *offset));
    let hover =
        hover.map(|hover| json!({ "range": offsets::range(&rules.text, hover.range), "html": hover.page.html() }));
    Ok(json!({ "hover": hover }))
}

pub(crate) fn format(service: &Service, RulesOnly { rules }: &RulesOnly) -> Answer {
    let (loader, source) = service.open(rules);
    let text = qigen_drafting::format::format(loader.library(), &source);
    Ok(json!({ "text": text.map_err(|_| "a text with a syntax error cannot be formatted")? }))
}

fn analysis(service: &Service, rules: &Rules) -> Analysis {
    let (loader, source) = service.open(rules);
    Analysis::new(&loader, &source)
}
