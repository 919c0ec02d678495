//! A position that is being set up piece by piece, and need not be legal yet.

use std::collections::BTreeMap;

use qigen_drawing::picture;
use qigen_rules_dsl::Model;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, FenError, Piece, Position, Side, Square, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::line::Line;
use crate::rules::Rules;
use crate::{Answer, Service};

#[derive(Deserialize)]
pub(crate) struct Question {
    rules: Rules,
    /// The pieces as the page has them. Without this, they are taken from the end of the line.
    arrangement: Option<Arrangement>,
    #[serde(default)]
    line: Line,
    /// Whether the board is drawn from the second side.
    #[serde(default)]
    flipped: bool,
}

/// The pieces on the board and in the hands. Pieces and squares go by their names, so that an arrangement outlasts a
/// change of the rules. Any that the rules then lack are dropped.
#[derive(Deserialize, Serialize)]
struct Arrangement {
    /// The piece on each square, by the square's name.
    board: BTreeMap<String, Token>,
    /// One entry for each piece that is held.
    hands: Vec<Token>,
    /// The index of the side to move.
    turn: usize,
}

/// A piece, by its name.
#[derive(Deserialize, Serialize)]
struct Token {
    name: String,
    /// The index of its side, or `None` for a neutral piece.
    side: Option<usize>,
}

/// The arrangement with its drawing, and either its FEN or why the rules refuse it.
pub(crate) fn answer(service: &Service, question: Question) -> Answer {
    let loaded = service.load(&question.rules)?;
    let variant = loaded.variant();
    let game = variant.description();
    let diagram = match question.arrangement {
        Some(arrangement) => arrangement.diagram(game),
        None => question.line.play(variant.clone())?.position().diagram(),
    };
    // Only the interpreter is sure to bear a position in which a royal piece could be taken.
    let drawn = Position::from_diagram_as_drawn(loaded.interpreter().clone(), &diagram);
    let drawn = drawn.map_err(|error| error.cause().to_owned())?;
    let viewer = if question.flipped { Side::Second } else { Side::First };
    let built = build_position(&variant, &diagram);
    Ok(json!({
        "arrangement": Arrangement::of(game, &diagram),
        "palette": palette(loaded.model(), game),
        "svg": picture::draw(loaded.model(), &drawn, None, viewer),
        "fen": built.as_ref().ok().map(Position::to_string),
        "refusal": built.as_ref().err().map(FenError::cause),
    }))
}

/// The position that a diagram shows, or why it is illegal. It is built as the start position with some squares
/// changed. So a piece that stands where it begins has not moved, and keeps its marks, such as a right to castle.
fn build_position(variant: &Variant, diagram: &Diagram) -> Result<Position<Variant>, FenError> {
    let game = variant.description();
    let start = variant.start();
    let mut builder = start.edit();
    for square in game.squares() {
        let piece = diagram.cells[square.index()];
        let neutral = diagram.extras.neutral_on(game, square).map(|neutral| &*neutral.name);
        if piece == start.piece_at(square) && neutral == start.neutral_at(square) {
            continue;
        }
        match (piece, neutral) {
            (Some(piece), _) => builder.put(square, piece),
            (None, Some(neutral)) => builder.put_neutral(square, neutral),
            (None, None) => builder.remove(square),
        };
    }
    for piece in pieces(game).filter(|&piece| can_be_held(game, piece)) {
        builder.set_in_hand(piece, diagram.extras.hands[piece.kind.index()][piece.side.index()]);
    }
    builder.set_turn(diagram.turn).build()
}

/// Each piece that can be put down, with its drawing.
fn palette(model: &Model, game: &Description) -> Value {
    let of_sides = pieces(game).map(|piece| {
        json!({ "token": Token::of(game, piece), "svg": picture::token(model, piece), "canBeHeld": can_be_held(game, piece) })
    });
    let neutrals = model.neutrals.iter().map(|neutral| {
        let token = Token { name: neutral.name.clone(), side: None };
        json!({ "token": token, "svg": picture::neutral_token(neutral), "canBeHeld": false })
    });
    of_sides.chain(neutrals).collect()
}

fn pieces(game: &Description) -> impl Iterator<Item = Piece> {
    Side::BOTH.into_iter().flat_map(|side| game.kinds().map(move |kind| Piece::new(side, kind)))
}

/// Whether a piece can be in a hand. A hand holds a piece on its first face, and a second face has a `+` before its
/// letter.
fn can_be_held(game: &Description, piece: Piece) -> bool {
    game.has_hands() && !game.letter(piece).starts_with('+')
}

impl Arrangement {
    fn of(game: &Description, diagram: &Diagram) -> Self {
        let token_on = |square: Square| match diagram.cells[square.index()] {
            Some(piece) => Some(Token::of(game, piece)),
            None => Some(Token { name: diagram.extras.neutral_on(game, square)?.name.clone(), side: None }),
        };
        let board = game.squares().into_iter().filter_map(|square| Some((game.grid().name(square), token_on(square)?)));
        let hands = diagram.in_hand().flat_map(|(piece, count)| (0..count).map(move |_| Token::of(game, piece)));
        Self { board: board.collect(), hands: hands.collect(), turn: diagram.turn.index() }
    }

    /// The arrangement under these rules, without the pieces and squares that they lack.
    fn diagram(&self, game: &Description) -> Diagram {
        let mut diagram = Diagram::empty(game);
        diagram.turn = Side::BOTH.get(self.turn).copied().unwrap_or(Side::First);
        for (name, token) in &self.board {
            let Some(square) = game.grid().parse(name).filter(|&square| game.squares().contains(square)) else {
                continue;
            };
            match game.data().neutrals.iter().find(|neutral| neutral.name == token.name) {
                Some(neutral) => diagram.extras.add_neutral(neutral.tag, square),
                None => diagram.cells[square.index()] = token.piece(game),
            }
        }
        let held = self.hands.iter().filter_map(|token| token.piece(game));
        for piece in held.filter(|&piece| can_be_held(game, piece)) {
            let count = &mut diagram.extras.hands[piece.kind.index()][piece.side.index()];
            *count = count.saturating_add(1);
        }
        diagram
    }
}

impl Token {
    fn of(game: &Description, piece: Piece) -> Self {
        Self { name: game.kind_name(piece.kind).to_owned(), side: Some(piece.side.index()) }
    }

    /// The piece of a side that this token names, or `None` if it is neutral or the rules have no such piece.
    fn piece(&self, game: &Description) -> Option<Piece> {
        Some(Piece::new(*Side::BOTH.get(self.side?)?, game.kind(&self.name)?))
    }
}
