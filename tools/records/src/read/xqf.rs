//! XQF, the binary format of XQStudio (象棋演播室): a header of 1,024 bytes, and then a tree of moves.
//!
//! The tree is in preorder. Each node says whether a next move follows it, and whether an alternative to it comes after
//! all that. The first node is no move, and holds the comment on the start position.
//!
//! From version 11 a file is scrambled by keys that its own header gives. Each byte of the tree has a byte of a
//! repeating pad added to it, and the points and the lengths of comments have further keys added.

use encoding_rs::{Encoding, GB18030};
use qigen_runtime::Side;

use super::slots::{Point, SLOTS, Slots};
use super::tree::{NodeId, Tree};
use crate::{Format, Numbering, Record};

const HEADER_BYTES: usize = 0x400;
const FIRST_SCRAMBLED_VERSION: u8 = 11;
/// From this version the slots of the start position are rotated too.
const FIRST_ROTATED_VERSION: u8 = 12;
/// Above any version that there is, and below any character that text could have there.
const VERSION_LIMIT: u8 = b' ';

// The places of the header's fields.
const VERSION: usize = 0x02;
const PAD_MASK: usize = 0x03;
/// Four bytes.
const PAD_BITS: usize = 0x08;
/// Four bytes: a checksum, and the seeds of the keys of the position, of the origins and of the targets.
const SEEDS: usize = 0x0c;
const POSITION: usize = 0x10;
const SIDE_TO_MOVE: usize = 0x32;
const RESULT: usize = 0x33;

/// Each text's place, its room with the byte that gives its length, and its name as a tag.
const TEXTS: [(usize, usize, &str); 11] = [
    (0x050, 64, "Title"),
    (0x0d0, 64, "Event"),
    (0x110, 16, "Date"),
    (0x120, 16, "Site"),
    (0x130, 16, "Red"),
    (0x140, 16, "Black"),
    (0x150, 64, "TimeRule"),
    (0x190, 16, "RedTime"),
    (0x1a0, 16, "BlackTime"),
    (0x1d0, 16, "Annotator"),
    (0x1e0, 16, "Author"),
];

/// What every version adds to a move's origin, and to its target.
const ORIGIN_OFFSET: u8 = 24;
const TARGET_OFFSET: u8 = 32;
/// The pad is these bytes, masked by four that come from the header.
const PAD_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

/// A binary file has no lines.
const LINE: usize = 1;

/// What is added to the parts of a file. All are 0 in one that is not scrambled.
#[derive(Default)]
struct Keys {
    position: u8,
    origin: u8,
    target: u8,
    comment_length: u32,
    pad: [u8; PAD_TEXT.len()],
}

struct Node {
    origin: Option<Point>,
    target: Option<Point>,
    has_next: bool,
    has_alternative: bool,
    comment: Vec<u8>,
}

/// The tree's bytes, with the pad taken off.
struct Nodes<'a> {
    bytes: &'a [u8],
    keys: &'a Keys,
    is_scrambled: bool,
}

pub(super) fn has_its_signature(bytes: &[u8]) -> bool {
    // A line of text that begins with those letters has no zero byte.
    matches!(bytes, [b'X', b'Q', ..VERSION_LIMIT, rest @ ..] if rest.contains(&0))
}

/// The format's own encoding is GB 18030, unless another is given.
pub(super) fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Record {
    let mut record = Record::new(Format::Xqf, LINE);
    record.numbering = Some(Numbering::RanksFromOne);
    if record.grow(bytes.len())
        && let Err(cause) = fill(&mut record, bytes, encoding.unwrap_or(GB18030))
    {
        record.fail(LINE, format!("this XQF file is damaged: {cause}"));
    }
    record
}

fn fill(record: &mut Record, bytes: &[u8], encoding: &'static Encoding) -> Result<(), String> {
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or("it ends inside its header")?;
    for (place, room, key) in TEXTS {
        let text = &header[place + 1..][..usize::from(header[place]).min(room - 1)];
        // A text that was too long for its room may be cut in the middle of a character.
        record.add_tag(key, encoding.decode_without_bom_handling(text).0.trim_end_matches(['\u{fffd}', '\0']));
    }
    record.ending = match header[RESULT] {
        1 => Some("1-0".to_owned()),
        2 => Some("0-1".to_owned()),
        3 | 4 => Some("1/2-1/2".to_owned()),
        _ => None,
    };

    let is_scrambled = header[VERSION] >= FIRST_SCRAMBLED_VERSION;
    let keys = if is_scrambled { Keys::of(header) } else { Keys::default() };
    let unpadded = body.iter().zip(keys.pad.iter().cycle()).map(|(byte, pad)| byte.wrapping_sub(*pad));
    let body: Vec<u8> = unpadded.collect();
    let mut nodes = Nodes { bytes: &body, keys: &keys, is_scrambled };
    let first_origin = read_tree(record, &mut nodes, encoding)?;
    if has_its_signature(&bytes[bytes.len() - nodes.bytes.len()..]) {
        return Err("another XQF file is joined to its end".to_owned());
    }

    let slots = start_position(header, &keys);
    let declared_turn = if header[SIDE_TO_MOVE] == 1 { Side::Second } else { Side::First };
    let turn = first_origin.and_then(|origin| slots.owner(origin)).unwrap_or(declared_turn);
    record.add_tag("FEN", &slots.fen(turn)?);
    Ok(())
}

fn start_position(header: &[u8], keys: &Keys) -> Slots {
    let mut slots: [Option<Point>; SLOTS] =
        std::array::from_fn(|slot| point(header[POSITION + slot].wrapping_sub(keys.position)));
    if header[VERSION] >= FIRST_ROTATED_VERSION {
        slots.rotate_right((usize::from(keys.position) + 1) % SLOTS);
    }
    Slots(slots)
}

/// Gives the record its moves, and returns the origin of the first.
fn read_tree(record: &mut Record, nodes: &mut Nodes<'_>, encoding: &'static Encoding) -> Result<Option<Point>, String> {
    if nodes.bytes.is_empty() {
        return Ok(None);
    }
    let mut tree = Tree::default();
    let annotate = |record: &mut Record, tree: &mut Tree, id: NodeId, comment: &[u8]| {
        if !comment.is_empty() {
            tree.comment(id, record.keep(&encoding.decode_without_bom_handling(comment).0));
        }
    };
    let root = nodes.next()?;
    annotate(record, &mut tree, Tree::ROOT, &root.comment);

    // The parent of each node that has been announced and is still to come, the next one last.
    let mut parents = Vec::from_iter(root.has_next.then_some(Tree::ROOT));
    let mut first_origin = None;
    while let Some(parent) = parents.pop() {
        let node = nodes.next()?;
        let (origin, target) = node.origin.zip(node.target).ok_or("a move is off the board")?;
        first_origin.get_or_insert(origin);
        let id = tree.add(parent, record.keep(&(origin.name() + &target.name())), LINE);
        annotate(record, &mut tree, id, &node.comment);
        parents.extend(node.has_alternative.then_some(parent));
        parents.extend(node.has_next.then_some(id));
    }
    tree.write_into(record);
    Ok(first_origin)
}

/// A point is ten times its file, and its rank.
fn point(byte: u8) -> Option<Point> {
    Point::new(usize::from(byte / 10), usize::from(byte % 10))
}

impl Keys {
    fn of(header: &[u8]) -> Self {
        let seeds: [u8; 4] = std::array::from_fn(|index| header[SEEDS + index]);
        let [checksum, position_seed, origin_seed, target_seed] = seeds;
        // Each key is 54 s² + 221 for its seed s, times the key before it.
        let factor = |seed: u8| seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221);
        let position = factor(position_seed).wrapping_mul(position_seed);
        let origin = factor(origin_seed).wrapping_mul(position);
        let target = factor(target_seed).wrapping_mul(origin);
        let comment_length = u32::from(u16::from_be_bytes([checksum, position_seed])) % 32_000 + 767;

        let mask = |index: usize| seeds[index] & header[PAD_MASK] | header[PAD_BITS + index];
        let pad = std::array::from_fn(|index| PAD_TEXT[index] & mask(index % seeds.len()));
        Self { position, origin, target, comment_length, pad }
    }
}

impl Nodes<'_> {
    fn next(&mut self) -> Result<Node, &'static str> {
        let [origin, target, flags, _] = self.four_bytes()?;
        let (has_next, has_alternative, has_length) = match self.is_scrambled {
            true => (flags & 0x80 != 0, flags & 0x40 != 0, flags & 0x20 != 0),
            false => (flags & 0xf0 != 0, flags & 0x0f != 0, true),
        };
        let length = match has_length {
            true => u32::from_le_bytes(self.four_bytes()?).wrapping_sub(self.keys.comment_length),
            false => 0,
        };
        let comment = self.bytes.split_off(..length as usize).ok_or("it ends inside a comment")?;
        Ok(Node {
            origin: point(origin.wrapping_sub(ORIGIN_OFFSET).wrapping_sub(self.keys.origin)),
            target: point(target.wrapping_sub(TARGET_OFFSET).wrapping_sub(self.keys.target)),
            has_next,
            has_alternative,
            comment: comment.to_vec(),
        })
    }

    fn four_bytes(&mut self) -> Result<[u8; 4], &'static str> {
        let (&first, rest) = self.bytes.split_first_chunk().ok_or("it ends before its last move")?;
        self.bytes = rest;
        Ok(first)
    }
}
