//! Each piece's header and ordinary moves.

use std::collections::{BTreeMap, BTreeSet};

use super::directions::{Steps, atom};
use super::kinds::Kind;
use super::move_rule::{EN_PASSANT, Rule, path, unique};
use super::{Converted, Converter, Purpose};
use crate::betza::{Mode, Movement, Vector};
use crate::types::PieceType;

/// What a rule asks of its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Landing {
    Any,
    Quiet,
    Capture,
}

impl Converter<'_> {
    pub(super) fn moves(&mut self) -> Converted {
        let kinds = self.kinds.clone();
        let rules = kinds.iter().map(|kind| self.ordinary(kind)).collect::<Converted<Vec<_>>>()?;
        let firsts = self.first_moves()?;
        for (index, kind) in kinds.iter().enumerate() {
            let is_plain = |other: &usize| {
                let kind = &kinds[*other];
                let has_more = self.may_castle(kind) || kind.slot == PieceType::KING && self.has_pass();
                firsts[*other].is_empty() && !has_more && !self.counts_moves(kind)
            };
            let lenders = if is_plain(&index) { lenders(&kinds, &rules, index, is_plain) } else { Vec::new() };
            let block = self.output.block(&kind.name);
            block.letters = format!("{}{}", kind.letter, kind.aliases);
            block.royalty.clone_from(&kind.royalty);
            block.like = lenders.iter().map(|&lender| kinds[lender].name.clone()).collect();
            let own = if lenders.is_empty() { [&rules[index][..], &firsts[index]].concat() } else { Vec::new() };
            own.iter().for_each(|rule| self.output.add_rule(&kind.name, format!("{}: {}", rule.name, rule.text)));
            let all = own.iter().chain(lenders.iter().flat_map(|&lender| &rules[lender]));
            for rule in all.filter(|rule| rule.name != EN_PASSANT) {
                let walks = &mut self.kinds[index].walks;
                walks.extend((!walks.contains(&rule.name)).then(|| rule.name.clone()));
            }
            self.count_moves(kind, &own)?;
        }
        Ok(())
    }

    /// A kind's moves, but the initial ones.
    fn ordinary(&mut self, kind: &Kind) -> Converted<Vec<Rule>> {
        let Some(confined) = self.confinement(kind) else { return Ok(Vec::new()) };
        let along_lines = self.palace_direction(kind)?.map(|lines| format!(" | {lines}")).unwrap_or_default();
        let config = self.config;
        let name = self.name_of(kind.slot).unwrap_or_default();
        let is_immune = config.types("mutuallyImmuneTypes").contains(&kind.slot)
            || kind.slot == PieceType::JANGGI_CANNON
            || self.is_petrified_king(kind);
        let over = if kind.slot == PieceType::JANGGI_CANNON { format!(", over not {name}") } else { String::new() };
        let landing = |landing: Landing| {
            let takes =
                if is_immune && landing != Landing::Quiet { format!(", takes not {name}") } else { String::new() };
            ["", ", quiet", ", capture"][landing as usize].to_owned() + &confined + &over + &takes
        };
        let crossing = config.number("soldierPromotionRank");
        if kind.slot == PieceType::SOLDIER && crossing > 0 {
            let home = self.board.zone(self.board.ranks(0..=crossing.min(self.board.ranks) - 1));
            let home = self.named("home", home);
            let abroad = if 2 * crossing == self.board.ranks { "enemy" } else { "not" };
            let tail = landing(Landing::Any);
            let rule = |name: &str, text, is_final| Rule { name: name.to_owned(), text, is_final };
            return Ok(vec![
                rule("advance", format!("step forward{tail}"), true),
                rule("sidestep", format!("step sideways, from {abroad} {home}{tail}"), false),
            ]);
        }

        let mut groups: BTreeMap<(Landing, Movement, Vector, bool), Steps> = BTreeMap::new();
        let [quiet, captures] = [Mode::Quiet, Mode::Capture].map(|mode| kind.moves.of(mode).collect::<BTreeSet<_>>());
        for each @ &(step, movement) in quiet.union(&captures) {
            let landing = match (quiet.contains(each), captures.contains(each)) {
                (true, true) => Landing::Any,
                (true, _) => Landing::Quiet,
                _ => Landing::Capture,
            };
            let is_final =
                self.counts_moves(kind) && (landing == Landing::Capture || self.is_final(kind, step, movement)?);
            groups
                .entry((landing, movement, if movement == Movement::Lame { atom(step) } else { (0, 0) }, is_final))
                .or_default()
                .insert(step);
        }
        let mut rules: Vec<Rule> = Vec::new();
        for ((mode, movement, _, is_final), steps) in groups {
            let name = match (mode, movement) {
                (Landing::Capture, Movement::Hop(_) | Movement::Grasshop) => "fire",
                (Landing::Capture, _) => "strike",
                (Landing::Quiet, Movement::Leap) if steps.iter().all(|step| step.0 > 0) => "advance",
                _ if rules.iter().all(|rule| rule.name != "walk") => "walk",
                (_, Movement::Hop(_) | Movement::Grasshop) => "vault",
                (Landing::Quiet, _) => "shift",
                (_, Movement::Slide(_)) => "run",
                _ => "leap",
            };
            // Each type that takes the diagonal lines has just one rule.
            let text = path(movement, &steps) + &along_lines + &landing(mode);
            rules.push(Rule { name: unique(name, &rules), text, is_final });
        }
        Ok(rules)
    }

    /// Whether its moves that cannot be taken back reset the clock.
    pub(super) fn counts_moves(&self, kind: &Kind) -> bool {
        let types = self.config.sided_types("nMoveRuleTypes");
        let is_clocked = (0..2).any(|side| kind.sides[side] && types[side].contains(&kind.slot));
        is_clocked && (self.config.flag("nMoveRule") || self.purpose != Purpose::File || self.forgets_positions())
    }

    fn is_final(&self, kind: &Kind, (ranks, files): Vector, movement: Movement) -> Converted<bool> {
        let is_behind = |&((back, across), _): &(Vector, Movement)| {
            ranks * across == files * back && ranks * back + files * across < 0
        };
        let mut behind = kind.moves.of(Mode::Quiet).filter(is_behind);
        let is_leap = |movement| matches!(movement, Movement::Leap | Movement::Lame);
        let is_plain = behind.clone().all(|(_, other)| is_leap(other) && is_leap(movement) || other == movement);
        self.refuse_if(
            !is_plain,
            "nMoveRuleTypes",
            &format!("only some of the {}'s slides could be taken back", kind.name),
        )?;
        Ok(behind.all(|(step, _)| step != (-ranks, -files)))
    }

    fn count_moves(&mut self, kind: &Kind, rules: &[Rule]) -> Converted {
        if !self.counts_moves(kind) {
            return Ok(());
        }
        let types = self.config.sided_types("nMoveRuleTypes");
        let is_partial = (0..2).any(|side| kind.sides[side] && !types[side].contains(&kind.slot));
        self.refuse_if(
            is_partial,
            "nMoveRuleTypes",
            &format!("the {} would reset the clock for only one side", kind.name),
        )?;
        if rules.iter().all(|rule| rule.is_final) && !rules.is_empty() {
            self.reset_by(format!("{}'s move", kind.name));
            return Ok(());
        }
        let is_quiet = |rule: &&Rule| rule.is_final && !rule.text.contains(", capture") && rule.name != EN_PASSANT;
        rules.iter().filter(is_quiet).for_each(|rule| self.reset_by(format!("{}'s {}", kind.name, rule.name)));
        if self.passes_with(kind) {
            self.reset_by(format!("{}'s pass", kind.name));
        }
        Ok(())
    }
}

/// The pieces whose moves together are exactly those of another: its own type's, or for a compound piece two others.
fn lenders(kinds: &[Kind], rules: &[Vec<Rule>], index: usize, is_plain: impl Fn(&usize) -> bool) -> Vec<usize> {
    let texts = |index: usize| rules[index].iter().map(|rule| &rule.text).collect::<BTreeSet<_>>();
    let earlier = || (0..index).filter(&is_plain).filter(|&other| !rules[other].is_empty());
    if let Some(twin) = earlier().find(|&other| kinds[other].slot == kinds[index].slot && texts(other) == texts(index))
    {
        return vec![twin];
    }
    let simple = || earlier().filter(|&other| rules[other].len() == 1);
    let mut pairs = simple().flat_map(|a| simple().map(move |b| vec![a, b]));
    pairs
        .find(|pair| rules[index].len() == 2 && (0..2).all(|part| rules[pair[part]][0].text == rules[index][part].text))
        .unwrap_or_default()
}
