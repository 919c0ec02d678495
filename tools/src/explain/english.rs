//! The syntax of rules, put into English. The file's own names stay, in backticks.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::{self, Body, ClauseKind, Comparison, Expr, ExprKind, Gait, Infix, Prefix};
use qigen_runtime::internal::Source;
pub(super) use qigen_runtime::internal::enumeration as list;

#[derive(Clone, Copy)]
pub(super) struct English<'a>(pub &'a Model);

/// Of whom an expression speaks.
#[derive(Clone, Copy, PartialEq)]
enum Owner<'a> {
    Own,
    Enemy,
    Either,
    Side(&'a str),
}

impl<'a> English<'a> {
    pub fn rule(self, rule: &'a ast::Rule) -> String {
        let opening = match &rule.path {
            ast::Path::On(moves) | ast::Path::After(moves) => format!("this adds to {}", self.moves(moves)),
            ast::Path::Drop { is_held: true } => "it is put from the hand on an empty square".to_owned(),
            ast::Path::Drop { .. } => "a new one is put on an empty square".to_owned(),
            ast::Path::Stay => "it spends the move where it stands".to_owned(),
            ast::Path::Jump(zone) => format!("it jumps to {}, whatever lies between", self.zone(zone)),
            ast::Path::Legs(legs) => {
                let joined = legs.iter().map(|leg| self.leg(leg)).collect::<Vec<_>>().join(", then ");
                format!("it {joined}{}", if legs.len() > 1 { ", and is blocked by any piece on the way" } else { "" })
            }
        };
        if !matches!(rule.path, ast::Path::On(_)) {
            return [vec![opening], self.clauses(rule.clauses.iter())].concat().join(". ") + ".";
        }
        let (limits, effects): (Vec<_>, Vec<_>) = rule.clauses.iter().partition(|clause| {
            matches!(
                clause.kind,
                ClauseKind::From(_)
                    | ClauseKind::To(_)
                    | ClauseKind::FromOrTo(_)
                    | ClauseKind::Within(_)
                    | ClauseKind::If(_)
            )
        });
        let limits = limits.into_iter().map(|clause| match &clause.kind {
            ClauseKind::If(condition) => self.condition(condition),
            _ => self.clauses([clause].into_iter()).concat().replacen("It", "it", 1),
        });
        let when = Some(list(limits, "and")).filter(|limits| !limits.is_empty()).map(|limits| format!(", if {limits}"));
        [vec![opening + &when.unwrap_or_default()], self.clauses(effects.into_iter())].concat().join(". ") + "."
    }

    /// The clauses of an `after` rule.
    pub fn after(self, clauses: &'a [ast::Clause]) -> String {
        let conditions = clauses.iter().filter_map(|clause| {
            if let ClauseKind::If(test) = &clause.kind { Some(self.condition(test)) } else { None }
        });
        let when = Some(list(conditions, "and"))
            .filter(|text| !text.is_empty())
            .map_or("always".to_owned(), |text| format!("if {text}"));
        let effects = self.clauses(clauses.iter().filter(|clause| !matches!(clause.kind, ClauseKind::If(_))));
        format!("{when}: {}.", effects.join(". "))
    }

    fn clauses(self, clauses: impl Iterator<Item = &'a ast::Clause> + Clone) -> Vec<String> {
        let is_optional = clauses.clone().any(|clause| matches!(clause.kind, ClauseKind::Optional));
        let sentences = clauses.filter_map(|clause| {
            Some(match &clause.kind {
                ClauseKind::FromOrTo(zone) => format!("It starts or ends on {}", self.zone(zone)),
                ClauseKind::Meets(kinds) => {
                    format!("Its path ends on a partner of its own side, {}", self.kinds(kinds))
                }
                ClauseKind::Lands { is_partner, square } => {
                    format!("{} lands on {}", if *is_partner { "The partner" } else { "It" }, square.text)
                }
                ClauseKind::Safely => {
                    "It must be able to stop safely where it starts, and on each square that it crosses".to_owned()
                }
                ClauseKind::Removes(zone) => format!("It removes whatever stands on {}", self.zone(zone)),
                ClauseKind::Converts(zone) => format!("Each enemy on {} changes sides", self.zone(zone)),
                ClauseKind::Places(piece, zone) => {
                    format!("It puts {} on {}, wherever that is empty", with_article(&piece.text), self.zone(zone))
                }
                ClauseKind::Then { source, pieces, zone, is_optional } => {
                    let deed = match source {
                        Source::Hand => format!("drop {} from the hand on", self.kinds(pieces)),
                        Source::Supply => format!("put {} on", self.kinds(pieces)),
                        Source::Board => format!("move the {} to", self.0.piece_name(None)),
                    };
                    let within = zone
                        .as_ref()
                        .map(|zone| format!(", which before the move was {}", self.zone(zone)))
                        .unwrap_or_default();
                    format!(
                        "Then the mover {} {deed} an empty square{within}",
                        if *is_optional { "may" } else { "must" }
                    )
                }
                ClauseKind::Marks { zone, mark, is_set: true } => {
                    format!("The mark `{}` is put on {}", mark.text, self.zone(zone))
                }
                ClauseKind::Marks { zone, mark, .. } => {
                    format!("The mark `{}` is taken from {}", mark.text, self.zone(zone))
                }
                ClauseKind::Sets(counter, value) => {
                    let whose = if self.0.shared.contains(&counter.text) { "" } else { "mover's " };
                    format!("The {whose}`{}` is set to {}", counter.text, self.number(value))
                }
                ClauseKind::ToHand => "The victim goes to the mover's hand".to_owned(),
                ClauseKind::From(zone) => format!("It starts on {}", self.zone(zone)),
                ClauseKind::To(zone) => format!("It ends on {}", self.zone(zone)),
                ClauseKind::Within(zone) if zone.chain(Infix::Or).len() > 1 => {
                    format!("It keeps within {}, whichever it starts in", self.zone(zone))
                }
                ClauseKind::Within(zone) => format!("It keeps within {}", self.zone(zone)),
                ClauseKind::Quiet => "It never captures so".to_owned(),
                ClauseKind::Capture => "It must capture".to_owned(),
                ClauseKind::Takes(kinds) => format!("It can take only {}", self.kinds(kinds)),
                ClauseKind::Over(kinds) => format!("It hops only over {}", self.kinds(kinds)),
                ClauseKind::If(condition) => format!("A side may play this only if {}", self.condition(condition)),
                ClauseKind::Becomes(kinds) if is_optional => format!("It may become {}", self.kinds(kinds)),
                ClauseKind::Becomes(kinds) => format!("It becomes {}", self.kinds(kinds)),
                ClauseKind::Optional => return None,
            })
        });
        sentences.collect()
    }

    fn leg(self, leg: &'a ast::Leg) -> String {
        let direction = self.direction(&leg.direction);
        let distance = match &leg.range {
            None => "any distance".to_owned(),
            Some(ast::Range { min, max: None }) => format!("{} or more steps", min.text),
            Some(ast::Range { min, max: Some(max) }) if min.text != max.text => {
                format!("{} to {} steps", min.text, max.text)
            }
            Some(ast::Range { min, .. }) => {
                format!("exactly {} {}", min.text, if min.text == "1" { "step" } else { "steps" })
            }
        };
        match leg.gait {
            Gait::Step => format!("takes one step {direction}"),
            Gait::Slide => format!("slides {distance} {direction}"),
            Gait::Hop => format!("goes {direction} over exactly one piece, and {distance} beyond it"),
        }
    }

    pub fn direction(self, expr: &'a Expr) -> String {
        match &expr.kind {
            ExprKind::Name(name) => match (name.as_str(), self.body(name)) {
                (_, Some(Body::Lines(_))) => format!("along the `{name}`"),
                (_, Some(_)) => format!("in a `{name}` direction"),
                ("orthogonal" | "diagonal" | "vertical", _) => format!("{name}ly"),
                ("left" | "right", _) => format!("to the {name}"),
                ("advancing", _) => "towards the far side".to_owned(),
                ("retreating", _) => "towards its own side".to_owned(),
                ("leftward" | "rightward", _) => format!("any way {name}"),
                ("straight", _) => "in the same direction".to_owned(),
                ("outward", _) => "turning outward".to_owned(),
                ("across", _) => "at a right angle".to_owned(),
                _ => name.clone(),
            },
            ExprKind::Vector(a, b) => format!("of {} one way and {} the other", a.text, b.text),
            ExprKind::Prefix(Prefix::Not, inner) => format!("any way but {}", self.direction(inner)),
            ExprKind::Infix(_, Infix::Either, _) => {
                list(expr.chain(Infix::Either).into_iter().map(|d| self.direction(d)), "or")
            }
            ExprKind::Infix(a, Infix::Both, b) => format!("{} {}", self.direction(a), self.direction(b)),
            ExprKind::Infix(a, Infix::Times, b) if matches!(a.kind, ExprKind::Number(_)) => {
                format!("of {} {}", self.number(a), self.direction(b))
            }
            ExprKind::Infix(a, Infix::Plus, b) => format!("{} and {} at once", self.direction(a), self.direction(b)),
            _ => self.quoted(expr),
        }
    }

    pub fn zone(self, expr: &'a Expr) -> String {
        self.noun(expr, Owner::Own)
    }

    fn noun(self, expr: &'a Expr, owner: Owner<'a>) -> String {
        let (inner, place) = (|expr| self.noun(expr, owner), |text: String| owner.place(text));
        let range = |one: &str, many: &str, a: &ast::Word, b: &ast::Word| {
            place(if a.text == b.text { format!("{one}{}", a.text) } else { format!("{many}{} to {}", a.text, b.text) })
        };
        match &expr.kind {
            ExprKind::Name(name) => match name.as_str() {
                "empty" => "an empty square".to_owned(),
                "origin" => "the square that the move leaves".to_owned(),
                "target" => "the square on which the move ends".to_owned(),
                "dark" | "light" => format!("a {name} square"),
                "mirrored" => "the mirror image of its square".to_owned(),
                "attacked" => format!("a square that {} attacks", owner.opponent().subject()),
                _ if name == "piece" || self.is_kind(name) => owner.piece(name),
                _ if matches!(self.body(name), Some(Body::Neutral(_))) => with_article(name),
                _ => place(format!("`{name}`")),
            },
            ExprKind::Squares(a, b) => range("", "the block from ", a, b),
            ExprKind::Ranks(a, b) => range("rank ", "ranks ", a, b),
            ExprKind::Files(a, b) => range("file ", "files ", a, b),
            ExprKind::Prefix(Prefix::Enemy, zone) => self.noun(zone, owner.opponent()),
            ExprKind::Prefix(Prefix::Any, zone) => self.noun(zone, Owner::Either),
            ExprKind::Possessive(side, zone) => self.noun(zone, Owner::Side(&side.text)),
            ExprKind::Prefix(Prefix::Not, zone) => format!("anything but {}", self.operand(zone, inner(zone))),
            ExprKind::Prefix(Prefix::This, zone) => format!("the part of {} in which the move begins", inner(zone)),
            ExprKind::Prefix(Prefix::FileOf, zone) => format!("the file of {}", inner(zone)),
            ExprKind::Prefix(Prefix::RankOf, zone) => format!("the rank of {}", inner(zone)),
            ExprKind::Infix(direction, Infix::Of, zone) => {
                format!("one step {} from {}", self.direction(direction), inner(zone))
            }
            ExprKind::Infix(_, operator @ (Infix::Either | Infix::Or), _) => {
                list(expr.chain(*operator).into_iter().map(inner), "or")
            }
            ExprKind::Infix(zone, Infix::For, side) => {
                format!("{} (for {} only)", inner(zone), self.0.sources.quote(side.span))
            }
            ExprKind::Infix(a, operator, b) => {
                let link = match operator {
                    Infix::On => "on",
                    Infix::Attacks => "that attacks",
                    Infix::PinnedBy => "that is pinned by",
                    _ if [a, b].iter().any(|zone| matches!(zone.kind, ExprKind::Infix(_, Infix::Of, _))) => {
                        "that is also"
                    }
                    _ => "within",
                };
                format!("{} {link} {}", self.operand(a, inner(a)), self.operand(b, inner(b)))
            }
            _ => self.quoted(expr),
        }
    }

    fn kinds(self, expr: &'a Expr) -> String {
        match &expr.kind {
            ExprKind::Name(name) if name == "reverse" => "the piece on its other face".to_owned(),
            ExprKind::Name(name) if name == "piece" || self.is_kind(name) || name == self.0.piece_name(None) => {
                with_article(name)
            }
            ExprKind::Prefix(Prefix::Not, kinds) => format!("a piece other than {}", self.kinds(kinds)),
            ExprKind::Infix(_, Infix::Either, _) => {
                list(expr.chain(Infix::Either).into_iter().map(|k| self.kinds(k)), "or")
            }
            _ => self.quoted(expr),
        }
    }

    pub fn condition(self, expr: &'a Expr) -> String {
        self.statement(expr, Owner::Own, true)
    }

    /// A sentence that says the expression is true, or that it is not.
    fn statement(self, expr: &'a Expr, owner: Owner<'a>, truth: bool) -> String {
        let (subject, pick) = (owner.subject(), |yes: &'a str, no: &'a str| if truth { yes } else { no });
        let (is, denied) =
            (pick("is", "is not"), |text: String| if truth { text } else { format!("it is not so that {text}") });
        match &expr.kind {
            ExprKind::Prefix(Prefix::Not | Prefix::No, inner) => self.statement(inner, owner, !truth),
            ExprKind::Prefix(Prefix::Enemy, inner) => self.statement(inner, owner.opponent(), truth),
            ExprKind::Prefix(Prefix::Was, inner) => {
                format!("one ply earlier {}", self.operand(inner, self.statement(inner, owner, truth)))
            }
            ExprKind::Possessive(side, inner) if !self.is_kind(&side.text) && !self.is_move(inner) => {
                self.statement(inner, Owner::Side(&side.text), truth)
            }
            ExprKind::Infix(_, operator @ (Infix::And | Infix::Or), _) => {
                let parts = expr.chain(*operator).into_iter().map(|part| {
                    let text = self.statement(part, owner, truth);
                    if is_compound(part) { format!("({text})") } else { text }
                });
                parts.collect::<Vec<_>>().join(if (*operator == Infix::And) == truth { ", and " } else { ", or " })
            }
            ExprKind::Infix(a, Infix::Compare(comparison), b) => {
                format!("{} {is} {} {}", self.amount(a, owner), comparative(*comparison), self.amount(b, owner))
            }
            ExprKind::Infix(a, Infix::Attacks, b) => {
                denied(format!("{} attacks {}", self.noun(a, owner), self.noun(b, owner)))
            }
            ExprKind::Sees { watcher, seen, direction } => {
                let (watcher, seen) = (self.noun(watcher, owner), self.noun(seen, owner));
                denied(format!("{watcher} sees {seen} {}, with nothing between", self.direction(direction)))
            }
            ExprKind::InHand(kinds) => denied(format!("{} is in hand", self.noun(kinds, owner))),
            ExprKind::Legal(wanted) => denied(format!(
                "{subject} is to move and has a move after which {}",
                self.statement(wanted, owner, true)
            )),
            ExprKind::Shuttles(moves, pieces) => denied(format!(
                "{subject} has just made {} moves with {}, to and fro, none a capture or out of check",
                moves.text,
                self.operand(pieces, self.noun(pieces, owner))
            )),
            ExprKind::InCheck => format!("{subject} {is} in check"),
            ExprKind::ToMove => format!("{subject} {is} to move"),
            ExprKind::NoMoves => denied(format!("{subject} is to move and has no legal move")),
            ExprKind::Repeated(times) => format!("the position {} stood {} times", pick("has", "has not"), times.text),
            ExprKind::AlwaysChecking => denied(format!("{subject} gave check with every move of that cycle")),
            ExprKind::Prefix(Prefix::AlwaysChasing { actively }, victims) => denied(format!(
                "with every move of that cycle {subject} chased one and the same piece, {}{}",
                self.noun(victims, owner),
                if *actively { ", by a new attack at least once" } else { "" },
            )),
            ExprKind::Plies { plies, resets, checks } => {
                let checks = checks
                    .as_ref()
                    .map(|checks| format!(", and two more for each check beyond {} by one side", checks.text));
                denied(format!(
                    "{} plies have passed without {}{}",
                    plies.text,
                    self.moves(resets),
                    checks.unwrap_or_default()
                ))
            }
            ExprKind::Name(name) if name == "harmless" => {
                format!("{subject} has {} piece that could ever give check", pick("no", "a"))
            }
            ExprKind::Name(name) if name == "protected" => format!("a recapture {is} legal"),
            ExprKind::Name(name) if name == "offered" => {
                format!("the victim {is} a like piece that may take its attacker")
            }
            ExprKind::Name(name) if matches!(self.body(name), Some(Body::Condition(_))) => {
                let whose = if owner == Owner::Own { String::new() } else { format!(" for {subject}") };
                format!("`{name}` {}{whose}", pick("holds", "does not hold"))
            }
            _ if self.is_move(expr) => format!("the last move {is} {}", self.moves(expr)),
            ExprKind::Prefix(Prefix::Any, inner) => self.statement(inner, Owner::Either, truth),
            _ => match self.noun(expr, owner).split_once(' ') {
                Some(("a" | "an", noun)) if !truth && !matches!(expr.kind, ExprKind::Infix(_, Infix::Either, _)) => {
                    format!("there is no {noun}")
                }
                _ => format!("there {is} {}", self.noun(expr, owner)),
            },
        }
    }

    pub fn moves(self, expr: &'a Expr) -> String {
        match &expr.kind {
            ExprKind::Name(name) if name == "capture" || name == "move" => with_article(name),
            ExprKind::Prefix(Prefix::Not, moves) => format!("any move but {}", self.moves(moves)),
            ExprKind::Prefix(Prefix::Any, moves) => self.moves(moves),
            ExprKind::Possessive(side, moves) if !self.is_kind(&side.text) => {
                format!("{} by {}", self.moves(moves), side.text)
            }
            ExprKind::Possessive(owner, moves) => format!("{} by {}", self.moves(moves), with_article(&owner.text)),
            ExprKind::Infix(_, Infix::Either, _) => {
                list(expr.chain(Infix::Either).into_iter().map(|m| self.moves(m)), "or")
            }
            _ => self.quoted(expr),
        }
    }

    pub fn number(self, expr: &'a Expr) -> String {
        self.amount(expr, Owner::Own)
    }

    fn amount(self, expr: &'a Expr, owner: Owner<'a>) -> String {
        match &expr.kind {
            ExprKind::Number(number) => number.text.clone(),
            ExprKind::Name(name) if self.0.shared.contains(name) => self.quoted(expr),
            ExprKind::Choice(parts) => {
                let [value, condition, otherwise] = &**parts;
                format!(
                    "{} if {}; otherwise {}",
                    self.amount(value, owner),
                    self.statement(condition, owner, true),
                    self.amount(otherwise, owner)
                )
            }
            ExprKind::Count(held) if matches!(held.kind, ExprKind::InHand(_)) => self.amount(held, owner),
            ExprKind::InHand(kinds) => format!("the number of times that {} is in hand", self.noun(kinds, owner)),
            ExprKind::Count(zone) => format!("the number of squares with {}", self.noun(zone, owner)),
            ExprKind::Prefix(Prefix::Enemy, inner) => self.amount(inner, owner.opponent()),
            ExprKind::Possessive(side, inner) => self.amount(inner, Owner::Side(&side.text)),
            ExprKind::Infix(a, operator, b) => {
                let word = if *operator == Infix::Plus {
                    "plus"
                } else if *operator == Infix::Minus {
                    "less"
                } else {
                    "times"
                };
                format!("{} {word} {}", self.operand(a, self.amount(a, owner)), self.operand(b, self.amount(b, owner)))
            }
            _ if owner == Owner::Own => format!("a side's {}", self.quoted(expr)),
            _ => format!("{}'s {}", owner.subject(), self.quoted(expr)),
        }
    }

    /// The text of an operand, in brackets if it has an operator that could be misread.
    fn operand(self, expr: &Expr, text: String) -> String {
        let is_loose = matches!(
            expr.kind,
            ExprKind::Infix(_, Infix::Either | Infix::Or | Infix::And | Infix::Plus | Infix::Minus, _)
        );
        if is_loose { format!("({text})") } else { text }
    }

    fn is_move(self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => {
                name == "capture" || name == "move" || self.0.written.iter().any(|(_, rule)| rule.name.text == *name)
            }
            ExprKind::Possessive(_, inner) | ExprKind::Infix(inner, Infix::Either, _) => self.is_move(inner),
            _ => false,
        }
    }

    fn is_kind(self, name: &str) -> bool {
        self.0.pieces.iter().any(|piece| piece.name.text == name)
    }

    fn body(self, name: &str) -> Option<&'a Body> {
        self.0.definitions.iter().find(|definition| definition.name.text == name).map(|definition| &definition.body)
    }

    fn quoted(self, expr: &Expr) -> String {
        format!("`{}`", self.0.sources.quote(expr.span))
    }
}

impl Owner<'_> {
    fn opponent(self) -> Self {
        match self {
            Self::Own | Self::Side(_) => Self::Enemy,
            Self::Enemy => Self::Own,
            Self::Either => Self::Either,
        }
    }

    fn subject(self) -> String {
        match self {
            Self::Own => "that side",
            Self::Enemy => "the other side",
            Self::Either => "either side",
            Self::Side(name) => name,
        }
        .to_owned()
    }

    fn piece(self, kind: &str) -> String {
        match self {
            Self::Own => format!("an own {kind}"),
            Self::Enemy => format!("an enemy {kind}"),
            _ => format!("{} of {}", with_article(kind), self.subject()),
        }
    }

    fn place(self, place: String) -> String {
        match self {
            Self::Own => place,
            Self::Enemy => format!("the enemy's {}", place.trim_start_matches("the ")),
            _ => format!("{}'s {}", self.subject(), place.trim_start_matches("the ")),
        }
    }
}

/// Whether a rule says `becomes reverse`.
pub(super) fn turns_over(rule: &ast::Rule) -> bool {
    let is_reverse = |kinds: &Expr| matches!(&kinds.kind, ExprKind::Name(name) if name == "reverse");
    rule.clauses.iter().any(|clause| matches!(&clause.kind, ClauseKind::Becomes(kinds) if is_reverse(kinds)))
}

fn is_compound(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Prefix(Prefix::Not | Prefix::No | Prefix::Enemy, inner) => is_compound(inner),
        kind => matches!(kind, ExprKind::Infix(_, Infix::And | Infix::Or, _)),
    }
}

fn comparative(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::Unequal => "other than",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "more than",
    }
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
