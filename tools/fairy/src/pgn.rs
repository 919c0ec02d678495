//! One game from a PGN text, as ffish.js gives it.

use qigen_library::internal::bounded;
use qigen_library::{Error, ErrorKind};
use qigen_records::{Fault, Ply, first_pgn_record, replay};

use crate::{Board, Registry};

/// How a `Variant` tag says that the pieces were shuffled.
const SHUFFLED: &str = "960";

pub struct PgnGame {
    /// In the order of the text.
    pub tags: Vec<(String, String)>,
    /// The main line, as coordinates with a space between them.
    pub moves: String,
}

impl Registry {
    /// The first game of a text.
    pub fn read_pgn(&mut self, text: &str) -> Result<PgnGame, Error> {
        let refused = |fault: Fault| Error::new(ErrorKind::Record, fault.to_string());
        let record = first_pgn_record(text).ok_or_else(|| Error::new(ErrorKind::Record, "the text holds no game"))?;

        let name = record.tag(&["Variant"]).unwrap_or_default();
        let plain_name = name.strip_suffix(SHUFFLED);
        let variant = self.variant_called(plain_name.unwrap_or(name))?;
        let codec = variant.rules.codec();
        let played = bounded(|| replay(&record, codec, None).map_err(|failure| failure.fault(codec)))?;

        let speller = Board::at_start(variant.clone(), plain_name.is_some())?;
        let spell = |ply| match ply {
            Ply::Move(mv) => Ok(speller.spell(mv)),
            Ply::Null => Err(Error::new(ErrorKind::Record, "the main line has a null move, which no board can play")),
        };
        let moves = played.map_err(refused)?.line.plies().into_iter().map(spell).collect::<Result<Vec<_>, _>>()?;
        Ok(PgnGame { tags: record.tags, moves: moves.join(" ") })
    }
}
