//! The stand-in for pyffish and ffish.js, where it needs neither language. `peers/against_pyffish.py` checks its texts.

use qigen_fairy::{Board, FenStyle, Notation, Question, Registry, Verdict};
use qigen_runtime::Side;

use crate::support::in_parallel;

/// Asks all that can be asked of a position. None of it may panic.
fn ask_everything(board: &Board) {
    for count_started in [0, -1, i32::MAX] {
        board.fen(FenStyle { is_sfen: count_started < 0, shows_promoted: true, count_started });
        board.optional_end(count_started).unwrap();
    }
    assert_eq!(board.fog_fen().is_ok(), board.position().description().grid().layers() == 1);
    board.verbose_text().unwrap();
    board.result(true).unwrap();
    board.lacks_material(Side::Second).unwrap();
    board.piece_to_partner();
    board.is_bikjang();
}

/// A FEN with one character changed, added or left out.
fn with_typo(fen: &str, rng: &mut fastrand::Rng) -> String {
    let mut letters: Vec<char> = fen.chars().collect();
    let alphabet: Vec<char> = fen.chars().chain("*~+9é ".chars()).collect();
    let place = rng.usize(..letters.len());
    let any = rng.choice(alphabet).unwrap();
    match rng.u8(..4) {
        0 => _ = letters.remove(place),
        1 => letters.insert(place, any),
        _ => letters[place] = any,
    }
    letters.into_iter().collect()
}

#[test]
fn every_variant_plays_and_reads_its_own_text_back() {
    in_parallel(&Registry::default().names(), |name| {
        let variant = Registry::default().variant(name).unwrap();
        assert_eq!(variant.validate_fen(&variant.start_fen(), false), Verdict::Ok, "{name}");
        let mut rng = fastrand::Rng::with_seed(name.len() as u64);
        let mut board = Board::at_start(variant.clone(), rng.bool()).unwrap();
        for _ in 0..30 {
            let Some(&mv) = rng.choice(board.legal_moves().unwrap()) else { break };
            assert_eq!(board.parse(&board.spell(mv)).unwrap(), mv, "{name}");
            for notation in Notation::ALL {
                assert!(!board.write(mv, notation).unwrap().is_empty());
            }
            board.push(mv).unwrap();

            let fen = board.fen(FenStyle::default());
            let read_back = Board::new(variant.clone(), &fen, board.is_960()).unwrap();
            assert_eq!(read_back.fen(FenStyle::default()), fen, "{name}");

            let typo = with_typo(&fen, &mut rng);
            let is_valid = variant.validate_fen(&typo, false) == Verdict::Ok;
            let read = Board::new(variant.clone(), &typo, false);
            assert!(read.is_ok() || !is_valid, "{name}: {typo}");
            // A FEN that is read need not be legal: the side that has just moved may be in check, and lose its king.
            if let Ok(mut other) = read {
                ask_everything(&other);
                if let Some(&capture) = other.position().captures().first() {
                    other.push(capture).unwrap();
                }
                ask_everything(&other);
            }
        }
    });
}

/// A registry keeps the game of an earlier question, to go on from it. Its answers must be those of a new registry.
#[test]
fn a_kept_game_never_changes_an_answer() {
    let lines = [
        "e2e4 e7e5 g1f3 b8c6",
        "e2e4 e7e5 g1f3 b8c6 f1b5",
        "e2e4 e7e5 g1f3 b8c6 f1c4",
        "e2e4 e7e5 g1f3 b8c6 f1c4 a1a8",
    ];
    let fen_after = |registry: &mut Registry, variant, line: &str| {
        let moves: Vec<&str> = line.split(' ').collect();
        let question = Question { variant, fen: "startpos", moves: &moves, is_960: false };
        registry.answer(question, |board| Ok(board.fen(FenStyle::default()))).ok()
    };
    let mut busy = Registry::default();
    for line in lines.iter().chain(lines.iter().rev()) {
        for variant in ["chess", "3check"] {
            let answer = fen_after(&mut busy, variant, line);
            assert_eq!(answer.is_none(), line.ends_with("a1a8"), "{line}");
            assert_eq!(answer, fen_after(&mut Registry::default(), variant, line), "{line}");
        }
    }
}

#[test]
fn a_bad_section_is_told_and_keeps_only_itself_out() {
    let mut registry = Registry::default();
    let findings = registry.load_config("a.ini", "[good:chess]\npass = true\n[bad:chess]\npas = true\n").unwrap();
    assert_eq!(findings.iter().map(|found| found.line()).collect::<Vec<_>>(), [4]);
    assert!(registry.variant("good").is_ok() && !registry.names().contains(&"bad".to_owned()));
    assert!(registry.variant("bad").err().unwrap().to_string().contains("did you mean `pass`?"));

    // A mended section takes the name. One that is known stays as it is, and is a fault only if it differs.
    assert!(registry.load_config("b.ini", "[bad:good]\n[good:chess]\npass = true\n").unwrap().is_empty());
    assert_eq!(registry.load_config("c.ini", "[good:chess]\n").unwrap().len(), 1);
    for name in ["good", "bad"] {
        assert_eq!(Board::at_start(registry.variant(name).unwrap(), false).unwrap().legal_moves().unwrap().len(), 21);
    }
}

#[test]
fn a_section_harms_no_variant_that_is_there() {
    let mut registry = Registry::default();
    registry.load_rules("a.rules", "variant mine extends xiangqi").unwrap();
    let findings = registry.load_config("a.ini", "[circe:chess]\nmaxRank = many\n[mine:chess]\n").unwrap();
    assert_eq!(findings.iter().map(|found| found.line()).collect::<Vec<_>>(), [2, 3]);
    assert!(registry.variant("circe").is_ok());
    assert!(registry.variant("mine").unwrap().start_fen().starts_with("rnbakabnr"));
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let mut registry = Registry::default();
    let chess = registry.variant("chess").unwrap();
    assert!(Board::new(chess.clone(), &(chess.start_fen() + &" ".repeat(200_000)), false).is_err());
    assert!(registry.load_config("a.ini", &"#\n".repeat(600_000)).is_err());
    assert!(registry.read_pgn("1. e4 -- 2. d4 *").is_err());
    assert!(Board::at_start(registry.variant("alice").unwrap(), false).unwrap().fog_fen().is_err());

    let mut board = Board::at_start(chess, false).unwrap();
    assert!(board.parse("E2E4").is_err());
    let shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(200_000);
    assert_eq!(shuffle.take_while(|text| board.push_text(text).is_ok()).count(), 100_000);
}
