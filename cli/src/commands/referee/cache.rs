//! The games that `qigen referee` keeps between lines, within a size, and no older than their files.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use qigen_loader::Loaded;
use qigen_records::MoveCodec;
use qigen_rules_dsl::Source;
use qigen_runtime::Variant;
use qigen_runtime::internal::within;

use crate::games::Games;

/// The name by which errors cite a rule file's text that came in a question: the key that holds it.
const TEXT_NAME: &str = "rules";
/// What even the smallest game takes besides its own estimate: its description, its notations and its key.
const ENTRY_BYTES: usize = 64 << 10;
/// A game's plan may take at most one of so many shares of the cache, or a few games would keep driving each other out.
/// A larger game is interpreted. The bound is counted in steps of planning, of which each makes at most a byte of
/// tables.
const PLAN_SHARES: u64 = 4;
/// The steps of planning that are allowed however small the cache is. They are enough for any ordinary game.
const MIN_PLAN_STEPS: u64 = 64 << 20;
/// The most values of `variant` whose files are remembered. Past that, they are all looked up anew.
const MAX_SPELLINGS: usize = 1024;

/// Loaded games, of which the least recently used are dropped first.
pub struct Cache<'a> {
    games: &'a Games,
    max_bytes: u64,
    /// The file that each VARIANT was found to mean. To find it can take a walk through the `--rules` folders.
    spellings: HashMap<String, Source>,
    entries: HashMap<Key, Entry>,
    /// How many times a game has been used, which orders the entries by their last use.
    uses: u64,
}

/// A game that is ready to be played.
pub struct Ready {
    pub variant: Variant,
    loaded: Loaded,
    codec: OnceCell<MoveCodec>,
}

/// What makes two questions share a game, however each has spelt it.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Bundled(usize),
    File(PathBuf),
    Text(String),
}

struct Entry {
    ready: Rc<Ready>,
    /// The value of [`Cache::uses`] when this game was last used. No two entries have the same.
    last_use: u64,
}

impl<'a> Cache<'a> {
    pub fn new(games: &'a Games, max_bytes: u64) -> Self {
        Self { games, max_bytes, spellings: HashMap::new(), entries: HashMap::new(), uses: 0 }
    }

    /// The game that a VARIANT names.
    pub fn variant(&mut self, variant: &str) -> Result<Rc<Ready>> {
        let key = self.spellings.get(variant).map(Key::of);
        if let Some(ready) = key.and_then(|key| self.use_or_evict(&key)) {
            return Ok(ready);
        }
        // A known spelling comes here too if its file has changed, since the file may have moved.
        let source = self.games.source(variant)?;
        let key = Key::of(&source);
        if self.spellings.len() == MAX_SPELLINGS {
            self.spellings.clear();
        }
        self.spellings.insert(variant.to_owned(), source.clone());
        match self.use_or_evict(&key) {
            Some(ready) => Ok(ready),
            None => Ok(self.insert(key, self.games.try_load(&source)?)),
        }
    }

    /// The game that a text defines.
    pub fn text(&mut self, text: &str) -> Result<Rc<Ready>> {
        let key = Key::Text(text.to_owned());
        match self.use_or_evict(&key) {
            Some(ready) => Ok(ready),
            None => Ok(self.insert(key, self.games.try_load_text(TEXT_NAME, text)?)),
        }
    }

    /// Drops the games that were used longest ago, until the rest fit. The last one stays, however large it is.
    pub fn trim(&mut self) {
        let mut bytes: u64 = self.entries.values().map(Entry::bytes).sum();
        while bytes > self.max_bytes && self.entries.len() > 1 {
            let Some(oldest) = self.entries.values().min_by_key(|entry| entry.last_use) else { break };
            bytes -= oldest.bytes();
            let last_use = oldest.last_use;
            self.entries.retain(|_, entry| entry.last_use != last_use);
        }
    }

    /// The game that is kept under this key, which now counts as used last. If one of its files has changed, it is
    /// dropped instead.
    fn use_or_evict(&mut self, key: &Key) -> Option<Rc<Ready>> {
        let entry = self.entries.get_mut(key)?;
        if entry.ready.loaded.has_changed() {
            self.entries.remove(key);
            return None;
        }
        self.uses += 1;
        entry.last_use = self.uses;
        Some(entry.ready.clone())
    }

    /// Makes a game ready, and keeps it.
    fn insert(&mut self, key: Key, game: Loaded) -> Rc<Ready> {
        // To ask for the back end plans the game. One whose planning is cut short stays with the interpreter.
        within(MIN_PLAN_STEPS.max(self.max_bytes / PLAN_SHARES), || game.backend());
        let ready = Rc::new(Ready { variant: self.games.variant(&game), loaded: game, codec: OnceCell::new() });
        self.uses += 1;
        self.entries.insert(key, Entry { ready: ready.clone(), last_use: self.uses });
        ready
    }
}

impl Ready {
    /// The reader and writer of the game's notations. The first call parses the rule file of a compiled game, which a
    /// question in coordinates does not need.
    pub fn codec(&self) -> &MoveCodec {
        self.codec.get_or_init(|| MoveCodec::new(self.variant.clone(), self.loaded.model()))
    }
}

impl Key {
    fn of(source: &Source) -> Self {
        match source {
            Source::Bundled(index) => Self::Bundled(*index),
            Source::File(path) => Self::File(with_real_folder(path)),
            Source::Text(_, text) => Self::Text(text.clone()),
        }
    }
}

impl Entry {
    fn bytes(&self) -> u64 {
        (ENTRY_BYTES + self.ready.loaded.bytes()) as u64
    }
}

/// The path with its folder's real name. A link to the file itself is not followed, since the file's parents lie beside
/// the link.
fn with_real_folder(path: &Path) -> PathBuf {
    match (fs::canonicalize(path.with_file_name(".")), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        (Err(_), _) | (_, None) => path.to_owned(),
    }
}
