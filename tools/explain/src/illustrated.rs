//! The rulebook with pictures of the board and the pieces.
//!
//! Nothing else in `explain` calls the painter, so that the JavaScript package, which has a limit on its size, can
//! leave that out.

use qigen_drawing::picture::{self, Goals};
use qigen_interpreter::Interpreter;
use qigen_page::{Block, Page};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_runtime::{Kind, Piece, Position, Side};

/// The rulebook for HTML or Markdown.
pub fn illustrated(game: &Interpreter) -> Page {
    let model = game.model();
    let reach = Reach::new(model);
    let mut page = super::rulebook(game, Some(start(game)));
    for block in &mut page.0 {
        if let Block::PieceHeading { kind, icons, .. } = block {
            *icons = icons_of(model, &reach, *kind);
        }
    }
    page
}

/// The start position as a picture, with the key to its flags and its FEN.
fn start(game: &Interpreter) -> Vec<Block> {
    let start = Position::new(game.clone());
    let svg = picture::illustration(game.model(), &start);
    let mut blocks = vec![Block::Picture { caption: "The start position".to_owned(), svg }];
    let goals = Goals::new(game.model());
    if Side::BOTH.into_iter().any(|side| !goals.of(side).is_empty()) {
        let [first, second] = &game.model().sides;
        blocks.push(Block::Paragraph(format!(
            "A flag on the left of a square marks a goal for {first}, and one on the right a goal for {second}. The \
             endings say which piece wins there."
        )));
    }
    blocks.push(Block::Paragraph(format!("As a FEN, for programs: `{start}`")));
    blocks
}

/// The icons of a kind, as SVG: one for each side that can ever have it, or for both if neither can.
fn icons_of(model: &Model, reach: &Reach, kind: Kind) -> String {
    let mut sides: Vec<Side> = Side::BOTH.into_iter().filter(|&side| !reach.of(side, kind).is_empty()).collect();
    if sides.is_empty() {
        sides = Side::BOTH.to_vec();
    }
    let mut icons: Vec<String> = sides.into_iter().map(|side| picture::icon(model, Piece::new(side, kind))).collect();
    // The two sides' wedges are mostly the same when upright.
    icons.dedup();
    icons.into_iter().map(|icon| icon + " ").collect()
}
