//! Which format a file has, whatever it is called.

use encoding_rs::Encoding;

use super::{csa, dhtmlxq, kif, pgn, xqf};
use crate::Format;

/// A file that is not read line by line.
pub(super) enum Binary {
    Xqf,
    /// A format that is known but not read, with the message that says so.
    Unsupported(String),
}

/// How a file shows its format.
#[derive(Clone, Copy)]
enum Signature {
    /// It begins with this text and a zero byte.
    Leading(&'static str),
    /// It is XML, and has this text soon after its declaration.
    Xml(&'static str),
}

/// How far into an XML file its signature may lie.
const XML_SIGNATURE_BYTES: usize = 128;

/// The formats of CCBridge, with their names.
const UNSUPPORTED: [(Signature, &str); 3] = [
    (Signature::Leading("CCBridge Record"), "CBR"),
    (Signature::Leading("CCBridgeLibrary"), "CBL"),
    (Signature::Xml("<ChineseChessRecord"), "CBF"),
];

impl Binary {
    /// The format of a file that begins so, or `None` if it may be one of lines.
    pub fn of(first_bytes: &[u8]) -> Option<Self> {
        if xqf::has_its_signature(first_bytes) {
            return Some(Self::Xqf);
        }
        let (_, name) = UNSUPPORTED.into_iter().find(|(signature, _)| signature.is_in(first_bytes))?;
        Some(Self::Unsupported(format!(
            "this is a {name} file of CCBridge (象棋桥), which qigen does not read; save it there as XQF or PGN"
        )))
    }
}

impl Signature {
    fn is_in(self, first_bytes: &[u8]) -> bool {
        match self {
            Self::Leading(text) => {
                first_bytes.strip_prefix(text.as_bytes()).is_some_and(|rest| rest.starts_with(b"\0"))
            }
            Self::Xml(text) => {
                let start = &first_bytes[..first_bytes.len().min(XML_SIGNATURE_BYTES)];
                start.windows(text.len()).any(|bytes| bytes == text.as_bytes())
            }
        }
    }
}

/// Whether a file begins as no text does in an encoding that keeps ASCII.
pub(super) fn has_zero_bytes(first_bytes: &[u8]) -> bool {
    const LOOKED_AT: usize = 16;
    Encoding::for_bom(first_bytes).is_none() && first_bytes.iter().take(LOOKED_AT).any(|&byte| byte == 0)
}

/// The format that a line shows, if only one could have it.
pub(super) fn of_line(line: &str) -> Option<Format> {
    if pgn::is_its_line(line) {
        Some(Format::Pgn)
    } else if dhtmlxq::is_its_line(line) {
        Some(Format::DhtmlXq)
    } else if kif::is_its_line(line) {
        Some(Format::Kif)
    } else if csa::is_its_line(line) {
        Some(Format::Csa)
    } else {
        None
    }
}

/// The format of a text: that of its first line that shows one, or else PGN.
pub(super) fn of_text(first_text: &str) -> Format {
    for line in first_text.split(['\n', '\r']) {
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Some(format) = of_line(line) {
            return format;
        }
        // Once a game has begun with a move's number, what looks like another format is a part of that game.
        if line.starts_with("1.") {
            break;
        }
    }
    Format::Pgn
}
