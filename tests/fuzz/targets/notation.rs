//! Any word is read as a move or refused with a cause. A move that is read can be written in each notation, and read back.

#![no_main]

use qigen_records::Numbering;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((codec, text)) = qigen_fuzz::game_and_text(data) else { return };
    let numbering =
        [Numbering::RanksFromOne, Numbering::RanksFromZero, Numbering::ByFile][usize::from(data[0] >> 4) % 3];
    let mut position = codec.variant().start();
    for word in text.split(' ').take(16) {
        drop(position.parse_move(word));
        let mv = match codec.read(&position, word, numbering) {
            Ok(mv) => mv,
            Err(cause) => return assert!(!cause.is_empty()),
        };
        for notation in codec.notations() {
            let written = codec.write(&position, mv, notation);
            assert_eq!(codec.read(&position, &written, Numbering::of(notation)), Ok(mv), "{written}");
        }
        position.play(mv).unwrap();
    }
});
