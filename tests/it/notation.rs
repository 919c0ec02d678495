//! Moves in the notations that players use: how each is written, what else is read, and that they read back.

use fastrand::Rng;
use qigen_records::{MoveCodec, Numbering};
use qigen_runtime::{Move, Position, Variant};

use crate::support::{BUNDLED, Backends, Scatter, bundled, bundled_position, every_game, in_parallel, loader};

/// Positions of xiangqi in which a file does not tell pieces apart: five soldiers on one file, several on each of two
/// files for red and then for black, and elephants and advisors in tandem.
const TANDEMS: [&str; 4] = [
    "3k5/4P4/4P4/4P4/4P4/4P4/9/9/9/5K3 w",
    "3k5/9/P1P6/P1P6/2P6/9/9/9/9/5K3 w",
    "3k5/9/9/9/9/6p1p/6p1p/6p2/9/4K4 b",
    "5k3/9/9/9/9/2B6/9/3A5/9/2BAK4 w",
];

fn codec(game: &Backends) -> MoveCodec {
    MoveCodec::new(game.fastest().clone(), game.interpreter.model())
}

/// A position of a bundled game, which is its start if the FEN is empty.
fn position_or_start(name: &str, fen: &str) -> Position<Variant> {
    if fen.is_empty() { bundled(name).fastest().start() } else { bundled_position(name, fen) }
}

/// Asserts that each move reads back from each notation. Returns how often a notation had no spelling of its own for a
/// move, and fell back on coordinates.
fn round_trip(codec: &MoveCodec, position: &Position<Variant>, moves: &[Move]) -> usize {
    let mut unspelt = 0;
    for notation in codec.notations() {
        for &mv in moves {
            let text = codec.write(position, mv, notation);
            let read = codec.read(position, &text, Numbering::of(notation));
            assert_eq!(read, Ok(mv), "{position:?}: {text} in {}", notation.name);
            // A drop may well be written alike in a notation and in coordinates.
            unspelt += usize::from(notation.name != "coordinates" && !text.contains('@') && text == position.spell(mv));
        }
    }
    unspelt
}

#[test]
fn every_move_survives_writing_and_reading() {
    in_parallel(&every_game(), |game| {
        let codec = codec(game);
        let mut rng = Rng::with_seed(10);
        let mut position = game.fastest().start();
        let mut unspelt = 0;
        for _ in 0..game.scaled(50) {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            unspelt += round_trip(&codec, &position, &[mv]);
            position.play_unchecked(mv);
        }
        let scatter = Scatter::new(&game.interpreter);
        let made_up: Vec<String> =
            (0..6).map(|_| scatter.fen(&mut rng, 24)).chain(TANDEMS.map(str::to_owned)).collect();
        for position in made_up.iter().filter_map(|fen| Position::from_fen(game.fastest().clone(), fen).ok()) {
            let mut moves = position.legal_moves();
            rng.shuffle(&mut moves);
            round_trip(&codec, &position, &moves[..moves.len().min(game.scaled(10))]);
        }
        // Only an odd game may need coordinates in ordinary play.
        let is_odd = BUNDLED.iter().all(|other| other.name != game.name);
        assert!(unspelt == 0 || is_odd, "{}: {unspelt}", game.name);
    });
}

#[test]
fn moves_are_spelt_as_players_spell_them() {
    let tandem = "3k5/9/9/9/r8/R8/9/9/R8/5K3 w";
    let golds = "k8/9/9/4+P4/3G5/3GGG3/9/9/8K[G] w";
    let cases = [
        ("xiangqi", "", "h3e3", "chinese 炮二平五, wxf C2=5, san Che3, iccs h2e2"),
        ("xiangqi", "", "b1c3", "chinese 马八进七, traditional 馬八進七, wxf H8+7, san Hc3"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/5K3 b", "d10d9", "chinese 将４进１, traditional 將４進１, wxf K4+1"),
        ("xiangqi", tandem, "a5b5", "chinese 前车平八, wxf R+=8, san Rb5"),
        ("xiangqi", tandem, "a2a3", "chinese 后车进一, traditional 後車進一, wxf R-+1, san R2a3"),
        ("xiangqi", TANDEMS[0], "e8f8", "chinese 二兵平四, wxf 25=4"),
        ("xiangqi", TANDEMS[1], "a8b8", "chinese 前九平八, wxf 19=8"),
        ("xiangqi", TANDEMS[1], "c7d7", "chinese 中七平六"),
        ("xiangqi", TANDEMS[3], "c5e3", "chinese 相七退五"),
        ("xiangqi-promotion", TANDEMS[3], "d1d1p", "chinese 后仕变兵, wxf A-=P, san Ad1=P"),
        ("xiangqi-promotion", "5k3/9/9/9/9/9/9/9/9/3AK4 w", "d1d1p", "chinese 仕六变兵, wxf A6=P"),
        ("manchu", "5k3/9/9/9/9/9/9/9/9/M2K5 w", "a1b3", "chinese 旗九进八, wxf M9+8"),
        ("manchu", "5k3/9/9/9/9/9/9/9/9/M2K5 w", "a1a9", "wxf M9+8:a9"),
        ("janggi", "", "a4b4", "korean 71졸72, san Pab4"),
        ("janggi", "", "e2e2", "korean 한수쉼, san Ke2"),
        ("chess", "r3k3/1P6/8/8/8/8/8/R3K2R w KQ", "b7a8q", "san bxa8=Q+"),
        ("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1c1", "san O-O-O"),
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8", "san Ra8#"),
        ("seirawan", "4k3/8/8/8/8/8/8/R3K3[E] w Q", "a1e1e", "san O-O-O/Ea1"),
        ("duck", "", "e2e4,e4d5", "san e4,d5"),
        ("shogi", "4k4/9/9/P8/9/9/9/9/4K4[G] w", "a6a7+", "san Pa7=+P, pychess Pa7=G, usi 9d9c+, csa +9493TO"),
        ("shogi", "4k4/9/9/P8/9/9/9/9/4K4[G] w", "a6a7", "japanese ▲９三歩不成, csa +9493FU"),
        ("shogi", "4k4/9/9/P8/9/9/9/9/4K4[G] w", "G@e5", "japanese ▲５五金, usi G*5e, csa +0055KI"),
        ("shogi", golds, "G@e5", "japanese ▲５五金打"),
        ("shogi", golds, "d4e5", "japanese ▲５五金左上, pychess Gd4e5"),
        ("shogi", golds, "e4e5", "japanese ▲５五金直"),
        ("shogi", golds, "f4e5", "japanese ▲５五金右"),
        ("shogi", golds, "d5e5", "japanese ▲５五金寄"),
        ("shogi", golds, "e6e5", "japanese ▲５五と, san +Pe5, pychess G6e5"),
        ("shogi", "k8/9/9/3+r+r4/9/9/9/9/8K b", "e6e5", "japanese △５五龍左"),
        ("shogi", "k8/9/9/3s5/9/3s5/9/9/8K b", "d4e5", "japanese △５五銀引"),
    ];
    for (name, fen, mv, spellings) in cases {
        let codec = codec(bundled(name));
        let position = position_or_start(name, fen);
        for (notation, text) in spellings.split(", ").map(|pair| pair.split_once(' ').unwrap()) {
            let written = codec.write(&position, position.parse_move(mv).unwrap(), codec.notation(notation).unwrap());
            assert_eq!(written, text, "{name} {mv}");
        }
    }
}

#[test]
fn other_spellings_are_read_and_none_is_guessed() {
    // The move in coordinates, or why the text is refused.
    let read = |name: &str, fen: &str, text: &str| {
        let position = position_or_start(name, fen);
        match codec(bundled(name)).read(&position, text, Numbering::RanksFromOne) {
            Ok(mv) => position.spell(mv),
            Err(cause) => cause,
        }
    };
    for text in ["砲二平五", "炮2平5", "Ｃ２＝５", "c2.5!", "H3-E3", "Ch3-e3"] {
        assert_eq!(read("xiangqi", "", text), "h3e3", "{text}");
    }
    assert_eq!(read("xiangqi", TANDEMS[1], "四兵平八"), "a8b8");
    assert_eq!(read("xiangqi", "", "c5"), "c4c5");
    for text in ["P71-72", "71楚卒72", "71초졸72"] {
        assert_eq!(read("janggi", "", text), "a4b4", "{text}");
    }
    for (name, fen, text, cause) in [
        ("xiangqi", "3k5/9/9/9/9/R8/9/9/R8/5K3 w", "车九平八", "ambiguous, and may mean `前车平八` or `后车平八`"),
        ("xiangqi", "", "Ce3", "ambiguous, and may mean `Cbe3` or `Che3`"),
        ("xiangqi", "", "炮三平五", "red has no such piece there; the nearest legal moves are `炮"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "帅六平五", "`flying-general` forbids it"),
        ("chess", "", "Nxf3", "g1f3 is legal, but does not do what is written"),
        ("chess", "", "炮二平五", "no move in any notation of chess"),
    ] {
        assert!(read(name, fen, text).contains(cause), "{text}: {}", read(name, fen, text));
    }
}

/// The rook's `trade` moves two pieces too, but is no castling.
#[test]
fn only_castling_is_written_as_castling() {
    let text = "variant sample extends chess\npiece rook { trade: slide orthogonal, meets knight }";
    let game = loader().load_text("sample.rules", text).unwrap();
    let codec = MoveCodec::new(game.variant(), game.model());
    let position = Position::from_fen(game.variant(), "r3k3/8/8/8/8/8/8/RN2K2R w K").unwrap();
    for (coordinates, san) in [("a1b1", "Rb1"), ("e1g1", "O-O")] {
        let mv = position.parse_move(coordinates).unwrap();
        assert_eq!(codec.write(&position, mv, codec.notation("san").unwrap()), san);
        assert_eq!(codec.read(&position, san, Numbering::RanksFromOne), Ok(mv));
    }
}
