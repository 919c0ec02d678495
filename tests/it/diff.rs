//! `diff` sees every change of meaning and nothing else, and its witnesses are true.
//!
//! A *witness* is a position and some moves after which two games answer differently.

use qigen_diff::{Diff, Shows, Witness, is_same};
use qigen_interpreter::Interpreter;
use qigen_runtime::{Game, Position, Variant};

use crate::support::{BUNDLED, Backends, bundled, in_parallel, load, loader, move_texts, text, xiangqi_family};

/// A child of a bundled game in format 2, with these statements.
fn child(parent: &str, body: &str) -> Interpreter {
    load(&text(&format!("variant sample \"Sample\" extends {parent}\nformat 2\n{body}")))
}

/// Compares two games, and searches for a witness on the interpreter.
fn diff(games: [&Interpreter; 2]) -> Diff {
    qigen_diff::diff(games, || games.map(|game| Variant::new(game.clone())))
}

/// Compares two games, and searches for a witness on their fastest back ends.
fn diff_on_fastest(games: [&Backends; 2]) -> Diff {
    qigen_diff::diff(games.map(|game| &game.interpreter), || games.map(|game| game.fastest().clone()))
}

/// Replays a diff's witness, and asserts that the two games then differ in their moves, check or result.
fn confirm(diff: &Diff, games: [Variant; 2]) {
    let witness = witness(diff);
    let [a, b] = games.map(|rules| {
        let start = match &witness.fen {
            Some(fen) => Position::from_fen(rules, fen).unwrap_or_else(|error| panic!("{error}\n{diff}")),
            None => rules.start(),
        };
        let mut game = Game::new(start);
        for mv in &witness.moves {
            assert!(game.play_text(mv).is_ok(), "{diff}");
        }
        let position = game.position();
        let result = game.outcome().map(|outcome| outcome.result());
        (move_texts(position, &position.legal_moves()), position.is_check(), result)
    });
    assert_ne!(a, b, "{diff}");
}

/// How many pieces a witness sets up. One that begins at the start sets up none.
fn pieces_in(witness: &Witness) -> usize {
    let Some(fen) = &witness.fen else { return 0 };
    let board = fen.split(' ').next().unwrap();
    board.matches(char::is_alphabetic).count()
}

/// A diff's witness, which it must have.
fn witness(diff: &Diff) -> &Witness {
    diff.search.as_ref().and_then(|search| search.witness.as_ref()).unwrap_or_else(|| panic!("{diff}"))
}

/// Compares two games on the back end that the command would use, and returns them too. Each text is the name of a
/// parent, and then statements.
fn fast_diff(texts: [&str; 2]) -> (Diff, [Variant; 2]) {
    let games =
        texts.map(|text| loader().load_text("sample.rules", &format!("variant sample extends {text}")).unwrap());
    let variants = games.each_ref().map(|game| game.variant());
    (qigen_diff::diff(games.each_ref().map(|game| game.interpreter()), || variants.clone()), variants)
}

#[test]
fn each_bundled_game_has_a_witness_against_its_parent() {
    let with_parent = |game: &'static Backends| Some([bundled(game.interpreter.model().ancestors.first()?), game]);
    let mut pairs: Vec<[&Backends; 2]> = BUNDLED.iter().filter_map(with_parent).collect();
    pairs.retain(|[parent, game]| parent.interpreter.model().board.grid == game.interpreter.model().board.grid);
    assert!(pairs.len() > 40);
    in_parallel(&pairs, |games| {
        let found = diff_on_fastest(*games);
        let search = found.search.as_ref().unwrap();
        if found.changes.iter().all(|change| change.sort == "shuffle") {
            // A game that only shuffles plays like its parent from any position, but has other starts.
            assert!(search.own_starts[1].is_some(), "{found}");
        } else if witness(&found).shows == Shows::Refusal {
            // A game that only adds a kind of piece plays like its parent in each position that the parent accepts.
            assert!(!witness(&found).own_moves()[1].is_empty(), "{}\n{found}", games[1].name);
        } else {
            confirm(&found, games.map(|game| game.fastest().clone()));
        }
    });
}

/// The home games are xiangqi's family. Each witness must also be small enough to take in at a glance.
#[test]
fn every_two_home_games_of_one_size_have_a_witness() {
    let mut home = xiangqi_family();
    home.retain(|game| game.fastest().description().grid().area() == 90);
    let mut pairs = Vec::new();
    for (index, &game) in home.iter().enumerate() {
        pairs.extend(home[..index].iter().map(|&earlier| [game, earlier]));
    }
    assert!(pairs.len() >= 55);
    in_parallel(&pairs, |games| {
        let found = diff_on_fastest(*games);
        confirm(&found, games.map(|game| Variant::new(game.interpreter.clone())));
        assert!(pieces_in(witness(&found)) <= 7, "{found}");
    });
}

#[test]
fn the_search_is_the_same_on_each_back_end() {
    // These move alike, so the search must draw lines of moves.
    let games = ["janggi", "janggi-tournament"].map(bundled);
    let interpreted = diff(games.map(|game| &game.interpreter));
    let compiled = diff_on_fastest(games);
    assert_eq!(compiled.to_string(), interpreted.to_string());
    assert_eq!(compiled.search.unwrap().positions, interpreted.search.unwrap().positions);
}

/// Each case is a parent, a change to it, and the name under which `diff` must report the change.
#[test]
fn each_sort_of_change_is_named_and_shown() {
    let cases = [
        ("xiangqi", "zone palace = d1..f4", "general's walk"),
        ("xiangqi", "piece horse { walk: step (1,2) }", "horse's walk"),
        ("xiangqi", "remove flying-general", "flying-general"),
        ("xiangqi", "end stalemate: no moves -> draw", "stalemate"),
        ("xiangqi", "claim repetition: repeated 4 -> draw", "repetition"),
        ("xiangqi", "claim move-limit: 120 plies without capture, counting at most 10 checks -> draw", "move-limit"),
        ("xiangqi", "remove perpetual-check", "perpetual-check"),
        ("xiangqi", "remove perpetual-chase, indirect-chase", "perpetual-chase"),
        (
            "xiangqi-promotion",
            "piece advisor { enlist: stay, from rank 1, if count(soldier) < 4, becomes soldier }",
            "advisor's enlist",
        ),
        ("janggi", "piece cannon { walk: hop orthogonal | palace-lines, takes not cannon }", "cannon's walk"),
        ("chess", "remove long", "king's long"),
        ("chess", "zone officers = queen", "pawn's promote"),
        ("chess", "compel must-take: capture", "must-take"),
        ("3check", "tally after capture: if enemy in check, sets checks-left to checks-left - 1", "tally"),
        ("crazyhouse", "piece pawn { drop: from hand, to ranks 2..6 }", "pawn's drop"),
        ("janggi", "piece general royal", "general"),
        ("chess", "keep on capture: victim goes to hand\ndrop: from hand", "knight's drop"),
        (
            "chess",
            "counter takes = 0 per side\nnote after capture: sets takes to takes + 1\nend greed: takes = 3 -> win",
            "greed",
        ),
        (
            "3check",
            "counter checks-left = 2 per side\nstart \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq\"",
            "checks-left",
        ),
        ("chess", "end phalanx: count(pawn on rank 5) >= 7 and count(knight on ranks 6..7) = 2 -> win", "phalanx"),
        ("shogi", "claim hoard: count(pawn in hand) > 11 and no rook -> loss", "hoard"),
        ("chess", "end stalemate: no moves -> loss", "stalemate"),
        ("chess", "claim move-limit: 100 plies without capture -> draw", "move-limit"),
        (
            "janggi",
            "tiebreak points: chariot 13, cannon 7, horse 5, elephant 3, advisor 3, soldier 2, han 2.5",
            "points",
        ),
    ];
    in_parallel(&cases, |(parent, body, name)| {
        let (found, variants) = fast_diff([parent, &format!("{parent}\n{body}")]);
        assert!(found.changes.iter().any(|change| change.name == *name), "{body}\n{found}");
        confirm(&found, variants);
    });
}

#[test]
fn another_way_to_say_the_same_is_no_difference() {
    for (parent, body) in [
        ("xiangqi", ""),
        ("xiangqi", "zone palace = files d..f & ranks 1..3\nremove river\npiece horse \"马\""),
        ("xiangqi", "piece chariot { walk: slide sideways | backward | forward }"),
        ("xiangqi", "piece cannon { fire: hop orthogonal, takes piece, capture }"),
        ("xiangqi", "end checkmate: in check and no moves -> loss"),
        ("xiangqi-promotion", "piece advisor { enlist: stay, becomes soldier, if 5 > count(soldier), from a1..i1 }"),
        ("chess", "piece pawn { promote on not en-passant: to rank 8, becomes officers }"),
        ("chess", "piece king { walk: step diagonal | orthogonal }\nsides white, black"),
        ("xiangqi", "sides red, black rotated"),
        ("janggi", "forbid keep-facing: not pass and facing and was facing"),
    ] {
        let found = diff([&bundled(parent).interpreter, &child(parent, body)]);
        assert!(found.changes.is_empty(), "{body}\n{found}");
    }
}

/// Each case has some shared statements, two more that are tried in both orders, and whether their order matters.
#[test]
fn order_is_a_difference_wherever_it_changes_the_game() {
    let counters = "counter n = 0 per side\ncounter m = 0 per side\nend done: n = 2 or m = 3 -> win";
    for (shared, first, second, matters) in [
        ("", "compel pawns: pawn's move", "compel knights: knight's move", true),
        (counters, "one after move: sets n to 1", "two after move: sets n to 2", true),
        (counters, "one after move: sets n to n + 1", "copy after move: sets m to 3 * n", true),
        (counters, "one after move: sets n to 1", "then-m after move: if n = 1, sets m to 3", true),
        (counters, "one after move: sets n to n + 1", "other after move: sets m to m + 1", false),
        (counters, "one on move: sets n to 1", "two on move: sets n to 2", true),
        (counters, "one on advance: sets n to 1", "two on strike: sets n to 2", false),
        ("", "sow on rook's move: places pawn at origin", "reap on rook's move: removes pawn on file of target", true),
        ("end done: n = 2 -> win", "counter n = 0 per side", "counter m = 0 per side", true),
        ("", "forbid early: queen on rank 8", "forbid late: rook on rank 8", false),
        ("", "end high: king on rank 5 -> win", "end central: king on file e & rank 5 -> draw", true),
    ] {
        let texts = [[first, second], [second, first]].map(|[a, b]| format!("chess\n{shared}\n{a}\n{b}"));
        let (found, variants) = fast_diff([&texts[0], &texts[1]]);
        assert_eq!(!found.changes.is_empty(), matters, "{first}\n{found}");
        if matters {
            confirm(&found, variants);
        }
    }
}

#[test]
fn what_only_some_positions_show_is_a_difference() {
    let changelings = |first: &str, second: &str| {
        let pieces =
            [first, second].map(|name| format!("piece {name} {{ walk: step forward, becomes rook, optional }}"));
        format!("crazyhouse\n{}\n{}\npiece imp I\npiece elf E\nremove promote", pieces[0], pieces[1])
    };
    let crab = "piece knight { walk: step forward + left }";
    for (a, b) in [
        (changelings("imp", "elf"), changelings("elf", "imp")),
        (format!("chess\n{crab}"), format!("chess\n{crab}\nsides white, black rotated")),
        (
            "xiangqi\npiece horse { leap: jump mirrored }".to_owned(),
            "xiangqi\npiece horse { leap: jump mirrored }\nsides red, black rotated".to_owned(),
        ),
        (
            "chess\npiece rook { walk: slide orthogonal, quiet }".to_owned(),
            "chess\npiece rook { walk: slide orthogonal, capture, takes pawn & rook }".to_owned(),
        ),
        (
            "chess\nlong-way on rook's move: to rank 8\nforbid stop: long-way".to_owned(),
            "chess\nlong-way on rook's move: to rank 7\nforbid stop: long-way".to_owned(),
        ),
        (
            "chess\npiece king { copy: as rook }\npiece rook { ram: step (1,2), removes forward of target & pawn }".to_owned(),
            "chess\npiece king { copy: as rook }\npiece rook { ram: step (1,2)\nhurt on ram: removes forward of target & pawn }"
                .to_owned(),
        ),
        // A name is never taken for a word of the comparison's own.
        (
            "chess\npiece rook { never: step diagonal }\nforbid odd: never".to_owned(),
            "chess\npiece rook { never: step diagonal }\nforbid odd: capture and not capture".to_owned(),
        ),
        (
            "chess\npiece itself I\npiece rook { walk: slide orthogonal, becomes itself }".to_owned(),
            "chess\npiece itself I\npiece rook { walk: slide orthogonal, becomes itself, optional }".to_owned(),
        ),
        (
            "xiangqi\nboard 9x10 points without e5\nzone home = ranks 1..5".to_owned(),
            "xiangqi\nboard 9x10 points without e5\nzone home = ranks 1..5 & not e5".to_owned(),
        ),
        ("xiangqi".to_owned(), "xiangqi\nmark fresh until moved".to_owned()),
    ] {
        let [a, b] = [a, b].map(|body| load(&text(&format!("variant sample extends {body}"))));
        assert!(!is_same([a.model(), b.model()]), "{}", b.model().sources.0[0].text);
    }
}

/// The statements of a formatted file, up to the first that is for format 1 alone.
fn statements_of(source: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for line in source.lines().take_while(|line| !line.starts_with("for format 1")) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match statements.last_mut() {
            Some(last) if line.starts_with([' ', '}']) => *last += &format!("\n{line}"),
            _ => statements.push(line.to_owned()),
        }
    }
    statements
}

/// Whether a statement's place among the others may bear on the game.
fn order_may_matter(statement: &str) -> bool {
    ["end ", "claim ", "compel ", "counter ", "mark "].iter().any(|word| statement.starts_with(word))
        || statement.contains(" after ")
        || statement.contains(" on ")
}

#[test]
fn the_order_of_other_statements_is_no_difference() {
    for game in BUNDLED.iter() {
        let mut statements = statements_of(&game.interpreter.model().sources.0[0].text);
        let header = statements.remove(0);
        let (ordered, mut rest): (Vec<_>, Vec<_>) = statements.into_iter().partition(|it| order_may_matter(it));
        rest.reverse();
        let found = diff([&game.interpreter, &load(&text(&[vec![header], ordered, rest].concat().join("\n")))]);
        assert!(found.changes.is_empty(), "{}\n{found}", game.name);
    }
    let swapped = child("xiangqi", "claim perpetual-check before move-limit: repeated 3 and always checking -> loss");
    assert_eq!(diff([&bundled("xiangqi").interpreter, &swapped]).changes[0].sort, "order");
}

#[test]
fn a_new_piece_is_shown_in_the_game_that_has_it() {
    let (found, [_, with_zebra]) = fast_diff(["xiangqi", "xiangqi\npiece zebra Z { walk: step (2,3) }"]);
    let witness = witness(&found);
    assert!(witness.shows == Shows::Refusal && witness.answers[0].is_err(), "{found}");
    let position = Position::from_fen(with_zebra, witness.fen.as_ref().unwrap()).unwrap();
    let zebra = position.description().kind("zebra");
    assert!(
        position.legal_moves().iter().any(|mv| position.piece_at(mv.origin()).map(|piece| piece.kind) == zebra),
        "{found}"
    );
    assert!(found.to_string().contains("accepted by B and refused by A"), "{found}");
}

#[test]
fn a_difference_in_the_moves_is_preferred_to_one_in_a_claim() {
    let (found, _) = fast_diff(["chess", "crazyhouse"]);
    assert!(witness(&found).own_moves()[1].iter().any(|mv| mv.contains('@')), "{found}");
    let (found, _) = fast_diff(["chess", "3check"]);
    assert!(found.to_string().contains("(third-check)"), "{found}");
}

#[test]
fn games_that_begin_differently_are_shown_to() {
    let (found, variants) =
        fast_diff(["xiangqi", "xiangqi\nstart \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR\""]);
    assert_eq!(witness(&found).shows, Shows::Start);
    assert_eq!(witness(&found).own_moves()[0], ["a1a2", "a1a3"]);
    confirm(&found, variants);
    for fields in ["w -", "w KQkq - 90"] {
        let (found, variants) =
            fast_diff(["chess", &format!("chess\nstart \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {fields}\"")]);
        confirm(&found, variants);
    }
    let (found, _) = fast_diff(["xiangqi", "minixiangqi"]);
    assert_eq!(witness(&found).shows, Shows::Refusal);
    assert_eq!(found.search.unwrap().wider.len(), 2);
}

/// That one game's FENs have a counter or empty hands, and the other's do not, shows nothing about play.
#[test]
fn a_field_that_one_game_lacks_is_no_witness() {
    for body in ["counter n = 0 per side", "keep on capture: victim goes to hand"] {
        let (found, _) = fast_diff(["gardner", &format!("gardner\n{body}")]);
        if let Some(witness) = &found.search.as_ref().unwrap().witness {
            assert!(witness.shows == Shows::Refusal && !witness.fen.as_ref().unwrap().contains("[]"), "{found}");
        }
        assert!(!found.changes.is_empty() && !found.to_string().contains("agree"), "{found}");
    }
}

#[test]
fn a_change_that_reaches_many_pieces_is_told_once() {
    let body = "shogi
        zone far-ranks = ranks 6..9
        drop: from hand, to ranks 1..5
        keep on capture: to ranks 1..8, victim goes to hand
        piece gold { walk: step orthogonal }
        piece jester J { walk: step (1,2) }
        piece silver { slip on move: from forward of enemy pawn, removes backward of origin & enemy pawn }";
    insta::assert_snapshot!(fast_diff(["shogi", body]).0);
}

#[test]
fn the_report() {
    let body = "zone cannon-camps = b3 | e3 | h3\npiece horse { walk: step orthogonal then outward, quiet }\nremove advisor's flank";
    insta::assert_snapshot!(diff([&bundled("xiangqi-flanking").interpreter, &child("xiangqi-flanking", body)]));
}

/// These changes alter no move and no result: only whether a draw needs a claim, and whether a side can still win.
#[test]
fn a_witness_shows_what_only_a_server_would_ask() {
    for (body, line) in [
        ("claim repetition: repeated 3 -> draw, automatic", "(repetition), automatically"),
        ("hopeless no-queen: no queen", "side has no means to win"),
    ] {
        let (found, _) = fast_diff(["chess\nformat 2", &format!("chess\nformat 2\n{body}")]);
        assert!(witness(&found).shows == Shows::Reason && found.to_string().contains(line), "{found}");
    }
}
