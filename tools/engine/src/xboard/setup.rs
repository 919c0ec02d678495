//! Teaching XBoard a game that it does not know, with the commands `setup` and `piece`.

use anyhow::{Context, Result, bail, ensure};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Effect, Rearrangement};
use qigen_runtime::internal::Neutral;
use qigen_runtime::{Piece, Position, Side, Variant};

use super::betza::Betza;
use super::pictures::{Pictures, is_second_face};
use super::roles::Roles;

/// The most files that XBoard draws.
const MAX_FILES: usize = 16;
/// How many of those files the two hands take up.
const FILES_OF_HANDS: usize = 4;
/// The longest word that XBoard reads, and so the longest text for a piece's moves.
const MAX_WORD_BYTES: usize = 500;

/// The commands that teach XBoard a game, and what it then knows.
pub struct Setup {
    /// The command `setup`, with its line end.
    pub board: String,
    /// The commands `piece`, each with its line end.
    pub pieces: String,
    pub roles: Roles,
    /// The ranks that XBoard draws. It adds some to a board that is lower than its hands.
    pub ranks: usize,
}

impl Setup {
    /// Fails, with the reason, for a game that XBoard cannot show.
    pub fn new(model: &Model, start: &Position<Variant>) -> Result<Self> {
        check_rules(model)?;
        let grid = model.board.grid;
        let pictures = Pictures::new(model).context("it has too many kinds of piece")?;
        let holdings = pictures.holdings(model);
        ensure!(
            holdings == 0 || grid.files() + FILES_OF_HANDS <= MAX_FILES && holdings <= MAX_FILES,
            "there is no room for the hands beside its board"
        );
        let table = pictures.table(model);
        let size = format!("{}x{}+{holdings}", grid.files(), grid.ranks());
        let parent = parent_variant(model, &pictures);
        Ok(Self {
            board: format!("setup ({table}) {size}_{parent} {}\n", setup_fen(start)),
            pieces: piece_commands(model, pictures.roles)?,
            roles: pictures.roles,
            ranks: grid.ranks().max(holdings),
        })
    }
}

/// The one of XBoard's own games whose habits it is to keep in this one.
fn parent_variant(model: &Model, pictures: &Pictures) -> &'static str {
    if pictures.promotes_late_types(model) {
        // There any type may promote with `+`.
        "chu"
    } else if pictures.holdings(model) == 0 {
        "fairy"
    } else if model.rules.iter().any(|rule| rule.consequences.may_keep()) {
        "crazyhouse"
    } else {
        // There are hands, but a captured piece does not go to them.
        "bughouse"
    }
}

/// The commands that give each kind its moves. A `&` after the letter gives them to both sides.
fn piece_commands(model: &Model, roles: Roles) -> Result<String> {
    let mut commands = String::new();
    for kind in model.kinds() {
        let letter = model.pieces[kind.index()].letter();
        let [first, second] = Side::BOTH.map(|side| Betza::new(model, Piece::new(side, kind), roles).text());
        ensure!(first.len().max(second.len()) <= MAX_WORD_BYTES, "its {} has too many moves", model.kind_name(kind));
        if first == second {
            commands += &format!("piece {letter}& {first}\n");
        } else {
            commands += &format!("piece {letter} {first}\npiece {} {second}\n", letter.to_ascii_lowercase());
        }
    }
    Ok(commands)
}

/// Refuses a game that XBoard cannot show. It moves or drops one piece in each turn, on a plain grid.
fn check_rules(model: &Model) -> Result<()> {
    let grid = model.board.grid;
    ensure!(!grid.is_hexagonal(), "its board is of hexagons");
    ensure!(grid.layers() == 1, "its board has several layers");
    ensure!(!model.has_long_turns, "a turn may have several moves");
    ensure!(model.second_pieces.is_empty(), "a move may put down a second piece");
    ensure!(model.diagram.turn == Side::First, "the second side begins");
    ensure!(model.neutrals.iter().all(|neutral| neutral.letter == Neutral::STAR), "it has pieces of neither side");
    for rearrangement in model.effects().filter_map(Effect::rearrangement) {
        match rearrangement {
            Rearrangement::ToMover | Rearrangement::ToOpponent => bail!("a piece may change sides"),
            Rearrangement::Placement(_) | Rearrangement::Return => bail!("a move may put down a second piece"),
            // Whether XBoard can show these depends on the move.
            Rearrangement::Removal | Rearrangement::Displacement => {}
        }
    }
    for action in model.actions.iter().filter(|action| action.becomes.is_some()) {
        ensure!(!action.drops, "a piece may change as it is dropped");
        let turns_back = is_second_face(model, action.kind) && action.becomes == model.reverse(action.kind);
        ensure!(!turns_back, "a promoted piece may turn back");
    }
    Ok(())
}

/// A start position's FEN, cut down to what XBoard reads.
fn setup_fen(position: &Position<Variant>) -> String {
    let fen = position.to_string();
    let fields: Vec<&str> = fen.split(' ').collect();
    let (placement, written_rights) = (fields[0], fields.get(2));
    // XBoard wants a mark in empty hands.
    let board = placement.replace("[]", "[-]");
    let rights = match written_rights {
        Some(written) if super::moves::has_castling(position.description()) => castling_rights(written),
        _ => "-",
    };
    format!("{board} w {rights} - 0 1")
}

/// A FEN's rights to castle, without the letters of files. XBoard finds the rooks by itself, and reads no file of the
/// second side's.
fn castling_rights(written: &str) -> &str {
    let first_has_some = written.contains(char::is_uppercase);
    let second_has_some = written.contains(char::is_lowercase);
    match (first_has_some, second_has_some) {
        (false, false) => "-",
        _ if written.chars().all(|right| "KQkq".contains(right)) => written,
        (true, false) => "KQ",
        (false, true) => "kq",
        (true, true) => "KQkq",
    }
}
