//! The endings that read the game's history, and the points that decide a draw.

use super::borrowing::entries;
use super::zones::of;
use super::{Converted, Converter, NOWHERE, Purpose, SIDES};
use crate::betza::Mode;
use crate::types::PieceType;

/// The checks beyond which a side's own put off the move limit, under the chase rule.
const COUNTED_CHECKS: u32 = 10;

/// The fewest plies in which a position can come back.
const CYCLE: i32 = 4;

impl Converter<'_> {
    pub(super) fn claims(&mut self) -> Converted {
        let config = self.config;
        let resets = self.resets.join(" | ");
        self.only_promotion();
        if config.flag("nMoveRule") {
            let has_chase = config.text("chasingRule") != "none";
            let checks = if has_chase { format!(", counting at most {COUNTED_CHECKS} checks") } else { String::new() };
            let plies = 2 * config.number("nMoveRule");
            self.output.add(format!("claim move-limit: {plies} plies without {resets}{checks} -> draw"));
        } else if self.purpose != Purpose::File {
            // Only a claim can say which moves reset the clock.
            self.output.add(format!("claim clock: 1 plies without {resets} and {NOWHERE} -> draw"));
        }
        if config.flag("nFoldRule") {
            self.repetition(&resets)?;
        }
        self.refuse_if(
            config.text("countingRule") != "none" && self.has_turned_kinds(),
            "countingRule",
            "it is not converted beside turned pieces",
        )?;
        self.borrow("countingRule");
        self.borrow_lack_of_material();
        self.tiebreak()
    }

    /// In sittuyin a side need not promote its last pawn to escape stalemate.
    fn only_promotion(&mut self) {
        let Some(pawn) = self.name_of(PieceType::PAWN).filter(|_| self.config.flag("sittuyinPromotion")) else {
            return;
        };
        let calm = if self.has_royals() { " and not in check" } else { "" };
        let other_move = match &self.promotions[..] {
            [] => return,
            promotions => format!("not {}", super::operand(&promotions.join(" or "))),
        };
        self.output.add(format!(
            "claim only-promotion: to move and count(piece) = 2 and {pawn}{calm} and not legal({other_move}) -> draw"
        ));
    }

    /// Whether a move that resets the clock can be undone. Fairy-Stockfish then forgets the positions before it.
    pub(super) fn forgets_positions(&self) -> bool {
        let config = self.config;
        let clocked = config.sided_types("nMoveRuleTypes");
        let can_undo = |kind: &super::Kind| {
            let steps = || kind.moves.of(Mode::Quiet).map(|(step, _)| step);
            let is_one_way = |&(ranks, files): &(i32, i32)| steps().all(|other| other != (-ranks, -files));
            let leads_back = |(ranks, files): (i32, i32)| steps().any(|(up, across)| ranks * up + files * across < 0);
            // Steps that all lie on one side of a line never add up to nothing.
            let axes = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1)];
            let only_gains =
                axes.iter().any(|(up, across)| steps().all(|(ranks, files)| ranks * up + files * across > 0));
            self.passes_with(kind) || !only_gains && steps().filter(is_one_way).any(leads_back)
        };
        let is_clocked =
            |kind: &&super::Kind| SIDES.iter().any(|&side| kind.sides[side] && clocked[side].contains(&kind.slot));
        config.flag("nFoldRule") && !config.flag("capturesToHand") && self.kinds.iter().filter(is_clocked).any(can_undo)
    }

    fn repetition(&mut self, resets: &str) -> Converted {
        let config = self.config;
        let times = config.number("nFoldRule").max(2);
        let mut repeated = format!("repeated {times}");
        if self.forgets_positions() {
            repeated += &format!(" and {} plies without {resets}", CYCLE * (times - 1));
            self.note(
                "nFoldRule",
                "Fairy-Stockfish forgets the earlier positions when a pawn passes or makes a one-way move; the \
                 rule file only waits until they could have stood again, so it may find a repetition sooner",
            );
        }
        if config.flag("moveRepetitionIllegal") {
            self.shuttles(resets)?;
        }
        if config.flag("perpetualCheckIllegal") && self.name_of(PieceType::KING).is_some() {
            self.output.add(format!("claim perpetual-check: {repeated} and always checking -> loss"));
        }
        self.borrow("chasingRule");
        // The bundled chase rules are for a threefold repetition.
        for claim in self.output.statements.iter_mut().filter(|claim| claim.text.contains(" chasing ")) {
            claim.text = claim.text.replacen("repeated 3", &repeated, 1);
        }
        let ending = match (config.text("nFoldValue"), config.flag("nFoldValueAbsolute")) {
            ("draw", _) => format!("{repeated} -> draw"),
            (value, true) => format!("{repeated} -> {} wins", self.sides[usize::from(value == "loss")]),
            (value, false) => format!("{repeated} and to move -> {value}"),
        };
        self.output.add(format!("claim repetition: {ending}"));
        Ok(())
    }

    /// Moving to and fro loses, for a piece that could ever reach the enemy's king.
    fn shuttles(&mut self, resets: &str) -> Converted {
        const OPTION: &str = "moveRepetitionIllegal";
        let config = self.config;
        let is_plain = config.number("nFoldRule") > 3 && config.flag("nMoveRule") && !config.flag("capturesToHand");
        let cause =
            "it is converted only before a fourfold repetition, with a move limit, and without captures to hand";
        self.refuse_if(!is_plain, OPTION, cause)?;

        let king = self.kinds.iter().find(|kind| kind.slot == PieceType::KING);
        let palaces = king.map_or([Some(self.board.all()); 2], |king| self.mobility(king, [true; 2]));
        let mut exempt: Vec<&str> = Vec::new();
        for kind in self.kinds.iter().rev() {
            let regions = self.mobility(kind, kind.sides);
            // Each region is as its own side sees it, so the enemy's palace is turned round.
            let is_apart = |side: usize| (of(&regions, side) & self.board.seen(of(&palaces, 1 - side), 1)).is_empty();
            let verdicts: Vec<bool> = SIDES.into_iter().filter(|&side| kind.sides[side]).map(is_apart).collect();
            self.refuse_if(
                verdicts == [true, false] || verdicts == [false, true],
                OPTION,
                "it would bind a piece for only one side",
            )?;
            exempt.extend(verdicts.contains(&true).then_some(&*kind.name));
        }
        let movers =
            if exempt.is_empty() { "piece".to_owned() } else { format!("not {}", super::operand(&exempt.join(" | "))) };
        self.output.add(format!("claim move-repetition: 5 shuttles by {movers} and 8 plies without {resets} -> loss"));
        Ok(())
    }

    fn tiebreak(&mut self) -> Converted {
        let config = self.config;
        let points: Vec<String> = match config.text("materialCounting") {
            "whitedrawodds" => vec![format!("{} 1", self.sides[0])],
            "blackdrawodds" => vec![format!("{} 1", self.sides[1])],
            "unweighted" => self.kinds.iter().map(|kind| format!("{} 1", kind.name)).collect(),
            "janggi" => self.janggi_points(),
            _ => return Ok(()),
        };
        // A tiebreak decides every draw, and Fairy-Stockfish leaves these as draws.
        let has_other_draws = ["extinctionValue", "checkmateValue"].iter().any(|option| config.text(option) == "draw")
            || ["flagMove", "flagPieceSafe", "shatarMateRule", "sittuyinPromotion"]
                .iter()
                .any(|option| config.flag(option))
            || self.has_connection() && config.text("connectValue") == "draw"
            || config.text("countingRule") != "none";
        let winner =
            ["whitedrawodds", "blackdrawodds"].iter().position(|odds| *odds == config.text("materialCounting"));
        let has_offences = config.flag("perpetualCheckIllegal") || config.text("chasingRule") != "none";
        if let Some(side) = winner.filter(|_| has_other_draws && !has_offences) {
            self.award_draws(side);
            return Ok(());
        }
        self.refuse_if(has_other_draws, "materialCounting", "it would decide only some of this game's draws")?;
        self.output.add(format!("tiebreak points: {}", points.join(", ")));
        Ok(())
    }

    /// Gives a side those draws that Fairy-Stockfish decides by `materialCounting`.
    fn award_draws(&mut self, side: usize) {
        let decided = ["stalemate", "bikjang", "double-pass", "full-board", "move-limit", "repetition"];
        for ending in self.output.statements.iter_mut().filter(|ending| decided.contains(&&*ending.name)) {
            ending.text = ending.text.replace("-> draw", &format!("-> {} wins", self.sides[side]));
        }
    }

    fn janggi_points(&self) -> Vec<String> {
        let mut points = Vec::new();
        for entry in entries("points") {
            let owners: Vec<&String> = match PieceType::named(&entry.key) {
                Some(slot) => self.kinds.iter().filter(|kind| kind.slot == slot).map(|kind| &kind.name).collect(),
                None => vec![&self.sides[1]],
            };
            points.extend(owners.into_iter().map(|owner| format!("{owner} {}", entry.value)));
        }
        points
    }
}
