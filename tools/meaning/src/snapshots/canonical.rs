//! The text of each part of a model in a snapshot of format 1, whatever names and order its file gave it.
//!
//! Saved snapshots hold these texts, so none of them may change. A relation, a query, a measure or an effect that the
//! first release did not have takes its text from format 2, so a new one needs nothing here.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{
    Condition, Consequences, DeferredRule, Direction, Effect, KindSet, Map, MapKind, Measure, MoveSet, Number, Query,
    Relation, Route, WrittenId, Zone,
};
use qigen_runtime::internal::{Label, Mark, Source, Who, decimal};
use qigen_runtime::{Grid, Side, Square, SquareSet};
use qigen_sort::Order;

use crate::Formula;

#[derive(Clone, Copy)]
pub(super) struct Canonical<'a>(pub &'a Model);

impl Canonical<'_> {
    pub fn condition(self, condition: &Condition) -> String {
        let of = |who: Who, what: &str| format!("{}{what}", self.who(who));
        match condition {
            Condition::Always(truth) => (if *truth { "always" } else { "never" }).to_owned(),
            Condition::Not(inner) => {
                if let Condition::Any(zone) = &**inner {
                    format!("no {}", self.zone(zone))
                } else {
                    format!("not {}", self.condition(inner))
                }
            }
            Condition::And(operands) => bracketed(operands.iter().map(|c| self.condition(c)), " and "),
            Condition::Or(operands) => bracketed(operands.iter().map(|c| self.condition(c)), " or "),
            Condition::Any(zone) => format!("some {}", self.zone(zone)),
            Condition::Compare(a, comparison, b) => match (self.number(a), comparison.symbol(), self.number(b)) {
                (a, ">", b) => format!("{b} < {a}"),
                (a, ">=", b) => format!("{b} <= {a}"),
                (a, symbol @ ("=" | "!="), b) => sorted([a, b], &format!(" {symbol} ")),
                (a, symbol, b) => format!("{a} {symbol} {b}"),
            },
            Condition::ToMove(who) => of(*who, "to move"),
            Condition::Moved(who) => of(*who, "has moved"),
            Condition::Query(query) => self.query(query).unwrap_or_else(|| Formula::new(self.0).operand(condition)),
            Condition::Captured => "capture".to_owned(),
            Condition::Played(rules) => self.rules(rules),
            Condition::Was(earlier) => format!("was {}", self.condition(earlier)),
        }
    }

    /// The text of a query, if the first release had it.
    fn query(self, query: &Query) -> Option<String> {
        if let Query::Sees(a, b, direction) = query {
            Some(format!("({} sees {} by {})", self.zone(a), self.zone(b), self.directions(direction)))
        } else if let Query::InCheck(who) = query {
            Some(format!("{}in check", self.who(*who)))
        } else if let Query::NoMoves(who) = query {
            Some(format!("{}no moves", self.who(*who)))
        } else if let Query::Legal(who, wanted) = query {
            Some(format!("{}legal({})", self.who(*who), self.condition(wanted)))
        } else if let Query::Harmless(who) = query {
            Some(format!("{}harmless", self.who(*who)))
        } else {
            None
        }
    }

    pub fn zone(self, zone: &Zone) -> String {
        match zone {
            Zone::Fixed(squares) => self.fixed(squares),
            Zone::Pieces(whose, kinds) => {
                format!("{}{}", whose.map_or("any ".to_owned(), |who| self.who(who)), self.kinds(*kinds))
            }
            Zone::Marked(label @ Label { sort: Mark::Neutral, .. }, _) => self.0.mark_name(*label).to_owned(),
            Zone::Marked(sort, who) => format!("{}{}", self.who(*who), mark(self.0, *sort)),
            Zone::Origin => "origin".to_owned(),
            Zone::Target => "target".to_owned(),
            Zone::Waypoint(waypoint) => waypoint.word().to_owned(),
            Zone::Along(ruler) => ruler.stretch.word().to_owned(),
            Zone::Image(map, zone) => format!("{} of {}", self.map(map), self.zone(zone)),
            Zone::Not(zone) => format!("not {}", self.zone(zone)),
            Zone::And(..) => {
                self.chain(zone, " & ", Zone::and, |z| if let Zone::And(a, b) = z { Some([a, b]) } else { None })
            }
            Zone::Or(..) => {
                self.chain(zone, " | ", Zone::or, |z| if let Zone::Or(a, b) = z { Some([a, b]) } else { None })
            }
            Zone::Relation(relation) => self.relation(relation).unwrap_or_else(|| Formula::new(self.0).zone(zone)),
        }
    }

    /// The text of a relation, if the first release had it.
    fn relation(self, relation: &Relation) -> Option<String> {
        if let Relation::Attacked(who, zone) = relation {
            Some(format!("({} attacked by {}pieces)", self.zone(zone), self.who(*who)))
        } else if let Relation::Attacking(a, b) = relation {
            Some(format!("({} attacks {})", self.zone(a), self.zone(b)))
        } else if let Relation::Pinned(a, b) = relation {
            Some(format!("({} pinned by {})", self.zone(a), self.zone(b)))
        } else {
            None
        }
    }

    /// The operands of one operator, with all that can be joined into one joined.
    fn chain(
        self,
        zone: &Zone,
        symbol: &str,
        join: fn(Zone, Zone) -> Zone,
        split: fn(&Zone) -> Option<[&Zone; 2]>,
    ) -> String {
        let (mut pending, mut operands) = (vec![zone], Vec::<Zone>::new());
        while let Some(zone) = pending.pop() {
            if let Some(halves) = split(zone) {
                pending.extend(halves);
                continue;
            }
            let joined = operands.iter().map(|other| join(other.clone(), zone.clone())).enumerate();
            match joined.into_iter().find(|(_, joined)| matches!(joined, Zone::Fixed(_) | Zone::Pieces(Some(_), _))) {
                Some((index, joined)) => operands[index] = joined,
                None => operands.push(zone.clone()),
            }
        }
        bracketed(operands.iter().map(|zone| self.zone(zone)), symbol)
    }

    fn number(self, number: &Number) -> String {
        fn addends(number: &Number) -> Vec<&Number> {
            if let Number::Sum(a, b) = number { [addends(a), addends(b)].concat() } else { vec![number] }
        }
        match number {
            Number::Fixed(values) => self.sided(values, |&value| decimal(value), |&value| value),
            Number::Count(zone) => format!("count({})", self.zone(zone)),
            Number::Measure(measure) => self.measure(measure).unwrap_or_else(|| Formula::new(self.0).number(number)),
            Number::Choice(condition, values) => {
                format!("({} if {}, {})", self.number(&values[0]), self.condition(condition), self.number(&values[1]))
            }
            Number::Sum(..) => bracketed(addends(number).into_iter().map(|addend| self.number(addend)), " + "),
            Number::Difference(a, b) => format!("({} - {})", self.number(a), self.number(b)),
            Number::Product(a, b) => sorted([a, b].map(|factor| self.number(factor)), " * "),
        }
    }

    /// The text of a measure, if the first release had it.
    fn measure(self, measure: &Measure) -> Option<String> {
        if let Measure::InHand(who, kinds) = measure {
            Some(format!("count({}{} in hand)", self.who(*who), self.kinds(*kinds)))
        } else if let Measure::Counter(who, counter) = measure {
            Some(format!("{}{}", self.who(*who), self.0.counter_name(*counter)))
        } else {
            None
        }
    }

    pub fn kinds(self, kinds: KindSet) -> String {
        let names = |kinds: KindSet| bracketed(kinds.iter().map(|kind| self.0.kind_name(kind).to_owned()), " | ");
        match self.0.all_kinds().without(kinds) {
            others if others.is_empty() => "piece".to_owned(),
            _ if kinds.is_empty() => "nothing".to_owned(),
            others if others.iter().count() < kinds.iter().count() => format!("piece but {}", names(others)),
            _ => names(kinds),
        }
    }

    /// Written rules. One that all the pieces with its name share goes by that name, and all of one piece's are its `move`.
    pub fn rules(self, rules: &[WrittenId]) -> String {
        let written = &self.0.written;
        let has_all = |alike: &dyn Fn(WrittenId) -> bool| {
            (0..written.len()).map(WrittenId::new).all(|other| !alike(other) || rules.contains(&other))
        };
        let name = |&rule: &WrittenId| {
            let (kind, name) = (written[rule].kind, &written[rule].syntax.name.text);
            match () {
                () if has_all(&|_| true) => "move".to_owned(),
                () if has_all(&|other| written[other].kind == kind) => format!("{}'s move", self.0.kind_name(kind)),
                () if has_all(&|other| written[other].syntax.name.text == *name) => name.clone(),
                () => format!("{}'s {name}", self.0.kind_name(kind)),
            }
        };
        bracketed(rules.iter().map(name), " | ")
    }

    pub fn moves(self, moves: &MoveSet) -> String {
        let rules = (!moves.rules.is_empty()).then(|| self.rules(&moves.rules));
        let others = (moves.others != Condition::Always(false)).then(|| self.condition(&moves.others));
        sorted(rules.into_iter().chain(moves.captures.then(|| "capture".to_owned())).chain(others), " | ")
    }

    pub fn consequences(self, consequences: &Consequences) -> String {
        let partner_move = consequences.partner_move.map(|partner_move| {
            let name =
                |squares: Option<[Square; 2]>| squares.map(|squares| self.fixed(&squares.map(SquareSet::single)));
            let [own, partner] =
                partner_move.landings.map(|squares| name(squares).unwrap_or_else(|| "the other's square".to_owned()));
            format!("meets {}, lands on {own}, partner lands on {partner}", self.kinds(partner_move.partners))
        });
        let flags = [(consequences.safely, "safely"), (consequences.keeps, "victim goes to hand")]
            .into_iter()
            .filter(|&(is_set, _)| is_set);
        let effects = Some(self.effects(&consequences.effects)).filter(|text| !text.is_empty());
        let second_action = consequences.second_action.as_ref().map(|second_action| {
            let verb = |source| match source {
                Source::Hand => "drop",
                Source::Supply => "place",
                Source::Board => "move",
            };
            let second_pieces = second_action.second_pieces.iter().map(|second_piece| {
                format!("{} {}", verb(second_piece.source), self.0.newcomer_name(second_piece.newcomer()))
            });
            let may = if second_action.is_optional { "may " } else { "" };
            format!(
                "then by {} {may}{} at {}",
                second_action.name,
                bracketed(second_pieces, " | "),
                self.zone(&second_action.zone)
            )
        });
        partner_move
            .into_iter()
            .chain(flags.map(|(_, text)| text.to_owned()))
            .chain(consequences.captures.iter().map(|zone| format!("captures {}", self.zone(zone))))
            .chain(effects)
            .chain(consequences.deferred_rules.iter().map(|deferred_rule| self.deferred_rule(deferred_rule)))
            .chain(second_action)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn deferred_rule(self, deferred_rule: &DeferredRule) -> String {
        let name = &self.0.written[deferred_rule.source].syntax.name.text;
        let keeps = if deferred_rule.keeps { "victim goes to hand, " } else { "" };
        format!(
            "({name} if {}: {keeps}{})",
            self.condition(&deferred_rule.condition),
            self.effects(&deferred_rule.effects)
        )
    }

    pub fn effects(self, effects: &[Effect]) -> String {
        let text = |effect: &Effect| self.effect(effect).unwrap_or_else(|| Formula::new(self.0).effect(effect));
        effects.iter().map(text).collect::<Vec<_>>().join(", ")
    }

    /// The text of an effect, if the first release had it.
    fn effect(self, effect: &Effect) -> Option<String> {
        if let Effect::Removes(zone) = effect {
            Some(format!("removes {}", self.zone(zone)))
        } else if let Effect::Converts(zone) = effect {
            Some(format!("converts {}", self.zone(zone)))
        } else if let Effect::Places(newcomer, zone) = effect {
            Some(format!("places {} at {}", self.0.newcomer_name(*newcomer), self.zone(zone)))
        } else if let Effect::Marks(label, zone) = effect {
            Some(format!("marks {} as {}", self.zone(zone), mark(self.0, *label)))
        } else if let Effect::Unmarks(label, zone) = effect {
            Some(format!("unmarks {} as {}", self.zone(zone), mark(self.0, *label)))
        } else if let Effect::Sets(counter, value) = effect {
            Some(format!("sets {} to {}", self.0.counter_name(*counter), self.number(value)))
        } else {
            None
        }
    }

    pub fn who(self, who: Who) -> String {
        match who {
            Who::Own => String::new(),
            Who::Enemy => "enemy ".to_owned(),
            Who::Fixed(side) => format!("{}'s ", self.0.sides[side.index()]),
        }
    }

    pub fn fixed(self, squares: &[SquareSet; 2]) -> String {
        self.sided(squares, |&squares| self.squares(squares), |&squares| self.0.board.orient(squares, Side::Second))
    }

    /// A set of squares as a few rectangles.
    pub fn squares(self, squares: SquareSet) -> String {
        let (grid, board) = (self.0.board.grid, self.0.board.squares);
        if squares.is_empty() || squares == board {
            return (if squares.is_empty() { "nowhere" } else { "anywhere" }).to_owned();
        }
        let (inside, outside) = (rectangles(grid, squares), rectangles(grid, board & !squares));
        let list =
            |parts: Vec<String>| if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(" | ")) };
        if outside.len() + 1 < inside.len() { format!("not {}", list(outside)) } else { list(inside) }
    }

    /// The first side's value, and the second's too unless it follows from that.
    fn sided<T: PartialEq>(
        self,
        [first, second]: &[T; 2],
        text: impl Fn(&T) -> String,
        mirror: impl Fn(&T) -> T,
    ) -> String {
        if mirror(first) == *second {
            return text(first);
        }
        format!("({} for {}, {} for {})", text(first), self.0.sides[0], text(second), self.0.sides[1])
    }

    fn directions(self, by_side: &[Direction; 2]) -> String {
        self.sided(by_side, |d| self.direction(d), |d| self.0.board.orient_direction(d, Side::Second))
    }

    fn direction(self, direction: &Direction) -> String {
        let vectors = direction.vectors.iter().map(|vector| match vector.layers {
            0 => format!("{:+}{:+}", vector.files, vector.ranks),
            layers => format!("{:+}{:+}{layers:+}", vector.files, vector.ranks),
        });
        let name = |track: &Vec<Square>| track.iter().map(|&s| self.0.board.grid.name(s)).collect::<Vec<_>>().join("-");
        bracketed(vectors.chain(direction.tracks.iter().map(name)), " ")
    }

    fn map(self, map: &Map) -> String {
        let name = match map.kind {
            MapKind::File => return "file".to_owned(),
            MapKind::Rank => return "rank".to_owned(),
            MapKind::Colour => return "colour".to_owned(),
            MapKind::Mirror => return "mirror".to_owned(),
            MapKind::Part => "part",
            MapKind::Step => "step",
        };
        format!("{name} {}", digest(map.images.iter().flatten().flat_map(|image| image.words())))
    }

    /// How many routes there are and between where, with a digest of them all.
    pub fn routes(self, routes: &[Vec<Route>; 2]) -> String {
        let ends =
            |end: fn(&Route) -> Square| self.fixed(&routes.each_ref().map(|routes| routes.iter().map(end).collect()));
        let words = routes.iter().enumerate().flat_map(|(side, routes)| {
            routes.iter().flat_map(move |route| {
                let ends = (side << 16 | route.origin.index() << 8 | route.target.index()) as u64;
                [ends]
                    .into_iter()
                    .chain(route.clear.words())
                    .chain(route.screens.words())
                    .chain(route.is_multi_hop.then_some(u64::MAX))
            })
        });
        let what = match routes[0].iter().chain(&routes[1]).map(|r| (!r.screens.is_empty(), !r.clear.is_empty())).max()
        {
            Some((true, _)) => "hops",
            Some((_, true)) => "routes",
            _ => "leaps",
        };
        let (count, from, to) = (routes[0].len(), ends(|route| route.origin), ends(|route| route.target));
        format!("{count} {what} from {from} to {to} {}", digest(words))
    }
}

fn mark(model: &Model, label: Label) -> String {
    let sort = match label.sort {
        Mark::OnePly => "one-ply mark",
        Mark::Changed => "changed",
        Mark::UntilMoved | Mark::Neutral => "until-moved mark",
    };
    label.tag.map_or(sort.to_owned(), |_| format!("{sort} {}", model.mark_name(label)))
}

pub(super) fn sorted(texts: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut texts: Vec<String> = texts.into_iter().collect();
    texts.order();
    texts.join(separator)
}

fn bracketed(texts: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut texts: Vec<String> = texts.into_iter().collect();
    texts.order();
    if separator != " + " {
        texts.dedup();
    }
    if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(separator)) }
}

/// Twelve digits of FNV-1a.
fn digest(words: impl Iterator<Item = u64>) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for word in words {
        for byte in &word.to_le_bytes() {
            hash = (hash ^ u64::from(*byte)).wrapping_mul(PRIME);
        }
    }
    format!("#{:012x}", (hash ^ hash >> 48) & 0xffff_ffff_ffff)
}

/// Covers a set from its first square on, each time with the widest rectangle and then the tallest.
fn rectangles(grid: Grid, mut squares: SquareSet) -> Vec<String> {
    let mut parts = Vec::new();
    while let Some(corner) = squares.first() {
        let (file, rank) = (grid.file(corner), grid.rank(corner));
        let layer = grid.layer(corner);
        let has = |file, rank| grid.square_on(layer, file, rank).is_some_and(|square| squares.contains(square));
        let files = file..(file..).find(|&file| !has(file, rank)).unwrap_or(file);
        let ranks = rank..(rank..).find(|&rank| !files.clone().all(|file| has(file, rank))).unwrap_or(rank);
        let covered: SquareSet = grid
            .squares()
            .filter(|&s| grid.layer(s) == layer && files.contains(&grid.file(s)) && ranks.contains(&grid.rank(s)))
            .collect();
        let last = covered.into_iter().last().unwrap_or(corner);
        parts.push(if last == corner {
            grid.name(corner)
        } else {
            format!("{}..{}", grid.name(corner), grid.name(last))
        });
        squares &= !covered;
    }
    parts
}
