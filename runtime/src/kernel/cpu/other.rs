//! The proofs on any processor but an x86-64.

use super::Cpu;
use crate::Move;
use crate::kernel::blade::{Blade, WIDTH};

/// No processor of this architecture has these instructions, so there is no such value.
#[derive(Clone, Copy, Debug)]
pub enum Bmi2 {}

impl Bmi2 {
    /// Finds no proof, on any processor of this architecture.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn extract(self, _word: u64, _mask: u64) -> u64 {
        match self {}
    }

    pub(crate) fn choose(self, _blade: &Blade, _chosen: u8, _base: u32) -> [Move; WIDTH] {
        match self {}
    }
}

impl Cpu for Bmi2 {}

/// A processor that counts bits. AArch64 and WebAssembly always do, and elsewhere the compiler does it well enough.
#[derive(Clone, Copy, Debug)]
pub struct Popcnt(());

impl Popcnt {
    /// The proof, which every processor of this architecture has.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

impl Cpu for Popcnt {}
