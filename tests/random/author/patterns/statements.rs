//! The patterns of the statements that are added to a skeleton.
//!
//! A pattern of several lines is kept or left out as a whole.

use super::Sort;

pub const SORTS: &[Sort] = &[
    STATEMENT,
    MOVE_RULE,
    PAWN_RULE,
    DROP_RULE,
    ON_RULE,
    LIMIT_RULE,
    AFTER_RULE,
    PROHIBITION,
    COMPULSION,
    ENDING,
    CLAIM,
    MECHANISM,
    TRIMMING,
];

/// Any statement that may be added to a game.
pub const STATEMENT: Sort = Sort::new(
    "statement",
    &[
        "<move-rule>",
        "<move-rule>",
        "<move-rule>",
        "<move-rule>",
        "<move-rule>",
        "<pawn-rule>",
        "<pawn-rule>",
        "<drop-rule>",
        "<drop-rule>",
        "<on-rule>",
        "<on-rule>",
        "<on-rule>",
        "<limit-rule>",
        "<limit-rule>",
        "<after-rule>",
        "<prohibition>",
        "<prohibition>",
        "<compulsion>",
        "<ending>",
        "<ending>",
        "<claim>",
        "<mechanism>",
        "<mechanism>",
        "<trimming>",
    ],
);

/// One more way to move on the board.
const MOVE_RULE: Sort = Sort::new(
    "move-rule",
    &[
        "piece <piece> { <new>: <path> }",
        "piece <piece> { <new>: <path>, <clause> }",
        "piece <piece> { <new>: <path>, <clause> }",
        "piece <piece> { <new>: <path>, <capture-limit>, <clause> }",
        "piece <piece> { <new>: <path>, quiet, <limit> }",
        "piece <piece> { <new>: <path>, capture, takes <kinds>, <effect> }",
        "piece <piece> { <new>: <hop>, over <kinds> }",
        "piece <piece> { <new>: <hop>, over <kinds>, <clause> }",
        "piece <piece> { <new>: jump <end>, quiet, <limit> }",
        "piece <piece> { <new>: jump <plain-zone>, <capture-limit>, <clause> }",
        "piece <piece> { <new>: <path>, meets <kinds> }",
        "piece <piece> { <new>: <path>, if made, moves again }",
        "piece <piece> { <new>: <path>, sends landing by up | down }",
        "piece <piece> { <new>: <path>, meets <kinds>, <effect> }",
        "piece <piece> { <new>: slide orthogonal, meets <kinds>, lands on <square>, safely }",
        "piece <piece> { <new>: slide orthogonal, meets <kinds>, partner lands on <square> }",
        "piece <piece> { <new>: stay }",
        "piece <piece> { <new>: as piece on orthogonal of origin }",
        "piece <piece> { <new>: as any <piece>, <capture-limit> }",
        "piece <piece> { <new>: <path>, quiet, captures <distant>, takes <kinds> }",
        "piece <piece> { <new>: stay, <limit>, <effect> }",
        "piece <king>, <commoner> { <new>: <path>, <clause> }",
        "<new>: step <direction>, quiet, <limit>",
    ],
);

/// What pawns do in one game or another.
const PAWN_RULE: Sort = Sort::new(
    "pawn-rule",
    &[
        "piece <pawn> { <new> on move: to enemy rank 1, <change> }",
        "piece <pawn> { <new> on move: to enemy rank 1, <change> }",
        "piece <pawn> { <new> on move: from or to enemy ranks 1..2, <change> }",
        "piece <pawn> { <new> on <moves>: <limit>, <change> }",
        "piece <pawn> { <new>: step forward then straight, from rank 2, quiet }",
        "piece <pawn> { <new>: step <direction>, <clause> }",
    ],
);

/// A way to bring a piece onto the board.
const DROP_RULE: Sort = Sort::new(
    "drop-rule",
    &[
        "piece <commoner> { <new>: from supply, to <place>, if <condition> }",
        "piece <commoner> { <new>: from supply, to <square>..<square>, <effect> }",
        "piece <commoner> { drop: from hand, to <end>, if <condition> }",
        "piece <commoner> { drop: from hand, <effect> }",
        "piece <commoner> { drop: from hand, removes orthogonal of target & not any <king> }",
        "piece <commoner> { drop: from hand, to <place>, <second-action> }",
        "piece <second> { drop: from hand, becomes reverse, optional }",
        "piece <second> { drop: from hand, becomes reverse, optional }",
    ],
);

/// Effects that are added to other moves.
const ON_RULE: Sort = Sort::new(
    "on-rule",
    &[
        "piece <piece> { <new> on <moves>: <effect> }",
        "piece <piece> { <new> on <moves>: <limit>, <effect> }",
        "piece <piece> { <new> on <moves>: <effect>, <record> }",
        "piece <piece> { <new> on capture: to enemy <piece>, <effect> }",
        "piece <piece> { <new> on <moves>: <second-action> }",
        "piece <piece> { <new> on <moves>: <second-action> }",
        "piece <piece> { <new> on <moves>: <limit>, <second-action> }",
        "<new> on capture: to enemy <commoner>, <effect>",
        "<new> on <moves>: <limit>, <effect>",
        "<new> on move: <limit>, <effect>\n<name>-2 on <moves>: <limit>, <effect>\n<name>-3 on <moves>: <limit>, <limit>",
        "piece <piece> {\n  <new> on capture: <limit>, <change>\n  <name>-2 on move: <limit>, <limit>, <limit>, <change>\n}",
    ],
);

/// A condition on other rules' moves.
const LIMIT_RULE: Sort = Sort::new(
    "limit-rule",
    &[
        "piece <piece> { <name> limits move: <capture-limit> }",
        "piece <piece> { <name> limits <moves>: <capture-limit> }",
        "piece <piece> { <name> limits move: takes <kinds>, over <kinds> }",
        "<name> limits move: takes not <commoner>",
        "<name> limits capture: <capture-limit>",
        "<name> limits <moves>: <capture-limit>",
    ],
);

/// Bookkeeping after a move.
const AFTER_RULE: Sort = Sort::new(
    "after-rule",
    &[
        "<name> after <moves>: <record>",
        "<name> after <moves>: if <condition>, <record>",
        "<name> after <moves>: if moves made < 3 and <condition>, moves again",
        "<name> after <moves>: if <condition>, <record>, <record>",
    ],
);

/// What a move may not bring about.
const PROHIBITION: Sort = Sort::new(
    "prohibition",
    &[
        "forbid <name>: <event> and <condition>",
        "forbid <name>: <condition> and <condition>",
        "forbid <name>: <event> and was <position>",
        "forbid <name>: not <rule> and <king> on <zone>",
        "forbid <name>: <position> and not was <position> and target & <zone>",
        "forbid <name>: <rule> and enemy in check",
        "forbid <name>: enemy in check and was enemy in check",
        "forbid <name>: <rule> and enemy in check and enemy no moves",
        "forbid <name>: <event> and <outlook>",
        "forbid <name>: <event> and <outlook>",
        "forbid <name>: <king> sees enemy <king> vertical",
        "forbid <name>: <king> sees enemy <piece> (<direction>)",
        "forbid <name>: enemy <piece> sees <king> (<direction>)",
        "forbid <name>: <piece> sees enemy <king> (<direction>)",
        "forbid <name>: <sight>",
    ],
);

/// Moves that must be played if they can.
const COMPULSION: Sort = Sort::new(
    "compulsion",
    &[
        "compel <name>: capture",
        "compel <name>: <moves>",
        "compel <name>: capture\ncompel <name>-too: <commoner>'s move",
    ],
);

/// An ending that leaves no moves.
const ENDING: Sort = Sort::new(
    "ending",
    &[
        "end <name>: no moves and in check -> loss",
        "end <name>: no moves -> <result>",
        "end <name>: <event> and <position> -> <result>",
        "end <name>: <position> and <position> and <position> -> <result>",
        "end <name>: <event> and <outlook> -> <result>",
        "end <name>: <event> and <outlook> -> <result>",
        "end <name>: <king> on enemy rank 1 and not enemy legal(enemy <king> on enemy rank 1) -> win",
        "end <name>: count(any piece) <= <digit> + 2 -> <result>",
        "end <name>: no <commoner> -> <result>",
        "end <name>: <sight> -> <result>",
        "end <name>: capture and harmless and enemy harmless -> draw",
    ],
);

/// An ending that may read the game's history.
const CLAIM: Sort = Sort::new(
    "claim",
    &[
        "claim <name>: repeated 2 and <habit> -> <result>",
        "claim <name>: repeated 2 and <habit> and <habit> -> <result>",
        "claim <name>: repeated 3 -> draw\nclaim <name>-too before <name>: repeated 2 and <habit> -> <result>",
        "claim <name>: harmless and <position> -> <result>",
        "claim <name>: <position> -> <result>",
        "claim <name>: repeated 2 -> <result>, automatic",
        "hopeless <name>: <position>",
        "claim <name>: 12 plies without <moves> -> draw",
        "claim <name>: 16 plies without capture, counting at most 1 checks -> <result>",
        "claim <name>: 3 shuttles by <board-zone> -> <result>",
    ],
);

/// Statements that work together, and that chance would seldom bring into one game.
const MECHANISM: Sort = Sort::new(
    "mechanism",
    &[
        "piece <piece> { <new>: hop orthogonal, over <kinds> }\npiece <piece> { <name>-too: <hop>, over <kinds> }",
        "piece <king>, <commoner> { <new> on move: marks wall as fresh }",
        "claim <name>: count(any piece | wall) > count(any piece) and <event> -> <result>",
        "claim <name>: white's <piece> sees black's piece forward -> <result>",
        "<name> after move: if enemy in check, sets lives to lives + 1\nend <name>-too: lives > 5 -> win",
        "<name> after move: sets tally to tally + 1\nforbid <name>-too: tally > 3 and <event> and <condition>",
        "<name> after <moves>: marks <near> as trail\nforbid <name>-too: capture and was (enemy trail & <board-zone>)",
        "<new> on capture: removes target | (orthogonal | diagonal) of target & not any <commoner>",
        "<new>: stay, if <condition>\nremove <piece>'s <name>",
        "counter <name>-1 = 0 per side\ncounter <name>-2 = 1 per side\ncounter <name>-3 = 2 per side\n\
     counter <name>-4 = 300 per side\ncounter <name>-5 = 65535 per side\n\
     <name> after <moves>: sets <name>-1 to <name>-2 + 1, sets <name>-2 to <name>-3 + <number>,\n  \
       sets <name>-3 to enemy <name>-1, sets <name>-4 to <name>-4 * 2, sets <name>-5 to <name>-5 - <name>-4\n\
     forbid <name>-too: <event> and <name>-5 < enemy <name>-5",
    ],
);

/// Setups, and the statements that change no move: looks, notations and tests.
const TRIMMING: Sort = Sort::new(
    "trimming",
    &[
        "setup <name> by white: may swap <pair>",
        "setup <name> by black, white: may swap <pair>",
        "setup <name>: shuffle files a..<file> & rank 1",
        "setup <name>: shuffle rank 1, if <king> on not file a or <plain-condition>",
        "piece <piece> \"車\" \"车\" worth 4.5",
        "boundary <name> after rank 2\nlook wedges: white \"#12694a\", <piece> 0.8, <piece> marked, <name> \"楚河\"",
        "notation san: <commoner> \"\"",
        "test <name> { perft 0 = 1 }",
    ],
);
