//! The search, on positions and contests whose answers are known.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use qigen_playtest::contest::{Player, RandomMover, Searcher, Tally};
use qigen_playtest::{Settings, Subject};
use qigen_runtime::{Game, GameResult, Move, Position, Side, Variant};
use qigen_search::{Limits, Mate, Score, Search, Thought, Weights, mate_by_checks};

use crate::mirror::Mirror;
use crate::support::{Backends, bundled, every_game, fastest, game_after, in_parallel, load, text};

/// A win in three moves, which are five plies.
const MATE_IN_THREE: Score = Score::Win(Reverse(5));

/// Searches up to so many nodes, and no further once it has found a mate in three.
fn think(backends: &Backends, mut game: Game<Variant>, nodes: u64) -> Thought {
    let mut search = Search::for_nodes(Arc::new(Weights::new(backends.interpreter.model())), nodes);
    search.think(&mut game, Limits::nodes(nodes), |thought| thought.score != MATE_IN_THREE).unwrap()
}

/// The game from a FEN after some moves.
fn game(rules: &Variant, fen: &str, moves: &str) -> Game<Variant> {
    game_after(rules.clone(), fen, moves)
}

/// The move that a short search chooses in a bundled game, after some moves from a FEN.
fn best_move(name: &str, fen: &str, moves: &str) -> String {
    let backends = bundled(name);
    let thought = think(backends, game(backends.fastest(), fen, moves), 20_000);
    backends.fastest().description().spell(thought.line[0])
}

/// The first player's moves that force a win within so many moves. It tries them all, and so owes nothing to the
/// search.
fn winning_moves(position: &Position<Variant>, moves: u32) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(move |&mv| {
        let next = position.after(mv);
        if next.count_moves() == 0 {
            return next.result() == Some(GameResult::Win(Side::First));
        }
        let still_wins = |reply| winning_moves(&next.after(reply), moves - 1).next().is_some();
        moves > 1 && next.legal_moves().into_iter().all(still_wins)
    })
}

/// A line of `mates/in-three.txt`.
struct Problem {
    variant: String,
    /// The only first move that wins in three.
    key: String,
    fen: String,
}

fn mates_in_three() -> Vec<Problem> {
    let text = std::fs::read_to_string("mates/in-three.txt").unwrap();
    let problem = |line: &str| {
        let [variant, key, fen, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Problem { variant: variant.to_owned(), key: key.to_owned(), fen: fen.to_owned() }
    };
    text.lines().filter(|line| !line.starts_with('#')).map(problem).collect()
}

#[test]
fn it_finds_mates_in_three() {
    in_parallel(&mates_in_three(), |Problem { variant, key, fen }| {
        let backends = bundled(variant);
        let game = game(backends.fastest(), fen, "");
        // The problem is sound: it has no shorter solution, and in a child of xiangqi it needs the child's rules.
        assert_eq!(winning_moves(game.position(), 2).next(), None, "{fen}");
        if backends.name.starts_with("xiangqi-") {
            assert_eq!(winning_moves(&Position::from_fen(fastest("xiangqi"), fen).unwrap(), 3).next(), None, "{fen}");
        }
        let thought = think(backends, game.clone(), 5_000_000);
        assert_eq!((thought.score, &game.position().spell(thought.line[0])), (MATE_IN_THREE, key), "{fen}");
    });
}

#[test]
fn several_threads_find_the_same_mates() {
    for Problem { variant, key, fen } in mates_in_three().iter().step_by(3) {
        let backends = bundled(variant);
        let mut game = game(backends.fastest(), fen, "");
        let mut search = Search::new(Arc::new(Weights::new(backends.interpreter.model())), 1 << 22);
        search.set_threads(3);
        let goes_on = |thought: &Thought| thought.score != MATE_IN_THREE;
        let thought = search.think(&mut game, Limits::nodes(60_000_000), goes_on).unwrap();
        assert_eq!((thought.score, &game.position().spell(thought.line[0])), (MATE_IN_THREE, key), "{fen}");
        // The whole line must be legal, and not only its first move.
        for &mv in &thought.line {
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn each_of_several_lines_has_the_score_that_its_move_has_alone() {
    let chess = bundled("chess");
    let search = || Search::new(Arc::new(Weights::new(chess.interpreter.model())), 1 << 20);
    let mut game = game(chess.fastest(), "r3k3/1p3q2/8/2n1r3/3P4/1B6/8/K6R w", "");
    let limits = Limits { depth: 1, ..Limits::NONE };
    let lines = search().think_lines(&mut game, Limits { lines: 99, ..limits }, &mut |_| true);
    assert_eq!(lines.len(), game.position().count_moves());
    assert!(lines.is_sorted_by_key(|thought| Reverse(thought.score)));
    for thought in lines {
        let alone = search().think(&mut game, Limits { among: Some(&thought.line[..1]), ..limits }, |_| true).unwrap();
        assert_eq!(alone.score, thought.score, "{}", game.position().spell(thought.line[0]));
    }
}

#[test]
fn a_mating_problem_is_solved_by_checks_alone() {
    let solve = |fen, is_stopped| {
        let position = Position::from_fen(fastest("chess"), fen).unwrap();
        (mate_by_checks(&position, &AtomicBool::new(is_stopped)), position)
    };
    let smothered = "r6k/6pp/8/6N1/2Q5/8/8/6K1 w";
    let (Mate::Found(line), position) = solve(smothered, false) else { panic!("no mate") };
    let line: Vec<String> = line.into_iter().map(|mv| position.spell(mv)).collect();
    assert_eq!(line.join(" "), "g5f7 h8g8 f7h6 g8h8 c4g8 a8g8 h6f7");
    assert_eq!(solve(smothered, true).0, Mate::Unknown);
    // The mate in two begins with a quiet move, and the only check loses the rook.
    assert_eq!(solve("kbK5/pp6/1P6/8/8/8/8/R7 w", false).0, Mate::Impossible);
}

#[test]
fn it_plays_for_each_game_s_own_ending() {
    assert_eq!(best_move("kingofthehill", "k7/8/8/8/8/3K4/8/r5Q1 w", "").get(..2), Some("d3"));
    assert_eq!(best_move("3check", "4k3/8/8/8/8/8/8/R3K2n w - - 1+3 0 1", ""), "a1a8");

    let antichess = bundled("antichess");
    let thought = think(antichess, game(antichess.fastest(), "r7/8/8/8/8/8/8/1R6 w", ""), 2000);
    assert_eq!(thought.score, Score::Win(Reverse(2)));
}

/// A side that is far behind seeks a third repetition, but not where its checks would lose by that.
#[test]
fn it_knows_what_a_repetition_is_worth() {
    let chess = bundled("chess");
    let drawn =
        think(chess, game(chess.fastest(), "1rr4k/8/8/8/8/8/8/6NK b", "h8g8 g1f3 g8h8 f3g1 h8g8 g1f3 g8h8"), 20_000);
    assert_eq!((drawn.score, &*chess.fastest().description().spell(drawn.line[0])), (Score::Estimate(0), "f3g1"));
    let checks = "a8a10 e10e9 a10a9 e9e10 a9a10 e10e9 a10a9 e9e10";
    assert_ne!(best_move("xiangqi", "4k4/9/R8/7nn/7cc/9/9/9/9/3K5 w", checks), "a9a10");
}

#[test]
fn a_file_s_values_outrank_the_derived_ones() {
    let choice = |line: &str| {
        let backends = Backends::new(load(&text(&format!("variant sample extends chess\n{line}"))), None);
        let thought = think(&backends, game(backends.fastest(), "7k/8/8/2r1n3/3P4/8/8/K7 w", ""), 300);
        backends.fastest().description().spell(thought.line[0])
    };
    // The pawn may take a rook on c5 or a knight on e5.
    assert_eq!(choice(""), "d4c5");
    assert_eq!(choice("piece knight worth 12.5"), "d4e5");
}

#[test]
fn derived_values_are_in_the_known_order() {
    for (name, kinds) in [
        ("chess", "pawn knight rook queen"),
        ("xiangqi", "advisor horse chariot"),
        ("shogi", "pawn lance silver gold rook dragon"),
    ] {
        let weights = Weights::new(bundled(name).interpreter.model());
        let game = bundled(name).fastest().description();
        let worth: Vec<f64> = kinds.split(' ').map(|kind| weights.worth(game.kind(kind).unwrap())).collect();
        assert!(worth.is_sorted(), "{name}: {worth:?}");
    }
}

/// A search that plays one seat better would be mistaken for a first-move advantage.
#[test]
fn it_plays_both_seats_alike() {
    for (name, moves) in [("xiangqi", "h3e3 h10g8"), ("xiangqi-flanking", "b3b6 a7a6"), ("minixiangqi", "b1b4")] {
        let backends = bundled(name);
        let rules = backends.fastest().description();
        let fen = game(backends.fastest(), &backends.fastest().start().to_string(), moves).position().to_string();
        let [own, mirrored] = [fen.clone(), Mirror::Colours.fen(rules, &fen)].map(|fen| {
            let mut search = Search::new(Arc::new(Weights::new(backends.interpreter.model())), 1 << 24);
            let thought = search.think(&mut game(backends.fastest(), &fen, ""), Limits::nodes(3000), |_| true).unwrap();
            (thought.line.iter().map(|&mv| rules.spell(mv)).collect::<Vec<_>>().join(" "), thought.score, thought.depth)
        });
        let (line, score, depth) = own;
        assert_eq!((Mirror::Colours.moves(rules, &line), score, depth), mirrored, "{name}");
    }
}

#[test]
fn every_game_is_played_alike_by_each_back_end() {
    in_parallel(&every_game(), |backends| {
        let settings = Settings { seed: 3, nodes: 60, opening: 0, max_plies: backends.scaled(3) };
        let play =
            |rules| qigen_playtest::play(&Subject::new(rules, backends.interpreter.clone()), 0, settings, 0).unwrap();
        let records: Vec<_> = backends.all().into_iter().map(play).collect();
        assert!(records.iter().all(|record| *record == records[0]), "{}: {records:?}", backends.name);
    });
}

#[test]
fn it_beats_weaker_players() {
    in_parallel(&["xiangqi", "janggi", "chess", "shogi"], |name| {
        let subject = Subject::new(fastest(name), bundled(name).interpreter.clone());
        let settings = Settings { seed: 1, nodes: 2000, opening: 6, max_plies: 600 };
        // How many of eight games the search wins against an opponent, which is made anew for each game's number.
        let wins = |opponent: &dyn Fn(u32) -> Box<dyn Player>| {
            (0..8)
                .map(|game| Tally::of_game(&subject, settings, game, &mut *opponent(game)).unwrap().wins[0])
                .sum::<u32>()
        };
        assert_eq!(wins(&|game| Box::new(RandomMover::new(1, game))), 8, "{name}");
        assert!(wins(&|_| Box::new(Searcher::new(&subject, 200))) >= 6, "{name}");
    });
}

#[test]
fn a_side_that_keeps_the_turn_goes_on_playing_for_itself() {
    let progressive = bundled("progressive");
    let start = progressive.fastest().start().to_string();
    let thought = think(progressive, game(progressive.fastest(), &start, "e2e4 e7e5 b8c6"), 200_000);
    assert_eq!(thought.score, Score::Win(Reverse(3)));
    // Only the second move takes the queen.
    assert!(["a1a7", "a1h1"].contains(&&*best_move("marseillais", "8/7q/8/8/4k3/8/1K6/R7 w", "")));
}

#[test]
fn every_back_end_chooses_the_same_of_several_mates() {
    // A gold mates by a drop or by a move, and so does the dragon.
    let fen = "4k4/9/3GPG3/9/9/9/9/9/+R3K4[GS] w";
    let solve = |variant| mate_by_checks(&Position::from_fen(variant, fen).unwrap(), &AtomicBool::new(false));
    let lines: Vec<Mate> = bundled("shogi").all().into_iter().map(solve).collect();
    assert!(matches!(&lines[0], Mate::Found(line) if line.len() == 1), "{lines:?}");
    assert!(lines.iter().all(|line| *line == lines[0]), "{lines:?}");
}
