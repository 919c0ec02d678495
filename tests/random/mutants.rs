//! `diff` against play: bundled and random games are changed a little, and each pair is played side by side.
//!
//! Random play is a judge that shares nothing with `diff`. It may miss a difference, but never makes one up. So
//! whenever play shows a difference, `diff` must say that the games differ, and must nearly always find a witness: a
//! position and moves that show it.
//!
//! A seed chooses the original game, the change to it (see `mutation.rs`), and the moves that are played.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use fastrand::Rng;
use qigen_diff::{Witness, diff, is_same};
use qigen_loader::{Loaded, Loader};
use qigen_runtime::internal::{is_spent, within};
use qigen_runtime::{Game, Position, Variant};

use crate::compare::in_parallel;
use crate::scatter::Scatter;
use crate::{author, mutation, seeds};

const SEEDS: Range<u64> = 0..80;
/// So many seeds in a row change the same original, which is then made and loaded only once.
const MUTANTS_PER_GAME: u64 = 8;
/// Most changes spoil a file, so up to so many are tried for one that loads.
const MAX_CHANGES: usize = 1000;
/// A bundled file with fewer lines of rules has too little to change.
const FEWEST_LINES: usize = 6;

/// Each pair plays so many games from the start, of so many plies at most.
const GAMES: usize = 6;
const GAME_PLIES: usize = 150;
/// Then it plays from so many made-up positions, with up to so many pieces, for so many plies.
const MADE_UP_POSITIONS: usize = 60;
const MADE_UP_PIECES: usize = 14;
const MADE_UP_PLIES: usize = 6;
/// The fuel for all the play of one pair.
const PLAY_STEPS: u64 = 100_000_000;

/// How many mutants there were, and what became of them.
#[derive(Debug, Default)]
struct Tally {
    mutants: usize,
    /// The mutants that `diff` calls the same game as their original.
    called_same: usize,
    /// The mutants for which play showed another [`Answer`].
    differ_in_play: usize,
    /// How many of those have a witness from `diff` that shows such a difference too.
    witnessed: usize,
    /// The longest that `diff` searched. It is only printed.
    slowest: Duration,
}

#[test]
fn diff_sees_what_play_sees() {
    let seeds: Vec<u64> = seeds::from_environment("QIGEN_MUTANT_SEEDS", SEEDS).collect();
    let batches: Vec<&[u64]> = seeds.chunk_by(|a, b| a / MUTANTS_PER_GAME == b / MUTANTS_PER_GAME).collect();
    let tally = Mutex::new(Tally::default());
    in_parallel(&batches, |&seeds| {
        let original = Specimen::load(original_text(seeds[0] / MUTANTS_PER_GAME)).unwrap();
        for &seed in seeds {
            examine(&original, seed, &tally);
        }
    });
    let tally = tally.into_inner().unwrap();
    println!("{tally:?}");
    // The test would prove little unless many mutants differ in play, and some do not differ at all.
    assert!(tally.differ_in_play * 3 > tally.mutants && tally.called_same > 0, "{tally:?}");
    assert!(tally.witnessed * 100 >= tally.differ_in_play * 95, "{tally:?}");
}

/// The text of the original with this number. Bundled and random games take turns.
fn original_text(number: u64) -> String {
    if number % 2 == 1 {
        return author::game(number).text;
    }
    let texts = qigen_variants::FILES.iter().map(|(_, bytes)| mutation::rules_only(str::from_utf8(bytes).unwrap()));
    let texts: Vec<String> = texts.filter(|text| text.lines().count() >= FEWEST_LINES).collect();
    qigen_dice::choose(&mut Rng::with_seed(number), &texts).unwrap().clone()
}

/// An original or a mutant: a rule file, and its game.
struct Specimen {
    text: String,
    game: Loaded,
}

impl Specimen {
    /// Returns `None` if the text is no valid rule file.
    fn load(text: String) -> Option<Self> {
        let game = Loader::new().load_text("mutant.rules", &text).ok()?;
        Some(Self { text, game })
    }

    /// The first of the seed's mutants that is a valid rule file.
    fn mutant(&self, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        (0..MAX_CHANGES).find_map(|_| Self::load(mutation::mutant(&self.text, &mut rng)?)).unwrap()
    }

    /// The lines of this file that the other lacks.
    fn lines_not_in(&self, other: &Self) -> String {
        let own = self.text.lines().filter(|&line| !other.text.lines().any(|theirs| theirs == line));
        own.collect::<Vec<_>>().join("\n")
    }
}

/// Holds `diff` against play for one seed's mutant, and adds it to the tally.
fn examine(original: &Specimen, seed: u64, tally: &Mutex<Tally>) {
    let mutant = original.mutant(seed);
    let games = [&original.game, &mutant.game];
    let variants = games.map(Loaded::variant);
    let change = || {
        let name = &original.game.model().name.text;
        format!("seed {seed}, {name}\n- {}\n+ {}", original.lines_not_in(&mutant), mutant.lines_not_in(original))
    };

    // What was seen before the fuel ran out still counts.
    let mut seen = Seen::default();
    within(PLAY_STEPS, || play(&original.game, &variants, seed, &mut seen));
    let called_same = is_same(games.map(Loaded::model));
    assert!(!called_same || seen == Seen::default(), "called the same: {}\n{seen:?}\n{}", change(), mutant.text);

    let mut is_witnessed = false;
    let mut time = Duration::ZERO;
    if let Some(place) = &seen.in_play {
        let begun = Instant::now();
        let found = diff(games.map(Loaded::interpreter), || variants.clone());
        time = begun.elapsed();
        let witness = found.search.as_ref().and_then(|search| search.witness.as_ref());
        is_witnessed = witness.is_some_and(|witness| differs_in_play(witness, &variants));
        if !is_witnessed {
            println!("no witness: {}\n  although they differ at {place}", change());
        }
    }

    let mut tally = tally.lock().unwrap();
    tally.mutants += 1;
    tally.called_same += usize::from(called_same);
    tally.differ_in_play += usize::from(seen.in_play.is_some());
    tally.witnessed += usize::from(is_witnessed);
    tally.slowest = tally.slowest.max(time);
}

/// Where two games were seen to differ, each time as a FEN and the moves from it.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    /// Where their [`Answer`]s differ.
    in_play: Option<String>,
    /// Where only one accepts the FEN, or their [`Details`] differ.
    otherwise: Option<String>,
}

/// Plays both games at random, from the original's start and from made-up positions. It stops at the first difference
/// in play, or when the fuel is spent.
fn play(original: &Loaded, variants: &[Variant; 2], seed: u64, seen: &mut Seen) {
    let mut rng = Rng::with_seed(seed);
    let scatter = Scatter::new(original.interpreter());
    let mut starts = vec![(variants[0].start().to_string(), GAME_PLIES); GAMES];
    for _ in 0..MADE_UP_POSITIONS {
        starts.push((scatter.fen(&mut rng, MADE_UP_PIECES), MADE_UP_PLIES));
    }
    for (fen, plies) in starts {
        let mut games = match variants.each_ref().map(|variant| Position::from_fen(variant.clone(), &fen)) {
            [Ok(ours), Ok(theirs)] => [ours, theirs].map(Game::new),
            [Err(_), Err(_)] => continue,
            [Ok(_), Err(_)] | [Err(_), Ok(_)] => {
                seen.otherwise = Some(fen);
                continue;
            }
        };
        for _ in 0..plies {
            let [ours, theirs] = games.each_ref().map(Answer::of);
            // Without fuel, the answers mean nothing.
            if is_spent() {
                return;
            }
            let place = || format!("{fen}: {}", games[0].spelt_moves().join(" "));
            if ours != theirs {
                seen.in_play = Some(place());
                return;
            }
            let details_differ = Details::of(&games[0]) != Details::of(&games[1]);
            if details_differ && !is_spent() {
                seen.otherwise = Some(place());
            }
            let Some(mv) = qigen_dice::choose(&mut rng, &ours.legal_moves) else { break };
            for game in &mut games {
                _ = game.play_text(mv);
            }
        }
    }
}

/// What a game says of its position that matters to the players.
#[derive(PartialEq)]
struct Answer {
    /// The moves are spelt, since their numbers mean something only to the game that gave them.
    legal_moves: Vec<String>,
    is_check: bool,
    result: Option<String>,
}

impl Answer {
    fn of(game: &Game<Variant>) -> Self {
        let position = game.position();
        Self {
            legal_moves: position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect(),
            is_check: position.is_check(),
            result: game.outcome().map(|outcome| outcome.result().to_string()),
        }
    }
}

/// What else may tell two games apart, although they play alike so far.
#[derive(PartialEq)]
struct Details {
    /// The FEN, with the letters of the hands sorted, since a hand follows the order of the file's pieces.
    fen: Vec<char>,
    /// The name of the ending, if the game is over.
    ending: Option<String>,
}

impl Details {
    fn of(game: &Game<Variant>) -> Self {
        let mut fen: Vec<char> = game.position().to_string().chars().collect();
        if let Some(open) = fen.iter().position(|&c| c == '[')
            && let Some(close) = fen.iter().position(|&c| c == ']')
        {
            fen[open + 1..close].sort_unstable();
        }
        Self { fen, ending: game.outcome().map(|outcome| outcome.reason().to_owned()) }
    }
}

/// Whether both games accept a witness's position, and give different answers after its moves.
fn differs_in_play(witness: &Witness, variants: &[Variant; 2]) -> bool {
    let [ours, theirs] = variants.each_ref().map(|variant| replay(witness, variant));
    ours.is_some() && theirs.is_some() && ours != theirs
}

/// A game's answer after a witness's moves, which must be legal. Returns `None` if the game refuses its position.
fn replay(witness: &Witness, variant: &Variant) -> Option<Answer> {
    let start = match &witness.fen {
        Some(fen) => Position::from_fen(variant.clone(), fen).ok()?,
        None => variant.start(),
    };
    let mut game = Game::new(start);
    for mv in &witness.moves {
        assert!(game.play_text(mv).is_ok(), "{witness}");
    }
    Some(Answer::of(&game))
}
