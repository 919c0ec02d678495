//! Which clause allows a move, or refuses it.

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::ast::Body;
use qigen_rules_dsl::model::{KindSet, Limit, Rule};
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::{Kind, Move, Position, Rules, Side, Square};

/// Whether a move is legal, with the grounds as lines of text.
pub struct Why {
    pub is_legal: bool,
    pub lines: Vec<String>,
}

/// The move that is asked about.
#[derive(Clone, Copy)]
struct Question<'a> {
    position: &'a Position<Interpreter>,
    origin: Square,
    target: Square,
    becomes: Option<Kind>,
}

/// Explains a move. It fails if the text is no move at all.
pub fn why(position: &Position<Interpreter>, text: &str) -> Result<Why, String> {
    let (origin, target, becomes) = position.description().read_coordinates(text)?;
    let question = Question { position, origin, target, becomes };
    let model = position.rules().model();
    let mover = position.piece_at(origin).filter(|piece| piece.side == position.turn());
    let rules: Vec<&Rule> = mover.iter().flat_map(|piece| model.rules_of(piece.kind)).map(|(_, rule)| rule).collect();
    let giving: Vec<&Rule> = rules.iter().copied().filter(|rule| question.obstacle(rule).is_none()).collect();
    let given = giving.iter().map(|rule| format!("  given by {}", quote(model, rule.written.span)));

    let mut lines = Vec::new();
    let verdict = position.parse_move(text);
    match &verdict {
        Ok(_) => lines.push(format!("{text} is legal.")),
        Err(error) => lines.push(format!("{text} is refused: {}.", error.cause())),
    }
    lines.extend(given);
    if let Some(outcome) = position.outcome() {
        lines.extend(definition(model, outcome.reason()).map(|span| format!("  ended by {}", quote(model, span))));
    } else if let Some(rule) = giving.first().filter(|_| verdict.is_err()) {
        let form = rule.becomes.iter().position(|&form| form == becomes).unwrap_or(0);
        lines.extend(question.judges(Move::new(origin, target, rule.actions[form])));
    } else if verdict.is_err() {
        let obstacles = rules.iter().filter_map(|rule| Some((rule.name(), question.obstacle(rule)?)));
        lines.extend(
            obstacles.map(|(name, (span, cause))| format!("  not by `{name}`: {} {cause}", quote(model, span))),
        );
    }
    Ok(Why { is_legal: verdict.is_ok(), lines })
}

impl Question<'_> {
    /// The first part of a rule that stands in the move's way.
    fn obstacle(self, rule: &Rule) -> Option<(Span, String)> {
        let Self { position, origin, target, becomes } = self;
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
        for clause in &rule.clauses {
            let cause = match &clause.limit {
                Limit::Over(fit) if !reaches(model.all_kinds().without(*fit)) => {
                    "rules out the piece in between".to_owned()
                }
                limit if scene.permits(limit, side, origin, target) => continue,
                Limit::From(_) => format!("does not hold for {}", name(origin)),
                Limit::To(_) => format!("does not hold for {}", name(target)),
                Limit::Quiet => format!("rules out the capture on {}", name(target)),
                Limit::Capture => format!("needs an enemy on {}", name(target)),
                Limit::Takes(_) => format!("rules out the piece on {}", name(target)),
                Limit::If(_) | Limit::Over(_) => "does not hold".to_owned(),
            };
            return Some((clause.span, cause));
        }
        if origin != target && position.side(side).contains(target) {
            return Some((path, format!("ends on an own piece on {}", name(target))));
        }
        let cause =
            becomes.map_or("must change the piece".to_owned(), |kind| format!("makes no {}", model.kind_name(kind)));
        (!rule.becomes.contains(&becomes)).then_some((rule.written.span, cause))
    }

    /// What refuses a move that a rule gives: the rules by which it leaves a check, or a prohibition.
    fn judges(self, mv: Move) -> Vec<String> {
        let (rules, side, mut after) = (self.position.rules(), self.position.turn(), self.position.clone());
        after.play_unchecked(mv);
        let model = rules.model();
        if rules.in_check(after.state(), side) {
            return checking_rules(&after, !side)
                .map(|rule| format!("  checked by {}", quote(model, rule.written.span)))
                .collect();
        }
        let forbid =
            rules.forbidden(after.state(), mv).and_then(|index| definition(model, &model.forbids[index].name.text));
        forbid.map(|span| format!("  refused by {}", quote(model, span))).into_iter().collect()
    }
}

/// The rules by which `side`, which is to move, could take a royal piece.
fn checking_rules(position: &Position<Interpreter>, side: Side) -> impl Iterator<Item = &Rule> {
    let model = position.rules().model();
    let royals =
        model.royal_kinds().iter().flat_map(move |kind| position.pieces(qigen_runtime::Piece::new(!side, kind)));
    let attacks =
        royals.flat_map(move |royal| position.attackers(side, royal).into_iter().map(move |from| (from, royal)));
    attacks.filter_map(move |(origin, target)| {
        let mut rules = model.rules_of(position.piece_at(origin)?.kind).map(|(_, rule)| rule);
        rules.find(|rule| Question { position, origin, target, becomes: rule.becomes[0] }.obstacle(rule).is_none())
    })
}

fn definition(model: &Model, name: &str) -> Option<Span> {
    let is_rule = |body: &Body| matches!(body, Body::Forbid(_) | Body::Ending(_));
    model.definitions.iter().find(|found| found.name.text == name && is_rule(&found.body)).map(|found| found.span)
}

fn quote(model: &Model, span: Span) -> String {
    format!("`{}` ({})", model.sources.quote(span), model.sources.cite(span))
}
