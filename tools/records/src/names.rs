//! Which game a record is of, by the table in `variants/names.txt`.
//!
//! ```text
//! [called]
//! chess: *, Standard, Normal
//!
//! [written]
//! chess: Standard
//!
//! [relatives]
//! chess: crazyhouse, chess960
//! ```

use qigen_text::capitalised;

use crate::text::narrow;

/// The text of a table in sections, each with a line `GAME: NAME, …` for some games. The file itself says what they
/// mean.
#[derive(Clone, Copy)]
pub struct Names(pub &'static str);

const CALLED: &str = "[called]";
const WRITTEN: &str = "[written]";
const RELATIVES: &str = "[relatives]";
/// Among the names that a game is called, this stands for a record that names none.
const UNNAMED: &str = "*";

impl Names {
    /// The game that a tag's value means: one of `games` by its own name, or else one that the table calls so.
    ///
    /// Case, spaces and punctuation do not count.
    pub fn find<'a>(self, value: &str, mut games: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let wanted: String = key(value).collect();
        let is_wanted = |name: &str| !wanted.is_empty() && key(name).eq(wanted.chars());
        let by_other_name = || self.rows(CALLED).find_map(|(game, mut names)| names.any(is_wanted).then_some(game));
        games.find(|game| is_wanted(game)).or_else(by_other_name)
    }

    /// The games to try, in order, for a record that names none.
    pub fn usual_games(self) -> impl Iterator<Item = &'static str> {
        self.rows(CALLED).filter_map(|(game, mut names)| names.any(|name| name == UNNAMED).then_some(game))
    }

    /// A game's name as other programs read it in a `Variant` tag.
    pub fn tag_value(self, game: &str) -> String {
        self.row(WRITTEN, game).next().map_or_else(|| capitalised(game), str::to_owned)
    }

    /// The games to try, in order, for a record that is illegal under this one.
    pub fn relatives(self, game: &str) -> impl Iterator<Item = &'static str> {
        self.row(RELATIVES, game)
    }

    /// The names that a section has for one game.
    fn row(self, section: &'static str, game: &str) -> impl Iterator<Item = &'static str> {
        self.rows(section).filter(move |(other, _)| *other == game).flat_map(|(_, names)| names)
    }

    /// Each game of a section, with its names there.
    fn rows(self, section: &'static str) -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
        let from_heading = self.0.lines().skip_while(move |&line| line != section);
        let lines = from_heading.skip(1).take_while(|line| !line.starts_with('['));
        let rows = lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
        rows.map(|(game, names)| (game, names.split(',').map(str::trim)))
    }
}

/// The characters of a name that count. Each record's name is compared with every game's, so no text is built of them.
fn key(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
