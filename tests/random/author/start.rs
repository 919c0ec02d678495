//! The start position of a random game, as a FEN.

use super::dice::Dice;
use super::layout::{KING, Layout, Placement, SECOND, Shape, Square, file_letter};

/// How a FEN writes both a hole and a neutral piece.
const STAR: &str = "*";

/// What the game's statements allow its start to hold.
pub struct Allowed {
    /// Whether a side may have more than one royal piece.
    pub second_king: bool,
    /// Whether the game declares the neutral piece `wall`.
    pub neutrals: bool,
    /// Whether the game declares the mark `fresh`, which a FEN writes as castling rights.
    pub marks: bool,
}

/// The text of each square of one layer, by rank and then by file. An empty square has no text.
type Layer = Vec<Vec<String>>;

/// Draws a start position, in which the first side has the layout's army.
pub fn fen(layout: &Layout, allowed: &Allowed, dice: &mut Dice) -> String {
    let is_symmetric = dice.chance(70);
    let second_army = if is_symmetric { layout.army.clone() } else { layout.random_army(dice) };
    let mut armies = [layout.army.clone(), second_army];
    if allowed.second_king {
        for army in &mut armies {
            army.last_mut().unwrap().kind = KING;
        }
    }
    let layers = fill_layers(layout, &armies, allowed, dice);
    let mut fen = layers.iter().map(|layer| layer_text(layout, layer)).collect::<Vec<_>>().join("//");
    if layout.has_hands {
        let letter = &layout.kinds[SECOND].letter;
        fen += &format!("[{letter}{letter}{}]", letter.to_lowercase());
    }
    fen += if dice.chance(85) { " w" } else { " b" };
    if allowed.marks && layout.has_castling {
        // Both rooks of each side may castle. The rights name them by their files.
        let corners = format!("{}a", file_letter(layout.files - 1));
        fen += &format!(" {}{corners}", corners.to_uppercase());
    }
    fen
}

/// The layers that the FEN shows, with the armies, the hole and a few neutral pieces on them.
fn fill_layers(layout: &Layout, armies: &[Vec<Placement>; 2], allowed: &Allowed, dice: &mut Dice) -> Vec<Layer> {
    let count = if layout.shape == Shape::Stacked { 2 } else { 1 };
    let mut layers = vec![vec![vec![String::new(); layout.files]; layout.ranks]; count];
    let mut put = |layer: usize, square: Square, text: &str| layers[layer][square.rank][square.file] = text.to_owned();
    // The armies come later, and take the place of any neutral piece on their squares.
    let neutrals = if allowed.neutrals { dice.roll(0..=3) } else { 0 };
    for _ in 0..neutrals {
        put(0, Square { file: dice.roll(0..=layout.files - 1), rank: dice.roll(1..=layout.ranks - 2) }, STAR);
    }
    if let Some(hole) = layout.hole {
        for layer in 0..count {
            put(layer, hole, STAR);
        }
    }
    for piece in &armies[0] {
        put(0, piece.square, &layout.kinds[piece.kind].letter);
    }
    for piece in &armies[1] {
        put(count - 1, layout.opposite(piece.square), &layout.kinds[piece.kind].letter.to_lowercase());
    }
    layers
}

/// One layer as a FEN writes it, from the top rank down.
fn layer_text(layout: &Layout, layer: &Layer) -> String {
    let mut ranks = Vec::new();
    for (rank, cells) in layer.iter().enumerate().rev() {
        // On a board of hexagons, the outer files do not reach the top ranks.
        let files = (0..layout.files).filter(|&file| rank < layout.height(file));
        let cells: Vec<String> = files.map(|file| cells[file].clone()).collect();
        ranks.push(rank_text(&cells));
    }
    ranks.join("/")
}

/// One rank, with a number for each run of empty squares.
fn rank_text(cells: &[String]) -> String {
    let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty());
    runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() }).collect()
}
