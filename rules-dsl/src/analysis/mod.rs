//! What follows from a model without a move being played.
//!
//! | Job | Modules |
//! |---|---|
//! | Spelling paths out for the resolver, within a bound | `routes`, `budget` |
//! | Where each piece could ever stand | `reach` |
//! | What may stand where around one move | `occupancy` |
//! | Errors and warnings that need the whole model | `lints`, which calls `spellings`, `effects`, `idle`, `endings`, `both_sides` and `turns` |

mod both_sides;
mod budget;
mod effects;
mod endings;
mod idle;
mod lints;
mod move_bound;
mod occupancy;
mod reach;
mod routes;
mod spellings;
mod turns;

pub(crate) use budget::{Budget, Excess, MAX_ROUTES, MAX_WAYS};
pub(crate) use lints::lint;
pub use move_bound::MoveBound;
pub use reach::Reach;
pub(crate) use reach::harmless;
pub use routes::sight_lines;
pub(crate) use routes::{bound_ways, expand, narrow, with_landings};
