//! The part of a model that the runtime reads as data.
//!
//! The runtime reads and writes FENs and moves, and judges endings, from a [`Description`] alone. That holds no
//! expression: where it needs one, it has an index into the [`Probes`], which each back end evaluates in its own way.

use qigen_runtime::internal::{self as runtime, Label, Who};
use qigen_runtime::{Description, Side, SquareSet};
use qigen_sort::Order;

use super::{Action, ActionId, Condition, Effect, Ending, Model, Rule, Style, Zone};

/// The conditions and zones that a [`Description`] refers to by index, and that a back end must evaluate for it.
#[derive(Clone, Debug, Default)]
pub struct Probes {
    pub conditions: Vec<Condition>,
    pub zones: Vec<Zone>,
}

impl Model {
    /// The game's description, and the expressions to which that refers.
    pub fn describe(&self) -> (Description, Probes) {
        self.describe_with(&self.endings)
    }

    /// A description that is enough to read and write FENs and moves. It spares the work of wording the verdicts.
    pub fn describe_without_endings(&self) -> Description {
        let (description, _) = self.describe_with(&[]);
        description
    }

    /// Describes the game as if it had just these endings. The probes are numbered in the order in which they are met.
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
            actions: ActionId::enumerate(&self.actions).map(|(id, action)| self.describe_action(id, action)).collect(),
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

    /// What a position holds besides its pieces, and how a FEN writes that.
    fn stores(&self) -> runtime::Stores {
        let pairings: Vec<runtime::Pairing> = self.strands.iter().filter_map(pairing).collect();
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
            has_sfen: self.notations.iter().any(|notation| notation.style == Style::Usi),
            named_marks: named_marks.collect(),
            tags: self.labels.iter().filter(|(_, label)| label.tag.is_some()).map(|(_, label)| label.sort).collect(),
            marks: runtime::Mark::ALL.map(|mark| self.marks.contains(&mark)),
            counters: self.counters.iter().map(|&(_, first)| first).collect(),
            shared: self.shared.len(),
            counter_names: self.counters.iter().map(|(name, _)| name).chain(&self.shared).cloned().collect(),
            pairings,
            bearers: self.kinds().filter(|&kind| self.rules_of(kind).any(|(_, rule)| needs_rights(rule))).collect(),
        }
    }

    fn describe_action(&self, id: ActionId, action: &Action) -> runtime::Action {
        let partner_move = action.consequences.partner_move;
        runtime::Action {
            kind: action.kind,
            becomes: action.becomes,
            drops: action.drops,
            meets: partner_move.is_some(),
            castles: partner_move.is_some_and(|partner_move| partner_move.castles()),
            safely: action.consequences.safely,
            respelt: self.written_landings(id, action),
            via: self.written_vias(action),
        }
    }

    /// The lines of the board, with each declared line drawn for both sides.
    fn drawing(&self) -> runtime::Drawing {
        let mut segments = Vec::new();
        for pair in self.lines.iter().flat_map(|(_, lines)| lines).flat_map(|line| line.windows(2)) {
            for side in Side::BOTH {
                let ends = self.board.orient(pair.iter().copied().collect::<SquareSet>(), side);
                // A segment is left out if one of its ends is a hole for this side.
                if let Some(low) = ends.first()
                    && let Some(high) = ends.rest().first()
                {
                    segments.push([low, high]);
                }
            }
        }
        segments.order();
        segments.dedup();
        let boundaries = self.boundaries.iter().map(|&(_, rank)| rank).collect();
        runtime::Drawing { points: self.board.points, joined: self.board.joined, segments, boundaries }
    }
}

/// Whether a rule asks that its piece still has the mark that a FEN's castling rights stand for.
fn needs_rights(rule: &Rule) -> bool {
    let has_rights = Condition::any(Zone::Origin.and(Zone::Marked(Label::RIGHTS, Who::Own)));
    rule.guard().into_conjuncts().contains(&has_rights)
}

/// What a FEN's castling rights need to know of a strand, if it is a partner move.
fn pairing(strand: &Rule) -> Option<runtime::Pairing> {
    let partners = strand.consequences.partner_move?.partners.iter().collect();
    let squares = strand.routes.each_ref().map(|routes| routes.iter().map(|route| route.target).collect());
    Some(runtime::Pairing { kind: strand.kind, partners, squares, leader_needs_mark: needs_rights(strand) })
}

/// The index of an item in a list, to which it is added if it is not there yet.
pub(super) fn index_of<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
    list.iter().position(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}
