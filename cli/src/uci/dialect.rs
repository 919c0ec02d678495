//! What differs between the protocols, and between GUIs' ways to write moves.

use anyhow::Result;
use qigen_records::renumbered;
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Move, Position, Variant};

use crate::Bundle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub protocol: Protocol,
    pub ranks_from_zero: bool,
    /// Whether a move with a partner is written with the partner's square.
    pub names_partner: bool,
}

impl Protocol {
    /// The game that the protocol's specification is about.
    pub fn own_game(self, bundle: &Bundle) -> &'static str {
        (bundle.default_for)(match self {
            Self::Uci => "uci",
            Self::Ucci => "ucci",
        })
    }

    pub fn no_move(self) -> &'static str {
        match self {
            Self::Uci => "bestmove (none)",
            Self::Ucci => "nobestmove",
        }
    }

    pub fn farewell(self) -> &'static str {
        match self {
            Self::Uci => "",
            Self::Ucci => "bye\n",
        }
    }
}

impl Dialect {
    pub fn read(self, position: &Position<Variant>, text: &str) -> Result<Move> {
        Ok(position.parse_move(&renumbered(text, self.ranks_from_zero.into()))?)
    }

    pub fn write(self, position: &Position<Variant>, mv: Move) -> String {
        let (game, usual) = (position.description(), position.description().spelling(mv));
        let spelling = if self.names_partner && usual.origin == Some(mv.origin()) {
            Spelling { target: mv.target(), ..usual }
        } else {
            usual
        };
        renumbered(&game.write_spelling(spelling), -i32::from(self.ranks_from_zero))
    }
}
