//! The Rust examples of the README and the library guide, which run as this crate's. The other tests are in `it/` and `cli/`.

#[doc = include_str!("../../README.md")]
pub struct Readme;

#[doc = include_str!("../../docs/library.md")]
pub struct LibraryGuide;
