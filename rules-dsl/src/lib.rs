//! Rule files: from text, through the syntax tree, to a checked model, with every mistake as data.
//!
//! [`load`] runs the stages in order. `library` finds and reads a file with its ancestors, [`syntax`] parses each into
//! an [`ast`], `merge` lays each child over its parent, `resolve` turns the result into a [`model`], and [`analysis`]
//! checks that. Each stage adds its findings to one [`Report`], and `blame` then moves those that show in an ancestor
//! to the statement that causes them. [`english`] tells a model's parts in words.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod analysis;
pub mod ast;
mod blame;
mod diagnostic;
mod draft;
mod encoding;
pub mod english;
mod heading;
mod library;
mod loading;
mod merge;
pub mod model;
mod remedy;
mod resolve;
mod slips;
mod source;
pub mod syntax;
mod upgrade;

pub use blame::blame;
pub use diagnostic::{Diagnostic, Report, Severity};
pub use draft::{readable_model, readable_statements};
pub use encoding::{ENCODING_HELP, decode, encode_like};
pub use heading::{Heading, heading};
pub use library::{Bundle, Descent, Library, MAX_LINEAGE, Source, normalised};
pub use loading::{fully_split, load};
pub use merge::{Merged, MergedPiece};
pub use model::Model;
pub use remedy::{Help, Remedy};
pub use resolve::{Builtin, BuiltinSort, DEFAULT_SIDES, builtin_names, builtins};
pub use slips::nearest;
pub use source::{Location, MAX_FILE_BYTES, SourceFile, Sources, Span};
pub use upgrade::upgrade;
