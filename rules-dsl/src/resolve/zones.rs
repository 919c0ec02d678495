//! Expressions that are read as zones, or as sets of kinds.

use std::sync::Arc;

use qigen_runtime::internal::{Label, Mark, Who};
use qigen_runtime::{Side, Square, SquareSet};

use super::scope::{BuiltinSort, Meaning};
use super::{Context, Resolved, Resolver, Site};
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{Direction, KindSet, Map, MapKind, Ruler, Stretch, Value, Waypoint, Zone};
use crate::{Diagnostic, Span};

const EXAMPLES: &str = "`d1..f3`, `rank 1` or `enemy piece`";
/// What a zone that is derived square by square from another weighs, in plain parts.
const IMAGE_WEIGHT: u64 = 100;
/// Likewise, a stretch of the move's line.
const LINE_WEIGHT: u64 = 20;
const NEUTRAL: Zone = Zone::Marked(Label::NEUTRAL, Who::Own);

impl<'a> Resolver<'a> {
    pub(super) fn zone(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Zone> {
        Ok(union(self.parts(expr, cx)?))
    }

    /// A zone in the parts that `or` and `any` divide it into.
    pub(super) fn parts(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Vec<Zone>> {
        self.part(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Zone(inner), .. }))) => this.named(
                definition,
                (expr.span, cx),
                |this| this.parts(inner, cx),
                |parts| Value::Zone(union(parts.clone())),
            ),
            (ExprKind::Infix(a, Infix::Or, b), _) => {
                this.both(&**a, b, |this, part| this.parts(part, cx)).map(|(a, b)| [a, b].concat())
            }
            (ExprKind::Prefix(Prefix::Any, inner), _) => {
                this.both(cx, cx.enemy(), |this, cx| this.parts(inner, cx)).map(|(a, b)| [a, b].concat())
            }
            (ExprKind::Prefix(Prefix::Enemy, inner), _) => this.parts(inner, cx.enemy()),
            (ExprKind::Possessive(owner, inner), _) => {
                let side = this.side(owner)?;
                this.parts(inner, cx.seen_by(Who::Fixed(side)))
            }
            (_, meaning) => Ok(vec![this.undivided(expr, meaning, cx)?]),
        })
    }

    fn undivided(&mut self, expr: &'a Expr, meaning: Option<Meaning<'a>>, cx: Context) -> Resolved<Zone> {
        let (board, grid) = (self.board, self.board.grid);
        let is_image = matches!(
            &expr.kind,
            ExprKind::Prefix(Prefix::This | Prefix::FileOf | Prefix::RankOf, _)
                | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom, _)
        ) || matches!(&expr.kind, ExprKind::Name(name) if name == "mirrored");
        self.weight += if is_image { IMAGE_WEIGHT } else { 0 };
        self.spend(expr.span, self.area() * if is_image { 4 * self.area() + 64 } else { 4 })?;
        Ok(match (&expr.kind, meaning) {
            (_, Some(Meaning::Kind(kind))) => Zone::Pieces(Some(cx.view), KindSet::single(kind)),
            (_, Some(Meaning::Definition(ast::Definition { body: Body::Lines(lines), .. }))) => {
                let squares = self.lines(lines)?.into_iter().flatten().collect();
                self.fixed(squares, cx)
            }
            (_, Some(Meaning::Definition(ast::Definition { name, body: Body::Mark(_), .. }))) => {
                Zone::Marked(self.label(name)?, cx.view)
            }
            (_, Some(Meaning::Definition(ast::Definition { name, body: Body::Neutral { .. }, .. }))) => {
                Zone::Marked(self.label(name)?, Who::Own)
            }
            (ExprKind::Name(name), Some(Meaning::Builtin(_))) => self.builtin_zone(expr, name, cx)?,
            (ExprKind::Squares(a, b), _) => {
                let (a, b) = self.both(a, b, Self::square)?;
                self.rectangle((grid.file(a), grid.file(b)), (grid.rank(a), grid.rank(b)), cx)
            }
            (ExprKind::Ranks(a, b), _) => {
                let ranks = self.both(a, b, Self::rank)?;
                self.rectangle((0, grid.files()), ranks, cx)
            }
            (ExprKind::Layers(a, b), _) => {
                let (a, b) = self.both(a, b, |this, word| this.whole(word, 1..=grid.layers(), "a layer"))?;
                self.fixed(
                    grid.squares()
                        .filter(|&square| (a.min(b)..=a.max(b)).contains(&(grid.layer(square) + 1)))
                        .collect(),
                    cx,
                )
            }
            (ExprKind::Files(a, b), _) => {
                let files = self.both(a, b, Self::file)?;
                self.rectangle(files, (0, grid.ranks()), cx)
            }
            (ExprKind::Prefix(Prefix::Not, inner), _) => self.zone(inner, cx)?.complement(board.squares),
            (ExprKind::Prefix(Prefix::This, inner), _) => {
                self.needs_move(expr, cx)?;
                let parts = self.parts(inner, cx)?;
                self.own_part(expr.span, &parts)?
                    .map_or_else(|| self.mismatch(inner, "a fixed zone", "`files a..d or files f..i`"), Ok)?
            }
            (ExprKind::Prefix(Prefix::FileOf, inner), _) => {
                let file = |square| (grid.layer(square), grid.file(square));
                self.zone(inner, cx)?.image(self.relation(MapKind::File, |a, b| file(a) == file(b)))
            }
            (ExprKind::Prefix(Prefix::RankOf, inner), _) => {
                // The ranks of hexagons bend away from the side that counts them.
                let rank = |side, square| {
                    (grid.layer(square), grid.rank(if side == Side::First { square } else { board.opposite(square) }))
                };
                let ranks =
                    self.map(MapKind::Rank, |side, from| board.squares.filter(|to| rank(side, from) == rank(side, to)));
                self.zone(inner, cx)?.image(ranks)
            }
            (ExprKind::Infix(direction, Infix::SeenFrom, inner), _) => self.seen_from(direction, inner, cx)?,
            (ExprKind::Infix(direction, Infix::Of, inner), _) => {
                if let (ExprKind::Name(word), Some(Meaning::Builtin(BuiltinSort::Relation))) =
                    (&direction.kind, self.meaning_of(direction)?)
                {
                    return self.related(word, inner, cx);
                }
                let (direction, inner) = (self.absolute_direction(direction, cx), self.zone(inner, cx));
                let steps = self.steps(expr.span, &direction?)?;
                inner?.image(steps)
            }
            (ExprKind::Infix(a, operator @ (Infix::Both | Infix::On | Infix::Either), b), _) => {
                let is_spelt = |operand: &Expr| {
                    matches!(operand.kind, ExprKind::Squares(..) | ExprKind::Ranks(..) | ExprKind::Files(..))
                };
                let are_spelt = is_spelt(a) && is_spelt(b);
                let (a, b) = self.both(&**a, b, |this, operand| this.zone(operand, cx))?;
                let zone = if *operator == Infix::Either { a.or(b) } else { a.and(b) };
                if are_spelt && zone == Zone::Fixed([SquareSet::EMPTY; 2]) {
                    let message = "no square is in both of these";
                    let help = "`|` means either; to ask for a piece on each, write two conditions with `and`";
                    self.report.add(Diagnostic::warning("idle-word", expr.span, message, help));
                }
                zone
            }
            (ExprKind::Infix(zone, Infix::For, owner), _) => {
                let zone = self.zone(zone, cx);
                let Some(Meaning::Side(owner)) = self.meaning_of(owner)? else {
                    return self.mismatch(owner, "a side", &format!("`{}`", self.scope.sides[0]));
                };
                zone?.and(Zone::Fixed(cx.for_each_side(|side| board.squares.filter(|_| side == owner))))
            }
            (ExprKind::Infix(a, operator @ (Infix::Attacks | Infix::PinnedBy), b), _) => {
                self.needs_attacks(expr, cx)?;
                if *operator == Infix::PinnedBy {
                    self.warn_if_no_royal(expr);
                }
                let (a, b) = self.both(&**a, b, |this, operand| this.zone(operand, cx).map(Box::new))?;
                if *operator == Infix::Attacks { Zone::Attacking(a, b) } else { Zone::Pinned(a, b) }
            }
            _ => return self.mismatch(expr, "a zone", EXAMPLES),
        })
    }

    fn builtin_zone(&mut self, expr: &Expr, name: &str, cx: Context) -> Resolved<Zone> {
        let (board, all) = (self.board, self.scope.all_kinds);
        match name {
            "piece" => Ok(Zone::Pieces(Some(cx.view), all)),
            "empty" => {
                let has_neutrals = self.labels.iter().any(|(_, label)| label.sort == Mark::Neutral);
                let pieces = Zone::Pieces(None, all);
                Ok(if has_neutrals { pieces.or(NEUTRAL) } else { pieces }.complement(board.squares))
            }
            "dark" | "light" => Ok(Zone::Fixed([board.of_colour(usize::from(name == "light")); 2])),
            "changed" => Ok(Zone::Marked(Label::CHANGED, cx.view)),
            "origin" => self.needs_move(expr, cx).map(|()| Zone::Origin),
            "mirrored" => {
                self.needs_move(expr, cx)?;
                Ok(Zone::Origin.image(self.relation(MapKind::Mirror, |a, b| board.opposite(a) == b)))
            }
            "mover" => Ok(Zone::Pieces(Some(cx.view), self.mover(expr.span, cx)?)),
            "victim" => Ok(Zone::Pieces(Some(cx.view.opponent()), self.victim(expr.span, cx)?)),
            "target" | "between" | "beyond" | "behind" | "landing" if matches!(cx.site, Site::Ends { .. }) => self
                .fail("misplaced", expr.span, "this zone chooses the target, so it cannot use it", "say it with `if`"),
            "target" => self.needs_move(expr, cx).map(|()| Zone::Target),
            "landing" => self.waypoint(expr, Waypoint::Landing, cx),
            "via" => self.waypoint(expr, Waypoint::Via, cx),
            "attacked" => {
                self.needs_attacks(expr, cx)?;
                Ok(Zone::Attacked(cx.view.opponent(), Box::new(Zone::Fixed([board.squares; 2]))))
            }
            _ => match Stretch::ALL.into_iter().find(|stretch| stretch.word() == name) {
                Some(stretch) => {
                    self.weight += LINE_WEIGHT;
                    self.needs_move(expr, cx).map(|()| Zone::Along(Arc::new(Ruler { stretch, board })))
                }
                None => self.mismatch(expr, "a zone", EXAMPLES),
            },
        }
    }

    /// The union of those parts that hold the origin, if all are fixed.
    pub(super) fn own_part(&mut self, span: Span, parts: &[Zone]) -> Resolved<Option<Zone>> {
        self.spend(span, self.area() * (64 + 4 * parts.len() as u64))?;
        let fixed = parts.iter().map(|part| if let Zone::Fixed(squares) = part { Some(squares) } else { None });
        let Some(fixed) = fixed.collect::<Option<Vec<_>>>() else { return Ok(None) };
        Ok(Some(Zone::Origin.image(self.map(MapKind::Part, |side, origin| {
            let holding = fixed.iter().map(|part| part[side.index()]).filter(|part| part.contains(origin));
            holding.fold(SquareSet::EMPTY, |all, part| all | part)
        }))))
    }

    /// Kinds of either side, as after `takes`, `over` and `becomes`.
    pub(super) fn kinds(&mut self, expr: &'a Expr) -> Resolved<KindSet> {
        self.part(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Kind(kind))) => Ok(KindSet::single(kind)),
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Zone(inner), .. }))) => {
                this.inside(definition, expr.span, |this| this.kinds(inner))
            }
            (ExprKind::Name(name), Some(Meaning::Builtin(_))) if name == "mover" => {
                this.mover(expr.span, Context::new(Site::Position))
            }
            (ExprKind::Name(name), Some(Meaning::Builtin(_))) if name == "victim" => {
                this.victim(expr.span, Context::new(Site::Position))
            }
            (ExprKind::Name(name), _) if name == "piece" => Ok(this.scope.all_kinds),
            (ExprKind::Prefix(Prefix::Not, inner), _) => Ok(this.scope.all_kinds.without(this.kinds(inner)?)),
            (ExprKind::Infix(a, Infix::Either, b), _) => this.both(&**a, b, Self::kinds).map(|(a, b)| a | b),
            (ExprKind::Infix(a, Infix::Both, b), _) => this.both(&**a, b, Self::kinds).map(|(a, b)| a & b),
            _ => this.mismatch(expr, "a piece", "one name, several joined by `|`, or `not` and a name"),
        })
    }

    fn waypoint(&mut self, expr: &Expr, waypoint: Waypoint, cx: Context) -> Resolved<Zone> {
        self.needs_move(expr, cx)?;
        if cx.site != Site::Anywhere && !self.roles.is_in_a_piece() {
            let message = format!("`{}` depends on the rule that gives the move", waypoint.word());
            return self.fail(
                "misplaced",
                expr.span,
                message,
                "name such moves with an `on` rule, and use that name here",
            );
        }
        self.has_waypoints = true;
        Ok(Zone::Waypoint(waypoint))
    }

    /// Fails unless a move is in hand, whose ends the expression may read.
    pub(super) fn needs_move(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        if matches!(cx.site, Site::Anywhere | Site::Ends { .. } | Site::If { .. } | Site::Forbid | Site::Effect) {
            return Ok(());
        }
        let message = format!("`{}` speaks of a move, and there is none here", self.report.sources.quote(expr.span));
        self.fail("misplaced", expr.span, message, "it belongs in a piece's rule or a `forbid`, and not after `was`")
    }

    /// Fails if the expression asks who attacks what, in a place on which that very question depends.
    pub(super) fn needs_attacks(&mut self, expr: &Expr, cx: Context) -> Resolved<()> {
        let (what, help) = match cx.site {
            Site::Ends { captures: true } | Site::If { captures: true } => {
                ("a rule that captures", "make the rule `quiet`, or move the condition to a `forbid`")
            }
            Site::Royal => ("the condition under which a piece is royal", "move the condition to a `forbid`"),
            _ => return Ok(()),
        };
        let text = self.report.sources.quote(expr.span);
        self.fail("circular", expr.span, format!("`{text}` depends on attacks and check, and so on {what}"), help)
    }

    fn rank(&mut self, word: &Word) -> Resolved<usize> {
        let rank = word.text.parse::<usize>().ok().filter(|rank| (1..=self.board.grid.ranks()).contains(rank));
        rank.map_or_else(|| self.off_board(word, &format!("rank {}", word.text)), |rank| Ok(rank - 1))
    }

    fn file(&mut self, word: &Word) -> Resolved<usize> {
        let file = self.board.grid.file_of_letter(word.text.as_bytes()[0].into());
        file.map_or_else(|| self.off_board(word, &format!("file {}", word.text)), Ok)
    }

    fn rectangle(&self, files: (usize, usize), ranks: (usize, usize), cx: Context) -> Zone {
        let grid = self.board.grid;
        let between = |(a, b): (usize, usize), x: usize| (a.min(b)..=a.max(b)).contains(&x);
        self.fixed(
            grid.squares().filter(|&s| between(files, grid.file(s)) && between(ranks, grid.rank(s))).collect(),
            cx,
        )
    }

    fn fixed(&self, squares: SquareSet, cx: Context) -> Zone {
        Zone::Fixed(cx.for_each_side(|side| self.board.orient(squares, side)))
    }

    /// The map of one step in a direction.
    pub(super) fn steps(&mut self, span: Span, direction: &[Direction; 2]) -> Resolved<Map> {
        self.spend(span, 4 * self.area() * direction[0].size())?;
        Ok(self.map(MapKind::Step, |side, from| {
            let direction = &direction[side.index()];
            let along = direction.tracks.iter().flat_map(|track| track.windows(2)).filter(|pair| pair[0] == from);
            let straight = direction.vectors.iter().filter_map(|&vector| self.board.step(from, vector));
            straight.chain(along.map(|pair| pair[1])).collect()
        }))
    }

    pub(super) fn relation(&self, kind: MapKind, related: impl Fn(Square, Square) -> bool) -> Map {
        self.map(kind, |_, from| self.board.squares.filter(|to| related(from, to)))
    }

    pub(super) fn map(&self, kind: MapKind, image: impl Fn(Side, Square) -> SquareSet) -> Map {
        Map::new(kind, Side::BOTH.map(|side| self.board.grid.squares().map(|from| image(side, from)).collect()))
    }
}

/// Many parts are joined by halves, so that the tree stays shallow.
pub(super) fn union(mut parts: Vec<Zone>) -> Zone {
    if parts.len() > 8 {
        let rest = parts.split_off(parts.len() / 2);
        return union(parts).or(union(rest));
    }
    parts.into_iter().reduce(Zone::or).unwrap_or(Zone::Fixed([SquareSet::EMPTY; 2]))
}
