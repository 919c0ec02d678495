//! The proofs on an x86-64 processor, and the instructions that they allow.

use std::arch::x86_64::{__cpuid, __m128i, __m256i, _pext_u64};
use std::arch::x86_64::{_mm256_add_epi32, _mm256_broadcastsi128_si256, _mm256_set1_epi32, _mm256_shuffle_epi8};
use std::mem::transmute;
use std::sync::atomic::{AtomicU8, Ordering};

use super::Cpu;
use crate::Move;
use crate::kernel::blade::{Blade, WIDTH};
use crate::kernel::bytes::Aligned;

/// A processor with POPCNT, BMI1, BMI2 and AVX2, whose PEXT is fast.
#[derive(Clone, Copy, Debug)]
pub struct Bmi2(());

/// Whether there may be a [`Bmi2`], as one of the three values below. Threads that race to probe store the same answer.
static FEATURES: AtomicU8 = AtomicU8::new(UNKNOWN);
const UNKNOWN: u8 = 0;
const ABSENT: u8 = 1;
const PRESENT: u8 = 2;

/// The bytes of a vector of moves.
type Vector = [u8; WIDTH * size_of::<Move>()];

/// For each choice among a blade's entries: the shuffle that brings the chosen ones to the front, and widens each from
/// two bytes to the four of a move.
static SHUFFLES: Aligned<[Vector; 1 << WIDTH]> = Aligned(shuffles());

impl Bmi2 {
    /// The proof, or `None` if the processor falls short or the environment variable `QIGEN_PORTABLE` is set.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        let found = FEATURES.load(Ordering::Relaxed);
        (found == PRESENT || found == UNKNOWN && probe()).then_some(Self(()))
    }

    /// The bits of `word` that `mask` selects, packed together at the low end.
    #[inline(always)]
    pub(crate) fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: only `detect` makes a `Bmi2`, after it has found the feature.
        unsafe { _pext_u64(word, mask) }
    }

    /// The entries of a blade whose bits are set in `chosen`, in order, each as a move with `base` added to it. The
    /// rest of the array is filler.
    #[inline(always)]
    pub(crate) fn choose(self, blade: &Blade, chosen: u8, base: u32) -> [Move; WIDTH] {
        // SAFETY: only `detect` makes a `Bmi2`, after it has found AVX2. Any bits are a valid vector, or valid moves.
        unsafe {
            // A shuffle cannot cross the middle of a vector, so each half gets a copy of the blade.
            let entries = _mm256_broadcastsi128_si256(transmute::<Blade, __m128i>(*blade));
            let shuffle = transmute::<Vector, __m256i>(SHUFFLES.0[usize::from(chosen)]);
            let moves = _mm256_add_epi32(_mm256_shuffle_epi8(entries, shuffle), _mm256_set1_epi32(base.cast_signed()));
            transmute::<__m256i, [Move; WIDTH]>(moves)
        }
    }
}

impl Cpu for Bmi2 {
    #[inline(always)]
    fn bmi2(self) -> Option<Bmi2> {
        Some(self)
    }

    #[inline(always)]
    fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
        // SAFETY: only `detect` makes a `Bmi2`, after it has found the features.
        unsafe { call_with_bmi2(input, output, work) }
    }
}

/// A processor with POPCNT, as all have had since about 2009.
#[derive(Clone, Copy, Debug)]
pub struct Popcnt(());

impl Popcnt {
    /// The proof, or `None` if the processor lacks the instruction.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("popcnt").then_some(Self(()))
    }
}

impl Cpu for Popcnt {
    #[inline(always)]
    fn call<I, O, R>(self, input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
        // SAFETY: only `detect` makes a `Popcnt`, after it has found the feature.
        unsafe { call_with_popcnt(input, output, work) }
    }
}

#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
#[inline(never)]
fn call_with_bmi2<I, O, R>(input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
    work(input, output)
}

#[target_feature(enable = "popcnt")]
#[inline(never)]
fn call_with_popcnt<I, O, R>(input: &I, output: &mut O, work: impl FnOnce(&I, &mut O) -> R) -> R {
    work(input, output)
}

/// Asks the processor whether there may be a [`Bmi2`], and keeps the answer in [`FEATURES`].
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

/// Whether PEXT runs in microcode, and so is slower than multiplying. It does on AMD's processors before Zen 3, and on
/// Hygon's copies of them.
#[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer versions of Rust")]
fn has_slow_pext() -> bool {
    const VENDOR_LEAF: u32 = 0;
    const SIGNATURE_LEAF: u32 = 1;
    const ZEN_3_FAMILY: u32 = 0x19;

    // SAFETY: every x86-64 processor has CPUID, with these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(VENDOR_LEAF), __cpuid(SIGNATURE_LEAF)) };
    // EBX has the first four letters of "AuthenticAMD" or "HygonGenuine".
    let is_amd = matches!(&vendor.ebx.to_le_bytes(), b"Auth" | b"Hygo");
    // The family is the sum of two fields of EAX: bits 8 to 11, and bits 20 to 27.
    let base_family = signature.eax >> 8 & 0xf;
    let extended_family = signature.eax >> 20 & 0xff;
    is_amd && base_family + extended_family < ZEN_3_FAMILY
}

/// Computes [`SHUFFLES`]. Byte `i` of a shuffle says which byte of the blade goes to byte `i` of the result.
const fn shuffles() -> [Vector; 1 << WIDTH] {
    /// In a shuffle, this asks for a zero. Any lower number asks for that byte of the blade.
    const ZERO: u8 = 0x80;
    let mut shuffles = [[ZERO; _]; _];
    let mut chosen = 0;
    while chosen < shuffles.len() {
        let mut left = chosen;
        let mut place = 0;
        while left != 0 {
            let entry = left.trailing_zeros() as u8;
            shuffles[chosen][place] = 2 * entry;
            shuffles[chosen][place + 1] = 2 * entry + 1;
            left &= left - 1;
            place += size_of::<Move>();
        }
        chosen += 1;
    }
    shuffles
}
