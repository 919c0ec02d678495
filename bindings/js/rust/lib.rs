//! The WebAssembly part of the JavaScript package. It converts values and errors, and leaves all else to `qigen-fairy`.
//!
//! Only `src/` calls it, which has checked the type of each argument. An error is thrown as JSON, which `src/errors.ts`
//! reads.
//!
//! The exported items have plain comments, since wasm-bindgen would copy a doc comment into the JavaScript that a page
//! downloads. `src/` documents them for their users.

mod board;
mod json;

use std::cell::RefCell;
use std::sync::Arc;

use qigen_fairy::{FairyVariant, Registry};
use qigen_library::{Error, Ruleset};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, Failure>;

thread_local! {
    /// The variants of this instance of the module.
    static REGISTRY: RefCell<Registry> = RefCell::default();
}

/// An error of the library, which JavaScript gets as a thrown text of JSON.
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        json::error(&error).into()
    }
}

fn with_registry<T>(work: impl FnOnce(&mut Registry) -> std::result::Result<T, Error>) -> Result<T> {
    Ok(REGISTRY.with_borrow_mut(work)?)
}

/// Returns the rules that a variant's name stands for, or those of a rule file's text.
fn rules(name_or_text: &str) -> Result<Ruleset> {
    with_registry(|registry| registry.written_rules(name_or_text))
}

/// Returns the variant of a name as people write it. An empty name is the usual game.
fn variant_called(name: &str) -> Result<Arc<FairyVariant>> {
    with_registry(|registry| registry.variant_called(name))
}

#[wasm_bindgen]
pub fn info() -> String {
    qigen_fairy::INFO.to_owned()
}

#[wasm_bindgen]
pub fn unload(variant: &str) -> Result<()> {
    with_registry(|registry| registry.unload(variant))
}

// Returns the names with a space between them.
#[wasm_bindgen]
pub fn variants() -> String {
    REGISTRY.with_borrow(Registry::names).join(" ")
}

// Returns the faults of the sections as JSON.
#[wasm_bindgen]
pub fn load_config(text: &str) -> Result<String> {
    let faults = with_registry(|registry| registry.load_config("config", text))?;
    Ok(json::diagnostics(&faults))
}

// Returns the name of the file's variant.
#[wasm_bindgen]
pub fn load_rules(file: &str, text: &str) -> Result<String> {
    Ok(with_registry(|registry| registry.load_rules(file, text))?.name().to_owned())
}

// Returns the errors and warnings of a rule file as JSON.
#[wasm_bindgen]
pub fn check(file: &str, text: &str) -> String {
    json::diagnostics(&REGISTRY.with_borrow(|registry| registry.check_rules(file, text)))
}

#[wasm_bindgen]
pub fn explain(name_or_text: &str, as_markdown: bool) -> Result<String> {
    let rules = rules(name_or_text)?;
    Ok(if as_markdown { rules.explain_as_markdown() } else { rules.explain() })
}

// Each argument is a variant's name or a rule file's text. Returns JSON.
#[wasm_bindgen]
pub fn diff(a: &str, b: &str) -> Result<String> {
    Ok(json::diff(&rules(a)?.diff(&rules(b)?)))
}

#[wasm_bindgen]
pub fn captures_to_hand(variant: &str) -> Result<bool> {
    Ok(variant_called(variant)?.captures_to_hand())
}

#[wasm_bindgen]
pub fn starting_fen(variant: &str) -> Result<String> {
    Ok(variant_called(variant)?.start_fen())
}

// Returns the number of a `Verdict`.
#[wasm_bindgen]
pub fn validate_fen(fen: &str, variant: &str, is_960: bool) -> Result<i32> {
    Ok(variant_called(variant)?.validate_fen(fen, is_960) as i32)
}

// Returns the text's first game as JSON.
#[wasm_bindgen]
pub fn read_pgn(text: &str) -> Result<String> {
    Ok(json::game(&with_registry(|registry| registry.read_pgn(text))?))
}
