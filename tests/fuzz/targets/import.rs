//! Each section of any text is refused with a cause, or converted to a file that `check` accepts, and that means the
//! same as the section's whole game.

#![no_main]

use qigen_import::Form;
use qigen_rules_dsl::{Library, Source};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(text) = str::from_utf8(data) else { return };
    let library = Library { is_confined: true, ..Library::new(qigen_variants::FILES) };
    let load = |text: String| {
        let (rules, report) = qigen_interpreter::load(&library, &Source::Text("fuzz.rules".into(), text));
        rules.unwrap_or_else(|| panic!("{report}"))
    };
    let import = |form| qigen_import::import(text, qigen_variants::FILES, form).map(|(imports, _)| imports);
    let (Ok(children), Ok(wholes)) = (import(Form::Differences), import(Form::Standalone)) else { return };
    for (child, whole) in children.into_iter().zip(wholes) {
        match (child.result, whole.result) {
            (Err(faults), Err(_)) => assert!(!faults.is_empty()),
            (Ok(text), Ok(whole)) if child.parent.is_none() || child.has_bundled_parent => {
                assert!(qigen_diff::is_same([load(text).model(), load(whole).model()]));
            }
            // Its parent is another section, which is not there to be loaded.
            (Ok(_), Ok(_)) => {}
            (Ok(_), Err(_)) | (Err(_), Ok(_)) => panic!("only one form of [{}] converts", child.name),
        }
    }
});
