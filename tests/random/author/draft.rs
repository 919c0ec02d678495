//! A game that grows by many statements at once, and stays playable.
//!
//! Loading a file is what takes the time, so statements are not tried one by one. All the new ones are tried together,
//! those that the trial's complaints blame are left out, and the rest are tried again. Only if no complaint blames a
//! new statement are they tried by halves.

use super::patterns::Pattern;
use super::trial::{self, Complaint};
use super::writer::{Statement, words};

/// A draft halves its new statements so many times at most. After that, those that fail with none to blame are all
/// left out.
const MAX_HALVINGS: usize = 2;

/// The statements of a game that has passed its trial.
pub struct Draft {
    statements: Vec<Statement>,
    /// The indices of the statements that have a rule which can never be played.
    idle: Vec<usize>,
    /// How often new statements have been halved so far.
    halvings: usize,
}

impl Draft {
    /// A draft of these statements, if they are a playable game.
    pub fn new(statements: Vec<Statement>) -> Option<Self> {
        let idle = judge(&statements).ok()?;
        Some(Self { statements, idle, halvings: 0 })
    }

    /// Adds those of the statements that leave the game playable.
    pub fn extend(&mut self, mut new: Vec<Statement>) {
        loop {
            new = self.without_orphans(new);
            if new.is_empty() {
                return;
            }
            let all = [&self.statements[..], &new].concat();
            let complaints = match judge(&all) {
                Ok(idle) => {
                    self.statements = all;
                    self.idle = idle;
                    return;
                }
                Err(complaints) => complaints,
            };
            let blamed: Vec<usize> = complaints.iter().filter_map(|complaint| culprit(&all, complaint)).collect();
            let tried = new.len();
            // The blame goes by index in `all`, where the new statements follow the draft's own.
            let numbered = (self.statements.len()..).zip(new);
            new = numbered.filter(|(index, _)| !blamed.contains(index)).map(|(_, statement)| statement).collect();
            if new.len() == tried {
                self.extend_by_halves(new);
                return;
            }
        }
    }

    /// The rule file.
    pub fn text(&self) -> String {
        text_of(&self.statements)
    }

    /// The patterns that the game uses. A statement with a rule that can never be played does not count.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let active = self.statements.iter().enumerate().filter(|(index, _)| !self.idle.contains(index));
        active.flat_map(|(_, statement)| statement.patterns.iter().copied())
    }

    /// Offers each half of some statements that fail together, in the hope that the fault is in only one half.
    fn extend_by_halves(&mut self, mut new: Vec<Statement>) {
        if new.len() > 1 && self.halvings < MAX_HALVINGS {
            self.halvings += 1;
            let second_half = new.split_off(new.len() / 2);
            self.extend(new);
            self.extend(second_half);
        }
    }

    /// The new statements, less those that speak of a rule which was left out. To drop them here saves the load that
    /// would find the unknown name.
    fn without_orphans(&self, new: Vec<Statement>) -> Vec<Statement> {
        let mut kept: Vec<Statement> = Vec::new();
        for statement in new {
            let known = || self.statements.iter().chain(&kept).chain([&statement]);
            let is_lost = |word: &str| word.starts_with(Statement::NAME_PREFIX) && !known().any(|it| it.declares(word));
            let is_orphan = words(&statement.text).any(is_lost);
            if !is_orphan {
                kept.push(statement);
            }
        }
        kept
    }
}

/// Puts the statements on trial. If they pass, returns the indices of those with a rule that can never be played.
fn judge(statements: &[Statement]) -> Result<Vec<usize>, Vec<Complaint>> {
    let unplayable = trial::judge(&text_of(statements))?;
    Ok(unplayable.into_iter().filter_map(|offset| statement_at(statements, offset)).collect())
}

fn text_of(statements: &[Statement]) -> String {
    statements.iter().flat_map(|statement| [&statement.text, "\n"]).collect()
}

/// The index of the statement to blame for a complaint: the last one that it points at or names, since of two that
/// clash only the later can be new. Returns `None` if the complaint gives no clue.
fn culprit(statements: &[Statement], complaint: &Complaint) -> Option<usize> {
    let pointed_at = complaint.offsets.iter().filter_map(|&offset| statement_at(statements, offset));
    let declarer = |word: &str| statements.iter().position(|statement| statement.declares(word));
    pointed_at.chain(words(&complaint.message).filter_map(declarer)).max()
}

/// The index of the statement that holds the byte at `offset` in [`text_of`] the statements.
fn statement_at(statements: &[Statement], offset: usize) -> Option<usize> {
    let mut end = 0;
    statements.iter().position(|statement| {
        end += statement.text.len() + "\n".len();
        offset < end
    })
}
