//! Lowers the zones that follow lines and paths, and so need tables of their own.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::sight_lines;
use qigen_rules_dsl::model::{Condition, Direction, KindSet, Path, Ruler, WrittenId, Zone};
use qigen_runtime::internal::Who;
use qigen_runtime::{Side, SquareSet};

use super::Planner;
use super::attacks::{Captures, merge};
use super::expr::{intersection, union};
use super::parts::{Frequency, drafts};
use super::routes::Routes;
use crate::{Reach, Set};

impl Planner<'_> {
    /// A stretch of the move's line, from a table with a row for each origin and target.
    pub(super) fn squares_along(&mut self, ruler: &Ruler) -> Set {
        // A drop's two ends are one square.
        if self.is_dropping {
            return Set::Union(Vec::new());
        }
        if let Some((_, table)) = self.rulers.iter().find(|(stretch, _)| *stretch == ruler.stretch) {
            return Set::PairRow(table.clone());
        }
        let squares = self.model.board.squares;
        let width = self.store.rows();
        let mut rows = vec![SquareSet::EMPTY; width * width];
        for origin in squares {
            for target in squares {
                rows[origin.index() * width + target.index()] = ruler.squares(origin, target);
            }
        }
        let table = self.store.table_of_sets(&rows);
        let table = self.store.sets(ruler.stretch.word(), [table.clone(), table]);
        self.rulers.push((ruler.stretch, table.clone()));
        Set::PairRow(table)
    }

    /// The squares that the `watchers` see in a direction.
    pub(super) fn squares_seen(&mut self, direction: &[Direction; 2], watchers: &Zone) -> Set {
        let routes = Routes(Side::BOTH.map(|side| sight_lines(&self.model.board, direction, side)));
        let watchers = self.set(watchers);
        self.squares_reached(&routes, KindSet::EMPTY, watchers)
    }

    /// The squares that the capturing paths of the zone's pieces reach. The union has an operand for each owner, and
    /// each group of kinds that capture along the same routes.
    pub(super) fn range(&mut self, zone: &Zone) -> Set {
        let model = self.model;
        let owners = if let Zone::Pieces(Some(who), _) = *zone { vec![who] } else { vec![Who::Own, Who::Enemy] };
        let kinds = zone.possible_kinds(model.all_kinds());
        // A zone that only names pieces is said in full by its owners and its kinds.
        let narrowing = (!matches!(zone, Zone::Pieces(..))).then(|| self.set(zone));
        let mut operands = Vec::new();
        for captures in capturing_paths(model, kinds) {
            for &owner in &owners {
                // The tables are by the side that the zone is read for, which need not be the pieces' own.
                let routes = Routes(Side::BOTH.map(|reader| captures.routes.of(owner.of(reader)).to_vec()));
                let mut origins = vec![Set::Pieces(self.pieces(Some(owner), captures.kinds))];
                origins.extend(narrowing.clone());
                operands.push(self.squares_reached(&routes, captures.terms.barred, intersection(origins)));
            }
        }
        union(operands)
    }

    /// This side's pieces to which one of the written rules gives a target.
    pub(super) fn movers(&mut self, who: Who, sources: &[WrittenId]) -> Set {
        let model = self.model;
        let mut operands = Vec::new();
        for kind in model.kinds() {
            let rules = model.rules_of(kind).map(|(_, rule)| rule).filter(|rule| sources.contains(&rule.path_source()));
            let drafts = drafts(model, rules);
            if !drafts.is_empty() {
                operands.push(Set::Movers(who, kind, self.movement(&drafts, Frequency::Seldom)));
            }
        }
        union(operands)
    }

    /// The squares at the ends of the open routes from `origins`.
    fn squares_reached(&mut self, routes: &Routes, barred: KindSet, origins: Set) -> Set {
        let reach = self.fast_reach(routes, barred);
        if let Reach::Leap(table) = reach {
            return Set::Image(table, Box::new(origins));
        }
        Set::Reached(Box::new(reach), Box::new(origins))
    }
}

/// The routes along which these kinds capture by paths of their own, whatever their conditions and their victims.
fn capturing_paths(model: &Model, kinds: KindSet) -> Vec<Captures> {
    let rules = model.bases.iter().filter(|rule| kinds.contains(rule.kind) && !matches!(rule.path, Path::Borrowed(_)));
    merge(rules.filter_map(|rule| {
        let mut captures = Captures::on_terms(model, rule, Condition::Always(true))?;
        // Rules that differ only in their victims then have equal terms, so `merge` can join them.
        captures.terms.takes = model.all_kinds();
        Some(captures)
    }))
}
