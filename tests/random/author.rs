//! A random game: a board and pieces, and then each random statement that leaves a game which can be played.

use fastrand::Rng;
use qigen_rules_dsl::{Library, Source};
use qigen_runtime::Position;

use crate::phrases::Phrases;

/// Names that Rust, the generated code or a file system could take for their own, or for each other.
const PIECES: &str =
    "type self Self crate super fn mod gen Horse horse a-b a_b A-B 馬 마 é rules kinds WORDS Some None p side";
const VARIANTS: &str = "type self 3check a-b a_b A-B 象棋 std";
const TITLES: [&str; 4] = [r"\u{0} {} \", "*/ /* ``` //", "'); panic!(); ('", "r#\\n"];

pub fn rule_file(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    (0..).find_map(|_| attempt(seed, &mut rng)).unwrap()
}

fn attempt(seed: u64, rng: &mut Rng) -> Option<String> {
    let (files, ranks) = match rng.u8(..12) {
        0 => (rng.usize(9..=13), rng.usize(9..=12)),
        1 => (rng.usize(1..=3), rng.usize(6..=16)),
        2 => (16, rng.usize(4..=5)),
        _ => (rng.usize(4..=8), rng.usize(4..=8)),
    };
    let mut names: Vec<&str> = PIECES.split(' ').collect();
    rng.shuffle(&mut names);
    names.truncate(rng.usize(2..=5));
    let name = VARIANTS.split(' ').nth(seed as usize).map_or(format!("game-{seed}"), str::to_owned);
    let (title, has_hands) = (TITLES[rng.usize(..TITLES.len())], rng.u8(..3) == 0);
    let hole = (rng.u8(..5) == 0).then(|| (rng.usize(..files), ranks / 2));
    let without = hole.map(|(file, rank)| format!(" without {}{}", char::from(b'a' + file as u8), rank + 1));
    let mut text = format!(
        "## {title}\n## ```\nvariant {name} \"{title}\"\nboard {files}x{ranks} squares{}\nsides white, black{}\n",
        without.unwrap_or_default(),
        if rng.u8(..3) == 0 { " rotated" } else { "" },
    );
    let royalty = ["royal", "royal", "royal", "royal", "", "royal up to 2", "royal up to 3 each"][rng.usize(..7)];
    let has_face = names.len() > 2 && rng.u8(..3) == 0;
    let letters: Vec<String> = (0..names.len())
        .map(|kind| {
            if has_face && kind + 1 == names.len() {
                "+B".to_owned()
            } else {
                char::from(b'A' + kind as u8).to_string()
            }
        })
        .collect();
    let held = if has_hands { "[BBb]" } else { "" };
    text += &format!("start \"{}{held}\"\n", start(rng, (files, ranks), hole, &letters));
    text += if has_hands { "drop: from hand\nkeep on capture: victim goes to hand\n" } else { "" };
    let mut phrases = Phrases { rng, files, ranks, pieces: names.clone(), rules: vec!["walk".to_owned()] };
    for (kind, (name, letter)) in names.iter().zip(&letters).enumerate() {
        let (royalty, path) =
            if kind == 0 { (royalty, "step orthogonal | diagonal".to_owned()) } else { ("", phrases.path()) };
        text += &format!("piece {name} {letter} {royalty} {{ walk: {path} }}\n");
    }
    is_playable(&text).then_some(())?;

    let mut statements: Vec<String> = phrases.declarations();
    for number in 0..phrases.rng.usize(8..40) {
        statements.push(phrases.statement(number));
    }
    for statement in statements {
        let longer = format!("{text}{statement}\n");
        if is_playable(&longer) {
            text = longer;
        }
    }
    Some(text)
}

/// Each side has its first kind once, and some of the others, in its own half.
fn start(rng: &mut Rng, (files, ranks): (usize, usize), hole: Option<(usize, usize)>, letters: &[String]) -> String {
    let mut cells = vec![vec![String::new(); files]; ranks];
    for (rank, row) in cells.iter_mut().enumerate().filter(|(rank, _)| *rank < 2 || rank + 2 >= ranks) {
        for cell in row.iter_mut().filter(|_| rng.u8(..5) < 2).collect::<Vec<_>>() {
            let letter = &letters[rng.usize(1..letters.len())];
            *cell = if rank < 2 { letter.clone() } else { letter.to_lowercase() };
        }
    }
    cells[0][rng.usize(..files)] = "A".to_owned();
    cells[ranks - 1][rng.usize(..files)] = "a".to_owned();
    hole.into_iter().for_each(|(file, rank)| cells[rank][file] = "*".to_owned());
    let row = |row: &Vec<String>| -> String {
        let runs = row.chunk_by(|a, b| a.is_empty() && b.is_empty());
        runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() }).collect()
    };
    cells.iter().rev().map(row).collect::<Vec<_>>().join("/")
}

/// Whether `check` accepts the text, and some game lasts a few moves without much work.
fn is_playable(text: &str) -> bool {
    let (rules, _) =
        qigen_interpreter::load(&Library::default(), &Source::Text("random.rules".into(), text.to_owned()));
    let Some(mut position) = rules.map(Position::new) else { return false };
    let mut rng = Rng::with_seed(1);
    let mut step = || rng.choice(position.legal_moves()).map(|mv| position.play_unchecked(mv));
    qigen_interpreter::within(3_000_000, || (0..6).all(|_| step().is_some())) == Some(true)
}
