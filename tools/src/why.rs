//! Which clause allows a move, or refuses it.

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::ast::{Body, ClauseKind};
use qigen_rules_dsl::model::{KindSet, Limit, Path, Rule};
use qigen_rules_dsl::{Model, Span};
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

/// Explains a move. It fails if the text is no move at all.
pub fn why(position: &Position<Interpreter>, text: &str) -> Result<Why, String> {
    let (game, rules, model) = (position.description(), position.rules(), position.rules().model());
    let (written, verdict) = (game.read_spelling(text)?, position.parse_move(text));
    let mut lines = vec![match &verdict {
        Ok(_) => format!("{text} is legal."),
        Err(error) => format!("{text} is refused: {}.", error.cause()),
    }];
    let readings: Vec<Move> = verdict.iter().copied().chain(game.moves_written(&written)).collect();
    let given = readings.iter().find_map(|&mv| Some((mv, &model.rules[rules.rule(position.state(), mv)?])));
    let sources = given.iter().flat_map(|(_, rule)| &rule.sources);
    lines.extend(sources.map(|&source| format!("  given by {}", quote(model, model.written[source].1.span))));

    if let Some(outcome) = position.outcome() {
        lines.extend(definition(model, outcome.reason()).map(|span| format!("  ended by {}", quote(model, span))));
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
            readings.iter().copied().rfind(|mv| rule.actions.contains(&(game.coding().first(*mv).action() as u16)))
        };
        let has_form = |rule: &Rule| {
            model.rules.iter().any(|other| other.sources[0] == rule.sources[0] && reading(other).is_some())
        };
        for rule in model.rules.iter().filter(is_wanted).filter(|rule| reading(rule).is_some() || !has_form(rule)) {
            let (origin, target) =
                (written.origin.unwrap_or(written.target), reading(rule).map_or(written.target, Move::target));
            let otherwise = (rule.written.span, "gives a move that is written otherwise".to_owned());
            let (span, cause) = Question { position, origin, target }.obstacle(rule).unwrap_or(otherwise);
            let line = format!("  not by `{}`: {} {cause}", rule.name(), quote(model, span));
            lines.extend((!lines.contains(&line)).then_some(line));
        }
    }
    Ok(Why { is_legal: verdict.is_ok(), lines })
}

impl Question<'_> {
    /// The first part of a rule that stands in the move's way.
    fn obstacle(self, rule: &Rule) -> Option<(Span, String)> {
        let Self { position, origin, target } = self;
        let (model, side, scene) =
            (position.rules().model(), position.turn(), position.rules().scene(position.state()));
        let (path, name) = (rule.written.path_span, |square| model.board.grid.name(square));
        let reaches = |unfit| scene.destinations(&rule.path, side, origin, unfit).contains(target);
        if !reaches(KindSet::EMPTY) {
            let route = rule.routes[side.index()].iter().find(|route| (route.origin, route.target) == (origin, target));
            let occupied = position.occupied();
            let cause = match route.map(|route| ((route.clear & occupied).first(), (route.screens & occupied).len())) {
                None => format!("does not lead from {} to {}", name(origin), name(target)),
                Some((Some(blocker), _)) => format!("is blocked on {}", name(blocker)),
                Some((None, screens)) => format!("needs one piece to hop over, and finds {screens}"),
            };
            return Some((path, cause));
        }
        if matches!(rule.path, Path::Drop)
            && !rule.deeds.is_supplied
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
                _ if !rule.sources.iter().any(|&source| model.written[source].1.span.contains(clause.span)) => {
                    "holds, and so does its rule".to_owned()
                }
                Limit::From(_) => format!("does not hold for {}", name(origin)),
                Limit::To(_) => format!("does not hold for {}", name(target)),
                Limit::Quiet => format!("rules out the capture on {}", name(target)),
                Limit::Capture => format!("needs an enemy on {}", name(target)),
                Limit::Takes(_) => format!("rules out the piece on {}", name(target)),
                Limit::If(_) | Limit::Over(_) => "does not hold".to_owned(),
            };
            return Some((clause.span, cause));
        }
        let cause = match &rule.deeds.meeting {
            Some(meeting) if scene.can_meet(meeting, side, origin, target) => return None,
            Some(_) => format!("needs a partner on {}, and an empty way for both", name(target)),
            None if matches!(rule.path, Path::Drop) && position.occupied().contains(target) => {
                format!("needs {} empty", name(target))
            }
            None if position.neutrals().contains(target) => {
                format!("ends on the {} on {}", model.piece_name(None), name(target))
            }
            None if origin != target && position.side(side).contains(target) => {
                format!("ends on an own piece on {}", name(target))
            }
            None => return None,
        };
        Some((path, cause))
    }
}

/// What refuses a move that a rule gives: the rules by which it leaves a check, a prohibition, its way, its
/// second action or a compulsion.
fn judges(position: &Position<Interpreter>, mv: Move, rule: &Rule) -> Vec<String> {
    let (rules, side) = (position.rules(), position.turn());
    let (model, game) = (rules.model(), position.description());
    let is_sound = rules.scene(position.state()).is_sound(mv);
    let mut after = position.after(game.coding().first(mv));
    // A second action that can be played at all may be what exposes the royal piece.
    if is_sound && game.second_action(mv).is_some_and(|(_, square)| !after.occupied().contains(square)) {
        after = position.after(mv);
    }
    if rules.in_check(after.state(), side) {
        return checking_rules(&after, !side)
            .map(|rule| format!("  checked by {}", quote(model, rule.written.span)))
            .collect();
    }
    let spans: Vec<Span> = match rules.forbidden(after.state(), mv) {
        Some(forbid) => definition(model, &model.forbids[forbid].name.text).into_iter().collect(),
        None if is_sound => {
            let clauses = rule.sources.iter().flat_map(|&source| &model.written[source].1.clauses);
            let sequels =
                clauses.filter(|clause| matches!(clause.kind, ClauseKind::Then { .. })).map(|clause| clause.span);
            sequels.chain(model.compels.iter().filter_map(|(name, _)| definition(model, name))).collect()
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
        model
            .bases_of(position.piece_at(origin)?.kind)
            .find(|rule| Question { position, origin, target }.obstacle(rule).is_none())
    })
}

fn definition(model: &Model, name: &str) -> Option<Span> {
    let is_rule = |body: &Body| matches!(body, Body::Forbid(_) | Body::Compel(_) | Body::Ending(_));
    model.definitions.iter().find(|found| found.name.text == name && is_rule(&found.body)).map(|found| found.span)
}

fn quote(model: &Model, span: Span) -> String {
    format!("`{}` ({})", model.sources.quote(span), model.sources.cite(span))
}
