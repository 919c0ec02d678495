//! Rust names for the names of a rule file, which may be in any script and may be Rust's keywords.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use qigen_plan::{ActionId, Plan};
use qigen_runtime::Kind;
use quote::{format_ident, quote};

/// The length at which a name is cut. A module's name is also a file's, and file systems limit those.
const MAX_NAME_BYTES: usize = 100;

/// The module in which each variant is generated: `xiangqi_flanking`, `_3check`, `type_`.
///
/// Where several names come to one, the one in lower case with hyphens has it, and the others are numbered.
pub fn module_names(variants: &[&str]) -> Vec<String> {
    let mut order: Vec<usize> = (0..variants.len()).collect();
    order.sort_by_key(|&index| (variants[index].contains(|c: char| c == '_' || c.is_uppercase()), variants[index]));
    let mut names = Names::default();
    let mut modules = vec![String::new(); variants.len()];
    for index in order {
        modules[index] = names.take_unique(module_name(variants[index])).to_string();
    }
    modules
}

/// A name that is valid both for a module and for its file. It may not be unique yet.
fn module_name(variant: &str) -> String {
    let name = ascii(variant);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        // With no further underscore, the name cannot be that of the index's own module `__tables`.
        format!("_{}", name.replace('_', "x"))
    } else if syn::parse_str::<Ident>(&name).is_err() || name == "gen" || is_device(&name) {
        // Parsing finds Rust's keywords, except for `gen`, which only the 2024 edition reserves.
        name + "_"
    } else {
        name
    }
}

/// Whether Windows keeps this file name for itself.
fn is_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// The name in lower-case letters, digits and single underscores. Other characters become their codes: `é` is `ue9`.
fn ascii(name: &str) -> String {
    let spell = |c: char| match c {
        '-' | '_' | ' ' | '+' => "_".to_owned(),
        _ if c.is_ascii_alphanumeric() => c.to_ascii_lowercase().to_string(),
        _ => format!("u{:x}", c as u32),
    };
    let mut text: Vec<char> = name.chars().map(spell).collect::<String>().chars().collect();
    text.dedup_by(|a, b| *a == '_' && *b == '_');
    text.into_iter().take(MAX_NAME_BYTES).collect()
}

/// The names that one module has used.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    kinds: Vec<Ident>,
    actions: Vec<Ident>,
}

impl Names {
    pub fn new(plan: &Plan) -> Self {
        let kinds = Self::constants(plan.description.data().kinds.iter().map(|kind| &kind.name));
        let actions = Self::constants(plan.actions.iter().map(|action| &action.name));
        Self { taken: HashSet::new(), kinds, actions }
    }

    /// Names for constants that have a module to themselves, and so can clash only with one another.
    fn constants<'a>(wishes: impl Iterator<Item = &'a String>) -> Vec<Ident> {
        let mut names = Self::default();
        wishes.map(|wish| names.constant(wish)).collect()
    }

    /// The constant in the module `kinds`.
    pub fn kind_constant(&self, kind: Kind) -> &Ident {
        &self.kinds[kind.index()]
    }

    /// Emits the path of a kind's constant.
    pub fn kind(&self, kind: Kind) -> TokenStream {
        let constant = self.kind_constant(kind);
        quote!(kinds::#constant)
    }

    /// The constant in the module `actions`.
    pub fn action_constant(&self, action: ActionId) -> &Ident {
        &self.actions[action.index()]
    }

    /// Emits the path of an action's constant.
    pub fn action(&self, action: ActionId) -> TokenStream {
        let constant = self.action_constant(action);
        quote!(actions::#constant)
    }

    /// Takes a new name for a function, as near to `wish` as may be.
    pub fn function(&mut self, wish: &str) -> Ident {
        self.take_unique(ascii(wish))
    }

    /// Takes a new name for a constant, as near to `wish` as may be.
    pub fn constant(&mut self, wish: &str) -> Ident {
        self.take_unique(ascii(wish).to_ascii_uppercase())
    }

    /// Takes the first of `wish`, `wish_2`, `wish_3` and so on that is still free.
    fn take_unique(&mut self, mut wish: String) -> Ident {
        if wish.starts_with(|c: char| c.is_ascii_digit()) {
            wish.insert(0, '_');
        }
        let mut name = wish.clone();
        let mut number = 1;
        while self.taken.contains(&name) {
            number += 1;
            name = format!("{}_{number}", wish.trim_end_matches('_'));
        }
        self.taken.insert(name.clone());
        format_ident!("{name}")
    }
}
