//! The encoding of a file that has no byte order mark.

use encoding_rs::{EUC_KR, Encoding, UTF_8};

/// No text in any of the encodings has this byte, but real `.gib` files do. It would rule out the right one.
const STRAY: u8 = 0xff;

/// The tag with which a `.gib` file begins. That format is in CP949, which a game written in Hanja does not look like.
const GIB_OPENING: &str = "[대회명";

/// The names that Windows has for some encodings, each with the name that the web has for it.
const CODE_PAGES: [(&str, &str); 4] =
    [("cp949", "windows-949"), ("cp936", "gbk"), ("cp950", "big5"), ("cp932", "shift_jis")];

/// The encoding that a user names, or `None` if there is none of that name.
pub fn encoding_called(label: &str) -> Option<&'static Encoding> {
    let code_page = CODE_PAGES.into_iter().find(|(name, _)| label.eq_ignore_ascii_case(name));
    let label = code_page.map_or(label, |(_, web_name)| web_name);
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The encoding that a file's first line declares, as in KIF's `#KIF version=2.0 encoding=Shift_JIS` and CSA's
/// `'encoding=Shift_JIS`, or that its format has.
pub(super) fn declared_in(first_bytes: &[u8]) -> Option<&'static Encoding> {
    let line = first_bytes.trim_ascii_start().split(|byte| matches!(byte, b'\n' | b'\r')).next()?;
    let (gib_opening, ..) = EUC_KR.encode(GIB_OPENING);
    if line.starts_with(&gib_opening) {
        return Some(EUC_KR);
    }
    let (_, label) = str::from_utf8(line).ok()?.strip_prefix(['#', '\''])?.split_once("encoding=")?;
    Encoding::for_label_no_replacement(label.trim().as_bytes())
}

/// The encoding of a file that has these bytes: the one that it declares, or else the one that they seem to have.
///
/// An editor that converts a file leaves its declaration as it was, so that never decides for or against UTF-8.
pub(super) fn detect(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    for part in bytes.split(|&byte| byte == STRAY) {
        detector.feed(part, false);
    }
    // There is no web domain to go by, and UTF-8 may be the answer.
    let guessed = detector.guess(None, true);
    match declared {
        Some(declared) if declared != UTF_8 && guessed != UTF_8 => declared,
        Some(_) | None => guessed,
    }
}
