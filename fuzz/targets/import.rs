//! Each section of any text is converted to a file that `check` accepts, or refused with a cause.

#![no_main]

use qigen_rules_dsl::{Library, Source};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(text) = str::from_utf8(data) else { return };
    let library = Library { is_confined: true, ..Library::new(qigen_variants::FILES) };
    for import in qigen_import::import(text, qigen_variants::FILES).unwrap().0 {
        match import.result {
            Err(faults) => assert!(!faults.is_empty()),
            Ok(text) if import.parent.is_none() || import.has_bundled_parent => {
                let (rules, report) = qigen_interpreter::load(&library, &Source::Text("fuzz.rules".into(), text));
                assert!(rules.is_some(), "{report}");
            }
            Ok(_) => {}
        }
    }
});
