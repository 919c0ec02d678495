//! A search and its witness as a person reads them.

use std::fmt::{self, Display};

use qigen_referee::Standing;
use qigen_referee::Verdict;

use super::{Search, Shows, Wider, Witness, placement};
use crate::GameId;

impl Witness {
    /// For A and for B: the moves that only that game allows.
    pub fn own_moves(&self) -> [Vec<&str>; 2] {
        let legal = self.answers.each_ref().map(|answer| answer.as_ref().map_or(&[][..], |answer| &answer.legal));
        GameId::BOTH
            .map(|game| legal[game].iter().filter(|mv| !legal[game.other()].contains(mv)).map(String::as_str).collect())
    }

    /// A line for each thing that one game answers and the other does not. `names` says what to call A and B.
    pub fn differences(&self, names: [&str; 2]) -> Vec<String> {
        let own_moves = self.own_moves();
        let mut lines = Vec::new();
        for game in GameId::BOTH {
            let name = names[game];
            let moves = own_moves[game].join(" ");
            match (&self.answers[game], &self.answers[game.other()]) {
                (Err(cause), _) => lines.push(format!("refused by {name}: {cause}")),
                (Ok(_), Err(_)) if own_moves[game].is_empty() => lines.push(format!("legal in {name}: no move")),
                (Ok(_), Err(_)) => lines.push(format!("legal in {name}: {moves}")),
                (Ok(ours), Ok(theirs)) => {
                    if !own_moves[game].is_empty() {
                        lines.push(format!("legal only in {name}: {moves}"));
                    }
                    lines.extend(self.other_differences(name, ours, theirs));
                }
            }
        }
        lines
    }

    /// The lines for what one game's answer has that the other's has not, besides moves.
    fn other_differences(&self, name: &str, ours: &Standing, theirs: &Standing) -> Vec<String> {
        let mut lines = Vec::new();
        if ours.check && !theirs.check {
            lines.push(format!("check only in {name}"));
        }
        if ours.outcome != theirs.outcome {
            lines.push(format!("outcome in {name}: {}", outcome(ours.outcome.as_ref(), theirs.outcome.as_ref())));
        }
        for (index, side) in ["first", "second"].into_iter().enumerate() {
            if !ours.can_win[index] && theirs.can_win[index] {
                lines.push(format!("only in {name} the {side} side has no means to win"));
            }
        }
        if self.shows == Shows::Position || placement(&ours.fen) != placement(&theirs.fen) {
            lines.push(format!("position in {name}: {}", ours.fen));
        }
        lines
    }
}

/// The text of one game's outcome. It says how binding that is only if nothing else tells it from the other game's.
fn outcome(ours: Option<&Verdict>, theirs: Option<&Verdict>) -> String {
    let Some(Verdict { result, reason, is_final, is_automatic, .. }) = ours else { return "play goes on".to_owned() };
    let reads_alike = theirs.is_some_and(|theirs| theirs.result == *result && theirs.reason == *reason);
    let force = if !reads_alike {
        ""
    } else if *is_final {
        ", which ends the game"
    } else if *is_automatic {
        ", automatically"
    } else {
        ", if it is claimed"
    };
    format!("{result} ({reason}){force}")
}

impl Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fen {
            Some(fen) => writeln!(f, "Witness: {fen}\n\n{}", self.board)?,
            None => writeln!(f, "Witness: each game's own start position\n")?,
        }
        if !self.moves.is_empty() {
            writeln!(f, "After {}:", self.moves.join(" "))?;
        }
        for line in self.differences(GameId::BOTH.map(GameId::name)) {
            writeln!(f, "  {line}")?;
        }
        Ok(())
    }
}

impl Search {
    /// Sentences on what the witness does not show. They refer to the witness only if it is shown beside them.
    pub fn remarks(&self, is_witness_shown: bool) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.shortfall());
        for game in GameId::BOTH {
            if let Some(fen) = &self.own_starts[game] {
                remarks.push(format!("{} may begin in {fen}, and {} may not.", game.name(), game.other().name()));
            }
        }
        let witness_fen = self.witness.as_ref().and_then(|witness| witness.fen.as_ref());
        for Wider { game, fen, refusal } in &self.wider {
            let game = GameId::BOTH[*game];
            let is_shown = is_witness_shown && witness_fen == Some(fen);
            let example = if is_shown { "the witness".to_owned() } else { format!("{fen} ({refusal})") };
            remarks.push(format!(
                "Some positions are accepted by {} and refused by {}, such as {example}.",
                game.name(),
                game.other().name()
            ));
        }
        remarks
    }

    /// A sentence on how far the search looked in vain, or `None` if its witness is telling enough.
    fn shortfall(&self) -> Option<String> {
        let Self { positions, pieces, plies, .. } = self;
        let extent = format!(
            "{positions} positions that both accept, with up to {pieces} pieces, in lines of up to {plies} plies"
        );
        match self.witness.as_ref().map(|witness| witness.shows) {
            None if *positions == 0 => Some("No witness: no position was found that both games accept.".to_owned()),
            None => Some(format!("No witness was found among {extent}. The rules still differ as told above.")),
            Some(Shows::Position | Shows::Reason) => {
                Some(format!("No legal move, check or result was found to differ among {extent}."))
            }
            Some(Shows::Start | Shows::Refusal | Shows::Claim | Shows::Play) => None,
        }
    }
}

impl Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remarks = self.remarks(true);
        for remark in &remarks {
            writeln!(f, "{remark}")?;
        }
        let Some(witness) = &self.witness else { return Ok(()) };
        if !remarks.is_empty() {
            writeln!(f)?;
        }
        witness.fmt(f)
    }
}
