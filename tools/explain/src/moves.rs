//! One rule of a piece, as sentences. The English of every effect is here too, in [`Teller::effect`].
//!
//! A rule is told in the order in which it is played: its path, what it may capture, its conditions, its promotion,
//! and its consequences. Zones, conditions and numbers are put into words by [`English`]. A [`Phrase`] is built from
//! its end: `zone.after("it jumps to")` puts the zone's words after the given ones.

use qigen_rules_dsl::english::{Determiner, English, Head, Joint, Phrase, Role, with_article};
use qigen_rules_dsl::model::{
    Clause, Condition, Consequences, Counter, Destination, Effect, KindSet, Leg, Limit, OnRule, PartnerMove, Path,
    Rule, SecondAction, Turn, Waypoint, WrittenId, Zone,
};
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::internal::{Label, Mark, Newcomer, SecondPiece, Source, Who};
use qigen_runtime::{Grid, Kind, SquareSet};
use qigen_text::enumeration;

/// The sentences of a written rule. An `on` or `limits` rule that is about no move of its piece has none.
pub fn sentences(model: &Model, source: WrittenId) -> Vec<Phrase> {
    let mut teller = Teller::new(model, model.written[source].syntax.span);
    if let Some(base) = base(model, source) {
        if base.consequences.partner_move.is_some() {
            teller.english = teller.english.with_a_partner();
        }
        return teller.base(base);
    }
    if let Some(limit) = model.limit_rules.iter().find(|limit| limit.source == source && !limit.hosts.is_empty()) {
        return teller.limit_rule(limit);
    }
    let on_rule = model.on_rules.iter().find(|on_rule| on_rule.source == source && !on_rule.hosts.is_empty());
    on_rule.map(|on_rule| teller.on_rule(on_rule)).unwrap_or_default()
}

/// The resolved form of a written rule that has a path. It is `None` for an `on` or `limits` rule.
pub(super) fn base(model: &Model, source: WrittenId) -> Option<&Rule> {
    model.bases.iter().find(|base| base.path_source() == source)
}

/// Puts one statement of the rule file into words.
pub(super) struct Teller<'a> {
    model: &'a Model,
    pub english: English<'a>,
}

impl<'a> Teller<'a> {
    pub fn new(model: &'a Model, statement: Span) -> Self {
        Self { model, english: English::of_statement(model, statement) }
    }

    /// The sentences of a rule that has a path.
    fn base(&self, rule: &Rule) -> Vec<Phrase> {
        // The zone of a jump is its first clause, which the opening tells.
        let (opening, clauses) = match (&rule.path, &rule.clauses[..]) {
            (Path::Jump, [Clause { limit: Limit::To(zone), .. }, rest @ ..]) => {
                (self.english.noun(zone, Determiner::Some, Head::Square).after("it jumps, over anything, to"), rest)
            }
            (Path::Borrowed(lenders), clauses) => {
                let opening = "it may use, as if they were its own, the moves that only cross the board of";
                (self.english.noun(lenders, Determiner::Some, Head::Piece).after(opening), clauses)
            }
            (Path::Legs(legs), clauses) => (self.path(legs).into(), clauses),
            (Path::Drop, clauses) if rule.consequences.is_supplied => {
                ("you put a new one on an empty square".into(), clauses)
            }
            (Path::Drop, clauses) => ("you put one from your hand on an empty square".into(), clauses),
            (Path::Stay | Path::Jump, clauses) => ("it spends your turn where it stands".into(), clauses),
        };
        let mut sentences = vec![opening];
        if let Some(partner_move) = &rule.consequences.partner_move {
            sentences.extend(self.partner_move(partner_move));
        }
        sentences.extend(self.capture_limits(clauses, rule));
        if let Some(needs) = self.requirements(clauses) {
            sentences.push(needs.after("it may do so only if"));
        }
        let kinds: Vec<Kind> = rule.becomes.iter().flatten().copied().collect();
        if !kinds.is_empty() {
            let is_optional = rule.becomes.contains(&None);
            sentences.push(self.promotion(rule.kind, &kinds, is_optional));
        }
        sentences.extend(self.consequences(&rule.consequences));
        sentences
    }

    fn on_rule(&self, rule: &OnRule) -> Vec<Phrase> {
        let scope = format!("this applies to {}{}", self.hosts(rule), self.exceptions(rule));
        let mut sentences = vec![match self.requirements(&rule.clauses) {
            Some(needs) => needs.after(scope + ", if"),
            None => scope.into(),
        }];
        if let Some(kinds) = &rule.becomes {
            let is_optional = rule.is_optional || kinds.contains(&rule.kind);
            sentences.push(self.promotion(rule.kind, kinds, is_optional));
        }
        sentences.extend(self.consequences(&rule.consequences));
        if sentences.len() == 1 {
            sentences.push("it only gives such a move a name, for other rules to use".into());
        }
        sentences
    }

    /// The moves that an `on` rule does not promote, since they promote by themselves. It is empty if there are none.
    fn exceptions(&self, rule: &OnRule) -> String {
        if rule.becomes.is_none() {
            return String::new();
        }
        // A move that leaves its piece's kind as it is has `None` as its only choice.
        let promoting = self.model.bases_of(rule.kind).filter(|base| base.becomes != [None]);
        let names: Vec<String> = promoting.map(|base| format!("`{}`", base.name())).collect();
        if names.is_empty() { String::new() } else { format!(" (but never to its {})", enumeration(names, "or")) }
    }

    fn limit_rule(&self, rule: &OnRule) -> Vec<Phrase> {
        // `sentences` passes over a rule that has no host.
        let first_host = &self.model.bases[rule.hosts[0].base];
        let mut sentences = vec![format!("this limits {}", self.hosts(rule)).into()];
        sentences.extend(self.capture_limits(&rule.clauses, first_host));
        if let Some(needs) = self.requirements(&rule.clauses) {
            sentences.push(needs.after("it may move so only if"));
        }
        let limits_a_drop = rule.hosts.iter().any(|host| matches!(self.model.bases[host.base].path, Path::Drop));
        if limits_a_drop && rule.clauses.iter().any(|clause| matches!(clause.limit, Limit::From(_))) {
            sentences.push("what it asks of the departure square is not asked of a drop".into());
        }
        sentences
    }

    /// The moves of its piece that an `on` or `limits` rule is about, in the shortest words that are exact.
    fn hosts(&self, rule: &OnRule) -> String {
        let hosts = || rule.hosts.iter().map(|host| &self.model.bases[host.base]);
        let moves = &rule.moves;
        let is_about_captures = moves.captures && moves.rules.is_empty() && moves.others == Condition::Always(false);
        if is_about_captures {
            let removers = || hosts().filter(|host| host.consequences.removes());
            // A move that may remove pieces counts as a capture even if it finds none. That makes no difference to a
            // rule that only keeps victims.
            if removers().next().is_none() || self.model.written[rule.source].syntax.only_keeps() {
                return "each capture that it makes".to_owned();
            }
            let removers = names(&mut removers());
            return format!("each capture that it makes, and to each {removers} even if that removes nothing");
        }
        if rule.hosts.iter().any(|host| host.narrowing.is_some()) {
            return format!("each of its moves that is {}", self.english.moves(moves));
        }
        let left_out =
            || self.model.bases_of(rule.kind).filter(|base| hosts().all(|host| host.sources != base.sources));
        if left_out().next().is_none() {
            "each of its moves".to_owned()
        } else if left_out().all(|base| matches!(base.path, Path::Drop)) {
            "each of its moves on the board".to_owned()
        } else {
            format!("its {}", names(&mut hosts()))
        }
    }

    /// Whether a step of a leg may pass over squares, as a knight's does.
    fn is_leap(&self, leg: &Leg) -> bool {
        let [of_first_side, _] = &leg.direction;
        of_first_side.vectors.iter().any(|&vector| self.model.board.is_leap(vector))
    }

    /// How a piece travels, and what blocks it.
    fn path(&self, legs: &[Leg]) -> String {
        let joined = legs.iter().map(|leg| self.leg(leg)).collect::<Vec<_>>().join(", then ");
        // Only a first leg can capture in passing.
        if legs[0].takes {
            return format!("it {joined}, and may so end where it began");
        }
        let repeats_a_leap = legs.windows(2).any(|pair| {
            let (earlier, later) = (&pair[0], &pair[1]);
            let [of_first_side, _] = &later.direction;
            self.is_leap(earlier) && of_first_side.turns.contains(&Turn::Straight)
        });
        if repeats_a_leap && legs.iter().all(|leg| !leg.hops) {
            return format!("it {joined}, by strides as long as that leap. A piece where a stride ends blocks it");
        }
        let other = if legs.iter().any(|leg| leg.hops) { "other " } else { "" };
        if legs.len() > 1 {
            format!("it {joined}, and any {other}piece on the way blocks it")
        } else {
            format!("it {joined}")
        }
    }

    fn leg(&self, leg: &Leg) -> String {
        if leg.takes {
            return format!("captures in passing an enemy that stands {} away", self.english.steps(&leg.direction));
        }
        // No board has a longer line than this, even one that winds round joined edges.
        let is_endless = leg.max >= Grid::MAX * Grid::MAX;
        let distance = match (leg.min, leg.max) {
            (1, 1) if !leg.hops => {
                let manner = if self.is_leap(leg) { ", as a jump" } else { "" };
                return format!("moves by {}{manner}", self.english.steps(&leg.direction));
            }
            (1, 1) => "exactly one step".to_owned(),
            (0, _) if is_endless => "any distance, or none,".to_owned(),
            (1, _) if is_endless => "any distance".to_owned(),
            (min, _) if is_endless => format!("{min} or more steps"),
            (min, max) if min == max => format!("exactly {min} steps"),
            (min, max) => format!("{min} to {max} steps"),
        };
        let ways = self.english.ways(&leg.direction);
        if leg.hops {
            format!("hops over exactly one piece, going {ways}, and lands {distance} beyond it")
        } else {
            format!("slides {distance} {ways}")
        }
    }

    fn partner_move(&self, partner_move: &PartnerMove) -> Vec<Phrase> {
        let partner =
            format!("its path must end on its partner, {} of your own", self.english.kinds(partner_move.partners));
        let [own, partners] = partner_move
            .landings
            .map(|squares| squares.map(|squares| self.english.squares(&squares.map(SquareSet::single))));
        let landing = match (own, partners) {
            (None, None) => "the two change places".to_owned(),
            (own, partners) => format!(
                "it then lands on {}, and the partner on {}. No other piece may stand on a square that either crosses or lands on",
                own.unwrap_or("the partner's square".to_owned()),
                partners.unwrap_or("the departure square".to_owned())
            ),
        };
        vec![partner.into(), landing.into()]
    }

    /// What some clauses of a rule say of captures and screens.
    fn capture_limits(&self, clauses: &[Clause], rule: &Rule) -> Vec<Phrase> {
        clauses.iter().filter_map(|clause| self.capture_limit(&clause.limit, rule)).map(Phrase::from).collect()
    }

    /// What a clause says of captures and screens. It is `None` for a clause that [`Self::requirement`] tells.
    fn capture_limit(&self, limit: &Limit, rule: &Rule) -> Option<String> {
        // "It never captures" would be false of a quiet move that takes pieces elsewhere.
        let may_remove =
            rule.consequences.removes() || self.model.guests_of(rule).any(|(guest, _)| guest.consequences.removes());
        Some(match limit {
            Limit::Quiet if may_remove => "it must arrive on an empty square".to_owned(),
            Limit::Quiet => "it never captures this way".to_owned(),
            Limit::Capture => "it must capture".to_owned(),
            Limit::Takes(kinds) => format!("it can capture only {}", self.english.kinds(*kinds)),
            Limit::Over(kinds) => format!("it hops only over {}", self.english.kinds(*kinds)),
            Limit::From(_) | Limit::To(_) | Limit::If(_) => return None,
        })
    }

    /// What some clauses ask of the squares and the position, if anything.
    fn requirements(&self, clauses: &[Clause]) -> Option<Phrase> {
        let mut needs: Vec<Phrase> = Vec::new();
        // A `within` is resolved into a `from` and a `to` with one span, which are told as the one clause they were.
        for written in clauses.chunk_by(|a, b| a.span == b.span) {
            let Some(map) = Clause::within(written) else {
                needs.extend(written.iter().filter_map(|clause| self.requirement(&clause.limit)));
                continue;
            };
            let parts = self.english.parts(map);
            let place =
                if parts.len() == 1 { parts.concat() } else { format!("the same one of these: {}", parts.join("; ")) };
            needs.push(format!("it begins and ends within {place}").into());
        }
        (!needs.is_empty()).then(|| Phrase::joined(Role::Statement, Joint::And, needs))
    }

    /// What a clause asks of the squares or the position. It is `None` for one that [`Self::capture_limit`] tells.
    fn requirement(&self, limit: &Limit) -> Option<Phrase> {
        match limit {
            Limit::From(zone) => Some(self.english.predicate(zone, Head::Square, true).after("the departure square")),
            Limit::To(zone) => Some(self.english.predicate(zone, Head::Square, true).after("the arrival square")),
            Limit::If(condition) => Some(self.english.statement(condition, true)),
            Limit::Quiet | Limit::Capture | Limit::Takes(_) | Limit::Over(_) => None,
        }
    }

    /// The sentence by which a piece of `kind` becomes one of `kinds`.
    fn promotion(&self, kind: Kind, kinds: &[Kind], is_optional: bool) -> Phrase {
        let others: Vec<Kind> = kinds.iter().copied().filter(|&new| new != kind).collect();
        let names = enumeration(others.iter().map(|&new| with_article(self.model.kind_name(new))), "or");
        let change = match others[..] {
            [] => return "it may stay as it is".into(),
            [only] if self.model.reverse(kind) == Some(only) => "turn over to its other face".to_owned(),
            [_] => format!("become {names}"),
            _ => format!("become {names}, as you choose"),
        };
        format!("it {} {change}", if is_optional { "may" } else { "must" }).into()
    }

    fn consequences(&self, consequences: &Consequences) -> Vec<Phrase> {
        let mut sentences: Vec<Phrase> = Vec::new();
        if consequences.safely {
            let safely = "it must be legal for it to stop on the departure square, and on each square on the way to \
                          where it lands";
            sentences.push(safely.into());
        }
        // The path has told of a capture in passing.
        if let Some(zone) = &consequences.captures
            && *zone != Zone::Waypoint(Waypoint::Via)
        {
            sentences.push(self.every_enemy(zone).after("it captures, as things stand before the move,"));
        }
        if consequences.keeps {
            sentences.push("each captured piece goes to your hand".into());
        }
        sentences.extend(consequences.effects.iter().map(|effect| self.effect(effect).after("then")));
        if let Some(second_action) = &consequences.second_action {
            sentences.push(self.second_action(second_action));
        }
        sentences
    }

    fn every_enemy(&self, zone: &Zone) -> Phrase {
        self.every_piece(Who::Enemy, self.model.all_kinds(), zone)
    }

    /// The noun for all pieces of one owner and some kinds in a zone.
    fn every_piece(&self, owner: Who, kinds: KindSet, zone: &Zone) -> Phrase {
        let pieces = Zone::And(Box::new(Zone::Pieces(Some(owner), kinds)), Box::new(zone.clone()));
        self.english.noun(&pieces, Determiner::Every, Head::Piece)
    }

    /// What an effect does, as a statement that may follow "then".
    pub fn effect(&self, effect: &Effect) -> Phrase {
        let every = |zone, head| self.english.noun(zone, Determiner::Every, head);
        // A mark that lasts one ply lies on a square, and any other on a piece.
        let head = |mark: Label| if mark.sort == Mark::OnePly { Head::Square } else { Head::Piece };
        match effect {
            Effect::Removes(zone) => every(zone, Head::Piece).after("you remove from the board"),
            Effect::Converts(zone) => self.every_enemy(zone).after("you make your own, where it stands,"),
            Effect::Gives(zone) => {
                let commoners = self.model.all_kinds().without(self.model.royal_kinds());
                self.every_piece(Who::Own, commoners, zone).after("you give to your opponent, where it stands,")
            }
            Effect::Sends(pieces, destination) => {
                let pieces = every(pieces, Head::Piece);
                match destination {
                    Destination::Zone(room) => self
                        .english
                        .predicate(room, Head::Square, true)
                        .after(format!("{pieces} goes to the nearest empty square, if there is one, that")),
                    Destination::Step(map) => {
                        let step = self.english.steps(map.direction(&self.model.board));
                        pieces.after(format!("you move by {step}, if that leads to an empty square,"))
                    }
                }
            }
            Effect::Returns(room) => self.english.predicate(room, Head::Square, true).after(
                "it comes back for your opponent, on the empty square nearest to the arrival square, \
                 if there is one, that",
            ),
            Effect::ByVictim(cases) if cases.is_empty() => "nothing happens".into(),
            Effect::ByVictim(cases) => {
                let case = |(kinds, effect): &(KindSet, Effect)| {
                    let victim = self.english.kinds(*kinds);
                    self.effect(effect).after(format!("if the first piece that the move has captured is {victim},"))
                };
                cases.iter().map(|each| case(each).to_string()).collect::<Vec<_>>().join("; and ").into()
            }
            Effect::Places(newcomer, zone) => {
                let piece = match *newcomer {
                    Newcomer::Own(kind) => format!("a new {} of yours", self.model.kind_name(kind)),
                    Newcomer::Enemy(kind) => format!("a new enemy {}", self.model.kind_name(kind)),
                    Newcomer::Neutral(_) => with_article(&self.model.newcomer_name(*newcomer)),
                };
                every(zone, Head::Square).after(format!("{piece} appears, wherever there is room, on"))
            }
            Effect::Marks(mark, zone) => {
                every(zone, head(*mark)).after(format!("you put the mark `{}` on", self.model.mark_name(*mark)))
            }
            Effect::Unmarks(mark, zone) => {
                every(zone, head(*mark)).after(format!("you take the mark `{}` from", self.model.mark_name(*mark)))
            }
            Effect::MovesAgain => "you keep the turn, and must move again".into(),
            Effect::Sets(counter, value) => {
                let whose = if matches!(counter, Counter::Shared(_)) { "the shared" } else { "your" };
                self.english.number(value).after(format!("{whose} `{}` is set to", self.model.counter_name(*counter)))
            }
        }
    }

    fn second_action(&self, second_action: &SecondAction) -> Phrase {
        let name = |piece: &SecondPiece| self.model.newcomer_name(piece.newcomer());
        let pieces = enumeration(second_action.second_pieces.iter().map(|piece| with_article(&name(piece))), "or");
        let first = &second_action.second_pieces[0];
        let action = match first.source {
            Source::Hand => format!("put {pieces} from your hand on"),
            Source::Supply => format!("put {pieces} on"),
            Source::Board => format!("move the {} to", name(first)),
        };
        let modal = if second_action.is_optional { "may" } else { "must" };
        let sentence = format!("in the same turn you {modal} {action} an empty square");
        if second_action.zone == Zone::Fixed([self.model.board.squares; 2]) {
            return sentence.into();
        }
        self.english
            .predicate(&second_action.zone, Head::Square, true)
            .after(format!("{sentence} that, as things stand before the move,"))
    }
}

/// The names of some rules, as alternatives: `` `walk` or `fire` ``.
fn names(rules: &mut dyn Iterator<Item = &Rule>) -> String {
    let mut names: Vec<String> = rules.map(|rule| format!("`{}`", rule.name())).collect();
    names.dedup();
    enumeration(names, "or")
}
