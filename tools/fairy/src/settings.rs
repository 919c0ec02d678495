//! The engine's options. A program may set any of them, but none bears on what is answered here.

use qigen_library::{Error, ErrorKind};
use qigen_text::excerpt;

/// The names of Fairy-Stockfish's UCI options.
const NAMES: [&str; 25] = [
    "usemillisec",
    "Debug Log File",
    "Threads",
    "Hash",
    "Clear Hash",
    "Ponder",
    "MultiPV",
    "Skill Level",
    "Move Overhead",
    "Slow Mover",
    "nodestime",
    "UCI_Chess960",
    "UCI_Variant",
    "UCI_AnalyseMode",
    "UCI_LimitStrength",
    "UCI_Elo",
    "UCI_ShowWDL",
    "SyzygyPath",
    "SyzygyProbeDepth",
    "Syzygy50MoveRule",
    "SyzygyProbeLimit",
    "Use NNUE",
    "EvalFile",
    "TsumeMode",
    "VariantPath",
];

/// Refuses a name that Fairy-Stockfish does not know, in any case.
pub fn check_option(name: &str) -> Result<(), Error> {
    if NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Argument, format!("No such option '{}'", excerpt(name))))
}
