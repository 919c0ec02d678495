//! What the fuzz targets share: games with many mechanisms and notations between them.

use std::sync::LazyLock;

use qigen_records::Scribe;
use qigen_rules_dsl::Library;
use qigen_runtime::Variant;

const GAMES: &str = "xiangqi janggi chess shogi crazyhouse chess960 3check seirawan duck makruk cambodian omega ataxx xiangqi-promotion";

pub static SCRIBES: LazyLock<Vec<Scribe>> = LazyLock::new(|| {
    let library = Library::new(qigen_variants::FILES);
    let scribe = |name| {
        let rules = qigen_interpreter::load(&library, &library.bundled(name).unwrap()).0.unwrap();
        Scribe::new(Variant::new(rules.clone()), rules.model())
    };
    GAMES.split(' ').map(scribe).collect()
});

/// The game that an input's first byte chooses, and the rest as text.
pub fn game_and_text(data: &[u8]) -> Option<(&'static Scribe, &str)> {
    let (&first, rest) = data.split_first()?;
    Some((&SCRIBES[usize::from(first) % SCRIBES.len()], str::from_utf8(rest).ok()?))
}
