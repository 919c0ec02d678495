//! The file with which a new variant begins.

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::ast::Body;
use qigen_rules_dsl::syntax::FORMAT;
use qigen_runtime::Position;

/// A file that is its parent until its author changes something. `extends` is the parent's name, or its path in quotes.
pub fn child(name: &str, parent: &Interpreter, extends: &str) -> String {
    let (model, start) = (parent.model(), Position::new(parent.clone()));
    let pieces = model.kinds().map(|kind| {
        let mut rules: Vec<&str> =
            model.written.iter().filter(|rule| rule.kind == kind).map(|rule| &*rule.syntax.name.text).collect();
        rules.dedup();
        format!("#   {}: {}\n", model.kind_name(kind), rules.join(", "))
    });
    let names = |wanted: fn(&Body) -> bool| {
        let found = model.definitions.iter().filter(|definition| wanted(&definition.body));
        let names = found.map(|definition| &*definition.name.text).collect::<Vec<_>>().join(", ");
        if names.is_empty() { "none".to_owned() } else { names }
    };
    let piece = model
        .kinds()
        .rfind(|&kind| model.diagram.pieces().any(|(_, piece)| piece.kind == kind))
        .map_or("", |kind| model.kind_name(kind));
    let first_move = start.legal_moves().into_iter().map(|mv| start.spell(mv)).min();
    let step = first_move.map_or("only \"\"".to_owned(), |mv| format!("allows \"{mv}\""));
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
        pieces = pieces.collect::<String>(),
        zones = names(|body| matches!(body, Body::Zone(_))),
        forbids = names(|body| matches!(body, Body::Forbid(_))),
        endings = names(|body| matches!(body, Body::Ending(_))),
    )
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
