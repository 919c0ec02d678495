//! What an engine author asks of a position besides its moves: checks, pins, null moves, rights and counters, building
//! and editing, results, and serde.

use qigen_generated::{chess, janggi};
use qigen_runtime::{
    FenField, Game, GameResult, Kind, Outcome, Piece, Position, PositionBuilder, Side, Square, SquareSet, Variant,
};

use crate::support::{bundled, bundled_position, every_game, in_parallel, random_game};

/// The names of some squares, with spaces between them.
fn names(position: &Position<Variant>, squares: SquareSet) -> String {
    squares.into_iter().map(|square| position.description().grid().name(square)).collect::<Vec<_>>().join(" ")
}

fn square(position: &Position<Variant>, name: &str) -> Square {
    position.description().grid().parse(name).unwrap()
}

/// A bundled game after some moves, from a FEN or else from its start.
fn bundled_game_after(name: &str, fen: Option<&str>, moves: &str) -> Game<Variant> {
    let mut game = Game::new(fen.map_or_else(|| bundled(name).fastest().start(), |fen| bundled_position(name, fen)));
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

#[test]
fn checkers_and_checked_royals() {
    for (name, fen, checkers, checked) in [
        ("chess", "4k3/8/3N4/8/8/8/8/K3R3 b", "e1 d6", "e8"),
        ("chess", "4k3/8/8/8/8/8/8/K2R4 b", "", ""),
        ("xiangqi", "4k4/9/3N5/9/9/9/9/9/9/3K5 b", "d8", "e10"),
        ("xiangqi", "4k4/3a5/3N5/9/9/9/9/9/9/5K3 b", "", ""),
        // Touching kings cannot be checked, and one of two kings may be attacked.
        ("atomic", "8/8/8/8/3Kk2R/8/8/8 b", "", ""),
        ("spartan", "2k2k2/8/8/8/8/8/8/2R1K3 b", "", ""),
        ("spartan", "2k2k2/8/8/8/8/8/8/2R1KR2 b", "c1 f1", "c8 f8"),
    ] {
        let position = bundled_position(name, fen);
        assert_eq!(names(&position, position.checkers()), checkers, "{fen}");
        assert_eq!(names(&position, position.checked_royals()), checked, "{fen}");
    }
}

#[test]
fn pinned_pieces() {
    for (name, fen, pinned) in [
        ("chess", "4r1k1/8/8/b7/8/2N5/4P3/4K3 w", "e2 c3"),
        ("chess", "4r1k1/8/8/8/4P3/8/4P3/4K3 w", ""),
        ("chess", "4r1k1/8/8/8/8/8/8/r1B1K3 w", "c1"),
        ("xiangqi", "3k5/9/9/9/4c4/9/4P4/9/4A4/4K4 w", "e2 e4"),
        ("xiangqi", "3k5/9/9/9/9/9/9/5n3/5R3/4K4 w", "f2"),
        // To take away the only screen ends a check, and gives none.
        ("xiangqi", "3k5/9/9/9/4c4/9/9/9/4A4/4K4 w", ""),
    ] {
        let position = bundled_position(name, fen);
        assert_eq!(names(&position, position.pinned(Side::First)), pinned, "{fen}");
    }
}

#[test]
fn a_royal_square_needs_exactly_one_royal_piece() {
    let spartan = bundled("spartan").fastest().start();
    assert_eq!(spartan.royal_square(Side::First), Some(square(&spartan, "e1")));
    assert_eq!((spartan.royal_square(Side::Second), spartan.royals(Side::Second).len()), (None, 2));
    assert_eq!(bundled("horde").fastest().start().royal_square(Side::First), None);
}

#[test]
fn a_null_move_passes_the_turn_and_ends_en_passant() {
    let position = bundled_position("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9");
    let passed = position.after_null_move().unwrap();
    assert_eq!(passed.to_string(), "4k3/8/8/3pP3/8/8/8/4K3 b - - 1 9");
    assert_eq!(passed.hash(), bundled_position("chess", &passed.to_string()).hash());
    // There is none in check, nor once the game is over.
    assert_eq!(bundled_position("chess", "4k3/8/8/8/8/8/8/K3R3 b").after_null_move(), None);
    assert_eq!(bundled_position("chess", "k7/2Q5/8/8/8/8/8/K7 b").after_null_move(), None);
    let monster = bundled_position("monster", "3rk3/8/8/8/8/8/8/4K3 w");
    assert_eq!(monster.after(monster.parse_move("e1d1").unwrap()).after_null_move(), None);
}

#[test]
fn the_back_ends_agree_on_a_null_move() {
    in_parallel(&every_game(), |game| {
        let [fast, plain] = game.both().map(|variant| {
            let passed = random_game(&variant, 5, 6).last().unwrap().after_null_move();
            passed.map(|position| (position.to_string(), position.hash(), position.count_moves()))
        });
        assert_eq!(fast, plain, "{}", game.name);
    });
}

#[test]
fn rights_marks_and_counters_have_names() {
    let position = bundled_position("3check", "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 2+1 0 9");
    assert_eq!(Side::BOTH.map(|side| names(&position, position.castling_rights(side))), ["h1", "a8"]);
    assert_eq!(names(&position, position.en_passant()), "d6");
    assert_eq!(position.description().mark_names().collect::<Vec<_>>(), ["unmoved", "skipped"]);
    assert_eq!(position.mark("unmoved").map(|squares| names(&position, squares)).as_deref(), Some("h1 a8"));
    assert_eq!(Side::BOTH.map(|side| position.counter("checks-left", side)), [Some(2), Some(1)]);
    assert_eq!((position.mark("frozen"), position.counter("limit", Side::First)), (None, None));

    let counting = bundled_position("makruk", "7k/8/8/8/8/8/8/R3K3 b - 32 7 40");
    assert_eq!(["limit", "elapsed"].map(|name| counting.counter(name, Side::Second)), [Some(32), Some(7)]);
    // A rook that may still gate cannot castle once its king has moved.
    let gating = bundled_position("seirawan", "4k3/8/8/8/8/8/8/R3K2R[E] w AH");
    assert!(gating.castling_rights(Side::First).is_empty());
}

#[test]
fn a_position_is_built_and_edited() {
    let start = bundled("3check").fastest().start();
    let mut builder = start.edit();
    builder.remove(square(&start, "h1")).set_turn(Side::Second).set_counter("checks-left", Side::First, 1);
    let edited = builder.set_halfmove_clock(4).set_move_number(7).build().unwrap();
    assert_eq!(edited.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 b Qkq - 1+3 4 7");
    assert_eq!(edited.hash(), bundled_position("3check", &edited.to_string()).hash());
    let kingless = start.edit().remove(square(&start, "e1")).build().unwrap();
    assert_eq!(kingless.to_string().split(' ').nth(2), Some("kq"));
    assert_eq!(kingless.hash(), bundled_position("3check", &kingless.to_string()).hash());
    assert_eq!(start.edit().set_rights("Kq").build().unwrap().to_string().split(' ').nth(2), Some("Kq"));

    let stepped = bundled_position("chess", "4k3/8/8/3pP3/8/8/8/4K3 w");
    let passed = [square(&stepped, "d6")].into_iter().collect();
    assert!(stepped.parse_move("e5d6").is_err());
    assert!(stepped.edit().set_en_passant(passed).build().unwrap().parse_move("e5d6").is_ok());

    let duck = bundled("duck").fastest().start();
    let with_duck = duck.edit().put_neutral(square(&duck, "e2"), "duck").build().unwrap();
    assert_eq!(with_duck.neutral_at(square(&duck, "e2")), Some("duck"));
    let house = bundled("crazyhouse").fastest().start();
    let knight = Piece::new(Side::Second, house.description().kind("knight").unwrap());
    assert!(house.edit().set_in_hand(knight, 2).build().unwrap().to_string().contains("[nn]"));
}

#[test]
fn a_builder_reports_its_first_mistake() {
    let rook = Piece::new(Side::First, chess::kinds::ROOK);
    type Step = fn(&mut PositionBuilder<chess::Rules>, Piece);
    let mistakes: [(Step, FenField, &str); 7] = [
        (|it, rook| _ = it.put(Square::new(64), rook), FenField::Board, "no square with the index 64"),
        (|it, _| _ = it.put(Square::new(0), Piece::new(Side::First, Kind::new(9))), FenField::Board, "no kind"),
        (|it, rook| _ = it.set_in_hand(rook, 1), FenField::Board, "no pieces in hand"),
        (|it, _| _ = it.put_neutral(Square::new(0), "duck"), FenField::Board, "no neutral piece `duck`"),
        (|it, _| _ = it.set_counter("kills", Side::First, 1), FenField::Counter, "no counter `kills`"),
        (
            |it, _| _ = it.set_mark("unmoved", SquareSet::single(Square::new(20))),
            FenField::Marks,
            "no piece stands on e3",
        ),
        (|it, rook| _ = it.put(Square::new(52), rook), FenField::Position, "black is in check"),
    ];
    for (step, field, cause) in mistakes {
        let mut builder = chess::Position::start().edit();
        step(&mut builder, rook);
        let error = builder.build().unwrap_err();
        assert!(error.field() == field && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn only_a_draw_that_needs_a_claim_is_not_settled() {
    // The name of the game's ending, and that of the ending which needs no claim. A dash stands for none.
    let reasons = |game: &Game<Variant>| {
        assert_eq!(game.result(), game.outcome().map(|outcome| outcome.result()));
        assert_eq!(game.settled_result(), game.settled_outcome().map(|outcome| outcome.result()));
        [game.outcome(), game.settled_outcome()].map(|it| it.map_or("-".to_owned(), |it| it.reason().to_owned()))
    };
    let cycle = "g1f3 g8f6 f3g1 f6g8 ";
    let threefold = bundled_game_after("chess", None, &cycle.repeat(2));
    assert_eq!((threefold.repetitions(), reasons(&threefold)), (3, ["repetition", "-"].map(String::from)));
    assert_eq!(reasons(&bundled_game_after("chess", None, &cycle.repeat(4))), ["fivefold-repetition"; 2]);
    let dead = bundled_game_after("chess", Some("4k3/8/8/8/8/8/8/4K3 w - - 100 90"), "");
    assert_eq!(reasons(&dead), ["move-limit", "insufficient-material"]);
    let checking = format!("a8a10 e10e9 {}", "a10a9 e9e10 a9a10 e10e9 ".repeat(2));
    let checks = bundled_game_after("xiangqi", Some("4k4/9/R8/9/9/9/9/9/9/3K5 w"), &checking);
    assert_eq!(reasons(&checks), ["perpetual-check"; 2]);
}

#[test]
fn nobody_can_win_where_a_format_1_game_draws_for_lack_of_material() {
    let child = qigen_loader::Loader::new().load_text("old.rules", "variant old extends chess").unwrap().variant();
    let with_bishop = Position::from_fen(child.clone(), "4k3/8/8/8/8/8/8/4KB2 w").unwrap();
    let with_rook = Position::from_fen(child, "4k3/8/8/8/8/8/8/4KR2 w").unwrap();
    for side in Side::BOTH {
        assert!(!with_bishop.can_win(side), "{side:?}");
        assert!(with_rook.can_win(side), "{side:?}");
    }
}

#[test]
fn serde_keeps_positions_games_and_results_as_text() {
    let mut game = janggi::Game::new(janggi::Position::start());
    for text in ["e2e2", "e9e9"] {
        game.play_text(text).unwrap();
    }
    let stored = serde_json::to_value(&game).unwrap();
    assert_eq!(stored, serde_json::json!({ "fen": janggi::Position::start(), "moves": ["e2e2", "e9e9"] }));
    let restored: janggi::Game = serde_json::from_value(stored).unwrap();
    assert_eq!(restored.outcome(), game.outcome());

    let outcome = serde_json::to_value(game.outcome()).unwrap();
    assert_eq!(outcome["result"], "0-1");
    for key in ["result", "reason", "is_final", "is_automatic", "explanation"] {
        assert!(outcome.get(key).is_some(), "{key}");
    }
    assert_eq!(serde_json::from_value::<Option<Outcome>>(outcome).unwrap(), game.outcome());
    let split: GameResult = serde_json::from_str(r#""3/4-1/4""#).unwrap();
    assert_eq!(split.score(Side::First), Some(0.75));
    let pieces = (Piece::new(Side::Second, Kind::new(2)), SquareSet::from_iter([Square::new(1), Square::new(70)]));
    assert_eq!(serde_json::to_string(&pieces).unwrap(), r#"[{"side":"second","kind":2},[1,70]]"#);

    assert!(serde_json::from_str::<GameResult>(r#""3/4-3/4""#).is_err());
    assert!(serde_json::from_str::<GameResult>(r#""2/4-2/4""#).is_err());
    let illegal = serde_json::json!({ "fen": janggi::Position::start(), "moves": ["a1a9"] });
    assert!(serde_json::from_value::<janggi::Game>(illegal).unwrap_err().to_string().contains("move 1"));
}
