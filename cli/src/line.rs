//! From the words of a command line to a position and a game.
//!
//! A *line* is a start position with the moves that are played from it. Several commands share these options.

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use qigen_loader::Loaded;
use qigen_records::{MoveCodec, Notation, Numbering};
use qigen_referee::{IllegalMove, play_notated};
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Game, Position, Variant};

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
    /// Loads the variant, and sets up the position in it.
    pub fn position(&self, games: &Games) -> Result<Position<Variant>> {
        self.position_in(games.variant(&games.load(&self.variant)?))
    }

    /// Sets up the position under rules that are loaded already.
    pub fn position_in(&self, rules: Variant) -> Result<Position<Variant>> {
        // clap refuses options that conflict, but the referee fills them in from JSON.
        match (&self.sfen, &self.fen, &self.setup) {
            (None, None, None) => Ok(Position::new(rules)),
            (Some(sfen), None, None) => Ok(Position::from_sfen(rules, sfen)?),
            (None, Some(fen), None) => from_fen(rules, fen),
            (None, None, Some(setup)) => from_setup(rules, setup),
            (Some(_), _, _) => bail!("give an SFEN in place of a FEN or a setup, not beside one"),
            (None, Some(_), Some(_)) => bail!("give a FEN or a setup, not both"),
        }
    }
}

/// Reads a FEN, with a warning if it may not say what its writer meant.
fn from_fen(rules: Variant, fen: &str) -> Result<Position<Variant>> {
    if let Some(doubt) = Diagram::doubt_about(rules.description(), fen) {
        output::note(format_args!("warning: {doubt}"));
    }
    Ok(Position::from_fen(rules, fen)?)
}

fn from_setup(rules: Variant, setup: &str) -> Result<Position<Variant>> {
    if setup == "random" && rules.description().shuffled_pieces().is_some() {
        let shuffled = qigen_playtest::shuffled_start(rules, fastrand::u64(..));
        return shuffled.context("bad setup: the rules allow next to no order");
    }
    Ok(Position::with_written_setup(rules, setup)?)
}

/// A [`Line`] that has been played.
pub struct Played {
    pub game: Game<Variant>,
    pub rules: Loaded,
    pub codec: MoveCodec,
    /// The numbering of the ranks under which the moves were legal.
    pub numbering: Numbering,
    /// The notation in which the user has asked for moves to be written, if any.
    pub notation: Option<Notation>,
}

impl Line {
    /// Loads the rules and plays the moves. A move that cannot be played is a finding.
    pub fn play(&self, games: &Games) -> Result<Played> {
        let rules = games.load(&self.start.variant)?;
        let codec = games.codec(&rules);
        let notation = match &self.notation {
            Some(name) => Some(codec.notation(name).map_err(|cause| anyhow!(cause))?.clone()),
            None => None,
        };
        let start = self.start.position_in(codec.variant().clone())?;
        let words = codec.words(&self.moves.join(" "));

        let (mut numbering, fallback) = self.numberings(&codec, notation.as_ref());
        let game = match play_notated(&codec, start.clone(), &words, numbering) {
            Ok(game) => game,
            Err(illegal) => {
                numbering = fallback.ok_or_else(|| Found::Message(illegal.to_string()))?;
                play_renumbered(&codec, start, &words, numbering, illegal)?
            }
        };
        Ok(Played { game, rules, codec, numbering, notation })
    }

    /// The numbering of the ranks to try first, and the one to try if that fails. There is a second only in a game that
    /// is written both ways, and only if the user has named neither.
    fn numberings(&self, codec: &MoveCodec, notation: Option<&Notation>) -> (Numbering, Option<Numbering>) {
        if let Some(numbering) = self.ranks_from {
            (numbering, None)
        } else if !codec.counts_from_zero() {
            (Numbering::RanksFromOne, None)
        } else if notation.map(Numbering::of) == Some(Numbering::RanksFromZero) {
            (Numbering::RanksFromZero, Some(Numbering::RanksFromOne))
        } else {
            (Numbering::RanksFromOne, Some(Numbering::RanksFromZero))
        }
    }
}

/// Plays moves that have met the error `earlier` under the other numbering, with a note if they are legal under this.
fn play_renumbered(
    codec: &MoveCodec,
    start: Position<Variant>,
    words: &[String],
    numbering: Numbering,
    earlier: IllegalMove,
) -> Result<Game<Variant>, Found> {
    match play_notated(codec, start, words, numbering) {
        Ok(game) => {
            let first_rank = u8::from(numbering == Numbering::RanksFromOne);
            output::note(format_args!("note: read with ranks from {first_rank}, since otherwise {earlier}"));
            Ok(game)
        }
        // The reading that got further is more likely the one that was meant.
        Err(later) if later.number > earlier.number => Err(Found::Message(later.to_string())),
        Err(_) => Err(Found::Message(earlier.to_string())),
    }
}

/// Reads the value of `--ranks-from`.
pub fn ranks_from(first: &str) -> Result<Numbering, &'static str> {
    match first {
        "0" => Ok(Numbering::RanksFromZero),
        "1" => Ok(Numbering::RanksFromOne),
        _ => Err("ranks count from 0 or from 1"),
    }
}

impl Played {
    /// The moves as one line of text in the notation that was asked for, or nothing if none was.
    pub fn transcript(&self) -> String {
        let Some(notation) = &self.notation else { return String::new() };
        self.codec.write_game(&self.game, notation).join(" ") + "\n"
    }
}
