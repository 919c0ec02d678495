//! `qigen serve`.

use std::io::ErrorKind;

use anyhow::{Context, Result, anyhow};
use qigen_playground::{Document, Offer, Server, Workers};
use qigen_rules_dsl::Source;

use crate::games::Games;
use crate::output;

const USUAL_PORT: u16 = 8123;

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
    let usual = (games.bundle.default_for)("serve");
    let variant = arguments.variant.as_deref().unwrap_or(usual);
    let (document, game) = match games.source(variant)? {
        Source::File(path) | Source::Text(path, _) => {
            (Some(Document::open(games.library().clone(), path).map_err(|cause| anyhow!(cause))?), usual)
        }
        Source::Bundled(_) => (None, variant),
    };
    let offer = Offer { document, game: game.to_owned(), manual: games.bundle.manual };
    let program = std::env::current_exe().context("cannot find this program's own file")?;
    let port = arguments.port.unwrap_or(USUAL_PORT);
    let server = match Server::bind(port) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && arguments.port.is_none() => Server::bind(0),
        bound => bound,
    };
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    output::line(format_args!("http://{}/", server.address()?))?;
    output::note("Open that address in a browser. Ctrl-C ends the playground.");
    Ok(server.run(offer, Workers::new(program, "serve-worker"))?)
}
