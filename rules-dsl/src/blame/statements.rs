//! A file cut into the smallest units that can be blamed, or left out of a trial.

use crate::Span;
use crate::ast::{self, Body, Item};

/// A part of a file that can be kept or left out on its own.
pub(super) struct Statement {
    pub span: Span,
    /// An item that says this much and no more.
    pub item: Item,
}

/// A file's statements in the order of the text. Each removal is one, and so are the head of a piece's block and each
/// of its rules. Tests are left out.
pub(super) fn statements(file: &ast::File) -> Vec<Statement> {
    let mut statements = Vec::new();
    for item in &file.items {
        match item {
            Item::Board(ast::Board { span, .. })
            | Item::Sides(ast::Sides { span, .. })
            | Item::Start(ast::Word { span, .. })
            | Item::Definition(ast::Definition { span, .. })
            | Item::Rule(ast::Rule { span, .. })
            | Item::Notation(ast::Notation { span, .. })
            | Item::Look(ast::Look { span, .. }) => statements.push(Statement { span: *span, item: item.clone() }),
            Item::Remove(removals) => {
                for removal in removals {
                    let first_word = removal.owner.as_ref().unwrap_or(&removal.name);
                    let span = first_word.span.to(removal.name.span);
                    statements.push(Statement { span, item: Item::Remove(vec![removal.clone()]) });
                }
            }
            Item::Piece(piece) => {
                let head = ast::Piece { rules: Vec::new(), ..piece.clone() };
                statements.push(Statement { span: piece.span, item: Item::Piece(head) });
                for rule in &piece.rules {
                    statements.push(Statement { span: rule.span, item: Item::Piece(piece.with_only(rule)) });
                }
            }
            Item::Test(_) => {}
        }
    }
    statements
}

/// The names that an item declares.
///
/// A block declares its pieces only if it gives their letters. Otherwise each rule that was cut from the block would
/// pass for a declaration of them.
pub(super) fn declared_names(item: &Item) -> impl Iterator<Item = &str> {
    let names: Vec<&ast::Word> = match item {
        Item::Definition(ast::Definition { name, .. }) | Item::Rule(ast::Rule { name, .. }) => vec![name],
        Item::Piece(piece) => {
            let pieces = if piece.letters.is_empty() { &[] } else { &piece.names[..] };
            pieces.iter().chain(piece.rules.iter().map(|rule| &rule.name)).collect()
        }
        Item::Board(_)
        | Item::Sides(_)
        | Item::Start(_)
        | Item::Remove(_)
        | Item::Notation(_)
        | Item::Look(_)
        | Item::Test(_) => Vec::new(),
    };
    names.into_iter().map(|name| &*name.text)
}

/// Whether a start position may need a statement without naming it. A FEN has letters for the pieces, and its other
/// fields hold the marks and counters.
pub(super) fn shapes_the_fen(item: &Item) -> bool {
    let is_stored = matches!(
        item,
        Item::Definition(ast::Definition {
            body: Body::Mark(_) | Body::Counter(_) | Body::Shared(_) | Body::Neutral { .. },
            ..
        })
    );
    is_stored || matches!(item, Item::Piece(piece) if piece.rules.is_empty())
}
