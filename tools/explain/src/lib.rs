//! A variant's resolved rulebook, in plain English.
//!
//! [`explain`] and [`illustrated()`] give the whole rulebook, [`excerpt`] single entries of it, and [`why`] the grounds
//! on which one move is allowed or refused. All of them tell the resolved model, and so what the rules really do.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod excerpt;
mod illustrated;
mod judging;
mod moves;
mod pieces;
mod primer;
mod terms;
pub mod why;

use qigen_drawing::board::{Ink, draw};
use qigen_interpreter::Interpreter;
use qigen_page::{Block, Item, Page};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Board;
use qigen_runtime::{Position, SquareSet};
use qigen_text::enumeration;

pub use self::illustrated::illustrated;
pub use self::judging::{after_sentences, ending, hopeless, prohibition};
pub use self::moves::sentences;

/// The rulebook, with the start position as text.
pub fn explain(game: &Interpreter) -> Page {
    rulebook(game, None)
}

/// All sections of the rulebook, in order. A `picture` shows the start position in place of the text.
fn rulebook(game: &Interpreter, picture: Option<Vec<Block>>) -> Page {
    let model = game.model();
    let primer = primer::points(model).into_iter().map(Item::from).collect();
    let sections = [
        opening(model),
        board(game, picture),
        vec![Block::Heading(2, "How to read the rules".to_owned()), Block::List(primer)],
        terms::terms(model),
        pieces::pieces(model),
        judging::afters(model),
        judging::legality(model),
        judging::endings(model),
    ];
    Page(sections.into_iter().flatten().collect())
}

fn opening(model: &Model) -> Vec<Block> {
    let title = model.title.clone().unwrap_or_else(|| model.name.text.clone());
    let parent =
        model.ancestors.first().map(|parent| format!("It is based on `{parent}`. All its rules are told here."));
    vec![Block::Heading(1, title), Block::Quotation(model.about.clone()), Block::Paragraph(parent.unwrap_or_default())]
}

/// The section "Board": its size and shape, the sides, the start position and any choice of setup.
fn board(game: &Interpreter, picture: Option<Vec<Block>>) -> Vec<Block> {
    let model = game.model();
    let board = model.board;
    let [first, second] = &model.sides;
    let start = Position::new(game.clone());
    let mover = &model.sides[start.turn().index()];
    let key = if picture.is_some() { String::new() } else { format!(", with {first} in round brackets") };
    let introduction = format!(
        "{} {}The side at the bottom is {first}, the other is {second}, and {mover} moves first. \
         The game begins so{key}:",
        size(&board),
        shape(&board),
    );
    let as_text = || format!("{}\nAs a FEN, for programs: {start}\n", draw(&start, Ink::Plain));
    let mut blocks = vec![Block::Heading(2, "Board".to_owned()), Block::Paragraph(introduction)];
    blocks.extend(picture.unwrap_or_else(|| vec![Block::Verbatim(as_text())]));
    for step in &model.setups {
        let choices = enumeration(step.choices.iter().map(|choice| format!("`{}`", choice.name)), "or");
        let swapped: SquareSet = step.choices.iter().flat_map(|choice| &choice.swaps).flatten().copied().collect();
        let squares = enumeration(swapped.into_iter().map(|square| board.grid.name(square)), "and");
        let side = &model.sides[step.side.index()];
        blocks.push(Block::Paragraph(format!(
            "Before the first move, {side} chooses what stands on {squares}: {choices}."
        )));
    }
    blocks
}

/// The sentence on a board's files, ranks and holes.
fn size(board: &Board) -> String {
    let cells = if board.points {
        "points, which the rules call squares"
    } else if board.grid.is_hexagonal() {
        "hexagons, which the rules call squares"
    } else {
        "squares"
    };
    let holes = match board.holes().len() {
        0 => String::new(),
        1 => ", less a hole, which stops a slide".to_owned(),
        count => format!(", less {count} holes, which stop a slide"),
    };
    format!("The board has {} files and {} ranks of {cells}{holes}.", board.grid.files(), board.grid.ranks())
}

/// The sentences on what is unusual in a board, each with a space after it.
fn shape(board: &Board) -> String {
    let grid = board.grid;
    let layers = format!(
        "It has {} such layers, from layer 1 (A) up. A move stays on its layer unless its rule says so. ",
        grid.layers()
    );
    let [joins_files, joins_ranks] = board.joined;
    let sentences = [
        (
            grid.is_hexagonal(),
            "Only the middle file has all the ranks, and no file is called j. An orthogonal step crosses an edge, and a \
             diagonal one goes through a corner. ",
        ),
        (joins_files, "The first file is joined to the last, so a move may go round, but castling does not. "),
        (joins_ranks, "The first rank is joined to the last, so a move may go round. "),
        (grid.layers() > 1, &*layers),
        (grid.layers() > 1 && !grid.is_overlaid(), "The second side counts the layers from the top. "),
    ];
    sentences.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, sentence)| sentence).collect()
}
