//! What each piece of a game looks like, chosen so that no two look alike, whatever the rule file says.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Colour, Shape};
use qigen_runtime::{Piece, Side};

pub(super) const BLACK: Colour = [0x22, 0x20, 0x1e];
pub(super) const WHITE: Colour = [0xff; 3];
const RED: Colour = [0xb3, 0x20, 0x1b];

/// A side that is named after a colour wears it, unless its `look` says otherwise.
const NAMED: [(&str, Colour); 4] =
    [("red", RED), ("black", BLACK), ("blue", [0x1b, 0x4f, 0xa0]), ("green", [0x17, 0x70, 0x3c])];

/// Two colours pass for one unless their red, green and blue differ by this much in all.
const LEAST_CONTRAST: u32 = 80;

/// Unicode has so many white figurines, and then as many black ones.
pub(super) const FIGURINE_COUNT: usize = 6;

/// How one piece is drawn.
pub(super) struct Face<'a> {
    pub emblem: Emblem<'a>,
    pub colour: Colour,
    /// The piece's letter, if another kind could be taken for it.
    pub badge: Option<&'a str>,
    /// The piece's side, in a game whose colours do not tell that.
    pub livery: Option<Side>,
}

/// What tells one kind from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emblem<'a> {
    /// A chess figurine, by its place in Unicode's order. The white and the black one have the same outline.
    Figurine(usize),
    /// A character or a letter, written on the piece.
    Label(&'a str),
}

/// Chooses the faces of one game's pieces.
pub(super) struct Faces<'a> {
    model: &'a Model,
    /// Whether some piece has the colour of an enemy, and does not show its side by pointing.
    sides_clash: bool,
}

impl<'a> Faces<'a> {
    pub fn new(model: &'a Model) -> Self {
        let colours = |side| model.kinds().map(|kind| colour(model, Piece::new(side, kind))).collect::<Vec<_>>();
        let [first, second] = Side::BOTH.map(colours);
        let share_a_colour = first.iter().any(|&ours| second.iter().any(|&theirs| are_alike(ours, theirs)));
        Self { model, sides_clash: share_a_colour && model.look.shape != Shape::Wedges }
    }

    pub fn of(&self, piece: Piece) -> Face<'a> {
        let model = self.model;
        let is_double = |other: Piece| {
            emblem(model, other) == emblem(model, piece) && are_alike(colour(model, other), colour(model, piece))
        };
        let mut others = model.kinds().filter(|&kind| kind != piece.kind);
        let has_double = others.any(|kind| is_double(Piece::new(piece.side, kind)));
        Face {
            emblem: emblem(model, piece),
            colour: colour(model, piece),
            badge: has_double.then_some(letter(model, piece)),
            livery: self.sides_clash.then_some(piece.side),
        }
    }
}

/// A colour that stands for a side, and that the other side does not have.
pub(super) fn banner(model: &Model, side: Side) -> Colour {
    let colours = Side::BOTH.map(|side| side_colour(model, side));
    let [first, second] = colours;
    match (are_alike(first, second), model.look.shape) {
        (false, _) => colours[side.index()],
        // As in the signs ☗ and ☖.
        (true, Shape::Wedges) => [BLACK, WHITE][side.index()],
        (true, Shape::Figures | Shape::Discs | Shape::Octagons) => [WHITE, BLACK][side.index()],
    }
}

fn letter(model: &Model, piece: Piece) -> &str {
    model.pieces[piece.kind.index()].letter()
}

/// A piece's character, or its letter if it has none. Among figures, a chess sign becomes a drawn figurine.
fn emblem(model: &Model, piece: Piece) -> Emblem<'_> {
    let glyphs = &model.pieces[piece.kind.index()].glyphs;
    let label = glyphs.get(piece.side.index()).or(glyphs.first()).map_or(letter(model, piece), String::as_str);
    match label.parse() {
        Ok(sign @ '♔'..='♟') if model.look.shape == Shape::Figures => {
            Emblem::Figurine((sign as usize - '♔' as usize) % FIGURINE_COUNT)
        }
        Ok(_) | Err(_) => Emblem::Label(label.trim()),
    }
}

/// A piece's colour: the one that the rule file gives its kind, or else its side. Failing both, a promoted wedge is
/// red.
fn colour(model: &Model, piece: Piece) -> Colour {
    let look = &model.look;
    let is_turned_wedge = look.shape == Shape::Wedges && model.pieces[piece.kind.index()].is_turned_over();
    let usual = if is_turned_wedge { RED } else { side_colour(model, piece.side) };
    look.inks[piece.kind.index()].or(look.colours[piece.side.index()]).unwrap_or(usual)
}

/// A side's colour: the one that the rule file gives it, or that it is named after, or the usual one for the shape.
fn side_colour(model: &Model, side: Side) -> Colour {
    let usual = match model.look.shape {
        // A wedge shows its side by pointing, so the name of the side does not colour it.
        Shape::Wedges => return model.look.colours[side.index()].unwrap_or(BLACK),
        Shape::Figures => [WHITE, BLACK],
        Shape::Discs | Shape::Octagons => [RED, BLACK],
    };
    let chosen = |side: Side| {
        let named = NAMED.iter().find(|(name, _)| *name == model.sides[side.index()]);
        model.look.colours[side.index()].or(named.map(|&(_, colour)| colour))
    };
    // With `sides black, white`, the first side has taken the second's usual colour.
    let is_taken = chosen(!side).is_some_and(|theirs| are_alike(theirs, usual[side.index()]));
    chosen(side).unwrap_or(usual[if is_taken { !side } else { side }.index()])
}

fn are_alike(a: Colour, b: Colour) -> bool {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() < LEAST_CONTRAST
}
