//! Loads a game at run time: a name, a path or a text goes in, and a [`Variant`] or diagnostics come out.
//!
//! ```
//! use qigen_loader::Loader;
//!
//! let loader = Loader::new();
//! assert_eq!(loader.load_name("janggi")?.variant().start().count_moves(), 32);
//!
//! let text = "variant slow extends xiangqi\npiece chariot { walk: step orthogonal }";
//! assert_eq!(loader.load_text("slow.rules", text)?.variant().start().count_moves(), 42);
//! # Ok::<(), qigen_loader::Error>(())
//! ```
//!
//! The games that come with qigen are the default feature `bundled`. The types for playing are in `qigen-runtime`.

#![deny(missing_docs)]

mod backend;
mod diagnostic;
mod error;
mod loaded;
mod loader;

pub use backend::Backend;
pub use diagnostic::{Diagnostic, Severity};
pub use error::Error;
pub use loaded::Loaded;
pub use loader::Loader;
#[doc(no_inline)]
pub use qigen_runtime::Variant;
