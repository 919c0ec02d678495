//! Compiles each rule file in `rules/` into a module.

fn main() {
    qigen_build::compile_dir("rules");
}
