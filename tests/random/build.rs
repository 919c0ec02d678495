//! Makes up a rule file for each seed in `QIGEN_RANDOM_SEEDS`, such as `0..300`, and compiles them.

#[expect(dead_code, reason = "only the tests ask which patterns a game uses")]
mod author;

use std::path::PathBuf;
use std::{env, fs};

use qigen_rules_dsl::{Library, Source};

fn main() {
    println!("cargo::rerun-if-env-changed=QIGEN_RANDOM_SEEDS");
    let seeds = env::var("QIGEN_RANDOM_SEEDS").unwrap_or("0..8".to_owned());
    let (first, end) = seeds.split_once("..").expect("QIGEN_RANDOM_SEEDS is a range, such as 0..300");
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("rules");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    let sources = (first.parse().unwrap()..end.parse().unwrap()).map(|seed: u64| {
        let text = author::game(seed).text;
        fs::write(folder.join(format!("{seed}.rules")), &text).unwrap();
        Source::Text(format!("{seed}.rules").into(), text)
    });
    qigen_build::compile(&Library::default(), sources);
}
