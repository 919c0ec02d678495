//! The odd games in `games/`, compiled. They keep the compiler from leaning on the shape of any real one.

#![deny(warnings)]

include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));

/// The library guide, whose examples run as this item's.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryGuide;
