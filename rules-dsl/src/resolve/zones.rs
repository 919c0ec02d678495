//! Expressions that are read as zones, or as sets of kinds.
//!
//! A zone is a set of squares, which may depend on the position and on the move. Squares are written as the first side
//! sees the board, so a *fixed* zone, which depends on neither, holds one set for each side.
//!
//! `or` and `any` divide a zone into *parts*, where `|` does not. Only `within` and `this` tell the difference: a move
//! `within a1..c3 or f1..h3` stays in the part in which it began.

use std::ops::RangeInclusive;
use std::sync::Arc;

use qigen_runtime::SquareSet;
use qigen_runtime::internal::{Label, Mark, Who};

use super::scope::Meaning;
use super::words::{BuiltinWord, Status};
use super::{Context, Resolved, Resolver, Site, Wanted, cost};
use crate::Diagnostic;
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{DARK, KindSet, LIGHT, MapKind, Relation, Ruler, Stretch, Value, Waypoint, Zone};

/// So many parts of a zone are joined in a row. More are joined by halves, so that the tree stays shallow.
const MAX_PARTS_IN_A_ROW: usize = 8;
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
                this.named(definition, expr.span, cx, |this| this.zone_parts(inner, cx), as_value)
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

    /// A zone that is one part. `meaning` is that of `expr`, if it is a bare name.
    fn undivided(&mut self, expr: &'a Expr, meaning: Option<Meaning<'a>>, cx: Context) -> Resolved<Zone> {
        let board = self.board;
        let grid = board.grid;
        if is_image(expr, meaning) {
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
                self.rectangle(spanning(grid.file(a), grid.file(b)), spanning(grid.rank(a), grid.rank(b)), cx)
            }
            (ExprKind::Ranks(a, b), _) => {
                let (a, b) = self.both(a, b, Self::rank)?;
                self.rectangle(0..=grid.files(), spanning(a, b), cx)
            }
            (ExprKind::Layers(a, b), _) => {
                let (a, b) = self.both(a, b, |this, word| this.whole(word, 1..=grid.layers(), "a layer"))?;
                let layers = spanning(a - 1, b - 1);
                self.fixed(grid.squares().filter(|&square| layers.contains(&grid.layer(square))).collect(), cx)
            }
            (ExprKind::Files(a, b), _) => {
                let (a, b) = self.both(a, b, Self::file)?;
                self.rectangle(spanning(a, b), 0..=grid.ranks(), cx)
            }
            (ExprKind::Prefix(Prefix::Not, inner), _) => self.zone(inner, cx)?.complement(board.squares),
            (ExprKind::Prefix(Prefix::This, inner), _) => {
                self.needs_move(expr, cx)?;
                let parts = self.zone_parts(inner, cx)?;
                match self.own_part(expr.span, &parts)? {
                    Some(part) => part,
                    None => return self.mismatch(inner, Wanted::FIXED_ZONE, "`files a..d or files f..i`"),
                }
            }
            (ExprKind::Prefix(Prefix::FileOf, inner), _) => self.zone(inner, cx)?.image(self.file_map()),
            (ExprKind::Prefix(Prefix::RankOf, inner), _) => self.zone(inner, cx)?.image(self.rank_map()),
            (ExprKind::Infix(direction, Infix::SeenFrom, inner), _) => self.seen_from(direction, inner, cx)?,
            (ExprKind::Infix(direction, Infix::Of, inner), _) => {
                if let Some(Meaning::Builtin(BuiltinWord::Relation(word))) = self.meaning_of(direction)? {
                    return self.related(word, inner, cx);
                }
                let direction = self.absolute_direction(direction, cx);
                let inner = self.zone(inner, cx);
                let steps = self.steps(expr.span, &direction?)?;
                inner?.image(steps)
            }
            (ExprKind::Infix(a, operator @ (Infix::Both | Infix::On | Infix::Either), b), _) => {
                let (left, right) = self.both(&**a, b, |this, operand| this.zone(operand, cx))?;
                let zone = if *operator == Infix::Either { left.or(right) } else { left.and(right) };
                if is_spelt_out(a) && is_spelt_out(b) {
                    self.warn_if_nowhere(expr, &zone);
                }
                zone
            }
            (ExprKind::Infix(zone, Infix::For, owner), _) => self.only_for(zone, owner, cx)?,
            (ExprKind::Infix(a, Infix::Attacks, b), _) => {
                self.needs_attacks(expr, cx)?;
                self.relation_of(a, b, cx, Relation::Attacking)?
            }
            (ExprKind::Infix(a, Infix::PinnedBy, b), _) => {
                self.needs_attacks(expr, cx)?;
                self.warn_if_no_royal(expr);
                self.relation_of(a, b, cx, Relation::Pinned)?
            }
            // Whatever else it is, the author must be told that it is no zone.
            _ => return self.mismatch(expr, Wanted::Zone, EXAMPLES),
        })
    }

    /// `a1 & h1` is most likely meant as "a1 and h1", and has no square.
    fn warn_if_nowhere(&mut self, expr: &Expr, zone: &Zone) {
        if *zone == Zone::Fixed([SquareSet::EMPTY; 2]) {
            let message = "no square is in both of these";
            let help = "`|` means either; to ask for a piece on each, write two conditions with `and`";
            self.report.add(Diagnostic::warning("idle-word", expr.span, message, help));
        }
    }

    /// `ZONE for SIDE`, which is empty in the other side's view.
    fn only_for(&mut self, zone: &'a Expr, owner: &Expr, cx: Context) -> Resolved<Zone> {
        let zone = self.zone(zone, cx);
        let Some(Meaning::Side(owner)) = self.meaning_of(owner)? else {
            return self.mismatch(owner, Wanted::Side, &format!("`{}`", self.scope.sides[0]));
        };
        let squares = cx.for_each_side(|side| if side == owner { self.board.squares } else { SquareSet::EMPTY });
        Ok(zone?.and(Zone::Fixed(squares)))
    }

    /// The relation that `relate` makes of two zones.
    fn relation_of(
        &mut self,
        a: &'a Expr,
        b: &'a Expr,
        cx: Context,
        relate: fn(Box<Zone>, Box<Zone>) -> Relation,
    ) -> Resolved<Zone> {
        let (a, b) = self.both(a, b, |this, operand| this.zone(operand, cx).map(Box::new))?;
        Ok(Zone::Relation(relate(a, b)))
    }

    fn builtin_zone(&mut self, expr: &Expr, word: ZoneWord, cx: Context) -> Resolved<Zone> {
        let board = self.board;
        let all = self.scope.all_kinds;
        match word {
            ZoneWord::Piece => Ok(Zone::Pieces(Some(cx.view), all)),
            ZoneWord::Empty => {
                let has_neutrals = self.labels.iter().any(|(_, label)| label.sort == Mark::Neutral);
                let pieces = Zone::Pieces(None, all);
                Ok(if has_neutrals { pieces.or(NEUTRAL) } else { pieces }.complement(board.squares))
            }
            ZoneWord::Dark => Ok(Zone::Fixed([board.of_colour(DARK); 2])),
            ZoneWord::Light => Ok(Zone::Fixed([board.of_colour(LIGHT); 2])),
            ZoneWord::Changed => Ok(Zone::Marked(Label::CHANGED, cx.view)),
            ZoneWord::Origin => self.needs_move(expr, cx).map(|()| Zone::Origin),
            ZoneWord::Mirrored => {
                self.needs_move(expr, cx)?;
                Ok(Zone::Origin.image(self.map_of_pairs(MapKind::Mirror, |a, b| board.opposite(a) == b)))
            }
            ZoneWord::Mover => Ok(Zone::Pieces(Some(cx.view), self.mover(expr.span, cx)?)),
            ZoneWord::Victim => Ok(Zone::Pieces(Some(cx.view.opponent()), self.victim(expr.span, cx)?)),
            ZoneWord::Target | ZoneWord::Between | ZoneWord::Beyond | ZoneWord::Behind | ZoneWord::Landing
                if matches!(cx.site, Site::Ends { .. }) =>
            {
                let message = "this zone chooses the target, so it cannot use it";
                self.fail("misplaced", expr.span, message, "say it with `if`")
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

    /// `between`, `beyond` or `behind`: a stretch of the line through the move's ends.
    fn stretch(&mut self, expr: &Expr, stretch: Stretch, cx: Context) -> Resolved<Zone> {
        self.meter.weight += cost::STRETCH_WEIGHT;
        self.needs_move(expr, cx)?;
        Ok(Zone::Along(Arc::new(Ruler { stretch, board: self.board })))
    }

    /// Kinds of either side, as after `takes`, `over` and `becomes`.
    pub(super) fn kinds(&mut self, expr: &'a Expr) -> Resolved<KindSet> {
        self.metered(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Kind(kind))) => Ok(KindSet::single(kind)),
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Zone(inner), .. }))) => {
                this.inside(definition, expr.span, |this| this.kinds(inner))
            }
            (_, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Mover)))) => {
                // This reader has no context. Any site but `Anywhere` refuses a word that stands for no kind here.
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

    /// `landing` or `via`, which stays a word until each strand settles it.
    fn waypoint(&mut self, expr: &Expr, waypoint: Waypoint, cx: Context) -> Resolved<Zone> {
        self.needs_move(expr, cx)?;
        if cx.site != Site::Anywhere && !self.roles.is_in_a_piece() {
            let message = format!("`{}` depends on the rule that gives the move", waypoint.word());
            let help = "name such moves with an `on` rule, and use that name here";
            return self.fail("misplaced", expr.span, message, help);
        }
        self.has_waypoints = true;
        Ok(Zone::Waypoint(waypoint))
    }

    /// The index of a rank, which a file counts from 1.
    fn rank(&mut self, word: &Word) -> Resolved<usize> {
        let rank = word.text.parse::<usize>().ok().filter(|rank| (1..=self.board.grid.ranks()).contains(rank));
        rank.map_or_else(|| self.off_board(word, &format!("rank {}", word.text)), |rank| Ok(rank - 1))
    }

    fn file(&mut self, word: &Word) -> Resolved<usize> {
        let file = self.board.grid.file_of_letter(word.text.as_bytes()[0].into());
        file.map_or_else(|| self.off_board(word, &format!("file {}", word.text)), Ok)
    }

    /// The squares of some files and ranks, on every layer.
    fn rectangle(&self, files: RangeInclusive<usize>, ranks: RangeInclusive<usize>, cx: Context) -> Zone {
        let grid = self.board.grid;
        let squares = grid.squares().filter(|&at| files.contains(&grid.file(at)) && ranks.contains(&grid.rank(at)));
        self.fixed(squares.collect(), cx)
    }

    /// Squares that are written for the first side, turned to the side in view.
    fn fixed(&self, squares: SquareSet, cx: Context) -> Zone {
        Zone::Fixed(cx.for_each_side(|side| self.board.orient(squares, side)))
    }
}

/// The zone that has the squares of all these parts.
pub(super) fn union(mut parts: Vec<Zone>) -> Zone {
    if parts.len() > MAX_PARTS_IN_A_ROW {
        let rest = parts.split_off(parts.len() / 2);
        return union(parts).or(union(rest));
    }
    parts.into_iter().reduce(Zone::or).unwrap_or(Zone::Fixed([SquareSet::EMPTY; 2]))
}

/// Whether a zone is derived square by square from another, which is far more work than any other zone is.
fn is_image(expr: &Expr, meaning: Option<Meaning>) -> bool {
    let derives = matches!(
        &expr.kind,
        ExprKind::Prefix(Prefix::This | Prefix::FileOf | Prefix::RankOf, _)
            | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom, _)
    );
    derives || matches!(meaning, Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Mirrored))))
}

fn is_spelt_out(zone: &Expr) -> bool {
    matches!(zone.kind, ExprKind::Squares(..) | ExprKind::Ranks(..) | ExprKind::Files(..))
}

/// The range with these two ends, in whichever order they are written.
fn spanning(a: usize, b: usize) -> RangeInclusive<usize> {
    a.min(b)..=a.max(b)
}
