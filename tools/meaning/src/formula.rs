//! Parts of a model in the words of the rule language, with each name replaced by what it stands for.
//!
//! The operands of `and`, `|` and their like are sorted, so that their order makes no difference. Two parts of games on
//! one board that have the same text mean the same. So no word of its own may be one that a file could use as a name.
//! Snapshots of format 2 hold these texts.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{
    Area, Board, Condition, Consequences, Destination, Direction, Effect, Half, KindSet, Leg, Map, MapKind, Measure,
    MoveName, MoveSet, Number, Patch, Query, Relation, Stride, Turn, Vector, WrittenId, Zone,
};
use qigen_runtime::internal::{Label, Mark, Source, Who, decimal};
use qigen_runtime::{Grid, Side, SquareSet};
use qigen_sort::Order;

#[derive(Clone, Copy)]
pub struct Formula<'a> {
    pub model: &'a Model,
    /// The board by which the second side's squares and steps are taken to follow from the first's.
    board: Board,
    /// The game whose names the marks have.
    namer: &'a Model,
}

impl<'a> Formula<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, board: model.board, namer: model }
    }

    /// For two games whose texts are to be compared. If only one is rotated, it is written as if it were not.
    pub fn pair(models: [&'a Model; 2]) -> [Self; 2] {
        let rotated = models.iter().all(|model| model.board.rotated);
        models.map(|model| Self { model, board: Board { rotated, ..model.board }, namer: models[0] })
    }

    /// Its outermost `and` or `or` has no brackets.
    pub fn condition(self, condition: &Condition) -> String {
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
                // A constant stands on the right.
                let [left, right] = [a, b].map(|number| (matches!(number, Number::Fixed(_)), self.number(number)));
                let (left, comparison, right) =
                    if left > right { (right, comparison.reversed(), left) } else { (left, *comparison, right) };
                format!("{} {} {}", left.1, comparison.symbol(), right.1)
            }
            Condition::ToMove(who) => of(*who, "to move"),
            Condition::Moved(who) => of(*who, "has moved"),
            Condition::Query(query) => self.query(query),
            Condition::Captured => "capture".to_owned(),
            Condition::Played(rules) => self.rules(rules),
            Condition::Was(earlier) => format!("was {}", self.operand(earlier)),
        }
    }

    fn query(self, query: &Query) -> String {
        let of = |who: Who, what: &str| format!("{}{what}", self.who(who));
        match query {
            Query::Sees(a, b, direction) => {
                format!("{} sees {} {}", self.zone(a), self.zone(b), self.direction(direction))
            }
            Query::InCheck(who) => of(*who, "in check"),
            Query::NoMoves(who) => of(*who, "no moves"),
            Query::Legal(who, wanted) => of(*who, &format!("legal({})", self.condition(wanted))),
            Query::Threatens(who, wanted) => of(*who, &format!("threatens({})", self.condition(wanted))),
            Query::Harmless(who) => of(*who, "harmless"),
        }
    }

    fn junction(self, operands: &[Condition], word: &str) -> String {
        set(operands.iter().map(|operand| self.conjunct(operand))).join(word)
    }

    /// As an operand of `and` or `or`.
    pub fn conjunct(self, condition: &Condition) -> String {
        let text = self.condition(condition);
        if matches!(condition, Condition::And(_) | Condition::Or(_)) { format!("({text})") } else { text }
    }

    /// As the operand of a prefix.
    pub(crate) fn operand(self, condition: &Condition) -> String {
        let text = self.condition(condition);
        if text.contains(' ') { format!("({text})") } else { text }
    }

    /// In brackets, if it has an operator between its parts.
    pub fn zone(self, zone: &Zone) -> String {
        let (text, is_loose) = self.zone_text(zone);
        if is_loose { format!("({text})") } else { text }
    }

    pub fn bare_zone(self, zone: &Zone) -> String {
        self.zone_text(zone).0
    }

    fn zone_text(self, zone: &Zone) -> (String, bool) {
        let tight = |text: String| (text, false);
        match zone {
            Zone::Fixed(squares) => self.fixed(squares),
            Zone::Pieces(whose, kinds) => {
                tight(whose.map_or("any ".to_owned(), |who| self.who(who)) + &self.kinds(*kinds))
            }
            Zone::Marked(label @ Label { sort: Mark::Neutral, .. }, _) => {
                tight(self.model.mark_name(*label).to_owned())
            }
            Zone::Marked(mark, who) => tight(self.who(*who) + self.mark(*mark)),
            Zone::Origin => tight("origin".to_owned()),
            Zone::Target => tight("target".to_owned()),
            Zone::Waypoint(waypoint) => tight(waypoint.word().to_owned()),
            Zone::Along(ruler) => tight(ruler.stretch.word().to_owned()),
            Zone::Image(map, inner) => tight(self.image(map, inner)),
            Zone::Not(inner)
                if **inner == Zone::Pieces(None, self.model.all_kinds()) && self.model.neutrals.is_empty() =>
            {
                tight("empty".to_owned())
            }
            Zone::Not(inner) => tight(format!("not {}", self.zone(inner))),
            Zone::And(..) => {
                self.chain(zone, " & ", Zone::and, |z| if let Zone::And(a, b) = z { Some([a, b]) } else { None })
            }
            Zone::Or(..) => {
                self.chain(zone, " | ", Zone::or, |z| if let Zone::Or(a, b) = z { Some([a, b]) } else { None })
            }
            Zone::Relation(relation) => self.relation(relation),
        }
    }

    /// The text of a relation, and whether it needs brackets as an operand.
    fn relation(self, relation: &Relation) -> (String, bool) {
        let tight = |text: String| (text, false);
        match relation {
            Relation::Attacked(who, inner) => {
                let attacked = self.who(who.opponent()) + "attacked";
                let is_anywhere = **inner == Zone::Fixed([self.board.squares; 2]);
                if is_anywhere { tight(attacked) } else { (format!("{attacked} & {}", self.zone(inner)), true) }
            }
            Relation::Attacking(a, b) => (format!("{} attacks {}", self.zone(a), self.zone(b)), true),
            Relation::Pinned(a, b) => (format!("{} pinned by {}", self.zone(a), self.zone(b)), true),
            Relation::Seen(direction, watchers) => {
                (format!("{} seen from {}", self.direction(direction), self.zone(watchers)), true)
            }
            Relation::Range(pieces) => tight(format!("range of ({})", self.bare_zone(pieces))),
            Relation::Movers(who, rules) => tight(format!("{}movers of {}", self.who(*who), self.rules(rules))),
        }
    }

    /// The operands of one operator, with all that can be joined into one joined.
    fn chain(
        self,
        zone: &Zone,
        symbol: &str,
        join: fn(Zone, Zone) -> Zone,
        split: fn(&Zone) -> Option<[&Zone; 2]>,
    ) -> (String, bool) {
        let is_plain = |zone: &Zone| matches!(zone, Zone::Fixed(_) | Zone::Pieces(Some(_), _));
        let (mut pending, mut plain, mut others) = (vec![zone], Vec::<Zone>::new(), Vec::new());
        while let Some(zone) = pending.pop() {
            if let Some(halves) = split(zone) {
                pending.extend(halves);
            } else if !is_plain(zone) {
                others.push(zone);
            } else {
                let mut joined = plain.iter().map(|other| join(other.clone(), zone.clone())).enumerate();
                match joined.find(|(_, joined)| is_plain(joined)) {
                    Some((index, joined)) => plain[index] = joined,
                    None => plain.push(zone.clone()),
                }
            }
        }
        let mut texts = set(plain.iter().chain(others).map(|zone| self.zone(zone)));
        texts.order_by_key(|text| !matches!(&**text, "origin" | "target"));
        (texts.join(symbol), texts.len() > 1)
    }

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

    /// The sets that a map gives. Where parts overlap, those of a square in both are one more.
    pub fn parts(self, map: &Map) -> String {
        let texts = |parts: &[SquareSet], images: &[SquareSet]| {
            let text = |&part: &SquareSet| {
                let holders = self.board.squares.filter(|square| images[square.index()] == part);
                if holders == part {
                    self.squares(part)
                } else {
                    format!("{} from {}", self.squares(part), self.squares(holders))
                }
            };
            set(parts.iter().map(text)).join(" or ")
        };
        let (first, second) = self.board.parts(map);
        let ours = texts(&first, &map.images[0]);
        let overlap = ours.contains(" from ");
        // Overlapping parts may be alike, and yet be given to other squares.
        let second =
            second.or_else(|| overlap.then(|| first.iter().map(|&part| self.board.mirrored_as_told(part)).collect()));
        let [first_name, second_name] = &self.model.sides;
        second.map_or_else(
            || ours.clone(),
            |second| format!("({ours} for {first_name}, {} for {second_name})", texts(&second, &map.images[1])),
        )
    }

    pub fn number(self, number: &Number) -> String {
        fn addends(number: &Number) -> Vec<&Number> {
            if let Number::Sum(a, b) = number { [addends(a), addends(b)].concat() } else { vec![number] }
        }
        // Constants come last.
        let list = |operands: Vec<&Number>, symbol: &str| {
            let mut texts: Vec<String> = operands.into_iter().map(|operand| self.number(operand)).collect();
            texts.order_by(|a, b| b.cmp(a));
            format!("({})", texts.join(symbol))
        };
        match number {
            Number::Fixed(values) => self.sided(values, |&value| value, |&value| decimal(value)),
            Number::Count(zone) => format!("count({})", self.bare_zone(zone)),
            Number::Measure(measure) => self.measure(measure),
            Number::Choice(condition, values) => {
                format!("({} if {}, {})", self.number(&values[0]), self.condition(condition), self.number(&values[1]))
            }
            Number::Sum(..) => list(addends(number), " + "),
            Number::Difference(a, b) => format!("({} - {})", self.number(a), self.number(b)),
            Number::Product(a, b) => list(vec![a, b], " * "),
        }
    }

    fn measure(self, measure: &Measure) -> String {
        match measure {
            Measure::MovesMade => "moves made".to_owned(),
            Measure::InHand(who, kinds) => format!("count({}{} in hand)", self.who(*who), self.kinds(*kinds)),
            Measure::Counter(who, counter) => self.who(*who) + self.model.counter_name(*counter),
        }
    }

    pub fn kinds(self, kinds: KindSet) -> String {
        let names = |kinds: KindSet| union(set(kinds.iter().map(|kind| self.model.kind_name(kind).to_owned())));
        match self.model.all_kinds().without(kinds) {
            others if others.is_empty() => "piece".to_owned(),
            _ if kinds.is_empty() => "(piece & not piece)".to_owned(),
            others if others.len() < kinds.len() => format!("(piece & not {})", names(others)),
            _ => names(kinds),
        }
    }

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

    pub fn moves(self, moves: &MoveSet) -> String {
        let rules = (!moves.rules.is_empty()).then(|| self.rules(&moves.rules));
        let others = (moves.others != Condition::Always(false)).then(|| self.operand(&moves.others));
        set(rules.into_iter().chain(moves.captures.then(|| "capture".to_owned())).chain(others)).join(" | ")
    }

    pub fn consequences(self, consequences: &Consequences) -> String {
        let mut clauses = Vec::new();
        if let Some(partner_move) = consequences.partner_move {
            clauses.push(format!("meets {}", self.kinds(partner_move.partners)));
            for (words, squares) in ["lands on", "partner lands on"].into_iter().zip(partner_move.landings) {
                clauses.extend(
                    squares.map(|squares| format!("{words} {}", self.fixed(&squares.map(SquareSet::single)).0)),
                );
            }
        }
        clauses.extend(consequences.safely.then(|| "safely".to_owned()));
        clauses.extend(consequences.keeps.then(|| "victim goes to hand".to_owned()));
        clauses.extend(consequences.captures.iter().map(|zone| format!("captures {}", self.bare_zone(zone))));
        clauses.extend(consequences.effects.iter().map(|effect| self.effect(effect)));
        if let Some(second_action) = &consequences.second_action {
            let verb = match second_action.second_pieces[0].source {
                Source::Hand => "drop",
                Source::Supply => "place",
                Source::Board => "move",
            };
            let pieces = union(set(second_action
                .second_pieces
                .iter()
                .map(|second_piece| self.model.newcomer_name(second_piece.newcomer()))));
            let may = if second_action.is_optional { "may " } else { "" };
            clauses.push(format!("then {may}{verb} {pieces} at {}", self.bare_zone(&second_action.zone)));
        }
        clauses.join(", ")
    }

    pub fn effect(self, effect: &Effect) -> String {
        match effect {
            Effect::Removes(zone) => format!("removes {}", self.bare_zone(zone)),
            Effect::Converts(zone) => format!("converts {}", self.bare_zone(zone)),
            Effect::Gives(zone) => format!("gives {}", self.bare_zone(zone)),
            Effect::Places(newcomer, zone) => {
                format!("places {} at {}", self.model.newcomer_name(*newcomer), self.bare_zone(zone))
            }
            Effect::Sends(pieces, Destination::Zone(room)) => {
                format!("sends {} to {}", self.zone(pieces), self.bare_zone(room))
            }
            Effect::Sends(pieces, Destination::Step(map)) => {
                format!("sends {} by {}", self.zone(pieces), self.direction(map.direction(&self.board)))
            }
            Effect::Returns(room) => format!("returns victim to {}", self.bare_zone(room)),
            Effect::ByVictim(cases) => {
                let case = |(kinds, effect): &(KindSet, Effect)| {
                    format!("(if victim is {}: {})", self.kinds(*kinds), self.effect(effect))
                };
                set(cases.iter().map(case)).join(" ")
            }
            Effect::Marks(mark, zone) => format!("marks {} as {}", self.bare_zone(zone), self.mark(*mark)),
            Effect::Unmarks(mark, zone) => format!("unmarks {} as {}", self.bare_zone(zone), self.mark(*mark)),
            Effect::MovesAgain => "moves again".to_owned(),
            Effect::Sets(counter, value) => {
                format!("sets {} to {}", self.model.counter_name(*counter), self.number(value))
            }
        }
    }

    /// A mark that has a field of a FEN goes by the other game's name for that field. Any other is known by its own.
    pub fn mark(self, mark: Label) -> &'a str {
        let has_field = mark.tag.is_none() && self.namer.named_marks().any(|(_, label)| label == mark);
        let name = has_field.then(|| self.namer.mark_name(mark));
        // The other game's name must not be taken for something else of this one.
        let is_free = |name: &&str| self.model.label(name).is_none_or(|label| label == mark);
        name.filter(is_free).unwrap_or_else(|| self.model.mark_name(mark))
    }

    pub fn who(self, who: Who) -> String {
        match who {
            Who::Own => String::new(),
            Who::Enemy => "enemy ".to_owned(),
            Who::Fixed(side) => format!("{}'s ", self.model.sides[side.index()]),
        }
    }

    fn fixed(self, squares: &[SquareSet; 2]) -> (String, bool) {
        let text =
            self.sided(squares, |&squares| self.board.mirrored_as_told(squares), |&squares| self.squares(squares));
        // `dark` is the same squares for both sides.
        match (self.squares(squares[0]), squares[0] == squares[1]) {
            (colour, true) if colour == "dark" || colour == "light" => (colour, false),
            (colour, false) if text == colour && (colour == "dark" || colour == "light") => {
                (format!("own {colour}"), false)
            }
            _ => (text, false),
        }
    }

    pub fn squares(self, squares: SquareSet) -> String {
        self.patches(&self.board.area(squares))
    }

    fn patches(self, area: &Area) -> String {
        let grid = self.board.grid.flat();
        let patch = |patch: &Patch| match patch {
            Patch::Ranks(ranks) if ranks.start() == ranks.end() => format!("rank {}", ranks.start() + 1),
            Patch::Ranks(ranks) => format!("ranks {}..{}", ranks.start() + 1, ranks.end() + 1),
            Patch::Files(files) if files.start() == files.end() => {
                format!("file {}", grid.letter(*files.start()))
            }
            Patch::Files(files) => {
                format!("files {}..{}", grid.letter(*files.start()), grid.letter(*files.end()))
            }
            Patch::Block(first, last) => format!("{}..{}", grid.name(*first), grid.name(*last)),
            Patch::Square(square) => grid.name(*square),
            Patch::Dark => "dark".to_owned(),
            Patch::Light => "light".to_owned(),
            Patch::Layer(layer, area) if area.is_rest && area.patches.is_empty() => format!("layer {}", layer + 1),
            Patch::Layer(layer, area) => format!("(layer {} & {})", layer + 1, self.patches(area)),
        };
        match (area.is_rest, area.patches.is_empty()) {
            (true, true) => "the whole board".to_owned(),
            (false, true) => "off the board".to_owned(),
            (true, false) => format!("not {}", union(area.patches.iter().map(patch).collect())),
            (false, false) => union(area.patches.iter().map(patch).collect()),
        }
    }

    pub fn legs(self, legs: &[Leg]) -> String {
        let leg = |leg: &Leg| {
            let gait = match (leg.hops, leg.min, leg.max) {
                _ if leg.takes => return format!("take {}", self.direction(&leg.direction)),
                (false, 1, 1) => return format!("step {}", self.direction(&leg.direction)),
                (false, ..) => "slide",
                (true, ..) => "hop",
            };
            let range = match (leg.min, leg.max) {
                (1, max) if max >= Grid::MAX * Grid::MAX => String::new(),
                (min, max) if max >= Grid::MAX * Grid::MAX => format!(" {min}.."),
                (min, max) if min == max => format!(" {min}"),
                (min, max) => format!(" {min}..{max}"),
            };
            format!("{gait}{range} {}", self.direction(&leg.direction))
        };
        legs.iter().map(leg).collect::<Vec<_>>().join(" then ")
    }

    fn direction(self, direction: &[Direction; 2]) -> String {
        let text = |direction: &Direction| {
            let strides: Vec<String> =
                self.board.strides(direction).iter().flat_map(|stride| self.stride(stride)).collect();
            if strides.is_empty() { "nowhere".to_owned() } else { union(strides) }
        };
        self.sided(direction, |direction| self.board.orient_direction(direction, Side::Second), text)
    }

    fn stride(self, stride: &Stride) -> Vec<String> {
        let times = |factor: i32, way: &str| if factor == 1 { way.to_owned() } else { format!("{factor} * {way}") };
        let text = match stride {
            Stride::Straight { ways, distances } => {
                let ways: Vec<String> = ways.iter().map(|way| way.formula.to_owned()).collect();
                let multiple = |run: &std::ops::RangeInclusive<i32>| match (*run.start(), *run.end()) {
                    (1, 1) => ways.clone(),
                    (first, last) if first == last => vec![format!("({first} * {})", union(ways.clone()))],
                    (first, last) => vec![format!("({first}..{last} * {})", union(ways.clone()))],
                };
                return distances.iter().flat_map(multiple).collect();
            }
            Stride::Leap { short, long, half: None } => format!("({short},{long})"),
            Stride::Leap { short, long, half: Some(half) } => format!("(({short},{long}) & {})", half_name(*half)),
            Stride::Offset { vector: Vector { files, ranks, .. }, both_ways } => {
                let across = if *both_ways {
                    "sideways"
                } else if *files > 0 {
                    "right"
                } else {
                    "left"
                };
                format!(
                    "({} + {})",
                    times(ranks.abs(), if *ranks > 0 { "forward" } else { "backward" }),
                    times(files.abs(), across)
                )
            }
            Stride::Sum(parts) => {
                let parts: Vec<String> = parts.iter().map(|(count, way)| times(*count, way.formula)).collect();
                format!("({})", parts.join(" + "))
            }
            Stride::Climb { layers, along } => {
                let climb = times(layers.abs(), if *layers > 0 { "up" } else { "down" });
                along
                    .as_ref()
                    .map_or(format!("({climb})"), |along| format!("({climb} + {})", union(self.stride(along))))
            }
            Stride::Half(half) => half_name(*half).to_owned(),
            Stride::Track { squares, both_ways } => {
                let line = squares.iter().map(|&square| self.board.grid.name(square)).collect::<Vec<_>>().join("-");
                if *both_ways { line } else { format!("({line} one way)") }
            }
            Stride::Turn(Turn::Straight) => "straight".to_owned(),
            Stride::Turn(Turn::Outward) => "outward".to_owned(),
            Stride::Turn(Turn::Across) => "across".to_owned(),
        };
        vec![text]
    }

    /// The first side's value, and the second's too unless it follows from that. The second's is then not mirrored.
    fn sided<T: PartialEq>(
        self,
        [first, second]: &[T; 2],
        mirror: impl Fn(&T) -> T,
        text: impl Fn(&T) -> String,
    ) -> String {
        let (ours, theirs) = (text(first), text(second));
        if text(&mirror(first)) == theirs {
            return ours;
        }
        format!("({ours} for {}, {theirs} for {})", self.model.sides[0], self.model.sides[1])
    }
}

fn half_name(half: Half) -> &'static str {
    match half {
        Half::Advancing => "advancing",
        Half::Retreating => "retreating",
        Half::Leftward => "leftward",
        Half::Rightward => "rightward",
    }
}

/// Sorted, and without repeats.
pub(super) fn set(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<String> = texts.into_iter().collect();
    texts.order();
    texts.dedup();
    texts
}

fn union(texts: Vec<String>) -> String {
    if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(" | ")) }
}
