//! What a move does besides moving, such as a blast, and what makes moves illegal or compulsory.

use super::expr::{RING, text_if};
use super::kinds::Kind;
use super::{Converted, Converter};
use crate::rule_file::Statement;
use crate::types::{PieceType, TypeSet};

/// The flags that ask whether a true king is in check, each with the value at which it does.
const ABOUT_CHECK: [(&str, bool); 7] = [
    ("checking", false),
    ("dropChecks", false),
    ("checkCounting", true),
    ("perpetualCheckIllegal", true),
    ("makpongRule", true),
    ("shatarMateRule", true),
    ("sittuyinPromotion", true),
];

impl Converter<'_> {
    pub(super) fn effects(&mut self) -> Converted {
        self.check_immunity()?;
        self.blast()?;
        self.petrification()?;
        self.walls()?;
        self.flips()?;
        if self.config.flag("mustCapture") {
            self.output.add(Statement::compel("must-take", "capture"));
        }
        self.must_drop();
        self.true_king_prohibitions()
    }

    fn true_king_prohibitions(&mut self) -> Converted {
        let config = self.config;
        let Some(king) = self.pieces_of_type(PieceType::KING) else { return Ok(()) };
        // A rule file's `in check` is about every royal piece.
        if self.has_pseudo_royals() {
            for (option, value) in ABOUT_CHECK {
                let cause = "it is not converted where a king stands beside pseudo-royal pieces";
                self.refuse_if(config.flag(option) == value, option, cause)?;
            }
        }
        if !config.flag("checking") {
            self.output.add(Statement::forbid("checking", "enemy in check"));
        }
        if config.flag("makpongRule") {
            // A king in check may move only to take its one attacker.
            let is_flight = format!("if in check and (enemy piece attacks {king}) & not target");
            for kind in self.kinds.iter().filter(|kind| kind.piece_type == PieceType::KING && kind.has_moves()) {
                self.output.add_rule(&kind.name, Statement::on("flee", &kind.listed_moves(), &is_flight));
                self.output.add(Statement::forbid("stand-fast", "flee"));
            }
        }
        self.facing_kings(&king)
    }

    /// Refuses immunities beside royal pieces, since Fairy-Stockfish finds checks without regard to them.
    fn check_immunity(&self) -> Converted {
        let config = self.config;
        self.refuse_if(
            self.kinds_of(config.types("mutuallyImmuneTypes")).any(Kind::is_royal),
            "mutuallyImmuneTypes",
            "it is not converted for royal pieces",
        )?;
        self.refuse_if(
            config.flag("blastOnCapture") && !config.types("blastImmuneTypes").is_empty() && self.has_royals(),
            "blastImmuneTypes",
            "it is not converted beside royal pieces",
        )
    }

    /// Under `blastOnCapture`, a capture removes the capturer too, and all pieces around it but the pawns.
    fn blast(&mut self) -> Converted {
        let config = self.config;
        if !config.flag("blastOnCapture") {
            return Ok(());
        }
        let cause = "a side's own blasted pieces would go to the enemy's hand";
        self.refuse_if(config.flag("capturesToHand"), "blastOnCapture", cause)?;

        let immune = config.types("blastImmuneTypes");
        let centre = format!("target{}", self.exception_for(immune));
        let but_walls = text_if(self.may_have_walls(), " & any piece");
        let around = format!("{RING} of target{}{but_walls}", self.exception_for(immune.with(PieceType::PAWN)));
        let effects = if self.blast_leaves_walls() {
            self.refuse_if(self.has_royals(), "petrifyBlastPieces", "it is not converted beside royal pieces")?;
            // The mark remembers the squares while they are emptied.
            self.output.add(Statement::mark_for_one_ply("debris"));
            format!(
                "marks {around} as debris, removes {centre} | debris, places wall at debris, unmarks debris as debris"
            )
        } else {
            format!("removes {centre} | {around}")
        };
        self.output.add(Statement::on("explode", "capture", &effects));
        if let Some(king) = self.kinds.iter().find(|kind| kind.is_royal()) {
            self.output.add(Statement::forbid("suicide", &format!("capture and no {}", king.name)));
        }
        Ok(())
    }

    /// Returns the end of a zone that leaves out both sides' pieces of some types, or nothing if the game has none.
    fn exception_for(&self, types: TypeSet) -> String {
        self.pieces_of(types).map(|pieces| format!(" & not any {}", pieces.factor())).unwrap_or_default()
    }
}
