//! Lowering the zones that follow lines and paths.

use qigen_rules_dsl::analysis::sight_lines;
use qigen_rules_dsl::model::{Condition, Direction, KindSet, Path, Ruler, WrittenId, Zone};
use qigen_runtime::internal::Who;
use qigen_runtime::{Side, SquareSet};

use super::Planner;
use super::attacks::{Captures, merge};
use super::expr::{intersection, union};
use super::parts::{Demand, drafts};
use super::routes::Routes;
use crate::{Reach, Set};

impl Planner<'_> {
    pub(super) fn along(&mut self, ruler: &Ruler) -> Set {
        // A drop's two ends are one square.
        if self.is_dropping {
            return Set::Union(Vec::new());
        }
        if let Some((_, table)) = self.rulers.iter().find(|(stretch, _)| *stretch == ruler.stretch) {
            return Set::PairRow(table.clone());
        }
        let (squares, width) = (self.model.board.squares, self.store.rows());
        let mut rows = vec![SquareSet::EMPTY; width * width];
        for (origin, target) in
            squares.into_iter().flat_map(|origin| squares.into_iter().map(move |target| (origin, target)))
        {
            rows[origin.index() * width + target.index()] = ruler.squares(origin, target);
        }
        let table = self.store.table_of_sets(&rows);
        let table = self.store.sets(ruler.stretch.word(), [table.clone(), table]);
        self.rulers.push((ruler.stretch, table.clone()));
        Set::PairRow(table)
    }

    pub(super) fn seen(&mut self, direction: &[Direction; 2], watchers: &Zone) -> Set {
        let routes = Routes(Side::BOTH.map(|side| sight_lines(&self.model.board, direction, side)));
        let watchers = self.set(watchers);
        self.reached(&routes, KindSet::EMPTY, watchers)
    }

    /// One operand for each owner and each group of kinds that capture along the same routes.
    pub(super) fn range(&mut self, zone: &Zone) -> Set {
        let model = self.model;
        let owners = if let Zone::Pieces(Some(who), _) = *zone { vec![who] } else { vec![Who::Own, Who::Enemy] };
        let kinds = zone.possible_kinds(model.all_kinds());
        let narrowing = (!matches!(zone, Zone::Pieces(..))).then(|| self.set(zone));
        let bases =
            model.bases.iter().filter(|rule| kinds.contains(rule.kind) && !matches!(rule.path, Path::Borrowed(_)));
        let paths =
            bases.filter_map(|rule| Captures::on_terms(model, rule, Condition::Always(true))).map(|mut captures| {
                captures.terms.takes = model.all_kinds();
                captures
            });
        let mut operands = Vec::new();
        for captures in merge(paths) {
            for &owner in &owners {
                let routes = Routes(Side::BOTH.map(|reader| captures.routes.0[owner.of(reader).index()].clone()));
                let pieces = Set::Pieces(self.pieces(Some(owner), captures.kinds));
                let pieces = intersection([pieces].into_iter().chain(narrowing.clone()));
                operands.push(self.reached(&routes, captures.terms.barred, pieces));
            }
        }
        union(operands)
    }

    pub(super) fn movers(&mut self, who: Who, sources: &[WrittenId]) -> Set {
        let (model, mut operands) = (self.model, Vec::new());
        for kind in model.kinds() {
            let rules = model.rules_of(kind).map(|(_, rule)| rule).filter(|rule| sources.contains(&rule.sources[0]));
            let drafts = drafts(model, rules);
            if !drafts.is_empty() {
                operands.push(Set::Movers(who, kind, self.movement(&drafts, Demand::Seldom)));
            }
        }
        union(operands)
    }

    fn reached(&mut self, routes: &Routes, barred: KindSet, origins: Set) -> Set {
        let reach = self.fast_reach(routes, barred);
        if let Reach::Leap(table) = reach {
            return Set::Image(table, Box::new(origins));
        }
        Set::Reached(Box::new(reach), Box::new(origins))
    }
}
