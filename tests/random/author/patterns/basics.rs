//! The patterns of the statements that make up a skeleton. `skeleton.rs` asks for each of these sorts by name.

use super::Sort;

pub const SORTS: &[Sort] = &[WALK, PAWNS, ROYALTY, CASTLING, HANDS, DECLARATION];

/// A first way to move for one kind, which is `<mover>`.
pub const WALK: Sort = Sort::new(
    "walk",
    &[
        "piece <mover> { walk: <path> }",
        "piece <mover> { walk: <path> }",
        "piece <mover> { walk: <path> }",
        "piece <mover> { walk: slide <direction> }",
        "piece <mover> { walk: step <direction> }",
        "piece <mover> { walk: <path>, <capture-limit> }",
        "piece <mover> { walk: <hop>, over <kinds> }",
        "piece <mover> {\n  walk: slide orthogonal, quiet\n  <new>: hop orthogonal, capture\n}",
        "piece <mover> {\n  walk: <path>, quiet\n  <new>: <path>, capture\n}",
        "piece <mover> like <elder>",
        "piece <mover> like <elder>, <elder> { walk: <path> }",
    ],
);

/// A first way to move for the kind that fills the second rank. Pawns only step, so a back end may move them all at
/// once.
pub const PAWNS: Sort = Sort::new(
    "pawns",
    &[
        "piece <pawn> {\n  walk: step forward, quiet\n  <new>: step diagonal & advancing, capture\n}",
        "piece <pawn> {\n  walk: step diagonal & advancing, quiet\n  <new>: step forward, capture\n}",
        "piece <pawn> {\n  walk: step forward\n  <new>: step sideways, from <place>\n}",
        "piece <pawn> { walk: step forward }",
        PAWNS_THAT_PASS,
        PAWNS_THAT_PASS,
        "piece <pawn> { walk: step <direction> | forward }",
    ],
);

/// Pawns with a double step, and the capture en passant.
const PAWNS_THAT_PASS: &str = "piece <pawn> {\n  \
      walk: step forward, quiet\n  \
      <new>: step diagonal & advancing, capture\n  \
      <name>-double: step forward then straight, quiet, marks backward of target as trail\n  \
      <name>-passing: step diagonal & advancing, quiet, to enemy trail, removes backward of target\n\
    }";

/// Which pieces are royal. With `up to`, each side begins with two kings.
pub const ROYALTY: Sort = Sort::new(
    "royalty",
    &[
        "piece <king> royal",
        "piece <king> royal",
        "piece <king> royal",
        "piece <king> royal",
        "piece <king> royal",
        "piece <king> not royal",
        "piece <king> royal if <plain-condition>",
        "piece <king> royal up to 2",
        "piece <king> royal up to 3 each",
        "piece <king> royal up to 2 each if <plain-condition>",
        "piece <king>, <commoner> royal up to 9",
        "piece <king> royal up to 9 each\npiece <commoner> royal if <plain-condition>",
    ],
);

/// Castling, for a start with nothing between the king and the rooks in the corners.
pub const CASTLING: Sort = Sort::new(
    "castling",
    &[
        "piece <king> { <new>: slide sideways, from rank 1, meets <rook>, lands on <inner-file>1, safely }",
        "piece <king> {\n  \
       <new>: slide left, from rank 1 & fresh, to fresh, meets <rook>, lands on b1, partner lands on c1, safely\n  \
       <name>-short: slide right, from rank 1, to fresh, meets <rook>, lands on <inner-file>1, partner lands on b1\n\
     }",
        "piece <king> {\n  \
       <new>: slide sideways, from rank 1, to fresh, meets <rook>, lands on <inner-file>1\n  \
       <name>-forfeit on move: unmarks piece as fresh\n\
     }",
    ],
);

/// How pieces come into the hands, and out of them.
pub const HANDS: Sort = Sort::new(
    "hands",
    &[
        "drop: from hand\nkeep on capture: victim goes to hand",
        "drop: from hand, to <end>\nkeep on capture: victim goes to hand",
        "drop: from hand",
        "keep on capture: victim goes to hand",
    ],
);

/// Statements that declare a name for other patterns to use. The name must be the pattern's second word.
///
/// This sort is not drawn from: each pattern gets a chance in turn, unless its name is already declared. The later
/// definitions use the earlier ones several times, which makes for large expressions.
pub const DECLARATION: Sort = Sort::new(
    "declaration",
    &[
        "neutral wall",
        "neutral wall \"#\"",
        "mark fresh until moved",
        "mark trail for one ply",
        "neutral stone Z",
        "mark armed until moved",
        "mark scent for one ply",
        "condition made = moves made < 2\n<name> after <moves>: if made and not enemy in check, moves again",
        "counter lives = <digit> per side",
        "counter tally in field 4",
        "counter score in field 5\n<name> after capture: sets score to tally + 1",
        "lines track = <line>, <line>",
        "tiebreak points: <piece> 2.5, black 1",
        "threat hunt: <board-zone> attacks enemy piece, if not protected",
        "threat hunt: piece attacks enemy <board-zone>, if not (protected or offered)",
        "threat hunt: <piece> attacks enemy piece",
        "direction course = <direction> | <direction>",
        "zone nobles = <piece> | <commoner>",
        "zone area = <plain-zone> | <plain-zone>",
        "zone realm = (area & <plain-zone>) | (forward of area & not enemy area)",
        "zone vicinity = (orthogonal | diagonal) of origin | <plain-zone>",
        "number stake = <plain-number> if <plain-condition>, <digit> if <plain-condition>, <plain-number>",
        "number stake = count(realm) - count(enemy realm & area)",
        "condition omen = <plain-condition> or <plain-condition>",
        "condition fate = omen and not enemy omen or <plain-condition> and enemy omen",
        "condition peril = in check or <position>",
    ],
);
