//! What a playtest file holds: a header, and a record for each game.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Subject;

/// The version of the file's format.
pub(crate) const FORMAT: u32 = 1;

/// What a playtest is: its variants, and how their games are played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the format. Its key stands first, so that a reader sees at once what the file is.
    #[serde(rename = "qigen-playtest")]
    pub(crate) format: u32,
    /// How many games each variant is to play.
    pub games: u32,
    /// The edition of the search that plays the games.
    pub(crate) search: u32,
    pub settings: Settings,
    pub(crate) variants: Vec<Legend>,
}

/// All that a game depends on, besides its rules and its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// What the openings are drawn from.
    pub seed: u64,
    /// How many nodes are searched for each move.
    pub nodes: u64,
    /// How many plies are drawn by lot.
    pub opening: usize,
    /// The length at which a game is cut off.
    pub max_plies: usize,
}

/// What a report needs to know of a variant, so that it needs no rule file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Legend {
    pub name: String,
    /// A hash of the rules' meaning and of the evaluation.
    pub rules: String,
    pub sides: [String; 2],
    /// The names of the moves, in the order of a record's counts.
    pub moves: Vec<String>,
    pub prohibitions: Vec<String>,
    pub endings: Vec<String>,
    /// Each piece that is not royal, with its value in hundredths of the cheapest.
    pub worth: Vec<(String, u32)>,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// An index into the header's variants.
    pub(crate) variant: usize,
    /// The game's number, from 0.
    pub(crate) game: u32,
    pub(crate) result: Verdict,
    /// The name of the ending that decided the game, if one did.
    pub(crate) ending: Option<String>,
    /// The first position, unless it is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fen: Option<String>,
    /// The moves as coordinates, with spaces between.
    pub(crate) moves: String,
    /// By named move: on how many turns it was legal, and on how many it was played.
    pub(crate) available: Vec<u32>,
    pub(crate) played: Vec<u32>,
    /// The prohibitions that refused some move, by their indices.
    pub(crate) refused: Vec<usize>,
}

/// How a game came out. `First` and `Second` name the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    #[serde(rename = "1-0")]
    First,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    Second,
    /// The arbiter must decide, or no move is left and no ending holds.
    #[serde(rename = "*")]
    Undecided,
    /// The game reached the greatest length that was allowed.
    #[serde(rename = "cut-off")]
    CutOff,
}

impl Header {
    pub fn new(subjects: &[Subject], games: u32, settings: Settings) -> Self {
        let variants = subjects.iter().map(Subject::legend).collect();
        Self { format: FORMAT, games, search: qigen_search::EDITION, settings, variants }
    }

    /// Whether the variant at this index has a subject's name and rules.
    pub fn has(&self, index: usize, subject: &Subject) -> bool {
        self.variants.get(index) == Some(&subject.legend())
    }

    /// A name that two runs share only if they play the same games, though perhaps not as many.
    pub fn fingerprint(&self) -> String {
        let line = json_line(&Self { games: 0, ..self.clone() });
        format!("{:016x}", xxh3_64(line.as_bytes()))
    }

    /// The first thing that keeps this run's games from being mixed with another's, in words that follow "it has".
    /// `None` if they may be mixed.
    pub(crate) fn mismatch(&self, other: &Self) -> Option<String> {
        let [own_names, other_names] = [self, other].map(Self::variant_names);
        if own_names != other_names {
            return Some(format!("the variants {}, not the variants {}", own_names.join(", "), other_names.join(", ")));
        }
        for ((option, own), (_, other)) in self.settings.options().into_iter().zip(other.settings.options()) {
            if own != other {
                return Some(format!("{option} {own}, not {option} {other}"));
            }
        }
        if self.search != other.search {
            return Some(format!("edition {} of the search, not edition {} of the search", self.search, other.search));
        }
        let (changed, _) = self.variants.iter().zip(&other.variants).find(|(own, other)| own != other)?;
        Some(format!("other rules for {}", changed.name))
    }

    fn variant_names(&self) -> Vec<&str> {
        self.variants.iter().map(|variant| &*variant.name).collect()
    }
}

impl Settings {
    /// Each setting's value, after the option of `qigen playtest` that gives it.
    fn options(self) -> [(&'static str, u64); 4] {
        let Self { seed, nodes, opening, max_plies } = self;
        [("--seed", seed), ("--nodes", nodes), ("--opening", opening as u64), ("--max-plies", max_plies as u64)]
    }
}

impl Record {
    /// Whether the record can be one of a run with this header. A report relies on that when it indexes by the legend.
    pub(crate) fn fits(&self, header: &Header) -> bool {
        let Some(legend) = header.variants.get(self.variant) else { return false };
        self.available.len() == legend.moves.len()
            && self.played.len() == legend.moves.len()
            && self.refused.iter().all(|&index| index < legend.prohibitions.len())
            && self.ending.as_ref().is_none_or(|ending| legend.endings.contains(ending))
    }

    pub(crate) fn plies(&self) -> usize {
        self.moves.split_whitespace().count()
    }
}

/// A value as one line of JSON, with its line break.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings as keys") + "\n"
}
