//! XQF, the binary format of XQStudio (象棋演播室): a header of 1,024 bytes, and then a tree of moves.
//!
//! ```text
//! 0x000  "XQ", the version, and the seeds of the keys
//! 0x010  the start position: a point for each of 32 slots
//! 0x032  the side to move, and the result
//! 0x050  texts such as the title and the players, each after a byte that gives its length
//! 0x400  the nodes:  origin  target  flags  unused  [length of the comment: 4 bytes]  [comment]
//! ```
//!
//! A point is one byte: ten times its file, plus its rank.
//!
//! The tree is in preorder. Each node says whether a next move follows it, and whether an alternative to it comes after
//! all that. So `a b (x) c` is stored as `a b c x`. The first node is no move, and holds the comment on the start
//! position.
//!
//! From version 11 a file is scrambled by keys that its own header gives. Each byte of the tree has a byte of a
//! repeating pad added to it, and the points and the lengths of comments have further keys added.

use encoding_rs::{Encoding, GB18030};
use qigen_runtime::{GameResult, Side};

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

/// The values of the byte at [`SIDE_TO_MOVE`], and of that at [`RESULT`].
const SECOND_TO_MOVE: u8 = 1;
const FIRST_WON: u8 = 1;
const SECOND_WON: u8 = 2;
const DRAWN: [u8; 2] = [3, 4];

/// A text in the header.
struct TextField {
    place: usize,
    /// Its bytes, with the first, which gives its length.
    room: usize,
    /// The key of the tag that it becomes.
    key: &'static str,
}

const TEXTS: [TextField; 11] = [
    TextField { place: 0x050, room: 64, key: "Title" },
    TextField { place: 0x0d0, room: 64, key: "Event" },
    TextField { place: 0x110, room: 16, key: "Date" },
    TextField { place: 0x120, room: 16, key: "Site" },
    TextField { place: 0x130, room: 16, key: "Red" },
    TextField { place: 0x140, room: 16, key: "Black" },
    TextField { place: 0x150, room: 64, key: "TimeRule" },
    TextField { place: 0x190, room: 16, key: "RedTime" },
    TextField { place: 0x1a0, room: 16, key: "BlackTime" },
    TextField { place: 0x1d0, room: 16, key: "Annotator" },
    TextField { place: 0x1e0, room: 16, key: "Author" },
];

/// The bits of a node's flags that say each thing.
struct FlagMasks {
    has_next: u8,
    has_alternative: u8,
    /// `None` if every node has the length of a comment, though that may be 0.
    has_comment: Option<u8>,
}

const PLAIN_FLAGS: FlagMasks = FlagMasks { has_next: 0xf0, has_alternative: 0x0f, has_comment: None };
const SCRAMBLED_FLAGS: FlagMasks = FlagMasks { has_next: 0x80, has_alternative: 0x40, has_comment: Some(0x20) };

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

/// One node of the tree, unscrambled. A point is `None` if it is off the board.
struct Node {
    origin: Option<Point>,
    target: Option<Point>,
    has_next: bool,
    has_alternative: bool,
    comment: Vec<u8>,
}

/// The nodes that are still to be read.
struct Nodes<'a> {
    /// Their bytes, with the pad taken off.
    bytes: &'a [u8],
    keys: &'a Keys,
    flags: FlagMasks,
}

/// Whether some bytes begin as an XQF file does.
pub(super) fn has_its_signature(bytes: &[u8]) -> bool {
    // A line of text that begins with those letters has no zero byte.
    matches!(bytes, [b'X', b'Q', ..VERSION_LIMIT, rest @ ..] if rest.contains(&0))
}

/// The one record of a whole file. Its texts are in GB 18030, unless another encoding is given.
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

/// Reads a file into a record. An error says what is damaged.
fn fill(record: &mut Record, bytes: &[u8], encoding: &'static Encoding) -> Result<(), String> {
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or("it ends inside its header")?;
    read_texts(record, header, encoding);
    record.ending = result(header[RESULT]).map(|result| result.to_string());

    let is_scrambled = header[VERSION] >= FIRST_SCRAMBLED_VERSION;
    let keys = if is_scrambled { Keys::of(header) } else { Keys::default() };
    let flags = if is_scrambled { SCRAMBLED_FLAGS } else { PLAIN_FLAGS };
    let body: Vec<u8> = body.iter().zip(keys.pad.iter().cycle()).map(|(byte, pad)| byte.wrapping_sub(*pad)).collect();
    let mut nodes = Nodes { bytes: &body, keys: &keys, flags };
    let first_origin = read_tree(record, &mut nodes, encoding)?;
    let after_tree = &bytes[bytes.len() - nodes.bytes.len()..];
    if has_its_signature(after_tree) {
        return Err("another XQF file is joined to its end".to_owned());
    }

    let slots = start_position(header, &keys);
    let declared_turn = if header[SIDE_TO_MOVE] == SECOND_TO_MOVE { Side::Second } else { Side::First };
    let turn = first_origin.and_then(|origin| slots.owner(origin)).unwrap_or(declared_turn);
    record.add_tag("FEN", &slots.fen(turn)?);
    Ok(())
}

/// Makes each text of the header a tag.
fn read_texts(record: &mut Record, header: &[u8], encoding: &'static Encoding) {
    for TextField { place, room, key } in TEXTS {
        let length = usize::from(header[place]).min(room - 1);
        let (text, _) = encoding.decode_without_bom_handling(&header[place + 1..][..length]);
        // A text that was too long for its room may be cut in the middle of a character.
        record.add_tag(key, text.trim_end_matches(['\u{fffd}', '\0']));
    }
}

fn result(byte: u8) -> Option<GameResult> {
    match byte {
        FIRST_WON => Some(GameResult::Win(Side::First)),
        SECOND_WON => Some(GameResult::Win(Side::Second)),
        other => DRAWN.contains(&other).then_some(GameResult::Draw),
    }
}

fn start_position(header: &[u8], keys: &Keys) -> Slots {
    let mut slots: [Option<Point>; SLOTS] =
        std::array::from_fn(|slot| point(header[POSITION + slot].wrapping_sub(keys.position)));
    if header[VERSION] >= FIRST_ROTATED_VERSION {
        slots.rotate_right((usize::from(keys.position) + 1) % SLOTS);
    }
    Slots(slots)
}

/// Gives the record its moves, and returns the origin of the first, if there is one.
fn read_tree(record: &mut Record, nodes: &mut Nodes<'_>, encoding: &'static Encoding) -> Result<Option<Point>, String> {
    if nodes.bytes.is_empty() {
        return Ok(None);
    }
    let mut tree = Tree::default();
    let annotate = |record: &mut Record, tree: &mut Tree, id: NodeId, comment: &[u8]| {
        if !comment.is_empty() {
            let (text, _) = encoding.decode_without_bom_handling(comment);
            tree.comment(id, record.keep(&text));
        }
    };
    let root = nodes.next()?;
    annotate(record, &mut tree, Tree::ROOT, &root.comment);

    // The parent of each node that has been announced and is still to come, the next one last.
    let mut parents = if root.has_next { vec![Tree::ROOT] } else { Vec::new() };
    let mut first_origin = None;
    while let Some(parent) = parents.pop() {
        let node = nodes.next()?;
        let (origin, target) = node.origin.zip(node.target).ok_or("a move is off the board")?;
        first_origin.get_or_insert(origin);
        let id = tree.add(parent, record.keep(&origin.move_to(target)), LINE);
        annotate(record, &mut tree, id, &node.comment);
        if node.has_alternative {
            parents.push(parent);
        }
        if node.has_next {
            parents.push(id);
        }
    }
    tree.write_into(record);
    Ok(first_origin)
}

/// The point of an unscrambled byte, or `None` for a piece that is off the board.
fn point(byte: u8) -> Option<Point> {
    Point::new(usize::from(byte / 10), usize::from(byte % 10))
}

impl Keys {
    /// The keys of a scrambled file. The numbers in these formulas are the format's own, and have no other meaning.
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
        let has_comment = self.flags.has_comment.is_none_or(|mask| flags & mask != 0);
        let length =
            if has_comment { u32::from_le_bytes(self.four_bytes()?).wrapping_sub(self.keys.comment_length) } else { 0 };
        let comment = self.bytes.split_off(..length as usize).ok_or("it ends inside a comment")?;
        Ok(Node {
            origin: point(origin.wrapping_sub(ORIGIN_OFFSET).wrapping_sub(self.keys.origin)),
            target: point(target.wrapping_sub(TARGET_OFFSET).wrapping_sub(self.keys.target)),
            has_next: flags & self.flags.has_next != 0,
            has_alternative: flags & self.flags.has_alternative != 0,
            comment: comment.to_vec(),
        })
    }

    fn four_bytes(&mut self) -> Result<[u8; 4], &'static str> {
        let (&first, rest) = self.bytes.split_first_chunk().ok_or("it ends before its last move")?;
        self.bytes = rest;
        Ok(first)
    }
}
