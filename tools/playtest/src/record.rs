//! What a playtest file holds: a header, and a record for each game.

use serde::{Deserialize, Serialize};

use crate::Subject;

/// The version of the file's format.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// It stands first, so that a reader sees at once what the file is.
    #[serde(rename = "qigen-playtest")]
    pub(crate) format: u32,
    /// How many games each variant is to play.
    pub games: u32,
    pub(crate) search: u32,
    pub settings: Settings,
    pub(crate) variants: Vec<Legend>,
}

/// All but the rules and its number that a game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// For each move.
    pub nodes: u64,
    /// The plies that are drawn by lot.
    pub opening: usize,
    pub max_plies: usize,
}

/// What a report needs to know of a variant, so that it needs no rule file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Legend {
    pub name: String,
    /// A hash of the rules' meaning and of the evaluation.
    pub rules: String,
    pub sides: [String; 2],
    pub moves: Vec<String>,
    pub prohibitions: Vec<String>,
    pub endings: Vec<String>,
    /// Each piece, with its value in hundredths.
    pub worth: Vec<(String, u32)>,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// An index into the header's variants.
    pub(crate) variant: usize,
    /// Counted from 0.
    pub(crate) game: u32,
    pub(crate) result: Verdict,
    pub(crate) ending: Option<String>,
    /// The first position, unless it is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fen: Option<String>,
    pub(crate) moves: String,
    /// By named move: on how many turns it was legal, and on how many it was played.
    pub(crate) available: Vec<u32>,
    pub(crate) played: Vec<u32>,
    /// The prohibitions that refused some move, by their indices.
    pub(crate) refused: Vec<usize>,
}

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
    #[serde(rename = "cut-off")]
    CutOff,
}

impl Header {
    pub fn new(subjects: &[Subject], games: u32, settings: Settings) -> Self {
        let variants = subjects.iter().map(Subject::legend).collect();
        Self { format: FORMAT, games, search: qigen_search::EDITION, settings, variants }
    }

    /// Whether its variant at this index has a subject's name and rules.
    pub fn has(&self, index: usize, subject: &Subject) -> bool {
        self.variants.get(index) == Some(&subject.legend())
    }

    /// A name that only runs with the same games share.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(Self { games: 0, ..self.clone() }.line().as_bytes()))
    }

    pub(crate) fn line(&self) -> String {
        line(self)
    }

    /// The first thing that keeps this run's games from being mixed with another's.
    pub(crate) fn mismatch(&self, other: &Self) -> Option<String> {
        let facts = |header: &Self| {
            let (Settings { seed, nodes, opening, max_plies }, variants) = (header.settings, &header.variants);
            [
                format!(
                    "the variants {}",
                    variants.iter().map(|variant| &*variant.name).collect::<Vec<_>>().join(", ")
                ),
                format!("--seed {seed}"),
                format!("--nodes {nodes}"),
                format!("--opening {opening}"),
                format!("--max-plies {max_plies}"),
                format!("edition {} of the search", header.search),
            ]
        };
        let differing = facts(self).into_iter().zip(facts(other)).find(|(own, other)| own != other);
        differing.map(|(own, other)| format!("{own}, not {other}")).or_else(|| {
            let (changed, _) = self.variants.iter().zip(&other.variants).find(|(own, other)| own != other)?;
            Some(format!("other rules for {}", changed.name))
        })
    }
}

impl Record {
    /// Whether the record can be one of this run.
    pub(crate) fn fits(&self, header: &Header) -> bool {
        header.variants.get(self.variant).is_some_and(|legend| {
            [&self.available, &self.played].iter().all(|counts| counts.len() == legend.moves.len())
                && self.refused.iter().all(|&index| index < legend.prohibitions.len())
                && self.ending.iter().all(|ending| legend.endings.contains(ending))
        })
    }

    pub(crate) fn plies(&self) -> usize {
        self.moves.split_whitespace().count()
    }
}

pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings as keys") + "\n"
}
