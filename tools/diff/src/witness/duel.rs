//! One line of play in two games at once.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Forbid, Zone};
use qigen_runtime::internal::{Diagram, Label, Mark, Neutral, is_spent};
use qigen_runtime::{FenError, Game, Kind, Move, Outcome, Piece, Position, Rules, Side, SquareSet, Variant};
use qigen_sort::Order;

use super::{Answer, Shows, Verdict};

/// The work of comparing a position, besides one unit for each of its moves.
const POSITION_WORK: usize = 60;

/// A move as it is written, which is how the two games' moves are matched. It is an index into [`Rivals::texts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Written(usize);

/// The two games.
pub(super) struct Rivals<'a> {
    games: [&'a Interpreter; 2],
    pub models: [&'a Model; 2],
    pub variants: &'a [Variant; 2],
    texts: RefCell<Texts>,
    /// All the work so far, in units of about a tenth of a microsecond.
    work: Cell<usize>,
}

#[derive(Default)]
struct Texts {
    all: Vec<String>,
    by_text: HashMap<String, Written>,
    by_move: [HashMap<Move, Written>; 2],
}

/// A position in one game's terms.
#[derive(Clone)]
pub(super) struct Setting {
    pub game: usize,
    pub diagram: Diagram,
}

pub(super) struct Duel<'a> {
    rivals: &'a Rivals<'a>,
    /// None if each game begins in its own start position.
    pub setting: Option<Setting>,
    pub games: [Game<Variant>; 2],
    pub moves: Vec<Written>,
    /// By ply, and then by game: the legal moves, sorted.
    legal: Vec<[Vec<(Written, Move)>; 2]>,
}

impl<'a> Rivals<'a> {
    pub fn new(games: [&'a Interpreter; 2], variants: &'a [Variant; 2]) -> Self {
        Self { games, models: games.map(Interpreter::model), variants, texts: RefCell::default(), work: Cell::new(0) }
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    pub fn text(&self, mv: Written) -> String {
        self.texts.borrow().all[mv.0].clone()
    }

    fn written(&self, game: usize, mv: Move) -> Written {
        let Texts { all, by_text, by_move } = &mut *self.texts.borrow_mut();
        *by_move[game].entry(mv).or_insert_with(|| {
            *by_text.entry(self.variants[game].description().spell(mv)).or_insert_with_key(|text| {
                all.push(text.clone());
                Written(all.len() - 1)
            })
        })
    }

    /// Whether the other game reads the letter of one of this game's kinds.
    pub fn is_shared(&self, game: usize, kind: Kind) -> bool {
        self.variants[1 - game]
            .description()
            .kind_of_letter(&self.models[game].pieces[kind.index()].letters[0])
            .is_some()
    }

    /// A position's FEN, without the marks and counters for which the other game has no field.
    pub fn own_fen(&self, Setting { game, diagram }: &Setting) -> String {
        let (mut diagram, other) = (diagram.clone(), self.models[1 - game]);
        let model = self.models[*game];
        for (name, label) in model.named_marks() {
            let has_field = label.tag.is_none() && other.named_marks().any(|(_, theirs)| theirs == label);
            if !has_field && other.label(name).is_none_or(|theirs| theirs.sort != label.sort) {
                *diagram.extras.labelled_mut(label) = SquareSet::EMPTY;
            }
        }
        if !other.marks.contains(&Mark::Changed) {
            diagram.extras.marks[Mark::Changed as usize] = SquareSet::EMPTY;
        }
        if !other.has_long_turns {
            diagram.made = 0;
        }
        diagram.extras.counters.truncate(other.counters.len());
        diagram.extras.shared[other.shared.len()..].fill(0);
        let mut fen = diagram.fen(self.variants[*game].description());
        // Each game reads a list of the third field's marks only under its own name for them.
        let rights = [model, other].map(|model| model.mark_name(Label::RIGHTS));
        if rights[0] != rights[1] && other.label(rights[0]).is_none() {
            let list = format!("{}:", rights[0]);
            fen = fen.split(' ').filter(|field| !field.starts_with(&list)).collect::<Vec<_>>().join(" ");
        }
        if other.has_hands && self.models[*game].has_hands { fen } else { fen.replace("[]", "") }
    }

    /// The position without the pieces and hands that the other game cannot read.
    pub fn shared_part(&self, mut setting: Setting) -> Setting {
        let (game, diagram, other) = (setting.game, &mut setting.diagram, self.models[1 - setting.game]);
        let shared: Vec<bool> = self.models[game].kinds().map(|kind| self.is_shared(game, kind)).collect();
        diagram.cells.iter_mut().for_each(|cell| *cell = cell.filter(|piece| shared[piece.kind.index()]));
        for (counts, _) in
            diagram.extras.hands.iter_mut().zip(shared).filter(|(_, is_shared)| !is_shared || !other.has_hands)
        {
            *counts = [0; 2];
        }
        let is_unknown = |neutral: &&Neutral| other.neutrals.iter().all(|theirs| theirs.letter != neutral.letter);
        for neutral in self.models[game].neutrals.iter().filter(is_unknown) {
            let squares = diagram.extras.labelled(Label::neutral(neutral.tag));
            squares.into_iter().for_each(|square| diagram.extras.vacate(square));
        }
        setting
    }

    /// Whether a prohibition that both games have holds for the side that has just moved, whatever that move was.
    pub fn is_forbidden(&self, Setting { game, diagram }: &Setting) -> bool {
        let (rules, other) = (self.games[*game], self.models[1 - game]);
        let is_plain = |forbid: &&Forbid| {
            let reads_move = [Zone::Origin, Zone::Target].iter().any(|end| forbid.condition.reads(end));
            !reads_move
                && !forbid.looks_ahead
                && other.forbids.iter().any(|theirs| theirs.condition == forbid.condition)
        };
        let mut whole = diagram.clone();
        whole.extras.counters.resize(rules.model().counters.len(), [0; 2]);
        let cells = rules.arrange(&whole);
        rules
            .model()
            .forbids
            .iter()
            .filter(is_plain)
            .any(|forbid| rules.scene(&cells).holds(&forbid.condition, !diagram.turn, None))
    }

    /// What each game makes of a FEN.
    pub fn read(&self, fen: &str) -> [Result<Position<Variant>, FenError>; 2] {
        self.spend(2 * POSITION_WORK);
        self.variants.each_ref().map(|variant| Position::from_fen(variant.clone(), fen))
    }
}

impl<'a> Duel<'a> {
    /// There is none unless both games accept the position.
    pub fn new(rivals: &'a Rivals<'a>, setting: Option<Setting>) -> Option<Self> {
        let [a, b] = match &setting {
            Some(setting) => rivals.read(&rivals.own_fen(setting)).map(Result::ok),
            None => rivals.variants.each_ref().map(|variant| Some(variant.start())),
        };
        let mut duel = Self { rivals, setting, games: [a?, b?].map(Game::new), moves: Vec::new(), legal: Vec::new() };
        duel.list();
        Some(duel)
    }

    fn list(&mut self) {
        let legal = [0, 1].map(|game| {
            // Each back end lists the moves in an order of its own, which must not decide anything.
            let mut moves = self.games[game].position().legal_moves();
            moves.order();
            let mut legal: Vec<(Written, Move)> =
                moves.into_iter().map(|mv| (self.rivals.written(game, mv), mv)).collect();
            legal.order();
            legal
        });
        self.rivals.spend(POSITION_WORK + legal[0].len() + legal[1].len());
        self.legal.push(legal);
    }

    pub fn position(&self) -> &Position<Variant> {
        self.games[0].position()
    }

    /// Game A's legal moves.
    pub fn legal(&self) -> &[(Written, Move)] {
        &self.legal[self.moves.len()][0]
    }

    /// Plays a move, if both games allow it.
    pub fn play(&mut self, mv: Written) -> Option<()> {
        let find = |legal: &Vec<(Written, Move)>| {
            legal.binary_search_by_key(&mv, |&(written, _)| written).ok().map(|index| legal[index].1)
        };
        let [a, b] = self.legal[self.moves.len()].each_ref().map(find);
        for (game, mv) in self.games.iter_mut().zip([a?, b?]) {
            game.play_unchecked(mv);
        }
        self.moves.push(mv);
        self.list();
        Some(())
    }

    /// Takes moves back until so many are left.
    pub fn rewind(&mut self, plies: usize) {
        for _ in plies..self.moves.len() {
            self.games.iter_mut().for_each(|game| _ = game.undo());
        }
        self.moves.truncate(plies);
        self.legal.truncate(plies + 1);
    }

    /// How the games' answers differ now, if that is at least `least`.
    pub fn difference(&self, least: Shows) -> Option<Shows> {
        let [a, b] = &self.legal[self.moves.len()];
        let outcomes = self.games.each_ref().map(Game::outcome);
        let differs = |value: &dyn Fn(usize) -> Option<String>| value(0) != value(1);
        let in_moves = !a.iter().map(|(written, _)| written).eq(b.iter().map(|(written, _)| written))
            || self.games[0].position().is_check() != self.games[1].position().is_check();
        let in_result = outcomes[0].as_ref().map(Outcome::result) != outcomes[1].as_ref().map(Outcome::result);
        let can_win = |game: usize, side| self.games[game].position().can_win(side);
        let is_over = outcomes.iter().flatten().any(Outcome::is_final);
        let shows = match &self.setting {
            // Once the bound on work is met, the answers mean nothing.
            _ if is_spent() => return None,
            None => Some(Shows::Start).filter(|_| in_moves || in_result)?,
            Some(_) if in_moves || in_result && is_over => Shows::Play,
            Some(_) if in_result => Shows::Claim,
            Some(_)
                if differs(&|game| {
                    outcomes[game].as_ref().map(|outcome| {
                        format!("{} {} {}", outcome.reason(), outcome.is_final(), outcome.is_automatic())
                    })
                }) =>
            {
                Shows::Reason
            }
            Some(_) if Side::BOTH.into_iter().any(|side| can_win(0, side) != can_win(1, side)) => Shows::Reason,
            Some(_) if least == Shows::Position && !self.moves.is_empty() && !self.have_same_contents() => {
                Shows::Position
            }
            Some(_) => return None,
        };
        Some(shows).filter(|&shows| shows >= least)
    }

    /// Whether the positions agree in their pieces, and in the hands and counters that both games have.
    fn have_same_contents(&self) -> bool {
        let models = self.rivals.models;
        let [a, b] = self.games.each_ref().map(|game| game.position().diagram());
        let twin = |piece: Piece| {
            let kind =
                self.games[1].position().description().kind_of_letter(&models[0].pieces[piece.kind.index()].letters[0]);
            kind.map(|kind| Piece::new(piece.side, kind))
        };
        let counter = |name: &String| models[1].counters.iter().position(|(other, _)| other == name);
        let letter_on = |game: usize, square| self.games[game].position().neutral_kind_at(square).map(|it| &it.letter);
        let held = |piece: Piece| self.games[1].position().in_hand(piece);
        let has_hands = models.iter().all(|model| model.has_hands);
        self.rivals.spend(POSITION_WORK);
        a.cells.iter().zip(&b.cells).all(|(ours, theirs)| ours.and_then(twin) == *theirs)
            && a.turn == b.turn
            && a.extras.marks[Mark::Neutral as usize] == b.extras.marks[Mark::Neutral as usize]
            && a.extras.labelled(Label::NEUTRAL).into_iter().all(|square| letter_on(0, square) == letter_on(1, square))
            && (!has_hands
                || a.in_hand().count() == b.in_hand().count()
                    && a.in_hand().all(|(piece, count)| twin(piece).map(held) == Some(count.into())))
            && (models[0].shared != models[1].shared || a.extras.shared == b.extras.shared)
            && models[0]
                .counters
                .iter()
                .zip(&a.extras.counters)
                .all(|((name, _), ours)| counter(name).is_none_or(|index| b.extras.counters[index] == *ours))
    }
}

pub(super) fn answer(game: &Game<Variant>) -> Answer {
    let position = game.position();
    let legal = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
    let outcome = game.outcome().map(|outcome| Verdict {
        result: outcome.result().to_string(),
        reason: outcome.reason().to_owned(),
        is_final: outcome.is_final(),
        is_automatic: outcome.is_automatic(),
    });
    let can_win = Side::BOTH.map(|side| position.can_win(side));
    Answer { fen: position.to_string(), legal, check: position.is_check(), outcome, can_win }
}
