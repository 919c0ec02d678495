//! What a rule file hands down to a child: its statements, merged with those of its ancestors.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use qigen_rules_dsl::ast::{self, Body, Item};
use qigen_rules_dsl::syntax::{self, one_line};
use qigen_rules_dsl::{Bundle, Library, Model, Report, Source, Sources, Span};

use crate::rule_file::{RuleFile, Statement};

pub(crate) struct LoadedGame {
    pub rules: RuleFile,
    pub sides: [String; 2],
    pub is_rotated: bool,
    pub has_points: bool,
}

/// The bundled games, each of which is loaded at most once.
pub(crate) struct BundledGames {
    pub library: Library,
    loaded: RefCell<HashMap<String, Option<Rc<LoadedGame>>>>,
}

impl BundledGames {
    pub fn new(bundle: Bundle) -> Self {
        // No file in the working folder may stand in for a bundled game.
        Self { library: Library { is_confined: true, ..Library::new(bundle) }, loaded: RefCell::default() }
    }

    pub fn get(&self, name: &str) -> Option<Rc<LoadedGame>> {
        let load = || {
            self.library.bundled(name)?;
            LoadedGame::load(&self.library, name).map(Rc::new)
        };
        self.loaded.borrow_mut().entry(name.to_owned()).or_insert_with(load).clone()
    }
}

impl LoadedGame {
    /// Loads an empty child of the variant. It is of format 1, as imported files are.
    pub fn load(library: &Library, name: &str) -> Option<Self> {
        let child = Source::Text("child.rules".into(), format!("variant child-of-{name} extends {name}"));
        let (model, _) = qigen_rules_dsl::load(library, &child);
        model.as_ref().map(Self::of)
    }

    fn of(model: &Model) -> Self {
        let sources = &model.sources;
        let mut sheet = RuleFile::default();
        // The model does not say which rules are common or lent, so the files are read once more, from the eldest.
        let mut report = Report::blank(sources);
        for index in (0..=model.ancestors.len()).rev() {
            let file = syntax::parse(index, &mut report);
            lay(&mut sheet, &file.items, sources);
            lay(&mut sheet, &file.legacy, sources);
        }
        for definition in &model.definitions {
            let mut text = one_line(sources.text(definition.span));
            // The model has the endings in their final order.
            if let Body::Ending(ast::Ending { before: Some(other), .. }) = &definition.body {
                text = text.replacen(&format!(" before {}", other.text), "", 1);
            }
            // A neutral piece's character is no rule.
            if let Body::Neutral { glyph: Some(glyph), .. } = &definition.body {
                text = text.replacen(&format!(" \"{}\"", glyph.text), "", 1);
            }
            sheet.add(text);
        }
        Self {
            rules: sheet,
            sides: model.sides.clone(),
            is_rotated: model.board.rotated,
            has_points: model.board.points,
        }
    }
}

/// Lays a file's layout, pieces and common rules over those of its ancestors, as the language does.
fn lay(sheet: &mut RuleFile, items: &[Item], sources: &Sources) {
    let line = |span: Span| one_line(sources.text(span));
    let removals = || items.iter().flat_map(|item| if let Item::Remove(list) = item { &list[..] } else { &[] });
    for removal in removals().filter(|removal| removal.owner.is_none()) {
        sheet.remove(&removal.name.text);
    }
    for item in items {
        match item {
            Item::Board(board) => sheet.layout[0] = line(board.span),
            Item::Sides(sides) => sheet.layout[1] = line(sides.span),
            Item::Start(start) => sheet.layout[2] = format!("start \"{}\"", start.text),
            Item::Piece(block) => block.names.iter().for_each(|name| lay_piece(sheet, &name.text, block, sources)),
            Item::Rule(rule) => overwrite(&mut sheet.statements, Statement::new(line(rule.span))),
            Item::Definition(_) | Item::Remove(_) | Item::Notation(_) | Item::Look(_) | Item::Test(_) => {}
        }
    }
    for ast::Removal { owner, name } in removals() {
        if let Some(owner) = owner {
            let piece = sheet.block(&owner.text);
            piece.rules.retain(|rule| rule.name != name.text);
            piece.without.push(name.text.clone());
        }
    }
}

fn lay_piece(sheet: &mut RuleFile, name: &str, block: &ast::Piece, sources: &Sources) {
    let texts = |words: &[ast::Word]| words.iter().map(|word| word.text.clone()).collect::<Vec<_>>();
    let piece = sheet.block(name);
    if !block.letters.is_empty() {
        piece.letters = texts(&block.letters).join("/");
    }
    if !block.glyphs.is_empty() {
        piece.glyphs = format!("\"{}\"", texts(&block.glyphs).join("\" \""));
    }
    if !block.like.is_empty() {
        piece.like = texts(&block.like);
    }
    match &block.royalty {
        None => {}
        Some(ast::Royalty::Common) => piece.royalty.clear(),
        Some(ast::Royalty::Royal { limit, is_each, condition }) => {
            piece.royalty = "royal".to_owned();
            piece.royalty.extend(limit.iter().map(|limit| format!(" up to {}", limit.text)));
            piece.royalty.extend(is_each.then_some(" each"));
            piece.royalty.extend(condition.iter().map(|it| format!(" if {}", one_line(sources.text(it.span)))));
        }
    }
    for rule in &block.rules {
        overwrite(&mut piece.rules, Statement::new(one_line(sources.text(rule.span))));
    }
}

/// Puts a rule in the place of its namesake, or else last.
pub(crate) fn overwrite(rules: &mut Vec<Statement>, rule: Statement) {
    match rules.iter_mut().find(|old| old.name == rule.name) {
        Some(old) => *old = rule,
        None => rules.push(rule),
    }
}
