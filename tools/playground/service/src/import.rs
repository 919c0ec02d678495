//! The sections of a `variants.ini`, as rule files.

use qigen_import::{Form, Import, Remark};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, Service};

#[derive(Deserialize)]
pub(crate) struct Question {
    ini: String,
}

/// Each section's conversion, and the faults of the lines that belong to no section.
pub(crate) fn answer(service: &Service, question: &Question) -> Answer {
    let imported = qigen_import::import(&question.ini, service.loader.library().bundle, Form::Differences);
    let (imports, strays) = imported.map_err(|error| error.to_string())?;
    if imports.is_empty() {
        return Err("this text has no `[section]`".to_owned());
    }
    Ok(json!({ "sections": imports.iter().map(section).collect::<Value>(), "strays": messages_of(None, &strays) }))
}

/// One section, which has either its text or its faults. Its `parent` is named only if that is another section.
fn section(import: &Import) -> Value {
    let faults = import.result.as_ref().err().map_or(&[][..], Vec::as_slice);
    let parent = if import.has_bundled_parent { None } else { import.parent.as_ref() };
    json!({
        "name": import.name,
        "parent": parent,
        "text": import.result.as_ref().ok(),
        "faults": messages_of(Some(import), faults),
        "notes": messages_of(Some(import), &import.notes),
    })
}

/// Some remarks as messages, each with its line. `import` is the section that they are about, if any.
fn messages_of(import: Option<&Import>, remarks: &[Remark]) -> Vec<String> {
    let section = import.map(|import| (&*import.name, import.line));
    remarks
        .iter()
        .map(|remark| remark.line_and_message(section))
        .map(|(line, message)| format!("line {line}: {message}"))
        .collect()
}
