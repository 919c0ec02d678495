//! The games that come with the command.

use qigen_runtime::Variant;

/// All that depends on the rule files or the manual. The caller hands it in, so that a change to one of those does not
/// rebuild this crate.
#[derive(Clone, Copy)]
pub struct Bundle {
    /// The bundled rule files.
    pub files: qigen_rules_dsl::Bundle,
    /// The table of what game records call the bundled games.
    pub record_names: &'static str,
    /// The game with which a protocol or a command begins, by a key such as `usi` or `serve`.
    pub default_for: fn(&str) -> &'static str,
    /// A game's generated code, or `None` if this build did not compile it.
    pub by_name: fn(&str) -> Option<Variant>,
    /// Each game's name, title, files and ranks, in the order of the names.
    pub catalogue: &'static [(&'static str, &'static str, usize, usize)],
    /// The manual, for the playground to show.
    pub manual: qigen_playground::Manual,
}

impl Bundle {
    /// The name of every bundled game, compiled or not, in order.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.catalogue.iter().map(|&(name, ..)| name)
    }

    /// Whether a bundled game has this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.names().any(|bundled| bundled == name)
    }
}
