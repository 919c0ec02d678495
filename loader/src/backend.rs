//! The ways to run a game.

use std::fmt;

/// A way to run a game, from the fastest to the slowest. All give the same moves, results and hashes, but each may list
/// the moves in an order of its own.
///
/// It is written as `generated`, `plan` or `interpreter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Rust that was generated from the rule file, and compiled into the program.
    Generated,
    /// The compiler's plan, run as data. It needs no build.
    Plan,
    /// The interpreter, which defines the language, and is hundreds of times slower.
    Interpreter,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generated => "generated",
            Self::Plan => "plan",
            Self::Interpreter => "interpreter",
        })
    }
}
