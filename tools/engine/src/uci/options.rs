//! The options that the engine announces, and those that only UCI and its dialects have.

use anyhow::{Result, bail};
use qigen_text::excerpt;

use super::dialect::{Coordinates, Dialect};
use crate::player::Player;
use crate::settings::{self, Spin, read_flag};
use crate::{NAME, split_word};

/// How the protocols write an empty text.
const EMPTY: &str = "<empty>";

/// UCCI's standard options that mean nothing to this engine.
const UCCI_OPTIONS: [&str; 13] = [
    "debug",
    "usebook",
    "useegtb",
    "bookfiles",
    "egtbpaths",
    "evalapi",
    "idle",
    "promotion",
    "pruning",
    "knowledge",
    "randomness",
    "style",
    "loadbook",
];

/// The values of the options that only these dialects have.
pub struct Options {
    pub coordinates: Coordinates,
    /// Whether UCCI counts in milliseconds, and not in seconds.
    pub in_milliseconds: bool,
    /// The value of `UCI_Variant`, once it has been set.
    variant: Option<String>,
    /// The value of `RuleFile`, unless it is empty. It overrides `variant`.
    rule_file: Option<String>,
}

/// What an option takes.
enum Sort {
    /// One of the games.
    Games,
    Text,
    /// On or off.
    Check {
        default: bool,
    },
    Spin(Spin),
    Button,
}

impl Sort {
    /// A check that is off at first.
    const OFF: Self = Self::Check { default: false };
}

impl Options {
    pub fn new() -> Self {
        let coordinates = Coordinates { dialect: Dialect::Uci, ranks_from_zero: false, names_partner: false };
        Self { coordinates, in_milliseconds: false, variant: None, rule_file: None }
    }

    pub fn dialect(&self) -> Dialect {
        self.coordinates.dialect
    }

    /// Changes to the dialect that a greeting has chosen. The same greeting again leaves `RanksFromZero` as it was set.
    pub fn speak(&mut self, dialect: Dialect) {
        // Cyclone's own greeting is followed by UCI's.
        let stays = dialect == self.dialect() || (self.dialect(), dialect) == (Dialect::Cyclone, Dialect::Uci);
        if !stays {
            self.coordinates.dialect = dialect;
            self.coordinates.ranks_from_zero = dialect.counts_ranks_from_zero();
        }
    }

    /// The VARIANT that is played.
    pub fn game(&self, player: &Player) -> String {
        self.rule_file.as_deref().or(self.variant.as_deref()).unwrap_or(self.default_game(player)).to_owned()
    }

    /// The answer to a greeting.
    pub fn greeting(&self, player: &Player) -> String {
        let (prefix, end) = match self.dialect() {
            Dialect::Uci | Dialect::Cyclone => ("option name", "uciok"),
            Dialect::Ucci => ("option", "ucciok"),
            Dialect::Usi => ("option name", "usiok"),
        };
        let mut text = format!("id name {NAME}\nid author the qigen project\n");
        for (name, sort) in self.announced_options() {
            let values = match sort {
                Sort::Games => self.game_choices(player),
                Sort::Text => format!("string default {EMPTY}"),
                Sort::Check { default } => format!("check default {default}"),
                Sort::Spin(Spin { default, min, max }) if self.dialect() == Dialect::Ucci => {
                    format!("spin min {min} max {max} default {default}")
                }
                Sort::Spin(Spin { default, min, max }) => format!("spin default {default} min {min} max {max}"),
                Sort::Button => "button".to_owned(),
            };
            text += &format!("{prefix} {name} type {values}\n");
        }
        text + end + "\n"
    }

    /// Obeys `setoption`, of which `text` is the rest.
    pub fn set(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let (name, value) = name_and_value(text);
        if player.set_option(&name, value)? {
            return Ok(());
        }
        match &*settings::plain_name(&name) {
            "variant" => self.variant = Some(value.to_owned()),
            "rulefile" => self.rule_file = Some(value.to_owned()).filter(|path| !path.is_empty() && path != EMPTY),
            "chess960" => self.coordinates.names_partner = read_flag(&name, value)?,
            "ranksfromzero" => self.coordinates.ranks_from_zero = read_flag(&name, value)?,
            "usemillisec" => self.in_milliseconds = read_flag(&name, value)?,
            // The engine ponders and analyses whenever it is asked to, and plays all opponents alike.
            "ponder" | "analysemode" | "opponent" => {}
            "variantpath" => bail!("convert the file with `qigen import`, and give a rule file as `RuleFile`"),
            // UCCI lets a GUI set its standard options, although the engine has not announced them.
            plain if self.dialect() == Dialect::Ucci && UCCI_OPTIONS.contains(&plain) => {}
            _ => bail!("there is no option `{}`", excerpt(&name)),
        }
        Ok(())
    }

    /// The options that the dialect's greeting lists, each with its name. In UCCI and USI a name is one word.
    fn announced_options(&self) -> Vec<(&'static str, Sort)> {
        match self.dialect() {
            Dialect::Uci | Dialect::Cyclone => vec![
                ("UCI_Variant", Sort::Games),
                ("RuleFile", Sort::Text),
                ("UCI_Chess960", Sort::OFF),
                ("RanksFromZero", Sort::Check { default: self.dialect().counts_ranks_from_zero() }),
                ("Hash", Sort::Spin(settings::HASH)),
                ("Clear Hash", Sort::Button),
                ("Threads", Sort::Spin(settings::THREADS)),
                ("MultiPV", Sort::Spin(settings::LINES)),
                ("Skill Level", Sort::Spin(settings::SKILL)),
                ("Move Overhead", Sort::Spin(settings::OVERHEAD)),
                ("Ponder", Sort::OFF),
                ("Batch", Sort::OFF),
            ],
            Dialect::Ucci => vec![
                ("UCI_Variant", Sort::Games),
                ("RuleFile", Sort::Text),
                ("usemillisec", Sort::OFF),
                // In UCCI a size of 0 leaves the choice to the engine, which takes the least.
                ("hashsize", Sort::Spin(Spin { min: 0, ..settings::HASH })),
                ("newgame", Sort::Button),
                ("threads", Sort::Spin(settings::THREADS)),
                ("MultiPV", Sort::Spin(settings::LINES)),
                ("Skill_Level", Sort::Spin(settings::SKILL)),
                ("Move_Overhead", Sort::Spin(settings::OVERHEAD)),
                ("batch", Sort::OFF),
            ],
            Dialect::Usi => vec![
                ("USI_Variant", Sort::Games),
                ("RuleFile", Sort::Text),
                ("USI_Hash", Sort::Spin(settings::HASH)),
                ("Clear_Hash", Sort::Button),
                ("Threads", Sort::Spin(settings::THREADS)),
                ("MultiPV", Sort::Spin(settings::LINES)),
                ("Skill_Level", Sort::Spin(settings::SKILL)),
                ("Move_Overhead", Sort::Spin(settings::OVERHEAD)),
                ("USI_Ponder", Sort::OFF),
                ("Batch", Sort::OFF),
            ],
        }
    }

    /// The type and the choices of the option for the game: all that the catalogue has, and the default.
    fn game_choices(&self, player: &Player) -> String {
        let default = self.default_game(player);
        let mut names = player.games.names();
        names.push(default.to_owned());
        names.sort();
        names.dedup();
        let choices: String = names.iter().map(|name| format!(" var {name}")).collect();
        format!("combo default {default}{choices}")
    }

    fn default_game<'a>(&self, player: &'a Player) -> &'a str {
        player.default_game(self.dialect().greeting())
    }
}

/// Reads `name NAME value VALUE`, or UCCI's `NAME VALUE`. The white space within a value is kept, since it may be part
/// of a path.
fn name_and_value(text: &str) -> (String, &str) {
    let (first, mut rest) = split_word(text);
    if first != "name" {
        return (first.to_owned(), rest);
    }
    let mut name = Vec::new();
    loop {
        let (word, after) = split_word(rest);
        if word.is_empty() || word == "value" {
            return (name.join(" "), after);
        }
        name.push(word);
        rest = after;
    }
}
