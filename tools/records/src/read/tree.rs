//! The moves of a format that gives its variations apart from the main line, and their way into PGN's order.

use std::ops::Range;

use crate::Record;
use crate::record::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(usize);

/// The first node is the start position, and each other is a move.
pub(super) struct Tree(Vec<Node>);

#[derive(Default)]
struct Node {
    /// A part of the record's text, and its line.
    word: Range<usize>,
    line: usize,
    comments: Vec<Range<usize>>,
    /// The moves that may follow. The first goes on with the line, and the others begin variations.
    second_actions: Vec<NodeId>,
    /// Whether its own line ends here, so that even the first second action is a variation: "had he played on".
    ends_line: bool,
}

/// What is left to do while a tree is written out. A stack of these takes the place of recursion, since a file may
/// nest its variations as deeply as it likes.
enum Task {
    /// Write all that follows this node.
    After(NodeId),
    /// The same, with its first second action as the next move of the line that is open.
    SecondActions(NodeId),
    /// Write this node as the first of a variation, with all that follows it.
    Branch(NodeId),
    Close,
}

impl Default for Tree {
    fn default() -> Self {
        Self(vec![Node::default()])
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    /// Adds a move after another, as a variation if that has a second action already.
    pub fn add(&mut self, parent: NodeId, word: Range<usize>, line: usize) -> NodeId {
        let id = NodeId(self.0.len());
        self.0.push(Node { word, line, ..Node::default() });
        self.0[parent.0].second_actions.push(id);
        id
    }

    pub fn comment(&mut self, node: NodeId, text: Range<usize>) {
        self.0[node.0].comments.push(text);
    }

    /// Says that a line has no move after this node, unless it is another line's and has one already.
    pub fn end_line(&mut self, node: NodeId) {
        let node = &mut self.0[node.0];
        node.ends_line |= node.second_actions.is_empty();
    }

    pub fn is_leaf(&self, node: NodeId) -> bool {
        self.0[node.0].second_actions.is_empty()
    }

    pub fn has_moves(&self) -> bool {
        self.0.len() > 1
    }

    /// Makes it the record's items.
    pub fn write_into(self, record: &mut Record) {
        let items = &mut record.items;
        let comments = |node: NodeId| self.0[node.0].comments.iter().cloned().map(Item::Comment);
        let word = |node: NodeId| Item::Word(self.0[node.0].word.clone(), self.0[node.0].line);
        items.extend(comments(Self::ROOT));
        let mut tasks = vec![Task::After(Self::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                // A variation stands in for a move, so one that goes on from the end plays the last move again.
                Task::After(node) if self.0[node.0].ends_line && !self.0[node.0].second_actions.is_empty() => {
                    items.push(Item::Open);
                    items.extend((node != Self::ROOT).then(|| word(node)));
                    tasks.extend([Task::Close, Task::SecondActions(node)]);
                }
                Task::After(node) | Task::SecondActions(node) => {
                    let Some((&next, others)) = self.0[node.0].second_actions.split_first() else { continue };
                    items.push(word(next));
                    items.extend(comments(next));
                    tasks.push(Task::After(next));
                    tasks.extend(others.iter().rev().map(|&other| Task::Branch(other)));
                }
                Task::Branch(node) => {
                    items.extend([Item::Open, word(node)]);
                    items.extend(comments(node));
                    tasks.extend([Task::Close, Task::After(node)]);
                }
                Task::Close => items.push(Item::Close),
            }
        }
    }
}
