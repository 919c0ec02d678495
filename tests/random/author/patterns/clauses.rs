//! The patterns of the clauses of a rule: which moves it applies to, what narrows it, and what its moves do.

use super::{OF_ATTACKS, Sort};

pub const SORTS: &[Sort] = &[MOVES, LIMIT, CAPTURE_LIMIT, CLAUSE, EFFECT, RECORD, CHANGE, SECOND_ACTION];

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

/// What a move does besides moving its piece.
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
