//! The options that every protocol has.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use qigen_search::Skill;
use qigen_text::excerpt;

/// The values of the options that every protocol has.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The size of the transposition table.
    pub hash_megabytes: usize,
    pub threads: usize,
    /// How many of the best moves are reported, each with its line.
    pub lines: usize,
    pub skill: Skill,
    /// The time that each move loses on its way to the GUI's clock.
    pub overhead: Duration,
    /// Whether work that has a limit runs to its end, although `quit` or the end of the input is waiting.
    pub is_batch: bool,
}

/// The values of an option that is a whole number, which the protocols call a *spin*.
#[derive(Clone, Copy)]
pub struct Spin {
    pub default: usize,
    pub min: usize,
    pub max: usize,
}

/// The size of the transposition table, in megabytes.
pub const HASH: Spin = Spin { default: 16, min: 1, max: 4096 };
pub const THREADS: Spin = Spin { default: 1, min: 1, max: 256 };
pub const LINES: Spin = Spin { default: 1, min: 1, max: 500 };
pub const SKILL: Spin = Spin { default: Skill::FULL.0 as usize, min: 0, max: Skill::FULL.0 as usize };
/// The time that each move loses on its way to the GUI, in milliseconds.
pub const OVERHEAD: Spin = Spin { default: 30, min: 0, max: 5000 };

impl Settings {
    pub const DEFAULT: Self = Self {
        hash_megabytes: HASH.default,
        threads: THREADS.default,
        lines: LINES.default,
        skill: Skill::FULL,
        overhead: Duration::from_millis(OVERHEAD.default as u64),
        is_batch: false,
    };
}

impl Spin {
    /// Reads the value of the option `name`. One below the least counts as the least, since GUIs send 0 for "as you
    /// like", and skill levels below 0.
    pub fn read(self, name: &str, value: &str) -> Result<usize> {
        let number = value.parse::<i64>().ok().filter(|&number| number <= self.max as i64);
        let number = number
            .with_context(|| format!("{name} is a whole number of at most {}, not `{}`", self.max, excerpt(value)))?;
        Ok(number.max(self.min as i64) as usize)
    }
}

/// Reads the value of the option `name`, which is on or off.
pub fn read_flag(name: &str, value: &str) -> Result<bool> {
    match &*value.to_ascii_lowercase() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => bail!("{name} is `true` or `false`, not `{}`", excerpt(value)),
    }
}

/// An option's name without what differs between the protocols: `USI_Hash` is `hash`, `Skill_Level` is `skill level`.
pub fn plain_name(name: &str) -> String {
    let name = name.to_ascii_lowercase().replace('_', " ");
    let words = name.split_whitespace().skip_while(|word| matches!(*word, "uci" | "ucci" | "usi"));
    words.collect::<Vec<_>>().join(" ")
}
