//! The patterns of directions, and of the paths along which pieces move.

use super::Sort;

pub const SORTS: &[Sort] = &[DIRECTION, STEPS, TURN, PATH, HOP];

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

/// A small set of steps that never follows declared `lines`, for the paths that branch most.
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
