//! Expressions that are read as zones, or as sets of kinds.

use std::sync::Arc;

use qigen_runtime::internal::{Label, Mark, Who};
use qigen_runtime::{Side, Square, SquareSet};

use super::scope::Meaning;
use super::words::{BuiltinWord, Status};
use super::{Context, Resolved, Resolver, Site, Wanted, cost};
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{Direction, KindSet, Map, MapKind, Relation, Ruler, Stretch, Value, Waypoint, Zone};
use crate::{Diagnostic, Span};

const EXAMPLES: &str = "`d1..f3`, `rank 1` or `enemy piece`";
const NEUTRAL: Zone = Zone::Marked(Label::NEUTRAL, Who::Own);

/// A zone that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ZoneWord {
    Piece,
    Empty,
    Origin,
    Target,
    Mirrored,
    Attacked,
    Dark,
    Light,
    Between,
    Beyond,
    Behind,
    Changed,
    Landing,
    Mover,
    Via,
    Victim,
}

pub(super) const ZONE_WORDS: &[(&str, Status, ZoneWord)] = &[
    ("piece", Status::Reserved, ZoneWord::Piece),
    ("empty", Status::Reserved, ZoneWord::Empty),
    ("origin", Status::Reserved, ZoneWord::Origin),
    ("target", Status::Reserved, ZoneWord::Target),
    ("mirrored", Status::Reserved, ZoneWord::Mirrored),
    ("attacked", Status::Reserved, ZoneWord::Attacked),
    ("dark", Status::Reserved, ZoneWord::Dark),
    ("light", Status::Reserved, ZoneWord::Light),
    ("between", Status::Yielding, ZoneWord::Between),
    ("beyond", Status::Yielding, ZoneWord::Beyond),
    ("behind", Status::Yielding, ZoneWord::Behind),
    ("changed", Status::Yielding, ZoneWord::Changed),
    ("landing", Status::Yielding, ZoneWord::Landing),
    ("mover", Status::Yielding, ZoneWord::Mover),
    ("via", Status::Yielding, ZoneWord::Via),
    ("victim", Status::Yielding, ZoneWord::Victim),
];

impl ZoneWord {
    /// Whether the word says what stands on a square, and not where the square is.
    pub fn is_about_occupants(self) -> bool {
        matches!(self, Self::Piece | Self::Empty | Self::Mover | Self::Victim)
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn zone(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Zone> {
        Ok(union(self.zone_parts(expr, cx)?))
    }

    /// A zone in the parts that `or` and `any` divide it into.
    pub(super) fn zone_parts(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Vec<Zone>> {
        self.metered(expr, |this| {
            let meaning = this.meaning_of(expr)?;
            if let Some(Meaning::Definition(definition @ ast::Definition { body: Body::Zone(inner), .. })) = meaning {
                let as_value = |parts: &Vec<Zone>| Value::Zone(union(parts.clone()));
                this.named(definition, (expr.span, cx), |this| this.zone_parts(inner, cx), as_value)
            } else if let ExprKind::Infix(a, Infix::Or, b) = &expr.kind {
                this.both(&**a, b, |this, part| this.zone_parts(part, cx)).map(|(a, b)| [a, b].concat())
            } else if let ExprKind::Prefix(Prefix::Any, inner) = &expr.kind {
                this.both(cx, cx.enemy(), |this, cx| this.zone_parts(inner, cx)).map(|(a, b)| [a, b].concat())
            } else if let ExprKind::Prefix(Prefix::Enemy, inner) = &expr.kind {
                this.zone_parts(inner, cx.enemy())
            } else if let ExprKind::Possessive(owner, inner) = &expr.kind {
                let side = this.side(owner)?;
                this.zone_parts(inner, cx.seen_by(Who::Fixed(side)))
            } else {
                Ok(vec![this.undivided(expr, meaning, cx)?])
            }
        })
    }

    fn undivided(&mut self, expr: &'a Expr, meaning: Option<Meaning<'a>>, cx: Context) -> Resolved<Zone> {
        let (board, grid) = (self.board, self.board.grid);
        let is_image = matches!(
            &expr.kind,
            ExprKind::Prefix(Prefix::This | Prefix::FileOf | Prefix::RankOf, _)
                | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom, _)
        ) || matches!(meaning, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Mirrored))));
        if is_image {
            self.meter.weight += cost::IMAGE_WEIGHT;
            self.spend(expr.span, cost::of_image(self.area()))?;
        } else {
            self.spend(expr.span, cost::of_plain_zone(self.area()))?;
        }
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
            (_, Some(Meaning::Builtin(BuiltinWord::Zone(word)))) => self.builtin_zone(expr, word, cx)?,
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
                let parts = self.zone_parts(inner, cx)?;
                self.own_part(expr.span, &parts)?
                    .map_or_else(|| self.mismatch(inner, Wanted::FIXED_ZONE, "`files a..d or files f..i`"), Ok)?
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
                if let Some(Meaning::Builtin(BuiltinWord::Relation(word))) = self.meaning_of(direction)? {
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
                    return self.mismatch(owner, Wanted::Side, &format!("`{}`", self.scope.sides[0]));
                };
                zone?.and(Zone::Fixed(cx.for_each_side(|side| board.squares.filter(|_| side == owner))))
            }
            (ExprKind::Infix(a, operator @ (Infix::Attacks | Infix::PinnedBy), b), _) => {
                self.needs_attacks(expr, cx)?;
                if *operator == Infix::PinnedBy {
                    self.warn_if_no_royal(expr);
                }
                let (a, b) = self.both(&**a, b, |this, operand| this.zone(operand, cx).map(Box::new))?;
                Zone::Relation(if *operator == Infix::Attacks {
                    Relation::Attacking(a, b)
                } else {
                    Relation::Pinned(a, b)
                })
            }
            // Whatever else it is, the author must be told that it is no zone.
            _ => return self.mismatch(expr, Wanted::Zone, EXAMPLES),
        })
    }

    fn builtin_zone(&mut self, expr: &Expr, word: ZoneWord, cx: Context) -> Resolved<Zone> {
        let (board, all) = (self.board, self.scope.all_kinds);
        match word {
            ZoneWord::Piece => Ok(Zone::Pieces(Some(cx.view), all)),
            ZoneWord::Empty => {
                let has_neutrals = self.labels.iter().any(|(_, label)| label.sort == Mark::Neutral);
                let pieces = Zone::Pieces(None, all);
                Ok(if has_neutrals { pieces.or(NEUTRAL) } else { pieces }.complement(board.squares))
            }
            ZoneWord::Dark | ZoneWord::Light => {
                Ok(Zone::Fixed([board.of_colour(usize::from(word == ZoneWord::Light)); 2]))
            }
            ZoneWord::Changed => Ok(Zone::Marked(Label::CHANGED, cx.view)),
            ZoneWord::Origin => self.needs_move(expr, cx).map(|()| Zone::Origin),
            ZoneWord::Mirrored => {
                self.needs_move(expr, cx)?;
                Ok(Zone::Origin.image(self.relation(MapKind::Mirror, |a, b| board.opposite(a) == b)))
            }
            ZoneWord::Mover => Ok(Zone::Pieces(Some(cx.view), self.mover(expr.span, cx)?)),
            ZoneWord::Victim => Ok(Zone::Pieces(Some(cx.view.opponent()), self.victim(expr.span, cx)?)),
            ZoneWord::Target | ZoneWord::Between | ZoneWord::Beyond | ZoneWord::Behind | ZoneWord::Landing
                if matches!(cx.site, Site::Ends { .. }) =>
            {
                self.fail(
                    "misplaced",
                    expr.span,
                    "this zone chooses the target, so it cannot use it",
                    "say it with `if`",
                )
            }
            ZoneWord::Target => self.needs_move(expr, cx).map(|()| Zone::Target),
            ZoneWord::Landing => self.waypoint(expr, Waypoint::Landing, cx),
            ZoneWord::Via => self.waypoint(expr, Waypoint::Via, cx),
            ZoneWord::Attacked => {
                self.needs_attacks(expr, cx)?;
                Ok(Zone::attacked(cx.view.opponent(), Zone::Fixed([board.squares; 2])))
            }
            ZoneWord::Between => self.stretch(expr, Stretch::Between, cx),
            ZoneWord::Beyond => self.stretch(expr, Stretch::Beyond, cx),
            ZoneWord::Behind => self.stretch(expr, Stretch::Behind, cx),
        }
    }

    fn stretch(&mut self, expr: &Expr, stretch: Stretch, cx: Context) -> Resolved<Zone> {
        self.meter.weight += cost::STRETCH_WEIGHT;
        self.needs_move(expr, cx)?;
        Ok(Zone::Along(Arc::new(Ruler { stretch, board: self.board })))
    }

    /// The union of those parts that hold the origin, if all are fixed.
    pub(super) fn own_part(&mut self, span: Span, parts: &[Zone]) -> Resolved<Option<Zone>> {
        self.spend(span, cost::of_part_map(self.area(), parts.len()))?;
        let fixed = parts.iter().map(|part| if let Zone::Fixed(squares) = part { Some(squares) } else { None });
        let Some(fixed) = fixed.collect::<Option<Vec<_>>>() else { return Ok(None) };
        Ok(Some(Zone::Origin.image(self.map(MapKind::Part, |side, origin| {
            let holding = fixed.iter().map(|part| part[side.index()]).filter(|part| part.contains(origin));
            holding.fold(SquareSet::EMPTY, |all, part| all | part)
        }))))
    }

    /// Kinds of either side, as after `takes`, `over` and `becomes`.
    pub(super) fn kinds(&mut self, expr: &'a Expr) -> Resolved<KindSet> {
        self.metered(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Kind(kind))) => Ok(KindSet::single(kind)),
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Zone(inner), .. }))) => {
                this.inside(definition, expr.span, |this| this.kinds(inner))
            }
            (_, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Mover)))) => {
                this.mover(expr.span, Context::new(Site::Position))
            }
            (_, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Victim)))) => {
                this.victim(expr.span, Context::new(Site::Position))
            }
            (_, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Piece)))) => Ok(this.scope.all_kinds),
            (ExprKind::Prefix(Prefix::Not, inner), _) => Ok(this.scope.all_kinds.without(this.kinds(inner)?)),
            (ExprKind::Infix(a, Infix::Either, b), _) => this.both(&**a, b, Self::kinds).map(|(a, b)| a | b),
            (ExprKind::Infix(a, Infix::Both, b), _) => this.both(&**a, b, Self::kinds).map(|(a, b)| a & b),
            // Whatever else it is, the author must be told that it names no kinds.
            _ => this.mismatch(expr, Wanted::Piece, "one name, several joined by `|`, or `not` and a name"),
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
        self.spend(span, cost::of_step_map(self.area(), &direction[0]))?;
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
