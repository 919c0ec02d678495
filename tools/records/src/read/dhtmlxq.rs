//! DhtmlXQ, the format of dpxq's web board: fields between markers in square brackets, often inside a web page.
//!
//! ```text
//! [DhtmlXQ]
//! [DhtmlXQ_red]…[/DhtmlXQ_red]
//! [DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]
//! [DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]
//! [DhtmlXQ_comment1_2]The same-side cannons[/DhtmlXQ_comment1_2]
//! [/DhtmlXQ]
//! ```
//!
//! | Field | Value |
//! |---|---|
//! | `binit` | The start position: the points of the 32 slots. A point is two digits, its file and its row from the top |
//! | `movelist` | The main line, which is branch 0. A move is two points |
//! | `move_P_N_B` | Branch B, whose first move stands in for ply N of branch P |
//! | `commentN`, `commentB_N` | The comment after ply N of the main line, and of branch B. `\|\|` is a line break |
//!
//! Most other fields become tags. The fields may come in any order, so a game's are all collected before any is read.

use std::collections::{HashMap, VecDeque};

use qigen_runtime::Side;
use qigen_sort::Order;
use qigen_text::{capitalised, excerpt};

use super::slots::{Point, SLOTS, Slots};
use super::tree::{NodeId, Tree};
use crate::{Fault, Format, Numbering, Record};

const OPENING: &str = "[DhtmlXQ";
const CLOSING: &str = "[/DhtmlXQ";
/// The number of the branch that `movelist` holds.
const MAIN_LINE: usize = 0;
const POINT_DIGITS: usize = 2;
/// Without the outer markers, a second one of these is all that shows where another game begins.
const SINGLE_FIELDS: [&str; 7] = ["ver", "title", "event", "red", "result", "binit", "movelist"];
/// The fields that only steer the web board.
const DISPLAY_FIELDS: [&str; 6] = ["ver", "init", "firstnum", "generator", "gamepreview", "length"];
/// The fields whose tag in PGN is not just their name with a capital, each with that tag.
const TAGS: [(&str, &str); 6] = [
    ("place", "Site"),
    ("redteam", "RedTeam"),
    ("blackteam", "BlackTeam"),
    ("redrating", "RedElo"),
    ("blackrating", "BlackElo"),
    ("open", "Opening"),
];

#[derive(Default)]
pub(super) struct Reader {
    game: Option<Draft>,
}

/// A game whose fields are being collected.
struct Draft {
    record: Record,
    fields: Vec<Field>,
    /// Whether the last field's value goes on.
    is_in_field: bool,
}

struct Field {
    name: String,
    value: String,
    line: usize,
}

/// The nodes of one branch.
struct Branch {
    /// The number of its first ply.
    first_ply: usize,
    /// The node before its first move, and then that of each move.
    nodes: Vec<NodeId>,
}

/// A marker such as `[DhtmlXQ_red]`.
enum Marker<'a> {
    /// The start of the field with this name.
    Field(&'a str),
    EndOfField,
    /// The start or the end of a game.
    Game,
}

/// Whether a line shows that a file has this format. With a brace, it may be a comment in PGN that quotes a game.
pub(super) fn is_its_line(line: &str) -> bool {
    line.contains(OPENING) && !line.contains('{')
}

impl Reader {
    /// Takes a line, and adds to `done` the games that end in it.
    ///
    /// A field may span lines, and a line may hold many fields. What stands outside them is a web page's own.
    pub fn take_line(&mut self, number: usize, mut line: &str, done: &mut VecDeque<Record>) {
        while let Some((before, marker, after)) = split_at_marker(line) {
            self.add_text(before);
            line = after;
            // Real files close some fields under a wrong name, so any marker closes the one that is open.
            if let Some(game) = &mut self.game {
                game.is_in_field = false;
            }
            match marker {
                Marker::Field(name) => self.open_field(number, name, done),
                Marker::EndOfField => {}
                Marker::Game => done.extend(self.finish()),
            }
        }
        self.add_text(line);
        self.add_text("\n");
    }

    pub fn is_between_games(&self) -> bool {
        self.game.is_none()
    }

    pub fn finish(&mut self) -> Option<Record> {
        let Draft { mut record, fields, .. } = self.game.take()?;
        if let Err(Fault { line, cause }) = fill(&mut record, &fields) {
            record.fail(line, cause);
        }
        Some(record)
    }

    fn open_field(&mut self, line: usize, name: &str, done: &mut VecDeque<Record>) {
        let has_it = |game: &Draft| game.fields.iter().any(|field| field.name == name);
        if SINGLE_FIELDS.contains(&name) && self.game.as_ref().is_some_and(has_it) {
            done.extend(self.finish());
        }
        let new = || Draft { record: Record::new(Format::DhtmlXq, line), fields: Vec::new(), is_in_field: false };
        let game = self.game.get_or_insert_with(new);
        let has_room = game.record.grow(OPENING.len() + name.len());
        game.is_in_field = has_room;
        if has_room {
            game.fields.push(Field { name: name.to_owned(), value: String::new(), line });
        }
    }

    /// Adds to the value of the field that is open, if one is.
    fn add_text(&mut self, text: &str) {
        if let Some(game) = self.game.as_mut().filter(|game| game.is_in_field)
            && game.record.grow(text.len())
            && let Some(field) = game.fields.last_mut()
        {
            field.value.push_str(text);
        }
    }
}

/// The text before the first marker, the marker, and the text after it.
fn split_at_marker(text: &str) -> Option<(&str, Marker<'_>, &str)> {
    let is_marker = |start: &usize| text[*start..].starts_with(OPENING) || text[*start..].starts_with(CLOSING);
    let start = text.match_indices('[').map(|(start, _)| start).find(is_marker)?;
    let (inside, after) = text[start..].split_once(']')?;
    let name_after = |prefix: &str| inside.strip_prefix(prefix)?.strip_prefix('_');
    let marker = match (name_after(OPENING), name_after(CLOSING)) {
        (Some(name), _) => Marker::Field(name),
        (None, Some(_)) => Marker::EndOfField,
        (None, None) => Marker::Game,
    };
    Some((&text[..start], marker, after))
}

/// Reads a game's fields into its record.
fn fill(record: &mut Record, fields: &[Field]) -> Result<(), Fault> {
    record.numbering = Some(Numbering::RanksFromOne);
    let mut tree = Tree::default();
    let branches = read_branches(record, &mut tree, fields)?;
    for Field { name, value, .. } in fields {
        if let Some(numbers) = name.strip_prefix("comment").and_then(numbers) {
            // A comment on a move that the game does not have is kept at its start.
            let node = commented_node(&branches, &numbers).unwrap_or(Tree::ROOT);
            tree.comment(node, record.keep(&value.replace("||", "\n")));
        } else if let Some(key) = tag_key(name) {
            record.add_tag(&key, value);
        }
    }
    tree.write_into(record);

    if let Some(field) = find(fields, "binit") {
        let first_move = find(fields, "movelist").map(|moves| moves.value.trim().as_bytes());
        let first_origin = first_move.and_then(|digits| point(digits.get(..POINT_DIGITS)?));
        let fen =
            fen(field.value.trim(), first_origin).map_err(|cause| field.fault(format!("bad `binit`: {cause}")))?;
        record.add_tag("FEN", &fen);
    }
    Ok(())
}

/// The first field of this name that has a value.
fn find<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.name == name && !field.value.trim().is_empty())
}

/// Adds the main line and every variation to a tree, and returns them by their numbers.
fn read_branches(record: &mut Record, tree: &mut Tree, fields: &[Field]) -> Result<HashMap<usize, Branch>, Fault> {
    let main_nodes = match find(fields, "movelist") {
        Some(field) => add_moves(record, tree, Tree::ROOT, field)?,
        None => vec![Tree::ROOT],
    };
    let mut branches = HashMap::from([(MAIN_LINE, Branch { first_ply: 1, nodes: main_nodes })]);

    let mut variations: Vec<(Vec<usize>, &Field)> =
        fields.iter().filter_map(|field| Some((numbers(field.name.strip_prefix("move_")?)?, field))).collect();
    // A branch has a higher number than the one that it leaves, so in this order its parent is always there.
    variations.order_by_key(|(numbers, _)| numbers.last().copied());
    for (numbers, field) in variations {
        let lost = || field.fault(format!("`{}` leaves a move that the game does not have", excerpt(&field.name)));
        let [parent, first_ply, number] = numbers[..] else { return Err(lost()) };
        let fork = branches.get(&parent).and_then(|parent| parent.node_before(first_ply)).ok_or_else(lost)?;
        let nodes = add_moves(record, tree, fork, field)?;
        branches.insert(number, Branch { first_ply, nodes });
    }
    Ok(branches)
}

/// The node that the `numbers` in the name of a comment's field mean, if the game has it.
fn commented_node(branches: &HashMap<usize, Branch>, numbers: &[usize]) -> Option<NodeId> {
    let (branch, ply) = match *numbers {
        [branch, ply] => (branch, ply),
        _ => (MAIN_LINE, *numbers.first()?),
    };
    branches.get(&branch)?.node_before(ply.checked_add(1)?)
}

/// The key of the tag that a field becomes, or `None` if it becomes none.
fn tag_key(name: &str) -> Option<String> {
    if DISPLAY_FIELDS.contains(&name) || name == "binit" || name.starts_with("move") {
        return None;
    }
    let renamed = TAGS.iter().find(|(field, _)| *field == name);
    Some(renamed.map_or_else(|| capitalised(name), |&(_, key)| key.to_owned()))
}

/// Reads numbers with `_` between them.
fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split('_').map(|number| number.parse().ok()).collect()
}

/// Adds a field's moves after the node `fork`. Returns that node, and then theirs.
fn add_moves(record: &mut Record, tree: &mut Tree, fork: NodeId, field: &Field) -> Result<Vec<NodeId>, Fault> {
    let digits: Vec<u8> = field.value.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let mut nodes = vec![fork];
    let mut last = fork;
    for (number, digits) in (1_usize..).zip(digits.chunks(2 * POINT_DIGITS)) {
        let ends = digits.split_at_checked(POINT_DIGITS).and_then(|(origin, target)| point(origin).zip(point(target)));
        let Some((origin, target)) = ends else {
            let name = excerpt(&field.name);
            return Err(field.fault(format!("move {number} of `{name}` is not four digits for two points")));
        };
        last = tree.add(last, record.keep(&origin.move_to(target)), field.line);
        nodes.push(last);
    }
    tree.end_line(last);
    Ok(nodes)
}

/// The FEN of a start position. The side to move is the one whose piece is on the origin of the first move.
fn fen(binit: &str, first_origin: Option<Point>) -> Result<String, String> {
    if binit.len() != POINT_DIGITS * SLOTS || !binit.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("it must have {} digits", POINT_DIGITS * SLOTS));
    }
    // A piece that is off the board has the point 99.
    let slots = Slots(std::array::from_fn(|slot| point(&binit.as_bytes()[POINT_DIGITS * slot..][..POINT_DIGITS])));
    slots.fen(first_origin.and_then(|origin| slots.owner(origin)).unwrap_or(Side::First))
}

/// The point that two digits name, if it is on the board.
fn point(digits: &[u8]) -> Option<Point> {
    let &[file @ b'0'..=b'9', row @ b'0'..=b'9'] = digits else { return None };
    Point::from_top(usize::from(file - b'0'), usize::from(row - b'0'))
}

impl Field {
    fn fault(&self, cause: String) -> Fault {
        Fault { line: self.line, cause }
    }
}

impl Branch {
    /// The node that the ply of this number follows.
    fn node_before(&self, ply: usize) -> Option<NodeId> {
        self.nodes.get(ply.checked_sub(self.first_ply)?).copied()
    }
}
