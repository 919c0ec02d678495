//! The names under which games are offered to XBoard.
//!
//! XBoard knows some games by itself. Any other is an *engine-defined variant*, whose name it must not mistake for one
//! of those.

use crate::Catalogue;

/// A game that XBoard may ask for.
pub struct Offer {
    /// What XBoard calls it.
    pub name: String,
    /// The VARIANT.
    pub game: String,
}

/// A row of `variants.txt`.
struct Word {
    /// One of XBoard's own names for a game.
    text: &'static str,
    /// Whether XBoard finds the word anywhere in a name, and not only at its beginning.
    is_found_anywhere: bool,
    /// The bundled game that has the same rules and start, if there is one.
    game: Option<&'static str>,
    /// Whether XBoard must be taught the moves although it knows the name.
    is_taught: bool,
    /// Whether XBoard begins with this game if it is on offer, whichever is the first.
    is_preferred: bool,
}

/// The games on offer, from `first` on. XBoard's menu has room for only a few, so the user's own come next.
pub fn offers(games: &dyn Catalogue, first: &str) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for game in [first.to_owned()].into_iter().chain(games.names()) {
        let offer = offer(games, game);
        if offers.iter().all(|other| other.name != offer.name) {
            offers.push(offer);
        }
    }
    offers
}

/// The names to announce. They leave out any that would keep XBoard from beginning with `first`.
pub fn names_to_announce(games: &dyn Catalogue, first: &str) -> Vec<String> {
    let is_preferred = |name: &str| words().any(|word| word.is_preferred && word.text == name);
    let mut names: Vec<String> = offers(games, first).into_iter().map(|offer| offer.name).collect();
    let name_of_first = &names[0];
    if !is_preferred(name_of_first) {
        names.retain(|name| !is_preferred(name));
    }
    names
}

/// Whether XBoard knows the moves of a bundled game by itself.
pub fn is_built_in(game: &str) -> bool {
    words().any(|word| word.game == Some(game) && !word.is_taught)
}

/// XBoard's own name for a bundled game, if it has one.
pub fn xboard_name_of(game: &str) -> Option<&'static str> {
    words().find(|word| word.game == Some(game)).map(|word| word.text)
}

/// The offer of the game that a VARIANT names. Only a bundled game may take one of XBoard's own names.
fn offer(games: &dyn Catalogue, game: String) -> Offer {
    let name = match games.name_in_file(&game) {
        Some(name) => unmistakable_name(&name),
        None => xboard_name_of(&game).map_or_else(|| unmistakable_name(&game), str::to_owned),
    };
    Offer { name, game }
}

/// A name in which XBoard finds none of its words. A word is broken by a `_`, or kept from the beginning by a `q-`.
fn unmistakable_name(name: &str) -> String {
    let mut name: String = name.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
    for word in words() {
        if word.is_found_anywhere {
            while let Some(start) = name.to_ascii_lowercase().find(word.text) {
                name.insert(start + 1, '_');
            }
        } else if let Some(rest) = name.to_ascii_lowercase().strip_prefix(word.text)
            && !rest.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            name.insert_str(0, "q-");
        }
    }
    // XBoard reads the first `w`, if a number follows, as a chess server's wild variant.
    if let Some(start) = name.find(['w', 'W'])
        && name[start + 1..].starts_with(|c: char| c.is_ascii_digit())
    {
        name.insert(start + 1, '_');
    }
    name
}

/// The rows of `variants.txt`.
fn words() -> impl Iterator<Item = Word> {
    let rows = include_str!("variants.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| {
        let mut fields = row.split_whitespace();
        let text = fields.next()?;
        let is_found_anywhere = fields.next()? == "anywhere";
        let game = fields.next();
        let remark = fields.next();
        Some(Word {
            text,
            is_found_anywhere,
            game,
            is_taught: remark == Some("taught"),
            is_preferred: remark == Some("preferred"),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_changed_only_where_xboard_would_mistake_it() {
        for (name, offered) in [
            ("minishogi", "minishogi"),
            ("chushogi", "chushogi"),
            ("xiangqi-flanking", "q-xiangqi-flanking"),
            ("nocheckatomic", "nochecka_tomic"),
            ("row4", "row_4"),
            ("a,\"b", "a__b"),
        ] {
            assert_eq!(unmistakable_name(name), offered);
        }
    }
}
