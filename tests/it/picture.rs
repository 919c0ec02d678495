//! Drawings as SVG, and the rulebook that has them.

use qigen_drawing::picture::{draw, token};
use qigen_explain::{explain, illustrated};
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::model::Shape;
use qigen_runtime::{Piece, Position, Side};

use crate::support::{BUNDLED, bundled, every_game, load, text};

/// Loads a game. `body` is the name of its parent, and then its statements.
fn child(body: &str) -> Interpreter {
    load(&text(&format!("variant sample extends {body}")))
}

/// The drawing of a game's start position.
fn draw_start(game: &Interpreter) -> String {
    draw(game.model(), &Position::new(game.clone()), None, Side::First)
}

/// The drawing of a position of a bundled game.
fn draw_fen(name: &str, fen: &str) -> String {
    let game = &bundled(name).interpreter;
    draw(game.model(), &Position::from_fen(game.clone(), fen).unwrap(), None, Side::First)
}

/// The names of the squares whose titles in a drawing have these words, with spaces between them.
fn squares_with_title(svg: &str, words: &str) -> String {
    let tiles = svg.split("data-square=\"").skip(1);
    let found = tiles.filter(|tile| tile.contains(words));
    found.map(|tile| tile.split_once('"').unwrap().0).collect::<Vec<_>>().join(" ")
}

/// Asserts that no two pieces of a game are drawn alike, but for wedges, whose sides show in the way that they point.
///
/// Size does not count as a difference, since two pieces are seldom side by side.
fn assert_pieces_differ(game: &Interpreter) {
    let mut model = game.model().clone();
    model.look.sizes.fill(1.0);
    let mut seen: Vec<(Piece, String)> = Vec::new();
    for piece in model.kinds().flat_map(|kind| Side::BOTH.map(|side| Piece::new(side, kind))) {
        let drawing = token(&model, piece);
        let points_away = |other: Piece| model.look.shape == Shape::Wedges && other.side != piece.side;
        let double = seen.iter().find(|(other, theirs)| *theirs == drawing && !points_away(*other));
        assert_eq!(double, None, "{}: {}", model.name.text, model.kind_name(piece.kind));
        seen.push((piece, drawing));
    }
}

#[test]
fn no_two_pieces_of_a_game_look_alike() {
    for game in every_game() {
        assert_pieces_differ(&game.interpreter);
    }
}

#[test]
fn pieces_differ_although_a_file_draws_them_alike() {
    let files = [
        "xiangqi\npiece horse \"車\"\npiece chariot \"車\"",
        "xiangqi\npiece horse \"車\"\npiece chariot \"車\"\nlook discs: horse \"#22201e\"",
        "janggi\nlook octagons: cho \"#123456\", han \"#123456\"",
        "chess\npiece knight \"♜\" \"♖\"",
        "chess\nlook figures: queen \"#ffcc00\"",
        "chess\nlook figures: white \"#22201e\"",
        "shogi\npiece tokin \"金\"\npiece promoted-lance \"金\"",
    ];
    for file in files {
        assert_pieces_differ(&child(file));
    }
}

#[test]
fn only_kinds_that_look_alike_bear_their_letters() {
    let svg = draw_start(&child("chess\npiece knight \"♜\" \"♖\""));
    let badges = ["N", "R", "B"].map(|letter| svg.matches(&format!(">{letter}</text>")).count());
    assert_eq!(badges, [4, 4, 0]);
}

#[test]
fn goals_are_named_for_each_side() {
    let cases = [
        ("kingofthehill", "goal of white's king and black's king", "d4 e4 d5 e5"),
        ("racingkings", "goal of white's king and black's king", "a8 b8 c8 d8 e8 f8 g8 h8"),
        ("chak", "goal of white's divine-king", "e8"),
        ("chak", "goal of green's divine-king", "e2"),
        ("dobutsu", "goal of gote's lion", "a1 b1 c1"),
        // A declaration needs many pieces, and the others have no ending on a square.
        ("shogi", "goal", ""),
        ("horde", "goal", ""),
        ("xiangqi", "goal", ""),
    ];
    for (name, words, squares) in cases {
        assert_eq!(squares_with_title(&draw_start(&bundled(name).interpreter), words), squares, "{name}");
    }
}

#[test]
fn a_goal_is_where_one_piece_wins_by_arriving() {
    let cases = [
        ("piece on d8 -> win", "white's pieces", "d8"),
        ("enemy rook on d1 -> loss", "white's rook", "d8"),
        ("rook on a4 or knight on b4 -> win", "white's knight", "b4"),
        ("white's (king on e4) -> white wins", "white's king", "e4"),
        ("king on e4 and to move -> win", "white's king", "e4"),
        ("king on e4 -> loss", "", ""),
        ("king on e4 -> draw", "", ""),
        ("king on e4 and rook on a4 -> win", "", ""),
        ("empty on e1 -> win", "", ""),
    ];
    for (ending, owners, squares) in cases {
        let svg = draw_start(&child(&format!("chess\nend sample: {ending}")));
        assert_eq!(squares_with_title(&svg, &format!("goal of {owners}")), squares, "{ending}");
    }
}

#[test]
fn a_royal_piece_is_fenced_in_where_no_palace_is_drawn() {
    let is_fenced = |name| draw_start(&bundled(name).interpreter).contains("stroke-dashoffset");
    assert!(is_fenced("xiangfu"));
    assert!(is_fenced("chennis"));
    assert!(!is_fenced("xiangqi"));
    assert!(!is_fenced("chess"));
}

#[test]
fn gates_promotions_and_counters_are_shown() {
    let seirawan = draw_fen("seirawan", "1n2k3/8/8/8/8/8/8/RN2K3[H] w Bb - 0 1");
    assert_eq!(squares_with_title(&seirawan, "a piece may enter here"), "b1");
    assert_eq!(squares_with_title(&draw_fen("crazyhouse", "4k3/8/8/8/8/8/8/Q~Q2K3[] w - - 0 1"), "promoted"), "a1");
    let checks = draw_fen("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1");
    assert!(checks.contains(">white: checks-left 1<") && checks.contains(">black: checks-left 3<"), "{checks}");
}

#[test]
fn hexagons_are_clicked_by_their_outline_and_each_layer_has_its_labels() {
    assert_eq!(draw_start(&bundled("glinski").interpreter).matches("</title></polygon>").count(), 91);
    let alice = draw_start(&bundled("alice").interpreter);
    assert_eq!([">8</text>", ">h</text>", ">layer 2 (B)<"].map(|label| alice.matches(label).count()), [2, 2, 1]);
}

#[test]
fn the_last_move_is_marked_on_the_layer_where_it_ends_too() {
    let game = &bundled("alice").interpreter;
    let start = Position::new(game.clone());
    let mv = start.legal_moves()[0];
    let svg = draw(game.model(), &start.after(mv), Some(mv), Side::First);
    assert_eq!(svg.matches("fill-opacity=\"0.5\"").count(), 3);
}

#[test]
fn the_illustrated_rulebook_has_pictures_that_scale_and_take_no_clicks() {
    for game in BUNDLED.iter() {
        let name = &game.name;
        let html = illustrated(&game.interpreter).html();
        assert!(html.contains("The start position\"><svg"), "{name}");
        assert!(!html.contains("<pre>") && !html.contains(" data-") && !html.contains("in round brackets"), "{name}");
        assert_eq!(html.matches("aria-hidden=\"true\"><svg").count(), game.interpreter.model().pieces.len(), "{name}");
        assert_eq!(html.matches("<svg").count(), html.matches(" viewBox=").count(), "{name}");
    }
    assert!(explain(&bundled("chess").interpreter).text().contains("in round brackets"));
}

#[test]
fn the_illustrated_rulebook_keeps_characters_as_text() {
    let html = illustrated(&child("xiangqi\npiece horse \"<i>\"\nlook discs: river \"<i>\"")).html();
    assert!(html.contains(">&lt;i&gt;</text>") && !html.contains("<i>"), "{html}");
}
