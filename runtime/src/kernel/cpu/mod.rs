//! The choice between the instructions that every processor has and the faster ones that this one may have.
//!
//! To run an instruction that the processor lacks is undefined behaviour. So each set of instructions has a *proof*: a
//! type of no size, whose only constructor is `detect`. A function that is handed one may use those instructions
//! without asking again, and code that is generic over [`Cpu`] is compiled once for each.
//!
//! | Proof | Processors | An index is packed by | A set is counted by | A list is written |
//! |---|---|---|---|---|
//! | [`Bmi2`] | x86-64 with a fast PEXT | PEXT | POPCNT | eight moves at a time |
//! | [`Popcnt`] | Nearly all others | multiplication | one instruction | move by move |
//! | [`Portable`] | Any | multiplication | listing it | move by move |

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(not(target_arch = "x86_64"), path = "other.rs")]
mod architecture;

pub use self::architecture::{Bmi2, Popcnt};

/// A proof that some set of instructions may be used.
pub trait Cpu: Copy {
    /// This proof as a [`Bmi2`], or `None` if it is a weaker one. The optimiser knows the answer from the type.
    #[inline(always)]
    fn bmi2(self) -> Option<Bmi2> {
        None
    }

    /// Calls `work` in a function of its own, which is compiled for these instructions. They reach only what is inlined
    /// into it, so mark the closure `#[inline(always)]`.
    ///
    /// The two references are parameters, and not captured, so that the optimiser knows that they do not overlap.
    #[inline(never)]
    fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
        work(input, output)
    }
}

/// The proof that any processor has, since it allows no special instruction.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {}
