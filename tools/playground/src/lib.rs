//! The server of the playground: a page on which a rule file is edited and played.
//!
//! The page holds all the state: the text, and the game so far. The [`Server`] holds at most one [`Document`], and
//! plays no rule itself. It hands each question to a process of its own, which it can kill. There the crate
//! `qigen-playground-service` answers it.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod assets;
mod document;
mod guard;
mod parents;
mod refusal;
mod routes;
mod server;
mod workers;

pub use assets::Manual;
pub use document::Document;
pub use routes::{MAX_BODY_BYTES, Offer};
pub use server::Server;
pub use workers::Workers;
