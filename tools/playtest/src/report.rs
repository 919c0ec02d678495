//! What a run's games add up to. Its fields are the keys of `--json`.

use std::cmp::Reverse;
use std::collections::HashSet;

use qigen_sort::Order;
use serde::Serialize;

use crate::record::{Legend, Verdict, json_line};
use crate::statistics::Estimate;
use crate::{Record, Run, Settings};

/// The plies in each bar of the histogram of lengths.
pub(crate) const BAR_PLIES: usize = 20;

/// The figures of a playtest.
#[derive(Serialize)]
pub struct Report {
    /// How many games each variant was to play.
    pub(crate) games: u32,
    #[serde(flatten)]
    pub(crate) settings: Settings,
    pub(crate) variants: Vec<Summary>,
    /// How each variant but the first differs from the first.
    pub(crate) differences: Vec<Difference>,
}

/// The figures of one variant. An estimate is `None` if no game has a result.
#[derive(Serialize)]
pub(crate) struct Summary {
    #[serde(rename = "variant")]
    pub name: String,
    /// A hash of the rules' meaning and of the evaluation.
    pub rules: String,
    pub sides: [String; 2],
    /// How many games have been played.
    pub games: u32,
    /// Games that repeat an earlier one move for move. All that follows leaves them out.
    pub duplicates: u32,
    /// Games that grew too long. The rates leave them out.
    pub cut_off: u32,
    /// Games that have no result. The rates leave them out too.
    pub undecided: u32,
    #[serde(flatten)]
    pub results: Results,
    pub draw_rate: Option<Estimate>,
    pub first_player_score: Option<Estimate>,
    pub plies: Option<Lengths>,
    /// The endings that decided some game, the commonest first.
    pub endings: Vec<EndingUse>,
    pub moves: Vec<MoveUse>,
    pub never: Never,
    pub worth: Vec<Worth>,
}

/// How many games came out in each way.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Results {
    pub first_wins: u32,
    pub draws: u32,
    pub second_wins: u32,
}

/// How long the games were, in plies.
#[derive(Serialize)]
pub(crate) struct Lengths {
    pub mean: f64,
    /// The least, the three quartiles, and the most.
    pub quartiles: [usize; 5],
    /// How many games have a length in each range of [`BAR_PLIES`], from 0.
    pub histogram: Vec<u32>,
}

/// The games that one ending decided.
#[derive(Serialize)]
pub(crate) struct EndingUse {
    pub name: String,
    pub games: u32,
    #[serde(flatten)]
    pub results: Results,
}

/// On how many turns, and in how many games, one named move was legal and was played.
#[derive(Serialize)]
pub(crate) struct MoveUse {
    pub name: String,
    pub turns_available: u64,
    pub turns_played: u64,
    pub games_available: u32,
    pub games_played: u32,
}

/// The rules that never came up.
#[derive(Default, Serialize)]
pub(crate) struct Never {
    /// The moves that were never legal.
    pub available: Vec<String>,
    /// The moves that were available, but never chosen.
    pub played: Vec<String>,
    /// The prohibitions that never refused a move.
    pub prohibitions: Vec<String>,
    /// The endings that never decided a game.
    pub endings: Vec<String>,
}

/// What the search took a piece to be worth, in units of the cheapest.
#[derive(Serialize)]
pub(crate) struct Worth {
    pub piece: String,
    pub worth: f64,
}

/// A variant's estimates, less those of the baseline, which is the first variant.
#[derive(Serialize)]
pub(crate) struct Difference {
    pub variant: String,
    pub baseline: String,
    pub draw_rate: Option<Gap>,
    pub first_player_score: Option<Gap>,
}

/// The difference of two estimates.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Gap {
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Whether the interval leaves out 0.
    #[serde(rename = "clear")]
    pub is_clear: bool,
}

impl Report {
    pub fn new(run: &Run) -> Self {
        let header = &run.header;
        let mut variants = Vec::new();
        for (index, legend) in header.variants.iter().enumerate() {
            // A file may hold more games than this run asks for.
            let records = run.records.values().filter(|record| record.variant == index && record.game < header.games);
            let name = distinct_name(legend, &header.variants[..index]);
            variants.push(Summary::new(name, legend, records.collect()));
        }
        let differences = variants.iter().skip(1).map(|variant| variant.minus(&variants[0])).collect();
        Self { games: header.games, settings: header.settings, variants, differences }
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        json_line(self)
    }
}

/// A variant's name, with a number after it if `earlier` ones have that name too: `chess (2)`.
fn distinct_name(legend: &Legend, earlier: &[Legend]) -> String {
    match earlier.iter().filter(|other| other.name == legend.name).count() {
        0 => legend.name.clone(),
        namesakes => format!("{} ({})", legend.name, namesakes + 1),
    }
}

impl Summary {
    fn new(name: String, legend: &Legend, mut records: Vec<&Record>) -> Self {
        let games = records.len() as u32;
        // A duplicate is no independent sample, and would make the intervals too narrow.
        let mut seen = HashSet::new();
        records.retain(|record| seen.insert((&record.fen, &record.moves)));

        let mut endings: Vec<EndingUse> = legend.endings.iter().map(|name| EndingUse::of(name, &records)).collect();
        let moves: Vec<MoveUse> =
            legend.moves.iter().enumerate().map(|(index, name)| MoveUse::of(index, name, &records)).collect();
        let never = Never::of(legend, &records, &moves, &endings);
        endings.retain(|ending| ending.games > 0);
        endings.order_by_key(|ending| Reverse(ending.games));

        let results = Results::of(&records);
        let Results { first_wins, draws, second_wins } = results;
        let worth = |(piece, worth): &(String, u32)| Worth { piece: piece.clone(), worth: f64::from(*worth) / 100.0 };
        Self {
            name,
            rules: legend.rules.clone(),
            sides: legend.sides.clone(),
            games,
            duplicates: games - records.len() as u32,
            cut_off: count(&records, |record| record.result == Verdict::CutOff),
            undecided: count(&records, |record| record.result == Verdict::Undecided),
            results,
            draw_rate: Estimate::share(draws, first_wins + draws + second_wins),
            first_player_score: Estimate::score(first_wins, draws, second_wins),
            plies: Lengths::of(&records),
            endings,
            moves,
            never,
            worth: legend.worth.iter().map(worth).collect(),
        }
    }

    fn minus(&self, baseline: &Self) -> Difference {
        let gap = |own: Option<Estimate>, other: Option<Estimate>| {
            let estimate = own?.minus(other?);
            Some(Gap { estimate, is_clear: estimate.excludes(0.0) })
        };
        Difference {
            variant: self.name.clone(),
            baseline: baseline.name.clone(),
            draw_rate: gap(self.draw_rate, baseline.draw_rate),
            first_player_score: gap(self.first_player_score, baseline.first_player_score),
        }
    }
}

impl Results {
    fn of(records: &[&Record]) -> Self {
        let with = |verdict: Verdict| count(records, |record| record.result == verdict);
        Self { first_wins: with(Verdict::First), draws: with(Verdict::Draw), second_wins: with(Verdict::Second) }
    }
}

impl Lengths {
    /// The lengths of some games, or `None` if there is no game.
    fn of(records: &[&Record]) -> Option<Self> {
        let mut lengths: Vec<usize> = records.iter().map(|record| record.plies()).collect();
        lengths.order();
        let longest = lengths.last()?;
        let mut histogram = vec![0; longest / BAR_PLIES + 1];
        for plies in &lengths {
            histogram[plies / BAR_PLIES] += 1;
        }
        let mean_in_tenths = 10.0 * lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        let quartiles = std::array::from_fn(|quarter| lengths[(lengths.len() - 1) * quarter / 4]);
        Some(Self { mean: mean_in_tenths.round() / 10.0, quartiles, histogram })
    }
}

impl EndingUse {
    fn of(name: &str, records: &[&Record]) -> Self {
        let decided: Vec<&Record> =
            records.iter().copied().filter(|record| record.ending.as_deref() == Some(name)).collect();
        Self { name: name.to_owned(), games: decided.len() as u32, results: Results::of(&decided) }
    }
}

impl MoveUse {
    /// The use of the move that has this index and this name in the legend.
    fn of(index: usize, name: &str, records: &[&Record]) -> Self {
        Self {
            name: name.to_owned(),
            turns_available: records.iter().map(|record| u64::from(record.available[index])).sum(),
            turns_played: records.iter().map(|record| u64::from(record.played[index])).sum(),
            games_available: count(records, |record| record.available[index] > 0),
            games_played: count(records, |record| record.played[index] > 0),
        }
    }
}

impl Never {
    /// `moves` and `endings` are all those of the legend, used or not.
    fn of(legend: &Legend, records: &[&Record], moves: &[MoveUse], endings: &[EndingUse]) -> Self {
        let mut never = Self::default();
        for usage in moves {
            if usage.turns_available == 0 {
                never.available.push(usage.name.clone());
            } else if usage.turns_played == 0 {
                never.played.push(usage.name.clone());
            }
        }
        for (index, name) in legend.prohibitions.iter().enumerate() {
            if !records.iter().any(|record| record.refused.contains(&index)) {
                never.prohibitions.push(name.clone());
            }
        }
        never.endings = endings.iter().filter(|ending| ending.games == 0).map(|ending| ending.name.clone()).collect();
        never
    }
}

/// How many records pass a test.
fn count(records: &[&Record], test: impl Fn(&Record) -> bool) -> u32 {
    records.iter().filter(|record| test(record)).count() as u32
}
