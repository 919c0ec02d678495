//! What the fuzz targets share: some games, and the check of a file of records.
//!
//! Each target in `targets/` opens with what must hold for any input. Those for one format of records put its opening
//! before the input, since the fuzzer would seldom hit upon it.

use std::sync::OnceLock;

use qigen_plan::Plan;
use qigen_records::write::{kif, pgn};
use qigen_records::{MoveCodec, Records, Replay, replay};
use qigen_rules_dsl::Library;

/// Between them, these have many mechanisms and notations.
const GAMES: [&str; 14] = [
    "xiangqi",
    "janggi",
    "chess",
    "shogi",
    "crazyhouse",
    "chess960",
    "3check",
    "seirawan",
    "duck",
    "makruk",
    "cambodian",
    "omega",
    "ataxx",
    "xiangqi-promotion",
];
/// How many of the games have formats of records of their own. They stand first.
pub const GAMES_WITH_FORMATS: usize = 4;
/// So many records of a file are replayed.
const RECORDS: usize = 4;

/// The codec of each of [`GAMES`]. A game is loaded when it is first needed, and runs from its plan, since the
/// interpreter would slow the fuzzer.
static CODECS: [OnceLock<MoveCodec>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];

/// What reads and writes the moves of the game at this index of [`GAMES`].
pub fn codec(index: usize) -> &'static MoveCodec {
    CODECS[index].get_or_init(|| {
        let library = Library::new(qigen_variants::FILES);
        let rules = qigen_interpreter::load(&library, &library.bundled(GAMES[index]).unwrap()).0.unwrap();
        MoveCodec::new(qigen_runner::variant(Plan::new(rules.model())), rules.model())
    })
}

/// What reads and writes the moves of a game, which must be one of [`GAMES`].
pub fn codec_of(game: &str) -> &'static MoveCodec {
    codec(GAMES.iter().position(|&name| name == game).unwrap())
}

/// The game that an input's first byte chooses, and the rest as text. Returns `None` if the input is empty or no UTF-8.
pub fn game_and_text(data: &[u8]) -> Option<(&'static MoveCodec, &str)> {
    let (&first, rest) = data.split_first()?;
    Some((codec(usize::from(first) % GAMES.len()), str::from_utf8(rest).ok()?))
}

/// Cuts bytes into records, and replays the first few. One that fails must say why. One that replays is written as PGN,
/// and as KIF if the game has the words for it, and each must give the same start and moves.
pub fn check_records(bytes: &[u8], codec: &MoveCodec) {
    for record in Records::new(bytes, None).take(RECORDS) {
        let record = record.unwrap();
        match replay(&record, codec, None) {
            Err(failure) => assert!(!failure.fault(codec).cause.is_empty()),
            Ok(played) => {
                let coordinates = codec.notation("coordinates").unwrap();
                check_written(&pgn::write(&record, &played, codec, coordinates, "Any"), &played, codec);
                if let Ok(text) = kif::write(&record, &played, codec, |word| word == "平手") {
                    check_written(&text, &played, codec);
                }
            }
        }
    }
}

/// Asserts that a written record replays with the start and the moves of the game that it was written from.
fn check_written(text: &str, played: &Replay, codec: &MoveCodec) {
    let again = Records::new(text.as_bytes(), Some(encoding_rs::UTF_8)).next().unwrap().unwrap();
    let again = replay(&again, codec, None).unwrap_or_else(|failure| panic!("{text}\n{:?}", failure.fault(codec)));
    assert_eq!(again.line.spelt_moves(), played.line.spelt_moves(), "{text}");
    assert_eq!(again.line.start().hash(), played.line.start().hash(), "{text}");
}
