//! Each file in `diagnostics/` is named after the code that it shows, and has a snapshot of its exact text.

use qigen_rules_dsl::Source;

use crate::support::{BUNDLED, check, files, library};

#[test]
fn fixtures() {
    for file in files("diagnostics") {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let (_, report) = qigen_interpreter::load(&library(), &Source::File(file));
        let code = name.split('.').next().unwrap();
        assert!(report.diagnostics.iter().any(|diagnostic| diagnostic.code == code), "{name} gives\n{report}");
        insta::with_settings!({ snapshot_path => "snapshots/diagnostics", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, report.to_string().replace('\\', "/"));
        });
    }
}

#[test]
fn the_bundled_files_give_no_warning() {
    for game in BUNDLED.iter() {
        let (_, report) = qigen_interpreter::load(&library(), &library().bundled(&game.name).unwrap());
        assert!(report.diagnostics.is_empty(), "{report}");
    }
}

#[test]
fn what_is_too_large_is_refused_and_overflows_nothing() {
    let doubling: String = (0..40).map(|n| format!("zone z-{n} = z-{0} & piece | z-{0}\n", n + 1)).collect();
    let deep: String = (0..700).map(|n| format!("zone z-{n} = not z-{}\n", n + 1)).collect();
    for body in [
        format!("zone z = {}a1{}", "(".repeat(5000), ")".repeat(5000)),
        format!("zone z = {}a1", "not ".repeat(5000)),
        format!("zone z = {}a1", "not ".repeat(900)),
        doubling + "zone z-40 = a1",
        deep + "zone z-700 = a1",
        "piece horse { walk: slide advancing then slide retreating then slide advancing }".to_owned(),
        (0..70).map(|n| format!("piece kind-{n}\n")).collect(),
        (0..40).map(|n| format!("forbid old-{n}: was (count(piece) = {n})\n")).collect(),
    ] {
        let report = check(&format!("variant sample extends xiangqi\n{body}"));
        assert!(report.diagnostics.iter().any(|diagnostic| diagnostic.code == "limit"), "{report}");
    }
}

#[test]
fn the_right_name_is_suggested_among_many_long_ones_that_are_alike() {
    let name = |number: usize| format!("{0}-{number:03}-{0}", "long".repeat(12));
    let declared: String = (0..900).map(|number| format!("zone {} = a1\n", name(number))).collect();
    let misspelt = |number: usize| name(number).replacen("long-", "lung-", 1);
    let uses: String = (0..20).map(|n| format!("forbid rule-{n}: {} | {}\n", misspelt(n * 41), name(n * 41))).collect();
    let report = check(&format!("variant sample extends xiangqi\n{declared}{uses}"));
    let errors = report.diagnostics.iter().filter(|found| found.code == "unknown-name");
    let helps: Vec<&str> = errors.map(|error| &*error.help).collect();
    assert_eq!(helps, Vec::from_iter((0..20).map(|n| format!("did you mean `{}`?", name(n * 41)))));
}

#[test]
fn the_longest_statement_may_be_one_chain() {
    for (operand, operator, tail) in [("a1", "|", ""), ("horse", "&", ""), ("1", "+", "> 9")] {
        let chain = vec![operand; 490].join(operator);
        let report = check(&format!("variant sample extends xiangqi\nclaim long: {chain} {tail} -> draw"));
        assert!(!report.has_errors(), "{report}");
    }
}
