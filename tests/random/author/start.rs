//! The start position of a random game, as a FEN.

use super::dice::Dice;
use super::layout::{KING, Layout, SECOND, Shape, Square, file_letter};

/// How a FEN writes both a hole and a neutral piece.
const STAR: &str = "*";

/// What the game's statements allow its start to hold.
pub struct Allowed {
    pub second_king: bool,
    pub neutrals: bool,
    pub marks: bool,
}

pub fn fen(layout: &Layout, allowed: &Allowed, dice: &mut Dice) -> String {
    let is_symmetric = dice.chance(70);
    let mut armies = [layout.army.clone(), if is_symmetric { layout.army.clone() } else { layout.random_army(dice) }];
    if allowed.second_king {
        for army in &mut armies {
            army.last_mut().unwrap().1 = KING;
        }
    }
    let mut fen = board(layout, &armies, allowed, dice);
    if layout.has_hands {
        let letter = &layout.kinds[SECOND].letter;
        fen += &format!("[{letter}{letter}{}]", letter.to_lowercase());
    }
    fen += if dice.chance(85) { " w" } else { " b" };
    if allowed.marks && layout.has_castling {
        let corners = format!("{}a", file_letter(layout.files - 1));
        fen += &format!(" {}{corners}", corners.to_uppercase());
    }
    fen
}

fn board(layout: &Layout, armies: &[Vec<(Square, usize)>; 2], allowed: &Allowed, dice: &mut Dice) -> String {
    let count = if layout.shape == Shape::Stacked { 2 } else { 1 };
    let mut layers = vec![vec![vec![String::new(); layout.files]; layout.ranks]; count];
    let mut put = |layer: usize, square: Square, text: &str| layers[layer][square.rank][square.file] = text.to_owned();
    // The pieces come later, and take the place of any neutral one on their squares.
    let neutrals = if allowed.neutrals { dice.roll(0..=3) } else { 0 };
    for _ in 0..neutrals {
        put(0, Square { file: dice.roll(0..=layout.files - 1), rank: dice.roll(1..=layout.ranks - 2) }, STAR);
    }
    if let Some(hole) = layout.hole {
        (0..count).for_each(|layer| put(layer, hole, STAR));
    }
    for &(square, kind) in &armies[0] {
        put(0, square, &layout.kinds[kind].letter);
    }
    for &(square, kind) in &armies[1] {
        put(count - 1, layout.opposite(square), &layout.kinds[kind].letter.to_lowercase());
    }
    let written = |(rank, cells): (usize, &Vec<String>)| {
        let files = (0..layout.files).filter(|&file| rank < layout.height(file));
        row(&files.map(|file| cells[file].clone()).collect::<Vec<_>>())
    };
    let layer = |rows: &Vec<Vec<String>>| rows.iter().enumerate().rev().map(written).collect::<Vec<_>>().join("/");
    layers.iter().map(layer).collect::<Vec<_>>().join("//")
}

/// One rank, with a number for each run of empty squares.
fn row(cells: &[String]) -> String {
    let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty());
    runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() }).collect()
}
