//! `qigen show`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use qigen_drawing::picture;
use qigen_runtime::Side;

use crate::games::Games;
use crate::line::Line;
use crate::output;

pub const EXAMPLES: &[&str] = &["show janggi --setup han=nbnb", "show xiangqi C2=5 H8+7 --svg opening.svg"];

/// Draw a position in the terminal
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    line: Line,
    /// Write the drawing to this file as SVG, or with `-` to standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw the picture from the second side
    #[arg(long, requires = "svg")]
    flip: bool,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    if let Some(path) = arguments.svg.as_ref().filter(|&path| path != Path::new("-")) {
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_picture, "--svg would write {}; give it a file that ends in .svg, or `-`", path.display());
    }
    let played = arguments.line.play(games)?;
    let game = &played.game;
    let position = game.position();
    if let Some(path) = &arguments.svg {
        let viewer = if arguments.flip { Side::Second } else { Side::First };
        let picture = picture::draw(played.rules.model(), position, game.moves().last().copied(), viewer) + "\n";
        return Ok(if path == Path::new("-") { output::print(picture) } else { qigen_files::replace(path, picture) }?);
    }
    let name = |side| position.description().side_name(side);
    let board = qigen_drawing::board::draw(position, output::has_colour(&std::io::stdout()));
    let (title, first, second) = (position.description().title(), name(Side::First), name(Side::Second));
    output::line(format_args!("{title}: ({first}) against [{second}]\n\n{board}\n{position}"))?;
    output::print(played.transcript())?;
    let check = if position.is_check() { ", in check" } else { "" };
    match game.outcome() {
        Some(outcome) if outcome.is_automatic() => output::line(outcome)?,
        Some(claim) => output::line(format_args!("{} to move{check}; by a claim, {claim}", name(position.turn())))?,
        None => output::line(format_args!("{} to move{check}", name(position.turn())))?,
    }
    Ok(())
}
