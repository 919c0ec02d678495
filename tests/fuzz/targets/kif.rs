//! Any bytes after the opening of KIF or KI2.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    qigen_fuzz::check_records(&[b"#KIF\n", data].concat(), qigen_fuzz::codec_of("shogi"));
});
