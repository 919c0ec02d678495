//! `diff` against play: bundled and random games are changed a little, and each pair is played side by side.
//!
//! Whenever play shows a difference, `diff` must say that they differ, and nearly always with a witness that shows it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fastrand::Rng;
use qigen_diff::{Witness, diff, is_same};
use qigen_loader::{Loaded, Loader};
use qigen_runtime::internal::within;
use qigen_runtime::{Game, Position, Variant};

use crate::compare::in_parallel;
use crate::scatter::Scatter;
use crate::{author, mutation, seeds};

const SEEDS: &str = "0..80";
/// So many mutants in a row are of one game.
const MUTANTS_PER_GAME: u64 = 8;
const GAMES: usize = 6;
const GAME_PLIES: usize = 150;
const MADE_UP_POSITIONS: usize = 60;
const MADE_UP_PIECES: usize = 14;
const MADE_UP_PLIES: usize = 6;
const PLAY_STEPS: u64 = 100_000_000;

#[derive(Debug, Default)]
struct Tally {
    mutants: usize,
    called_same: usize,
    differ_in_play: usize,
    witnessed: usize,
    slowest: Duration,
}

#[test]
fn diff_sees_what_play_sees() {
    let seeds: Vec<u64> = seeds::from_environment("QIGEN_MUTANT_SEEDS", SEEDS).collect();
    let batches: Vec<&[u64]> = seeds.chunk_by(|a, b| a / MUTANTS_PER_GAME == b / MUTANTS_PER_GAME).collect();
    let tally = Mutex::new(Tally::default());
    in_parallel(&batches, |seeds| {
        let text = original(seeds[0] / MUTANTS_PER_GAME);
        let game = load(&text).unwrap();
        seeds.iter().for_each(|&seed| examine(&text, &game, seed, &tally));
    });
    let tally = tally.into_inner().unwrap();
    println!("{tally:?}");
    assert!(tally.differ_in_play * 3 > tally.mutants && tally.called_same > 0, "{tally:?}");
    assert!(tally.witnessed * 100 >= tally.differ_in_play * 95, "{tally:?}");
}

/// Bundled and random games take turns. A bundled one has enough lines to change.
fn original(number: u64) -> String {
    if number % 2 == 1 {
        return author::game(number).text;
    }
    let texts = qigen_variants::FILES.iter().map(|(_, bytes)| mutation::essence(str::from_utf8(bytes).unwrap()));
    let mut texts: Vec<String> = texts.filter(|text| text.lines().count() > 5).collect();
    texts.swap_remove(Rng::with_seed(number).u64(..texts.len() as u64) as usize)
}

fn load(text: &str) -> Option<Loaded> {
    Loader::new().load_text("mutant.rules", text).ok()
}

fn examine(text: &str, game: &Loaded, seed: u64, tally: &Mutex<Tally>) {
    let mut rng = Rng::with_seed(seed);
    let mut mutants = std::iter::repeat_with(|| mutation::mutant(text, &mut rng)).take(1000).flatten();
    let (changed, mutant) = mutants.find_map(|text| Some((load(&text)?, text))).unwrap();
    let variants = [game.variant(), changed.variant()];
    let mut seen = Seen::default();
    within(PLAY_STEPS, || play(game, &variants, seed, &mut seen));
    let called_same = is_same([game.model(), changed.model()]);
    let change = || {
        let lines = |ours: &str, theirs: &str| {
            ours.lines().filter(|line| !theirs.lines().any(|other| other == *line)).collect::<Vec<_>>().join("\n")
        };
        format!("seed {seed}, {}\n- {}\n+ {}", game.model().name.text, lines(text, &mutant), lines(&mutant, text))
    };
    assert!(!called_same || seen == Seen::default(), "called the same: {}\n{seen:?}\n{mutant}", change());

    let begun = Instant::now();
    let found = seen.in_play.is_some().then(|| diff([game.interpreter(), changed.interpreter()], || variants.clone()));
    let time = begun.elapsed();
    let witness = found.as_ref().and_then(|found| found.search.as_ref()?.witness.as_ref());
    let is_witnessed = witness.is_some_and(|witness| differs_in_play(witness, &variants));
    if found.is_some() && !is_witnessed {
        println!("no witness: {}\n  although {:?}", change(), seen.in_play);
    }
    let mut tally = tally.lock().unwrap();
    tally.mutants += 1;
    tally.called_same += usize::from(called_same);
    tally.differ_in_play += usize::from(found.is_some());
    tally.witnessed += usize::from(is_witnessed);
    tally.slowest = tally.slowest.max(time);
}

/// Where two games were seen to differ.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    /// In the legal moves, check or the result.
    in_play: Option<String>,
    /// In whether a FEN is accepted, the position that is reached, or an ending's name.
    otherwise: Option<String>,
}

/// Plays at random from the start, and from made-up positions.
fn play(game: &Loaded, variants: &[Variant; 2], seed: u64, seen: &mut Seen) {
    let (mut rng, scatter) = (Rng::with_seed(seed), Scatter::new(game.interpreter()));
    let made_up =
        Vec::from_iter((0..MADE_UP_POSITIONS).map(|_| (scatter.fen(&mut rng, MADE_UP_PIECES), MADE_UP_PLIES)));
    for (fen, plies) in vec![(variants[0].start().to_string(), GAME_PLIES); GAMES].into_iter().chain(made_up) {
        let mut games = match variants.each_ref().map(|variant| Position::from_fen(variant.clone(), &fen)) {
            [Ok(a), Ok(b)] => [a, b].map(Game::new),
            [Err(_), Err(_)] => continue,
            _ => {
                seen.otherwise = Some(fen);
                continue;
            }
        };
        for _ in 0..plies {
            let [a, b] = games.each_ref().map(answer);
            if qigen_runtime::internal::is_spent() {
                return;
            }
            let place = || Some(format!("{fen}: {}", games[0].spelt_moves().join(" ")));
            if a != b {
                seen.in_play = place();
                return;
            }
            let [ours, theirs] = games.each_ref().map(details);
            seen.otherwise = if ours == theirs { seen.otherwise.take() } else { place() };
            let Some(mv) = qigen_dice::choose(&mut rng, &a.0) else { break };
            games.iter_mut().for_each(|game| _ = game.play_text(mv));
        }
    }
}

fn answer(game: &Game<Variant>) -> (Vec<String>, bool, Option<String>) {
    let position = game.position();
    let legal = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
    (legal, position.is_check(), game.outcome().map(|outcome| outcome.result().to_string()))
}

/// The characters of the FEN are sorted, since a hand follows the order of the file's pieces.
fn details(game: &Game<Variant>) -> (Vec<char>, Option<String>) {
    let mut fen: Vec<char> = game.position().to_string().chars().collect();
    if let Some((open, close)) = fen.iter().position(|&c| c == '[').zip(fen.iter().position(|&c| c == ']')) {
        fen[open + 1..close].sort_unstable();
    }
    (fen, game.outcome().map(|outcome| outcome.reason().to_owned()))
}

/// Replays a witness in both games.
fn differs_in_play(witness: &Witness, variants: &[Variant; 2]) -> bool {
    let [a, b] = variants.each_ref().map(|variant| {
        let start = witness.fen.as_ref().map_or(Ok(variant.start()), |fen| Position::from_fen(variant.clone(), fen));
        let mut game = Game::new(start.ok()?);
        witness.moves.iter().for_each(|mv| assert!(game.play_text(mv).is_ok(), "{witness}"));
        Some(answer(&game))
    });
    a.is_some() && b.is_some() && a != b
}
