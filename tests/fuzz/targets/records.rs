//! Any bytes as a file of records, which is nearly always read as PGN.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, bytes)) = data.split_first() else { return };
    qigen_fuzz::check_records(bytes, qigen_fuzz::codec(usize::from(first) % qigen_fuzz::GAMES_WITH_FORMATS));
});
