//! `qigen show`: a position as a diagram in the terminal, or as a picture in SVG.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use qigen_drawing::board::Ink;
use qigen_drawing::picture;
use qigen_runtime::Side;

use crate::games::Games;
use crate::line::{Line, Played};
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
    let Some(path) = &arguments.svg else { return print_diagram(&arguments.line.play(games)?) };
    let is_standard_output = path == Path::new("-");
    // If the file's name is left out, the option takes the next argument for it, which may be a rule file.
    let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    ensure!(
        is_picture || is_standard_output,
        "--svg would write {}; give it a file that ends in .svg, or `-`",
        path.display()
    );
    let Played { game, rules, .. } = arguments.line.play(games)?;
    let viewer = if arguments.flip { Side::Second } else { Side::First };
    let picture = picture::draw(rules.model(), game.position(), game.moves().last().copied(), viewer) + "\n";
    if is_standard_output {
        output::print(picture)?;
    } else {
        qigen_files::replace(path, picture)?;
    }
    Ok(())
}

/// Prints the board with its FEN, the moves so far, and how the game stands.
fn print_diagram(played: &Played) -> Result<()> {
    let position = played.game.position();
    let description = position.description();
    let [first, second] = Side::BOTH.map(|side| description.side_name(side));
    let ink = if output::has_colour(&std::io::stdout()) { Ink::Coloured } else { Ink::Plain };
    let board = qigen_drawing::board::draw(position, ink);
    output::line(format_args!("{}: ({first}) against [{second}]\n\n{board}\n{position}", description.title()))?;
    output::print(played.transcript())?;

    let mover = description.side_name(position.turn());
    let check = if position.is_check() { ", in check" } else { "" };
    match played.game.outcome() {
        Some(outcome) if outcome.is_automatic() => output::line(outcome)?,
        Some(claim) => output::line(format_args!("{mover} to move{check}; by a claim, {claim}"))?,
        None => output::line(format_args!("{mover} to move{check}"))?,
    }
    Ok(())
}
