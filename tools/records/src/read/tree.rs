//! The moves of a format that gives its variations apart from the main line, and their way into PGN's order.
//!
//! In PGN a variation follows the move that it stands in for, before that move's own line goes on:
//!
//! ```text
//! start ── a ─┬─ b ── c           a  b  ( x  y )  c
//!             └─ x ── y
//! ```

use std::ops::Range;

use crate::Record;
use crate::record::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(usize);

/// A game's moves with their variations. The first node is the start position, and each other is a move.
pub(super) struct Tree(Vec<Node>);

#[derive(Default)]
struct Node {
    /// Where the move stands in the record's text.
    word: Range<usize>,
    /// The line of the file that has it.
    line: usize,
    comments: Vec<Range<usize>>,
    /// The moves that may follow. The first goes on with the line, and the others begin variations.
    children: Vec<NodeId>,
    /// Whether the node's own line ends here, so that even its first child begins a variation: "had he played on".
    ends_line: bool,
}

/// What is left to do while a tree is written out. A stack of these takes the place of recursion, since a file may
/// nest its variations as deeply as it likes.
enum Task {
    /// Write all that follows this node.
    After(NodeId),
    /// Write all that follows this node, with its first child as the next move of the line that is open.
    Children(NodeId),
    /// Write this node as the first of a variation, with all that follows it.
    Branch(NodeId),
    /// End a variation.
    Close,
}

impl Default for Tree {
    fn default() -> Self {
        Self(vec![Node::default()])
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    /// Adds a move after `parent`. It begins a variation if that has a child already.
    pub fn add(&mut self, parent: NodeId, word: Range<usize>, line: usize) -> NodeId {
        let id = NodeId(self.0.len());
        self.0.push(Node { word, line, ..Node::default() });
        self.0[parent.0].children.push(id);
        id
    }

    /// Adds a comment after a node. `text` is a part of the record's text.
    pub fn comment(&mut self, node: NodeId, text: Range<usize>) {
        self.0[node.0].comments.push(text);
    }

    /// Notes that a line has no move after this node. That has no effect if another line already goes on from there.
    pub fn end_line(&mut self, node: NodeId) {
        let node = &mut self.0[node.0];
        node.ends_line |= node.children.is_empty();
    }

    pub fn is_leaf(&self, node: NodeId) -> bool {
        self.0[node.0].children.is_empty()
    }

    pub fn has_moves(&self) -> bool {
        self.0.len() > 1
    }

    /// Adds the whole tree to a record's items.
    pub fn write_into(self, record: &mut Record) {
        let items = &mut record.items;
        items.extend(self.0[Self::ROOT.0].comments());
        let mut tasks = vec![Task::After(Self::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(id) if self.0[id.0].ends_line && !self.is_leaf(id) => {
                    items.push(Item::Open);
                    // A variation stands in for a move, so one that goes on from the end plays the last move again.
                    if id != Self::ROOT {
                        items.push(self.0[id.0].word());
                    }
                    tasks.extend([Task::Close, Task::Children(id)]);
                }
                Task::After(id) | Task::Children(id) => {
                    let Some((&next, others)) = self.0[id.0].children.split_first() else { continue };
                    self.0[next.0].write_into(items);
                    // The last task is done first, so the variations come before the rest of the line.
                    tasks.push(Task::After(next));
                    tasks.extend(others.iter().rev().map(|&other| Task::Branch(other)));
                }
                Task::Branch(id) => {
                    items.push(Item::Open);
                    self.0[id.0].write_into(items);
                    tasks.extend([Task::Close, Task::After(id)]);
                }
                Task::Close => items.push(Item::Close),
            }
        }
    }
}

impl Node {
    /// Adds the move with its comments.
    fn write_into(&self, items: &mut Vec<Item>) {
        items.push(self.word());
        items.extend(self.comments());
    }

    fn word(&self) -> Item {
        Item::Word(self.word.clone(), self.line)
    }

    fn comments(&self) -> impl Iterator<Item = Item> {
        self.comments.iter().cloned().map(Item::Comment)
    }
}
