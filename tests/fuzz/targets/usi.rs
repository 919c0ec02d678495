//! Any bytes after the opening of a line of USI.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    qigen_fuzz::check_records(&[b"position ", data].concat(), qigen_fuzz::codec_of("shogi"));
});
