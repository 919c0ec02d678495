//! Snapshots: each game's meaning and plan, the whole Rust of a few small games, rulebooks, and reasons for moves.
//!
//! They are kept in `snapshots/`. To accept a change, run the tests with `INSTA_UPDATE=always` and read `git diff`.

use qigen_explain::explain;
use qigen_explain::why::why;
use qigen_meaning::snapshots::Format;
use qigen_plan::Plan;
use qigen_runtime::Position;

use crate::support::{BUNDLED, ODD, bundled, every_game, in_parallel, load, load_file, loader, text};

/// Compares a text with the snapshot of this name in a folder of `snapshots/`.
fn assert_snapshot(folder: &str, name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => format!("snapshots/{folder}"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn meaning() {
    in_parallel(&BUNDLED, |game| {
        let text = qigen_meaning::snapshots::of(game.interpreter.model(), game.fastest(), Format::First);
        assert_snapshot("meaning", &game.name, &text);
    });
}

#[test]
fn readable_meaning() {
    let odd = ODD.iter().filter(|game| game.name == "menagerie");
    for game in ["chess", "janggi", "shogi", "makruk"].map(bundled).into_iter().chain(odd) {
        let text = qigen_meaning::snapshots::of(game.interpreter.model(), game.fastest(), Format::Second);
        assert_snapshot("readable", &game.name, &text);
    }
}

#[test]
fn plan() {
    for game in every_game() {
        assert_snapshot("plan", &game.name, &Plan::new(game.interpreter.model()).to_string());
    }
}

#[test]
fn generated_rust() {
    for name in ["tiny", "line", "no-king"] {
        let game = load_file(&format!("games/{name}.rules"));
        assert_snapshot("rust", name, &qigen_codegen::standalone(&Plan::new(game.model()), false));
    }
}

#[test]
fn a_one_line_change_alters_few_lines_of_the_meaning() {
    let xiangqi = bundled("xiangqi");
    let old = qigen_meaning::snapshots::of(xiangqi.interpreter.model(), xiangqi.fastest(), Format::First);
    let text = "variant sample extends xiangqi\npiece horse { walk: step (1,2) }";
    let child = loader().load_text("sample.rules", text).unwrap();
    let new = qigen_meaning::snapshots::of(child.model(), &child.variant(), Format::First);
    let changed: Vec<&str> = new.lines().filter(|line| !old.lines().any(|old| old == *line)).collect();
    assert_eq!(changed.len(), 4, "the move and three perft counts: {changed:?}");
}

#[test]
fn rulebooks() {
    assert_snapshot("explain", "janggi", &explain(&bundled("janggi").interpreter).text());
    assert_snapshot("explain", "crazyhouse", &explain(&bundled("crazyhouse").interpreter).text());
    assert_snapshot("explain", "memories", &explain(&load_file("games/memories.rules")).text());
    assert_snapshot("explain", "tiny-markdown", &explain(&load_file("games/tiny.rules")).markdown(|_, svg| svg));
}

#[test]
fn every_rulebook_tells_every_rule() {
    for game in every_game() {
        let model = game.interpreter.model();
        let page = explain(&game.interpreter).text();
        let moves = model.bases.iter().map(|rule| rule.name());
        let endings = model.endings.iter().map(|ending| &*ending.name.text);
        for name in moves.chain(endings) {
            assert!(page.contains(&format!("- `{name}`")), "{}: {name}", game.name);
        }
    }
}

/// A title or a comment is escaped in Markdown and in HTML.
#[test]
fn a_files_text_is_no_markup() {
    let game = load(&text("## <script>*a*\nvariant sample \"<b>[x](y)\" extends xiangqi"));
    let page = explain(&game).markdown(|_, svg| svg);
    let ticks = explain(&load(&text("## 1. `a` list\nvariant sample \"a `b` c\" extends xiangqi")));
    assert!(ticks.markdown(|_, svg| svg).starts_with("# a \\`b\\` c\n\n1\\. \\`a\\` list\n"));
    assert!(ticks.html().starts_with("<h2>a `b` c</h2>\n<p>1. `a` list</p>"));
    assert!(page.starts_with("# &lt;b&gt;\\[x\\](y)\n\n&lt;script&gt;\\*a\\*\n"), "{page}");
}

/// What `qigen moves --why` says of legal and illegal moves.
#[test]
fn reasons_for_moves() {
    let answers = [
        ("xiangqi-flanking", "5k3/9/9/9/9/9/P8/9/9/2BK2B2 w", "g1g10"),
        ("xiangqi-flanking", "5k3/9/9/9/9/9/P8/9/9/2BK2B2 w", "c1c10"),
        ("xiangqi", "5k3/9/9/9/9/9/9/9/1P7/1N1K5 w", "b1c3"),
        ("xiangqi", "5k3/9/9/9/3r5/9/9/9/3N5/3K5 w", "d2e4"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w", "d1e1"),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/r8/3K5 w", "d1d2"),
        ("xiangqi", "5k3/9/9/9/r8/9/9/9/9/C2K5 w", "a1a6"),
        ("xiangqi-cyclic", "5k3/9/9/9/9/9/9/3A5/9/3K5 w", "d3e8"),
        ("chess", "6k1/8/8/8/8/8/5r2/R3K2R w KQ", "e1g1"),
        ("chess", "6k1/8/8/8/8/8/8/R3K2R w K", "e1c1"),
        ("chess", "6k1/P7/8/8/8/8/8/4K3 w", "a7a8"),
        ("antichess", "8/8/8/3p4/4P3/8/8/8 w", "e4e5"),
        ("shogi", "7nk/9/8G/9/9/9/P8/9/4K4[P] w", "P@i8"),
        ("shogi", "7nk/9/8G/9/9/9/P8/9/4K4[P] w", "P@a5"),
        ("janggi", "5k3/9/9/9/9/9/c8/9/9/C2K5 w", "a1a6"),
        ("atomic", "4k3/8/8/8/8/8/4p3/3QK3 w", "d1e2"),
        ("duck", "4k3/8/8/8/8/8/8/*3RK2 w", "e1e2"),
        ("duck", "4k3/8/8/8/8/8/8/*3RK2 w", "e1a1,a1b1"),
        ("duck", "4k3/8/8/8/8/8/8/*3RK2 w", "e1e2,e2f1"),
        ("seirawan", "4k3/8/8/8/8/8/8/r2QK3[E] w D", "d1d2e"),
        ("seirawan", "4k3/8/8/8/8/8/8/3QK3[E] w D", "d1d2e"),
        ("ataxx", "P5p/7/7/7/7/7/p5P w", "P@d4"),
        ("chess", "6k1/8/8/8/8/8/5PPP/r5K1 w", "g1h1"),
        ("chess", "6k1/8/8/8/8/8/5PPP/r5K1 w", "g1g3"),
        ("kingofthehill", "6k1/8/8/8/4K3/8/8/8 b", "g8g7"),
    ]
    .map(|(name, fen, mv)| {
        let position = Position::from_fen(bundled(name).interpreter.clone(), fen).unwrap();
        let why = why(&position, mv).unwrap();
        assert_eq!(why.is_legal, position.parse_move(mv).is_ok());
        why.lines.join("\n")
    });
    assert_snapshot("explain", "why", &answers.join("\n\n"));
}
