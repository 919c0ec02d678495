//! The part of a model that the runtime reads as data.

use std::collections::HashMap;

use qigen_runtime::internal::{self as runtime, Label, Who};
use qigen_runtime::{Description, Kind, Side, Square, SquareSet};
use qigen_sort::Order;

use super::{Action, ActionId, Condition, Effect, Ending, Model, Route, Rule, Zone};

/// The conditions and zones that a [`Description`] refers to by index, and that a back end must evaluate for it.
#[derive(Clone, Debug, Default)]
pub struct Probes {
    pub conditions: Vec<Condition>,
    pub zones: Vec<Zone>,
}

impl Model {
    pub fn describe(&self) -> (Description, Probes) {
        self.describe_with(&self.endings)
    }

    /// Enough to read and write FENs and moves. It spares the work of wording the verdicts.
    pub fn describe_without_endings(&self) -> Description {
        self.describe_with(&[]).0
    }

    fn describe_with(&self, endings: &[Ending]) -> (Description, Probes) {
        let mut probes = Probes::default();
        let kinds = self.pieces.iter().map(|piece| runtime::KindInfo {
            name: piece.name.text.clone(),
            letters: piece.letters.clone(),
            glyphs: piece.glyphs.clone(),
            royal: piece.royal.is_some(),
        });
        let threats = self.threats.iter().map(|threat| runtime::Threat {
            name: threat.name.text.clone(),
            attackers: index_of(&mut probes.zones, &threat.attackers),
            victims: index_of(&mut probes.zones, &threat.victims),
            counts: threat.counts,
        });
        let data = runtime::Data {
            name: self.name.text.clone(),
            title: self.title.clone().unwrap_or_else(|| self.name.text.clone()),
            grid: self.board.grid,
            squares: self.board.squares,
            drawing: self.drawing(),
            sides: self.sides.clone(),
            start: self.start.text.clone(),
            setups: self.setups.clone(),
            shuffle: self.shuffle.as_ref().map(|shuffle| runtime::Shuffle {
                squares: shuffle.squares.clone(),
                condition: index_of(&mut probes.conditions, &shuffle.condition),
            }),
            stores: self.stores(),
            compels: self.compels.iter().map(|(name, _)| name.clone()).collect(),
            kinds: kinds.collect(),
            neutrals: self.neutrals.clone(),
            second_pieces: self.second_pieces.clone(),
            royal_limit: self.royal_limit,
            actions: ActionId::enumerate(&self.actions)
                .map(|(index, action)| self.describe_action(index, action))
                .collect(),
            rules: self.rules.iter().map(|rule| rule.name().to_owned()).collect(),
            forbids: self.forbids.iter().map(|forbid| forbid.name.text.clone()).collect(),
            threats: threats.collect(),
            endings: endings.iter().map(|ending| self.describe_ending(ending, &mut probes)).collect(),
            hopeless: self.hopeless.iter().map(|(_, condition)| index_of(&mut probes.conditions, condition)).collect(),
            tiebreak: self.tiebreak.clone(),
            plausibility: self.plausibility(),
        };
        (Description::new(data), probes)
    }

    fn stores(&self) -> runtime::Stores {
        let is_marked = Condition::any(Zone::Origin.and(Zone::Marked(Label::RIGHTS, Who::Own)));
        let needs_mark = |rule: &Rule| rule.guard().into_conjuncts().contains(&is_marked);
        let pairings = self.strands.iter().filter_map(|rule| {
            let squares = rule.routes.each_ref().map(|routes| routes.iter().map(|route| route.target).collect());
            let partners = rule.consequences.partner_move?.partners.iter().collect();
            Some(runtime::Pairing { kind: rule.kind, partners, squares, is_mutual: needs_mark(rule) })
        });
        let pairings: Vec<runtime::Pairing> = pairings.collect();
        // The letters for castling leave out only marks that can never be of use, unless a move may set one.
        let lists_rights =
            pairings.is_empty() || self.effects().any(|effect| matches!(effect, Effect::Marks(Label::RIGHTS, _)));
        let named_marks = self.named_marks().map(|(name, label)| runtime::NamedMark {
            name: name.to_owned(),
            label,
            is_listed: label.tag.is_some() || label == Label::RIGHTS && lists_rights,
        });
        runtime::Stores {
            hands: self.has_hands,
            long_turns: self.has_long_turns,
            has_sfen: self.notations.iter().any(|notation| notation.style == super::Style::Usi),
            named_marks: named_marks.collect(),
            tags: self.labels.iter().filter(|(_, label)| label.tag.is_some()).map(|(_, label)| label.sort).collect(),
            marks: runtime::Mark::ALL.map(|mark| self.marks.contains(&mark)),
            counters: self.counters.iter().map(|&(_, first)| first).collect(),
            shared: self.shared.len(),
            counter_names: self.counters.iter().map(|(name, _)| name).chain(&self.shared).cloned().collect(),
            pairings,
            bearers: self.kinds().filter(|&kind| self.rules_of(kind).any(|(_, rule)| needs_mark(rule))).collect(),
        }
    }

    /// A move with a partner is written with the square on which the piece lands, unless the pieces are shuffled, or
    /// that would look like a pass or another move.
    fn describe_action(&self, index: ActionId, action: &Action) -> runtime::Action {
        let mut written: Vec<[Square; 3]> = Vec::new();
        let partner_move = action.consequences.partner_move.filter(|_| self.shuffle.is_none());
        for (partner_move, side) in
            partner_move.into_iter().flat_map(|partner_move| Side::BOTH.map(|side| (partner_move, side)))
        {
            let own = self.rules_of(action.kind).filter(|(_, rule)| rule.actions.contains(&index));
            for route in own.flat_map(|(_, rule)| rule.routes[side.index()].iter()) {
                let [landing, _] = partner_move.landings(side, route.origin, route.target);
                let is_clear = landing != route.origin && !self.has_lookalike(action.kind, side, route, landing);
                written.push([route.origin, route.target, if is_clear { landing } else { route.target }]);
            }
        }
        // A move is written without regard to its side, so the sides must agree.
        written.order();
        written.dedup();
        let agreed = written.chunk_by(|a, b| a[..2] == b[..2]).filter(|forms| forms.len() == 1);
        let respelt = agreed.map(|forms| forms[0]).filter(|[_, target, landing]| target != landing).collect();
        let meets = action.consequences.partner_move.is_some();
        let castles = action.consequences.partner_move.is_some_and(|partner_move| partner_move.castles());
        runtime::Action {
            castles,
            safely: action.consequences.safely,
            kind: action.kind,
            becomes: action.becomes,
            drops: action.drops,
            meets,
            respelt,
            via: self.written_vias(action),
        }
    }

    /// A capture in passing is written if any two of its piece's moves could differ in nothing else.
    fn written_vias(&self, action: &Action) -> Vec<[Square; 2]> {
        let Some(step) = &action.consequences.via else { return Vec::new() };
        let mut known = HashMap::new();
        let is_ambiguous = self.strands_of(action.kind).any(|strand| {
            let mut ends =
                strand.routes.iter().flat_map(|routes| routes.iter()).map(|route| (route.origin, route.target));
            ends.any(|ends| *known.entry(ends).or_insert(&strand.consequences.via) != &strand.consequences.via)
        });
        let origins = self.board.squares.into_iter().filter(|_| is_ambiguous);
        origins.filter_map(|origin| Some([origin, step.images[0][origin.index()].first()?])).collect()
    }

    /// Whether another move from the route's origin could be written with `landing` too.
    fn has_lookalike(&self, kind: Kind, side: Side, route: &Route, landing: Square) -> bool {
        self.rules_of(kind).any(|(_, rule)| {
            let routes = &rule.routes[side.index()];
            let later = routes[routes.partition_point(|other| other.origin < route.origin)..].iter();
            later.take_while(|other| other.origin == route.origin).any(|other| match rule.consequences.partner_move {
                None => other.target == landing,
                Some(partner_move) => {
                    let excludes = route.clear.contains(other.target) || other.clear.contains(route.target);
                    let [theirs, _] = partner_move.landings(side, other.origin, other.target);
                    other.target != route.target && !excludes && theirs == landing
                }
            })
        })
    }

    fn drawing(&self) -> runtime::Drawing {
        let mut segments = Vec::new();
        for pair in self.lines.iter().flat_map(|(_, lines)| lines).flat_map(|line| line.windows(2)) {
            for side in Side::BOTH {
                let ends = self.board.orient(pair.iter().copied().collect::<SquareSet>(), side);
                segments.extend(ends.first().zip(ends.rest().first()).map(|(low, high)| [low, high]));
            }
        }
        segments.order();
        segments.dedup();
        let boundaries = self.boundaries.iter().map(|&(_, rank)| rank).collect();
        runtime::Drawing { points: self.board.points, joined: self.board.joined, segments, boundaries }
    }
}

pub(super) fn index_of<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
    list.iter().position(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}
