//! What follows from a model without a move being played.

mod budget;
mod effects;
mod endings;
mod lints;
mod move_bound;
mod reach;
mod routes;
mod seats;
mod sketch;
mod turns;

pub(crate) use budget::{Budget, Excess, MAX_ROUTES, MAX_WAYS};
pub(crate) use lints::lint;
pub use move_bound::MoveBound;
pub use reach::Reach;
pub(crate) use reach::harmless;
pub use routes::sight_lines;
pub(crate) use routes::{bound_ways, expand, narrow, with_landings};
