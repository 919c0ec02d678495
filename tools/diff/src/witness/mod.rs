//! Witnesses: a position, and moves if need be, on which the referee answers differently for two games.

mod builder;
mod duel;
mod goals;
mod repair;
mod search;
mod shrink;
mod starts;

use std::fmt::{self, Display};

pub(super) use self::search::search;

/// What a search found, and how far it looked.
pub struct Search {
    pub witness: Option<Witness>,
    /// For each game that accepts a position which the other refuses, one such.
    pub wider: Vec<Wider>,
    /// For A and for B: a start position that its setups allow, and the other's do not.
    pub own_starts: [Option<String>; 2],
    /// The positions compared.
    pub positions: usize,
    /// The most pieces in one of them, and the longest line played.
    pub pieces: usize,
    pub plies: usize,
}

pub struct Witness {
    pub shows: Shows,
    /// None if each game begins in its own start position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// Under A and under B, after the moves; or why that game refuses the position.
    pub answers: [Result<Answer, String>; 2],
    board: String,
}

/// What differs in a witness. A search prefers the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shows {
    /// Only the position that is reached: its pieces, or a hand or a counter that both games have.
    Position,
    /// Only the name of the ending, or how binding it is, or whether a side has the means to win.
    Reason,
    /// The legal moves, check or the result, when each game begins in its own start position.
    Start,
    /// One game refuses the position.
    Refusal,
    /// The result, by a claim.
    Claim,
    /// The legal moves or check, or the result by an `end`.
    Play,
}

/// A position that only one game accepts.
pub struct Wider {
    /// 0 for A, and 1 for B.
    pub game: usize,
    pub fen: String,
    /// Why the other refuses it.
    pub refusal: String,
}

/// What `qigen referee` says of a position, less the wording of its explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub fen: String,
    pub legal: Vec<String>,
    pub check: bool,
    pub outcome: Option<Verdict>,
    /// By side.
    pub can_win: [bool; 2],
}

/// An outcome without its explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub result: String,
    pub reason: String,
    pub is_final: bool,
    pub is_automatic: bool,
}

impl Verdict {
    /// It says how binding it is only if nothing else tells it from the other game's.
    fn beside(&self, other: Option<&Self>) -> String {
        let Self { result, reason, .. } = self;
        let force = match (self.is_final, self.is_automatic) {
            _ if other.is_none_or(|other| (&other.result, &other.reason) != (result, reason)) => "",
            (true, _) => ", which ends the game",
            (false, true) => ", automatically",
            (false, false) => ", if it is claimed",
        };
        format!("{result} ({reason}){force}")
    }
}

impl Witness {
    /// The moves that only one of the games allows, for A and for B.
    pub fn own_moves(&self) -> [Vec<&str>; 2] {
        let legal = self.answers.each_ref().map(|answer| answer.as_ref().map_or(&[][..], |answer| &answer.legal));
        [0, 1].map(|game| legal[game].iter().filter(|mv| !legal[1 - game].contains(mv)).map(String::as_str).collect())
    }

    /// What each game, under these names, answers that the other does not.
    pub fn differences(&self, names: [&str; 2]) -> Vec<String> {
        let mut lines = Vec::new();
        for (game, (name, own)) in names.into_iter().zip(self.own_moves()).enumerate() {
            match (&self.answers[game], &self.answers[1 - game]) {
                (Err(cause), _) => lines.push(format!("refused by {name}: {cause}")),
                (Ok(_), Err(_)) => lines.push(format!(
                    "legal in {name}: {}",
                    if own.is_empty() { "no move".to_owned() } else { own.join(" ") }
                )),
                (Ok(ours), Ok(theirs)) => {
                    let outcome = ours
                        .outcome
                        .as_ref()
                        .map_or("play goes on".to_owned(), |verdict| verdict.beside(theirs.outcome.as_ref()));
                    let board = |answer: &Answer| answer.fen.split([' ', '[']).next().map(str::to_owned);
                    let shows_position = self.shows == Shows::Position || board(ours) != board(theirs);
                    lines.extend((!own.is_empty()).then(|| format!("legal only in {name}: {}", own.join(" "))));
                    lines.extend((ours.check && !theirs.check).then(|| format!("check only in {name}")));
                    lines.extend((ours.outcome != theirs.outcome).then(|| format!("outcome in {name}: {outcome}")));
                    let sides = ["first", "second"].into_iter().enumerate();
                    let hopeless = sides.filter(|&(side, _)| !ours.can_win[side] && theirs.can_win[side]);
                    lines.extend(
                        hopeless.map(|(_, side)| format!("only in {name} the {side} side has no means to win")),
                    );
                    lines.extend(shows_position.then(|| format!("position in {name}: {}", ours.fen)));
                }
            }
        }
        lines
    }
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
        self.differences(["A", "B"]).iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}

impl Search {
    /// Sentences on what the witness does not show. They refer to it only if it is shown.
    pub fn remarks(&self, is_witness_shown: bool) -> Vec<String> {
        let names = ["A", "B"];
        let Self { positions, pieces, plies, .. } = self;
        let extent = format!(
            "{positions} positions that both accept, with up to {pieces} pieces, in lines of up to {plies} plies"
        );
        let shows = self.witness.as_ref().map(|witness| witness.shows);
        let mut remarks: Vec<String> = Vec::from_iter(match shows {
            None if *positions == 0 => Some("No witness: no position was found that both games accept.".to_owned()),
            None => Some(format!("No witness was found among {extent}. The rules still differ as told above.")),
            Some(Shows::Position | Shows::Reason) => {
                Some(format!("No legal move, check or result was found to differ among {extent}."))
            }
            Some(Shows::Start | Shows::Refusal | Shows::Claim | Shows::Play) => None,
        });
        for (game, fen) in self.own_starts.iter().enumerate().filter_map(|(game, fen)| Some((game, fen.as_ref()?))) {
            remarks.push(format!("{} may begin in {fen}, and {} may not.", names[game], names[1 - game]));
        }
        for Wider { game, fen, refusal } in &self.wider {
            let is_shown =
                is_witness_shown && self.witness.as_ref().is_some_and(|witness| witness.fen.as_ref() == Some(fen));
            let example = if is_shown { "the witness".to_owned() } else { format!("{fen} ({refusal})") };
            remarks.push(format!(
                "Some positions are accepted by {} and refused by {}, such as {example}.",
                names[*game],
                names[1 - game]
            ));
        }
        remarks
    }
}

impl Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remarks = self.remarks(true);
        remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        let Some(witness) = &self.witness else { return Ok(()) };
        write!(f, "{}{witness}", if remarks.is_empty() { "" } else { "\n" })
    }
}
