//! A variant's resolved rulebook, in plain English.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod excerpt;
mod illustrated;
mod judging;
mod moves;
mod pieces;
mod primer;
pub mod why;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::{Body, Definition, MarkDuration};
use qigen_rules_dsl::english::{English, Head, Phrase};
use qigen_rules_dsl::model::{Alias, Board, Condition, Number, Value, Zone};
use qigen_runtime::internal::Who;
use qigen_runtime::{Position, SquareSet};
use qigen_text::enumeration;

pub use self::illustrated::illustrated;
pub use self::judging::{after_sentences, ending, hopeless, prohibition};
pub use self::moves::sentences;
use qigen_drawing::diagram::Diagram;
use qigen_page::Page;
use qigen_page::{Block, Item};

/// The rulebook, with the start position as text.
pub fn explain(game: &Interpreter) -> Page {
    rulebook(game, None)
}

/// `picture` shows the start position in place of the text.
fn rulebook(game: &Interpreter, picture: Option<Vec<Block>>) -> Page {
    let model = game.model();
    let primer = primer::points(model).into_iter().map(Item::from).collect();
    let sections = [
        opening(model),
        board(game, picture),
        vec![Block::Heading(2, "How to read the rules".to_owned()), Block::List(primer)],
        terms(model),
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

fn board(game: &Interpreter, picture: Option<Vec<Block>>) -> Vec<Block> {
    let (model, start) = (game.model(), Position::new(game.clone()));
    let (board, [first, second]) = (model.board, &model.sides);
    let holes = board.holes().len();
    let key = if picture.is_some() { String::new() } else { format!(", with {first} in round brackets") };
    let size = format!(
        "The board has {} files and {} ranks of {}{}. {}The side at the bottom is {first}, the other is {second}, and {} moves first. The game begins so{key}:",
        board.grid.files(),
        board.grid.ranks(),
        match (board.points, board.grid.is_hexagonal()) {
            (true, _) => "points, which the rules call squares",
            (_, true) => "hexagons, which the rules call squares",
            (false, false) => "squares",
        },
        match holes {
            0 => String::new(),
            1 => ", less a hole, which stops a slide".to_owned(),
            _ => format!(", less {holes} holes, which stop a slide"),
        },
        shape(&board),
        model.sides[start.turn().index()],
    );
    let as_text = || format!("{}\nAs a FEN, for programs: {start}\n", qigen_drawing::board::draw(&start, false));
    let mut blocks = vec![Block::Heading(2, "Board".to_owned()), Block::Paragraph(size)];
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

/// The sentences on what is unusual in a board, each with a space after it.
fn shape(board: &Board) -> String {
    let grid = board.grid;
    let layers = format!(
        "It has {} such layers, from layer 1 (A) up. A move stays on its layer unless its rule says so. ",
        grid.layers()
    );
    let sentences = [
        (
            grid.is_hexagonal(),
            "Only the middle file has all the ranks, and no file is called j. An orthogonal step crosses an edge, and a \
             diagonal one goes through a corner. ",
        ),
        (board.joined[0], "The first file is joined to the last, so a move may go round, but castling does not. "),
        (board.joined[1], "The first rank is joined to the last, so a move may go round. "),
        (grid.layers() > 1, &*layers),
        (grid.layers() > 1 && !grid.is_overlaid(), "The second side counts the layers from the top. "),
    ];
    sentences.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, sentence)| sentence).collect()
}

/// The names that the rules use.
fn terms(model: &Model) -> Vec<Block> {
    let items: Vec<Item> = model.definitions.iter().filter_map(|definition| term(model, definition)).collect();
    let diagrams = model.definitions.iter().filter_map(|definition| {
        let Zone::Fixed([squares, _]) = own_alias(model, definition)?.zone()? else { return None };
        Some(Diagram::of_zone(model.board, definition.name.text.clone(), *squares))
    });
    if items.is_empty() {
        return Vec::new();
    }
    vec![Block::Heading(2, "Terms".to_owned()), Block::List(items), Block::Diagrams(diagrams.collect())]
}

fn own_alias<'a>(model: &'a Model, definition: &Definition) -> Option<&'a Alias> {
    model.aliases.iter().find(|alias| alias.name == definition.name.text && alias.view == Who::Own)
}

fn term(model: &Model, definition: &Definition) -> Option<Item> {
    // Its own name is left out, or it would be told by that.
    let english = English::of_statement(model, definition.name.span.after().to(definition.span));
    let meaning: Phrase = match (&definition.body, own_alias(model, definition).map(|alias| &alias.value)) {
        // The rules give the number itself.
        (_, Some(Value::Number(Number::Fixed(_)))) => return None,
        // It is told with the endings.
        (Body::Tiebreak(_), _) => return None,
        // The rules name such pieces themselves.
        (_, Some(Value::Zone(zone))) if english.is_only_of_pieces(zone) => return None,
        (_, Some(Value::Zone(Zone::Fixed(squares)))) => format!("is {}", english.squares(squares)).into(),
        (_, Some(Value::Zone(zone))) => english.predicate(zone, Head::Square, true).after("is every square that"),
        (_, Some(Value::Condition(condition))) => english.statement(condition, true).after(if condition.is_mutual() {
            "holds if"
        } else {
            "holds for you if"
        }),
        (_, Some(Value::Number(number))) => english.number(number).after("is"),
        (Body::Lines(lines), _) => {
            let lines = lines.iter().map(|line| line.iter().map(|word| &*word.text).collect::<Vec<_>>().join("-"));
            format!("are the lines {}", enumeration(lines, "and")).into()
        }
        (Body::Mark(MarkDuration::OnePly), _) => {
            let end = if model.has_long_turns { "the first move of the next turn" } else { "the next move" };
            format!("is a mark that a move may put on squares. It is gone once {end} is made").into()
        }
        (Body::Mark(MarkDuration::UntilMoved), _) => {
            let marked = model.diagram.extras.labelled(model.label(&definition.name.text)?);
            let squares = enumeration(marked.into_iter().map(|square| model.board.grid.name(square)), "and");
            let bearers = if marked.is_empty() {
                "no piece has it".to_owned()
            } else {
                format!("the pieces on {squares} have it")
            };
            format!("is a mark on a piece, until that moves or is captured. At the start {bearers}").into()
        }
        (Body::Counter(_), _) => {
            let index = model.counters.iter().position(|(name, _)| *name == definition.name.text)?;
            let start = match model.diagram.extras.counters[index] {
                [ours, theirs] if ours != theirs => {
                    format!("{ours} for {}, and {theirs} for {}", model.sides[0], model.sides[1])
                }
                [both, _] => both.to_string(),
            };
            format!("is a number that each side keeps. It begins at {start}, and never falls below 0").into()
        }
        (Body::Shared(_), _) => "is a number that both sides share, and begins at 0".into(),
        (Body::Neutral { .. }, _) => {
            let letter = &model.neutrals.iter().find(|neutral| neutral.name == definition.name.text)?.letter;
            format!("is a piece of neither side, `{letter}` in a FEN. It blocks, may be hopped, and no piece may arrive on it").into()
        }
        (Body::Shuffle { .. }, _) => {
            let shuffle = model.shuffle.as_ref()?;
            let squares = shuffle.squares[0].1.iter().map(|&square| model.board.grid.name(square));
            let alike = if shuffle.squares.len() > 1 { ", the same for both sides" } else { "" };
            let freedom = format!("lets the pieces on {} begin in any order{alike}", enumeration(squares, "and"));
            if shuffle.condition == Condition::Always(true) {
                freedom.into()
            } else {
                english.statement(&shuffle.condition, true).after(freedom + ", so long as")
            }
        }
        // These are told in other parts of the rulebook, or where they are used.
        (
            Body::Zone(_)
            | Body::Direction(_)
            | Body::Condition(_)
            | Body::Number(_)
            | Body::Boundary(_)
            | Body::Setup { .. }
            | Body::After(..)
            | Body::Forbid(_)
            | Body::Compel(_)
            | Body::Hopeless(_)
            | Body::Ending(_)
            | Body::Threat { .. },
            None,
        ) => return None,
    };
    Some(Item::of_sentence(&meaning.after(format!("`{}`", definition.name.text))))
}
