//! Rust names for the names of a rule file, which may be in any script and may be Rust's keywords.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use qigen_plan::{ActionId, Plan};
use qigen_runtime::Kind;
use quote::{format_ident, quote};

/// Room for a file name, which a module has.
const MAX_NAME_BYTES: usize = 100;

/// The module in which each variant is generated: `xiangqi_flanking`, `_3check`, `type_`.
///
/// Where several names come to one, the one in lower case with hyphens has it, and the others are numbered.
pub fn module_names(variants: &[&str]) -> Vec<String> {
    let mut order: Vec<usize> = (0..variants.len()).collect();
    order.sort_by_key(|&index| (variants[index].contains(|c: char| c == '_' || c.is_uppercase()), variants[index]));
    let (mut names, mut modules) = (Names::default(), vec![String::new(); variants.len()]);
    order.into_iter().for_each(|index| modules[index] = names.unique(module_name(variants[index])).to_string());
    modules
}

fn module_name(variant: &str) -> String {
    let name = ascii(variant);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        format!("_{}", name.replace('_', "x"))
    } else if syn::parse_str::<Ident>(&name).is_err() || name == "gen" || is_device(&name) {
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

/// Lower-case letters, digits and single underscores.
fn ascii(name: &str) -> String {
    let piece = |c: char| match c {
        '-' | '_' | ' ' | '+' => "_".to_owned(),
        _ if c.is_ascii_alphanumeric() => c.to_ascii_lowercase().to_string(),
        _ => format!("u{:x}", c as u32),
    };
    let mut text: Vec<char> = name.chars().map(piece).collect::<String>().chars().collect();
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

    /// Constants that have a module to themselves.
    fn constants<'a>(wishes: impl Iterator<Item = &'a String>) -> Vec<Ident> {
        let mut names = Self::default();
        wishes.map(|wish| names.constant(wish)).collect()
    }

    /// The constant in the module `kinds`.
    pub fn kind_constant(&self, kind: Kind) -> &Ident {
        &self.kinds[kind.index()]
    }

    pub fn kind(&self, kind: Kind) -> TokenStream {
        let constant = self.kind_constant(kind);
        quote!(kinds::#constant)
    }

    /// The constant in the module `actions`.
    pub fn action_constant(&self, action: ActionId) -> &Ident {
        &self.actions[action.index()]
    }

    pub fn action(&self, action: ActionId) -> TokenStream {
        let constant = self.action_constant(action);
        quote!(actions::#constant)
    }

    pub fn function(&mut self, wish: &str) -> Ident {
        self.unique(ascii(wish))
    }

    pub fn constant(&mut self, wish: &str) -> Ident {
        self.unique(ascii(wish).to_ascii_uppercase())
    }

    fn unique(&mut self, mut wish: String) -> Ident {
        if wish.starts_with(|c: char| c.is_ascii_digit()) {
            wish.insert(0, '_');
        }
        let numbered = (2..).map(|number| format!("{}_{number}", wish.trim_end_matches('_')));
        let name =
            [wish.clone()].into_iter().chain(numbered).find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.insert(name.clone());
        format_ident!("{name}")
    }
}
