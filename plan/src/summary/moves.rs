//! The generator and the tests of legality as text.

use super::{Clauses, Summary};
use crate::{
    Approach, Attack, Group, Landing, Lookup, Manner, Method, Named, Part, Population, Reach, Sided, Test, Validation,
    Writing,
};

impl Summary<'_> {
    pub(super) fn generator(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, batch) in self.plan.generator.batches.iter().enumerate() {
            if index > 0 {
                lines.push("in a batch of their own:".to_owned());
            }
            for group in batch {
                lines.push(self.heading(group));
                lines.extend(group.movement.iter().map(|part| format!("  {}", self.part(part))));
            }
        }
        lines
    }

    pub(super) fn legality(&mut self) -> Vec<String> {
        let legality = &self.plan.legality;
        let quantifier = if legality.royalty.guards_each { "any" } else { "all" };
        let mut lines = vec![format!("check is an attack on {quantifier} of {}", self.set(&legality.royalty.guarded))];
        for attack in &legality.attacks {
            lines.push(self.attack(attack));
        }
        for attack in &legality.distant_attacks {
            let movement = self.name(&attack.movement);
            let squares = self.set(&attack.squares);
            lines.push(format!("attacks by {}: on {squares} for each of {movement}", self.pieces(attack.attackers)));
        }
        for danger in &legality.dangers {
            let attackers = self.pieces(danger.attackers);
            lines.push(format!("masks against {attackers}: {}", self.approaches(&danger.approaches)));
        }
        for unmasked in &legality.unmasked {
            lines.push(format!("trials while the royal piece is near {}", self.pieces(unmasked.attackers)));
        }
        if legality.tries_all_with_several_royals {
            lines.push("trials while a side has several royal pieces".to_owned());
        }
        if let Some(test) = &legality.try_all_when {
            lines.push(format!("trials while {}", self.test(test)));
        }
        for prohibition in &legality.prohibitions {
            lines.push(format!("forbid {}: {}", prohibition.name, self.test(&prohibition.test)));
        }
        lines
    }

    fn attack(&mut self, attack: &Attack) -> String {
        let mut clauses = Clauses::default();
        clauses.add(format!("attacks by {}: {}", self.pieces(attack.attackers), self.approaches(&attack.approaches)));
        if let Some(spared) = attack.spared {
            clauses.add(format!("but not on {}", self.pieces(spared)));
        }
        if let Some(test) = &attack.filter {
            clauses.add(format!("each if {}", self.test(test)));
        }
        clauses.line()
    }

    /// A group's first line: its actions, and all that its parts have in common.
    fn heading(&mut self, group: &Group) -> String {
        let mut clauses = Clauses::default();
        match group.manner {
            Manner::Move => {}
            Manner::Pass { .. } => clauses.add("one pass for all"),
            Manner::Drop { is_supplied: false } => clauses.add("from the hand"),
            Manner::Drop { is_supplied: true } => clauses.add("from the supply"),
        }
        match group.population {
            Population::One => clauses.add("one piece"),
            Population::Few => clauses.add("seldom a piece"),
            Population::Usual => {}
        }
        if let Some(zone) = &group.origins {
            clauses.add(format!("from {}", self.name(zone)));
        }
        if let Some(test) = &group.gate {
            clauses.add(format!("only if {}", self.test(test)));
        }
        if !group.shifts.is_empty() {
            clauses.add(format!("all at once by shifts × {}", group.shifts.len()));
        }
        if let Some(writing) = writing(group) {
            clauses.add(writing);
        }
        clauses.add(self.validation(&group.validation));

        let actions = group.members.iter().flat_map(|member| &member.actions);
        let actions: Vec<&str> = actions.map(|&action| self.plan.action(action).name.as_str()).collect();
        format!("{}: {}", actions.join("; "), clauses.line())
    }

    fn part(&mut self, part: &Part) -> String {
        let mut clauses = Clauses::default();
        clauses.add(self.reach(&part.reach));
        match part.landing {
            Landing::Anything => {}
            Landing::Empty => clauses.add("quiet"),
            Landing::Enemy => clauses.add("capture"),
            Landing::EmptyOrEnemy => clauses.add("quiet or capture"),
        }
        if let Some(guard) = &part.guard {
            clauses.add(format!("if {}", self.test(&guard.test)));
        }
        if let Some(set) = &part.mask {
            clauses.add(format!("to {}", self.set(set)));
        }
        if let Some(test) = &part.filter {
            clauses.add(format!("each if {}", self.test(test)));
        }
        clauses.line()
    }

    pub(super) fn reach(&mut self, reach: &Reach) -> String {
        match reach {
            Reach::Zone(zone) => self.name(zone),
            Reach::Leap(table) => format!("{} by origin", self.name(table)),
            Reach::Lookups(lookups) => format!("{} by occupancy", self.lookups(lookups)),
            Reach::Screened { hop, unobstructed, barred } => {
                let hop = self.lookups(hop);
                let unobstructed = self.lookups(unobstructed);
                format!("{hop} by occupancy and {unobstructed} by {}", self.pieces(*barred))
            }
            Reach::Walk { routes, .. } | Reach::MultiHop { routes, .. } => format!("{} one by one", self.name(routes)),
        }
    }

    fn lookups(&mut self, lookups: &[Named<Sided<Lookup>>]) -> String {
        lookups.iter().map(|lookup| self.name(lookup)).collect::<Vec<_>>().join(" | ")
    }

    fn approaches(&self, approaches: &[Approach]) -> String {
        let each = approaches.iter().map(|approach| match approach {
            Approach::Leap(_) => "leap".to_owned(),
            Approach::Slide(_) => "slide".to_owned(),
            Approach::MultiHop { barred, .. } => format!("several hops stopped by {}", self.pieces(*barred)),
            Approach::Hop { barred, .. } => format!("hop stopped by {}", self.pieces(*barred)),
        });
        each.collect::<Vec<_>>().join(" or ")
    }

    fn validation(&mut self, validation: &Validation) -> String {
        let method = match validation.method {
            Method::Masks { .. } => "masks",
            Method::Royal => "danger squares",
            Method::Castling { .. } => "the dangers on its way",
            Method::Removal { .. } => "masks, or trial if it touches a route to the royal piece",
            Method::Trial => "trial",
        };
        let retry = match &validation.retry_when {
            None => String::new(),
            Some(Test::Always(true)) => " or trial".to_owned(),
            Some(test) => format!(" or, while {}, trial", self.test(test)),
        };
        let check = if validation.check_squares.is_some() { ", and trial if it may check" } else { "" };
        format!("legal by {method}{retry}{check}")
    }
}

/// How a group's moves are written, or `None` if they all go one by one.
fn writing(group: &Group) -> Option<&'static str> {
    match group.writing {
        Writing::OneByOne => group.shifts.iter().any(|shift| shift.crowd.is_some()).then_some("in crowds"),
        Writing::Fanned(_) => Some("by fans"),
        Writing::Crowd(_) => Some("in crowds"),
    }
}
