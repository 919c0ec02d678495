//! The engine's options.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::dialect::{Dialect, Protocol};
use crate::Bundle;

const MAX_HASH_MEGABYTES: u64 = 4096;
const MAX_OVERHEAD: u64 = 5000;
const EMPTY: &str = "<empty>";

#[derive(Clone)]
pub struct Options {
    bundle: Bundle,
    pub dialect: Dialect,
    pub hash_megabytes: usize,
    /// What each move loses on its way to the clock.
    pub overhead: Duration,
    /// The game on the command line, which is the default of `UCI_Variant`.
    first: Option<String>,
    variant: Option<String>,
    rule_file: Option<String>,
    in_milliseconds: bool,
}

impl Options {
    pub fn new(bundle: Bundle, first: Option<String>) -> Self {
        let dialect = Dialect { protocol: Protocol::Uci, ranks_from_zero: false, names_partner: false };
        let overhead = Duration::from_millis(30);
        Self {
            bundle,
            dialect,
            hash_megabytes: 16,
            overhead,
            first,
            variant: None,
            rule_file: None,
            in_milliseconds: false,
        }
    }

    pub fn speak(&mut self, protocol: Protocol) {
        if protocol != self.dialect.protocol {
            self.dialect = Dialect { protocol, ranks_from_zero: protocol == Protocol::Ucci, ..self.dialect };
        }
    }

    /// The VARIANT that is played.
    pub fn game(&self) -> &str {
        self.rule_file.as_deref().or(self.variant.as_deref()).unwrap_or(self.default_game())
    }

    /// UCCI counts in seconds, unless it is told otherwise.
    pub fn time_unit(&self) -> Duration {
        Duration::from_millis(if self.dialect.protocol == Protocol::Ucci && !self.in_milliseconds { 1000 } else { 1 })
    }

    /// The answer to `uci` or `ucci`.
    pub fn greeting(&self) -> String {
        let default = self.default_game();
        let mut names: Vec<&str> = self.bundle.names().collect();
        if !names.contains(&default) {
            names.push(default);
        }
        let choices: String = names.iter().map(|name| format!(" var {name}")).collect();
        let shared = [
            format!("UCI_Variant type combo default {default}{choices}"),
            format!("RuleFile type string default {EMPTY}"),
        ];
        let (own, prefix, end) = match self.dialect.protocol {
            Protocol::Uci => (
                vec![
                    "UCI_Chess960 type check default false".to_owned(),
                    "RanksFromZero type check default false".to_owned(),
                    format!("Hash type spin default 16 min 1 max {MAX_HASH_MEGABYTES}"),
                    format!("Move Overhead type spin default 30 min 0 max {MAX_OVERHEAD}"),
                    "Threads type spin default 1 min 1 max 1".to_owned(),
                    "Ponder type check default false".to_owned(),
                ],
                "option name",
                "uciok",
            ),
            Protocol::Ucci => (
                vec![
                    "usemillisec type check default false".to_owned(),
                    format!("hashsize type spin min 0 max {MAX_HASH_MEGABYTES} default 16"),
                    "newgame type button".to_owned(),
                ],
                "option",
                "ucciok",
            ),
        };
        let options: String = shared.into_iter().chain(own).map(|option| format!("{prefix} {option}\n")).collect();
        format!("id name qigen {}\nid author the qigen project\n{options}{end}\n", env!("CARGO_PKG_VERSION"))
    }

    /// Reads `name NAME value VALUE`, or UCCI's `NAME VALUE`.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let (name, value) = match text.strip_prefix("name ") {
            Some(rest) => rest.split_once(" value").unwrap_or((rest, "")),
            None => text.split_once(' ').unwrap_or((text, "")),
        };
        let (name, value) = (name.trim(), value.trim());
        let flag = || match &*value.to_ascii_lowercase() {
            "true" | "on" => Ok(true),
            "false" | "off" => Ok(false),
            _ => bail!("{name} is `true` or `false`, not `{value}`"),
        };
        let number = |most: u64| {
            value
                .parse::<u64>()
                .ok()
                .filter(|&number| number <= most)
                .with_context(|| format!("{name} is at most {most}, not `{value}`"))
        };
        match &*name.to_ascii_lowercase() {
            "uci_variant" => self.variant = Some(value.to_owned()),
            "rulefile" => self.rule_file = Some(value.to_owned()).filter(|path| !path.is_empty() && path != EMPTY),
            "uci_chess960" => self.dialect.names_partner = flag()?,
            "ranksfromzero" => self.dialect.ranks_from_zero = flag()?,
            "usemillisec" => self.in_milliseconds = flag()?,
            "hash" | "hashsize" => self.hash_megabytes = number(MAX_HASH_MEGABYTES)?.max(1) as usize,
            "move overhead" => self.overhead = Duration::from_millis(number(MAX_OVERHEAD)?),
            // The search has one thread, ponders whenever it is asked to, and is not misled by an earlier game.
            "threads" | "ponder" | "newgame" => {}
            _ => bail!("there is no option `{name}`"),
        }
        Ok(())
    }

    fn default_game(&self) -> &str {
        self.first.as_deref().unwrap_or(self.dialect.protocol.own_game(&self.bundle))
    }
}
