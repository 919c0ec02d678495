//! The patterns of numbers and conditions, and of the other parts of an ending.

use super::{OF_A_MOVE, OF_ATTACKS, Sort};

pub const SORTS: &[Sort] = &[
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
];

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

/// A number that may stand anywhere, since it speaks of neither a move nor an attack.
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

/// A condition that the position alone decides, with no word of a move.
const POSITION: Sort = Sort::new("position", &["<condition>"]).avoiding(&[OF_A_MOVE]);

/// A condition that may stand anywhere, since it speaks of neither a move nor an attack.
const PLAIN_CONDITION: Sort = Sort::new("plain-condition", &["<condition>"]).avoiding(&[OF_A_MOVE, OF_ATTACKS]);

/// A condition that seldom holds, and never at the start. It keeps a prohibition or an ending from stopping the game
/// at once.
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
