//! Compiles the bundled rule files that the features select, and every file outside the families.

use qigen_build::Selection;

/// The folders of `variants/`, each of which has a feature of its name in `Cargo.toml`.
const FAMILIES: [&str; 8] = ["xiangqi", "chess", "shogi", "makruk", "fairy", "army", "large", "other"];

fn main() {
    let left_out: Vec<&str> = FAMILIES.into_iter().filter(|family| !has_feature(family)).collect();
    qigen_build::compile_bundled(&Selection { left_out: &left_out, is_for_command: has_feature("command") });
}

fn has_feature(name: &str) -> bool {
    std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some()
}
