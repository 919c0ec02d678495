//! What a neural network needs of a game: a fixed number for each move, and a position as planes of numbers.

use std::collections::HashSet;
use std::fmt::Write;

use qigen_library::{Planes, Ruleset};
use qigen_runtime::Position;

use crate::support::{BUNDLED, ODD, Scatter, bundled_position, files, in_parallel, loader, random_game};

/// A hash of some texts. It is FNV-1a, written out here so that no release of a dependency can change it.
fn fingerprint(texts: &[String]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    texts.join(" ").bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

/// Users' networks rest on these. A line may change only if its game's moves have.
#[test]
fn the_numbers_of_the_bundled_games_stay_as_they_are() {
    let mut table = String::new();
    for game in BUNDLED.iter() {
        let rules = Ruleset::from(loader().load_name(&game.name).unwrap());
        let texts = rules.move_numbering().unwrap().texts();
        let planes = Planes::new(rules.description()).names().map(str::to_owned).collect::<Vec<_>>();
        write!(table, "{}: {} moves {:016x}", game.name, texts.len(), fingerprint(texts)).unwrap();
        writeln!(table, ", {} planes {:016x}", planes.len(), fingerprint(&planes)).unwrap();
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("numbering", table);
    });
}

#[test]
fn each_legal_move_has_a_number_of_its_own() {
    let bundled = BUNDLED.iter().map(|game| (game, loader().load_name(&game.name).unwrap()));
    let odd = ODD.iter().zip(files("games")).map(|(game, path)| (game, loader().load_path(path).unwrap()));
    in_parallel(&bundled.chain(odd).collect::<Vec<_>>(), |(game, loaded)| {
        let rules = Ruleset::from(loaded.clone());
        let numbering = rules.move_numbering().unwrap();
        let scatter = Scatter::new(&game.interpreter);
        let mut rng = fastrand::Rng::with_seed(3);
        let fens = (0..game.scaled(30)).map(|_| scatter.fen(&mut rng, 12));
        let scattered = fens.filter_map(|fen| Position::from_fen(game.fastest().clone(), &fen).ok());
        for position in random_game(game.fastest(), 1, game.scaled(60)).chain(scattered) {
            let mut numbers = HashSet::new();
            for mv in position.legal_moves() {
                let number = numbering.number(mv).unwrap_or_else(|| panic!("{position:?}: {}", position.spell(mv)));
                assert_eq!(numbering.texts()[number], position.spell(mv), "{position:?}");
                numbers.insert(number);
            }
            assert_eq!(numbering.legal_mask(&position).iter().filter(|&&is_legal| is_legal).count(), numbers.len());
        }
    });
}

#[test]
fn the_numbers_do_not_depend_on_how_the_rules_are_written() {
    let text = "variant reworded extends chess\nformat 2\nremove queen's walk\n\
                piece queen { slant: slide diagonal\n straight-on: slide orthogonal }";
    let [usual, reworded] = [Ruleset::named("chess"), Ruleset::from_text("reworded.rules", text)].map(Result::unwrap);
    assert_eq!(usual.move_numbering().unwrap().texts(), reworded.move_numbering().unwrap().texts());
}

#[test]
fn planes_hold_pieces_marks_hands_and_counters() {
    let position = bundled_position("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K2R[PPn] b K - 7 9");
    let planes = Planes::new(position.description());
    let numbers = planes.of(&position);
    let plane = |name| numbers.chunks(64).nth(planes.names().position(|known| known == name).unwrap()).unwrap();
    let ones = |name| (0..64).filter(|&square| plane(name)[square] == 1.0).collect::<Vec<_>>();
    assert_eq!(["white queen", "black king", "unmoved", "changed"].map(ones), [[0], [60], [7], [0]]);
    for (name, value) in [
        ("white pawn in hand", 2.0),
        ("black pawn in hand", 0.0),
        ("second side to move", 1.0),
        ("halfmove clock", 7.0),
    ] {
        assert_eq!(plane(name), [value; 64], "{name}");
    }
    assert_eq!(numbers.len(), planes.shape().iter().product::<usize>());
}
