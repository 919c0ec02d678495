//! Between paths and `file:` URIs. The usual crate for URLs would bring Unicode's tables for the names of hosts.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use qigen_rules_dsl::normalised;

/// The bytes that a URI's path must escape.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// The normalised path of a URI, or `None` if it names no file, as that of a document that has never been saved.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_ref().strip_prefix("file:")?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let path = match (host, path.as_bytes()) {
        // `/C:/games` is `C:/games`.
        ("" | "localhost", [b'/', _, b':', ..]) if cfg!(windows) => path[1..].to_owned(),
        ("" | "localhost", _) => path.into_owned(),
        _ if cfg!(windows) => format!("//{host}{path}"),
        _ => return None,
    };
    Some(normalised(Path::new(&path)))
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Uri {
    let mut bytes = path.as_os_str().as_encoded_bytes().to_vec();
    if cfg!(windows) {
        for byte in bytes.iter_mut().filter(|byte| **byte == b'\\') {
            *byte = b'/';
        }
    }
    let start = match bytes[..] {
        // A share on another machine.
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        // A drive's letter.
        _ => "file:///",
    };
    format!("{start}{}", percent_encode(&bytes, ESCAPED)).into()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_file_gives_its_path() {
        let path = Path::new("/a b/棋#%.rules");
        assert_eq!(from_path(path).as_ref(), "file:///a%20b/%E6%A3%8B%23%25.rules");
        for uri in
            ["file:///a%20b/%e6%a3%8b%23%25.rules", "file://localhost/a b/棋%23%25.rules", "file:/a b/./棋%23%25.rules"]
        {
            assert_eq!(to_path(&uri.into()).as_deref(), Some(path), "{uri}");
        }
        assert_eq!(to_path(&"untitled:Untitled-1".into()), None);
    }
}
