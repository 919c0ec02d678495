//! `diff` sees every change of meaning and nothing else, and its witnesses are true.

use qigen_interpreter::Interpreter;
use qigen_runtime::{Game, Position, Variant};
use qigen_tools::diff::Diff;

use crate::support::{BUNDLED, Backends, bundled, in_parallel, load, spelt, text};

fn child(parent: &str, body: &str) -> Interpreter {
    load(&text(&format!("variant sample \"Sample\" extends {parent}\n{body}")))
}

fn diff(games: [&Interpreter; 2]) -> Diff {
    qigen_tools::diff::diff(games.map(Interpreter::model), || games.map(|game| Variant::new(game.clone())))
}

/// Replays the witness, and returns the number of its pieces.
fn confirm(diff: &Diff, games: [Variant; 2]) -> usize {
    let witness = diff.search.as_ref().and_then(|search| search.witness.as_ref()).unwrap_or_else(|| panic!("{diff}"));
    let [a, b] = games.map(|rules| {
        let mut game = Game::new(Position::from_fen(rules, &witness.fen).unwrap());
        witness.moves.iter().for_each(|mv| assert!(game.play_text(mv).is_ok(), "{diff}"));
        let (position, outcome) = (game.position(), game.outcome().map(|outcome| outcome.to_string()));
        (position.to_string(), spelt(position, &position.legal_moves()), position.is_check(), outcome)
    });
    assert_ne!(a, b, "{diff}");
    witness.fen.split(' ').next().unwrap().matches(char::is_alphabetic).count()
}

#[test]
fn every_two_home_games_of_one_size_have_a_witness() {
    let is_home = |game: &&Backends| {
        game.interpreter.model().sources.0[0].path.contains("/xiangqi/")
            && game.fastest().description().grid().area() == 90
    };
    let home: Vec<&Backends> = BUNDLED.iter().filter(is_home).collect();
    let pairs: Vec<[&Backends; 2]> =
        (0..home.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| [home[a], home[b]]).collect();
    assert!(pairs.len() >= 55);
    in_parallel(&pairs, |games| {
        let models = games.map(|game| game.interpreter.model());
        let found = qigen_tools::diff::diff(models, || games.map(|game| game.fastest().clone()));
        assert!(confirm(&found, games.map(|game| Variant::new(game.interpreter.clone()))) <= 7, "{found}");
    });
}

#[test]
fn the_search_is_the_same_on_each_back_end() {
    // These move alike, so the search must draw lines of moves.
    let games = ["janggi", "janggi-tournament"].map(bundled);
    let interpreted = diff(games.map(|game| &game.interpreter));
    let models = games.map(|game| game.interpreter.model());
    let compiled = qigen_tools::diff::diff(models, || games.map(|game| game.fastest().clone()));
    assert_eq!(compiled.to_string(), interpreted.to_string());
    assert_eq!(compiled.search.unwrap().positions, interpreted.search.unwrap().positions);
}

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
        ("chess", "zone officers = queen", "pawn's advance+promote"),
        ("chess", "compel must-take: capture", "must-take"),
        ("3check", "tally after capture: if enemy in check, sets checks-left to checks-left - 1", "tally"),
        ("crazyhouse", "piece pawn { drop: from hand, to ranks 2..6 }", "pawn's drop"),
        ("janggi", "piece general royal", "general"),
        (
            "janggi",
            "tiebreak points: chariot 13, cannon 7, horse 5, elephant 3, advisor 3, soldier 2, han 2.5",
            "points",
        ),
    ];
    in_parallel(&cases, |(parent, body, name)| {
        let (a, b) = (&bundled(parent).interpreter, child(parent, body));
        let found = diff([a, &b]);
        assert!(found.changes.iter().any(|change| change.name == *name), "{body}\n{found}");
        confirm(&found, [Variant::new(a.clone()), Variant::new(b)]);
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
        ("janggi", "forbid keep-facing: not pass and facing and was facing"),
    ] {
        let found = diff([&bundled(parent).interpreter, &child(parent, body)]);
        assert!(found.changes.is_empty(), "{body}\n{found}");
    }
}

#[test]
fn the_order_of_statements_matters_only_among_endings() {
    for game in BUNDLED.iter() {
        let source = &game.interpreter.model().sources.0[0].text;
        let mut statements: Vec<String> = Vec::new();
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match statements.last_mut().filter(|_| line.starts_with([' ', '}'])) {
                Some(last) => *last += &format!("\n{line}"),
                None => statements.push(line.to_owned()),
            }
        }
        let header = statements.remove(0);
        let (endings, mut rest): (Vec<_>, Vec<_>) =
            statements.into_iter().partition(|s| s.starts_with("end ") || s.starts_with("claim "));
        rest.reverse();
        let found = diff([&game.interpreter, &load(&text(&[vec![header], endings, rest].concat().join("\n")))]);
        assert!(found.changes.is_empty(), "{}\n{found}", game.name);
    }
    let swapped = child("xiangqi", "claim perpetual-check before move-limit: repeated 3 and always checking -> loss");
    assert_eq!(diff([&bundled("xiangqi").interpreter, &swapped]).changes[0].sort, "order");
}

#[test]
fn without_a_witness_it_says_how_far_it_looked() {
    let other_start = child("xiangqi", "start \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR\"");
    let text = diff([&bundled("xiangqi").interpreter, &other_start]).to_string();
    assert!(text.contains("changed start") && text.contains("No witness: the games agree in all of"), "{text}");
    let text = diff([&bundled("xiangqi").interpreter, &bundled("minixiangqi").interpreter]).to_string();
    assert!(text.contains("changed board") && text.contains("no position was found that both games accept"), "{text}");
}

#[test]
fn the_report() {
    let body = "zone cannon-camps = b3 | e3 | h3\npiece horse { walk: step orthogonal then outward, quiet }\nremove advisor's flank";
    insta::assert_snapshot!(diff([&bundled("xiangqi-flanking").interpreter, &child("xiangqi-flanking", body)]));
}
