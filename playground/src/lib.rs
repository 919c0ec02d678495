//! The playground: a page on which a rule file is edited and played.
//!
//! The page holds all the state: the text, and the game so far. The [`Server`] holds only the [`Document`], and plays no
//! rule itself. It hands each question to a process of its own, where a [`Desk`] answers it, and which it can kill.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod assets;
mod desk;
mod document;
mod guard;
mod routes;
mod server;
mod workers;

pub use desk::Desk;
pub use document::Document;
pub use server::Server;
pub use workers::Workers;
