//! Makes up a rule file for each seed in `QIGEN_RANDOM_SEEDS`, such as `0..300`, and compiles them.

#[expect(dead_code, reason = "only the tests ask which patterns a game uses")]
mod author;
mod seeds;

use std::path::PathBuf;
use std::{env, fs};

use qigen_rules_dsl::{Library, Source};

fn main() {
    println!("cargo::rerun-if-env-changed=QIGEN_RANDOM_SEEDS");
    let seeds = seeds::from_environment("QIGEN_RANDOM_SEEDS", 0..4);
    // The tests read the files back from this folder, so none may be left from a build with other seeds.
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("rules");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    let sources = seeds.map(|seed| {
        let text = author::game(seed).text;
        fs::write(folder.join(format!("{seed}.rules")), &text).unwrap();
        Source::Text(format!("{seed}.rules").into(), text)
    });
    qigen_build::compile(&Library::default(), sources);
}
