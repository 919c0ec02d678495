//! One game from a PGN text, as ffish.js gives it.

use qigen_library::internal::bounded;
use qigen_library::{Error, ErrorKind};
use qigen_records::{Fault, Ply, first_pgn_record, replay};

use crate::{Board, Registry};

/// How a `Variant` tag says that the pieces were shuffled.
const SHUFFLED: &str = "960";

/// A game whose main line is legal to its end.
pub struct PgnGame {
    /// Each tag's name and value, in the order of the text.
    pub tags: Vec<(String, String)>,
    /// The main line, as coordinates with a space between them.
    pub moves: String,
}

impl Registry {
    /// Reads the first game of a text, in the variant that its `Variant` tag names.
    pub fn read_pgn(&mut self, text: &str) -> Result<PgnGame, Error> {
        let refused = |fault: Fault| Error::new(ErrorKind::Record, fault.to_string());
        let record = first_pgn_record(text).ok_or_else(|| Error::new(ErrorKind::Record, "the text holds no game"))?;

        let name = record.tag(&["Variant"]).unwrap_or_default();
        let is_960 = name.ends_with(SHUFFLED);
        let variant = self.variant_called(name.strip_suffix(SHUFFLED).unwrap_or(name))?;
        let codec = variant.rules.codec();
        let played = bounded(|| replay(&record, codec, None).map_err(|failure| failure.fault(codec)))?;

        // A move's spelling does not depend on the position, so one board spells them all.
        let speller = Board::at_start(variant.clone(), is_960)?;
        let spell = |ply| match ply {
            Ply::Move(mv) => Ok(speller.spell(mv)),
            Ply::Null => Err(Error::new(ErrorKind::Record, "the main line has a null move, which no board can play")),
        };
        let plies = played.map_err(refused)?.line.plies();
        let moves = plies.into_iter().map(spell).collect::<Result<Vec<_>, _>>()?;
        Ok(PgnGame { tags: record.tags, moves: moves.join(" ") })
    }
}
