//! `serde` for the types that are not stored field by field.
//!
//! A position is its FEN, a result is as PGN writes it, and a game is its first FEN with its moves as coordinates.
//! Those keep their meaning in every release, which the bits of a [`Move`](crate::Move) do not.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Game, GameResult, Position, Rules, Side, Square, SquareSet};
use qigen_text::excerpt;

impl Serialize for SquareSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need to know the length of a sequence before its first item.
        Vec::from_iter(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SquareSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Square>::deserialize(deserializer)?.into_iter().collect())
    }
}

impl Serialize for GameResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for GameResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let whole_results = [Self::Win(Side::First), Self::Win(Side::Second), Self::Draw, Self::Referred];
        let mut candidates = whole_results.into_iter().chain(read_split_point(&text));
        let result = candidates.find(|result| result.to_string() == text);
        result.ok_or_else(|| D::Error::custom(format!("`{}` is no result, such as `1-0`", excerpt(&text))))
    }
}

/// The split point that a text such as `3/4-1/4` begins with. The caller checks the rest of the text.
fn read_split_point(text: &str) -> Option<GameResult> {
    let (first_share, _) = text.split_once('-')?;
    let (first, whole) = first_share.split_once('/')?;
    let (first, whole): (u8, u8) = (first.parse().ok()?, whole.parse().ok()?);
    // No game gives `2/4-2/4`, which as a split point would not be equal to a draw.
    let is_in_lowest_terms = (2..=first).all(|factor| first % factor != 0 || whole % factor != 0);
    (0 < first && first < whole && is_in_lowest_terms).then_some(GameResult::Split { first, whole })
}

impl<R: Rules> Serialize for Position<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, R: Rules + Default> Deserialize<'de> for Position<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A game as it is stored. The names of its fields are a stored format.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct StoredGame {
    fen: String,
    moves: Vec<String>,
}

impl<R: Rules> Serialize for Game<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = self.position_at(0).unwrap_or(self.position());
        StoredGame { fen: first.to_string(), moves: self.spelt_moves() }.serialize(serializer)
    }
}

impl<'de, R: Rules + Default> Deserialize<'de> for Game<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { fen, moves } = StoredGame::deserialize(deserializer)?;
        let mut game = Self::new(fen.parse().map_err(D::Error::custom)?);
        for (number, text) in (1..).zip(moves) {
            game.play_text(&text).map_err(|error| D::Error::custom(format!("move {number}: {error}")))?;
        }
        Ok(game)
    }
}
