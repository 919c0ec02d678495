//! From the words of a command line to a position and a game.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use qigen_loader::Loaded;
use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Game, Position, Variant};
use qigen_text::excerpt;

use crate::games::Games;
use crate::output::{self, Found};

/// A variant with a position in it.
#[derive(Args)]
pub struct Start {
    /// A bundled game's name, or the path of a rule file
    pub variant: String,
    /// Begin in this position
    #[arg(long, conflicts_with = "setup")]
    pub fen: Option<String>,
    /// Begin in this position, as lishogi writes it
    #[arg(long, conflicts_with_all = ["fen", "setup"])]
    pub sfen: Option<String>,
    /// Choices before the first move, as `qigen setups` lists them: `han=nbnb,cho=bnnb`, or `nbnb,bnnb` in turn; for a
    /// shuffled game an order such as `bbqnnrkr`, or `random`
    #[arg(long, value_name = "CHOICES")]
    pub setup: Option<String>,
}

/// A variant with a position in it, and moves from there.
#[derive(Args)]
pub struct Line {
    #[command(flatten)]
    pub start: Start,
    /// Moves to play first, in any of the game's notations: `h3e3 h10g8`, `C2=5`, `炮二平五`
    pub moves: Vec<String>,
    /// Write moves in this notation, such as san, iccs, wxf or chinese
    #[arg(long, value_name = "NAME")]
    pub notation: Option<String>,
    /// The number of the first rank. Unless given, it is 1, or 0 in a game that is also written so if only that is legal
    #[arg(long, value_name = "0|1", value_parser = ranks_from)]
    pub ranks_from: Option<Numbering>,
}

impl Start {
    pub fn position(&self, games: &Games) -> Result<Position<Variant>> {
        self.position_in(games.variant(&games.load(&self.variant)?))
    }

    pub fn position_in<R: qigen_runtime::Rules>(&self, rules: R) -> Result<Position<R>> {
        if let Some(sfen) = &self.sfen {
            ensure!(
                self.fen.is_none() && self.setup.is_none(),
                "give an SFEN in place of a FEN or a setup, not beside one"
            );
            return Ok(Position::from_sfen(rules, sfen)?);
        }
        Ok(match (&self.fen, &self.setup) {
            (Some(_), Some(_)) => bail!("give a FEN or a setup, not both"),
            (Some(fen), None) => {
                if let Some(doubt) = Diagram::doubt_about(rules.description(), fen) {
                    output::note(format_args!("warning: {doubt}"));
                }
                Position::from_fen(rules, fen)?
            }
            (None, Some(setup)) if setup == "random" && rules.description().shuffled_pieces().is_some() => {
                let shuffled = qigen_playtest::shuffled(rules, fastrand::u64(..));
                shuffled.context("bad setup: the rules allow next to no order")?
            }
            (None, Some(setup)) => Position::with_written_setup(rules, setup)?,
            (None, None) => Position::new(rules),
        })
    }
}

/// A [`Line`] that has been played.
pub struct Played {
    pub game: Game<Variant>,
    pub rules: Loaded,
    pub codec: MoveCodec,
    pub numbering: Numbering,
    /// The one that was asked for.
    pub notation: Option<Notation>,
}

impl Line {
    /// Ranks count from 1, unless the notation says otherwise or the moves are legal only from 0.
    pub fn play(&self, games: &Games) -> Result<Played> {
        let rules = games.load(&self.start.variant)?;
        let codec = games.codec(&rules);
        let notation = self
            .notation
            .as_deref()
            .map(|name| codec.notation(name).cloned())
            .transpose()
            .map_err(|cause| anyhow!(cause))?;
        let start = self.start.position_in(codec.variant().clone())?;
        let mut numberings = vec![self.ranks_from.unwrap_or(Numbering::RanksFromOne)];
        if codec.counts_from_zero() && self.ranks_from.is_none() {
            let is_asked = notation.as_ref().map(Numbering::of) == Some(Numbering::RanksFromZero);
            numberings.insert(usize::from(!is_asked), Numbering::RanksFromZero);
        }
        let words = codec.words(&self.moves.join(" "));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut failure = (0, String::new());
        for (attempt, numbering) in numberings.into_iter().enumerate() {
            match play_words(&codec, start.clone(), &words, numbering) {
                Ok(game) => {
                    if attempt > 0 {
                        let first = u8::from(numbering == Numbering::RanksFromOne);
                        output::note(format_args!("note: read with ranks from {first}, since otherwise {}", failure.1));
                    }
                    return Ok(Played { game, rules, codec, numbering, notation });
                }
                Err(later) if later.0 > failure.0 => failure = later,
                Err(_) => {}
            }
        }
        bail!(Found(failure.1))
    }
}

pub fn ranks_from(first: &str) -> Result<Numbering, &'static str> {
    match first {
        "0" => Ok(Numbering::RanksFromZero),
        "1" => Ok(Numbering::RanksFromOne),
        _ => Err("ranks count from 0 or from 1"),
    }
}

/// Plays moves in any notation. An error has the number of the move that fails, and the whole message.
pub fn play_words(
    codec: &MoveCodec,
    start: Position<Variant>,
    words: &[&str],
    numbering: Numbering,
) -> Result<Game<Variant>, (usize, String)> {
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(words) {
        let read = codec.read_after(game.position(), game.moves().last().copied(), text, numbering);
        game.play_unchecked(
            read.map_err(|cause| (number, format!("move {number}: `{}` cannot be played: {cause}", excerpt(text))))?,
        );
    }
    Ok(game)
}

impl Played {
    /// The moves so far as a line, if a notation was asked for.
    pub fn transcript(&self) -> String {
        let Some(notation) = &self.notation else { return String::new() };
        self.codec.write_game(&self.game, notation).join(" ") + "\n"
    }
}
