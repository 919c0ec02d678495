//! The generator and the tests of legality as text.

use super::{Summary, line};
use crate::{
    Approach, Group, Landing, Lookup, Manner, Method, Named, Part, Population, Reach, Sided, Test, Validation, Writing,
};

impl Summary<'_> {
    pub(super) fn generator(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, batch) in self.plan.generator.batches.iter().enumerate() {
            lines.extend((index > 0).then(|| "in a batch of their own:".to_owned()));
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
            lines.push(line([
                Some(format!("attacks by {}: {}", self.pieces(attack.attackers), self.approaches(&attack.approaches))),
                attack.spared.map(|spared| format!("but not on {}", self.pieces(spared))),
                attack.filter.as_ref().map(|test| format!("each if {}", self.test(test))),
            ]));
        }
        for attack in &legality.distant_attacks {
            let (movement, squares) = (self.name(&attack.movement), self.set(&attack.squares));
            lines.push(format!("attacks by {}: on {squares} for each of {movement}", self.pieces(attack.attackers)));
        }
        for danger in &legality.dangers {
            lines.push(format!(
                "masks against {}: {}",
                self.pieces(danger.attackers),
                self.approaches(&danger.approaches)
            ));
        }
        for unmasked in &legality.unmasked {
            lines.push(format!("trials while the royal piece is near {}", self.pieces(unmasked.attackers)));
        }
        lines.extend(
            legality.tries_all_with_several_royals.then(|| "trials while a side has several royal pieces".to_owned()),
        );
        lines.extend(legality.try_all_when.as_ref().map(|test| format!("trials while {}", self.test(test))));
        for prohibition in &legality.prohibitions {
            lines.push(format!("forbid {}: {}", prohibition.name, self.test(&prohibition.test)));
        }
        lines
    }

    fn heading(&mut self, group: &Group) -> String {
        let actions = group.members.iter().flat_map(|member| &member.actions);
        let actions: Vec<&str> = actions.map(|&action| self.plan.action(action).name.as_str()).collect();
        let manner = match group.manner {
            Manner::Move => None,
            Manner::Pass { .. } => Some("one pass for all"),
            Manner::Drop { is_supplied: false } => Some("from the hand"),
            Manner::Drop { is_supplied: true } => Some("from the supply"),
        };
        let population = match group.population {
            Population::One => Some("one piece"),
            Population::Few => Some("seldom a piece"),
            Population::Usual => None,
        };
        let clauses = line([
            manner.map(str::to_owned),
            population.map(str::to_owned),
            group.origins.as_ref().map(|zone| format!("from {}", self.name(zone))),
            group.gate.as_ref().map(|test| format!("only if {}", self.test(test))),
            (!group.shifts.is_empty()).then(|| format!("all at once by shifts × {}", group.shifts.len())),
            writing(group).map(str::to_owned),
            Some(self.validation(&group.validation)),
        ]);
        format!("{}: {clauses}", actions.join("; "))
    }

    fn part(&mut self, part: &Part) -> String {
        let landing = match part.landing {
            Landing::Anything => None,
            Landing::Empty => Some("quiet"),
            Landing::Enemy => Some("capture"),
            Landing::EmptyOrEnemy => Some("quiet or capture"),
        };
        line([
            Some(self.reach(&part.reach)),
            landing.map(str::to_owned),
            part.guard.as_ref().map(|guard| format!("if {}", self.test(&guard.test))),
            part.mask.as_ref().map(|set| format!("to {}", self.set(set))),
            part.filter.as_ref().map(|test| format!("each if {}", self.test(test))),
        ])
    }

    pub(super) fn reach(&mut self, reach: &Reach) -> String {
        match reach {
            Reach::Zone(zone) => self.name(zone),
            Reach::Leap(table) => format!("{} by origin", self.name(table)),
            Reach::Lookups(lookups) => format!("{} by occupancy", self.lookups(lookups)),
            Reach::Screened { hop, unobstructed, barred } => {
                let (hop, unobstructed) = (self.lookups(hop), self.lookups(unobstructed));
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
        let excuse = match &validation.retry_when {
            None => String::new(),
            Some(Test::Always(true)) => " or trial".to_owned(),
            Some(test) => format!(" or, while {}, trial", self.test(test)),
        };
        let check = if validation.check_squares.is_some() { ", and trial if it may check" } else { "" };
        format!("legal by {method}{excuse}{check}")
    }
}

fn writing(group: &Group) -> Option<&'static str> {
    match group.writing {
        Writing::OneByOne => group.shifts.iter().any(|shift| shift.crowd.is_some()).then_some("in crowds"),
        Writing::Fanned(_) => Some("by fans"),
        Writing::Crowd(_) => Some("in crowds"),
    }
}
