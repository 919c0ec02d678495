//! Teaching XBoard a game that it does not know, with the commands `setup` and `piece`.

use anyhow::{Context, Result, bail, ensure};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Effect;
use qigen_runtime::{Piece, Position, Side, Variant};

use super::betza::Betza;
use super::pictures::{Pictures, Roles, is_second_face};

/// The most files that XBoard draws, and how many of those the hands take up.
const MAX_FILES: usize = 16;
const FILES_OF_HANDS: usize = 4;
/// XBoard reads no longer word.
const MAX_WORD_BYTES: usize = 500;

pub struct Setup {
    /// The command `setup`, with its line end.
    pub board: String,
    /// The commands `piece`, likewise.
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
        // The parent is the game of XBoard's whose habits it keeps. In chu shogi any type may promote with `+`, and in
        // bughouse a captured piece does not go to the hand.
        let keeps = model.rules.iter().any(|rule| rule.consequences.may_keep());
        let parent = match (holdings, keeps) {
            _ if pictures.promotes_late_types(model) => "chu",
            (0, _) => "fairy",
            (_, true) => "crazyhouse",
            (_, false) => "bughouse",
        };
        let (files, ranks) = (grid.files(), grid.ranks());
        let board = format!("setup ({}) {files}x{ranks}+{holdings}_{parent} {}\n", pictures.table(model), fen(start));
        let mut pieces = String::new();
        for kind in model.kinds() {
            let letter = &model.pieces[kind.index()].letters[0];
            let [first, second] =
                Side::BOTH.map(|side| Betza::new(model, Piece::new(side, kind), pictures.roles).text());
            ensure!(
                first.len().max(second.len()) <= MAX_WORD_BYTES,
                "its {} has too many moves",
                model.kind_name(kind)
            );
            pieces += &if first == second {
                format!("piece {letter}& {first}\n")
            } else {
                format!("piece {letter} {first}\npiece {} {second}\n", letter.to_ascii_lowercase())
            };
        }
        Ok(Self { board, pieces, roles: pictures.roles, ranks: ranks.max(holdings) })
    }
}

/// XBoard moves or drops one piece in each turn, on a plain grid.
fn check_rules(model: &Model) -> Result<()> {
    let grid = model.board.grid;
    ensure!(!grid.is_hexagonal(), "its board is of hexagons");
    ensure!(grid.layers() == 1, "its board has several layers");
    ensure!(!model.has_long_turns, "a turn may have several moves");
    ensure!(model.second_pieces.is_empty(), "a move may put down a second piece");
    ensure!(model.diagram.turn == Side::First, "the second side begins");
    ensure!(model.neutrals.iter().all(|neutral| neutral.letter == "*"), "it has pieces of neither side");
    for effect in model.effects() {
        match effect {
            Effect::Converts(_) | Effect::Gives(_) => bail!("a piece may change sides"),
            Effect::Places(..) | Effect::Returns(_) => bail!("a move may put down a second piece"),
            // Whether XBoard can show these depends on the move.
            Effect::Removes(_)
            | Effect::Sends(..)
            | Effect::Marks(..)
            | Effect::Unmarks(..)
            | Effect::Sets(..)
            | Effect::MovesAgain
            | Effect::ByVictim(_) => {}
        }
    }
    for action in model.actions.iter().filter(|action| action.becomes.is_some()) {
        ensure!(!action.drops, "a piece may change as it is dropped");
        let turns_back = is_second_face(model, action.kind) && action.becomes == model.reverse(action.kind);
        ensure!(!turns_back, "a promoted piece may turn back");
    }
    Ok(())
}

/// A FEN with no more than XBoard reads.
fn fen(position: &Position<Variant>) -> String {
    let fen = position.to_string();
    let mut fields = fen.split(' ');
    let board = fields.next().unwrap_or_default().replace("[]", "[-]");
    // XBoard finds the rooks by itself, and reads no file of the second side's.
    let castles = !position.description().data().stores.pairings.is_empty();
    let written = fields.nth(1).filter(|_| castles).unwrap_or_default();
    let rights = match (written.contains(char::is_uppercase), written.contains(char::is_lowercase)) {
        (false, false) => "-",
        _ if written.chars().all(|right| "KQkq".contains(right)) => written,
        (true, false) => "KQ",
        (false, true) => "kq",
        (true, true) => "KQkq",
    };
    format!("{board} w {rights} - 0 1")
}
