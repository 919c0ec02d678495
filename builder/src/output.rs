//! The files that a build generates.
//!
//! | Under `OUT_DIR/qigen/` | What it holds |
//! |---|---|
//! | `mod.rs` | What the user's crate includes: a module for each game, and the tables |
//! | `games/NAME.rs` | One game's code |
//! | `tables/NAME.bin` | One table. It is named by its content, so games share it |

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use qigen_codegen::module_names;
use qigen_interpreter::Interpreter;
use qigen_plan::Plan;

use crate::parallel;

const GAMES: &str = "games";
const TABLES: &str = "tables";

/// The content of each file, by its whole path.
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Generates the code of the games into a folder.
///
/// A file that is already right is not touched, so that Cargo sees no change in it. Those of earlier builds that no
/// game needs any more are deleted.
pub fn write_all(games: &BTreeMap<String, Interpreter>, out: &Path) -> io::Result<()> {
    let files = generate(games, out);
    for folder in [GAMES, TABLES].map(|folder| out.join(folder)) {
        fs::create_dir_all(&folder)?;
        remove_others(&folder, &files)?;
    }
    for (path, bytes) in &files {
        if fs::read(path).ok().as_ref() != Some(bytes) {
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}

/// The path and the bytes of each file that the games need under `out`. Nothing is written yet.
fn generate(games: &BTreeMap<String, Interpreter>, out: &Path) -> Files {
    let names: Vec<&str> = games.keys().map(String::as_str).collect();
    let games: Vec<&Interpreter> = games.values().collect();
    let modules = parallel::map(&games, |game| qigen_codegen::module(&Plan::new(game.model())));

    let mut files = Files::new();
    let mut tables = BTreeMap::new();
    // Equal generators are compiled once. By a generator's code: the first module that has it.
    let mut owners: BTreeMap<String, String> = BTreeMap::new();
    for (name, module) in module_names(&names).into_iter().zip(modules) {
        let owner = owners.entry(module.generator.clone()).or_insert_with(|| name.clone());
        let rust = if *owner == name { module.rust() } else { module.rust_borrowing(owner) };
        files.insert(out.join(format!("{GAMES}/{name}.rs")), rust.into_bytes());
        tables.extend(module.tables);
    }
    files.insert(out.join("mod.rs"), qigen_codegen::index(&names, &tables).into_bytes());
    for (name, table) in &tables {
        files.insert(out.join(format!("{TABLES}/{name}.bin")), table.bytes().to_vec());
    }
    files
}

/// Deletes each file of a folder that is not one of those to keep.
fn remove_others(folder: &Path, keep: &Files) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !keep.contains_key(&path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
