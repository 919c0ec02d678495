//! Parts of a model in the words of the rule language, with each name replaced by what it stands for.
//!
//! The operands of `and`, `|` and their like are sorted, so that their order makes no difference: `5 > count(pawn)` and
//! `count(pawn) < 5` both read as the second. Two parts of games on one board that have the same text mean the same. So
//! no word that this module adds may be one that a file could use as a name, which is why it says `not always` for
//! `never`.
//!
//! Stored snapshots of format 2 hold these texts, so none may change by a byte, not even a needless bracket.
//!
//! A new relation, query, measure or effect needs a text in [`primitives`], and nothing else in this crate.

mod geometry;
mod primitives;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{
    Board, Condition, Consequences, KindSet, Map, MapKind, MoveName, MoveSet, Number, WrittenId, Zone,
};
use qigen_runtime::SquareSet;
use qigen_runtime::internal::{Label, Mark, Who, decimal};
use qigen_sort::Order;

use crate::common::{self, ZoneOperator, addends, is_plain, set, union};

/// Writes the canonical texts of one game's conditions, zones, numbers and effects.
#[derive(Clone, Copy)]
pub struct Formula<'a> {
    pub(crate) model: &'a Model,
    /// The board by which the second side's squares and steps are taken to follow from the first's.
    board: Board,
    /// The game whose names the marks go by, so that to rename a mark makes no difference.
    namer: &'a Model,
}

/// The text of a zone, before it is known whether it stands alone or as an operand.
struct ZoneText {
    text: String,
    /// Whether an operator stands between its parts, so that as an operand it needs brackets.
    is_compound: bool,
}

impl ZoneText {
    fn simple(text: String) -> Self {
        Self { text, is_compound: false }
    }

    fn compound(text: String) -> Self {
        Self { text, is_compound: true }
    }
}

impl<'a> Formula<'a> {
    /// The writer for a game on its own.
    pub fn new(model: &'a Model) -> Self {
        Self { model, board: model.board, namer: model }
    }

    /// The writers for two games whose texts are to be compared. If only one is rotated, it is written as if it were
    /// not.
    pub fn pair(models: [&'a Model; 2]) -> [Self; 2] {
        let rotated = models.iter().all(|model| model.board.rotated);
        // Both go by the first game's names for the marks.
        models.map(|model| Self { model, board: Board { rotated, ..model.board }, namer: models[0] })
    }

    /// The text of a condition, without brackets around its outermost `and` or `or`.
    pub(crate) fn condition(self, condition: &Condition) -> String {
        let of = |who: Who, what: &str| format!("{}{what}", self.who(who));
        match condition {
            Condition::Always(truth) => (if *truth { "always" } else { "not always" }).to_owned(),
            Condition::Not(inner) => {
                if let Condition::Any(zone) = &**inner {
                    format!("no {}", self.zone(zone))
                } else {
                    format!("not {}", self.operand(inner))
                }
            }
            Condition::And(operands) => self.junction(operands, " and "),
            Condition::Or(operands) => self.junction(operands, " or "),
            Condition::Any(zone) => self.bare_zone(zone),
            Condition::Compare(a, comparison, b) => {
                // A constant stands on the right. Otherwise the texts decide, so that `a < b` reads as `b > a` does.
                let [key_a, key_b] = [a, b].map(|number| (matches!(number, Number::Fixed(_)), self.number(number)));
                let is_reversed = key_a > key_b;
                let [(_, a), (_, b)] = [key_a, key_b];
                if is_reversed {
                    format!("{b} {} {a}", comparison.reversed().symbol())
                } else {
                    format!("{a} {} {b}", comparison.symbol())
                }
            }
            Condition::ToMove(who) => of(*who, "to move"),
            Condition::Moved(who) => of(*who, "has moved"),
            Condition::Query(query) => self.query(query),
            Condition::Captured => "capture".to_owned(),
            Condition::Played(rules) => self.rules(rules),
            Condition::Was(earlier) => format!("was {}", self.operand(earlier)),
        }
    }

    fn junction(self, operands: &[Condition], word: &str) -> String {
        set(operands.iter().map(|operand| self.conjunct(operand))).join(word)
    }

    /// The text of a condition as an operand of `and` or `or`.
    pub(crate) fn conjunct(self, condition: &Condition) -> String {
        let text = self.condition(condition);
        if matches!(condition, Condition::And(_) | Condition::Or(_)) { format!("({text})") } else { text }
    }

    /// The text of a condition as the operand of a prefix, in brackets if it has more than one word.
    pub(crate) fn operand(self, condition: &Condition) -> String {
        let text = self.condition(condition);
        if text.contains(' ') { format!("({text})") } else { text }
    }

    /// The text of a zone as an operand, in brackets if an operator stands between its parts.
    pub(crate) fn zone(self, zone: &Zone) -> String {
        let ZoneText { text, is_compound } = self.zone_text(zone);
        if is_compound { format!("({text})") } else { text }
    }

    /// The text of a zone that stands alone, without outer brackets.
    pub fn bare_zone(self, zone: &Zone) -> String {
        self.zone_text(zone).text
    }

    fn zone_text(self, zone: &Zone) -> ZoneText {
        let text = match zone {
            Zone::And(..) => return self.chain(zone, ZoneOperator::And),
            Zone::Or(..) => return self.chain(zone, ZoneOperator::Or),
            Zone::Relation(relation) => return self.relation(relation),
            Zone::Fixed(squares) => self.fixed_zone(squares),
            Zone::Pieces(whose, kinds) => whose.map_or("any ".to_owned(), |who| self.who(who)) + &self.kinds(*kinds),
            Zone::Marked(label @ Label { sort: Mark::Neutral, .. }, _) => self.model.mark_name(*label).to_owned(),
            Zone::Marked(mark, who) => self.who(*who) + self.mark(*mark),
            Zone::Origin => "origin".to_owned(),
            Zone::Target => "target".to_owned(),
            Zone::Waypoint(waypoint) => waypoint.word().to_owned(),
            Zone::Along(ruler) => ruler.stretch.word().to_owned(),
            Zone::Image(map, inner) => self.image(map, inner),
            Zone::Not(inner) if self.is_every_piece(inner) => "empty".to_owned(),
            Zone::Not(inner) => format!("not {}", self.zone(inner)),
        };
        ZoneText::simple(text)
    }

    /// Whether a zone is that of all the occupied squares.
    fn is_every_piece(self, zone: &Zone) -> bool {
        // A neutral piece has no kind, so its square is occupied and yet not in this zone.
        *zone == Zone::Pieces(None, self.model.all_kinds()) && self.model.neutrals.is_empty()
    }

    /// A whole chain of one operator, with its plain operands merged wherever they can be.
    fn chain(self, zone: &Zone, operator: ZoneOperator) -> ZoneText {
        let mut plain = Vec::new();
        let mut others = Vec::new();
        for operand in operator.operands(zone) {
            if is_plain(operand) {
                operator.merge(&mut plain, operand);
            } else {
                others.push(operand);
            }
        }
        let mut texts = set(plain.iter().chain(others).map(|zone| self.zone(zone)));
        // These two words sort before all others, as in `target & enemy pawn`.
        texts.order_by_key(|text| !matches!(&**text, "origin" | "target"));
        ZoneText { text: texts.join(operator.separator()), is_compound: texts.len() > 1 }
    }

    /// The squares to which a map takes a zone, such as `file of king`.
    fn image(self, map: &Map, inner: &Zone) -> String {
        let board = self.board;
        let name = match map.kind {
            MapKind::File => "file".to_owned(),
            MapKind::Rank => "rank".to_owned(),
            MapKind::Colour => "colour".to_owned(),
            MapKind::Step => self.direction(map.direction(&board)),
            // These two are only ever of the origin.
            MapKind::Mirror if board.rotated == self.model.board.rotated => return "mirrored".to_owned(),
            MapKind::Mirror => return "mirrored and turned".to_owned(),
            MapKind::Part => return format!("this ({})", self.parts(map)),
        };
        let inner = self.zone(inner);
        if inner.starts_with("not ") { format!("{name} of ({inner})") } else { format!("{name} of {inner}") }
    }

    pub(crate) fn number(self, number: &Number) -> String {
        // The order is descending, so that constants come last.
        let list = |operands: Vec<&Number>, symbol: &str| {
            let mut texts: Vec<String> = operands.into_iter().map(|operand| self.number(operand)).collect();
            texts.order_by(|a, b| b.cmp(a));
            format!("({})", texts.join(symbol))
        };
        match number {
            Number::Fixed(values) => self.for_both_sides(values, |&value| value, |&value| decimal(value)),
            Number::Count(zone) => format!("count({})", self.bare_zone(zone)),
            Number::Measure(measure) => self.measure(measure),
            Number::Choice(condition, values) => {
                let [value, otherwise] = &**values;
                format!("({} if {}, {})", self.number(value), self.condition(condition), self.number(otherwise))
            }
            Number::Sum(..) => list(addends(number), " + "),
            Number::Difference(a, b) => format!("({} - {})", self.number(a), self.number(b)),
            Number::Product(a, b) => list(vec![a, b], " * "),
        }
    }

    /// The text of some kinds: their names, or those of the other kinds if these are fewer.
    pub(crate) fn kinds(self, kinds: KindSet) -> String {
        let names = |kinds: KindSet| union(set(kinds.iter().map(|kind| self.model.kind_name(kind).to_owned())));
        match self.model.all_kinds().without(kinds) {
            others if others.is_empty() => "piece".to_owned(),
            _ if kinds.is_empty() => "(piece & not piece)".to_owned(),
            others if others.len() < kinds.len() => format!("(piece & not {})", names(others)),
            _ => names(kinds),
        }
    }

    /// The text of the moves by some written rules.
    fn rules(self, rules: &[WrittenId]) -> String {
        let moves = self.model.move_names(rules);
        let name = |name: &MoveName| match name {
            MoveName::Piece(piece) => format!("{piece}'s move"),
            MoveName::Rule(rule) => (*rule).to_owned(),
            MoveName::Both(piece, rule) => format!("{piece}'s {rule}"),
        };
        let names = union(moves.names.iter().map(name).collect());
        match (moves.is_rest, moves.names.is_empty()) {
            (true, true) => "move".to_owned(),
            (true, false) => format!("(move and not {names})"),
            (false, _) => names,
        }
    }

    pub(crate) fn moves(self, moves: &MoveSet) -> String {
        let alternatives = common::alternatives(moves, |rules| self.rules(rules), |others| self.operand(others));
        set(alternatives).join(" | ")
    }

    /// The clauses that say what a move does besides moving its piece. The text is empty if there are none.
    pub(crate) fn consequences(self, consequences: &Consequences) -> String {
        let mut clauses = Vec::new();
        if let Some(partner_move) = consequences.partner_move {
            clauses.push(format!("meets {}", self.kinds(partner_move.partners)));
            for (words, landing) in ["lands on", "partner lands on"].into_iter().zip(partner_move.landings) {
                if let Some(squares) = landing {
                    clauses.push(format!("{words} {}", self.fixed_zone(&squares.map(SquareSet::single))));
                }
            }
        }
        if consequences.safely {
            clauses.push("safely".to_owned());
        }
        if consequences.keeps {
            clauses.push("victim goes to hand".to_owned());
        }
        if let Some(zone) = &consequences.captures {
            clauses.push(format!("captures {}", self.bare_zone(zone)));
        }
        clauses.extend(consequences.effects.iter().map(|effect| self.effect(effect)));
        if let Some(action) = &consequences.second_action {
            // A second action has at least one piece, and all of them have the same source.
            let verb = common::second_action_verb(action.second_pieces[0].source);
            let pieces =
                union(set(action.second_pieces.iter().map(|piece| self.model.newcomer_name(piece.newcomer()))));
            let may = if action.is_optional { "may " } else { "" };
            clauses.push(format!("then {may}{verb} {pieces} at {}", self.bare_zone(&action.zone)));
        }
        clauses.join(", ")
    }

    /// The name of a mark. One that has a field of a FEN goes by the other game's name for that field.
    pub(crate) fn mark(self, mark: Label) -> &'a str {
        let has_field = mark.tag.is_none() && self.namer.named_marks().any(|(_, label)| label == mark);
        if has_field {
            let name = self.namer.mark_name(mark);
            // The other game's name must not be taken for something else of this one.
            if self.model.label(name).is_none_or(|label| label == mark) {
                return name;
            }
        }
        self.model.mark_name(mark)
    }

    /// The prefix that says whose something is, with its space.
    pub(crate) fn who(self, who: Who) -> String {
        common::whose(self.model, who)
    }

    /// The text of the first side's value, and of the second's too unless `mirror` gives that from the first.
    ///
    /// The second side's value is then written as it lies on the board, not as that side sees it.
    fn for_both_sides<T: PartialEq>(
        self,
        [first, second]: &[T; 2],
        mirror: impl Fn(&T) -> T,
        text: impl Fn(&T) -> String,
    ) -> String {
        let ours = text(first);
        let theirs = text(second);
        if text(&mirror(first)) == theirs {
            return ours;
        }
        format!("({ours} for {}, {theirs} for {})", self.model.sides[0], self.model.sides[1])
    }
}
