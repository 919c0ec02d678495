//! `qigen replay` on XQF and DhtmlXQ, with records written for these tests.

use encoding_rs::GBK;

use crate::replay::{games, lines, replay};

/// The start of the one game that these tests write in each format, and its moves as PGN has them.
const FEN: &str = "3k5/9/9/9/9/9/9/9/r8/4K3R b - - 0 1";
const MOVES: &str = "{残局} 1... Ra1+ (1... Rd2 {平车} 2. Ri10+) (1... Kd9) 2. Ke2 1-0";

// XQF is written here from its own numbers, and not from the reader's, which it is to test.
const FIRST_SCRAMBLED_VERSION: u8 = 11;
const FIRST_ROTATED_VERSION: u8 = 12;

/// What a scrambled XQF file adds to its parts. All are 0 in an older one.
#[derive(Default)]
struct Keys {
    position: u8,
    origin: u8,
    target: u8,
    comment_length: u32,
}

/// The bytes 3 to 15 of a scrambled file's header. They end with the seeds 7, 3, 5 and 9.
const SCRAMBLING: [u8; 13] = [0x0c, 0, 0, 0, 0, 0xf0, 0x21, 0x40, 0x12, 7, 3, 5, 9];
/// The keys that those bytes give, and the masks of the pad that is added to the whole tree of moves.
const KEYS: Keys = Keys { position: 73, origin: 251, target: 65, comment_length: 2562 };
const PAD_MASKS: [u8; 4] = [0xf4, 0x21, 0x44, 0x1a];

/// The game as an XQF file of this version. A point is ten times its file, plus its rank, both counted from 0.
fn xqf(version: u8) -> Vec<u8> {
    let keys = if version >= FIRST_SCRAMBLED_VERSION { KEYS } else { Keys::default() };
    [xqf_header(version, &keys), xqf_tree(version, &keys)].concat()
}

fn xqf_header(version: u8, keys: &Keys) -> Vec<u8> {
    // Each of the 32 pieces has a slot for its point. Only a chariot and the general of each side are on the board.
    let mut slots = [0xff_u8; 32];
    for (slot, point) in [(0, 80), (4, 40), (16, 1), (20, 39)] {
        slots[slot] = point;
    }
    if version >= FIRST_ROTATED_VERSION {
        // By one more than the position's key, modulo the number of slots.
        slots.rotate_left(10);
    }
    let mut header = vec![0; 1024];
    header[..3].copy_from_slice(&[b'X', b'Q', version]);
    if version >= FIRST_SCRAMBLED_VERSION {
        header[3..16].copy_from_slice(&SCRAMBLING);
    }
    header[0x10..0x30].copy_from_slice(&slots.map(|point| point.wrapping_add(keys.position)));
    // Red won.
    header[0x33] = 1;
    // Red's name, after its length.
    header[0x130..0x133].copy_from_slice(&[&[2], &*GBK.encode("甲").0].concat());
    header
}

/// The moves in preorder, after a node that holds only the comment on the start.
fn xqf_tree(version: u8, keys: &Keys) -> Vec<u8> {
    let is_scrambled = version >= FIRST_SCRAMBLED_VERSION;
    // The flags for a node that has a next move, and for one that has an alternative.
    let (next, alternative) = if is_scrambled { (0x80, 0x40) } else { (0xf0, 0x0f) };
    let nodes = [
        (0_u8, 0_u8, next, "残局"),
        (1, 0, next | alternative, ""),
        (40, 41, 0, ""),
        (1, 31, next | alternative, "平车"),
        (80, 89, 0, ""),
        (39, 38, 0, ""),
    ];
    let mut tree = Vec::new();
    for (origin, target, flags, comment) in nodes {
        let comment = GBK.encode(comment).0;
        // An old file gives the length of every comment. A scrambled one has a flag for the nodes that have one.
        let has_length = !is_scrambled || !comment.is_empty();
        let flags = if is_scrambled && has_length { flags | 0x20 } else { flags };
        // Every version adds 24 to an origin, and 32 to a target.
        tree.extend([(origin + 24).wrapping_add(keys.origin), (target + 32).wrapping_add(keys.target), flags, 0]);
        if has_length {
            tree.extend((comment.len() as u32 + keys.comment_length).to_le_bytes());
            tree.extend_from_slice(&comment);
        }
    }
    if is_scrambled {
        let pad_text = b"[(C) Copyright Mr. Dong Shiwei.]";
        for (index, byte) in tree.iter_mut().enumerate() {
            *byte = byte.wrapping_add(pad_text[index % pad_text.len()] & PAD_MASKS[index % PAD_MASKS.len()]);
        }
    }
    tree
}

/// The game as DhtmlXQ. A point is a digit for its file and one for its rank from the top, and `99` is off the board.
fn dhtmlxq() -> String {
    let absent = |slots: usize| "99".repeat(slots);
    let binit = format!("89{}49{}08{}30{}", absent(3), absent(11), absent(3), absent(11));
    let fields = [
        ("red", "甲"),
        ("result", "红胜"),
        ("binit", &binit),
        ("movelist", "0809\n4948"),
        ("move_0_1_2", "3031"),
        ("move_0_1_1", "08388980"),
        ("comment0", "残局"),
        ("comment1_1", "平车"),
    ];
    let fields: String =
        fields.iter().map(|(name, value)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n")).collect();
    format!("[DhtmlXQ]\n{fields}[/DhtmlXQ]\n")
}

#[test]
fn each_version_and_form_gives_the_same_game() {
    let in_a_page = format!("<p>棋谱：{}</p>", dhtmlxq().replace('\n', "<br>").replace("0809<br>", "0809"));
    for bytes in [xqf(10), xqf(11), xqf(12), xqf(18), dhtmlxq().into_bytes(), in_a_page.into_bytes()] {
        let game = &games(&bytes)[0];
        assert_eq!(game["fen"], FEN, "{game}");
        assert_eq!(game["tags"]["Red"], "甲", "{game}");
        replay(&["--to", "pgn", "--ranks-from", "0"], &bytes).gives(0, MOVES);
    }
    assert_eq!(lines(dhtmlxq().repeat(2)), ["xiangqi a2a1 e1e2"; 2]);
    assert_eq!(lines("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]"), ["xiangqi h3e3"]);
    let unwrapped = dhtmlxq().replace("[DhtmlXQ]", "").replace("[/DhtmlXQ]", "");
    assert_eq!(lines(unwrapped.repeat(2)), ["xiangqi a2a1 e1e2"; 2]);
    assert_eq!(lines(dhtmlxq().replace("move_0_1_2]3031", "move_0_3_2]0908")), ["xiangqi a2a1 e1e2"]);
    replay(&[], xqf(18).repeat(2)).gives(1, "another XQF file is joined to its end");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for whole in [xqf(10), xqf(18)] {
        for length in [100, 1027, 1033, whole.len() - 1] {
            replay(&[], &whole[..length]).gives(1, "this XQF file is damaged: it ends");
        }
    }
}

#[test]
fn a_bad_field_is_named() {
    for (old, new, message) in [
        ("4948", "494", "-:5: move 2 of `movelist` is not four digits"),
        ("4948", "4947", "-:5: red's move 2, `e1e3`, cannot be played"),
        ("binit]89", "binit]", "-:4: bad `binit`: it must have 64 digits"),
        ("binit]89", "binit]49", "-:4: bad `binit`: two pieces begin on e1"),
        ("move_0_1_2", "move_0_9_2", "-:7: `move_0_9_2` leaves a move that the game does not have"),
    ] {
        replay(&[], dhtmlxq().replace(old, new)).gives(1, message);
    }
}

#[test]
fn the_formats_of_ccbridge_are_named() {
    replay(&[], b"CCBridge Record\0\0\0\0\x02").gives(1, "this is a CBR file");
    replay(&[], b"CCBridgeLibrary\0\0\0").gives(1, "this is a CBL file");
    replay(&[], "<?xml version=\"1.0\"?>\n<ChineseChessRecord Version=\"1.0\">").gives(1, "this is a CBF file");
}
