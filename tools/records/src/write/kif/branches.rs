//! A replay's moves, taken out of PGN's order into one list for each line of play.
//!
//! A reader of KIF hangs each variation on the line that it has read just before. So of a line's variations those that
//! branch off later must come first, and each must be followed at once by its own:
//!
//! ```text
//! PGN:  a ( x y ( z ) ) b ( w ) c          KIF:  a b c,  from 2: w,  from 1: x y,  from 2: z
//! ```

use crate::marks::Mark;
use crate::replay::{Ply, Step};
use crate::{Line, MoveCodec, Notation, Record, Replay, printable};

const NULL_MOVE: &str = "パス";

/// The main line and every variation of one game.
pub(super) struct Branches {
    /// By [`BranchId`], in the order in which they were opened.
    all: Vec<Branch>,
    /// While the steps are read: the variations that are open, the innermost last.
    open: Vec<BranchId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct BranchId(usize);

const MAIN_LINE: BranchId = BranchId(0);

/// The main line, or one variation.
#[derive(Default)]
pub(super) struct Branch {
    /// The number of its first move.
    pub first_number: usize,
    /// The comments before its first move, a line each.
    pub preface: Vec<String>,
    pub moves: Vec<WrittenMove>,
}

/// A move as KIF has it.
pub(super) struct WrittenMove {
    pub text: String,
    /// The comments after it, a line each. Marks are among them, since KIF has none.
    pub comments: Vec<String>,
    /// The variations that stand in for it.
    variations: Vec<BranchId>,
}

impl Branches {
    /// Sorts a replay's steps into branches. An error names a move that KIF cannot write.
    pub fn of(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation) -> Result<Self, String> {
        let mut line = Line::new(replay.line.start().clone());
        let mut branches = Self { all: vec![Branch { first_number: 1, ..Branch::default() }], open: Vec::new() };
        for step in &replay.steps {
            match step {
                Step::Ply(ply) => {
                    branches.add_move(move_text(&line, *ply, codec, notation)?);
                    line.play(*ply);
                }
                Step::Comment(text) => branches.current().add_comment(&record.text[text.clone()]),
                Step::Mark(Mark::Suffix(suffix)) => branches.current().add_comment(suffix),
                Step::Mark(mark @ Mark::Numbered(_)) => branches.current().add_comment(&mark.to_string()),
                Step::Open => {
                    line.open_variation();
                    branches.open_variation(line.length() + 1);
                }
                Step::Close => {
                    line.close_variation();
                    branches.close_variation();
                }
            }
        }
        Ok(branches)
    }

    pub fn main_line(&self) -> &Branch {
        &self.all[MAIN_LINE.0]
    }

    /// The variations that have moves, in the order in which they must be written.
    pub fn variations(&self) -> Vec<&Branch> {
        let mut variations = Vec::new();
        let mut stack: Vec<BranchId> = self.main_line().variations_last_first().collect();
        while let Some(id) = stack.pop() {
            let branch = &self.all[id.0];
            if !branch.moves.is_empty() {
                variations.push(branch);
            }
            stack.extend(branch.variations_last_first());
        }
        variations
    }

    /// The innermost branch that is open.
    fn current(&mut self) -> &mut Branch {
        let id = self.open.last().unwrap_or(&MAIN_LINE);
        &mut self.all[id.0]
    }

    fn add_move(&mut self, text: String) {
        // A comment that opens a variation must follow its first move, or it would go to the line before.
        let comments = if self.open.is_empty() { Vec::new() } else { std::mem::take(&mut self.current().preface) };
        self.current().moves.push(WrittenMove { text, comments, variations: Vec::new() });
    }

    fn open_variation(&mut self, first_number: usize) {
        let id = BranchId(self.all.len());
        self.all.push(Branch { first_number, ..Branch::default() });
        // One that opens before its own line has a move is an alternative to the same move as that line.
        let with_moves = self.open.iter().rfind(|other| !self.all[other.0].moves.is_empty());
        let parent = with_moves.unwrap_or(&MAIN_LINE);
        if let Some(replaced) = self.all[parent.0].moves.last_mut() {
            replaced.variations.push(id);
        }
        self.open.push(id);
    }

    fn close_variation(&mut self) {
        let Some(id) = self.open.pop() else { return };
        let closed = &self.all[id.0];
        if !closed.moves.is_empty() {
            return;
        }
        // Of a variation whose first move was illegal, only comments are left. They go to the line around it.
        let comment = format!("({})", closed.preface.join(" "));
        let outer = self.current();
        if let Some(replaced) = outer.moves.last_mut() {
            replaced.variations.retain(|&other| other != id);
        }
        outer.add_comment(&comment);
    }
}

impl Branch {
    /// Adds a comment after the last move, or to the preface if there is none yet.
    fn add_comment(&mut self, text: &str) {
        let comments = self.moves.last_mut().map_or(&mut self.preface, |written| &mut written.comments);
        comments.extend(text.trim_end().split('\n').map(|line| printable(line).trim_end().to_owned()));
    }

    /// The variations of this branch's own moves, in the order for a stack: the one to write first comes last.
    fn variations_last_first(&self) -> impl Iterator<Item = BranchId> {
        self.moves.iter().flat_map(|written| written.variations.iter().rev().copied())
    }
}

impl WrittenMove {
    pub fn has_variations(&self) -> bool {
        !self.variations.is_empty()
    }
}

/// A ply that follows a line of play, as KIF has it.
fn move_text(line: &Line, ply: Ply, codec: &MoveCodec, notation: &Notation) -> Result<String, String> {
    let Ply::Move(mv) = ply else { return Ok(NULL_MOVE.to_owned()) };
    let text = codec.write_with_origin(line.position(), line.last_target(), mv, notation);
    text.ok_or_else(|| format!("KIF has no way to write the move {}", line.position().spell(mv)))
}
