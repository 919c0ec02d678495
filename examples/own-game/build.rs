fn main() {
    qigen_build::compile_dir("rules");
}
