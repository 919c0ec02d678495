//! A game's list of entries, and each entry that is not a rule of a piece.
//!
//! Snapshots of format 2 hold these entries in this order, so neither their words nor the order may change.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Ending, Fact, Term, Threat};
use qigen_runtime::internal::{Label, Mark};
use qigen_runtime::{Description, Kind};

use crate::common::{self, FIRST_SHARED_FIELD, by_name, set, unless};
use crate::{Aspect, Entry, Essence, Folding, Formula, Sort, Subject, moves};

/// All the entries of the game that `text` writes about.
///
/// Pieces, prohibitions and other things whose order is no rule come by name, so that the file's order does not show.
pub fn entries(text: Formula, folding: Folding) -> Vec<Entry> {
    let model = text.model;
    let game = model.describe_without_endings();
    let mut entries = layout(text, &game);
    entries.extend(hands(model));
    entries.extend(neutrals(model));
    entries.extend(marks(text, &game));
    entries.extend(counters(model));
    for kind in common::kinds_by_name(model) {
        entries.push(piece(text, kind));
        entries.extend(moves::of_kind(text, kind, folding));
    }
    entries.extend(rules_of_turns(text));
    entries.extend(rules_of_results(text));
    entries
}

/// The board, the sides, and how a game begins.
fn layout(text: Formula, game: &Description) -> Vec<Entry> {
    let model = text.model;
    let grid = model.board.grid;
    let mut entries = vec![
        Entry::new(Sort::Board, "", [("size", model.board.shape()), ("holes", common::holes(model))]),
        Entry::new(Sort::Sides, "", [("names", model.sides.join(", "))]),
        start(model, game),
    ];
    if let Some(shuffle) = &model.shuffle {
        let mut by_side = Vec::new();
        for (_, squares) in &shuffle.squares {
            let names: Vec<String> = squares.iter().map(|&square| grid.name(square)).collect();
            by_side.push(names.join(" "));
        }
        let aspects = [("squares", by_side.join(", ")), ("if", text.condition(&shuffle.condition))];
        entries.push(Entry::new(Sort::Shuffle, "", aspects));
    }
    for (turn, step) in (1_usize..).zip(&model.setups) {
        let choices = step.choices.iter().map(|choice| {
            let swaps = choice.swaps.iter().map(|swap| set(swap.map(|square| grid.name(square))).join("/"));
            format!("{} {}", choice.name, set(swaps).join(" ")).trim_end().to_owned()
        });
        let aspects = [("turn", turn.to_string()), ("choices", set(choices).join(", "))];
        entries.push(Entry::new(Sort::Setup, &model.sides[step.side.index()], aspects));
    }
    entries
}

/// The start position, without empty hands or counters at their first values, which have entries of their own.
fn start(model: &Model, game: &Description) -> Entry {
    let mut diagram = model.diagram.clone();
    if diagram.extras.counters.iter().zip(&model.counters).all(|(values, &(_, first))| *values == [first; 2]) {
        diagram.extras.counters.clear();
    }
    // A FEN lists the hands in the order of the file's pieces, which must not show.
    let held = set(diagram.in_hand().map(|(piece, count)| game.letter(piece).repeat(count.into()))).concat();
    let fen = match diagram.fen(game).split(['[', ']']).collect::<Vec<_>>()[..] {
        [board, _, rest] if !held.is_empty() => format!("{board}[{held}]{rest}"),
        [board, _, rest] => format!("{board}{rest}"),
        ref whole => whole.concat(),
    };
    // A FEN does not write every mark that it may have read.
    let essence = Essence::Start(fen.clone(), diagram.extras.marks);
    let position = Aspect::new("position", fen).with_essence(essence);
    Entry { aspects: vec![position], ..Entry::new(Sort::Start, "", []) }
}

/// That the game has hands, and as what its promoted pieces go there. It is `None` in a game without hands.
fn hands(model: &Model) -> Option<Entry> {
    if !model.has_hands {
        return None;
    }
    let reverting = model.kinds().filter(|&kind| model.in_hand(kind, true) != model.in_hand(kind, false));
    let texts =
        reverting.map(|kind| format!("{} as {}", model.kind_name(kind), model.kind_name(model.in_hand(kind, true))));
    Some(Entry::new(Sort::Hands, "", [("promoted pieces", set(texts).join(", "))]))
}

fn neutrals(model: &Model) -> impl Iterator<Item = Entry> {
    model.neutrals.iter().map(|neutral| {
        Entry::new(Sort::Neutral, &neutral.name, [("letter", neutral.letter.clone())])
            .with_definition(model, Subject::Layout)
    })
}

/// The marks, with that of the castling rights first.
fn marks(text: Formula, game: &Description) -> Vec<Entry> {
    let model = text.model;
    let entry = |label: Label, aspects: Vec<(&'static str, String)>| Entry {
        spans: vec![model.span_of(model.mark_name(label))],
        ..Entry::new(Sort::Mark, text.mark(label), aspects)
    };
    let mut entries = Vec::new();
    if model.named_marks().any(|(_, label)| label == Label::RIGHTS) {
        // These kinds decide what the letters of a FEN's third field stand for.
        let stores = &game.data().stores;
        let name = |kind: Kind| model.kind_name(kind).to_owned();
        let bearers = stores.bearers.iter().copied().map(name);
        let leaders =
            stores.pairings.iter().filter(|pairing| pairing.leader_needs_mark).map(|pairing| name(pairing.kind));
        let aspects = vec![
            ("lasts", "until moved".to_owned()),
            ("needed by", set(bearers).join(", ")),
            ("needed to meet by", set(leaders).join(", ")),
        ];
        entries.push(entry(Label::RIGHTS, aspects));
    }
    for (_, label) in model.named_marks().filter(|&(_, label)| label != Label::RIGHTS) {
        let lasts = if label.sort == Mark::OnePly { "for one ply" } else { "until moved" };
        let place = unless(label.tag.is_none(), "under its name".to_owned());
        entries.push(entry(label, vec![("lasts", lasts.to_owned()), ("place in a FEN", place)]));
    }
    entries
}

/// The counters that each side has, and then those that the sides share.
fn counters(model: &Model) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (place, (name, first)) in (1_usize..).zip(&model.counters) {
        let aspects = [("first value", first.to_string()), ("place in a FEN", place.to_string())];
        entries.push(Entry::new(Sort::Counter, name, aspects).with_definition(model, Subject::Layout));
    }
    for (field, name) in (FIRST_SHARED_FIELD..).zip(&model.shared) {
        entries.push(
            Entry::new(Sort::Counter, name, [("field", field.to_string())]).with_definition(model, Subject::Layout),
        );
    }
    entries
}

fn piece(text: Formula, kind: Kind) -> Entry {
    let model = text.model;
    let piece = &model.pieces[kind.index()];
    let royal = piece.royal.as_ref().map(|royal| {
        let when = if royal.condition == Condition::Always(true) {
            "yes".to_owned()
        } else {
            format!("if {}", text.condition(&royal.condition))
        };
        let each = if model.guards_each_royal() { " each" } else { "" };
        format!("{when}, up to {}{each}", model.royal_limit)
    });
    let aspects = [
        ("letter", piece.letter().to_owned()),
        ("also read as", set(piece.letters[1..].iter().cloned()).join(" ")),
        ("royal", royal.unwrap_or_default()),
    ];
    Entry { subject: Subject::Piece(kind), ..Entry::new(Sort::Piece, &piece.name.text, aspects) }
}

/// The prohibitions, the compulsions and the `after` rules.
fn rules_of_turns(text: Formula) -> Vec<Entry> {
    let model = text.model;
    let mut entries = by_name(model.forbids.iter().enumerate().map(|(index, forbid)| {
        let aspects = [("when", text.condition(&forbid.condition))];
        Entry::new(Sort::Forbid, &forbid.name.text, aspects).with_definition(model, Subject::Forbid(index))
    }));
    for (index, (name, moves)) in model.compels.iter().enumerate() {
        let aspects = [("moves", text.moves(moves))];
        entries.push(Entry::new(Sort::Compel, name, aspects).with_definition(model, Subject::Compel(index)));
    }
    for (index, after) in model.afters.iter().enumerate() {
        let effects: Vec<String> = after.effects.iter().map(|effect| text.effect(effect)).collect();
        let aspects = [("when", text.condition(&after.condition)), ("does", effects.join(", "))];
        entries.push(Entry::new(Sort::After, &after.name, aspects).with_definition(model, Subject::After(index)));
    }
    entries
}

/// The endings and the claims, and the rules that serve them.
fn rules_of_results(text: Formula) -> Vec<Entry> {
    let model = text.model;
    let mut entries = Vec::new();
    for (index, each) in model.endings.iter().enumerate() {
        entries.push(ending(text, each).with_definition(model, Subject::Ending(index)));
    }
    entries.extend(by_name(model.hopeless.iter().map(|(name, condition)| {
        Entry::new(Sort::Hopeless, name, [("when", text.condition(condition))]).with_definition(model, Subject::Layout)
    })));
    if common::uses_threats(model) {
        let threats = model.threats.iter().enumerate();
        entries.extend(by_name(
            threats.map(|(index, each)| threat(text, each).with_definition(model, Subject::Threat(index))),
        ));
    }
    if let Some(tiebreak) = &model.tiebreak {
        let points = set(common::points(model, &tiebreak.values, &tiebreak.bonus)).join(", ");
        entries.push(
            Entry::new(Sort::Tiebreak, &tiebreak.name, [("points", points)]).with_definition(model, Subject::Layout),
        );
    }
    entries
}

fn ending(text: Formula, ending: &Ending) -> Entry {
    // Of several `repeated`, the first gives the cycle that `always` is about. The sorted terms no longer show which.
    let is_repetition = |term: &&Term| matches!(term.fact, Fact::Repeated(_)) && !term.negated;
    let has_several_repetitions = ending.terms.iter().filter(is_repetition).count() > 1;
    let cycle = ending.repetitions().map(|times| format!("repeated {times}")).unwrap_or_default();
    let aspects = [
        ("when", set(ending.terms.iter().flat_map(|term| conjuncts(text, term))).join(" and ")),
        ("cycle", unless(!has_several_repetitions, cycle)),
        ("result", common::result(text.model, ending)),
    ];
    Entry::new(common::sort_of_ending(ending), &ending.name.text, aspects)
}

/// The operands that one term gives to the `and` of its ending.
fn conjuncts(text: Formula, term: &Term) -> Vec<String> {
    if let Fact::Position(condition) = &term.fact {
        return condition.clone().into_conjuncts().iter().map(|part| text.conjunct(part)).collect();
    }
    let fact = common::fact(text.model, &term.fact, |it| text.condition(it), |it| text.zone(it), |it| text.moves(it));
    vec![if term.negated { format!("not ({fact})") } else { fact }]
}

fn threat(text: Formula, threat: &Threat) -> Entry {
    let aspects = [
        ("by", text.bare_zone(&threat.attackers)),
        ("on", text.bare_zone(&threat.victims)),
        ("counts if", common::counted_cases(threat)),
    ];
    Entry::new(Sort::Threat, &threat.name.text, aspects)
}
