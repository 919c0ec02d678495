//! Where squares are: by the statement's name for their zone, or else by ranks, files and blocks.

use qigen_runtime::SquareSet;
use qigen_runtime::internal::Who;
use qigen_text::enumeration;

use super::{English, Voice};
use crate::model::{Alias, Area, Map, Patch, Zone};

/// How a zone is told by one of the statement's names.
pub(super) struct ZoneName {
    /// The name, after its owner if that is not the reader.
    words: String,
    /// Whether the zone is the one of that name. If not, it is all the rest of the board.
    is_inside: bool,
}

impl English<'_> {
    /// Where a zone is: "in `palace`", "on rank 2". `None` means that it has no name and is not fixed.
    pub(super) fn place(&self, zone: &Zone) -> Option<String> {
        if let Some(ZoneName { words, is_inside }) = self.zone_name(zone) {
            return Some(format!("{} {words}", if is_inside { "in" } else { "outside" }));
        }
        let Zone::Fixed(squares) = zone else { return None };
        Some(format!("on {}", self.squares(squares)))
    }

    /// The statement's name for a zone, or failing that for its complement.
    pub(super) fn zone_name(&self, zone: &Zone) -> Option<ZoneName> {
        if let Some(alias) = self.aliases.iter().find(|alias| alias.zone() == Some(zone)) {
            return Some(ZoneName { words: self.owned_name(alias), is_inside: true });
        }
        let alias =
            self.aliases.iter().find(|alias| alias.zone().is_some_and(|named| self.is_complement(named, zone)))?;
        Some(ZoneName { words: self.owned_name(alias), is_inside: false })
    }

    /// "`palace`", or "your opponent's `palace`".
    fn owned_name(&self, alias: &Alias) -> String {
        let name = self.name(&alias.name);
        if alias.view == Who::Own { name } else { format!("{} {name}", self.possessive(alias.view)) }
    }

    /// Whether `zone` is plainly all that lies outside `named`.
    fn is_complement(&self, named: &Zone, zone: &Zone) -> bool {
        if let (Zone::Fixed(named), Zone::Fixed(squares)) = (named, zone) {
            return named.map(|named| self.model.board.squares & !named) == *squares;
        }
        if let Zone::Not(denied) = named {
            return **denied == *zone;
        }
        matches!(zone, Zone::Not(denied) if **denied == *named)
    }

    /// The different sets of squares that a map gives. Each side's are listed, unless they mirror each other.
    pub fn parts(&self, map: &Map) -> Vec<String> {
        let (first, second) = self.model.board.parts(map);
        let Some(second) = second else {
            return first.iter().map(|&part| self.mirrored_part(part)).collect();
        };
        let mut told = Vec::new();
        for (parts, side) in [first, second].into_iter().zip(&self.model.sides) {
            for part in parts {
                told.push(format!("{} for {side}", self.area(part)));
            }
        }
        told
    }

    /// A part of the first side's, whose mirror image is the second's. It is told by its name if it has one.
    fn mirrored_part(&self, part: SquareSet) -> String {
        let squares = [part, self.model.board.mirrored_as_told(part)];
        match self.zone_name(&Zone::Fixed(squares)) {
            Some(name) if name.is_inside => name.words,
            Some(_) | None => self.squares(&squares),
        }
    }

    /// A fixed zone, from its squares for each side: `rank 2`, `e1 or e10`.
    pub fn squares(&self, squares: &[SquareSet; 2]) -> String {
        let [first, second] = &self.model.sides;
        let [for_first, for_second] = *squares;
        let is_for_one_side = for_first.is_empty() != for_second.is_empty();
        if is_for_one_side && self.voice == Voice::Rulebook {
            return if for_second.is_empty() {
                format!("{} (only if you are {first})", self.area(for_first))
            } else {
                format!("{} (only if you are {second}, and not mirrored)", self.area(for_second))
            };
        }
        // A colour that is the same for both sides needs no remark on mirroring.
        let is_colour = matches!(self.model.board.area(for_first).patches[..], [Patch::Dark | Patch::Light]);
        if is_colour && for_first == for_second {
            return self.area(for_first);
        }
        let mirror = |&squares: &SquareSet| self.model.board.mirrored_as_told(squares);
        self.tell_per_side(squares, mirror, |&squares| self.area(squares))
    }

    /// One set of squares as it lies on the board, whichever side it is for.
    fn area(&self, squares: SquareSet) -> String {
        self.patches(&self.model.board.area(squares))
    }

    fn patches(&self, area: &Area) -> String {
        let grid = self.model.board.grid.flat();
        let patch = |patch: &Patch| match patch {
            Patch::Ranks(ranks) if ranks.start() == ranks.end() => format!("rank {}", ranks.start() + 1),
            Patch::Ranks(ranks) => format!("ranks {} to {}", ranks.start() + 1, ranks.end() + 1),
            Patch::Files(files) if files.start() == files.end() => {
                format!("file {}", grid.letter(*files.start()))
            }
            Patch::Files(files) => {
                format!("files {} to {}", grid.letter(*files.start()), grid.letter(*files.end()))
            }
            Patch::Block(first, last) => format!("the block from {} to {}", grid.name(*first), grid.name(*last)),
            Patch::Square(square) => grid.name(*square),
            Patch::Dark => "a dark square (as a1 is)".to_owned(),
            Patch::Light => "a light square".to_owned(),
            Patch::Layer(layer, area) => format!("{} on layer {}", self.patches(area), layer + 1),
        };
        let patches = area.patches.iter().map(patch);
        match (area.is_rest, area.patches.is_empty()) {
            (true, true) => "any square".to_owned(),
            (false, true) => "no square at all".to_owned(),
            (true, false) => format!("any square outside {}", enumeration(patches, "and")),
            (false, false) => enumeration(patches, "or"),
        }
    }
}
