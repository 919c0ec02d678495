//! KIF, as Kifu for Windows writes it in UTF-8, without the times of the moves.

use std::fmt::Write;

use qigen_rules_dsl::model::{Sign, Style};
use qigen_runtime::{GameResult, Piece, Position, Side, Variant};

use super::roster::{Fact, TERMINATION, day, is_written_anew};
use crate::finish::Finish;
use crate::marks::Mark;
use crate::replay::{Ply, Step};
use crate::start::{HANDICAP, SIDE_NAMES, handicaps};
use crate::text::{japanese_numeral, widened};
use crate::{Line, MoveCodec, Notation, Record, Replay, printable};

const DECLARATION: &str = "#KIF version=2.0 encoding=UTF-8";
const MOVES_HEADING: &str = "手数----指手---------消費時間--";
const NULL_MOVE: &str = "パス";

/// Its index among the branches.
const MAIN_LINE: usize = 0;

/// The main line, or one variation.
#[derive(Default)]
struct Branch {
    /// The number of its first move.
    first_number: usize,
    /// The comments before its first move.
    preface: Vec<String>,
    moves: Vec<Written>,
}

struct Written {
    text: String,
    comments: Vec<String>,
    /// The variations that stand in for it, as indices of branches.
    variations: Vec<usize>,
}

/// `names_the_game` tells whether a word for a usual start, such as `平手`, means the record's game. An error says why
/// the game cannot be written so.
pub fn write(
    record: &Record,
    replay: &Replay,
    codec: &MoveCodec,
    names_the_game: impl Fn(&str) -> bool,
) -> Result<String, String> {
    let start = replay.line.start();
    let notation = codec.notations().iter().find(|notation| notation.style == Style::Japanese);
    let notation =
        notation.ok_or_else(|| format!("{} has no Japanese notation for KIF", start.description().name()))?;

    let mut text = format!("{DECLARATION}\n");
    let game_name = handicaps().find(|&(name, sfen)| sfen.is_none() && names_the_game(name)).map(|(name, _)| name);
    let handicap = handicap_of(start);
    let side_names = SIDE_NAMES[usize::from(handicap.is_some())];
    write_tags(&mut text, record, side_names);
    if game_name.is_none() {
        writeln!(text, "Variant：{}", start.description().name()).ok();
    }
    if let Some(name) = handicap.or(game_name) {
        writeln!(text, "{HANDICAP}：{name}").ok();
    }
    let is_named = handicap.is_some() || game_name.is_some() && *start == codec.variant().start();
    if !is_named {
        write_diagram(&mut text, start, notation)?;
    }

    writeln!(text, "{MOVES_HEADING}").ok();
    let branches = branches(record, replay, codec, notation)?;
    write_comments(&mut text, &branches[MAIN_LINE].preface);
    write_moves(&mut text, &branches[MAIN_LINE]);
    write_ending(&mut text, record, replay, side_names);
    // A reader hangs each variation on the line before it, so those that branch off later must come first.
    let mut pending: Vec<usize> = variations_last_first(&branches[MAIN_LINE]).collect();
    while let Some(index) = pending.pop() {
        let branch = &branches[index];
        if !branch.moves.is_empty() {
            writeln!(text, "\n変化：{}手", branch.first_number).ok();
            write_moves(&mut text, branch);
        }
        pending.extend(variations_last_first(branch));
    }
    Ok(text)
}

/// A branch's variations in the order for a stack: the one to write first comes last.
fn variations_last_first(branch: &Branch) -> impl Iterator<Item = usize> {
    branch.moves.iter().flat_map(|written| written.variations.iter().rev().copied())
}

/// The name of the handicap that a position is.
fn handicap_of(start: &Position<Variant>) -> Option<&'static str> {
    let is_it = |sfen: &str| Position::from_sfen(start.rules().clone(), sfen).is_ok_and(|position| position == *start);
    handicaps().find(|(_, sfen)| sfen.is_some_and(is_it)).map(|(name, _)| name)
}

fn write_tags(text: &mut String, record: &Record, side_names: [&str; 2]) {
    let mut write = |key: &str, value: &str| {
        if !value.trim().is_empty() {
            writeln!(text, "{key}：{}", printable(value).trim()).ok();
        }
    };
    for fact in Fact::ALL {
        let Some(value) = record.tag(&[fact.kif_key()]).or(fact.of(record)) else { continue };
        match (fact, day(value)) {
            (Fact::FirstPlayer, _) => write(side_names[0], value),
            (Fact::SecondPlayer, _) => write(side_names[1], value),
            (Fact::Date, Some([year, month, day])) if !value.contains(['/', ':']) => {
                write(fact.kif_key(), &format!("{year}/{month:02}/{day:02}"));
            }
            (Fact::Event | Fact::Site | Fact::Date | Fact::Round, _) => write(fact.kif_key(), value),
        }
    }
    let is_told = |key: &str| Fact::is_key(key) || is_written_anew(key) || key.eq_ignore_ascii_case(TERMINATION);
    for (key, value) in &record.tags {
        let key: String = key.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        if is_only_a_tag(&key) && !is_told(&key) {
            write(&key, value);
        }
    }
}

/// Whether a line with this key would not look like a move, a variation, a summary or a part of a diagram.
fn is_only_a_tag(key: &str) -> bool {
    let is_reserved = ["同", "変化", "まで", "手数"].iter().any(|word| key.starts_with(word)) || key.ends_with('駒');
    key.starts_with(char::is_alphabetic) && !is_reserved
}

fn write_diagram(text: &mut String, position: &Position<Variant>, notation: &Notation) -> Result<(), String> {
    let (game, grid) = (position.description(), position.description().grid());
    // A diagram has room for one character, which may not be the first of the piece's words.
    let character = |piece: Piece| {
        let words = notation.words.iter().filter(|(sign, _)| *sign == Sign::Piece(piece.kind));
        let mut words = words.flat_map(|(_, by_side)| &by_side[Side::First.index()]);
        let character = words.find(|word| word.chars().count() == 1 && !word.is_ascii());
        character.ok_or_else(|| format!("the {} has no character for a diagram", game.kind_name(piece.kind)))
    };
    let hand = |side: Side| -> Result<String, String> {
        let mut parts = Vec::new();
        for (piece, count) in position.diagram().in_hand().filter(|(piece, _)| piece.side == side) {
            parts.push(character(piece)?.clone() + &if count > 1 { japanese_numeral(count) } else { String::new() });
        }
        let pieces = if parts.is_empty() { "なし".to_owned() } else { parts.join("\u{3000}") };
        Ok(format!("{}の持駒：{pieces}\n", SIDE_NAMES[0][side.index()]))
    };

    let border = format!("+{}+\n", "---".repeat(grid.files()));
    let file_numbers: String = (1..=grid.files()).rev().map(|number| format!(" {}", widened(number))).collect();
    write!(text, "{} {file_numbers}\n{border}", hand(Side::Second)?).ok();
    for (row, rank) in (1..).zip((0..grid.ranks()).rev()) {
        text.push('|');
        for square in (0..grid.files()).filter_map(|file| grid.square(file, rank)) {
            match position.piece_at(square) {
                Some(piece) => text.extend([if piece.side == Side::First { " " } else { "v" }, character(piece)?]),
                None => text.push_str(" ・"),
            }
        }
        writeln!(text, "|{}", japanese_numeral(row)).ok();
    }
    write!(text, "{border}{}", hand(Side::First)?).ok();
    if position.turn() == Side::Second {
        writeln!(text, "{}番", SIDE_NAMES[0][Side::Second.index()]).ok();
    }
    Ok(())
}

/// The main line, and then every variation.
fn branches(record: &Record, replay: &Replay, codec: &MoveCodec, notation: &Notation) -> Result<Vec<Branch>, String> {
    let mut line = Line::new(replay.line.start().clone());
    let mut branches = vec![Branch { first_number: 1, ..Branch::default() }];
    // The branches that are open, the innermost last.
    let mut open = vec![MAIN_LINE];
    for step in &replay.steps {
        let current = open[open.len() - 1];
        match step {
            Step::Ply(ply) => {
                let text = move_text(&line, *ply, codec, notation)?;
                // A comment that opens a variation must follow its first move, or it would go to the line before.
                let comments =
                    if current == MAIN_LINE { Vec::new() } else { std::mem::take(&mut branches[current].preface) };
                branches[current].moves.push(Written { text, comments, variations: Vec::new() });
                line.play(*ply);
            }
            Step::Comment(text) => branches[current].comment(&record.text[text.clone()]),
            Step::Mark(Mark::Suffix(suffix)) => branches[current].comment(suffix),
            Step::Mark(mark @ Mark::Numbered(_)) => branches[current].comment(&mark.to_string()),
            Step::Open => {
                line.open();
                let index = branches.len();
                branches.push(Branch { first_number: line.length() + 1, ..Branch::default() });
                // One that opens before its own line has a move is an alternative to the same move as that line.
                let holder = open.iter().copied().rfind(|&other| !branches[other].moves.is_empty());
                if let Some(written) = holder.and_then(|holder| branches[holder].moves.last_mut()) {
                    written.variations.push(index);
                }
                open.push(index);
            }
            Step::Close => {
                line.close();
                open.pop();
                // Of a variation whose first move was illegal, only comments are left.
                if branches[current].moves.is_empty() {
                    let (comments, outer) = (branches[current].preface.join(" "), &mut branches[open[open.len() - 1]]);
                    if let Some(written) = outer.moves.last_mut() {
                        written.variations.retain(|&index| index != current);
                    }
                    outer.comment(&format!("({comments})"));
                }
            }
        }
    }
    Ok(branches)
}

fn move_text(line: &Line, ply: Ply, codec: &MoveCodec, notation: &Notation) -> Result<String, String> {
    let Ply::Move(mv) = ply else { return Ok(NULL_MOVE.to_owned()) };
    let text = codec.write_with_origin(line.position(), line.last_target(), mv, notation);
    text.ok_or_else(|| format!("KIF has no way to write the move {}", line.position().spell(mv)))
}

impl Branch {
    fn comment(&mut self, text: &str) {
        let comments = self.moves.last_mut().map_or(&mut self.preface, |written| &mut written.comments);
        comments.extend(text.trim_end().split('\n').map(|line| printable(line).trim_end().to_owned()));
    }
}

fn write_moves(text: &mut String, branch: &Branch) {
    for (number, written) in (branch.first_number..).zip(&branch.moves) {
        let fork = if written.variations.is_empty() { "" } else { " +" };
        writeln!(text, "{number:4} {}{fork}", written.text).ok();
        write_comments(text, &written.comments);
    }
}

fn write_comments(text: &mut String, comments: &[String]) {
    comments.iter().for_each(|comment| _ = writeln!(text, "*{comment}"));
}

fn write_ending(text: &mut String, record: &Record, replay: &Replay, side_names: [&str; 2]) {
    let (plies, position) = (replay.line.length(), replay.line.position());
    let results = [GameResult::Win(Side::First), GameResult::Win(Side::Second), GameResult::Draw];
    let result = results.into_iter().find(|result| Some(result.to_string()) == replay.recorded);
    // The record's own word may be for the other side, once a foul has been left out.
    let said = record.finish.or_else(|| Finish::of_termination(record.tag(&[TERMINATION])?));
    let fouls = [Finish::LosesByFoul, Finish::WinsByFoul].into_iter().filter(|_| said.is_some_and(Finish::is_foul));
    let fitting = said.into_iter().chain(fouls).find(|finish| finish.result(position.turn()) == result);
    let finish = fitting.or_else(|| likeliest_finish(&replay.line, result?));
    if let Some(finish) = finish {
        writeln!(text, "{:4} {}", plies + 1, finish.kif_word()).ok();
    }
    match (result, finish) {
        (Some(GameResult::Win(winner)), _) => {
            writeln!(text, "まで{plies}手で{}の勝ち", side_names[winner.index()]).ok()
        }
        (_, Some(finish)) => writeln!(text, "まで{plies}手で{}", finish.kif_word()).ok(),
        (_, None) => None,
    };
}

/// For a game that does not say how it ended. KIF has no word for a side that resigns when it is not to move.
fn likeliest_finish(line: &Line, result: GameResult) -> Option<Finish> {
    let position = line.position();
    let is_claimed = line.outcome().is_some_and(|outcome| outcome.result() == result);
    match result {
        GameResult::Win(winner) if winner == position.turn() && line.is_repetition() => {
            is_claimed.then_some(Finish::WinsByFoul)
        }
        GameResult::Win(winner) if winner == position.turn() => is_claimed.then_some(Finish::WinsByDeclaration),
        GameResult::Win(_) if position.count_moves() == 0 => Some(Finish::IsMated),
        GameResult::Win(_) => Some(Finish::Resigns),
        _ if line.is_repetition() => Some(Finish::Repetition),
        _ => Some(Finish::Drawn),
    }
}
