//! What a report says to people, as a [`Page`] for the terminal or a browser.
//!
//! It has an overview of all the variants, how each differs from the first, and then the details of each.

mod plots;

use qigen_page::{Block, Page, Table};

use crate::Report;
use crate::report::{Difference, EndingUse, Gap, MoveUse, Summary};

const STYLE: &str = include_str!("style.css");

/// If the rates leave out more than this share of the games for one reason, the report warns of it.
const MAX_LEFT_OUT: f64 = 0.05;

/// What a table has in place of a figure that could not be measured.
const NO_FIGURE: &str = "-";

impl Report {
    /// The report for the terminal, without its plots.
    pub fn text(&self) -> String {
        self.page().text()
    }

    /// The report as one HTML document that needs no other file.
    pub fn html(&self) -> String {
        let names: Vec<&str> = self.variants.iter().map(|variant| &*variant.name).collect();
        self.page().html_document(&format!("Playtest of {}", names.join(", ")), STYLE)
    }

    fn page(&self) -> Page {
        let mut blocks = vec![
            paragraph(self.introduction()),
            Block::Plots(plots::overview(&self.variants)),
            results_table(&self.variants),
            games_table(&self.variants),
        ];
        for variant in &self.variants {
            blocks.extend(self.warnings(variant).into_iter().map(paragraph));
        }
        blocks.extend(comparison(&self.differences));
        for variant in &self.variants {
            blocks.extend(details(variant, &self.variants));
        }
        Page(blocks)
    }

    fn introduction(&self) -> String {
        format!(
            "Self-play: {} games of each variant at {} nodes a move, after {} plies drawn by lot with seed {}. \
             In brackets are 95% intervals. These are the games of one modest engine, and people may play otherwise.",
            self.games, self.settings.nodes, self.settings.opening, self.settings.seed
        )
    }

    /// The reasons why a variant's rates rest on fewer games than were asked for.
    fn warnings(&self, variant: &Summary) -> Vec<String> {
        let Summary { name, games, .. } = variant;
        let mut warnings = Vec::new();
        let mut warn_if_many = |count: u32, fate: &str, help: &str| {
            if f64::from(count) > MAX_LEFT_OUT * f64::from(*games) {
                warnings
                    .push(format!("In {name}, {count} of {games} games {fate}, and the rates leave them out. {help}"));
            }
        };
        warn_if_many(variant.duplicates, "repeat an earlier one", "More opening plies (--opening) give more variety.");
        warn_if_many(
            variant.cut_off,
            &format!("were cut off at {} plies", self.settings.max_plies),
            "Allow more plies (--max-plies), or add a claim that ends such games.",
        );
        warn_if_many(variant.undecided, "have no result", "They went to the arbiter, or had no move and no ending.");
        if *games < self.games {
            warnings.push(format!("Only {games} games of {name} have been played."));
        }
        warnings
    }
}

/// For each variant: how its games came out.
fn results_table(variants: &[Summary]) -> Block {
    let row = |variant: &Summary| {
        [
            variant.name.clone(),
            figure(variant.draw_rate),
            figure(variant.first_player_score),
            variant.results.first_wins.to_string(),
            variant.results.draws.to_string(),
            variant.results.second_wins.to_string(),
        ]
    };
    let names = ["variant", "draw rate", "first player's score", "1-0", "draw", "0-1"];
    Block::Table(Table::new(names, variants.iter().map(row)))
}

/// For each variant: how many of its games count, and how long they were.
fn games_table(variants: &[Summary]) -> Block {
    let row = |variant: &Summary| {
        let lengths = variant.plies.as_ref();
        let mean = lengths.map(|lengths| format!("{:.1}", lengths.mean));
        let quartiles = lengths.map(|lengths| {
            let [_, lower, median, upper, _] = lengths.quartiles;
            format!("{lower}, {median}, {upper}")
        });
        [
            variant.name.clone(),
            variant.games.to_string(),
            variant.duplicates.to_string(),
            variant.cut_off.to_string(),
            variant.undecided.to_string(),
            figure(mean),
            figure(quartiles),
        ]
    };
    let names = ["variant", "games", "duplicates", "cut off", "undecided", "mean plies", "quartiles"];
    Block::Table(Table::new(names, variants.iter().map(row)))
}

/// The section on how each variant differs from the first. A report on one variant has none.
fn comparison(differences: &[Difference]) -> Vec<Block> {
    let Some(first) = differences.first() else { return Vec::new() };
    let signed = |gap: Option<Gap>| figure(gap.map(|gap| format!("{:+}", gap.estimate)));
    let row = |each: &Difference| [each.variant.clone(), signed(each.draw_rate), signed(each.first_player_score)];
    let mut blocks = vec![
        heading(format!("Differences from {}, in percentage points", first.baseline)),
        Block::Plots(plots::differences(differences)),
        Block::Table(Table::new(["variant", "draw rate", "first player's score"], differences.iter().map(row))),
    ];
    blocks.extend(differences.iter().map(finding).map(paragraph));
    if differences.len() > 1 {
        let caution = "Of many comparisons between games that do not differ, one in twenty looks clear by chance.";
        blocks.push(paragraph(caution.to_owned()));
    }
    blocks
}

/// What the sample shows about a difference, in a sentence or two.
fn finding(Difference { variant, baseline, draw_rate, first_player_score }: &Difference) -> String {
    let (Some(draws), Some(score)) = (draw_rate, first_player_score) else {
        return format!("{variant} cannot be compared with {baseline}: one of them has no finished game.");
    };
    let if_clear = |gap: &Gap, more, less| gap.is_clear.then_some(if gap.estimate.value > 0.0 { more } else { less });
    let draws = if_clear(draws, "has more draws", "has fewer draws");
    let favour = if_clear(score, "favours the first player more", "favours the first player less");
    match (draws, favour) {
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

/// The section on one variant. `all` the variants set the scales of its histogram.
fn details(variant: &Summary, all: &[Summary]) -> Vec<Block> {
    let plots = [plots::lengths(variant, all), plots::endings(variant)];
    let mut blocks = vec![
        heading(variant.name.clone()),
        Block::Plots(plots.into_iter().flatten().collect()),
        endings_table(variant),
        moves_table(variant),
    ];
    let worth: Vec<String> = variant.worth.iter().map(|each| format!("{} {:.1}", each.piece, each.worth)).collect();
    let lists = [
        ("Moves that were never available", &variant.never.available),
        ("Moves that were available but never played", &variant.never.played),
        ("Prohibitions that never refused a move", &variant.never.prohibitions),
        ("Endings that never decided a game", &variant.never.endings),
        ("What the search took the pieces to be worth", &worth),
    ];
    for (title, names) in lists {
        if !names.is_empty() {
            blocks.push(paragraph(format!("{title}: {}.", names.join(", "))));
        }
    }
    blocks
}

/// For each ending of a variant: how many games it decided, and for whom.
fn endings_table(variant: &Summary) -> Block {
    let row = |ending: &EndingUse| {
        [
            ending.name.clone(),
            ending.games.to_string(),
            share_of_games(ending.games, variant),
            ending.results.first_wins.to_string(),
            ending.results.draws.to_string(),
            ending.results.second_wins.to_string(),
        ]
    };
    let [first_wins, second_wins] = variant.sides.each_ref().map(|side| format!("{side} wins"));
    let names = ["ending", "games", "share", &first_wins, "drawn", &second_wins];
    Block::Table(Table::new(names, variant.endings.iter().map(row)))
}

/// For each named move of a variant: how often it could be played, and was.
fn moves_table(variant: &Summary) -> Block {
    let row = |usage: &MoveUse| {
        [
            usage.name.clone(),
            usage.turns_available.to_string(),
            usage.turns_played.to_string(),
            percentage(usage.turns_played, usage.turns_available),
            share_of_games(usage.games_available, variant),
            share_of_games(usage.games_played, variant),
        ]
    };
    let names = ["move", "turns available", "played", "share", "games available", "games played"];
    Block::Table(Table::new(names, variant.moves.iter().map(row)))
}

/// So many games, as a percentage of a variant's distinct ones.
fn share_of_games(games: u32, variant: &Summary) -> String {
    percentage(games.into(), (variant.games - variant.duplicates).into())
}

fn percentage(part: u64, whole: u64) -> String {
    if whole == 0 { NO_FIGURE.to_owned() } else { format!("{:.1}%", 100.0 * part as f64 / whole as f64) }
}

fn figure(value: Option<impl ToString>) -> String {
    value.map_or_else(|| NO_FIGURE.to_owned(), |value| value.to_string())
}

/// The heading of a section. The first level is that of the report's title.
fn heading(title: String) -> Block {
    Block::Heading(2, title)
}

/// A paragraph without markup, since the names in it come from a file.
fn paragraph(text: String) -> Block {
    Block::Quotation(text)
}
