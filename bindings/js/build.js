// Builds `dist/`: the WebAssembly module, the JavaScript that calls it, and the package's own code with its types.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
// As much as a native thread has. The parser and the search for a witness recurse.
const STACK_BYTES = 8 * 1024 * 1024;
const MODULE = "native_bg.wasm";

const RUST_FLAGS = [
  `-Clink-arg=-zstack-size=${STACK_BYTES}`,
  "-Ctarget-feature=+simd128",
  // `glue/` reads the functions' names, and only these tell which type a method is of.
  "-Csymbol-mangling-version=v0",
  `--remap-path-prefix=${join(import.meta.dirname, "..", "..")}=`,
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`,
];

// Gzip gains from small functions, and from like ones standing together. `glue/` names them for that.
const OPTIMISER_FLAGS = [
  "-O2",
  "--one-caller-inline-max-function-size=0",
  "--zero-filled-memory",
  // The first KiB is the far end of the stack.
  "--low-memory-unused",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

/**
 * Runs a command, with all its output on standard error. Standard output is left to npm, which prints the name of the
 * package there.
 * @param {string} command
 * @param {string[]} args
 */
function run(command, ...args) {
  execFileSync(command, args, { cwd: import.meta.dirname, stdio: ["ignore", process.stderr, process.stderr] });
}

/**
 * Runs a script with this Node.
 * @param {string} script Its path in `node_modules`.
 * @param {string[]} args
 */
function runTool(script, ...args) {
  run(process.execPath, join(import.meta.dirname, "node_modules", script), ...args);
}

/** @returns {string} The folder that Cargo builds in. */
function targetFolder() {
  const args = ["metadata", "--format-version", "1", "--no-deps"];
  const metadata = execFileSync("cargo", args, { cwd: import.meta.dirname, encoding: "utf8" });
  return JSON.parse(metadata).target_directory;
}

const generated = join(import.meta.dirname, "generated");
const dist = join(import.meta.dirname, "dist");
rmSync(dist, { recursive: true, force: true });

// The flags are for the module alone, and not for `glue/`, which runs natively.
process.env.CARGO_ENCODED_RUSTFLAGS = RUST_FLAGS.join("\x1f");
run("cargo", "build", "--locked", "--release", "--target", TARGET);
delete process.env.CARGO_ENCODED_RUSTFLAGS;

const built = join(targetFolder(), TARGET, "release", "qigen_wasm.wasm");
run("cargo", "run", "--locked", "--package", "qigen-wasm-glue", "--", built, generated);
runTool("typescript/bin/tsc");
runTool("binaryen/bin/wasm-opt", join(generated, MODULE), "--output", join(dist, MODULE), ...OPTIMISER_FLAGS);
for (const file of ["native.js", "native.d.ts"]) cpSync(join(generated, file), join(dist, file));
