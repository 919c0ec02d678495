//! A report for people: what it says, whether in a terminal or in a browser.

mod html;
mod plots;
mod text;

use crate::Report;
use crate::report::{Difference, Gap, Summary};
use crate::statistics::Estimate;

/// Above this share of games that the rates leave out, the report warns of them.
const MANY: f64 = 0.05;

enum Block {
    Heading(String),
    Paragraph(String),
    /// The first row names the columns, and the first column the rows.
    Table(Vec<Vec<String>>),
    /// Pictures side by side, as SVG. A terminal leaves them out.
    Plots(Vec<String>),
}

impl Report {
    pub fn text(&self) -> String {
        text::render(&self.blocks())
    }

    /// One page that needs no other file.
    pub fn html(&self) -> String {
        let names: Vec<&str> = self.variants.iter().map(|variant| &*variant.name).collect();
        html::render(&format!("Playtest of {}", names.join(", ")), &self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        let (games, settings) = (self.games, self.settings);
        let mut blocks = vec![
            Block::Paragraph(format!(
                "Self-play: {games} games of each variant at {} nodes a move, after {} plies drawn by lot with seed {}. \
                 In brackets are 95% intervals. These are the games of one modest engine, and people may play otherwise.",
                settings.nodes, settings.opening, settings.seed
            )),
            Block::Plots(plots::overview(&self.variants)),
            table(["variant", "draw rate", "first player's score", "1-0", "draw", "0-1"], &self.variants, |variant| {
                let results = variant.results;
                let [first, draws, second] =
                    [results.first_wins, results.draws, results.second_wins].map(|n| n.to_string());
                [
                    variant.name.clone(),
                    shown(variant.draw_rate),
                    shown(variant.first_player_score),
                    first,
                    draws,
                    second,
                ]
            }),
            table(
                ["variant", "games", "duplicates", "cut off", "undecided", "mean plies", "quartiles"],
                &self.variants,
                |variant| {
                    let counts = [variant.games, variant.duplicates, variant.cut_off, variant.undecided];
                    let [games, duplicates, cut_off, undecided] = counts.map(|count| count.to_string());
                    let mean = variant.plies.as_ref().map(|plies| format!("{:.1}", plies.mean));
                    let quartiles = variant
                        .plies
                        .as_ref()
                        .map(|plies| plies.quartiles)
                        .map(|[_, a, b, c, _]| format!("{a}, {b}, {c}"));
                    [variant.name.clone(), games, duplicates, cut_off, undecided, shown(mean), shown(quartiles)]
                },
            ),
        ];
        blocks.extend(self.variants.iter().flat_map(|variant| self.warnings(variant)).map(Block::Paragraph));
        if let Some(first) = self.differences.first() {
            let gap = |gap: Option<Gap>| shown(gap.map(|gap| format!("{:+}", gap.estimate)));
            blocks.extend([
                Block::Heading(format!("Differences from {}, in percentage points", first.baseline)),
                Block::Plots(plots::differences(&self.differences)),
                table(["variant", "draw rate", "first player's score"], &self.differences, |each| {
                    [each.variant.clone(), gap(each.draw_rate), gap(each.first_player_score)]
                }),
            ]);
            blocks.extend(self.differences.iter().map(|difference| Block::Paragraph(finding(difference))));
            if self.differences.len() > 1 {
                let caution =
                    "Of many comparisons between games that do not differ, one in twenty looks clear by chance.";
                blocks.push(Block::Paragraph(caution.to_owned()));
            }
        }
        blocks.extend(self.variants.iter().flat_map(|variant| details(variant, &self.variants)));
        blocks
    }

    fn warnings(&self, variant: &Summary) -> Vec<String> {
        let (name, games, plies) = (&variant.name, variant.games, self.settings.max_plies);
        let left_out = [
            (
                variant.duplicates,
                "repeat an earlier one".to_owned(),
                "More opening plies (--opening) give more variety.",
            ),
            (
                variant.cut_off,
                format!("were cut off at {plies} plies"),
                "Allow more plies (--max-plies), or add a claim that ends such games.",
            ),
            (variant.undecided, "have no result".to_owned(), "They went to the arbiter, or had no move and no ending."),
        ];
        let many = left_out.into_iter().filter(|(count, ..)| f64::from(*count) > MANY * f64::from(games));
        let warnings = many.map(|(count, fate, help)| {
            format!("In {name}, {count} of {games} games {fate}, and the rates leave them out. {help}")
        });
        warnings
            .chain((games < self.games).then(|| format!("Only {games} games of {name} have been played.")))
            .collect()
    }
}

fn finding(Difference { variant, baseline, draw_rate, first_player_score }: &Difference) -> String {
    let (Some(draws), Some(score)) = (draw_rate, first_player_score) else {
        return format!("{variant} cannot be compared with {baseline}: one of them has no finished game.");
    };
    let way = |gap: &Gap, more, less| gap.is_clear.then_some(if gap.estimate.value > 0.0 { more } else { less });
    let favour = way(score, "favours the first player more", "favours the first player less");
    match (way(draws, "has more draws", "has fewer draws"), favour) {
        (Some(draws), Some(favour)) => format!("{variant} {draws} than {baseline}, and {favour}."),
        (Some(draws), None) => {
            format!("{variant} {draws} than {baseline}. This sample cannot tell their first players' scores apart.")
        }
        (None, Some(favour)) => {
            format!("{variant} {favour} than {baseline}. This sample cannot tell their draw rates apart.")
        }
        (None, None) => {
            format!("This sample cannot tell {variant} and {baseline} apart, in draws or in the first player's score.")
        }
    }
}

fn details(variant: &Summary, all: &[Summary]) -> Vec<Block> {
    let distinct = variant.games - variant.duplicates;
    let percent =
        |part: u64, whole: u64| shown((whole > 0).then(|| format!("{:.1}%", 100.0 * part as f64 / whole as f64)));
    let of_games = |count: u32| percent(count.into(), distinct.into());
    let [first, second] = variant.sides.each_ref().map(|side| format!("{side} wins"));
    let mut blocks = vec![
        Block::Heading(variant.name.clone()),
        Block::Plots(plots::lengths(variant, all).into_iter().chain(plots::endings(variant)).collect()),
        table(["ending", "games", "share", &first, "drawn", &second], &variant.endings, |ending| {
            let results = ending.results;
            let [games, first, draws, second] =
                [ending.games, results.first_wins, results.draws, results.second_wins].map(|n| n.to_string());
            [ending.name.clone(), games, of_games(ending.games), first, draws, second]
        }),
        table(
            ["move", "turns available", "played", "share", "games available", "games played"],
            &variant.moves,
            |each| {
                let (available, played) = (each.turns_available, each.turns_played);
                let [in_games, played_in] = [each.games_available, each.games_played].map(of_games);
                [
                    each.name.clone(),
                    available.to_string(),
                    played.to_string(),
                    percent(played, available),
                    in_games,
                    played_in,
                ]
            },
        ),
    ];
    let worth: Vec<String> = variant.worth.iter().map(|each| format!("{} {:.1}", each.piece, each.worth)).collect();
    let lists = [
        ("Moves that were never available", &variant.never.available),
        ("Moves that were available but never played", &variant.never.played),
        ("Prohibitions that never refused a move", &variant.never.prohibitions),
        ("Endings that never decided a game", &variant.never.endings),
        ("What the search took the pieces to be worth", &worth),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    blocks.extend(lists.map(|(title, names)| Block::Paragraph(format!("{title}: {}.", names.join(", ")))));
    blocks
}

fn table<T, const N: usize>(columns: [&str; N], items: &[T], row: impl Fn(&T) -> [String; N]) -> Block {
    let rows = [columns.map(str::to_owned)].into_iter().filter(|_| !items.is_empty()).chain(items.iter().map(row));
    Block::Table(rows.map(Vec::from).collect())
}

fn shown(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// A name, and what was measured for it.
type Row<'a> = (&'a str, Option<Estimate>);
