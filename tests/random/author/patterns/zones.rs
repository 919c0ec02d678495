//! The patterns of zones, which are sets of squares, and of sets of kinds.

use super::{OF_A_MOVE, OF_ATTACKS, Sort};

pub const SORTS: &[Sort] = &[KINDS, PLACE, SIMPLE_ZONE, ZONE, END, NEAR, DISTANT, BOARD_ZONE, PLAIN_ZONE];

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

/// A zone that holds no other zone, except perhaps a place.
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

/// Any zone. Simple ones are so frequent that the nesting soon ends.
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

/// Where a move may begin or end. Such a zone chooses the target, and so cannot speak of it.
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

/// A zone that the position alone decides, with no word of a move.
const BOARD_ZONE: Sort = Sort::new("board-zone", &["piece", "<zone>", "<zone>"]).avoiding(&[OF_A_MOVE]);

/// A zone that may stand anywhere, since it speaks of neither a move nor an attack.
const PLAIN_ZONE: Sort = Sort::new("plain-zone", &["<zone>"]).avoiding(&[OF_A_MOVE, OF_ATTACKS]);
