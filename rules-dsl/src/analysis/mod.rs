//! What follows from a model without a move being played.

mod lints;
mod reach;
mod routes;

pub(crate) use lints::lint;
pub use reach::Reach;
pub(crate) use reach::harmless;
pub use routes::{MAX_ROUTES, sight_lines};
pub(crate) use routes::{TooManyRoutes, expand, narrow, with_landings};
