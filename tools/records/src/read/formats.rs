//! Which format a file has, whatever it is called.

use encoding_rs::Encoding;

use super::{csa, dhtmlxq, kif, pgn, xqf};
use crate::Format;

/// A file that is not read line by line.
pub(super) enum Binary {
    Xqf,
    /// With the message that names its format.
    Unread(String),
}

/// How far into a file its signature may lie. An XML file has a declaration first.
const SIGNATURE_BYTES: usize = 128;

/// The formats of CCBridge, by their signatures.
const UNREAD: [(&str, &str); 3] =
    [("CCBridge Record", "CBR"), ("CCBridgeLibrary", "CBL"), ("<ChineseChessRecord", "CBF")];

impl Binary {
    pub fn of(first_bytes: &[u8]) -> Option<Self> {
        if xqf::has_its_signature(first_bytes) {
            return Some(Self::Xqf);
        }
        let start = &first_bytes[..first_bytes.len().min(SIGNATURE_BYTES)];
        let has = |signature: &str| match signature.starts_with('<') {
            true => start.windows(signature.len()).any(|bytes| bytes == signature.as_bytes()),
            false => start.strip_prefix(signature.as_bytes()).is_some_and(|rest| rest.starts_with(b"\0")),
        };
        let (_, name) = UNREAD.into_iter().find(|(signature, _)| has(signature))?;
        Some(Self::Unread(format!(
            "this is a {name} file of CCBridge (象棋桥), which qigen does not read; save it there as XQF or PGN"
        )))
    }
}

/// Whether a file begins as no text does in an encoding that keeps ASCII.
pub(super) fn has_zero_bytes(first_bytes: &[u8]) -> bool {
    const LOOKED_AT: usize = 16;
    Encoding::for_bom(first_bytes).is_none() && first_bytes.iter().take(LOOKED_AT).any(|&byte| byte == 0)
}

/// The format that a line shows, if only one could have it.
pub(super) fn of_line(line: &str) -> Option<Format> {
    match line {
        _ if pgn::is_its_line(line) => Some(Format::Pgn),
        _ if dhtmlxq::is_its_line(line) => Some(Format::DhtmlXq),
        _ if kif::is_its_line(line) => Some(Format::Kif),
        _ if csa::is_its_line(line) => Some(Format::Csa),
        _ => None,
    }
}

/// The format of the first line that shows one. After a first move's number, any such line is a part of that game.
pub(super) fn of_text(first_text: &str) -> Format {
    let mut lines = first_text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    lines.find_map(|line| of_line(line).or(line.starts_with("1.").then_some(Format::Pgn))).unwrap_or_default()
}
