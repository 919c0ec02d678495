//! Castling, and how the rights to it are lost.

use std::collections::BTreeSet;

use super::kinds::Kind;
use super::zones::{Sided, bracketed};
use super::{Converted, Converter, SIDES};
use crate::region::{Region, square};
use crate::types::PieceType;

/// One of the two ways to castle.
struct Wing {
    /// Its letter in `castlingWins`, for the second side.
    letter: char,
    rule: &'static str,
    way: &'static str,
    /// The option with the file on which the king lands.
    landing: &'static str,
    /// The step from there to the partner's landing, in files.
    inward: i32,
}

const WINGS: [Wing; 2] = [
    Wing { letter: 'k', rule: "short", way: "right", landing: "castlingKingsideFile", inward: -1 },
    Wing { letter: 'q', rule: "long", way: "left", landing: "castlingQueensideFile", inward: 1 },
];

impl Converter<'_> {
    /// Whether a kind is one that castles, for a side that can have the right.
    pub(super) fn may_castle(&self, kind: &Kind) -> bool {
        SIDES.into_iter().any(|side| self.castles_for(kind, side))
    }

    fn castles_for(&self, kind: &Kind, side: usize) -> bool {
        let gains_right = self.gains_rights_by_drops() && kind.held[side] && self.partners().is_some();
        self.config.sided_type("castlingKingPiece")[side] == Some(kind.slot)
            && kind.first[side] > 0
            && (gains_right || !self.rights[side].rooks.is_empty())
    }

    pub(super) fn has_castling(&self) -> bool {
        self.kinds.iter().any(|kind| self.may_castle(kind))
    }

    /// Fairy-Stockfish grants these even if `castling` is off.
    fn gains_rights_by_drops(&self) -> bool {
        self.config.flag("castlingDroppedPiece") && self.config.flag("pieceDrops")
    }

    /// Those of either side will do for both, since only a side's own have the mark.
    pub(super) fn partner_types(&self) -> BTreeSet<PieceType> {
        self.config.sided_types("castlingRookPieces").into_iter().flatten().collect()
    }

    pub(super) fn partners(&self) -> Option<String> {
        let types = self.partner_types();
        self.names(|slot| types.contains(&slot))
    }

    pub(super) fn castling(&mut self) -> Converted {
        let kings: Vec<Kind> = self.kinds.iter().filter(|kind| self.may_castle(kind)).cloned().collect();
        if !kings.is_empty() || self.has_gates() {
            self.output.add("mark unmoved until moved");
        }
        let [king] = &kings[..] else {
            return self.refuse_if(!kings.is_empty(), "castlingKingPiece", "only one kind of piece can castle");
        };
        self.refuse_if(
            self.board.is_rotated,
            "castling",
            "castling is not converted beside pieces that move differently to left and right, as Betza such as `rlbK` does",
        )?;
        let has_true_king =
            |side: usize| self.kinds.iter().any(|kind| kind.slot == PieceType::KING && kind.sides[side]);
        self.refuse_if(
            king.slot != PieceType::KING
                && SIDES.into_iter().any(|side| self.castles_for(king, side) && has_true_king(side)),
            "castlingKingPiece",
            "Fairy-Stockfish lets no other piece castle for a side that has a true king",
        )?;
        let partners = self.partner_types();
        self.refuse_if(
            self.kinds.iter().any(|kind| partners.contains(&kind.slot) && !kind.royalty.is_empty()),
            "castlingRookPieces",
            "Fairy-Stockfish does not castle with a partner while that is royal, which is not converted",
        )?;
        let is_shuffled = self.config.flag("chess960");
        self.refuse_if(
            is_shuffled && self.rights.iter().any(|rights| rights.has_rival && !rights.rooks.is_empty()),
            "chess960",
            "castling is not converted for a shuffled start with several kings",
        )?;

        // Where another king may come to the castling rank, the first is known by its square, or in a shuffled game by
        // a mark.
        let has_several = king.slot != PieceType::KING && SIDES.into_iter().any(|side| self.most(king.slot, side) > 1);
        let is_marked = self.has_gates() || has_several && is_shuffled;
        let throne = if has_several && !is_marked { self.named_regions("throne", &self.thrones()) } else { None };
        let rank = self.named("castling-rank", format!("rank {}", self.config.number("castlingRank") + 1));
        let origin = match &throne {
            Some(throne) => format!("from {throne}"),
            None if is_marked => format!("from {rank}, from unmoved"),
            None => format!("from {rank}"),
        };
        for wing in &WINGS {
            self.castle(king, wing, &origin)?;
        }
        if !is_marked {
            self.forfeit(king, throne.as_deref());
        } else if !self.has_gates() {
            self.lapse(None);
        }
        self.opposite_castling(king)?;
        self.rights_by_drops(king)
    }

    /// The square from which each side's king castles.
    fn thrones(&self) -> Sided {
        let rank = self.config.number("castlingRank");
        let usual_file = self.gains_rights_by_drops().then(|| self.config.number("castlingKingFile"));
        self.rights.each_ref().map(|rights| {
            let file = rights.king.filter(|_| !rights.rooks.is_empty()).or(usual_file)?;
            Some(Region::from_iter([(rank, file)]))
        })
    }

    fn castle(&mut self, king: &Kind, wing: &Wing, origin: &str) -> Converted {
        let rank = self.config.number("castlingRank");
        let file = self.config.number(wing.landing);
        let files = [file, file + wing.inward];
        let is_off_board = files.iter().any(|file| !(0..self.board.files).contains(file));
        self.refuse_if(is_off_board, wing.landing, "the king or its partner would land off the board")?;

        let partners = self.partners().unwrap_or_default();
        let partners = if self.has_gates() { partners } else { self.named("castles", partners) };
        let [landing, partners_landing] = files.map(|file| square(rank, file));
        // Without any royal piece, `safely` asks nothing.
        let mut safety =
            if king.royalty.is_empty() && self.has_royals() { String::new() } else { ", safely".to_owned() };
        if self.is_petrified_king(king) {
            // The enemy's king cannot take this one, but Fairy-Stockfish counts its attacks on the way.
            let way = format!("(origin | between) & not ({landing} | {}ward of {landing})", wing.way);
            safety += &format!(", if no ({way} & range of enemy {})", king.name);
        }
        let Wing { rule, way, .. } = wing;
        let landings = format!("lands on {landing}, partner lands on {partners_landing}");
        self.output.add_rule(
            &king.name,
            format!("{rule}: slide {way}, {origin}, to unmoved, meets {partners}, {landings}{safety}"),
        );
        Ok(())
    }

    /// To castle on a wing takes away the enemy's right on the same one.
    fn opposite_castling(&mut self, king: &Kind) -> Converted {
        if !self.config.flag("oppositeCastling") {
            return Ok(());
        }
        self.refuse_if(self.has_gates(), "oppositeCastling", "it is not converted beside gating")?;
        for Wing { rule, way, .. } in &WINGS {
            let same_wing = format!("enemy piece & {way}ward of enemy ({} & castling-rank)", king.name);
            self.output.add_rule(&king.name, format!("bar-{rule} on {rule}: unmarks {same_wing} as unmoved"));
        }
        Ok(())
    }

    /// The rights go when the king moves or is taken. A pass keeps them.
    fn forfeit(&mut self, king: &Kind, throne: Option<&str>) {
        let name = &king.name;
        let moves = if self.passes_with(king) { "not pass" } else { "move" };
        let from = throne.map(|throne| format!("from {throne}, ")).unwrap_or_default();
        self.output.add_rule(name, format!("forfeit on {moves}: {from}unmarks piece as unmoved"));

        let has_blast = self.config.flag("blastOnCapture");
        if let Some(throne) = throne {
            self.output.add(format!(
                "dethrone after capture: if no enemy ({name} & {throne}), unmarks enemy piece as unmoved"
            ));
            if has_blast {
                self.output.add(format!("abdicate after capture: if no ({name} & {throne}), unmarks piece as unmoved"));
            }
        } else if has_blast && !king.royalty.is_empty()
            || king.royalty.is_empty() && self.config.text("castlingWins") != "none"
        {
            self.output.add(format!("fallout after capture: if no enemy {name}, unmarks enemy piece as unmoved"));
        }
    }

    /// Drops the marks that can no longer serve, so that they do not tell equal positions apart.
    /// With a `condition`, that is done only for a side for which it holds.
    pub(super) fn lapse(&mut self, condition: Option<&str>) {
        let king = self.kinds.iter().find(|kind| self.may_castle(kind)).map(|kind| kind.name.clone());
        let spare = match king.zip(self.partners()) {
            Some((king, partners)) => {
                let rook = bracketed(&partners);
                let castlers = format!("{king} & rank of ({rook} & unmoved) | {rook} & rank of ({king} & unmoved)");
                format!("piece & not {}", self.named("castlers", castlers))
            }
            None => "piece".to_owned(),
        };
        let [own, enemy] =
            ["", "enemy "].map(|side| condition.map(|it| format!("if {side}{it}, ")).unwrap_or_default());
        self.output.add(format!("lapse after move: {own}unmarks {spare} as unmoved"));
        if self.has_castling() {
            self.output.add(format!("bereave after capture: {enemy}unmarks enemy ({spare}) as unmoved"));
        }
    }

    fn rights_by_drops(&mut self, king: &Kind) -> Converted {
        let config = self.config;
        if !self.gains_rights_by_drops() {
            return Ok(());
        }
        let [white, black] = config.sided_types("castlingRookPieces");
        self.refuse_if(
            !config.flag("mustDrop")
                || config.flag("capturesToHand")
                || white != black
                || self.has_gates()
                || config.flag("chess960"),
            "castlingDroppedPiece",
            "it is converted only where all drops come first, for the same partners, and without gating or a shuffle",
        )?;
        let files = [config.number("castlingKingFile"), 0, self.board.files - 1];
        let [throne, left, right] = files.map(|file| square(config.number("castlingRank"), file));
        let rooks = bracketed(&self.partners().unwrap_or_default());
        self.output.add(format!(
            "rights after drop: if {} on {throne}, marks {rooks} & ({left} | {right}) as unmoved",
            king.name
        ));
        Ok(())
    }

    /// A side wins by castling on one of its wings in `castlingWins`, and loses once it no longer can.
    pub(super) fn castling_wins(&mut self) -> Converted {
        let letters = self.config.text("castlingWins");
        if letters == "none" {
            return Ok(());
        }
        let king = self.kinds.iter().find(|kind| self.may_castle(kind)).map(|kind| kind.name.clone());
        let is_plain =
            !self.has_gates() && self.output.statement("lapse").is_none() && self.output.statement("throne").is_none();
        let Some(king) = king.filter(|_| is_plain) else {
            return self.refuse_if(
                true,
                "castlingWins",
                "it is converted only where one king a side may castle, without gating",
            );
        };
        let mut wins = Vec::new();
        let mut losses = Vec::new();
        for (index, side) in self.sides.iter().enumerate() {
            let letter_of = |wing: &Wing| if index == 0 { wing.letter.to_ascii_uppercase() } else { wing.letter };
            let wings: Vec<&Wing> = WINGS.iter().filter(|wing| letters.contains(letter_of(wing))).collect();
            wins.extend(wings.iter().map(|wing| format!("{side}'s {}", wing.rule)));
            let partners = match wings[..] {
                [] => continue,
                [wing] => format!("unmoved & {}ward of {king}", wing.way),
                _ => "unmoved".to_owned(),
            };
            losses.push(format!("((piece for {side}) and no ({partners}))"));
        }
        self.output.add(format!("condition stripped = {}", losses.join(" or ")));
        self.output.add(format!("end castled: ({}) and not to move -> win", wins.join(" or ")));
        self.output.add("end right-lost: stripped and (not to move or not enemy stripped) -> loss");
        Ok(())
    }
}
