//! The bound on the work of one call. A stranger's rules may look ahead so far that one position would take hours.

use qigen_runtime::internal::within;

use crate::{Error, ErrorKind};

/// Some seconds.
const CALL_STEPS: u64 = 400_000_000;

/// The result of some play, unless it takes too many steps. Whatever it has changed must then be thrown away.
#[inline]
pub fn bounded<T>(play: impl FnOnce() -> T) -> Result<T, Error> {
    within(CALL_STEPS, play).ok_or_else(|| Error::new(ErrorKind::Limit, "this position is too much work to play"))
}
