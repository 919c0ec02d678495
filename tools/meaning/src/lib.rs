//! What a variant means, as a list of named entries. `diff` compares them, and a snapshot of format 2 prints them.
//!
//! Two games whose entries are the same, and whose [`order`] is, play the same. Left out is whatever no player or
//! program can tell from play: the variant's name and title, the drawing, the pieces' characters and worth, the tests,
//! and the names of zones, conditions and marks.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod formula;
mod moves;
pub mod order;
pub mod snapshots;

use std::sync::Arc;

use qigen_rules_dsl::model::{Condition, Ending, Fact, Route, Term, Threat};
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::internal::{Award, Label, Mark, Who, decimal};
use qigen_runtime::{Description, Kind, SquareSet};
use qigen_sort::Order;

pub use self::formula::Formula;
use self::formula::set;
pub use self::moves::Folding;

/// One named thing of a game.
#[derive(Clone, Debug)]
pub struct Entry {
    pub sort: &'static str,
    pub name: String,
    /// An aspect that is as usual is left out.
    pub aspects: Vec<Aspect>,
    /// The statements in which it is written.
    pub spans: Vec<Span>,
    pub subject: Subject,
}

#[derive(Clone, Debug)]
pub struct Aspect {
    pub name: &'static str,
    pub text: String,
    /// What is compared in place of the text, where many texts mean the same.
    pub essence: Option<Essence>,
}

pub type Routes = [Arc<[Route]>; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Essence {
    Routes(Routes),
    /// The moves for which an `on` rule may hold, by their rules.
    Hosts(Vec<(String, Routes)>),
    /// A FEN, and the squares of each mark.
    Start(String, [SquareSet; Mark::ALL.len()]),
}

/// The part of the model that an entry stands for, by its index there.
#[derive(Clone, Debug)]
pub enum Subject {
    Layout,
    Piece(Kind),
    Bases(Kind, Vec<usize>),
    OnRule(Kind, usize),
    LimitRule(Kind, usize),
    Forbid(usize),
    Compel(usize),
    After(usize),
    Ending(usize),
    Threat(usize),
}

pub fn entries(text: Formula, folding: Folding) -> Vec<Entry> {
    let model = text.model;
    let game = model.describe_without_endings();
    let mut entries = layout(text, &game);
    entries.extend(stores(text, &game));
    let mut kinds: Vec<Kind> = model.kinds().collect();
    kinds.order_by_key(|&kind| model.kind_name(kind));
    for kind in kinds {
        entries.push(piece(text, kind));
        entries.extend(moves::of_kind(text, kind, folding));
    }
    let forbids = model.forbids.iter().enumerate().map(|(index, forbid)| {
        Entry::new("forbid", &forbid.name.text, [("when", text.condition(&forbid.condition))])
            .defined(model, Subject::Forbid(index))
    });
    entries.extend(by_name(forbids));
    entries.extend(model.compels.iter().enumerate().map(|(index, (name, moves))| {
        Entry::new("compel", name, [("moves", text.moves(moves))]).defined(model, Subject::Compel(index))
    }));
    entries.extend(model.afters.iter().enumerate().map(|(index, after)| {
        let effects: Vec<String> = after.effects.iter().map(|effect| text.effect(effect)).collect();
        let aspects = [("when", text.condition(&after.condition)), ("does", effects.join(", "))];
        Entry::new("after", &after.name, aspects).defined(model, Subject::After(index))
    }));
    entries.extend(
        model.endings.iter().enumerate().map(|(index, each)| ending(text, each).defined(model, Subject::Ending(index))),
    );
    entries.extend(by_name(model.hopeless.iter().map(|(name, condition)| {
        Entry::new("hopeless", name, [("when", text.condition(condition))]).defined(model, Subject::Layout)
    })));
    // A threat serves only the claims that speak of chasing.
    let is_used = model.endings.iter().flat_map(|end| &end.terms).any(|term| matches!(term.fact, Fact::Chasing { .. }));
    let threats = model.threats.iter().enumerate().filter(|_| is_used);
    entries.extend(by_name(threats.map(|(index, each)| threat(text, each).defined(model, Subject::Threat(index)))));
    entries.extend(model.tiebreak.iter().map(|tiebreak| {
        let kinds = model.kinds().map(|kind| model.kind_name(kind)).zip(&tiebreak.values);
        let worths =
            kinds.chain(model.sides.iter().map(String::as_str).zip(&tiebreak.bonus)).filter(|(_, value)| **value != 0);
        let points = set(worths.map(|(name, &value)| format!("{name} {}", decimal(value)))).join(", ");
        Entry::new("tiebreak", &tiebreak.name, [("points", points)]).defined(model, Subject::Layout)
    }));
    entries
}

fn layout(text: Formula, game: &Description) -> Vec<Entry> {
    let (model, grid) = (text.model, text.model.board.grid);
    let holes = model.board.holes().into_iter().map(|square| grid.name(square));
    let size = model.board.shape();
    let mut entries = vec![
        Entry::new("board", "", [("size", size), ("holes", holes.collect::<Vec<_>>().join(" "))]),
        Entry::new("sides", "", [("names", model.sides.join(", "))]),
        start(model, game),
    ];
    entries.extend(model.shuffle.iter().map(|shuffle| {
        let of_side =
            |(_, squares): &(_, Vec<_>)| squares.iter().map(|&square| grid.name(square)).collect::<Vec<_>>().join(" ");
        let squares = shuffle.squares.iter().map(of_side).collect::<Vec<_>>().join(", ");
        Entry::new("shuffle", "", [("squares", squares), ("if", text.condition(&shuffle.condition))])
    }));
    entries.extend(model.setups.iter().enumerate().map(|(turn, step)| {
        let choices = step.choices.iter().map(|choice| {
            let swaps = choice.swaps.iter().map(|swap| set(swap.map(|square| grid.name(square))).join("/"));
            format!("{} {}", choice.name, set(swaps).join(" ")).trim_end().to_owned()
        });
        Entry::new(
            "setup",
            &model.sides[step.side.index()],
            [("turn", (turn + 1).to_string()), ("choices", set(choices).join(", "))],
        )
    }));
    entries
}

/// The start position, without empty hands or counters at their first values, which have entries of their own.
fn start(model: &Model, game: &Description) -> Entry {
    let mut diagram = model.diagram.clone();
    if diagram.extras.counters.iter().zip(&model.counters).all(|(values, &(_, first))| *values == [first; 2]) {
        diagram.extras.counters.clear();
    }
    // The order of a hand follows that of the file's pieces.
    let held = set(diagram.in_hand().map(|(piece, count)| game.letter(piece).repeat(count.into()))).concat();
    let fen = match diagram.fen(game).split(['[', ']']).collect::<Vec<_>>()[..] {
        [board, _, rest] if !held.is_empty() => format!("{board}[{held}]{rest}"),
        [board, _, rest] => format!("{board}{rest}"),
        ref whole => whole.concat(),
    };
    // A FEN does not write every mark that it may have read.
    let essence = Some(Essence::Start(fen.clone(), diagram.extras.marks));
    Entry { aspects: vec![Aspect { name: "position", text: fen, essence }], ..Entry::new("start", "", []) }
}

/// What a position holds besides the sides' pieces.
fn stores(text: Formula, game: &Description) -> Vec<Entry> {
    let (model, stores) = (text.model, &game.data().stores);
    let names =
        |kinds: &mut dyn Iterator<Item = Kind>| set(kinds.map(|kind| model.kind_name(kind).to_owned())).join(", ");
    let defined = |entry: Entry| entry.defined(model, Subject::Layout);
    let mut entries = Vec::new();
    if model.has_hands {
        let changed = model.kinds().filter(|&kind| model.in_hand(kind, true) != model.in_hand(kind, false));
        let kept =
            changed.map(|kind| format!("{} as {}", model.kind_name(kind), model.kind_name(model.in_hand(kind, true))));
        entries.push(Entry::new("hands", "", [("promoted pieces", set(kept).join(", "))]));
    }
    entries.extend(
        model
            .neutrals
            .iter()
            .map(|neutral| defined(Entry::new("neutral", &neutral.name, [("letter", neutral.letter.clone())]))),
    );
    let mark = |mark: Label, aspects: Vec<(&'static str, String)>| {
        let entry =
            Entry { spans: vec![model.span_of(model.mark_name(mark))], ..Entry::new("mark", text.mark(mark), aspects) };
        model.named_marks().any(|(_, label)| label == mark).then_some(entry)
    };
    // These decide what the letters of a FEN's third field stand for.
    let leaders = names(&mut stores.pairings.iter().filter(|pairing| pairing.is_mutual).map(|pairing| pairing.kind));
    let bearers = names(&mut stores.bearers.iter().copied());
    entries.extend(mark(
        Label::RIGHTS,
        vec![("lasts", "until moved".to_owned()), ("needed by", bearers), ("needed to meet by", leaders)],
    ));
    for (_, label) in model.named_marks().filter(|&(_, label)| label != Label::RIGHTS) {
        let lasts = if label.sort == Mark::OnePly { "for one ply" } else { "until moved" };
        let place = label.tag.map(|_| ("place in a FEN", "under its name".to_owned()));
        entries.extend(mark(label, [("lasts", lasts.to_owned())].into_iter().chain(place).collect()));
    }
    entries.extend((1..).zip(&model.counters).map(|(place, (name, first))| {
        defined(Entry::new(
            "counter",
            name,
            [("first value", first.to_string()), ("place in a FEN", format!("{place}"))],
        ))
    }));
    entries.extend(
        (4..)
            .zip(&model.shared)
            .map(|(field, name)| defined(Entry::new("counter", name, [("field", format!("{field}"))]))),
    );
    entries
}

fn piece(text: Formula, kind: Kind) -> Entry {
    let (model, piece) = (text.model, &text.model.pieces[kind.index()]);
    let each = if model.guards_each_royal() { " each" } else { "" };
    let royal = piece.royal.as_ref().map(|royal| {
        let when = if royal.condition == Condition::Always(true) {
            "yes".to_owned()
        } else {
            format!("if {}", text.condition(&royal.condition))
        };
        format!("{when}, up to {}{each}", model.royal_limit)
    });
    let aspects = [
        ("letter", piece.letters[0].clone()),
        ("also read as", set(piece.letters[1..].iter().cloned()).join(" ")),
        ("royal", royal.unwrap_or_default()),
    ];
    Entry { subject: Subject::Piece(kind), ..Entry::new("piece", &piece.name.text, aspects) }
}

fn ending(text: Formula, ending: &Ending) -> Entry {
    let model = text.model;
    let term = |term: &Term| {
        let fact = match &term.fact {
            Fact::Position(condition) => {
                return condition.clone().into_conjuncts().iter().map(|part| text.conjunct(part)).collect();
            }
            Fact::Repeated(times) => format!("repeated {times}"),
            Fact::Checking(who) => format!("{}always checking", text.who(*who)),
            Fact::Throughout(who, condition) => {
                format!("after each {}turn ({})", text.who(*who), text.condition(condition))
            }
            Fact::Chasing { who, actively, victims } => {
                format!(
                    "{}always {}chasing {}",
                    text.who(*who),
                    if *actively { "actively " } else { "" },
                    text.zone(victims)
                )
            }
            Fact::Shuttles { who, moves, pieces } => {
                format!("{}{moves} shuttles by {}", text.who(*who), text.zone(pieces))
            }
            Fact::Clock { plies, checks } => {
                let checks = checks.map(|checks| format!(", counting at most {checks} checks")).unwrap_or_default();
                format!("{plies} plies without {}{checks}", text.moves(&model.clock))
            }
        };
        vec![if term.negated { format!("not ({fact})") } else { fact }]
    };
    let result = match ending.award {
        Award::Winner(Who::Own) => "win".to_owned(),
        Award::Winner(Who::Enemy) => "loss".to_owned(),
        Award::Winner(Who::Fixed(side)) => format!("{} wins", model.sides[side.index()]),
        Award::Draw => "draw".to_owned(),
        Award::Arbiter => "arbiter".to_owned(),
        Award::Share { parts, whole } => format!("scores {parts}/{whole}"),
    };
    let result = if ending.is_automatic && !ending.is_final { result + ", automatic" } else { result };
    // Of several `repeated`, the first gives the cycle that `always` is about.
    let is_repetition = |term: &&Term| matches!(term.fact, Fact::Repeated(_)) && !term.negated;
    let cycle = ending.repetitions().filter(|_| ending.terms.iter().filter(is_repetition).count() > 1);
    let aspects = [
        ("when", set(ending.terms.iter().flat_map(term)).join(" and ")),
        ("cycle", cycle.map(|times| format!("repeated {times}")).unwrap_or_default()),
        ("result", result),
    ];
    Entry::new(if ending.is_final { "end" } else { "claim" }, &ending.name.text, aspects)
}

fn threat(text: Formula, threat: &Threat) -> Entry {
    let cases = [["loose", "loose and offered"], ["protected", "protected and offered"]];
    let counted = cases.as_flattened().iter().zip(threat.counts.as_flattened()).filter(|(_, counts)| **counts);
    let counted = counted.map(|(case, _)| *case).collect::<Vec<_>>().join(", ");
    let aspects =
        [("by", text.bare_zone(&threat.attackers)), ("on", text.bare_zone(&threat.victims)), ("counts if", counted)];
    Entry::new("threat", &threat.name.text, aspects)
}

fn by_name(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.order_by(|a, b| a.name.cmp(&b.name));
    entries
}

impl Entry {
    fn new(sort: &'static str, name: &str, aspects: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        let unusual = aspects.into_iter().filter(|(_, text)| !text.is_empty());
        let aspects = unusual.map(|(name, text)| Aspect { name, text, essence: None }).collect();
        Self { sort, name: name.to_owned(), aspects, spans: Vec::new(), subject: Subject::Layout }
    }

    /// The same, as one of the model's definitions.
    fn defined(self, model: &Model, subject: Subject) -> Self {
        Self { spans: vec![model.span_of(&self.name)], subject, ..self }
    }

    pub fn aspect(&self, name: &str) -> Option<&Aspect> {
        self.aspects.iter().find(|aspect| aspect.name == name)
    }

    /// The routes of a rule with a path.
    pub fn routes(&self) -> Option<&Routes> {
        if let Some(Essence::Routes(routes)) = &self.aspect("path")?.essence { Some(routes) } else { None }
    }

    /// The piece whose rule it is.
    pub fn owner(&self) -> Option<Kind> {
        if let Subject::Bases(kind, _) | Subject::OnRule(kind, _) | Subject::LimitRule(kind, _) = self.subject {
            Some(kind)
        } else {
            None
        }
    }
}

impl Aspect {
    pub fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.essence == other.essence && (self.essence.is_some() || self.text == other.text)
    }
}
