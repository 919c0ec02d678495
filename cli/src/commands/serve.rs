//! `qigen serve`: starts the playground's server. That runs this program again, as `serve-worker`, for each question.

use std::io::ErrorKind;

use anyhow::{Context, Result, anyhow};
use qigen_playground::{Document, Offer, Server, Workers};
use qigen_rules_dsl::Source;

use crate::games::Games;
use crate::output;

/// A browser keeps the page's drafts by its address, so the server tries for the same port each time.
const USUAL_PORT: u16 = 8123;
/// The port with which the system chooses a free one.
const ANY_PORT: u16 = 0;

pub const EXAMPLES: &[&str] = &["serve my-game.rules", "serve shogi --port 8000"];

/// Edit a rule file in the browser, beside a board on which it is played at once
#[derive(clap::Args)]
pub struct Arguments {
    /// The path of a rule file, or a bundled game's name. Changes to a bundled game are kept in the browser
    variant: Option<String>,
    /// Listen on this port of 127.0.0.1. Unless given, it is 8123, or any free one if that is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let offer = offer(games, arguments.variant.as_deref())?;
    let program = std::env::current_exe().context("cannot find this program's own file")?;
    let server = bind(arguments.port)?;
    output::line(format_args!("http://{}/", server.address()?))?;
    output::note("Open that address in a browser. Ctrl-C ends the playground.");
    Ok(server.run(offer, Workers::new(program, "serve-worker"))?)
}

/// What the page opens: the file or the bundled game that `variant` names, or else the default game.
fn offer(games: &Games, variant: Option<&str>) -> Result<Offer> {
    let default = (games.bundle.default_for)("serve");
    let variant = variant.unwrap_or(default);
    let manual = games.bundle.manual;
    match games.source(variant)? {
        Source::File(path) | Source::Text(path, _) => {
            let document = Document::open(games.library().clone(), path).map_err(|cause| anyhow!(cause))?;
            Ok(Offer { document: Some(document), game: default.to_owned(), manual })
        }
        Source::Bundled(_) => Ok(Offer { document: None, game: variant.to_owned(), manual }),
    }
}

/// Listens on the wanted port. Without one, it is the usual port if that is free, and else any.
fn bind(wanted: Option<u16>) -> Result<Server> {
    let port = wanted.unwrap_or(USUAL_PORT);
    let server = match Server::bind(port) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && wanted.is_none() => Server::bind(ANY_PORT),
        bound => bound,
    };
    server.with_context(|| format!("cannot listen on port {port}"))
}
