//! Any word is read as a move or refused with a cause. A move that is read can be written in each notation, and read back.

#![no_main]

use qigen_records::Numbering;

const NUMBERINGS: [Numbering; 3] = [Numbering::RanksFromOne, Numbering::RanksFromZero, Numbering::ByFile];
/// So many words of an input are played.
const WORDS: usize = 16;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((codec, text)) = qigen_fuzz::game_and_text(data) else { return };
    // The byte that chose the game chooses the numbering too, by its upper half.
    let numbering = NUMBERINGS[usize::from(data[0] >> 4) % NUMBERINGS.len()];
    let mut position = codec.variant().start();
    for word in text.split(' ').take(WORDS) {
        drop(position.parse_move(word));
        let mv = match codec.read(&position, word, numbering) {
            Ok(mv) => mv,
            Err(cause) => {
                assert!(!cause.is_empty());
                return;
            }
        };
        for notation in codec.notations() {
            let written = codec.write(&position, mv, notation);
            assert_eq!(codec.read(&position, &written, Numbering::of(notation)), Ok(mv), "{written}");
        }
        position.play(mv).unwrap();
    }
});
