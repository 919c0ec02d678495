//! DhtmlXQ, the format of dpxq's web board: fields such as `[DhtmlXQ_red]…[/DhtmlXQ_red]` inside `[DhtmlXQ]…[/DhtmlXQ]`.
//!
//! A point is two digits, its file and its row from the top. `binit` has the points of the 32 pieces, and `movelist` the
//! main line, which is branch 0. `move_P_N_B` is branch B, whose first move stands in for ply N of branch P.
//! `commentN` follows ply N of the main line, and `commentB_N` that of branch B.

use std::collections::{HashMap, VecDeque};

use qigen_runtime::Side;
use qigen_sort::Order;
use qigen_text::{capitalised, excerpt};

use super::slots::{Point, SLOTS, Slots};
use super::tree::{NodeId, Tree};
use crate::{Format, Numbering, Record};

const OPENING: &str = "[DhtmlXQ";
const CLOSING: &str = "[/DhtmlXQ";
const MAIN_LINE: usize = 0;
/// Without the outer markers, a second one of these is all that shows where another game begins.
const SINGLE_FIELDS: [&str; 7] = ["ver", "title", "event", "red", "result", "binit", "movelist"];
/// The fields that only steer the web board.
const DISPLAY_FIELDS: [&str; 6] = ["ver", "init", "firstnum", "generator", "gamepreview", "length"];
/// The fields that PGN calls otherwise than by a capital.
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

pub(super) fn is_its_line(line: &str) -> bool {
    line.contains(OPENING) && !line.contains('{')
}

impl Reader {
    /// A field may span lines, and a line may hold many fields. What stands outside them is a web page's own.
    pub fn take_line(&mut self, number: usize, mut line: &str, done: &mut VecDeque<Record>) {
        while let Some((before, marker, after)) = split_at_marker(line) {
            self.add_text(before);
            line = after;
            // Real files close some fields under a wrong name, so any marker closes the one that is open.
            self.game.iter_mut().for_each(|game| game.is_in_field = false);
            match marker.strip_prefix(OPENING).or(marker.strip_prefix(CLOSING)).and_then(|rest| rest.strip_prefix('_'))
            {
                Some(name) if marker.starts_with(OPENING) => self.open_field(number, name, done),
                Some(_) => {}
                None => done.extend(self.finish()),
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
        if let Err((line, cause)) = fill(&mut record, &fields) {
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
        game.is_in_field = game.record.grow(OPENING.len() + name.len());
        if game.is_in_field {
            game.fields.push(Field { name: name.to_owned(), value: String::new(), line });
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(game) = self.game.as_mut().filter(|game| game.is_in_field)
            && game.record.grow(text.len())
            && let Some(field) = game.fields.last_mut()
        {
            field.value.push_str(text);
        }
    }
}

/// The text before the first marker, the marker without its `]`, and the text after it.
fn split_at_marker(text: &str) -> Option<(&str, &str, &str)> {
    let is_marker = |start: &usize| text[*start..].starts_with(OPENING) || text[*start..].starts_with(CLOSING);
    let start = text.match_indices('[').map(|(start, _)| start).find(is_marker)?;
    let (marker, after) = text[start..].split_once(']')?;
    Some((&text[..start], marker, after))
}

/// An error has its line.
fn fill(record: &mut Record, fields: &[Field]) -> Result<(), (usize, String)> {
    record.numbering = Some(Numbering::RanksFromOne);
    let find = |name: &str| fields.iter().find(|field| field.name == name && !field.value.trim().is_empty());
    let mut tree = Tree::default();
    let mut branches = HashMap::new();
    let main_nodes =
        find("movelist").map_or(Ok(vec![Tree::ROOT]), |field| grow(record, &mut tree, Tree::ROOT, field))?;
    branches.insert(MAIN_LINE, Branch { first_ply: 1, nodes: main_nodes });

    // A branch has a higher number than the one that it leaves.
    let mut variations: Vec<(Vec<usize>, &Field)> =
        fields.iter().filter_map(|field| Some((numbers(field.name.strip_prefix("move_")?)?, field))).collect();
    variations.order_by_key(|(numbers, _)| numbers.last().copied());
    for (numbers, field) in variations {
        let lost = || (field.line, format!("`{}` leaves a move that the game does not have", excerpt(&field.name)));
        let [parent, first_ply, number] = numbers[..] else { return Err(lost()) };
        let fork = branches.get(&parent).and_then(|parent| parent.node_before(first_ply)).ok_or_else(lost)?;
        branches.insert(number, Branch { first_ply, nodes: grow(record, &mut tree, fork, field)? });
    }

    for Field { name, value, .. } in fields {
        if let Some(numbers) = name.strip_prefix("comment").and_then(numbers) {
            let (branch, ply) = if let [branch, ply] = numbers[..] { (branch, ply) } else { (MAIN_LINE, numbers[0]) };
            let node = branches.get(&branch).and_then(|branch| branch.node_before(ply.checked_add(1)?));
            tree.comment(node.unwrap_or(Tree::ROOT), record.keep(&value.replace("||", "\n")));
        } else if is_tag(name) {
            let key =
                TAGS.iter().find(|(field, _)| field == name).map_or_else(|| capitalised(name), |tag| tag.1.into());
            record.add_tag(&key, value);
        }
    }
    tree.write_into(record);

    if let Some(field) = find("binit") {
        let first_origin = find("movelist").and_then(|moves| point(moves.value.trim().as_bytes().get(..2)?));
        let fen =
            fen(field.value.trim(), first_origin).map_err(|cause| (field.line, format!("bad `binit`: {cause}")))?;
        record.add_tag("FEN", &fen);
    }
    Ok(())
}

fn is_tag(name: &str) -> bool {
    !DISPLAY_FIELDS.contains(&name) && name != "binit" && !name.starts_with("move")
}

/// Reads numbers with `_` between them.
fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split('_').map(|number| number.parse().ok()).collect()
}

/// Adds a field's moves after a node, and returns that and their own.
fn grow(record: &mut Record, tree: &mut Tree, fork: NodeId, field: &Field) -> Result<Vec<NodeId>, (usize, String)> {
    let digits: Vec<u8> = field.value.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let mut nodes = vec![fork];
    for (index, four) in digits.chunks(4).enumerate() {
        let ends = four.split_at_checked(2).and_then(|(origin, target)| point(origin).zip(point(target)));
        let bad = || format!("move {} of `{}` is not four digits for two points", index + 1, excerpt(&field.name));
        let (origin, target) = ends.ok_or_else(|| (field.line, bad()))?;
        nodes.push(tree.add(nodes[index], record.keep(&(origin.name() + &target.name())), field.line));
    }
    tree.end_line(nodes[nodes.len() - 1]);
    Ok(nodes)
}

fn fen(binit: &str, first_origin: Option<Point>) -> Result<String, String> {
    if binit.len() != 2 * SLOTS || !binit.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("it must have {} digits", 2 * SLOTS));
    }
    // A piece that is off the board has the point 99.
    let slots = Slots(std::array::from_fn(|slot| point(&binit.as_bytes()[2 * slot..][..2])));
    slots.fen(first_origin.and_then(|origin| slots.owner(origin)).unwrap_or(Side::First))
}

fn point(digits: &[u8]) -> Option<Point> {
    let &[file @ b'0'..=b'9', row @ b'0'..=b'9'] = digits else { return None };
    Point::from_top(usize::from(file - b'0'), usize::from(row - b'0'))
}

impl Branch {
    /// The node that the ply of this number follows.
    fn node_before(&self, ply: usize) -> Option<NodeId> {
        self.nodes.get(ply.checked_sub(self.first_ply)?).copied()
    }
}
