//! Zones, as what is true of each of their squares.

use qigen_runtime::SquareSet;
use qigen_runtime::internal::{Label, Mark, Who};
use qigen_text::enumeration;

use super::occupants::Occupants;
use super::{English, Joint, Phrase, Role, Voice, with_article};
use crate::model::{Area, Extent, Map, MapKind, Patch, Relation, Stretch, Waypoint, Zone};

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

/// One of the things that a zone asks of a square.
#[derive(Clone, Copy)]
pub(super) enum Demand<'z> {
    Holds(Occupants),
    In(&'z Zone),
    /// What a relation asks, beyond the operand among whose squares it picks.
    Related(&'z Relation),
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
    /// `the arrival square`, `an enemy pawn that is on rank 2`, `every square that is attacked by you`.
    ///
    /// It speaks of a `head`, unless the zone names pieces.
    pub fn noun(&self, zone: &Zone, determiner: Determiner, head: Head) -> Phrase {
        if let Some(alternatives) = self.alternative_nouns(zone).filter(|_| determiner != Determiner::No) {
            let joint = if determiner == Determiner::Every { Joint::And } else { Joint::Or };
            return Phrase::joined(
                Role::Noun,
                joint,
                alternatives.into_iter().map(|part| self.noun(part, determiner, head)),
            );
        }
        let mut demands = self.demands(zone);
        if let Some(end) = self.take_end(&mut demands).filter(|_| determiner != Determiner::No) {
            let end = if head == Head::Piece { format!("the piece on {end}") } else { end.to_owned() };
            return if demands.is_empty() {
                end.into()
            } else {
                self.meets(&demands, head, true).after(format!("{end}, provided that {end}")).open()
            };
        }
        let mut demands = self.demands(zone);
        let (subject, head) = match demands.first() {
            Some(&Demand::Holds(occupants))
                if occupants.are_one_noun() || demands.len() == 1 && !occupants.is_empty =>
            {
                demands.remove(0);
                (self.pieces(occupants, determiner), Head::Piece)
            }
            Some(Demand::Holds(occupants)) if occupants.are_only_empty() && head == Head::Square => {
                demands.remove(0);
                (determiner.before("empty square"), head)
            }
            _ => (determiner.before(if head == Head::Piece { "piece" } else { "square" }), head),
        };
        let place = if let [Demand::In(place)] = demands[..] { self.place(place) } else { None };
        match place {
            _ if demands.is_empty() => subject.into(),
            Some(place) => format!("{subject} {place}").into(),
            None => self.meets(&demands, head, true).after(format!("{subject} that")).open(),
        }
    }

    /// What is true of a square or a piece in a zone, or outside it: `is not on rank 2`, `holds an enemy pawn`.
    pub fn predicate(&self, zone: &Zone, head: Head, truth: bool) -> Phrase {
        self.meets(&self.demands(zone), head, truth)
    }

    /// Whether a zone asks only what stands on a square. It is then never told by a name.
    pub fn is_only_of_pieces(&self, zone: &Zone) -> bool {
        self.occupants(zone).is_some()
    }

    /// The parts of a union that has no shorter name.
    pub(super) fn alternatives<'z>(&self, zone: &'z Zone) -> Option<Vec<&'z Zone>> {
        let Zone::Or(a, b) = zone else { return None };
        if self.zone_name(zone).is_some() || self.occupants(zone).is_some() {
            return None;
        }
        Some([a, b].into_iter().flat_map(|part| self.alternatives(part).unwrap_or_else(|| vec![part])).collect())
    }

    /// The same, if some of them have a noun of their own.
    fn alternative_nouns<'z>(&self, zone: &'z Zone) -> Option<Vec<&'z Zone>> {
        let has_noun = |part: &&Zone| {
            self.demands(part)
                .iter()
                .any(|demand| matches!(demand, Demand::Holds(_) | Demand::In(Zone::Origin | Zone::Target)))
        };
        self.alternatives(zone).filter(|parts| parts.iter().any(has_noun))
    }

    /// All that a zone asks, with what stands on the square first.
    pub(super) fn demands<'z>(&self, zone: &'z Zone) -> Vec<Demand<'z>> {
        let mut demands = Vec::new();
        self.gather(zone, &mut demands);
        demands
    }

    fn gather<'z>(&self, zone: &'z Zone, demands: &mut Vec<Demand<'z>>) {
        if let Some(occupants) = self.occupants(zone) {
            let known = if let Some(Demand::Holds(known)) = demands.first() { known.and(occupants) } else { None };
            match known {
                Some(both) => demands[0] = Demand::Holds(both),
                None => demands.insert(0, Demand::Holds(occupants)),
            }
            return;
        }
        if self.zone_name(zone).is_some() {
            demands.push(Demand::In(zone));
        } else if let Zone::And(a, b) = zone {
            self.gather(a, demands);
            self.gather(b, demands);
        } else if let Zone::Relation(relation) = zone {
            if let Extent::Operand(operand) = relation.extent() {
                self.gather(operand, demands);
            }
            demands.push(Demand::Related(relation));
        } else if *zone != Zone::Fixed([self.model.board.squares; 2]) {
            demands.push(Demand::In(zone));
        }
    }

    fn end_name(&self, zone: &Zone) -> Option<&'static str> {
        if matches!(zone, Zone::Origin) {
            return Some("the departure square");
        }
        matches!(zone, Zone::Target).then_some(self.target)
    }

    /// Takes one of the move's ends out of some demands, and names it.
    pub(super) fn take_end(&self, demands: &mut Vec<Demand>) -> Option<&'static str> {
        let end = |demand: &Demand| if let Demand::In(zone) = demand { self.end_name(zone) } else { None };
        let index = demands.iter().position(|demand| end(demand).is_some())?;
        end(&demands.remove(index))
    }

    pub(super) fn meets(&self, demands: &[Demand], head: Head, truth: bool) -> Phrase {
        let is = self.is(truth);
        let tell = |demand: &Demand| match *demand {
            Demand::Holds(occupants) => self.holds(occupants, head, truth).into(),
            Demand::In(zone) => self.lies_in(zone, head, truth),
            Demand::Related(relation) => self.relates(relation, head, truth),
        };
        if demands.is_empty() {
            return format!("{is} on the board").into();
        }
        Phrase::joined(Role::Predicate, Joint::And.given(truth), demands.iter().map(tell))
    }

    /// What a relation says of a square or a piece. It leaves out an operand that is its [`Relation::extent`].
    fn relates(&self, relation: &Relation, head: Head, truth: bool) -> Phrase {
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
                let verb = if head == Head::Piece { is.to_owned() } else { self.verb("hold", "held", truth) };
                let (whose, moves) = (self.possessive(*who), self.rule_names(rules));
                format!("{verb} one of {whose} pieces that could play {moves}, check and prohibitions aside").into()
            }
        }
    }

    fn holds(&self, occupants: Occupants, head: Head, truth: bool) -> String {
        let others = self.other_occupants(occupants);
        match head {
            Head::Square if occupants.are_only_empty() => format!("{} empty", self.is(truth)),
            Head::Square if others.are_only_empty() => format!("{} empty", self.is(!truth)),
            _ if occupants.is_empty => self.holds(others, head, !truth),
            Head::Square => {
                format!("{} {}", self.verb("hold", "held", truth), self.pieces(occupants, Determiner::Some))
            }
            Head::Piece => format!("{} {}", self.is(truth), self.pieces(occupants, Determiner::Some)),
        }
    }

    fn lies_in(&self, zone: &Zone, head: Head, truth: bool) -> Phrase {
        let is = self.is(truth);
        let is_on = if head == Head::Piece { format!("{is} on") } else { is.to_owned() };
        if let Some(place) = self.place(zone) {
            return format!("{is} {place}").into();
        }
        match zone {
            Zone::Origin | Zone::Target => format!("{is_on} {}", self.end_name(zone).unwrap_or_default()).into(),
            Zone::Marked(mark, who) => self.bears(*mark, *who, head, truth).into(),
            Zone::Waypoint(Waypoint::Via) => format!("{is_on} the square on which the move captures in passing").into(),
            Zone::Waypoint(Waypoint::Landing) => {
                format!("{is_on} a square on which the piece, or its partner, lands").into()
            }
            Zone::Image(map, inner) => self.lies_in_image(map, inner, truth),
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
                    Joint::Or.given(truth),
                    parts.iter().map(|part| self.predicate(part, head, truth)),
                )
            }
            Zone::Fixed(_) | Zone::Pieces(..) | Zone::And(..) | Zone::Relation(_) => self.predicate(zone, head, truth),
        }
    }

    fn bears(&self, mark: Label, who: Who, head: Head, truth: bool) -> String {
        let name = self.name(self.model.mark_name(mark));
        if mark.sort == Mark::OnePly {
            return format!("{} marked {name} by {}", self.is(truth), self.player(who));
        }
        let verb = if head == Head::Piece { self.is(truth).to_owned() } else { self.verb("hold", "held", truth) };
        if mark.sort == Mark::Neutral {
            return format!("{verb} {}", super::with_article(self.model.mark_name(mark)));
        }
        format!("{verb} one of {} {name} pieces", self.possessive(who))
    }

    fn lies_in_image(&self, map: &Map, inner: &Zone, truth: bool) -> Phrase {
        let (is, from) = (self.is(truth), self.noun(inner, Determiner::Some, Head::Square));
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

    /// The different sets of squares that a map gives.
    pub fn parts(&self, map: &Map) -> Vec<String> {
        let board = &self.model.board;
        let (first, second) = board.parts(map);
        let Some(second) = second else {
            let name = |&part: &SquareSet| {
                let squares = [part, board.mirrored_as_told(part)];
                self.zone_name(&Zone::Fixed(squares))
                    .filter(|(_, is_inside)| *is_inside)
                    .map_or_else(|| self.squares(&squares), |(name, _)| name)
            };
            return first.iter().map(name).collect();
        };
        let of_side = |(parts, side): (Vec<SquareSet>, &String)| {
            Vec::from_iter(parts.into_iter().map(|part| format!("{} for {side}", self.area(part))))
        };
        [first, second].into_iter().zip(&self.model.sides).flat_map(of_side).collect()
    }

    /// `in `palace``, `on rank 2`: where a zone is, if it has a name or is fixed.
    fn place(&self, zone: &Zone) -> Option<String> {
        if let Some((name, is_inside)) = self.zone_name(zone) {
            return Some(format!("{} {name}", if is_inside { "in" } else { "outside" }));
        }
        let Zone::Fixed(squares) = zone else { return None };
        Some(format!("on {}", self.squares(squares)))
    }

    /// The statement's name for a zone, and whether it is that zone or all the rest.
    fn zone_name(&self, zone: &Zone) -> Option<(String, bool)> {
        let board = self.model.board.squares;
        let is_rest = |named: &Zone| {
            if let (Zone::Fixed(named), Zone::Fixed(squares)) = (named, zone) {
                return named.map(|named| board & !named) == *squares;
            }
            if let Zone::Not(denied) = named {
                return **denied == *zone;
            }
            matches!(zone, Zone::Not(denied) if **denied == *named)
        };
        let named = || self.aliases.iter().filter_map(|alias| Some((alias, alias.zone()?)));
        let same = named().find(|(_, named)| *named == zone).map(|(alias, _)| (alias, true));
        let (alias, is_inside) =
            same.or_else(|| named().find(|(_, named)| is_rest(named)).map(|(alias, _)| (alias, false)))?;
        let owner = if alias.view == Who::Own { String::new() } else { format!("{} ", self.possessive(alias.view)) };
        Some((owner + &self.name(&alias.name), is_inside))
    }

    /// `rank 2`, `e1 or e10`.
    pub fn squares(&self, squares: &[SquareSet; 2]) -> String {
        let [first, second] = &self.model.sides;
        let mirror = |&squares: &SquareSet| self.model.board.mirrored_as_told(squares);
        let is_colour = matches!(self.model.board.area(squares[0]).patches[..], [Patch::Dark | Patch::Light]);
        match squares.map(SquareSet::is_empty) {
            [false, true] if self.voice == Voice::Rulebook => {
                format!("{} (only if you are {first})", self.area(squares[0]))
            }
            [true, false] if self.voice == Voice::Rulebook => {
                format!("{} (only if you are {second}, and not mirrored)", self.area(squares[1]))
            }
            _ if is_colour && squares[0] == squares[1] => self.area(squares[0]),
            _ => self.sided(squares, mirror, |&squares| self.area(squares)),
        }
    }

    fn area(&self, squares: SquareSet) -> String {
        self.patches(&self.model.board.area(squares))
    }

    fn patches(&self, area: &Area) -> String {
        let grid = self.model.board.grid.flat();
        let patch = |patch: &Patch| match patch {
            Patch::Ranks(ranks) if ranks.start() == ranks.end() => format!("rank {}", ranks.start() + 1),
            Patch::Ranks(ranks) => format!("ranks {} to {}", ranks.start() + 1, ranks.end() + 1),
            Patch::Files(files) if files.start() == files.end() => {
                format!("file {}", grid.letter(*files.start()))
            }
            Patch::Files(files) => {
                format!("files {} to {}", grid.letter(*files.start()), grid.letter(*files.end()))
            }
            Patch::Block(first, last) => format!("the block from {} to {}", grid.name(*first), grid.name(*last)),
            Patch::Square(square) => grid.name(*square),
            Patch::Dark => "a dark square (as a1 is)".to_owned(),
            Patch::Light => "a light square".to_owned(),
            Patch::Layer(layer, area) => format!("{} on layer {}", self.patches(area), layer + 1),
        };
        let patches = area.patches.iter().map(patch);
        match (area.is_rest, area.patches.is_empty()) {
            (true, true) => "any square".to_owned(),
            (false, true) => "no square at all".to_owned(),
            (true, false) => format!("any square outside {}", enumeration(patches, "and")),
            (false, false) => enumeration(patches, "or"),
        }
    }
}
