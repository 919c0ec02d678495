//! The names that a game defines for its rules to use: zones, conditions, numbers, marks and the like.

use qigen_drawing::diagram::Diagram;
use qigen_page::{Block, Item};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::{Body, Definition, MarkDuration};
use qigen_rules_dsl::english::{English, Head, Phrase};
use qigen_rules_dsl::model::{Alias, Condition, Number, Value, Zone};
use qigen_runtime::internal::Who;
use qigen_text::enumeration;

/// The section "Terms", with a diagram of each fixed zone. It is empty if there is no term to tell.
pub(super) fn terms(model: &Model) -> Vec<Block> {
    let items: Vec<Item> = model.definitions.iter().filter_map(|definition| term(model, definition)).collect();
    let diagrams = model.definitions.iter().filter_map(|definition| {
        // The rulebook tells squares for the first side.
        let Zone::Fixed([squares, _]) = own_alias(model, definition)?.zone()? else { return None };
        Some(Diagram::of_zone(model.board, definition.name.text.clone(), *squares))
    });
    if items.is_empty() {
        return Vec::new();
    }
    vec![Block::Heading(2, "Terms".to_owned()), Block::List(items), Block::Diagrams(diagrams.collect())]
}

/// What a definition stands for from the side of "you". It is `None` unless that is a zone, a condition or a number.
pub(super) fn own_alias<'a>(model: &'a Model, definition: &Definition) -> Option<&'a Alias> {
    model.aliases.iter().find(|alias| alias.name == definition.name.text && alias.view == Who::Own)
}

/// The entry of one definition, or `None` if the rulebook tells it elsewhere.
pub(super) fn term(model: &Model, definition: &Definition) -> Option<Item> {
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
        (_, Some(Value::Condition(condition))) => {
            let opening = if condition.is_mutual() { "holds if" } else { "holds for you if" };
            english.statement(condition, true).after(opening)
        }
        (_, Some(Value::Number(number))) => english.number(number).after("is"),
        (Body::Lines(lines), _) => {
            let lines = lines.iter().map(|line| line.iter().map(|word| &*word.text).collect::<Vec<_>>().join("-"));
            format!("are the lines {}", enumeration(lines, "and")).into()
        }
        (Body::Mark(MarkDuration::OnePly), _) => {
            let end = if model.has_long_turns { "the first move of the next turn" } else { "the next move" };
            format!("is a mark that a move may put on squares. It is gone once {end} is made").into()
        }
        (Body::Mark(_), _) => lasting_mark(model, &definition.name.text)?,
        (Body::Counter(_), _) => counter(model, &definition.name.text)?,
        (Body::Shared(_), _) => "is a number that both sides share, and begins at 0".into(),
        (Body::Neutral { .. }, _) => {
            let letter = &model.neutrals.iter().find(|neutral| neutral.name == definition.name.text)?.letter;
            format!("is a piece of neither side, `{letter}` in a FEN. It blocks, may be hopped, and no piece may arrive on it").into()
        }
        (Body::Shuffle { .. }, _) => shuffle(model, &english)?,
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

/// The meaning of a mark that stays on its piece, with the pieces that begin with it.
fn lasting_mark(model: &Model, name: &str) -> Option<Phrase> {
    let marked = model.diagram.extras.labelled(model.label(name)?);
    let squares = enumeration(marked.into_iter().map(|square| model.board.grid.name(square)), "and");
    let bearers =
        if marked.is_empty() { "no piece has it".to_owned() } else { format!("the pieces on {squares} have it") };
    Some(format!("is a mark on a piece, until that moves or is captured. At the start {bearers}").into())
}

/// The meaning of a counter that each side keeps, with its first values.
fn counter(model: &Model, name: &str) -> Option<Phrase> {
    let index = model.counters.iter().position(|(other, _)| other == name)?;
    let [first, second] = model.diagram.extras.counters[index];
    let start = if first == second {
        first.to_string()
    } else {
        let [first_side, second_side] = &model.sides;
        format!("{first} for {first_side}, and {second} for {second_side}")
    };
    Some(format!("is a number that each side keeps. It begins at {start}, and never falls below 0").into())
}

/// The meaning of the game's shuffle: which pieces may begin in any order, and on what condition.
fn shuffle(model: &Model, english: &English) -> Option<Phrase> {
    let shuffle = model.shuffle.as_ref()?;
    // If both sides take part, the second copies the order of the first, so one side's squares are enough.
    let (_, squares) = &shuffle.squares[0];
    let squares = enumeration(squares.iter().map(|&square| model.board.grid.name(square)), "and");
    let alike = if shuffle.squares.len() > 1 { ", the same for both sides" } else { "" };
    let freedom = format!("lets the pieces on {squares} begin in any order{alike}");
    if shuffle.condition == Condition::Always(true) {
        return Some(freedom.into());
    }
    Some(english.statement(&shuffle.condition, true).after(freedom + ", so long as"))
}
