//! Zones, as nouns ("an enemy pawn that is on rank 2") and as predicates ("is not on rank 2").
//!
//! Both are made of the zone's [demands](Demand). The words for each relation are in [`English::relation_predicate`].

use qigen_runtime::internal::{Label, Mark, Who};

use super::demands::Demand;
use super::occupants::Occupants;
use super::{English, Joint, Phrase, Role, with_article};
use crate::model::{Map, MapKind, Relation, Stretch, Waypoint, Zone};

/// The word before a noun: `a`, `every` or `no`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Determiner {
    Some,
    Every,
    No,
}

/// Whether a phrase speaks of a square, or of the piece on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Square,
    Piece,
}

impl Determiner {
    pub(super) fn before(self, noun: &str) -> String {
        match self {
            Self::Some => with_article(noun),
            Self::Every => format!("every {noun}"),
            Self::No => format!("no {noun}"),
        }
    }
}

impl English<'_> {
    /// A zone as a noun: `the arrival square`, `an enemy pawn that is on rank 2`.
    ///
    /// The noun speaks of a `head`, unless the zone names pieces.
    pub fn noun(&self, zone: &Zone, determiner: Determiner, head: Head) -> Phrase {
        // A denial needs one noun that `no` can stand before, so it has neither a list nor "the departure square".
        let is_denied = determiner == Determiner::No;
        if !is_denied && let Some(alternatives) = self.alternative_nouns(zone) {
            let joint = if determiner == Determiner::Every { Joint::And } else { Joint::Or };
            let nouns = alternatives.into_iter().map(|part| self.noun(part, determiner, head));
            return Phrase::joined(Role::Noun, joint, nouns);
        }
        let mut demands = self.demands(zone);
        if !is_denied && let Some(end) = self.take_end(&mut demands) {
            return self.end_noun(end, &demands, head);
        }
        let (subject, head) = self.take_subject(&mut demands, determiner, head);
        if demands.is_empty() {
            return subject.into();
        }
        if let [Demand::In(zone)] = demands[..]
            && let Some(place) = self.place(zone)
        {
            return format!("{subject} {place}").into();
        }
        self.demands_predicate(&demands, head, true).after(format!("{subject} that")).open()
    }

    /// One of the move's ends, or the piece on it, with the zone's other demands as a proviso.
    fn end_noun(&self, end: &str, demands: &[Demand], head: Head) -> Phrase {
        let end = if head == Head::Piece { format!("the piece on {end}") } else { end.to_owned() };
        if demands.is_empty() {
            return end.into();
        }
        self.demands_predicate(demands, head, true).after(format!("{end}, provided that {end}")).open()
    }

    /// The words with which a noun begins, and the head that they speak of.
    ///
    /// Occupants that can serve as those words are taken out of the demands. Otherwise the subject is a bare square or
    /// piece.
    fn take_subject(&self, demands: &mut Vec<Demand>, determiner: Determiner, head: Head) -> (String, Head) {
        if let Some(&Demand::Holds(occupants)) = demands.first() {
            // A clause after several nouns would seem to be about the last of them alone.
            let is_all_of_the_noun = demands.len() == 1 && !occupants.is_empty;
            if occupants.are_one_noun() || is_all_of_the_noun {
                demands.remove(0);
                return (self.pieces(occupants, determiner), Head::Piece);
            }
            if occupants.are_only_empty() && head == Head::Square {
                demands.remove(0);
                return (determiner.before("empty square"), head);
            }
        }
        (determiner.before(if head == Head::Piece { "piece" } else { "square" }), head)
    }

    /// What is true of a square or a piece in a zone, or outside it: `is not on rank 2`, `holds an enemy pawn`.
    pub fn predicate(&self, zone: &Zone, head: Head, truth: bool) -> Phrase {
        self.demands_predicate(&self.demands(zone), head, truth)
    }

    /// Whether a zone asks only what stands on a square. Such a zone is never told by a name.
    pub fn is_only_of_pieces(&self, zone: &Zone) -> bool {
        self.occupants(zone).is_some()
    }

    /// The predicate that a square or a piece meets all the demands, or that it fails one of them.
    pub(super) fn demands_predicate(&self, demands: &[Demand], head: Head, truth: bool) -> Phrase {
        let is = self.is(truth);
        let tell = |demand: &Demand| match *demand {
            Demand::Holds(occupants) => self.occupants_predicate(occupants, head, truth).into(),
            Demand::In(zone) => self.zone_predicate(zone, head, truth),
            Demand::Related(relation) => self.relation_predicate(relation, head, truth),
        };
        if demands.is_empty() {
            return format!("{is} on the board").into();
        }
        Phrase::joined(Role::Predicate, Joint::And.under(truth), demands.iter().map(tell))
    }

    /// What a relation says of a square or a piece. It leaves out an operand that is its [`Relation::extent`].
    fn relation_predicate(&self, relation: &Relation, head: Head, truth: bool) -> Phrase {
        let is = self.is(truth);
        match relation {
            Relation::Attacked(who, _) => format!("{is} attacked by {}", self.player(*who)).into(),
            Relation::Attacking(_, victims) => {
                let verb = match head {
                    Head::Piece => self.verb("attack", "attacked", truth),
                    Head::Square => format!(
                        "{} a piece that {}",
                        self.verb("hold", "held", truth),
                        self.verb("attack", "attacked", true)
                    ),
                };
                self.noun(victims, Determiner::Some, Head::Piece).after(verb)
            }
            Relation::Pinned(_, pinners) => {
                let verb = if head == Head::Piece {
                    is.to_owned()
                } else {
                    format!("{} a piece", self.verb("hold", "held", truth))
                };
                self.noun(pinners, Determiner::Some, Head::Piece).after(format!("{verb} pinned by"))
            }
            Relation::Seen(direction, watchers) => self
                .noun(watchers, Determiner::Some, Head::Square)
                .after(format!("{is} on an open line {} from", self.ways(direction))),
            Relation::Range(pieces) => self
                .noun(pieces, Determiner::Some, Head::Piece)
                .after(format!("{is} reached, whatever the conditions of that move, by a capturing path of")),
            Relation::Movers(who, rules) => {
                let verb = self.is_or_holds(head, truth);
                let whose = self.possessive(*who);
                let moves = self.rule_names(rules);
                format!("{verb} one of {whose} pieces that could play {moves}, check and prohibitions aside").into()
            }
        }
    }

    /// The predicate of some occupants: `is empty`, `holds an enemy pawn`, `is not a king`.
    fn occupants_predicate(&self, occupants: Occupants, head: Head, truth: bool) -> String {
        let others = self.other_occupants(occupants);
        if head == Head::Square && occupants.are_only_empty() {
            return format!("{} empty", self.is(truth));
        }
        if head == Head::Square && others.are_only_empty() {
            return format!("{} empty", self.is(!truth));
        }
        if occupants.is_empty {
            // An empty square has no place in a list of pieces, so this tells what the square does not hold.
            return self.occupants_predicate(others, head, !truth);
        }
        format!("{} {}", self.is_or_holds(head, truth), self.pieces(occupants, Determiner::Some))
    }

    /// The verb before a noun for pieces. A piece "is" a pawn, and a square "holds" one.
    fn is_or_holds(&self, head: Head, truth: bool) -> String {
        match head {
            Head::Piece => self.is(truth).to_owned(),
            Head::Square => self.verb("hold", "held", truth),
        }
    }

    /// The predicate of a [`Demand::In`].
    fn zone_predicate(&self, zone: &Zone, head: Head, truth: bool) -> Phrase {
        let is = self.is(truth);
        let is_on = if head == Head::Piece { format!("{is} on") } else { is.to_owned() };
        if let Some(place) = self.place(zone) {
            return format!("{is} {place}").into();
        }
        match zone {
            Zone::Origin | Zone::Target => format!("{is_on} {}", self.end_name(zone).unwrap_or_default()).into(),
            Zone::Marked(mark, who) => self.mark_predicate(*mark, *who, head, truth).into(),
            Zone::Waypoint(Waypoint::Via) => format!("{is_on} the square on which the move captures in passing").into(),
            Zone::Waypoint(Waypoint::Landing) => {
                format!("{is_on} a square on which the piece, or its partner, lands").into()
            }
            Zone::Image(map, inner) => self.image_predicate(map, inner, truth),
            Zone::Along(ruler) => {
                let place = match ruler.stretch {
                    Stretch::Between => format!("between the departure square and {}", self.target),
                    Stretch::Beyond => format!("in line with the move, anywhere past {}", self.target),
                    Stretch::Behind => "in line with the move, anywhere behind the departure square".to_owned(),
                };
                format!("{is} {place}").into()
            }
            Zone::Not(inner) => self.predicate(inner, head, !truth),
            Zone::Or(a, b) => {
                let parts = self.alternatives(zone).unwrap_or_else(|| vec![a, b]);
                Phrase::joined(
                    Role::Predicate,
                    Joint::Or.under(truth),
                    parts.iter().map(|part| self.predicate(part, head, truth)),
                )
            }
            // These are told above as places, or were taken apart into other demands.
            Zone::Fixed(_) | Zone::Pieces(..) | Zone::And(..) | Zone::Relation(_) => self.predicate(zone, head, truth),
        }
    }

    /// The predicate of one of `who`'s marks. A mark for one ply is told of the square, and any other of a piece.
    fn mark_predicate(&self, mark: Label, who: Who, head: Head, truth: bool) -> String {
        let name = self.name(self.model.mark_name(mark));
        if mark.sort == Mark::OnePly {
            return format!("{} marked {name} by {}", self.is(truth), self.player(who));
        }
        let verb = self.is_or_holds(head, truth);
        if mark.sort == Mark::Neutral {
            return format!("{verb} {}", with_article(self.model.mark_name(mark)));
        }
        format!("{verb} one of {} {name} pieces", self.possessive(who))
    }

    /// The predicate of the squares to which a map takes those of `inner`: `is on the file of your king`.
    fn image_predicate(&self, map: &Map, inner: &Zone, truth: bool) -> Phrase {
        let is = self.is(truth);
        let from = self.noun(inner, Determiner::Some, Head::Square);
        match map.kind {
            MapKind::File => from.after(format!("{is} on the file of")),
            MapKind::Rank => from.after(format!("{is} on the rank of")),
            MapKind::Colour => from.after(format!("{is} on a square of the same colour as")),
            MapKind::Mirror => from.after(format!("{is} the mirror image, across the board, of")),
            MapKind::Step => from.after(format!("{is} {} from", self.steps(map.direction(&self.model.board)))),
            MapKind::Part => {
                format!("{is} in the same part as {from}, of these parts: {}", self.parts(map).join("; ")).into()
            }
        }
    }
}
