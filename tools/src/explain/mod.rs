//! A variant's resolved rulebook, in plain English.

mod english;

pub use crate::page::{Page, wrapped};
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::ast::{Body, Definition};
use qigen_rules_dsl::model::{Ending, Path, Zone};
use qigen_runtime::internal::{Award, Mark, Who};
use qigen_runtime::{Kind, Position, Side};

use self::english::{English, list};
use crate::canonical::Canonical;
use crate::diagram::{Diagram, telling_origin};
use crate::page::Block;

pub fn explain(game: &Interpreter) -> Page {
    let model = game.model();
    let mut writer = Writer { model, english: English(model), reach: Reach::new(model), blocks: Vec::new() };
    writer.opening(game);
    writer.terms();
    writer.blocks.extend([Block::Heading(2, "Pieces".to_owned()), Block::Legend]);
    model.kinds().for_each(|kind| writer.piece(kind));
    writer.legality();
    writer.endings();
    Page(writer.blocks)
}

struct Writer<'a> {
    model: &'a Model,
    english: English<'a>,
    reach: Reach,
    blocks: Vec<Block>,
}

impl Writer<'_> {
    fn opening(&mut self, game: &Interpreter) {
        let (model, board, start) = (self.model, self.model.board, Position::new(game.clone()));
        self.blocks.push(Block::Heading(1, model.title.clone().unwrap_or_else(|| model.name.text.clone())));
        self.paragraph(model.about.clone());
        self.paragraph(
            model
                .ancestors
                .first()
                .map(|parent| format!("It extends `{parent}`. All that it inherits is told here."))
                .unwrap_or_default(),
        );

        let [first, second] = &model.sides;
        let holes = board.grid.area() - board.squares.len();
        self.blocks.push(Block::Heading(2, "Board".to_owned()));
        self.paragraph(format!(
            "The board has {} files and {} ranks of {}{}. The side at the bottom is {first}, and {} moves first. Each rule is \
             told for {first}; for {second} it is {}. The game begins so, with {first} in round brackets:",
            board.grid.files(),
            board.grid.ranks(),
            if board.points { "points" } else { "squares" },
            if holes == 0 { String::new() } else { format!(", less {holes} holes, which stop a slide") },
            model.sides[start.turn().index()],
            if board.rotated { "turned by half a circle" } else { "mirrored from rank to rank" },
        ));
        self.blocks.push(Block::Verbatim(format!("{}\n{start}\n", crate::board::draw(&start, false))));
        for step in &model.setups {
            let choices = step.choices.iter().map(|choice| format!("`{}`", choice.name));
            let swapped = step
                .choices
                .iter()
                .flat_map(|choice| &choice.swaps)
                .flatten()
                .copied()
                .collect::<qigen_runtime::SquareSet>();
            let squares = list(swapped.into_iter().map(|square| board.grid.name(square)), "and");
            let side = &model.sides[step.side.index()];
            self.paragraph(format!(
                "Before the first move, {side} chooses what stands on {squares}: {}.",
                list(choices, "or")
            ));
        }
    }

    /// The names that the rules use.
    fn terms(&mut self) {
        let (model, english) = (self.model, self.english);
        let fixed = |name: &str| {
            model.zones.iter().find_map(|(known, zone)| match zone {
                Zone::Fixed([squares, _]) if known == name => Some(*squares),
                _ => None,
            })
        };
        let term = |Definition { name, body, .. }: &Definition| {
            let meaning = match body {
                Body::Zone(expr) => format!("is {}", english.zone(expr)),
                Body::Direction(expr) => format!("means {}", english.direction(expr)),
                Body::Condition(expr) => format!("means that {}", english.condition(expr)),
                Body::Number(expr) => format!("is {}", english.number(expr)),
                Body::Lines(lines) => {
                    let lines =
                        lines.iter().map(|line| line.iter().map(|word| &*word.text).collect::<Vec<_>>().join("-"));
                    format!("are the lines {}", list(lines, "and"))
                }
                Body::Mark(Mark::OnePly) => "marks squares for one ply".to_owned(),
                Body::Mark(_) => "marks pieces until they move or are taken".to_owned(),
                Body::Counter(first) => format!("is a number that each side keeps, and begins at {}", first.text),
                Body::Shared(_) => "is a number that both sides share, and begins at 0".to_owned(),
                Body::Neutral(_) => {
                    "is a piece of neither side, `*` in a FEN. It blocks, may be hopped, and cannot be taken".to_owned()
                }
                Body::After(moves, clauses) => {
                    return Some(format!(
                        "`{}`: after {}, {}",
                        name.text,
                        english.moves(moves),
                        english.after(clauses)
                    ));
                }
                Body::Shuffle { zone, condition } => {
                    let test = condition
                        .as_ref()
                        .map(|test| format!(", so long as {}", english.condition(test)))
                        .unwrap_or_default();
                    format!(
                        "lets the pieces on {} begin in any order, the same for both sides{test}",
                        english.zone(zone)
                    )
                }
                _ => return None,
            };
            Some(format!("`{}` {meaning}.", name.text))
        };
        let items: Vec<String> = model.definitions.iter().filter_map(term).collect();
        let zones =
            model.zones.iter().filter_map(|(name, _)| Some(Diagram::of_zone(model.board, name.clone(), fixed(name)?)));
        if !items.is_empty() {
            self.blocks.extend([
                Block::Heading(2, "Terms".to_owned()),
                Block::List(items),
                Block::Diagrams(zones.collect()),
            ]);
        }
    }

    fn piece(&mut self, kind: Kind) {
        let (model, piece) = (self.model, &self.model.pieces[kind.index()]);
        let signs: Vec<&str> = piece.letters.iter().chain(&piece.glyphs).map(String::as_str).collect();
        self.blocks.push(Block::Heading(3, format!("{} ({})", piece.name.text, signs.join(" "))));
        if let Some(royal) = &piece.royal {
            let when = royal
                .written
                .as_ref()
                .map(|expr| format!(" when {}", self.english.condition(expr)))
                .unwrap_or_default();
            self.paragraph(format!("It is royal{when}."));
        }
        let written = model.written.iter().filter(|(owner, _)| *owner == kind).map(|(_, rule)| rule);
        let is_idle = |rule: &&_| model.reverse(kind).is_none() && english::turns_over(rule);
        let items: Vec<String> = written
            .filter(|rule| !is_idle(rule))
            .map(|rule| format!("`{}`: {}", rule.name.text, self.english.rule(rule)))
            .collect();
        let rules =
            model.bases_of(kind).filter(|rule| !matches!(rule.path, Path::Drop) && rule.deeds.meeting.is_none());
        self.paragraph(if items.is_empty() { "It never moves.".to_owned() } else { String::new() });
        let diagrams = rules.filter_map(|rule| {
            let side = Side::BOTH
                .into_iter()
                .find(|side| !rule.routes[side.index()].is_empty() && !self.reach.of(*side, kind).is_empty());
            let (side, grid) = (side.unwrap_or(Side::First), model.board.grid);
            let routes = &rule.routes[side.index()];
            let origin = telling_origin(grid, routes, self.reach.of(side, kind))?;
            let owner = if side == Side::First { String::new() } else { format!(" ({})", model.sides[1]) };
            Some(Diagram::of_move(model, format!("{}{owner}", rule.name()), rule, routes, origin))
        });
        let diagrams = Block::Diagrams(diagrams.collect());
        self.blocks.extend([Block::List(items), diagrams]);
    }

    fn legality(&mut self) {
        let model = self.model;
        let mut items = Vec::new();
        if !model.royal_kinds().is_empty() {
            let royal = Canonical(model).kinds(model.royal_kinds());
            items.push(match model.royal_limit {
                1 => format!("A side is in check when its {royal} is attacked. No move may leave the mover in check."),
                limit => format!(
                    "A side has at most {limit} of the {royal}, and is in check when {} attacked. No move may \
                     leave the mover in check.",
                    if model.guards_each_royal() { "any of them is" } else { "all of them are" }
                ),
            });
        }
        let forbids = model.forbids.iter();
        items.extend(forbids.map(|f| {
            format!("`{}`: a move is illegal if, after it, {}.", f.name.text, self.english.condition(&f.written))
        }));
        for Definition { name, body, .. } in &model.definitions {
            if let Body::Compel(moves) = body {
                items.push(format!("`{}`: if {} is legal, no other move is.", name.text, self.english.moves(moves)));
            }
        }
        if !items.is_empty() {
            self.blocks.extend([Block::Heading(2, "Illegal moves".to_owned()), Block::List(items)]);
        }
    }

    fn endings(&mut self) {
        let model = self.model;
        self.blocks.push(Block::Heading(2, "Endings".to_owned()));
        self.paragraph(match model.endings.is_empty() {
            true => "No rule ends the game.".to_owned(),
            false => "After each move these are tried in order, for each side, and the first that holds decides. A win or a loss \
                      for both sides is a draw. After a claim the players may play on."
                .to_owned(),
        });
        self.blocks.push(Block::List(model.endings.iter().map(|ending| self.ending(ending)).collect()));
        let mut threats = Vec::new();
        for Definition { name, body, .. } in &model.definitions {
            match body {
                Body::Threat { attack, condition } => {
                    let when = condition
                        .as_ref()
                        .map(|expr| format!(", if {}", self.english.condition(expr)))
                        .unwrap_or_default();
                    threats.push(format!("`{}`: {}{when}.", name.text, self.english.condition(attack)));
                }
                Body::Tiebreak(worths) => {
                    let worths =
                        list(worths.iter().map(|(owner, points)| format!("{} {}", owner.text, points.text)), "and");
                    self.paragraph(format!("Every draw goes to the side that has more `{}`: {worths}.", name.text));
                }
                _ => {}
            }
        }
        if !threats.is_empty() {
            self.paragraph("A move chases a piece if it makes a new threat on it. A threat is a legal capture of one of these forms:".to_owned());
            self.blocks.push(Block::List(threats));
        }
    }

    fn ending(&self, ending: &Ending) -> String {
        let result = match ending.award {
            Award::Winner(Who::Own) => "a side wins".to_owned(),
            Award::Winner(Who::Enemy) => "a side loses".to_owned(),
            Award::Winner(Who::Fixed(side)) => format!("{} wins", self.model.sides[side.index()]),
            Award::Draw => "the game is drawn".to_owned(),
            Award::Arbiter => "the arbiter decides".to_owned(),
        };
        let claim = if ending.is_final { "" } else { " (a claim)" };
        format!("`{}`{claim}: {result} if {}.", ending.name.text, self.english.condition(&ending.written))
    }

    fn paragraph(&mut self, text: String) {
        self.blocks.push(Block::Paragraph(text));
    }
}
