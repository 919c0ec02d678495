//! Any bytes after the opening of CSA.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    qigen_fuzz::check_records(&[b"V2.2\n", data].concat(), qigen_fuzz::codec_of("shogi"));
});
