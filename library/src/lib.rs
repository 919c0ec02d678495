//! All that a program needs around a game's moves: notations, records, numbers for a network, and the rulebook.
//!
//! A [`Ruleset`] is a game that has been loaded. The types for playing it are in `qigen-runtime`.
//!
//! ```
//! use qigen_library::Ruleset;
//!
//! let xiangqi = Ruleset::named("xiangqi")?;
//! let start = xiangqi.variant().start();
//! let mv = xiangqi.read_move(&start, None, "炮二平五")?;
//! assert_eq!(start.spell(mv), "h3e3");
//! assert_eq!(xiangqi.write_move(&start, None, mv, "wxf")?, "C2=5");
//! # Ok::<(), qigen_library::Error>(())
//! ```

#![deny(missing_docs)]

#[allow(missing_docs, reason = "it has items for `internal`")]
mod board;
mod diff;
mod error;
mod ini;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod line;
#[allow(missing_docs, reason = "it has items for `internal`")]
mod move_text;
mod numbering;
mod planes;
mod records;
mod ruleset;
mod sources;
mod work;

pub use diff::{Change, Diff, Witness};
pub use error::{Error, ErrorKind};
pub use numbering::MoveNumbering;
pub use planes::Planes;
#[doc(no_inline)]
pub use qigen_loader::{Diagnostic, Severity};
pub use records::{RecordedGame, RecordedGames};
pub use ruleset::Ruleset;

/// What the Python and JavaScript packages need besides. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use qigen_records::Ply;

    pub use crate::board::{Board, Reading, result_text, usual_game};
    pub use crate::ini::{diagnostics_of, error_of_faults};
    pub use crate::line::{MoveNumbers, WriteMoves, write_line};
    pub use crate::move_text::MoveText;
    pub use crate::ruleset::loader as bundled_loader;
    pub use crate::work::{bounded, check_length};
}
