//! Compiles the games that only the tests play.

fn main() {
    qigen_build::compile_dir("games");
}
