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
use crate::clock::Allowance;
use crate::job::{News, Report, Terms};
use crate::one_line;
use crate::player::Player;
use crate::work::{Answer, Question, turns_to_end};

/// The score of a mate, to which the number of its moves is added.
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
    /// Plays the opponent's move and begins to answer it, or tells the GUI why it is illegal.
    pub(super) fn user_move(&mut self, text: &str, player: &mut Player) -> Result<()> {
        let view = self.view(player)?;
        let gui_game = self.gui_game(player)?;
        match gui_game.check_legal().and_then(|()| view.read(gui_game.game.position(), text)) {
            Ok(mv) => {
                self.play(mv, player)?;
                self.move_if_due(player)
            }
            Err(error) => {
                let cause = error.downcast_ref::<qigen_runtime::MoveError>().map(|error| error.cause().to_owned());
                // XBoard takes the first colon for the one before the move.
                let cause = cause.unwrap_or_else(|| one_line(&error)).replace(':', ",");
                Ok(qigen_stdio::line(format_args!("Illegal move ({cause}): {}", excerpt(text)))?)
            }
        }
    }

    /// Begins to think if the engine's side is to move, unless the game is over.
    pub(super) fn move_if_due(&mut self, player: &mut Player) -> Result<()> {
        let turn = self.gui_game(player)?.game.position().turn();
        if self.mode != Mode::Play(turn) {
            return Ok(());
        }
        self.gui_game(player)?.check_legal()?;
        match self.announcement(turn, player)? {
            Some(Announcement::Result(result)) => {
                qigen_stdio::line(result)?;
                return Ok(());
            }
            Some(Announcement::DrawOffer) => qigen_stdio::line(DRAW_OFFER)?,
            None => {}
        }
        self.think(Purpose::Move, player)
    }

    /// Begins a search of the current position.
    pub(super) fn think(&mut self, purpose: Purpose, player: &mut Player) -> Result<()> {
        let gui_game = self.gui_game(player)?;
        gui_game.check_legal()?;
        let mut question = Question::new(gui_game.game.clone());
        let ply = gui_game.game.moves().len();
        let terms = match purpose {
            Purpose::Move => {
                question.depth = self.depth;
                Terms::bounded(self.control.clock(ply).allowance(player.settings.overhead))
            }
            Purpose::Hint => Terms::bounded(Some(Allowance::fixed(HINT_TIME))),
            Purpose::Ponder => Terms::infinite(),
            Purpose::Analysis => {
                question.banned.clone_from(&gui_game.excluded);
                Terms::infinite()
            }
        };
        self.purpose = purpose;
        player.think(&self.game_name(player), question, terms)
    }

    /// Acts on news of the search: shows its thinking, or plays or hints at its move.
    pub(super) fn take_report(&mut self, report: Report, player: &mut Player) -> Result<()> {
        let Report { root, elapsed, news } = report;
        let view = self.view(player)?;
        let shows_thinking = self.purpose == Purpose::Analysis || self.purpose == Purpose::Move && self.shows_thinking;
        match (news, self.purpose) {
            // A GUI takes the last line for the best.
            (News::Lines(lines), _) if shows_thinking => {
                let lines = lines.iter().rev().map(|thought| thinking_line(thought, &root, elapsed, view));
                qigen_stdio::print(lines.collect::<String>())?;
            }
            (News::Finished(Answer::Lines(lines)), Purpose::Move) => {
                let best = lines[0].line[0];
                self.make_own_move(best, elapsed, player)?
            }
            (News::Finished(Answer::Lines(lines)), Purpose::Hint) => {
                let best = lines[0].line[0];
                qigen_stdio::line(format_args!("Hint: {}", view.write(&root, best)))?;
            }
            // An ending would have been announced before the search. So none holds, and nobody has won.
            (News::Finished(_), Purpose::Move) if root.count_moves() == 0 => qigen_stdio::line("1/2-1/2 {no moves}")?,
            (News::Finished(_), Purpose::Move) => bail!("the search found no move"),
            (News::Lines(_) | News::Counted(..) | News::Hurried | News::Finished(_), _) => {}
        }
        Ok(())
    }

    /// Answers the opponent's offer of a draw. To offer one in return accepts it, and silence declines.
    pub(super) fn consider_draw(&mut self, player: &mut Player) -> Result<()> {
        if results::accepts_draw(&self.gui_game(player)?.game) {
            qigen_stdio::line(DRAW_OFFER)?;
        }
        Ok(())
    }

    /// Plays and announces the engine's move, which took `time` to find. The engine then thinks on if the turn is still
    /// its own, or if it may ponder.
    fn make_own_move(&mut self, mv: Move, time: Duration, player: &mut Player) -> Result<()> {
        let view = self.view(player)?;
        let game = &self.gui_game(player)?.game;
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
            Some(Announcement::Result(result)) => {
                qigen_stdio::line(format_args!("move {text}\n{result}"))?;
                return Ok(());
            }
            // A draw that the move brings about is claimed before it.
            Some(Announcement::DrawOffer) => qigen_stdio::line(format_args!("{DRAW_OFFER}\nmove {text}"))?,
            None => qigen_stdio::line(format_args!("move {text}"))?,
        }
        if self.gui_game(player)?.game.position().turn() == own {
            self.think(Purpose::Move, player)
        } else if self.ponders {
            self.think(Purpose::Ponder, player)
        } else {
            Ok(())
        }
    }

    /// Plays either side's move, and warns the user if the GUI cannot show it.
    fn play(&mut self, mv: Move, player: &mut Player) -> Result<()> {
        if let Some(warning) = self.gui_game(player)?.play(mv) {
            qigen_stdio::line(warning)?;
        }
        Ok(())
    }

    /// What the engine, which plays `own`, is to say about the game as it stands.
    fn announcement(&mut self, own: Side, player: &mut Player) -> Result<Option<Announcement>> {
        let knows_rules = self.view(player)?.knowledge == Knowledge::BuiltIn;
        let audience = match (self.is_gui, self.is_against_engine) {
            (false, _) => Audience::Relay,
            (true, false) => Audience::Trusting,
            (true, true) => Audience::Checking { knows_rules },
        };
        Ok(results::announcement(&self.gui_game(player)?.game, own, audience))
    }
}

/// A line of thinking output: depth, score, centiseconds, nodes and moves.
fn thinking_line(thought: &Thought, root: &Position<Variant>, elapsed: Duration, view: View) -> String {
    let Thought { line, depth, nodes, .. } = thought;
    let score = match thought.score {
        Score::Estimate(score) => i64::from(score),
        Score::Win(Reverse(plies)) => MATE + turns_to_end(root, line, plies) as i64,
        Score::Loss(plies) => -MATE - turns_to_end(root, line, plies) as i64,
    };
    let time = elapsed.as_millis() / CENTISECOND.as_millis();
    format!("{depth} {score} {time} {nodes} {}\n", view.write_line(root, line))
}
