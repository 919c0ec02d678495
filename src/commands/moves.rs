//! `qigen moves`.

use anyhow::{Result, ensure};
use qigen_authoring::why::why;

use crate::games::{Games, Line};
use crate::output::{self, Found};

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
    if let Some(text) = &arguments.why {
        let game = arguments.line.game_in(games.interpreter(&arguments.line.start.variant)?)?;
        let why = why(game.position(), text).map_err(|cause| Found(format!("`{text}` is no move: {cause}")))?;
        output::line(why.lines.join("\n"))?;
        ensure!(why.is_legal, Found::default());
        return Ok(());
    }
    let game = arguments.line.game(games)?;
    let position = game.position();
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.spell(mv));
    let kind = |mv: qigen_runtime::Move| {
        let kind = position.description().drops(mv).or(position.piece_at(mv.origin()).map(|piece| piece.kind));
        kind.map_or("", |kind| position.description().kind_name(kind))
    };
    let width = moves.iter().map(|&mv| kind(mv).chars().count()).max().unwrap_or(0);
    for &mv in &moves {
        let rule = position.rule_name(mv).unwrap_or_default();
        output::line(format_args!("{:8} {:width$}  {rule}", position.spell(mv), kind(mv)))?;
    }
    if let Some(outcome) = position.outcome() {
        output::note(format_args!("the game has ended: {outcome}"));
    }
    Ok(())
}
