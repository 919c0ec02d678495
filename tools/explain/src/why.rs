//! Which clause allows a move, or refuses it.

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::ast::{self, ClauseKind};
use qigen_rules_dsl::english::English;
use qigen_rules_dsl::model::{ActionId, KindSet, Limit, Path, Rule, WrittenId};
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::internal::{Blocker, Breach};
use qigen_runtime::{Move, Piece, Position, Rules, Side, Square};

/// Whether a move is legal, with the grounds as lines of text.
pub struct Why {
    pub is_legal: bool,
    pub lines: Vec<String>,
}

/// The squares of the move that is asked about.
#[derive(Clone, Copy)]
struct Question<'a> {
    position: &'a Position<Interpreter>,
    origin: Square,
    target: Square,
}

/// Explains the moves that a refused text may be meant for, unless there are none, or one of them is legal.
pub fn why_not(position: &Position<Interpreter>, meant: &[String]) -> Option<Why> {
    let answers: Vec<Why> =
        meant.iter().map(|text| why(position, text).ok().filter(|why| !why.is_legal)).collect::<Option<_>>()?;
    (!answers.is_empty())
        .then(|| Why { is_legal: false, lines: answers.into_iter().flat_map(|why| why.lines).collect() })
}

/// Explains a move. It fails if the text is no move at all.
pub fn why(position: &Position<Interpreter>, text: &str) -> Result<Why, String> {
    let (game, rules, model) = (position.description(), position.rules(), position.rules().model());
    let (written, verdict) = (position.read_spelling(text)?, position.parse_move(text));
    let readings: Vec<Move> = verdict.iter().copied().chain(game.moves_written(&written)).collect();
    let given = readings.iter().find_map(|&mv| Some((mv, &model.rules[rules.rule(position.state(), mv)?])));
    let scene = rules.scene(position.state());
    let compulsion = given.filter(|_| position.outcome().is_none()).and_then(|(mv, _)| scene.compulsion_against(mv));
    let mut lines = vec![match (&verdict, compulsion) {
        (Ok(_), _) => format!("{text} is legal."),
        (Err(_), Some((_, other))) => {
            format!("{text} is refused: another move is compulsory, such as {}.", game.spell(other))
        }
        (Err(error), None) => format!("{text} is refused: {}.", error.cause()),
    }];
    if let Some((mv, rule)) = given {
        let deferred_rules = scene
            .deferred_rules(mv)
            .into_iter()
            .map(|deferred_rule| deferred_rule.source)
            .filter(|deferred_rule| !rule.sources.contains(deferred_rule));
        // A rule that only keeps victims is a part of every move, but has nothing to do with a quiet one.
        let is_capture = position.is_capture(game.coding().first(mv));
        let sources = rule
            .sources
            .iter()
            .copied()
            .chain(deferred_rules)
            .filter(|&source| is_capture || !model.written[source].syntax.only_keeps());
        lines.extend(sources.map(|source| format!("  given by {}", quote(model, model.written[source].syntax.span))));
    }

    if let Some(outcome) = position.outcome() {
        lines.push(format!("  ended by {}", quote(model, model.span_of(outcome.reason()))));
    } else if let Some((compulsion, _)) = compulsion {
        lines.push(format!("  refused by {}", quote(model, model.span_of(&model.compels[compulsion].0))));
    } else if let Some((mv, rule)) = given {
        lines.extend(verdict.is_err().then(|| judges(position, mv, rule)).into_iter().flatten());
    } else {
        let is_wanted = |rule: &&Rule| match written.origin {
            Some(origin) => {
                !matches!(rule.path, Path::Drop)
                    && position.piece_at(origin) == Some(Piece::new(position.turn(), rule.kind))
            }
            None => {
                matches!(rule.path, Path::Drop)
                    && model.pieces[rule.kind.index()].letters[0] == written.prefix.trim_start_matches('+')
            }
        };
        // A form that is written otherwise is of interest only if none is written so.
        let reading = |rule: &Rule| {
            readings
                .iter()
                .copied()
                .rfind(|mv| rule.actions.contains(&ActionId::new(game.coding().first(*mv).action())))
        };
        let has_form = |rule: &Rule| {
            model.rules.iter().any(|other| other.sources[0] == rule.sources[0] && reading(other).is_some())
        };
        for rule in model.rules.iter().filter(is_wanted).filter(|rule| reading(rule).is_some() || !has_form(rule)) {
            let (origin, target) =
                (written.origin.unwrap_or(written.target), reading(rule).map_or(written.target, Move::target));
            let otherwise = (rule.written.span, "gives a move that is written otherwise".to_owned());
            let question = Question { position, origin, target };
            let mut siblings = model.rules.iter().filter(|other| other.sources[0] == rule.sources[0]);
            let (span, cause) = match question.lacks_lender(rule) {
                false => question.obstacle(rule).unwrap_or(otherwise),
                true if siblings.all(|other| question.lacks_lender(other)) => {
                    (rule.written.path_span, "finds no piece to move as".to_owned())
                }
                true => continue,
            };
            let limit = model
                .limit_rules
                .iter()
                .map(|limit| &model.written[limit.source].syntax)
                .find(|limit| limit.span.contains(span));
            let under = limit.map(|limit| format!(", under `{}`", limit.name.text)).unwrap_or_default();
            let line = format!("  not by `{}`{under}: {} {cause}", rule.name(), quote(model, span));
            lines.extend((!lines.contains(&line)).then_some(line));
        }
    }
    Ok(Why { is_legal: verdict.is_ok(), lines })
}

impl Question<'_> {
    /// Whether it is a borrowed move, whose lender is not there. The clause that asks for that has the path's place.
    fn lacks_lender(self, rule: &Rule) -> bool {
        let (scene, side) = (self.position.rules().scene(self.position.state()), self.position.turn());
        let mut demands = rule.clauses.iter().filter(|clause| clause.span == rule.written.path_span);
        matches!(rule.written.path, ast::Path::As(_))
            && demands.any(|clause| !scene.permits(&clause.limit, side, self.origin, self.target))
    }

    /// The first part of a rule that stands in the move's way.
    fn obstacle(self, rule: &Rule) -> Option<(Span, String)> {
        let Self { position, origin, target } = self;
        let (model, side, scene) =
            (position.rules().model(), position.turn(), position.rules().scene(position.state()));
        let (path, name) = (rule.written.path_span, |square| model.board.grid.name(square));
        let reaches = |barred| scene.destinations(&rule.path, side, origin, barred).contains(target);
        if !reaches(KindSet::EMPTY) {
            let route = rule.routes[side.index()].iter().find(|route| (route.origin, route.target) == (origin, target));
            let occupied = position.occupied();
            let cause = match route.map(|route| ((route.clear & occupied).first(), (route.screens & occupied).len())) {
                None => format!("does not lead from {} to {}", name(origin), name(target)),
                Some(_) if rule.path.is_multi_hop() => {
                    "does not find the pieces that it must hop over, with no other in its way".to_owned()
                }
                Some((Some(blocker), _)) => format!("is blocked on {}", name(blocker)),
                Some((None, screens)) => format!("needs one piece to hop over, and finds {screens}"),
            };
            return Some((path, cause));
        }
        if matches!(rule.path, Path::Drop)
            && !rule.consequences.is_supplied
            && position.in_hand(Piece::new(side, rule.kind)) == 0
        {
            return Some((path, format!("needs a {} in hand", model.kind_name(rule.kind))));
        }
        for clause in &rule.clauses {
            let cause = match &clause.limit {
                Limit::Over(fit) if !reaches(model.all_kinds().without(*fit)) => {
                    "rules out the piece in between".to_owned()
                }
                limit if scene.permits(limit, side, origin, target) => continue,
                // A form also has the opposite of each `on` rule's clause that would give another form.
                _ if is_of_another_form(model, rule, clause.span) => {
                    let owner = model.written.iter().find(|written| written.syntax.span.contains(clause.span));
                    format!("holds, so `{}` applies to the move", owner.map_or("", |written| &written.syntax.name.text))
                }
                Limit::From(_) => format!("does not hold for {}", name(origin)),
                Limit::To(_) => format!("does not hold for {}", name(target)),
                Limit::Quiet => format!("rules out the capture on {}", name(target)),
                Limit::Capture => format!("needs an enemy on {}", name(target)),
                Limit::Takes(_) => format!("rules out the piece on {}", name(target)),
                Limit::If(condition) => {
                    format!(
                        "does not hold, since {}",
                        English::of_verdict(model, clause.span, side).statement(condition, false)
                    )
                }
                Limit::Over(_) => "does not hold".to_owned(),
            };
            return Some((clause.span, cause));
        }
        let cause = match &rule.consequences.partner_move {
            Some(partner_move) if scene.can_meet(partner_move, side, origin, target) => return None,
            Some(_) => format!("needs a partner on {}, and an empty way for both", name(target)),
            None if matches!(rule.path, Path::Drop) && position.occupied().contains(target) => {
                format!("needs {} empty", name(target))
            }
            None => match position.blocker(origin, target)? {
                Blocker::Neutral(neutral) => format!("ends on the {neutral} on {}", name(target)),
                Blocker::Own => format!("ends on an own piece on {}", name(target)),
            },
        };
        Some((path, cause))
    }
}

/// Whether a clause is written in an `on` rule that has no part in a form.
fn is_of_another_form(model: &Model, form: &Rule, clause: Span) -> bool {
    let holds_it = |source: WrittenId| model.written[source].syntax.span.contains(clause);
    model.on_rules.iter().any(|on_rule| holds_it(on_rule.source)) && !form.sources.iter().copied().any(holds_it)
}

/// What refuses a move that a rule gives: the rules by which it leaves a check, a prohibition, its way or its
/// second action.
fn judges(position: &Position<Interpreter>, mv: Move, rule: &Rule) -> Vec<String> {
    let (rules, side) = (position.rules(), position.turn());
    let (model, game) = (rules.model(), position.description());
    let is_sound = rules.scene(position.state()).is_sound(mv);
    let mut after = position.after(game.coding().first(mv));
    // A second action that can be played at all may be what exposes the royal piece.
    if is_sound && game.second_action(mv).is_some_and(|(_, square)| !after.occupied().contains(square)) {
        after = position.after(mv);
    }
    let spans: Vec<Span> = match after.breach(side, mv) {
        Some(Breach::Check) => {
            return checking_rules(&after, !side)
                .map(|rule| format!("  checked by {}", quote(model, rule.written.span)))
                .collect();
        }
        Some(Breach::Prohibition(forbid)) => {
            // That of overlaid layers is written in the `board` statement.
            let name = &model.forbids[forbid].name;
            vec![Some(model.span_of(&name.text)).filter(|span| span.contains(name.span)).unwrap_or(name.span)]
        }
        None if is_sound => {
            let clauses = rule.sources.iter().flat_map(|&source| &model.written[source].syntax.clauses);
            clauses.filter(|clause| matches!(clause.kind, ClauseKind::Then { .. })).map(|clause| clause.span).collect()
        }
        None => rule
            .written
            .clauses
            .iter()
            .filter(|clause| matches!(clause.kind, ClauseKind::Safely))
            .map(|clause| clause.span)
            .collect(),
    };
    spans.into_iter().map(|span| format!("  refused by {}", quote(model, span))).collect()
}

/// The rules by which `side`, which is to move, could take a royal piece.
fn checking_rules(position: &Position<Interpreter>, side: Side) -> impl Iterator<Item = &Rule> {
    let model = position.rules().model();
    let royals = model.royal_kinds().iter().flat_map(move |kind| position.pieces(Piece::new(!side, kind)));
    let attacks =
        royals.flat_map(move |royal| position.attackers(side, royal).into_iter().map(move |from| (from, royal)));
    attacks.filter_map(move |(origin, target)| {
        model.strands_of(position.piece_at(origin)?.kind).find(|rule| {
            let lands_there = Question { position, origin, target }.obstacle(rule).is_none();
            lands_there || position.rules().scene(position.state()).captures_from_afar(rule, side, origin, target)
        })
    })
}

fn quote(model: &Model, span: Span) -> String {
    format!("`{}` ({})", model.sources.quote(span), model.sources.cite(span))
}
