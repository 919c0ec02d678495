//! The page's files, embedded.

/// The pages of the manual, in Markdown, each with its file's name.
pub type Manual = &'static [(&'static str, &'static str)];

/// Embeds the named files of `web/page/`, each beside its name.
macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = assets![
    "assist.js",
    "baseline.js",
    "board.js",
    "books.js",
    "chooser.js",
    "dom.js",
    "drafts.js",
    "editor.js",
    "exchange.js",
    "file.js",
    "filebar.js",
    "findings.js",
    "gallery.js",
    "game.js",
    "header.js",
    "hints.js",
    "history.js",
    "icon.svg",
    "importer.js",
    "index.html",
    "language.js",
    "link.js",
    "main.js",
    "merge.js",
    "notices.js",
    "opponent.js",
    "panel.js",
    "playtest.js",
    "reader.js",
    "scoresheet.js",
    "server.js",
    "service.js",
    "setup.js",
    "source.js",
    "stage.js",
    "starters/two-kings.rules",
    "starters/drops.rules",
    "starters/palace.rules",
    "starters/race.rules",
    "statements.js",
    "store.js",
    "styles/board.css",
    "styles/dialogs.css",
    "styles/editor.css",
    "styles/page.css",
    "styles/tabs.css",
    "tabs.js",
    "tests.js",
    "vendor/LICENSES.txt",
    "vendor/libraries.js",
    "worker.js",
    "workers.js",
];

/// The media type and the content of one of the page's files, or `None` if there is none of this name.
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
