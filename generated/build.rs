//! Compiles every bundled rule file.

fn main() {
    qigen_build::compile_bundled();
}
