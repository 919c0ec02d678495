//! Cutting a base, which is a rule with a path, into *strands*: rules whose own clauses say which moves they give.
//!
//! Most bases are one strand. The steps, in their order:
//!
//! 1. A path that begins with `take` gets a strand for each first step, so that a move's action tells where it captures
//!    in passing. A rule that moves `as` other pieces gets one for each rule that they lend.
//! 2. The waypoints `via` and `landing` are *settled*: replaced by the zones that they mean for that strand.
//! 3. Each `limits` rule adds its clauses. One that is about only some of the moves, such as the captures, first cuts
//!    those apart from the rest.
//! 4. The strand's `takes`, which are now all known, are applied to what it captures away from its target.
//!
//! So `prowl: take orthogonal then orthogonal` has four strands, and with `timid limits capture: from rank 1` it may
//! have eight. A strand that can give no move is dropped. [`forms`](super::forms) goes on from there.

use std::borrow::Cow;
use std::sync::Arc;

use qigen_runtime::SquareSet;
use qigen_runtime::internal::Who;

use super::{Resolved, Resolver, cost};
use crate::merge::MAX_RULES;
use crate::model::{
    BaseId, Clause, Condition, Direction, Host, KindSet, Leg, Limit, Model, OnRule, Path, Rule, Waypoints, Zone,
};

impl Resolver<'_> {
    /// The strands of the base at `index`.
    pub(super) fn strands(&mut self, model: &Model, index: BaseId) -> Resolved<Vec<Rule>> {
        let base = &model.bases[index];
        let mut strands = match &base.path {
            Path::Borrowed(lenders) => self.by_lender(model, base, lenders),
            Path::Legs(legs) if legs[0].takes => self.by_first_step(base, legs)?,
            Path::Legs(_) | Path::Jump | Path::Stay | Path::Drop => vec![base.clone()],
        };
        if self.has_waypoints {
            strands = strands.iter().filter_map(|strand| self.settled(strand)).collect();
        }
        for limit in &model.limit_rules {
            let Some(host) = limit.hosts.iter().find(|host| host.base == index) else { continue };
            strands = strands.iter().flat_map(|strand| self.limited(strand, limit, host)).collect();
            let span = self.scope.rule(limit.source).span;
            self.spend(span, cost::LIMITS_RULE)?;
            if strands.len() > MAX_RULES {
                let message = format!("with their limits, the game's moves take over {MAX_RULES} forms");
                return self.fail("limit", span, message, "join some `limits` rules, or let them be about `move`");
            }
        }
        for strand in &mut strands {
            self.limit_distant_captures(strand);
        }
        Ok(strands)
    }

    /// A strand for each rule that a piece in `lenders` may lend, which holds while such a piece is there. Kinds that
    /// have one rule in common lend it as one strand.
    fn by_lender(&self, model: &Model, base: &Rule, lenders: &Zone) -> Vec<Rule> {
        let possible = lenders.possible_kinds(self.scope.all_kinds);
        let mut loans: Vec<(&Rule, KindSet)> = Vec::new();
        for lent in model.bases.iter().filter(|rule| rule.is_lent() && possible.contains(rule.kind)) {
            match loans.iter_mut().find(|(known, _)| are_one_rule(known, lent)) {
                Some((_, kinds)) => *kinds = *kinds | KindSet::single(lent.kind),
                None => loans.push((lent, KindSet::single(lent.kind))),
            }
        }
        let strand = |(lent, kinds): (&Rule, KindSet)| {
            let Rule { path, clauses, routes, .. } = lent.clone();
            let borrowed = Rule { path, clauses, routes, ..base.clone() };
            let has_lender = Limit::If(Condition::any(lenders.clone().and(Zone::Pieces(None, kinds))));
            let mut own = vec![Clause { span: base.written.path_span, limit: has_lender }];
            own.extend_from_slice(&base.clauses);
            self.narrowed(&borrowed, base.path_source(), &own)
        };
        loans.into_iter().filter_map(strand).collect()
    }

    /// A strand for each step with which a path that begins with `take` can start.
    fn by_first_step(&mut self, base: &Rule, legs: &[Leg]) -> Resolved<Vec<Rule>> {
        // A move is written without regard to its side, so the sides share a strand for one step on the board.
        let steps = Direction::of(legs[0].direction.iter().flat_map(|direction| direction.vectors.iter().copied()));
        let mut strands = Vec::new();
        for step in steps.vectors {
            let mut legs = legs.to_vec();
            for direction in &mut legs[0].direction {
                direction.vectors.retain(|&vector| vector == step);
            }
            let mut strand = Rule { path: Path::Legs(legs), ..base.clone() };
            strand.routes = self.routes(&strand)?;
            if strand.routes.iter().any(|routes| !routes.is_empty()) {
                let via = self.steps(base.written.path_span, &[Direction::of([step]), Direction::of([step])])?;
                strand.consequences.via = Some(Arc::new(via));
                strands.push(strand);
            }
        }
        Ok(strands)
    }

    /// Applies a strand's `takes` to its captures at a distance too, and makes one that takes in passing need its
    /// victim.
    fn limit_distant_captures(&self, strand: &mut Rule) {
        let spared = strand.spared(self.scope.all_kinds);
        if strand.consequences.via.is_some() {
            let prey = Zone::Pieces(Some(Who::Enemy), self.scope.all_kinds.without(spared));
            let limit = Limit::If(Condition::any(self.waypoints(strand).via.and(prey)));
            strand.clauses.push(Clause { span: strand.written.path_span, limit });
        }
        if !spared.is_empty() {
            let others = Zone::Not(Box::new(Zone::Pieces(Some(Who::Enemy), spared)));
            strand.consequences.captures = strand.consequences.captures.take().map(|zone| zone.and(others));
        }
    }

    /// A strand with no waypoints left in its own clauses and effects. `None` means that it then gives no move.
    fn settled(&self, strand: &Rule) -> Option<Rule> {
        let mut bare = strand.clone();
        let mut clauses = std::mem::take(&mut bare.clauses);
        self.waypoints(strand).settle(&mut clauses, &mut bare.consequences);
        self.narrowed(&bare, strand.path_source(), &clauses)
    }

    /// An `on` or `limits` rule with its waypoints settled for one strand.
    pub(super) fn as_read_for<'r>(&self, strand: &Rule, rule: &'r OnRule) -> Cow<'r, OnRule> {
        let mut rule = Cow::Borrowed(rule);
        if self.has_waypoints {
            let OnRule { clauses, consequences, .. } = rule.to_mut();
            self.waypoints(strand).settle(clauses, consequences);
        }
        rule
    }

    /// What `landing` and `via` mean for a strand.
    fn waypoints(&self, strand: &Rule) -> Waypoints {
        let nowhere = Zone::Fixed([SquareSet::EMPTY; 2]);
        let via = strand.consequences.via.clone().map_or(nowhere, |step| Zone::Image(step, Box::new(Zone::Origin)));
        let Some(partner_move) = strand.consequences.partner_move else {
            return Waypoints { landing: Zone::Target, via };
        };
        let [own, partner] =
            partner_move.landings.map(|squares| squares.map(|squares| Zone::Fixed(squares.map(SquareSet::single))));
        Waypoints { landing: own.unwrap_or(Zone::Target).or(partner.unwrap_or(Zone::Origin)), via }
    }

    /// Cuts a strand into the moves that a `limits` rule is not about, and those that the rule allows.
    fn limited(&self, strand: &Rule, limit: &OnRule, host: &Host) -> Vec<Rule> {
        let limit = self.as_read_for(strand, limit);
        // A drop comes from no square, so `from` is not about it.
        let applies = |clause: &&Clause| !matches!((&strand.path, &clause.limit), (Path::Drop, Limit::From(_)));
        let clauses: Vec<Clause> = host.narrowing.iter().chain(limit.clauses.iter().filter(applies)).cloned().collect();
        let mut strands = Vec::new();
        if let Some(about) = &host.narrowing {
            strands.extend(self.narrowed(strand, limit.source, &[self.opposite(about)]));
        }
        strands.extend(self.narrowed(strand, limit.source, &clauses));
        strands
    }
}

/// Whether two pieces' bases have one text that means the same for both, which is when they share their routes.
fn are_one_rule(a: &Rule, b: &Rule) -> bool {
    Arc::ptr_eq(&a.routes[0], &b.routes[0]) && a.written.span == b.written.span
}
