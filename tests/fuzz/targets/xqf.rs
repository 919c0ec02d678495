//! Any bytes after the opening of an XQF file.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    qigen_fuzz::check_records(&[b"XQ", data].concat(), qigen_fuzz::codec_of("xiangqi"));
});
