//! `qigen moves`: the legal moves of a position, or why one move is legal or is not.

use anyhow::{Result, ensure};
use qigen_explain::why::{why, why_not};
use qigen_referee::{first_position, read_next, write_next};
use qigen_runtime::{Move, Position, Variant};

use crate::games::Games;
use crate::line::{Line, Played};
use crate::output::{self, Found};

pub const EXAMPLES: &[&str] = &["moves chess e4 e5 --notation san", "moves xiangqi --why b1d2"];

/// List the legal moves, each with its piece and the rule that gives it
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    line: Line,
    /// Name the clause that allows or refuses this move, in place of the list. Exit with 1 if it is refused
    #[arg(long, value_name = "MOVE")]
    why: Option<String>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let played = arguments.line.play(games)?;
    match &arguments.why {
        Some(text) => explain_move(&played, text),
        None => list_moves(&played),
    }
}

/// Prints the clauses that allow or refuse a move. A move that is refused is a finding.
fn explain_move(Played { game, rules, codec, numbering, .. }: &Played, text: &str) -> Result<()> {
    // Only the interpreter knows which clause decides, so the game is played again there.
    let mut interpreted = Position::from_diagram(rules.interpreter().clone(), &first_position(game).diagram())?;
    for &mv in game.moves() {
        interpreted.play_unchecked(mv);
    }
    let position = game.position();
    let why = match read_next(codec, game, text, *numbering) {
        Ok(mv) => why(&interpreted, &position.spell(mv)).map_err(Found::Message)?,
        Err(cause) => {
            let meant = codec.intentions(position, text, *numbering);
            why_not(&interpreted, &meant)
                .ok_or_else(|| Found::Message(format!("`{text}` cannot be played: {cause}")))?
        }
    };
    output::line(why.lines.join("\n"))?;
    ensure!(why.is_legal, Found::Printed);
    Ok(())
}

fn list_moves(Played { game, codec, notation, .. }: &Played) -> Result<()> {
    let position = game.position();
    let moves = position.sorted_moves();
    let width = moves.iter().map(|&mv| piece_name(position, mv).chars().count()).max().unwrap_or(0);
    for &mv in &moves {
        let text = match notation {
            Some(notation) => write_next(codec, game, mv, notation),
            None => position.spell(mv),
        };
        let piece = piece_name(position, mv);
        let rule = position.rule_name(mv).unwrap_or_default();
        output::line(format_args!("{text:8} {piece:width$}  {rule}"))?;
    }
    if let Some(outcome) = position.outcome() {
        output::note(format_args!("the game has ended: {outcome}"));
    }
    Ok(())
}

/// The name of the piece that a move carries or drops. It is empty for a move that has no piece.
fn piece_name(position: &Position<Variant>, mv: Move) -> &str {
    let game = position.description();
    let kind = game.drops(mv).or(position.piece_at(mv.origin()).map(|piece| piece.kind));
    kind.map_or("", |kind| game.kind_name(kind))
}
