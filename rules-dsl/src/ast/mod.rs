//! The syntax tree: a rule file as it was written, before any name is looked up.

mod clause;
mod expr;
mod walk;

pub use self::clause::{Clause, ClauseKind, Effect, Limit, PieceSource};
pub use self::expr::{Comparison, Expr, ExprKind, Infix, Prefix};
use crate::Span;

/// A word, or the inside of a quoted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// One rule file, without its ancestors.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// The `##` lines before the header.
    pub about: String,
    pub header: Option<Header>,
    /// The number in its `format` line, if it has one.
    pub format: Option<Word>,
    pub items: Vec<Item>,
    /// Where each statement is that begins `for format 1:`.
    pub legacy_places: Vec<Span>,
    /// The statements that begin `for format 1:`. They turn the game into the one that files of that format inherit.
    pub legacy: Vec<Item>,
    /// The first words of each statement that could not be read. A use of a name that such a statement may have
    /// declared is not reported as a further error.
    pub unread: Vec<Vec<String>>,
}

/// The line `variant NAME "TITLE" extends PARENT`.
#[derive(Clone, Debug)]
pub struct Header {
    pub name: Word,
    pub title: Option<Word>,
    pub parent: Option<Parent>,
    /// Whether the line ends `in format 1`, so that the file inherits as one of format 1 does, whatever its own format.
    pub inherits_legacy: bool,
    pub span: Span,
}

/// What follows `extends`: a variant's name, or a path in quotes.
#[derive(Clone, Debug)]
pub enum Parent {
    Name(Word),
    Path(Word),
}

/// A statement at the top level of a file.
#[derive(Clone, Debug)]
pub enum Item {
    Board(Board),
    Sides(Sides),
    Start(Word),
    Definition(Definition),
    Piece(Piece),
    /// A rule for each piece that has none of its name.
    Rule(Rule),
    Remove(Vec<Removal>),
    Notation(Notation),
    Look(Look),
    Test(Test),
}

/// The statement `board 9x10 points`.
#[derive(Clone, Debug)]
pub struct Board {
    pub span: Span,
    pub size: Word,
    pub points: bool,
    pub is_hexagonal: bool,
    /// The zone after `without`.
    pub holes: Option<Expr>,
    /// Where it says `files joined`, and where `ranks joined`.
    pub seams: [Option<Span>; 2],
    /// Each `layers` clause that was written. More than one is an error.
    pub stacks: Vec<Stack>,
}

/// `2 layers`.
#[derive(Clone, Debug)]
pub struct Stack {
    pub span: Span,
    pub layers: Word,
    pub is_overlaid: bool,
}

/// The statement `sides red, black`.
#[derive(Clone, Debug)]
pub struct Sides {
    pub span: Span,
    pub names: [Word; 2],
    pub rotated: bool,
}

/// The statement `notation NAME like OTHER: ...`.
#[derive(Clone, Debug)]
pub struct Notation {
    pub span: Span,
    pub name: Word,
    pub like: Option<Word>,
    /// Each piece or sign, with a text for both sides or for each.
    pub words: Vec<(Word, Vec<Word>)>,
}

/// The statement `look discs: ...`, which says how the game is drawn.
#[derive(Clone, Debug)]
pub struct Look {
    pub span: Span,
    pub shape: Shape,
    /// Each feature, after the side, piece or boundary that has it.
    pub features: Vec<(Word, Feature)>,
}

/// The form of a game's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Discs,
    Octagons,
    /// Alike for both sides, and pointing at the enemy.
    Wedges,
    /// Standing figures, on a chequered board.
    Figures,
}

#[derive(Clone, Debug)]
pub enum Feature {
    /// A colour, or a boundary's inscription.
    Text(Word),
    Size(Word),
    /// The points on which the piece begins are marked.
    Marked,
}

/// Anything with a name of its own but a piece and its rules.
#[derive(Clone, Debug)]
pub struct Definition {
    pub span: Span,
    pub name: Word,
    pub body: Body,
}

/// What a [`Definition`] defines.
#[derive(Clone, Debug)]
pub enum Body {
    Zone(Expr),
    Direction(Expr),
    Condition(Expr),
    Number(Expr),
    Lines(Vec<Vec<Word>>),
    /// The rank after which the boundary runs.
    Boundary(Word),
    /// `setup NAME by SIDES: may swap b1 c1, ...`.
    Setup {
        sides: Vec<Word>,
        swaps: Vec<[Word; 2]>,
    },
    /// `setup NAME: shuffle ZONE, if CONDITION`.
    Shuffle {
        zone: Expr,
        condition: Option<Expr>,
    },
    Mark(MarkDuration),
    /// Its first value.
    Counter(Word),
    /// A counter for both sides, with the number of its field in a FEN.
    Shared(Word),
    Neutral {
        letter: Option<Word>,
        glyph: Option<Word>,
    },
    /// An `after` rule: the moves that it follows, and its clauses.
    After(Expr, Vec<Clause>),
    Forbid(Expr),
    Compel(Expr),
    Hopeless(Expr),
    Ending(Ending),
    Threat {
        attack: Expr,
        condition: Option<Expr>,
    },
    /// Each kind or side with its points.
    Tiebreak(Vec<(Word, Word)>),
}

impl Body {
    /// What the definition defines, as a message says it.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Zone(_) => "a zone",
            Self::Direction(_) => "a direction",
            Self::Condition(_) => "a condition",
            Self::Number(_) => "a number",
            Self::Lines(_) => "a set of lines",
            Self::Boundary(_) => "a boundary",
            Self::Setup { .. } | Self::Shuffle { .. } => "a setup",
            Self::Mark(_) => "a mark",
            Self::Counter(_) | Self::Shared(_) => "a counter",
            Self::Neutral { .. } => "a neutral piece",
            Self::After(..) => "a rule that follows moves",
            Self::Compel(_) => "a compulsion",
            Self::Hopeless(_) => "a lack of winning material",
            Self::Forbid(_) => "a prohibition",
            Self::Ending(_) => "an ending",
            Self::Threat { .. } => "a threat",
            Self::Tiebreak(_) => "a tiebreak",
        }
    }

    /// Whether the definition only gives a name to something, and so does nothing until a rule uses that.
    pub fn is_formula(&self) -> bool {
        self.formula_keyword().is_some()
    }

    /// The word with which a formula's statement begins. `None` means that it is no formula.
    pub fn formula_keyword(&self) -> Option<&'static str> {
        match self {
            Self::Zone(_) => Some("zone"),
            Self::Direction(_) => Some("direction"),
            Self::Condition(_) => Some("condition"),
            Self::Number(_) => Some("number"),
            Self::Lines(_) => Some("lines"),
            Self::Boundary(_)
            | Self::Setup { .. }
            | Self::Shuffle { .. }
            | Self::Mark(_)
            | Self::Counter(_)
            | Self::Shared(_)
            | Self::Neutral { .. }
            | Self::After(..)
            | Self::Forbid(_)
            | Self::Compel(_)
            | Self::Hopeless(_)
            | Self::Ending(_)
            | Self::Threat { .. }
            | Self::Tiebreak(_) => None,
        }
    }
}

/// How long a mark lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkDuration {
    /// `until moved`.
    UntilMoved,
    /// `for one ply`.
    OnePly,
}

/// The statement `end NAME: CONDITION -> AWARD`, or the same with `claim`.
#[derive(Clone, Debug)]
pub struct Ending {
    /// Whether the statement begins with `end`, and not with `claim`.
    pub is_final: bool,
    /// Where the statement says `automatic`.
    pub automatic: Option<Span>,
    /// The ending that is named after `before`.
    pub before: Option<Word>,
    pub condition: Expr,
    pub award: Award,
}

/// The result that follows an ending's `->`.
#[derive(Clone, Debug)]
pub enum Award {
    Win,
    Loss,
    Draw,
    Arbiter,
    /// `red wins`.
    Wins(Word),
    /// `scores 3/4`: the numerator and the denominator.
    Scores([Word; 2]),
}

/// A `piece` statement with its block of rules. It may name several pieces.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The line before its braces.
    pub span: Span,
    pub names: Vec<Word>,
    pub letters: Vec<Word>,
    pub glyphs: Vec<Word>,
    pub worth: Option<Word>,
    pub royalty: Option<Royalty>,
    pub like: Vec<Word>,
    pub rules: Vec<Rule>,
}

/// What a `piece` statement says about being royal.
#[derive(Clone, Debug)]
pub enum Royalty {
    /// `not royal`.
    Common,
    /// `royal up to LIMIT each if CONDITION`, where all but the first word may be left out.
    Royal { limit: Option<Word>, is_each: bool, condition: Option<Expr> },
}

/// A named rule: `NAME: PATH, CLAUSE, ...`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub span: Span,
    pub name: Word,
    pub path: Path,
    pub path_span: Span,
    pub clauses: Vec<Clause>,
}

/// How a rule's piece travels, or else the moves to which the rule applies.
#[derive(Clone, Debug)]
pub enum Path {
    /// One leg, or several that are joined by `then`.
    Legs(Vec<Leg>),
    Jump(Expr),
    /// The paths of the pieces in a zone.
    As(Expr),
    Stay,
    /// From the hand, or else from an endless supply.
    Drop {
        is_held: bool,
    },
    /// No path: the rule adds to these moves of its piece.
    On(Expr),
    /// No path: the rule follows these moves of any piece.
    After(Expr),
    /// No path: the rule narrows these moves of its piece.
    Limits(Expr),
}

/// One stretch of a path: a gait, perhaps a range, and a direction.
#[derive(Clone, Debug)]
pub struct Leg {
    pub span: Span,
    pub gait: Gait,
    pub range: Option<Range>,
    pub direction: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Step,
    Slide,
    Hop,
    /// A first step that captures, after which the piece goes on.
    Take,
}

/// `2`, `1..3` or `2..`.
#[derive(Clone, Debug)]
pub struct Range {
    pub min: Word,
    pub max: Option<Word>,
}

/// `ford`, or `elephant's ford`.
#[derive(Clone, Debug)]
pub struct Removal {
    pub owner: Option<Word>,
    pub name: Word,
}

/// A `test` block.
#[derive(Clone, Debug)]
pub struct Test {
    pub name: Word,
    pub steps: Vec<Step>,
}

/// One line of a test.
#[derive(Clone, Debug)]
pub struct Step {
    pub span: Span,
    pub kind: StepKind,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Start(Word),
    Play(Word),
    Allows(Word),
    Refuses(Word),
    Only(Word),
    Reaches(Word),
    /// `in check`, or with `false`, `not in check`.
    Check(bool),
    Perft {
        depth: Word,
        nodes: Word,
    },
    /// No result means that play goes on.
    Result {
        result: Option<Word>,
        by: Option<Word>,
    },
}

impl File {
    /// Whether the file is of format 1, as is any that does not say otherwise.
    pub fn is_first_format(&self) -> bool {
        self.format.as_ref().is_none_or(|number| number.text.parse() == Ok(1))
    }
}

impl Piece {
    /// A block for the same pieces that says nothing but one rule.
    pub fn with_only(&self, rule: &Rule) -> Self {
        let (letters, glyphs, worth, royalty, like) = Default::default();
        Self {
            span: self.span,
            names: self.names.clone(),
            letters,
            glyphs,
            worth,
            royalty,
            like,
            rules: vec![rule.clone()],
        }
    }
}
