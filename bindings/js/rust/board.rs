//! The state behind `src/board.ts`.
//!
//! A move is a text in coordinates, a list of moves is one text with spaces, and a notation is its number.

use qigen_fairy::{Board, FenStyle, Notation};
use qigen_library::internal::{MoveNumbers, result_text};
use qigen_runtime::Side;
use wasm_bindgen::prelude::*;

use crate::{Result, variant_called};

#[wasm_bindgen]
pub struct NativeBoard(Board);

/// As in ffish.js, the first side is `true`.
fn side(is_first: bool) -> Side {
    if is_first { Side::First } else { Side::Second }
}

fn notation(number: i32) -> Result<Notation> {
    Ok(Notation::numbered(number.into())?)
}

#[wasm_bindgen]
impl NativeBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(variant: &str, fen: &str, is_960: bool) -> Result<Self> {
        Ok(Self(Board::new(variant_called(variant)?, fen, is_960)?))
    }

    pub fn set_fen(&mut self, fen: &str) -> Result<()> {
        self.0 = Board::new(self.0.variant().clone(), fen, self.0.is_960())?;
        Ok(())
    }

    pub fn variant(&self) -> String {
        self.0.variant().name().to_owned()
    }

    pub fn is_960(&self) -> bool {
        self.0.is_960()
    }

    pub fn legal_moves(&self) -> Result<String> {
        Ok(self.0.spell_all(self.0.legal_moves()?))
    }

    pub fn legal_moves_san(&self) -> Result<String> {
        Ok(self.0.write_legal_moves(Notation::San)?.join(" "))
    }

    pub fn count_moves(&self) -> Result<usize> {
        Ok(self.0.legal_moves()?.len())
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        Ok(self.0.push_text(text)?)
    }

    // Plays a move that is written in a notation.
    pub fn push_written(&mut self, text: &str, notation_number: i32) -> Result<()> {
        let mv = self.0.read(text, notation(notation_number)?)?;
        Ok(self.0.push(mv)?)
    }

    // Returns whether there was a move to take back.
    pub fn pop(&mut self) -> bool {
        self.0.pop().is_some()
    }

    pub fn fen(&self, shows_promoted: bool, count_started: i32) -> String {
        self.0.fen(FenStyle { is_sfen: false, shows_promoted, count_started })
    }

    pub fn write(&self, text: &str, notation_number: i32) -> Result<String> {
        let mv = self.0.parse(text)?;
        Ok(self.0.write(mv, notation(notation_number)?)?)
    }

    pub fn write_line(&self, texts: &str, notation_number: i32, is_numbered: bool) -> Result<String> {
        let numbers = if is_numbered { MoveNumbers::Written } else { MoveNumbers::Omitted };
        Ok(self.0.write_line(texts.split_whitespace(), notation(notation_number)?, numbers)?.join(" "))
    }

    // Returns whether the first side is to move.
    pub fn turn(&self) -> bool {
        self.0.position().turn() == Side::First
    }

    pub fn move_number(&self) -> u32 {
        self.0.position().move_number()
    }

    pub fn halfmove_clock(&self) -> u32 {
        self.0.position().halfmove_clock()
    }

    // An `i64` would reach JavaScript as a `BigInt`.
    pub fn game_ply(&self) -> f64 {
        self.0.game_ply() as f64
    }

    pub fn lacks_material(&self, is_first: bool) -> Result<bool> {
        Ok(self.0.lacks_material(side(is_first))?)
    }

    pub fn is_over(&self, claims_draw: bool) -> Result<bool> {
        Ok(self.0.is_over(claims_draw)?)
    }

    pub fn result(&self, claims_draw: bool) -> Result<String> {
        Ok(result_text(self.0.result(claims_draw)?))
    }

    pub fn checked_pieces(&self) -> Result<String> {
        Ok(self.0.checked_pieces()?)
    }

    pub fn is_check(&self) -> Result<bool> {
        Ok(self.0.is_check()?)
    }

    pub fn is_bikjang(&self) -> bool {
        self.0.is_bikjang()
    }

    pub fn is_capture(&self, text: &str) -> Result<bool> {
        Ok(self.0.is_capture(text)?)
    }

    pub fn move_stack(&self) -> String {
        self.0.spell_all(self.0.moves())
    }

    pub fn pocket(&self, is_first: bool) -> String {
        self.0.pocket(side(is_first))
    }

    pub fn compact_text(&self) -> String {
        self.0.compact_text()
    }

    pub fn verbose_text(&self) -> Result<String> {
        Ok(self.0.verbose_text()?)
    }
}
