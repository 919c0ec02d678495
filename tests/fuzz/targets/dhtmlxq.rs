//! Any bytes after the opening of DhtmlXQ.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    qigen_fuzz::check_records(&[b"[DhtmlXQ]\n", data].concat(), qigen_fuzz::codec_of("xiangqi"));
});
