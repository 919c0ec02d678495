//! The file with which a new variant begins.

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Body;
use qigen_rules_dsl::syntax::FORMAT;
use qigen_runtime::Position;

/// A file that is its parent until its author changes something. `extends` is the parent's name, or its path in quotes.
pub fn child(name: &str, parent: &Interpreter, extends: &str) -> String {
    let model = parent.model();
    format!(
        "\
## Say in a line what is new in this game.
variant {name} extends {extends}
format {FORMAT}

# Write only what differs from the parent, for the side at the bottom: the other side's rules follow.
# A rule replaces the inherited one of its name, and `remove NAME` takes one away. You inherit:
#
{pieces}#   zones: {zones}
#   prohibitions: {forbids}
#   endings: {endings}
#
# For example, take the `# ` from these three lines:
# piece {piece} {{
#   retreat: step backward, quiet
# }}

# `qigen test` runs examples like this one. Without `start \"FEN\"`, an example begins at the beginning.
test opening {{
  {step}
}}
",
        pieces = pieces_with_rules(model),
        zones = names_of(model, |body| matches!(body, Body::Zone(_))),
        forbids = names_of(model, |body| matches!(body, Body::Forbid(_))),
        endings = names_of(model, |body| matches!(body, Body::Ending(_))),
        piece = example_piece(model),
        step = passing_step(parent),
    )
}

/// A line of comment for each piece, with the names of its rules.
fn pieces_with_rules(model: &Model) -> String {
    let mut lines = String::new();
    for kind in model.kinds() {
        let own_rules = model.written.iter().filter(|rule| rule.kind == kind);
        let mut names: Vec<&str> = own_rules.map(|rule| &*rule.syntax.name.text).collect();
        // Several rules may share a name.
        names.dedup();
        lines += &format!("#   {}: {}\n", model.kind_name(kind), names.join(", "));
    }
    lines
}

/// The names of the definitions of one sort as a list, or `none`.
fn names_of(model: &Model, is_wanted: fn(&Body) -> bool) -> String {
    let wanted = model.definitions.iter().filter(|definition| is_wanted(&definition.body));
    let names: Vec<&str> = wanted.map(|definition| &*definition.name.text).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// The last kind of piece that stands in the start position, so that a change to it shows in the first moves.
fn example_piece(model: &Model) -> &str {
    let is_on_board = |kind| model.diagram.pieces().any(|(_, piece)| piece.kind == kind);
    model.kinds().rfind(|&kind| is_on_board(kind)).map_or("", |kind| model.kind_name(kind))
}

/// A step of a test that holds in a game's start position.
fn passing_step(game: &Interpreter) -> String {
    let start = Position::new(game.clone());
    match start.legal_moves().into_iter().map(|mv| start.spell(mv)).min() {
        Some(first) => format!("allows \"{first}\""),
        None => "only \"\"".to_owned(),
    }
}

/// A small whole game, for a variant that has no parent.
pub fn whole(name: &str) -> String {
    format!(
        "\
## Say in a line what this game is.
variant {name}
format {FORMAT}

board 5x5 squares
sides white, black
start \"g1k1g/5/5/5/G1K1G\"

# Write each rule for the side at the bottom: the other side's rules are the mirror image.
piece leader K royal {{
  walk: step orthogonal | diagonal
}}

piece guard G {{
  walk: slide 1..2 orthogonal
}}

# The first ending that holds decides.
end checkmate: no moves and in check -> loss
end stalemate: no moves -> draw
claim repetition: repeated 3 -> draw

# `qigen test` runs examples like this one.
test opening {{
  allows \"a1a3\"
  refuses \"a1a4\"
}}
"
    )
}
