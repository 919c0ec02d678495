//! The page's files, embedded.

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = assets![
    "index.html",
    "style.css",
    "icon.svg",
    "api.js",
    "board.js",
    "books.js",
    "chooser.js",
    "dom.js",
    "editor.js",
    "file.js",
    "game.js",
    "hints.js",
    "main.js",
    "opponent.js",
    "panel.js",
    "scoresheet.js",
    "vendor/codemirror.js",
    "vendor/LICENSES.txt",
];

/// A file's media type and content.
pub(crate) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, content) = FILES.iter().find(|(known, _)| *known == name)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Some((media_type, content))
}
