//! A variant's options, spelt out as a whole game.

mod army;
mod castling;
mod directions;
mod drops;
mod effects;
mod endings;
mod moves;
mod pawns;
mod promotion;
mod royalty;

use qigen_rules_dsl::ast::Body;
use qigen_rules_dsl::syntax::one_line;
use qigen_rules_dsl::{Library, Model};

use self::army::Kind;
use crate::Remark;
use crate::config::Config;
use crate::options::COLOURS;
use crate::region::{Board, Region};
use crate::sheet::{Part, Sheet};
use crate::types::Type;

const BORROWED: &str = include_str!("../borrowed.ini");

/// The options that cannot change whether a side has the material to mate.
const HARMLESS: [&str; 6] = ["startFen", "doubleStep", "promotionRegion", "castling", "nMoveRule", "nFoldRule"];

/// The nearest ancestor that has a rule file. The child takes over its names.
pub(crate) struct Parent<'a> {
    pub name: &'a str,
    pub model: Model,
    pub config: &'a Config,
}

type Converted<T = ()> = Result<T, Remark>;

/// For each side, a region as it sees it, or none if the side has no use for one.
type Sided = [Option<Region>; 2];

struct Converter<'a> {
    config: &'a Config,
    library: &'a Library,
    board: Board,
    sides: [String; 2],
    kinds: Vec<Kind>,
    /// The moves that reset the clock.
    resets: Vec<String>,
    sheet: Sheet,
}

pub(crate) fn convert(config: &Config, parent: Option<&Parent>, library: &Library) -> Converted<Sheet> {
    config.refusal().map_or(Ok(()), Err)?;
    let kinds = army::kinds(config, parent)?;
    // Fairy-Stockfish turns the board for Black. A mirror serves as well where no piece is one-handed.
    let is_rotated = kinds.iter().any(|kind| kind.sides[1] && !kind.moves.is_symmetric())
        || parent.is_some_and(|parent| parent.model.board.rotated);
    let board = Board { files: config.number("maxFile") + 1, ranks: config.number("maxRank") + 1, is_rotated };
    let sides = parent.map_or(COLOURS.map(str::to_lowercase), |parent| parent.model.sides.clone());
    let mut converter =
        Converter { config, library, board, sides, kinds, resets: vec!["capture".to_owned()], sheet: Sheet::default() };
    converter.layout(parent.is_some_and(|parent| parent.model.board.points));
    converter.royalty()?;
    converter.moves()?;
    converter.castling()?;
    converter.promotion()?;
    converter.drops()?;
    converter.effects()?;
    converter.endings()?;
    Ok(converter.sheet)
}

/// The game with its parent's claim of a draw for lack of material, which Fairy-Stockfish keeps apart from its rules,
/// if nothing has changed that it depends on.
pub(crate) fn with_lack_of_material(sheet: &Sheet, config: &Config, parent: &Parent) -> Option<Sheet> {
    let (mut changes, has_other_pieces) = config.changes(parent.config);
    if has_other_pieces
        || !changes.all(|key| HARMLESS.iter().any(|stem| key.starts_with(stem)))
        || army::has_walls(config)
    {
        return None;
    }
    let mut sheet = sheet.clone();
    borrow(&mut sheet, &parent.model, borrowed("parent", "lack-of-material")?.split_whitespace());
    Some(sheet)
}

fn borrowed(section: &str, key: &str) -> Option<String> {
    let (sections, _) = crate::ini::parse(BORROWED);
    Some(sections.iter().find(|found| found.name == section)?.get(key)?.value.clone())
}

/// Copies a game's statements of these names.
fn borrow<'n>(sheet: &mut Sheet, model: &Model, names: impl IntoIterator<Item = &'n str>) {
    for definition in
        names.into_iter().filter_map(|name| model.definitions.iter().find(|definition| definition.name.text == name))
    {
        let part = match definition.body {
            Body::Ending(_) => Part::Ending,
            Body::After(..) | Body::Threat { .. } => Part::CommonRule,
            _ => Part::Definition,
        };
        sheet.add(part, one_line(model.sources.text(definition.span)));
    }
}

impl Converter<'_> {
    fn layout(&mut self, has_points: bool) {
        let Board { files, ranks, is_rotated } = self.board;
        let mut fields: Vec<&str> = self.config.text("startFen").split_whitespace().collect();
        if fields.ends_with(&["0", "1"]) {
            fields.truncate(fields.len() - 2);
            while fields.len() > 1 && matches!(fields.last(), Some(&("-" | "w"))) {
                fields.pop();
            }
        }
        let start = fields.join(" ").replace("[]", "").replace("[-]", "").replace(['"', '#'], "?");
        self.sheet
            .add(Part::Layout, format!("board {files}x{ranks} {}", if has_points { "points" } else { "squares" }));
        self.sheet
            .add(Part::Layout, format!("sides {}{}", self.sides.join(", "), if is_rotated { " rotated" } else { "" }));
        self.sheet.add(Part::Layout, format!("start \"{start}\""));
    }

    /// Adds the rules that an option switches on as a whole.
    fn borrow(&mut self, option: &str) {
        let entry = borrowed(option, self.config.text(option));
        let Some((game, names)) = entry.as_ref().and_then(|entry| entry.split_once(':')) else { return };
        if let Some(model) =
            self.library.bundled(game).and_then(|source| qigen_rules_dsl::load(self.library, &source).0)
        {
            borrow(&mut self.sheet, &model, names.split_whitespace());
        }
    }

    fn refuse_if(&self, condition: bool, option: &str, cause: &str) -> Converted {
        if condition { Err(self.config.remark(option, cause)) } else { Ok(()) }
    }

    /// An option's regions for the sides that `need` them. One that is not given is the whole board, or nothing.
    fn regions(&self, option: &str, need: [bool; 2], is_whole: bool) -> Sided {
        let unset = || if is_whole { self.board.all() } else { Region::new() };
        let region = |side: usize| {
            self.config
                .region(&format!("{option}{}", COLOURS[side]))
                .map_or_else(unset, |region| self.board.seen(region, side))
        };
        [0, 1].map(|side| need[side].then(|| region(side)))
    }

    /// Where each side's pieces of a kind may go.
    fn mobility(&self, kind: &Kind, need: [bool; 2]) -> Sided {
        let region = |side: usize| {
            self.config.region(&kind.slot.mobility_option(COLOURS[side])).filter(|region| !region.is_empty())
        };
        [0, 1].map(|side| {
            need[side].then(|| region(side).map_or_else(|| self.board.all(), |region| self.board.seen(region, side)))
        })
    }

    /// The zone that is these regions, unless all are empty.
    fn zone(&self, regions: &Sided) -> Option<String> {
        let needed: Vec<&Region> = regions.iter().flatten().collect();
        if needed.iter().all(|region| *region == needed[0]) {
            return needed.first().filter(|region| !region.is_empty()).map(|region| self.board.zone(region));
        }
        let parts = needed.iter().zip(&self.sides).filter(|(region, _)| !region.is_empty());
        Some(
            parts
                .map(|(region, side)| format!("{} for {side}", operand(&self.board.zone(region))))
                .collect::<Vec<_>>()
                .join(" | "),
        )
    }

    /// `, to ZONE`, or nothing for the whole board. There is none if all the regions are empty.
    fn clause(&self, word: &str, regions: &Sided) -> Option<String> {
        let is_whole = regions.iter().flatten().all(|region| *region == self.board.all());
        if is_whole { Some(String::new()) } else { self.zone(regions).map(|zone| format!(", {word} {zone}")) }
    }

    /// Gives a zone a name, unless another has it already. Returns what a rule says for it.
    fn named(&mut self, name: &str, zone: String) -> String {
        let text = format!("zone {name} = {zone}");
        if self.sheet.part(Part::Definition).any(|line| line.name() == name && line.text != text) {
            return zone;
        }
        self.sheet.add(Part::Definition, text);
        name.to_owned()
    }

    /// The kinds of some types, as a zone.
    fn names(&self, wanted: impl Fn(Type) -> bool) -> Option<String> {
        let names: Vec<&str> = self.kinds.iter().filter(|kind| wanted(kind.slot)).map(|kind| &*kind.name).collect();
        match names.len() {
            0 => None,
            count if count == self.kinds.len() && count > 1 => Some("piece".to_owned()),
            _ => Some(names.join(" | ")),
        }
    }

    fn name_of(&self, slot: Type) -> Option<String> {
        self.names(|other| other == slot).map(|names| operand(&names))
    }

    fn reset_by(&mut self, moves: impl Into<String>) {
        let moves = moves.into();
        if !self.resets.contains(&moves) {
            self.resets.push(moves);
        }
    }
}

/// A zone that stays one beside any operator.
fn operand(zone: &str) -> String {
    if zone.contains(" | ") { format!("({zone})") } else { zone.to_owned() }
}

/// Applies a change to each side's region.
fn each(regions: &Sided, change: impl Fn(&Region, usize) -> Region) -> Sided {
    [0, 1].map(|side| regions[side].as_ref().map(|region| change(region, side)))
}

fn is_void(regions: &Sided) -> bool {
    regions.iter().flatten().all(Region::is_empty)
}
