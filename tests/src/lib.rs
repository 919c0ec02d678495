//! The library guide, whose examples run as this crate's. The other tests are in `it/` and `cli/`.

#![doc = include_str!("../../docs/library.md")]
