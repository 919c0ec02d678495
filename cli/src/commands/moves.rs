//! `qigen moves`.

use anyhow::{Result, ensure};
use qigen_explain::why::{why, why_not};
use qigen_runtime::Position;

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
    let Played { game, rules, codec, numbering, notation } = arguments.line.play(games)?;
    let (position, last) = (game.position(), game.moves().last().copied());
    if let Some(text) = &arguments.why {
        let first = game.position_at(0).unwrap_or(position).diagram();
        let mut twin = Position::from_diagram(rules.interpreter().clone(), &first)?;
        game.moves().iter().for_each(|&mv| twin.play_unchecked(mv));
        let why = match codec.read_after(position, last, text, numbering) {
            Ok(mv) => why(&twin, &position.spell(mv)).map_err(Found)?,
            Err(cause) => why_not(&twin, &codec.intentions(position, text, numbering))
                .ok_or_else(|| Found(format!("`{text}` cannot be played: {cause}")))?,
        };
        output::line(why.lines.join("\n"))?;
        ensure!(why.is_legal, Found::default());
        return Ok(());
    }
    let moves = position.sorted_moves();
    let kind = |mv: qigen_runtime::Move| {
        let kind = position.description().drops(mv).or(position.piece_at(mv.origin()).map(|piece| piece.kind));
        kind.map_or("", |kind| position.description().kind_name(kind))
    };
    let width = moves.iter().map(|&mv| kind(mv).chars().count()).max().unwrap_or(0);
    for &mv in &moves {
        let rule = position.rule_name(mv).unwrap_or_default();
        let text = notation
            .as_ref()
            .map_or_else(|| position.spell(mv), |notation| codec.write_after(position, last, mv, notation));
        output::line(format_args!("{text:8} {:width$}  {rule}", kind(mv)))?;
    }
    if let Some(outcome) = position.outcome() {
        output::note(format_args!("the game has ended: {outcome}"));
    }
    Ok(())
}
