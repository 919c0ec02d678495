//! The language's sorts, as the nearest of the protocol's. Those are a programming language's, and choose icons and
//! colours.

use gen_lsp_types::{CompletionItemKind, SymbolKind};
use qigen_assist::{Colour, Sort};

/// The names of the modifiers, in the order of their bits.
pub const TOKEN_MODIFIERS: [&str; 2] = ["declaration", "defaultLibrary"];
const UNMODIFIED: u32 = 0;
const DECLARATION: u32 = 1 << 0;
const DEFAULT_LIBRARY: u32 = 1 << 1;

/// A type of token. The protocol sends it as its index in [`TokenType::LEGEND`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenType {
    Comment,
    String,
    Number,
    Operator,
    Keyword,
    Namespace,
    Class,
    Function,
    Variable,
    EnumMember,
    Property,
    Event,
}

impl TokenType {
    /// Each type with the protocol's name for it, as the server announces them.
    pub const LEGEND: [(Self, &str); 12] = [
        (Self::Comment, "comment"),
        (Self::String, "string"),
        (Self::Number, "number"),
        (Self::Operator, "operator"),
        (Self::Keyword, "keyword"),
        (Self::Namespace, "namespace"),
        (Self::Class, "class"),
        (Self::Function, "function"),
        (Self::Variable, "variable"),
        (Self::EnumMember, "enumMember"),
        (Self::Property, "property"),
        (Self::Event, "event"),
    ];

    pub fn index(self) -> u32 {
        let index = Self::LEGEND.iter().position(|&(sort, _)| sort == self);
        index.expect("the legend has every type") as u32
    }
}

/// What decides a word's colour in the editor.
pub struct Token {
    pub sort: TokenType,
    /// A set of the bits of [`TOKEN_MODIFIERS`].
    pub modifiers: u32,
}

/// What one of the language's sorts is called in a list of completions, in an outline, and for its colour.
pub struct Kinds {
    pub completion: CompletionItemKind,
    pub symbol: SymbolKind,
    token: TokenType,
}

pub fn of(sort: Sort) -> Kinds {
    use CompletionItemKind as Item;
    let (completion, symbol, token) = match sort {
        Sort::Keyword => (Item::Keyword, SymbolKind::Key, TokenType::Keyword),
        Sort::Variant | Sort::Notation => (Item::Module, SymbolKind::Module, TokenType::Namespace),
        Sort::Piece | Sort::Neutral => (Item::Class, SymbolKind::Class, TokenType::Class),
        Sort::Rule => (Item::Method, SymbolKind::Method, TokenType::Function),
        Sort::Test => (Item::Function, SymbolKind::Function, TokenType::Function),
        Sort::Zone | Sort::Lines | Sort::Boundary | Sort::Condition | Sort::Number => {
            (Item::Variable, SymbolKind::Variable, TokenType::Variable)
        }
        Sort::Side | Sort::Direction => (Item::EnumMember, SymbolKind::EnumMember, TokenType::EnumMember),
        Sort::Mark | Sort::Counter | Sort::Tiebreak => (Item::Property, SymbolKind::Property, TokenType::Property),
        Sort::Setup | Sort::Prohibition | Sort::Compulsion | Sort::Hopeless | Sort::Ending | Sort::Threat => {
            (Item::Event, SymbolKind::Event, TokenType::Event)
        }
    };
    Kinds { completion, symbol, token }
}

pub fn token(colour: Colour) -> Token {
    let (sort, modifiers) = match colour {
        Colour::Comment => (TokenType::Comment, UNMODIFIED),
        Colour::Text => (TokenType::String, UNMODIFIED),
        Colour::Literal => (TokenType::Number, UNMODIFIED),
        Colour::Operator => (TokenType::Operator, UNMODIFIED),
        Colour::Declaration(sort) => (of(sort).token, DECLARATION),
        Colour::Word(sort) => (of(sort).token, UNMODIFIED),
        Colour::Builtin(sort) => (of(sort).token, DEFAULT_LIBRARY),
    };
    Token { sort, modifiers }
}
