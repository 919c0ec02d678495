//! The choice between the instructions that every processor has and the faster ones that this one may have.

/// A proof that some set of instructions may be used.
pub trait Cpu: Copy {
    /// The bits of `word` that `mask` selects, packed together at the low end.
    fn extract(self, word: u64, mask: u64) -> u64;

    /// Calls `work` in a function of its own, which is compiled for these instructions. They reach only what is inlined
    /// into it, so mark the closure `#[inline(always)]`.
    ///
    /// The two references are parameters, and not captured, so that the optimiser knows that they do not overlap.
    fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R;
}

/// Any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut packed, mut present) = (0, word & mask);
        while present != 0 {
            let below = !present & (present - 1);
            packed |= 1 << (mask & below).count_ones();
            present &= present - 1;
        }
        packed
    }

    #[inline(never)]
    fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
        work(input, output)
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::Bmi2;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pext_u64};
    use std::sync::atomic::{AtomicU8, Ordering};

    /// An x86-64 processor with POPCNT, BMI1, BMI2 and AVX2, whose PEXT is fast.
    #[derive(Clone, Copy, Debug)]
    pub struct Bmi2(());

    const UNKNOWN: u8 = 0;
    const ABSENT: u8 = 1;
    const PRESENT: u8 = 2;
    static FEATURES: AtomicU8 = AtomicU8::new(UNKNOWN);

    impl Bmi2 {
        /// The proof, unless the processor falls short or the environment variable `QIGEN_PORTABLE` is set.
        #[inline(always)]
        pub fn detect() -> Option<Self> {
            let found = FEATURES.load(Ordering::Relaxed);
            (found == PRESENT || found == UNKNOWN && probe()).then_some(Self(()))
        }
    }

    impl super::Cpu for Bmi2 {
        #[inline(always)]
        fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: only `detect` makes a `Bmi2`, after it has found the feature.
            unsafe { _pext_u64(word, mask) }
        }

        #[inline(always)]
        fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
            // SAFETY: only `detect` makes a `Bmi2`, after it has found the features.
            unsafe { call_with_features(input, output, work) }
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    #[inline(never)]
    fn call_with_features<I, O, R>(input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
        work(input, output)
    }

    #[cold]
    fn probe() -> bool {
        let present = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
            && !has_slow_pext()
            && std::env::var_os("QIGEN_PORTABLE").is_none_or(|value| value.is_empty());
        FEATURES.store(if present { PRESENT } else { ABSENT }, Ordering::Relaxed);
        present
    }

    /// AMD's processors before Zen 3 (family 0x19), and Hygon's copies of them, run PEXT in microcode.
    #[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer versions of Rust")]
    fn has_slow_pext() -> bool {
        // SAFETY: every x86-64 processor has CPUID.
        let (vendor, signature) = unsafe { (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax) };
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_extract_packs_the_selected_bits() {
        assert_eq!(Portable.extract(0b1011_0010, 0b1111_0000), 0b1011);
        assert_eq!(Portable.extract(u64::MAX, 1 << 63 | 1 << 9 | 1), 0b111);
        assert_eq!(Portable.extract(1 << 63 | 2, 1 << 63 | 1 << 9 | 1), 0b100);
        assert_eq!(Portable.extract(u64::MAX, 0), 0);
    }
}
