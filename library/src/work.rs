//! The bounds on one call and one game. A stranger's rules may look ahead so far that one position would take hours.

use qigen_runtime::internal::within;

use crate::{Error, ErrorKind};

/// The most steps of work that one call may take, which are some seconds.
const CALL_STEPS: u64 = 400_000_000;
/// The longest game. A ply takes about half a KiB, and WebAssembly cannot recover from running out of memory.
const MAX_PLIES: usize = 100_000;

/// Refuses to let a game of so many plies grow, if it is as long as one may be.
#[inline]
pub fn check_length(plies: usize) -> Result<(), Error> {
    if plies >= MAX_PLIES {
        return Err(Error::new(ErrorKind::Limit, format!("a game has at most {MAX_PLIES} plies")));
    }
    Ok(())
}

/// Returns the result of `play`, unless that takes too many steps. Whatever it has changed must then be thrown away.
#[inline]
pub fn bounded<T>(play: impl FnOnce() -> T) -> Result<T, Error> {
    within(CALL_STEPS, play).ok_or_else(|| Error::new(ErrorKind::Limit, "this position is too much work to play"))
}
