//! Writes the JavaScript that calls a module, and the module to go with it.
//!
//! The command `wasm-bindgen` does the same, but refuses a module that was built with another version of it. As a
//! library, it gets its version from the same lock file, and nobody has to install it.

use anyhow::{Result, bail};
use walrus::ir::{Instr, Unreachable};
use walrus::{Function, FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

/// The standard library's functions that only begin a panic, by a part of their names.
const PANICS: [&str; 8] = [
    "core::panicking::",
    "::unwrap_failed",
    "::expect_failed",
    "::slice_index_fail",
    "::slice_error_fail",
    "::len_mismatch_fail",
    "::panic_already_",
    "::panic_on_ord_violation",
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("give the built module, and the folder to write to") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    trap_at_once(output.wasm_mut());
    name_by_likeness(output.wasm_mut());
    output.emit(folder)
}

/// Replaces the body of each function that begins a panic by a trap.
///
/// A panic ends in a trap anyway, and nothing can print its message. Without the message, the optimiser can drop all
/// that builds it.
fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let name = bare_name(function);
        let FunctionKind::Local(body) = &mut function.kind else { continue };
        if PANICS.iter().any(|part| name.contains(part)) {
            let entry = body.entry_block();
            body.block_mut(entry).instrs = vec![(Instr::Unreachable(Unreachable {}), Default::default())];
        }
    }
}

/// Names each function so that similar ones sort together.
///
/// The optimiser puts the functions in the order of their names, and then drops those. Gzip looks back only 32 KiB, so
/// it gains much if the copies of a generic function stand together, by size.
fn name_by_likeness(module: &mut Module) {
    for (index, function) in module.funcs.iter_mut().enumerate() {
        let FunctionKind::Local(body) = &function.kind else { continue };
        function.name = Some(format!("{} {:08} {index}", bare_name(function), body.size()));
    }
}

/// Returns a function's name without its type arguments, and without the hashes of crates: `<alloc::vec::Vec>::push`.
fn bare_name(function: &Function) -> String {
    // The arrow of a function type closes no bracket.
    let name = function.name.as_deref().unwrap_or_default().replace("->", "");
    // The brackets that open a name hold the type whose method it is.
    let mut kept_depth = usize::from(name.starts_with('<'));
    let mut depth = 0_usize;
    let mut bare = String::new();
    for letter in name.chars() {
        if matches!(letter, '<' | '[') {
            depth += 1;
        }
        if depth <= kept_depth {
            bare.push(letter);
        }
        if matches!(letter, '>' | ']') {
            depth = depth.saturating_sub(1);
        }
        // Once those first brackets have closed, nothing in brackets is kept.
        kept_depth = kept_depth.min(depth);
    }
    bare
}
