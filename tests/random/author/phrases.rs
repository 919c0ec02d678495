//! The phrases of which random games are made: expressions, paths and clauses. `statements.rs` has whole statements.
//!
//! A *sort* is a list of *patterns*, of which one is drawn. Each `<name>` in a pattern is a *blank*, for a phrase of
//! the sort of that name or for one of the words that `Writer::word` knows, such as `<piece>`. In each list:
//!
//! - a pattern that stands twice is twice as likely;
//! - a pattern with a name that the game does not declare, such as `wall`, is passed over;
//! - the first pattern is a plain one, since it is what ends a phrase that has grown too deep.

use std::collections::BTreeSet;
use std::fmt;

use super::statements;

/// The ways to write one part of a rule file.
pub struct Sort {
    pub name: &'static str,
    pub patterns: &'static [&'static str],
    /// Words that the language does not allow in this place, however deep in the phrase.
    pub avoids: &'static [&'static [&'static str]],
}

impl Sort {
    pub const fn new(name: &'static str, patterns: &'static [&'static str]) -> Self {
        Self { name, patterns, avoids: &[] }
    }

    const fn avoiding(self, avoids: &'static [&'static [&'static str]]) -> Self {
        Self { avoids, ..self }
    }
}

/// One of the alternatives of a sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub sort: &'static str,
    pub text: &'static str,
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>: {:?}", self.sort, self.text)
    }
}

/// Every pattern of every sort.
pub fn all_patterns() -> BTreeSet<Pattern> {
    let patterns_of = |sort: &'static Sort| sort.patterns.iter().map(|&text| Pattern { sort: sort.name, text });
    all_sorts().flat_map(patterns_of).collect()
}

pub fn all_sorts() -> impl Iterator<Item = &'static Sort> {
    SORTS.iter().chain(statements::SORTS)
}

const SORTS: &[Sort] = &[
    DIRECTION,
    STEPS,
    TURN,
    PATH,
    HOP,
    KINDS,
    PLACE,
    SIMPLE_ZONE,
    ZONE,
    END,
    NEAR,
    DISTANT,
    BOARD_ZONE,
    PLAIN_ZONE,
    NUMBER,
    PLAIN_NUMBER,
    COMPARISON,
    SIGHT,
    SIMPLE_CONDITION,
    CONDITION,
    POSITION,
    PLAIN_CONDITION,
    EVENT,
    OUTLOOK,
    HABIT,
    RESULT,
    MOVES,
    LIMIT,
    CAPTURE_LIMIT,
    CLAUSE,
    EFFECT,
    RECORD,
    CHANGE,
    SECOND_ACTION,
];

/// Words that speak of a move in hand. There is none in an ending, after `was`, or inside `legal(…)`.
const OF_A_MOVE: &[&str] = &["origin", "target", "mirrored", "this", "vicinity", "between", "beyond", "behind"];

/// Words that ask who attacks what. A rule that captures may not, nor the condition under which a piece is royal.
const OF_ATTACKS: &[&str] = &["attacked", "attacks", "pinned", "check", "peril"];

/// A set of steps.
const DIRECTION: Sort = Sort::new(
    "direction",
    &[
        "orthogonal",
        "orthogonal",
        "diagonal",
        "diagonal",
        "orthogonal | diagonal",
        "forward",
        "sideways",
        "vertical",
        "backward | left",
        "right | forward",
        "forward | sideways",
        "orthogonal | up | down",
        "(up | down) + <direction>",
        "(1,2)",
        "(0,2)",
        "(2,2) | (0,1)",
        "diagonal & advancing",
        "diagonal & retreating",
        "(1,3) & rightward",
        "(1,2) & leftward",
        "orthogonal & not backward",
        "2 * forward + sideways",
        "sideways - forward",
        "orthogonal | track",
        "track",
        "course",
    ],
);

/// A few steps, without lines.
const STEPS: Sort =
    Sort::new("steps", &["vertical", "orthogonal", "diagonal", "forward | sideways", "diagonal & advancing"]);

/// A leg after `then`.
const TURN: Sort = Sort::new(
    "turn",
    &[
        "outward",
        "outward",
        "straight",
        "across",
        "outward | straight",
        "slide outward",
        "slide 0.. outward",
        "slide 1..2 across",
        "hop straight",
        "step <direction>",
    ],
);

/// A way across the board.
const PATH: Sort = Sort::new(
    "path",
    &[
        "step <direction>",
        "step <direction>",
        "step <direction>",
        "slide <direction>",
        "slide <direction>",
        "slide <direction>",
        "slide 2 <direction>",
        "slide 1..2 <direction>",
        "slide 2.. <direction>",
        "<hop>",
        "<hop>",
        "step <direction> then <turn>",
        "step <direction> then <turn>",
        "slide 1..2 <direction> then <turn>",
        "step <direction> then <turn> then straight",
        "take <steps> then <turn>",
        "take <steps> then <steps>",
    ],
);

/// A path that passes a screen.
const HOP: Sort = Sort::new(
    "hop",
    &[
        "hop <direction>",
        "hop orthogonal",
        "hop orthogonal | diagonal",
        "hop 1 <direction>",
        "hop 1..2 <direction>",
        "hop 1 <steps> then hop straight",
    ],
);

/// Kinds of piece, of either side.
const KINDS: Sort = Sort::new(
    "kinds",
    &["<piece>", "<piece>", "not <piece>", "<piece> | <piece>", "piece", "not <king> & not <piece>", "nobles"],
);

/// Squares that are the same in every position.
const PLACE: Sort = Sort::new(
    "place",
    &[
        "rank <rank>",
        "ranks <rank>..<rank>",
        "file <file>",
        "layer 1",
        "files <file>..<file>",
        "<square>",
        "<square>..<square>",
        "dark",
        "light",
        "enemy rank 1",
        "any ranks 1..2",
        "white's ranks <rank>..<rank>",
        "track",
        "(<square>..<square> or <square>..<square>)",
        "(rank <rank> for white)",
        "(rank <rank> for white | ranks <rank>..<rank> for black)",
    ],
);

/// A zone that holds no other, but a place.
const SIMPLE_ZONE: Sort = Sort::new(
    "simple-zone",
    &[
        "<place>",
        "<place>",
        "<place>",
        "<piece>",
        "<piece>",
        "enemy <piece>",
        "any <piece>",
        "black's <piece>",
        "piece",
        "enemy piece",
        "any piece",
        "white's piece",
        "empty",
        "attacked",
        "enemy attacked",
        "fresh",
        "enemy fresh",
        "any fresh",
        "changed",
        "trail",
        "enemy trail",
        "armed",
        "enemy scent",
        "stone",
        "wall",
        "origin",
        "target",
        "mirrored",
        "between",
        "beyond",
        "behind",
        "area",
        "realm",
        "vicinity",
    ],
);

/// Any zone.
const ZONE: Sort = Sort::new(
    "zone",
    &[
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "<simple-zone>",
        "not <zone>",
        "enemy <zone>",
        "(<zone> & <zone>)",
        "(<zone> | <zone>)",
        "(<zone> or <zone>)",
        "((<direction>) of <zone>)",
        "(file of <zone>)",
        "(rank of <zone>)",
        "(colour of <zone>)",
        "(range of <zone>)",
        "(range of enemy <piece>)",
        "((<direction>) seen from <zone>)",
        "(<zone> attacks enemy <zone>)",
        "(piece pinned by enemy <zone>)",
        "this <place>",
    ],
);

/// Where a move may begin or end. That chooses the target, and so cannot use it.
const END: Sort =
    Sort::new("end", &["<place>", "<zone>", "not <zone>"]).avoiding(&[&["target", "between", "beyond", "behind"]]);

/// Where an effect acts.
const NEAR: Sort = Sort::new(
    "near",
    &[
        "target",
        "origin",
        "orthogonal of target",
        "backward of target",
        "diagonal of target & <zone>",
        "mirrored",
        "between",
        "beyond & <zone>",
        "behind & orthogonal of origin",
        "enemy movers of move & <place>",
        "start of enemy <piece>",
        "<square>",
        "<place> & <zone>",
    ],
);

/// Where a move captures at a distance.
const DISTANT: Sort = Sort::new(
    "distant",
    &["orthogonal of target", "between", "behind & <zone>", "diagonal of target & <zone>", "<zone>"],
)
.avoiding(&[OF_ATTACKS]);

/// A zone that a position alone decides.
const BOARD_ZONE: Sort = Sort::new("board-zone", &["piece", "<zone>", "<zone>"]).avoiding(&[OF_A_MOVE]);

/// A zone that may stand anywhere.
const PLAIN_ZONE: Sort = Sort::new("plain-zone", &["<zone>"]).avoiding(&[OF_A_MOVE, OF_ATTACKS]);

/// Any number.
const NUMBER: Sort = Sort::new(
    "number",
    &[
        "<digit>",
        "<digit>",
        "count(<zone>)",
        "count(<zone>)",
        "count(any piece)",
        "count(<piece> in hand)",
        "count(any piece in hand)",
        "lives",
        "enemy lives",
        "moves made",
        "moves made",
        "black's lives",
        "tally",
        "score",
        "score",
        "points",
        "enemy points",
        "stake",
        "(<number> + <number>)",
        "(<number> - <number>)",
        "(<number> * <number>)",
        "(<number> * 1.5)",
    ],
);

/// A number that may stand anywhere.
const PLAIN_NUMBER: Sort = Sort::new("plain-number", &["<number>"]).avoiding(&[OF_A_MOVE, OF_ATTACKS]);

/// How two numbers compare.
const COMPARISON: Sort = Sort::new("comparison", &["<", "<=", "=", "!=", ">=", ">"]);

/// A clear line between two pieces. Where they name their sides, only the direction depends on who asks.
const SIGHT: Sort = Sort::new(
    "sight",
    &[
        "<piece> sees enemy <piece> orthogonal",
        "<piece> sees <piece> (<direction>)",
        "<board-zone> sees <board-zone> (<direction>)",
        "white's <piece> sees black's <piece> forward",
        "black's piece sees white's <piece> (<direction>)",
    ],
);

/// A condition that holds no other.
const SIMPLE_CONDITION: Sort = Sort::new(
    "simple-condition",
    &[
        "(<piece> on <place>)",
        "<zone>",
        "(no <zone>)",
        "(<number> <comparison> <number>)",
        "(<number> <comparison> <number>)",
        "(<sight>)",
        "(<zone> sees <zone> (<direction>))",
        "in check",
        "enemy in check",
        "to move",
        "white's to move",
        "capture",
        "black's capture",
        "<rule>",
        "<piece>'s move",
        "<piece>'s capture",
        "(<piece> in hand)",
        "omen",
        "fate",
        "fate",
        "peril",
    ],
);

/// Any condition that does not look ahead.
const CONDITION: Sort = Sort::new(
    "condition",
    &[
        "<simple-condition>",
        "<simple-condition>",
        "<simple-condition>",
        "<simple-condition>",
        "<simple-condition>",
        "<simple-condition>",
        "<simple-condition>",
        "not <condition>",
        "(<condition> and <condition>)",
        "(<condition> or <condition>)",
        "was <position>",
        "enemy <condition>",
        "any <condition>",
    ],
);

/// A condition with no move in hand.
const POSITION: Sort = Sort::new("position", &["<condition>"]).avoiding(&[OF_A_MOVE]);

/// A condition that may stand anywhere.
const PLAIN_CONDITION: Sort = Sort::new("plain-condition", &["<condition>"]).avoiding(&[OF_A_MOVE, OF_ATTACKS]);

/// What is seldom so, and never at the start. It keeps a prohibition or an ending from stopping the game at once.
const EVENT: Sort =
    Sort::new("event", &["capture", "capture", "<commoner>'s move", "<king>'s capture", "<rule> and any in check"]);

/// A condition about the moves that follow, for an ending or a prohibition.
const OUTLOOK: Sort = Sort::new(
    "outlook",
    &[
        "no moves",
        "enemy no moves",
        "legal(<position>)",
        "not legal(<position>)",
        "enemy legal(<position>)",
        "enemy legal(capture and was <position>)",
        "legal(enemy no moves and <position>)",
        "enemy legal(capture and no moves)",
        "threatens mate",
        "enemy threatens(<position>)",
    ],
);

/// What a side did all through a repetition.
const HABIT: Sort = Sort::new(
    "habit",
    &[
        "always checking",
        "not enemy always checking",
        "always (<position>)",
        "not enemy always (threatens mate or <position>)",
        "always chasing enemy <board-zone>",
        "always actively chasing enemy piece",
        "not enemy always chasing enemy piece",
        "<position>",
    ],
);

/// What an ending awards.
const RESULT: Sort = Sort::new("result", &["win", "loss", "draw", "white wins", "black wins", "arbiter", "scores 3/4"]);

/// A set of moves, after `on` or `after`.
const MOVES: Sort = Sort::new(
    "moves",
    &[
        "move",
        "move",
        "capture",
        "capture",
        "<rule>",
        "not <rule>",
        "<rule> | capture",
        "<piece>'s move | <rule>",
        "not capture",
        "white's move",
        "<piece>'s capture",
        "black's capture | <rule>",
    ],
);

/// A clause that narrows a rule which does not capture.
const LIMIT: Sort = Sort::new(
    "limit",
    &[
        "from <end>",
        "to <end>",
        "within <end>",
        "from not range of enemy mover",
        "to not start of mover",
        "from or to <end>",
        "if <condition>",
        "if <condition>",
    ],
);

/// A clause that narrows a rule which may capture.
const CAPTURE_LIMIT: Sort = Sort::new("capture-limit", &["<limit>"]).avoiding(&[OF_ATTACKS]);

/// A clause for any rule with a path.
const CLAUSE: Sort = Sort::new(
    "clause",
    &[
        "<capture-limit>",
        "<capture-limit>",
        "<capture-limit>",
        "quiet",
        "capture",
        "takes <kinds>",
        "captures <distant>",
        "safely",
        "<effect>",
    ],
);

/// What a move does besides.
const EFFECT: Sort = Sort::new(
    "effect",
    &[
        "removes <near>",
        "removes <near> & not any <king>",
        "removes orthogonal of target & wall",
        "converts <near> & not enemy <king>",
        "converts <near>",
        "places <commoner> at origin",
        "places wall at <near>",
        "places stone at <near>",
        "places enemy <commoner> at <near>",
        "places victim at origin",
        "places enemy mover at <near>",
        "gives <near>",
        "gives landing",
        "places <commoner> at via",
        "sends target to origin",
        "sends <near> to <zone>",
        "sends landing by <direction>",
        "sends <near> | wall by <direction>",
        "returns victim to start of victim",
        "returns <kinds> to <zone>, victim goes to hand",
        "removes orthogonal of target & not any <king>, returns victim to <place>",
        "converts victim & <place> & not enemy <king>",
        "victim goes to hand",
        "removes <near> & not any <king>, victim goes to hand",
        "<change>",
        "<change>",
        "<record>",
        "<record>",
        "<record>",
    ],
);

/// An effect on marks or counters, which an `after` rule may have too.
const RECORD: Sort = Sort::new(
    "record",
    &[
        "marks origin as trail",
        "marks <near> as trail",
        "unmarks <zone> as trail",
        "marks target as fresh",
        "marks <zone> as fresh",
        "marks wall | <near> as fresh",
        "marks wall | <near> as fresh",
        "unmarks <zone> as fresh",
        "marks <near> as armed",
        "unmarks <zone> as armed",
        "marks <near> as scent",
        "sets lives to <number>",
        "sets lives to lives + 1",
        "sets tally to <number>",
        "sets score to <number>",
        "sets score to <number>",
    ],
);

/// A change of kind.
const CHANGE: Sort = Sort::new(
    "change",
    &[
        "becomes <commoner>",
        "becomes <commoner> | <commoner>",
        "becomes not <king>",
        "becomes <kinds>, optional",
        "becomes reverse",
        "becomes reverse",
        "becomes reverse, optional",
        "becomes reverse, optional",
    ],
);

/// A second action in the same turn.
const SECOND_ACTION: Sort = Sort::new(
    "second-action",
    &[
        "then may place <commoner> at origin",
        "then place <commoner> at <near> | origin",
        "then may place wall at <near>",
        "then move wall at orthogonal of target | origin",
        "then may move wall at <place>",
        "then move wall",
        "then move stone at <near>",
        "then may drop <kinds> at origin",
        "then may drop <kinds> at origin",
        "then drop piece at <place> | origin",
        "then drop piece at <place> | origin",
    ],
);
