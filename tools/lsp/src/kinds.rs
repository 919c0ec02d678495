//! The language's sorts, as the nearest of the protocol's. Those are a programming language's, and choose icons and colours.

use gen_lsp_types::{CompletionItemKind, SymbolKind};
use qigen_assist::{Colour, Sort};

pub const TOKEN_TYPES: [&str; 12] = [
    "comment",
    "string",
    "number",
    "operator",
    "keyword",
    "namespace",
    "class",
    "function",
    "variable",
    "enumMember",
    "property",
    "event",
];
pub const TOKEN_MODIFIERS: [&str; 2] = ["declaration", "defaultLibrary"];
const DECLARATION: u32 = 1 << 0;
const DEFAULT_LIBRARY: u32 = 1 << 1;

pub struct Kinds {
    pub completion: CompletionItemKind,
    pub symbol: SymbolKind,
    token: &'static str,
}

pub fn of(sort: Sort) -> Kinds {
    use CompletionItemKind as Item;
    let (completion, symbol, token) = match sort {
        Sort::Keyword => (Item::Keyword, SymbolKind::Key, "keyword"),
        Sort::Variant | Sort::Notation => (Item::Module, SymbolKind::Module, "namespace"),
        Sort::Piece | Sort::Neutral => (Item::Class, SymbolKind::Class, "class"),
        Sort::Rule => (Item::Method, SymbolKind::Method, "function"),
        Sort::Test => (Item::Function, SymbolKind::Function, "function"),
        Sort::Zone | Sort::Lines | Sort::Boundary | Sort::Condition | Sort::Number => {
            (Item::Variable, SymbolKind::Variable, "variable")
        }
        Sort::Side | Sort::Direction => (Item::EnumMember, SymbolKind::EnumMember, "enumMember"),
        Sort::Mark | Sort::Counter | Sort::Tiebreak => (Item::Property, SymbolKind::Property, "property"),
        Sort::Setup | Sort::Prohibition | Sort::Compulsion | Sort::Hopeless | Sort::Ending | Sort::Threat => {
            (Item::Event, SymbolKind::Event, "event")
        }
    };
    Kinds { completion, symbol, token }
}

/// A colour as an index into the types of token, and the bits of its modifiers.
pub fn token(colour: Colour) -> (u32, u32) {
    let (name, modifiers) = match colour {
        Colour::Comment => ("comment", 0),
        Colour::Text => ("string", 0),
        Colour::Literal => ("number", 0),
        Colour::Operator => ("operator", 0),
        Colour::Declaration(sort) => (of(sort).token, DECLARATION),
        Colour::Word(sort) => (of(sort).token, 0),
        Colour::Builtin(sort) => (of(sort).token, DEFAULT_LIBRARY),
    };
    let index = TOKEN_TYPES.iter().take_while(|&&known| known != name).count();
    (index as u32, modifiers)
}
