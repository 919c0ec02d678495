//! The rules that belong to no piece: what follows a move, what makes one illegal, and what ends the game.

use qigen_page::{Block, Item};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::english::{Determiner, English, Head, Joint, Phrase, Role};
use qigen_rules_dsl::model::{After, Condition, Ending, Fact, Forbid, MoveSet, Threat};
use qigen_runtime::internal::{Award, Mark, Who, decimal};
use qigen_text::enumeration;

use super::moves::Teller;

/// The section "After a move", which is empty in a game without `after` rules.
pub(super) fn afters(model: &Model) -> Vec<Block> {
    if model.afters.is_empty() {
        return Vec::new();
    }
    let items =
        model.afters.iter().map(|after| Item::of_rule(&format!("`{}`", after.name), after_sentences(model, after)));
    let opening = "After each of your moves, every one of these that fits is applied, in this order, to the board as it then stands.";
    vec![
        Block::Heading(2, "After a move".to_owned()),
        Block::Paragraph(opening.to_owned()),
        Block::List(items.collect()),
    ]
}

/// When an `after` rule applies, and then each of its effects.
pub fn after_sentences(model: &Model, after: &After) -> Vec<Phrase> {
    let mut teller = Teller::new(model, model.span_of(&after.name));
    teller.english = teller.english.after_the_move();
    let when = if after.condition == Condition::Always(true) {
        "this applies to every move".into()
    } else {
        teller.english.statement(&after.condition, true).after("this applies if")
    };
    [when].into_iter().chain(after.effects.iter().map(|effect| teller.effect(effect).after("then"))).collect()
}

/// The section "Illegal moves": check, the prohibitions and the compulsions.
pub(super) fn legality(model: &Model) -> Vec<Block> {
    let mut items: Vec<Item> = vec![check(model).into()];
    for forbid in &model.forbids {
        items.push(Item::of_rule(&format!("`{}`", forbid.name.text), vec![prohibition(model, forbid)]));
    }
    let mut previous = None;
    for (name, moves) in &model.compels {
        items.push(Item::of_rule(&format!("`{name}`"), vec![compulsion(model, name, moves, previous)]));
        previous = Some(name.as_str());
    }
    if let [(first, _), _, ..] = &model.compels[..] {
        items.push(
            format!("So where these compulsions disagree, the earlier one prevails, and `{first}` before all.").into(),
        );
    }
    vec![Block::Heading(2, "Illegal moves".to_owned()), Block::List(items)]
}

/// The sentence of a `compel` rule. It chooses among the moves that the `previous` one leaves, if one is named.
pub(super) fn compulsion(model: &Model, name: &str, moves: &MoveSet, previous: Option<&str>) -> Phrase {
    let moves = English::of_statement(model, model.span_of(name)).moves(moves);
    match previous {
        None => format!("if you can legally play {moves}, you must").into(),
        Some(previous) => {
            format!("if {moves} is among the moves that `{previous}` leaves you, you must play one").into()
        }
    }
}

/// What check is in this game, or that there is none.
fn check(model: &Model) -> String {
    if model.royal_kinds().is_empty() {
        return "No piece is royal, so there is no check, and any piece may be left under attack.".to_owned();
    }
    let royals = enumeration(model.royal_kinds().iter().map(|kind| model.kind_name(kind).to_owned()), "or");
    let is_conditional =
        model.pieces.iter().flat_map(|piece| &piece.royal).any(|royal| royal.condition != Condition::Always(true));
    let proviso = if is_conditional { " while it counts as royal" } else { "" };
    let rule = "No move may leave you in check.";
    match model.royal_limit {
        1 => format!("You are in check when your {royals} is attacked{proviso}. {rule}"),
        limit => {
            let attacked = if model.guards_each_royal() { "any one of them is" } else { "all of them are" };
            format!(
                "You may have at most {limit} royal pieces ({royals}), and are in check when {attacked} attacked{proviso}. {rule}"
            )
        }
    }
}

/// The sentence of a `forbid` rule.
pub fn prohibition(model: &Model, forbid: &Forbid) -> Phrase {
    let english = English::of_statement(model, forbid.written.span).after_the_move();
    english.statement(&forbid.condition, true).after("a move is illegal if, once it is played,")
}

/// How the endings are tried, and what a claim and a repetition are if the game has them.
fn endings_opening(model: &Model) -> String {
    if model.endings.is_empty() {
        return "No rule ends the game.".to_owned();
    }
    let mut opening = String::from(
        "After each move these are tried in order, each for both sides as \"you\" before the next. The first that \
         holds for a side decides. A win or a loss for both sides is a draw.",
    );
    if model.endings.iter().any(|ending| !ending.is_automatic) {
        opening += " A claim is not automatic: its result stands if a player claims it, and otherwise play goes on.";
    }
    if model.endings.iter().any(|ending| ending.repetitions().is_some()) {
        opening += " A position stands again if the same pieces are on the same squares with the same side to move";
        // A neutral piece is kept as a mark, but to a reader it is one of the pieces.
        let has_stores =
            model.has_hands || !model.counters.is_empty() || model.marks.iter().any(|&mark| mark != Mark::Neutral);
        opening += if has_stores { ", and any hands, marks and numbers of the sides are the same too." } else { "." };
    }
    opening
}

/// The section "Endings", with the rules that serve them: for running out of time, for a tiebreak and for chasing.
pub(super) fn endings(model: &Model) -> Vec<Block> {
    let opening = endings_opening(model);
    let items = model.endings.iter().map(|each| {
        let claim = if each.is_final {
            ""
        } else if each.is_automatic {
            " (automatic)"
        } else {
            " (a claim)"
        };
        Item::of_rule(&format!("`{}`{claim}", each.name.text), vec![ending(model, each)])
    });
    let mut blocks =
        vec![Block::Heading(2, "Endings".to_owned()), Block::Paragraph(opening), Block::List(items.collect())];
    if !model.hopeless.is_empty() {
        let opening = "These end no game. They tell whether a side may win when its opponent runs out of time.";
        let items = model
            .hopeless
            .iter()
            .map(|(name, condition)| Item::of_rule(&format!("`{name}`"), vec![hopeless(model, name, condition)]));
        blocks.extend([Block::Paragraph(opening.to_owned()), Block::List(items.collect())]);
    }
    if let Some(tiebreak) = &model.tiebreak {
        let pieces = model.kinds().map(|kind| format!("each {}", model.kind_name(kind))).zip(&tiebreak.values);
        let sides = model.sides.iter().map(|side| format!("playing {side}")).zip(&tiebreak.bonus);
        let worths = pieces
            .chain(sides)
            .filter(|(_, points)| **points != 0)
            .map(|(what, &points)| format!("{} for {what}", decimal(points)));
        let worths = enumeration(worths, "and");
        let name = &tiebreak.name;
        blocks.push(Block::Paragraph(format!("Every draw goes to the side that has more `{name}`: {worths}.")));
    }
    if model.endings.iter().flat_map(|ending| &ending.terms).any(|term| matches!(term.fact, Fact::Chasing { .. })) {
        let chase =
            "A move chases a piece if it makes a new threat on it. A threat is a legal capture of one of these forms:";
        let threats =
            model.threats.iter().map(|each| Item::of_rule(&format!("`{}`", each.name.text), threat(model, each)));
        blocks.extend([Block::Paragraph(chase.to_owned()), Block::List(threats.collect())]);
    }
    blocks
}

/// The sentence of an ending: its result, and the terms on which that stands.
pub fn ending(model: &Model, ending: &Ending) -> Phrase {
    let result = match ending.award {
        Award::Winner(Who::Own) => "you win".to_owned(),
        Award::Winner(Who::Enemy) => "you lose".to_owned(),
        Award::Winner(Who::Fixed(side)) => format!("{} wins", model.sides[side.index()]),
        Award::Draw => "the game is drawn".to_owned(),
        Award::Arbiter => "the arbiter decides".to_owned(),
        Award::Share { parts, whole } => format!("you score {parts}/{whole}, and your opponent the rest of the point,"),
    };
    let english = English::of_statement(model, ending.written.span);
    Phrase::joined(Role::Statement, Joint::And, ending.terms.iter().map(|term| english.term(term)))
        .after(result + " if")
}

/// The sentence of a `hopeless` rule.
pub fn hopeless(model: &Model, name: &str, condition: &Condition) -> Phrase {
    English::of_statement(model, model.span_of(name)).statement(condition, true).after("you cannot win if")
}

/// The sentences of a `threat` rule: who attacks whom, and when that counts as a chase.
pub(super) fn threat(model: &Model, threat: &Threat) -> Vec<Phrase> {
    let english = English::of_statement(model, model.span_of(&threat.name.text));
    let piece = |zone| english.noun(zone, Determiner::Some, Head::Piece);
    let mut sentences =
        vec![piece(&threat.attackers).after("the attacker is"), piece(&threat.victims).after("the victim is")];
    let counts = threat.counts.as_flattened();
    let counts_ever = counts.iter().any(|&counts| counts);
    let counts_always = counts.iter().all(|&counts| counts);
    if !counts_ever {
        sentences.push("it never counts".into());
    } else if !counts_always {
        sentences.push(format!("it counts only if {}", counted_cases(threat).join(", or if ")).into());
    }
    sentences
}

/// The cases in which a threat counts, for one that counts in some but not in all. [`Threat::counts`] is a table of
/// two questions, and a question that makes no difference is left out.
fn counted_cases(threat: &Threat) -> Vec<String> {
    let offer = |is_offered: bool| match is_offered {
        false => "the victim is not a like piece that may take its attacker",
        true => "the victim is a like piece that may take its attacker",
    };
    let [unprotected, protected] = threat.counts;
    if unprotected == protected {
        let [_, counts_if_offered] = protected;
        return vec![offer(counts_if_offered).to_owned()];
    }
    let mut cases = Vec::new();
    for (row, protection) in [(unprotected, "no recapture is legal"), (protected, "a recapture is legal")] {
        let [counts_unless_offered, counts_if_offered] = row;
        if counts_unless_offered != counts_if_offered {
            cases.push(format!("{protection} and {}", offer(counts_if_offered)));
        } else if counts_if_offered {
            cases.push(protection.to_owned());
        }
    }
    cases
}
