//! One piece, drawn around the origin to fit a square.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Colour, Shape};
use qigen_runtime::internal::Neutral;
use qigen_runtime::{Piece, Side};

use super::faces::{BLACK, Emblem, FIGURINE_COUNT, Face, WHITE};
use super::{INK, text};

const IVORY: &str = "#fdf3dc";
/// A colour whose red, green and blue add up to more needs dark lines on it.
const LIGHT: u32 = 450;

const DISC: &str = "M0-27a27 27 0 0 1 0 54a27 27 0 0 1 0-54Z";
const OCTAGON: &str = "M-11-27H11L27-11V11L11 27H-11L-27 11V-11Z";
const WEDGE: &str = "M0-27L18-20L24 26H-24L-18-20Z";

/// The outline and the inner lines of each of Unicode's six figurines, in its order. Fonts draw them too unlike, and
/// with no inside to fill.
const FIGURINES: [(&str, &str); FIGURINE_COUNT] = [
    (
        "M-2-27h4v4h4v4h-4v5C5-13 6-10 6-8C14-15 24-9 22 0C21 5 15 9 13 14H-13C-15 9-21 5-22 0C-24-9-14-15-6-8C-6-10-5-13-2-14v-5h-4v-4h4Z",
        "M-6-8C-3-4 0 1 0 8C0 1 3-4 6-8M-12 9Q0 6 12 9",
    ),
    (
        "M-13 14L-21-11a3 3 0 1 1 2-1L-11 0L-11-18a3 3 0 1 1 2 0L-3.5-2L-1-20a3 3 0 1 1 2 0L3.5-2L9-18a3 3 0 1 1 2 0L11 0L19-12a3 3 0 1 1 2 1L13 14Z",
        "M-12 8Q0 4 12 8",
    ),
    ("M-13 14L-10 9V-8L-15-12V-22h6v5h6v-5h6v5h6v-5h6V-12L10-8V9L13 14Z", "M-9-8H9M-9 9H9"),
    ("M-10 14L-7 7C-16 0-11-11-2-18a4 4 0 1 1 4 0C11-11 16 0 7 7L10 14Z", "M0-10V0M-4.5-5H4.5M-6 7H6"),
    (
        "M-11 14C-11 6-3 3-1-5C-4-1-8-1-11 2C-13 6-16 6-17 4C-21 4-22 1-21-2C-17-8-16-13-10-18L-10-25L-4-20L-1-25L1-19C14-18 19-4 16 14Z",
        "M-10-11l1.5-1.5M5-14C11-10 13 0 12 10",
    ),
    ("M-12 14C-11 8-6 4-4-2H-9C-9-5-7-6-4-7.5A7.5 7.5 0 1 1 4-7.5C7-6 9-5 9-2H4C6 4 11 8 12 14Z", ""),
];
/// The body of a figure that bears a letter.
const SHIELD: &str = "M-9 14L-7 11C-15 7-17-2-17-18Q-8-18 0-24Q8-18 17-18C17-2 15 7 7 11L9 14Z";
const PEDESTAL: &str = "M-13 14H13C13 18 18 17 18 23H-18C-18 17-13 18-13 14Z";

/// A piece's drawing, in the game's shape and at its kind's size. A wedge points away from its owner.
pub(super) fn piece(model: &Model, piece: Piece, face: &Face, viewer: Side) -> String {
    let shape = model.look.shape;
    // Where colours do not tell the sides apart, the second side's flat pieces are coloured all over.
    let (ground, ink) = match face.livery {
        Some(Side::Second) => (hex(face.colour), hex(contrast(face.colour))),
        Some(Side::First) | None => (IVORY.to_owned(), hex(face.colour)),
    };
    let drawing = match (face.emblem, shape) {
        (Emblem::Figurine(index), _) => figure(face, FIGURINES[index]),
        (Emblem::Label(label), Shape::Figures) => {
            figure(face, (SHIELD, "")) + &label_text(-6, 23, &hex(contrast(face.colour)), label)
        }
        (Emblem::Label(label), Shape::Discs) => {
            let ring = format!(r#"<circle r="23" fill="none" stroke="{ink}" stroke-width="1.2"/>"#);
            flat_piece(DISC, &ground) + &ring + &label_text(0, 31, &ink, label)
        }
        (Emblem::Label(label), Shape::Octagons) => flat_piece(OCTAGON, &ground) + &label_text(0, 34, &ink, label),
        (Emblem::Label(label), Shape::Wedges) => flat_piece(WEDGE, &ground) + &label_text(3, 30, &ink, label),
    };
    let size = model.look.sizes[piece.kind.index()];
    let turn = if shape == Shape::Wedges && piece.side != viewer { " rotate(180)" } else { "" };
    format!(r#"<g transform="scale({size}){turn}">{drawing}</g>{}"#, face.badge.map(badge).unwrap_or_default())
}

/// A neutral piece is its character, or else a block.
pub(super) fn neutral(neutral: &Neutral) -> String {
    if neutral.glyph == Neutral::STAR {
        return format!(r##"<rect x="-25" y="-25" width="50" height="50" rx="5" fill="#7b7568" stroke="{INK}"/>"##);
    }
    label_text(0, 42, INK, &neutral.glyph)
}

/// A letter in the lower left corner. It stays upright, whichever way its piece points.
pub(super) fn badge(letter: &str) -> String {
    let style = format!(r#"fill="{INK}" font-family="sans-serif" font-weight="bold""#);
    format!(r##"<rect x="-29" y="13" width="20" height="16" rx="5" fill="#fff" stroke="{INK}"/>"##)
        + &text((-19, 21), 13, &style, letter)
}

/// A flat piece of this outline, with its edge.
fn flat_piece(outline: &str, fill: &str) -> String {
    format!(
        r##"<path d="{outline}" transform="translate(0.8 2)" fill="#9c7440"/><path d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="1.2"/>"##
    )
}

/// A standing piece of this outline and these inner lines. Where colours do not tell the sides apart, its pedestal is
/// white or black.
fn figure(face: &Face, (outline, lines): (&str, &str)) -> String {
    let base = face.livery.map_or(face.colour, |side| [WHITE, BLACK][side.index()]);
    let [fill, base, edge, detail] = [face.colour, base, BLACK, contrast(face.colour)].map(hex);
    format!(
        r#"<g stroke="{edge}" stroke-width="1.8"><path d="{outline}" fill="{fill}"/><path d="{PEDESTAL}" fill="{base}"/></g><path d="{lines}M-11 14H11" fill="none" stroke="{detail}" stroke-width="1.5" stroke-linecap="round"/>"#
    )
}

/// Black or white, whichever shows on a colour.
fn contrast(colour: Colour) -> Colour {
    if colour.into_iter().map(u32::from).sum::<u32>() > LIGHT { BLACK } else { WHITE }
}

/// A piece's label, centred at the height `y`. Several characters shrink to share the room of one.
fn label_text(y: i32, size: i32, ink: &str, label: &str) -> String {
    // Up to two and a half columns of text fit at the full size. A Chinese character takes two.
    let half_columns = 2 * unicode_width::UnicodeWidthStr::width(label) as i32;
    let fitting = size * 5 / half_columns.max(5);
    let largest = if label.len() > 1 && label.is_ascii() { size * 4 / 5 } else { size };
    let size = fitting.min(largest);
    let font = if label.is_ascii() { r#" font-family="sans-serif""# } else { "" };
    text((0, y), size, &format!(r#"fill="{ink}" font-weight="bold"{font}"#), label)
}

/// A colour as SVG writes it: `#b3201b`.
pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
