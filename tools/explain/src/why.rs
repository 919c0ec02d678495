//! Which clause allows a move, or refuses it.
//!
//! An answer is a verdict, and then its grounds, each of which quotes the rule file:
//!
//! | Line | When |
//! |---|---|
//! | `given by` | A piece's rule gives the move, whether or not it is legal |
//! | `ended by` | The game is over |
//! | `refused by`, `checked by` | A rule gives the move, but a compulsion, a prohibition, a check or the like forbids it |
//! | `not by` | No rule gives the move: each rule of the piece is listed with the first part of it that fails |

use qigen_interpreter::{Interpreter, Scene};
use qigen_rules_dsl::ast::{self, ClauseKind};
use qigen_rules_dsl::english::English;
use qigen_rules_dsl::model::{ActionId, Clause, KindSet, Limit, Path, Rule, WrittenId};
use qigen_rules_dsl::{Model, Span};
use qigen_runtime::internal::{Blocker, Breach, Spelling};
use qigen_runtime::{Move, Piece, Position, Rules, Side, Square};

/// A reason spells out each zone that its condition names. Past this length it is left out, for the quoted clause says
/// it better.
const MAX_REASON_BYTES: usize = 400;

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

/// The part of a rule that stands in a move's way.
struct Obstacle {
    span: Span,
    /// The rest of a sentence whose subject is that part: `is blocked on c1`.
    cause: String,
}

/// Explains the moves that a refused text may be meant for, unless there are none, or one of them is legal.
pub fn why_not(position: &Position<Interpreter>, meant: &[String]) -> Option<Why> {
    if meant.is_empty() {
        return None;
    }
    let mut lines = Vec::new();
    for text in meant {
        let answer = why(position, text).ok()?;
        if answer.is_legal {
            return None;
        }
        lines.extend(answer.lines);
    }
    Some(Why { is_legal: false, lines })
}

/// Explains a move. It fails if the text is no move at all.
pub fn why(position: &Position<Interpreter>, text: &str) -> Result<Why, String> {
    let game = position.description();
    let rules = position.rules();
    let model = rules.model();
    let written = position.read_spelling(text)?;
    let verdict = position.parse_move(text);
    // The moves, legal or not, for which the text may stand. The legal one comes first.
    let readings: Vec<Move> = verdict.iter().copied().chain(game.moves_written(&written)).collect();
    let given = readings.iter().find_map(|&mv| Some((mv, &model.rules[rules.rule(position.state(), mv)?])));
    let compulsion = match given {
        Some((mv, _)) if position.outcome().is_none() => rules.scene(position.state()).compulsion_against(mv),
        Some(_) | None => None,
    };

    let mut lines = vec![match (&verdict, compulsion) {
        (Ok(_), _) => format!("{text} is legal."),
        (Err(_), Some((_, other))) => {
            format!("{text} is refused: another move is compulsory, such as {}.", game.spell(other))
        }
        (Err(error), None) => format!("{text} is refused: {}.", error.cause()),
    }];
    if let Some((mv, rule)) = given {
        lines.extend(given_by_lines(position, mv, rule));
    }
    if let Some(outcome) = position.outcome() {
        // A move may have a fault of its own besides the ending. After a mate or a stalemate, that is the real cause.
        match given {
            Some((mv, _)) if rules.scene(position.state()).is_sound(mv) => {}
            Some((mv, rule)) => lines.extend(refused_by_lines(position, mv, rule)),
            None => lines.extend(not_by_lines(position, &written, &readings)),
        }
        lines.push(format!("  ended by {}", quote(model, model.span_of(outcome.reason()))));
    } else if let Some((compulsion, _)) = compulsion {
        let (name, _) = &model.compels[compulsion];
        lines.push(format!("  refused by {}", quote(model, model.span_of(name))));
    } else if let Some((mv, rule)) = given {
        if verdict.is_err() {
            lines.extend(refused_by_lines(position, mv, rule));
        }
    } else {
        lines.extend(not_by_lines(position, &written, &readings));
    }
    Ok(Why { is_legal: verdict.is_ok(), lines })
}

/// A line for each written rule that has a part in a move: those that make up `rule`, and then the deferred ones.
fn given_by_lines(position: &Position<Interpreter>, mv: Move, rule: &Rule) -> Vec<String> {
    let model = position.rules().model();
    let scene = position.rules().scene(position.state());
    let deferred = scene.deferred_rules(mv).into_iter().map(|deferred| deferred.source);
    let sources = rule.sources.iter().copied().chain(deferred.filter(|source| !rule.sources.contains(source)));
    // A rule that only keeps victims is a part of every move, but has nothing to do with a quiet one.
    let is_capture = position.is_capture(position.description().coding().first(mv));
    sources
        .map(|source| &model.written[source].syntax)
        .filter(|written| is_capture || !written.only_keeps())
        .map(|written| format!("  given by {}", quote(model, written.span)))
        .collect()
}

/// For a move that no rule gives: a line for each rule of its piece, which tells why that rule does not.
fn not_by_lines(position: &Position<Interpreter>, written: &Spelling, readings: &[Move]) -> Vec<String> {
    let model = position.rules().model();
    let mut lines = Vec::new();
    for rule in model.rules.iter().filter(|rule| is_of_the_written_piece(position, written, rule)) {
        let reading = reading_by(position, rule, readings);
        // A form that is written otherwise is of interest only if none is written so.
        if reading.is_none() && forms_of(model, rule).any(|form| reading_by(position, form, readings).is_some()) {
            continue;
        }
        let origin = written.origin.unwrap_or(written.target);
        let target = reading.map_or(written.target, Move::target);
        let question = Question { position, origin, target };
        let Some(Obstacle { span, cause }) = question.reason_against(rule) else { continue };
        let line = format!("  not by `{}`{}: {} {cause}", rule.name(), under_limit(model, span), quote(model, span));
        // Several forms of a rule may fail alike.
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

/// Whether a rule could move the piece that a text names: that on its origin, or that whose letter it drops.
fn is_of_the_written_piece(position: &Position<Interpreter>, written: &Spelling, rule: &Rule) -> bool {
    let is_drop = matches!(rule.path, Path::Drop);
    let letter = position.rules().model().pieces[rule.kind.index()].letter();
    match written.origin {
        Some(origin) => !is_drop && position.piece_at(origin) == Some(Piece::new(position.turn(), rule.kind)),
        None => is_drop && letter == written.prefix.trim_start_matches('+'),
    }
}

/// The reading of a text that would be a move by `rule`, or `None` if no move of that rule is written so.
fn reading_by(position: &Position<Interpreter>, rule: &Rule, readings: &[Move]) -> Option<Move> {
    let action = |mv: Move| ActionId::new(position.description().coding().first(mv).action());
    let mut by_rule = readings.iter().copied().filter(|&mv| rule.actions.contains(&action(mv)));
    let Some(partner_move) = rule.consequences.partner_move else { return by_rule.next_back() };
    // Castling that is written by its landing has a reading for each square on which the partner could stand. The one
    // that is meant has a partner there, and of equals it is the outermost.
    let is_partner = |piece: Piece| piece.side == position.turn() && partner_move.partners.contains(piece.kind);
    let grid = position.description().grid();
    by_rule.max_by_key(|mv| {
        let has_partner = position.piece_at(mv.target()).is_some_and(is_partner);
        (has_partner, grid.file(mv.origin()).abs_diff(grid.file(mv.target())))
    })
}

/// Every form of the written rule from which `rule` has its path, itself included.
fn forms_of<'a>(model: &'a Model, rule: &'a Rule) -> impl Iterator<Item = &'a Rule> {
    model.rules.iter().filter(|other| other.path_source() == rule.path_source())
}

/// The words that name the `limits` rule in which a clause is written. They are empty if it is written elsewhere.
fn under_limit(model: &Model, clause: Span) -> String {
    let mut limits = model.limit_rules.iter().map(|limit| &model.written[limit.source].syntax);
    let owner = limits.find(|limit| limit.span.contains(clause));
    owner.map(|limit| format!(", under `{}`", limit.name.text)).unwrap_or_default()
}

impl<'a> Question<'a> {
    fn model(self) -> &'a Model {
        self.position.rules().model()
    }

    fn scene(self) -> Scene<'a> {
        self.position.rules().scene(self.position.state())
    }

    fn name(self, square: Square) -> String {
        self.model().board.grid.name(square)
    }

    fn permits(self, limit: &Limit) -> bool {
        self.scene().permits(limit, self.position.turn(), self.origin, self.target)
    }

    /// Whether a rule's path leads to the target, when it may not hop over the `barred` kinds.
    fn reaches(self, rule: &Rule, barred: KindSet) -> bool {
        self.scene().destinations(&rule.path, self.position.turn(), self.origin, barred).contains(self.target)
    }

    /// What to say of a rule that does not give the move. It is `None` for a borrowed move whose lender is absent while
    /// another lender is there, since the form borrowed from that one has the better reason.
    fn reason_against(self, rule: &Rule) -> Option<Obstacle> {
        if !self.lacks_lender(rule) {
            let cause = "gives a move that is written otherwise".to_owned();
            return Some(self.obstacle(rule).unwrap_or(Obstacle { span: rule.written.span, cause }));
        }
        let has_no_lender = forms_of(self.model(), rule).all(|form| self.lacks_lender(form));
        has_no_lender.then(|| Obstacle { span: rule.written.path_span, cause: "finds no piece to move as".to_owned() })
    }

    /// Whether a rule is a borrowed move whose lender is not there. The clause that asks for one has the path's span.
    fn lacks_lender(self, rule: &Rule) -> bool {
        let mut demands = rule.clauses.iter().filter(|clause| clause.span == rule.written.path_span);
        matches!(rule.written.path, ast::Path::As(_)) && demands.any(|clause| !self.permits(&clause.limit))
    }

    /// The first part of a rule that stands in the move's way, or `None` if the rule lets the piece go there.
    fn obstacle(self, rule: &Rule) -> Option<Obstacle> {
        let of_path = |cause| Obstacle { span: rule.written.path_span, cause };
        if let Some(cause) = self.path_fault(rule) {
            return Some(of_path(cause));
        }
        for clause in &rule.clauses {
            if let Some(cause) = self.clause_fault(rule, clause) {
                return Some(Obstacle { span: clause.span, cause });
            }
        }
        self.target_fault(rule).map(of_path)
    }

    /// Why a rule's path does not bring a piece to the target, if it does not.
    fn path_fault(self, rule: &Rule) -> Option<String> {
        if !self.reaches(rule, KindSet::EMPTY) {
            return Some(self.why_unreached(rule));
        }
        let is_from_hand = matches!(rule.path, Path::Drop) && !rule.consequences.is_supplied;
        let lacks_piece = is_from_hand && self.position.in_hand(Piece::new(self.position.turn(), rule.kind)) == 0;
        lacks_piece.then(|| format!("needs a {} in hand", self.model().kind_name(rule.kind)))
    }

    fn why_unreached(self, rule: &Rule) -> String {
        let Self { position, origin, target } = self;
        let routes = &rule.routes[position.turn().index()];
        let Some(route) = routes.iter().find(|route| route.origin == origin && route.target == target) else {
            return format!("does not lead from {} to {}", self.name(origin), self.name(target));
        };
        if rule.path.is_multi_hop() {
            return "does not find the pieces that it must hop over, with no other in its way".to_owned();
        }
        match (route.clear & position.occupied()).first() {
            Some(blocker) => format!("is blocked on {}", self.name(blocker)),
            None => format!("needs one piece to hop over, and finds {}", (route.screens & position.occupied()).len()),
        }
    }

    /// Why one of a rule's clauses refuses the move, if it does.
    fn clause_fault(self, rule: &Rule, clause: &Clause) -> Option<String> {
        let model = self.model();
        if let Limit::Over(screens) = clause.limit
            && !self.reaches(rule, model.all_kinds().without(screens))
        {
            return Some("rules out the piece in between".to_owned());
        }
        if self.permits(&clause.limit) {
            return None;
        }
        // A form also has the opposite of each `on` rule's clause that would give another form.
        if is_of_another_form(model, rule, clause.span) {
            let owner = model.written.iter().find(|written| written.syntax.span.contains(clause.span));
            let name = owner.map_or("", |written| &written.syntax.name.text);
            return Some(format!("holds, so `{name}` applies to the move"));
        }
        let target = self.name(self.target);
        Some(match &clause.limit {
            Limit::From(_) => format!("does not hold for {}", self.name(self.origin)),
            Limit::To(_) => format!("does not hold for {target}"),
            Limit::Quiet => format!("rules out the capture on {target}"),
            Limit::Capture => format!("needs an enemy on {target}"),
            Limit::Takes(_) => format!("rules out the piece on {target}"),
            Limit::If(condition) => {
                let english = English::of_verdict(model, clause.span, self.position.turn());
                let reason = english.statement(condition, false).to_string();
                if reason.len() > MAX_REASON_BYTES {
                    return Some("does not hold".to_owned());
                }
                format!("does not hold, since {reason}")
            }
            Limit::Over(_) => "does not hold".to_owned(),
        })
    }

    /// Why the move cannot end on what stands on the target, if it cannot.
    fn target_fault(self, rule: &Rule) -> Option<String> {
        let Self { position, origin, target } = self;
        let name = self.name(target);
        if let Some(partner_move) = &rule.consequences.partner_move {
            let can_meet = self.scene().can_meet(partner_move, position.turn(), origin, target);
            return (!can_meet).then(|| format!("needs a partner on {name}, and an empty way for both"));
        }
        if matches!(rule.path, Path::Drop) && position.occupied().contains(target) {
            return Some(format!("needs {name} empty"));
        }
        Some(match position.blocker(origin, target)? {
            Blocker::Neutral(neutral) => format!("ends on the {neutral} on {name}"),
            Blocker::Own => format!("ends on an own piece on {name}"),
        })
    }
}

/// Whether a clause is written in an `on` rule that has no part in a form.
fn is_of_another_form(model: &Model, form: &Rule, clause: Span) -> bool {
    let holds_it = |source: WrittenId| model.written[source].syntax.span.contains(clause);
    model.on_rules.iter().any(|on_rule| holds_it(on_rule.source)) && !form.sources.iter().copied().any(holds_it)
}

/// The lines that tell what refuses a move which a rule gives: the rules by which it leaves a check, a prohibition,
/// its second action, or a `safely`.
fn refused_by_lines(position: &Position<Interpreter>, mv: Move, rule: &Rule) -> Vec<String> {
    let rules = position.rules();
    let side = position.turn();
    let model = rules.model();
    let game = position.description();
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
            // The prohibition of overlaid layers has no statement of its own: it is written in the `board` statement.
            let name = &model.forbids[forbid].name;
            let statement = model.span_of(&name.text);
            vec![if statement.contains(name.span) { statement } else { name.span }]
        }
        // The first action is in order, so the fault lies with the second.
        None if is_sound => {
            let clauses = rule.sources.iter().flat_map(|&source| &model.written[source].syntax.clauses);
            clauses.filter(|clause| matches!(clause.kind, ClauseKind::Then { .. })).map(|clause| clause.span).collect()
        }
        // The position after the move is in order, so the fault lies with a square on the way.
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

/// A piece of the rule file in backticks, with its file and line.
fn quote(model: &Model, span: Span) -> String {
    format!("`{}` ({})", model.sources.quote(span), model.sources.cite(span))
}
