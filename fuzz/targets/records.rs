//! Any bytes are cut into records and replayed. A game that replays is written as PGN that gives the same moves.

#![no_main]

use qigen_records::{Records, pgn, replay};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, bytes)) = data.split_first() else { return };
    let scribe = &qigen_fuzz::SCRIBES[usize::from(first) % 4];
    for record in Records::new(bytes, None, scribe.characters().collect()).take(4) {
        let record = record.unwrap();
        match replay(&record, scribe, None) {
            Err(failure) => assert!(!failure.fault(scribe).cause.is_empty()),
            Ok(played) => {
                let text = pgn::write(&record, &played, scribe, scribe.notation("coordinates").unwrap());
                let again = Records::new(text.as_bytes(), None, Vec::new()).next().unwrap().unwrap();
                let again = replay(&again, scribe, None)
                    .unwrap_or_else(|failure| panic!("{text}\n{:?}", failure.fault(scribe)));
                assert_eq!(again.game.moves(), played.game.moves(), "{text}");
            }
        }
    }
});
