//! Putting text into HTML and SVG.

/// Text that HTML and SVG show as it is.
#[doc(hidden)]
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
