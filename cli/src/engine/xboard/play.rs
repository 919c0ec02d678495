//! Taking turns: the opponent's move, the engine's thinking, and its own move.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, bail};
use qigen_runtime::{Move, Position, Side, Variant};
use qigen_search::{Score, Thought};
use qigen_text::excerpt;

use super::control::CENTISECOND;
use super::moves::{Knowledge, View};
use super::results::{self, Announcement, Audience};
use super::{Mode, XBoard};
use crate::engine::clock::Allowance;
use crate::engine::job::{News, Report, Terms};
use crate::engine::one_line;
use crate::engine::player::Player;
use crate::engine::work::{Answer, Question, turns_to_end};
use crate::output;

/// The score of a mate, to which its moves are added.
const MATE: i64 = 100_000;
const HINT_TIME: Duration = Duration::from_millis(300);
const DRAW_OFFER: &str = "offer draw";

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Hint,
    /// To fill the table on the opponent's time, by searching the opponent's position.
    Ponder,
    Analysis,
}

impl XBoard {
    pub(super) fn user_move(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let view = self.view(player)?;
        let board = self.board(player)?;
        match board.check_legal().and_then(|()| view.read(board.game.position(), text)) {
            Ok(mv) => {
                self.play(mv, player)?;
                self.move_if_due(player)
            }
            Err(error) => {
                let cause = error.downcast_ref::<qigen_runtime::MoveError>().map(|error| error.cause().to_owned());
                // XBoard takes the first colon for the one before the move.
                let cause = cause.unwrap_or_else(|| one_line(&error)).replace(':', ",");
                Ok(output::line(format_args!("Illegal move ({cause}): {}", excerpt(text)))?)
            }
        }
    }

    /// Begins to think if the engine's side is to move, unless the game is over.
    pub(super) fn move_if_due(&mut self, player: &mut Player) -> Result<()> {
        let turn = self.board(player)?.game.position().turn();
        if self.mode != Mode::Play(turn) {
            return Ok(());
        }
        self.board(player)?.check_legal()?;
        match self.announcement(turn, player)? {
            Some(Announcement::Result(result)) => return Ok(output::line(result)?),
            Some(Announcement::DrawOffer) => output::line(DRAW_OFFER)?,
            None => {}
        }
        self.think(Purpose::Move, player)
    }

    pub(super) fn think(&mut self, purpose: Purpose, player: &mut Player) -> Result<()> {
        let board = self.board(player)?;
        board.check_legal()?;
        let mut question = Question::new(board.game.clone());
        let ply = board.game.moves().len();
        let terms = match purpose {
            Purpose::Move => {
                question.depth = self.depth;
                Terms::bounded(self.control.clock(ply).allowance(player.settings.overhead))
            }
            Purpose::Hint => Terms::bounded(Some(Allowance { soft: HINT_TIME, hard: HINT_TIME })),
            Purpose::Ponder => Terms::infinite(),
            Purpose::Analysis => {
                question.banned.clone_from(&board.excluded);
                Terms::infinite()
            }
        };
        self.purpose = purpose;
        player.think(&self.game_name(player), question, terms)
    }

    pub(super) fn take_report(&mut self, report: Report, player: &mut Player) -> Result<()> {
        let Report { root, elapsed, news } = report;
        let view = self.view(player)?;
        let shows_thinking = self.purpose == Purpose::Analysis || self.purpose == Purpose::Move && self.shows_thinking;
        match (news, self.purpose) {
            // A GUI takes the last line for the best.
            (News::Lines(lines), _) if shows_thinking => {
                let lines = lines.iter().rev().map(|thought| thinking(thought, &root, elapsed, view));
                output::print(lines.collect::<String>())?;
            }
            (News::Finished(Answer::Lines(lines)), Purpose::Move) => {
                self.own_move(lines[0].line[0], elapsed, player)?
            }
            (News::Finished(Answer::Lines(lines)), Purpose::Hint) => {
                output::line(format_args!("Hint: {}", view.write(&root, lines[0].line[0])))?;
            }
            // No ending speaks of the position, so nobody has won.
            (News::Finished(_), Purpose::Move) if root.count_moves() == 0 => output::line("1/2-1/2 {no moves}")?,
            (News::Finished(_), Purpose::Move) => bail!("the search found no move"),
            (News::Lines(_) | News::Counted(..) | News::Hurried | News::Finished(_), _) => {}
        }
        Ok(())
    }

    pub(super) fn consider_draw(&mut self, player: &mut Player) -> Result<()> {
        if results::accepts_draw(&self.board(player)?.game) {
            output::line(DRAW_OFFER)?;
        }
        Ok(())
    }

    fn own_move(&mut self, mv: Move, time: Duration, player: &mut Player) -> Result<()> {
        let view = self.view(player)?;
        let game = &self.board(player)?.game;
        let own = game.position().turn();
        let ply = game.moves().len();
        let mut text = view.write(game.position(), mv);
        if view.knowledge != Knowledge::Blind {
            // Each leg is a command of its own.
            text = text.replace(',', ",\nmove ");
        }
        self.control.spend(time, ply);
        self.play(mv, player)?;
        match self.announcement(own, player)? {
            Some(Announcement::Result(result)) => return Ok(output::line(format_args!("move {text}\n{result}"))?),
            // A draw that the move brings about is claimed before it.
            Some(Announcement::DrawOffer) => output::line(format_args!("{DRAW_OFFER}\nmove {text}"))?,
            None => output::line(format_args!("move {text}"))?,
        }
        if self.board(player)?.game.position().turn() == own {
            self.think(Purpose::Move, player)
        } else if self.ponders {
            self.think(Purpose::Ponder, player)
        } else {
            Ok(())
        }
    }

    fn play(&mut self, mv: Move, player: &mut Player) -> Result<()> {
        if let Some(warning) = self.board(player)?.play(mv) {
            output::line(warning)?;
        }
        Ok(())
    }

    fn announcement(&mut self, own: Side, player: &mut Player) -> Result<Option<Announcement>> {
        let knows_rules = self.view(player)?.knowledge == Knowledge::BuiltIn;
        let audience = match (self.is_gui, self.is_against_engine) {
            (false, _) => Audience::Relay,
            (true, false) => Audience::Trusting,
            (true, true) => Audience::Checking { knows_rules },
        };
        Ok(results::announcement(&self.board(player)?.game, own, audience))
    }
}

/// A line of thinking output: depth, score, centiseconds, nodes and moves.
fn thinking(thought: &Thought, root: &Position<Variant>, elapsed: Duration, view: View) -> String {
    let Thought { line, depth, nodes, .. } = thought;
    let score = match thought.score {
        Score::Estimate(score) => i64::from(score),
        Score::Win(Reverse(plies)) => MATE + turns_to_end(root, line, plies) as i64,
        Score::Loss(plies) => -MATE - turns_to_end(root, line, plies) as i64,
    };
    let time = elapsed.as_millis() / CENTISECOND.as_millis();
    format!("{depth} {score} {time} {nodes} {}\n", view.write_line(root, line))
}
