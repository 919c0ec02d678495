//! The skeleton of a random game, to which all other statements are added: its board, names, pieces and start.

use super::dice::Dice;
use super::layout::{KING, Layout, SECOND, Shape};
use super::patterns::basics::{CASTLING, DECLARATION, HANDS, PAWNS, ROYALTY, WALK};
use super::start::{self, Allowed};
use super::writer::{Statement, Writer, words};

/// The names of the first seeds' games, which Rust or a file system could take for their own, or for each other.
const VARIANT_NAMES: [&str; 8] = ["type", "self", "3check", "a-b", "a_b", "A-B", "象棋", "std"];
/// Texts that would break out of a string or a comment in generated code.
const TITLES: [&str; 4] = [r"\u{0} {} \", "*/ /* ``` //", "'); panic!(); ('", "r#\\n"];

/// The chance of a declaration, in percent. One that builds on another is seldom possible, and so gets a better one.
const DECLARATION_CHANCE: u8 = 50;
const DEPENDENT_CHANCE: u8 = 85;

/// Writes the statements that a game cannot do without. Returns `None` if the writer finds no pattern for one of them.
///
/// From then on, the writer avoids each name that these statements did not declare.
pub fn write(seed: u64, layout: &Layout, writer: &mut Writer) -> Option<Vec<Statement>> {
    let mut skeleton = vec![Statement::plain(header(seed, layout, writer.dice))];
    avoid_what_is_absent(layout, writer);
    skeleton.extend(declarations(writer));
    skeleton.extend(walks(layout, writer)?);
    if layout.has_castling {
        skeleton.push(writer.statement(&CASTLING)?);
    }
    if layout.has_hands {
        skeleton.push(writer.statement(&HANDS)?);
    }
    let royalty = writer.statement(&ROYALTY)?;
    let allowed = Allowed {
        second_king: royalty.text.contains("up to"),
        neutrals: !writer.avoided.contains(&"wall"),
        marks: !writer.avoided.contains(&"fresh"),
    };
    skeleton.push(royalty);
    let fen = start::fen(layout, &allowed, writer.dice);
    skeleton.push(Statement::plain(format!("start \"{fen}\"")));
    Some(skeleton)
}

/// The lines that name the game, and declare its board, sides and kinds.
fn header(seed: u64, layout: &Layout, dice: &mut Dice) -> String {
    let name = variant_name(seed);
    let title = dice.pick(&TITLES);
    let rotated = if layout.is_rotated { " rotated" } else { "" };
    let mut lines = vec![
        format!("## {title}\n## ```\nvariant {name} \"{title}\"\nformat 1"),
        board_line(layout, dice),
        format!("sides white, black{rotated}"),
    ];
    lines.extend(piece_lines(layout, dice));
    lines.join("\n")
}

/// No two seeds give the same name, since their games are compiled side by side.
fn variant_name(seed: u64) -> String {
    let awkward_name = usize::try_from(seed).ok().and_then(|index| VARIANT_NAMES.get(index));
    awkward_name.map_or_else(|| format!("game-{seed}"), |&name| name.to_owned())
}

fn board_line(layout: &Layout, dice: &mut Dice) -> String {
    let drawing = if layout.shape == Shape::Hexagons { "hexagons" } else { *dice.pick(&["squares", "points"]) };
    let without = layout.hole.map_or_else(String::new, |hole| format!(" without {}", hole.name()));
    let options = match layout.shape {
        Shape::Flat | Shape::Hexagons => "",
        Shape::Joined(options) => options,
        Shape::Stacked => ", 2 layers",
        Shape::Overlaid => ", 2 layers overlaid",
    };
    format!("board {}x{} {drawing}{without}{options}", layout.files, layout.ranks)
}

/// A line for each kind, with its name and letter.
fn piece_lines(layout: &Layout, dice: &mut Dice) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, kind) in layout.kinds.iter().enumerate() {
        let other_letter = if index == KING && dice.chance(10) { "/Z'" } else { "" };
        lines.push(format!("piece {} {}{other_letter}", kind.name, kind.letter));
    }
    // The compiler numbers kinds as they are first named, and the king should not always be the first.
    dice.shuffle(&mut lines);
    lines
}

/// Has the writer pass over the patterns that need something which the layout lacks.
fn avoid_what_is_absent(layout: &Layout, writer: &mut Writer) {
    if !matches!(layout.shape, Shape::Stacked | Shape::Overlaid) {
        writer.avoided.push("down");
    }
    if !layout.has_pawns {
        writer.avoided.extend(["pawn", "pawn-rule"]);
    }
    if !layout.has_hands {
        writer.avoided.extend(["hand", "drop"]);
    }
    if !layout.has_second_face {
        writer.avoided.push("reverse");
    }
}

/// The name that a pattern of [`DECLARATION`] declares.
fn declared_name(pattern: &str) -> &str {
    words(pattern).nth(1).unwrap()
}

/// Writes some of the declarations. Each name is avoided until it is declared, so no definition goes in a circle.
fn declarations(writer: &mut Writer) -> Vec<Statement> {
    let names: Vec<&str> = DECLARATION.patterns.iter().map(|text| declared_name(text)).collect();
    writer.avoided.extend(&names);
    let mut statements = Vec::new();
    for &text in DECLARATION.patterns {
        let name = declared_name(text);
        let needed: Vec<&str> = words(text).filter(|word| *word != name && names.contains(word)).collect();
        let is_declared = |word: &str| !writer.avoided.contains(&word);
        if is_declared(name) || !needed.iter().all(|word| is_declared(word)) {
            continue;
        }
        let chance = if needed.is_empty() { DECLARATION_CHANCE } else { DEPENDENT_CHANCE };
        if writer.dice.chance(chance)
            && let Some(statement) = writer.statement_from(DECLARATION.pattern(text))
        {
            statements.push(statement);
            writer.avoided.retain(|&word| word != name);
        }
    }
    // `chasing` needs a `threat`, although it does not name one.
    if writer.avoided.contains(&"hunt") {
        writer.avoided.push("chasing");
    }
    statements
}

/// Writes a first way to move for each kind. The king's is always the same.
fn walks(layout: &Layout, writer: &mut Writer) -> Option<Vec<Statement>> {
    let king = &layout.kinds[KING].name;
    let mut statements = vec![Statement::plain(format!("piece {king} {{ walk: step orthogonal | diagonal }}"))];
    for kind in KING + 1..layout.kinds.len() {
        let sort = if kind == SECOND && layout.has_pawns { &PAWNS } else { &WALK };
        writer.mover = kind;
        statements.push(writer.statement(sort)?);
    }
    Some(statements)
}
