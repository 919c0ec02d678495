//! Explosions, and what makes moves illegal or compulsory.

use super::zones::{RING, bracketed};
use super::{Converted, Converter};
use crate::types::PieceType;

impl Converter<'_> {
    pub(super) fn effects(&mut self) -> Converted {
        self.blast()?;
        self.petrification()?;
        self.walls()?;
        self.flips()?;
        if self.config.flag("mustCapture") {
            self.output.add("compel must-take: capture");
        }
        self.must_drop();
        self.around_the_king()
    }

    /// The prohibitions that concern only a true king.
    fn around_the_king(&mut self) -> Converted {
        let config = self.config;
        let Some(king) = self.name_of(PieceType::KING) else { return Ok(()) };
        let is_mixed = self.kinds.iter().any(|kind| !kind.royalty.is_empty() && kind.slot != PieceType::KING);
        let about_check = [
            ("checking", false),
            ("dropChecks", false),
            ("checkCounting", true),
            ("perpetualCheckIllegal", true),
            ("makpongRule", true),
            ("shatarMateRule", true),
            ("sittuyinPromotion", true),
        ];
        for (option, value) in about_check {
            let cause = "it is not converted where a king stands beside pseudo-royal pieces";
            self.refuse_if(is_mixed && config.flag(option) == value, option, cause)?;
        }
        if !config.flag("checking") {
            self.output.add("forbid checking: enemy in check");
        }
        if config.flag("makpongRule") {
            // A king in check may move only to take its one attacker.
            let condition = format!("if in check and (enemy piece attacks {king}) & not target");
            for kind in self.kinds.iter().filter(|kind| kind.slot == PieceType::KING && !kind.walks.is_empty()) {
                self.output.add_rule(&kind.name, format!("flee on {}: {condition}", kind.walks.join(" | ")));
            }
            if self.output.has_rule("flee") {
                self.output.add("forbid stand-fast: flee");
            }
        }
        self.facing(&king)
    }

    fn blast(&mut self) -> Converted {
        let config = self.config;
        let immune = config.types("blastImmuneTypes");
        let has_blast = config.flag("blastOnCapture");
        // Fairy-Stockfish finds checks without regard to either.
        let is_royal_immune =
            |kind: &super::Kind| !kind.royalty.is_empty() && config.types("mutuallyImmuneTypes").contains(&kind.slot);
        self.refuse_if(
            self.kinds.iter().any(is_royal_immune),
            "mutuallyImmuneTypes",
            "it is not converted for royal pieces",
        )?;
        self.refuse_if(
            has_blast && !immune.is_empty() && self.has_royals(),
            "blastImmuneTypes",
            "it is not converted beside royal pieces",
        )?;
        if !has_blast {
            return Ok(());
        }
        self.refuse_if(
            config.flag("capturesToHand"),
            "blastOnCapture",
            "a side's own blasted pieces would go to the enemy's hand",
        )?;
        let but =
            |names: Option<String>| names.map(|names| format!(" & not any {}", bracketed(&names))).unwrap_or_default();
        let centre = format!("target{}", but(self.names(|slot| immune.contains(&slot))));
        let survivors = but(self.names(|slot| slot == PieceType::PAWN || immune.contains(&slot)));
        let no_walls = if self.may_have_walls() { " & any piece" } else { "" };
        let around = format!("{RING} of target{survivors}{no_walls}");
        if self.petrifies_blast() {
            self.refuse_if(self.has_royals(), "petrifyBlastPieces", "it is not converted beside royal pieces")?;
            // The mark remembers the squares while they are emptied.
            self.output.add("mark debris for one ply");
            let effects = format!("removes {centre} | debris, places wall at debris, unmarks debris as debris");
            self.output.add(format!("explode on capture: marks {around} as debris, {effects}"));
        } else {
            self.output.add(format!("explode on capture: removes {centre} | {around}"));
        }
        if let Some(king) = self.kinds.iter().find(|kind| !kind.royalty.is_empty()) {
            self.output.add(format!("forbid suicide: capture and no {}", king.name));
        }
        Ok(())
    }
}
