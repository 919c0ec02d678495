//! What a run's games add up to. Its fields are the keys of `--json`.

use std::collections::HashSet;

use serde::Serialize;

use crate::record::{Legend, Verdict};
use crate::statistics::Estimate;
use crate::{Record, Run, Settings};

/// The plies in each bar of the histogram of lengths.
pub(crate) const BAR_PLIES: usize = 20;

#[derive(Serialize)]
pub struct Report {
    pub(crate) games: u32,
    #[serde(flatten)]
    pub(crate) settings: Settings,
    pub(crate) variants: Vec<Summary>,
    pub(crate) differences: Vec<Difference>,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    #[serde(rename = "variant")]
    pub name: String,
    pub rules: String,
    pub sides: [String; 2],
    pub games: u32,
    /// Games that repeat an earlier one move for move. All that follows leaves them out.
    pub duplicates: u32,
    /// The rates leave out these two as well.
    pub cut_off: u32,
    pub undecided: u32,
    #[serde(flatten)]
    pub results: Results,
    pub draw_rate: Option<Estimate>,
    pub first_player_score: Option<Estimate>,
    pub plies: Option<Lengths>,
    pub endings: Vec<EndingUse>,
    pub moves: Vec<MoveUse>,
    pub never: Never,
    pub worth: Vec<Worth>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Results {
    pub first_wins: u32,
    pub draws: u32,
    pub second_wins: u32,
}

#[derive(Serialize)]
pub(crate) struct Lengths {
    pub mean: f64,
    /// The least, the three quartiles, and the most.
    pub quartiles: [usize; 5],
    pub histogram: Vec<u32>,
}

#[derive(Serialize)]
pub(crate) struct EndingUse {
    pub name: String,
    pub games: u32,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Serialize)]
pub(crate) struct MoveUse {
    pub name: String,
    pub turns_available: u64,
    pub turns_played: u64,
    pub games_available: u32,
    pub games_played: u32,
}

/// The rules that never came up.
#[derive(Serialize)]
pub(crate) struct Never {
    pub available: Vec<String>,
    /// The moves that were available, but never chosen.
    pub played: Vec<String>,
    pub prohibitions: Vec<String>,
    pub endings: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Worth {
    pub piece: String,
    pub worth: f64,
}

/// A variant less the first one.
#[derive(Serialize)]
pub(crate) struct Difference {
    pub variant: String,
    pub baseline: String,
    pub draw_rate: Option<Gap>,
    pub first_player_score: Option<Gap>,
}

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
        let (header, legends) = (&run.header, &run.header.variants);
        let summary = |(index, legend): (usize, &Legend)| {
            let records = run.records.values().filter(|record| record.variant == index && record.game < header.games);
            let namesakes = legends[..index].iter().filter(|other| other.name == legend.name).count();
            let name =
                if namesakes == 0 { legend.name.clone() } else { format!("{} ({})", legend.name, namesakes + 1) };
            Summary::new(name, legend, records.collect())
        };
        let variants: Vec<Summary> = legends.iter().enumerate().map(summary).collect();
        let differences = variants.iter().skip(1).map(|variant| variant.minus(&variants[0])).collect();
        Self { games: header.games, settings: header.settings, variants, differences }
    }

    pub fn json(&self) -> String {
        crate::record::line(self)
    }
}

impl Summary {
    fn new(name: String, legend: &Legend, mut records: Vec<&Record>) -> Self {
        let (games, mut seen) = (records.len() as u32, HashSet::new());
        records.retain(|record| seen.insert((&record.fen, &record.moves)));
        let results = Results::of(&records);
        let Results { first_wins, draws, second_wins } = results;
        let endings = legend.endings.iter().map(|name| {
            let own: Vec<&Record> =
                records.iter().copied().filter(|record| record.ending.as_ref() == Some(name)).collect();
            EndingUse { name: name.clone(), games: own.len() as u32, results: Results::of(&own) }
        });
        let (mut endings, unmet): (Vec<_>, Vec<_>) = endings.partition(|ending| ending.games > 0);
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
        let moves = legend.moves.iter().enumerate().map(|(index, name)| MoveUse {
            name: name.clone(),
            turns_available: records.iter().map(|record| u64::from(record.available[index])).sum(),
            turns_played: records.iter().map(|record| u64::from(record.played[index])).sum(),
            games_available: count(&records, |record| record.available[index] > 0),
            games_played: count(&records, |record| record.played[index] > 0),
        });
        let moves: Vec<MoveUse> = moves.collect();
        let names = |test: fn(&&MoveUse) -> bool| moves.iter().filter(test).map(|each| each.name.clone()).collect();
        let is_idle = |&(index, _): &(usize, _)| records.iter().all(|record| !record.refused.contains(&index));
        let never = Never {
            available: names(|each| each.turns_available == 0),
            played: names(|each| each.turns_available > 0 && each.turns_played == 0),
            prohibitions: legend
                .prohibitions
                .iter()
                .cloned()
                .enumerate()
                .filter(is_idle)
                .map(|(_, name)| name)
                .collect(),
            endings: unmet.into_iter().map(|ending| ending.name).collect(),
        };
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
        let [first_wins, draws, second_wins] = [Verdict::First, Verdict::Draw, Verdict::Second]
            .map(|verdict| count(records, |record| record.result == verdict));
        Self { first_wins, draws, second_wins }
    }
}

impl Lengths {
    fn of(records: &[&Record]) -> Option<Self> {
        let mut lengths: Vec<usize> = records.iter().map(|record| record.plies()).collect();
        lengths.sort_unstable();
        let mut histogram = vec![0; lengths.last()? / BAR_PLIES + 1];
        lengths.iter().for_each(|plies| histogram[plies / BAR_PLIES] += 1);
        let mean = (10.0 * lengths.iter().sum::<usize>() as f64 / lengths.len() as f64).round() / 10.0;
        Some(Self {
            mean,
            quartiles: std::array::from_fn(|quarter| lengths[(lengths.len() - 1) * quarter / 4]),
            histogram,
        })
    }
}

fn count(records: &[&Record], test: impl Fn(&Record) -> bool) -> u32 {
    records.iter().filter(|record| test(record)).count() as u32
}
