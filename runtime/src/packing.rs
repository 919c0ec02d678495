//! A [`Description`] as bytes, which generated code embeds and unpacks on first use. That costs rustc nothing, where
//! a Rust expression for it would be a quarter of a game's lines.
//!
//! The bytes never outlive a build: the generator and its runtime are of one version. So there is no header, each value
//! is its parts in order, and bytes that are wrong are a bug, upon which unpacking panics.
//!
//! A new field or case of the [`Data`] must be added to the lists of `structs!` or `enums!` below, as the compiler will
//! say.

use crate::data::{
    Action, Award, Case, Data, Drawing, Ending, Fact, KindInfo, NamedMark, Neutral, Pairing, Plausibility, SetupChoice,
    SetupStep, Shuffle, Stores, Term, Threat, Tiebreak, Who,
};
use crate::label::{Label, Mark, TagId};
use crate::second_action::{SecondPiece, Source};
use crate::{Description, Grid, Kind, Side, Square, SquareSet};

/// What unpacking expects, and says when it panics.
const MISMATCH: &str = "the generated code was made for this version of qigen-runtime";

impl Description {
    /// The bytes from which [`Description::unpack`] makes an equal description.
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.pack(&mut bytes);
        bytes
    }

    /// The inverse of [`Description::pack`].
    #[doc(hidden)]
    pub fn unpack(mut bytes: &[u8]) -> Self {
        Self::new(Data::unpack(&mut bytes))
    }
}

/// A value that can be turned into bytes, and back.
trait Packed {
    /// Adds the value to the end of the bytes.
    fn pack(&self, bytes: &mut Vec<u8>);

    /// Takes a value off the front of the bytes.
    fn unpack(bytes: &mut &[u8]) -> Self;
}

/// Implements [`Packed`] for structs. A field that is left out fails to compile.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Packed for $name {
            fn pack(&self, bytes: &mut Vec<u8>) {
                $(self.$field.pack(bytes);)*
            }

            fn unpack(bytes: &mut &[u8]) -> Self {
                Self { $($field: Packed::unpack(bytes)),* }
            }
        }
    )*};
}

structs! {
    Data { name, title, grid, squares, drawing, sides, start, setups, shuffle, stores, kinds, neutrals, royal_limit, actions,
        second_pieces, rules, forbids, compels, endings, threats, hopeless, tiebreak, plausibility }
    Plausibility { royal_squares, trailing_actions, standing_forbids }
    Drawing { points, joined, segments, boundaries }
    SetupStep { side, choices }
    SetupChoice { name, swaps }
    KindInfo { name, letters, glyphs, royal }
    Neutral { name, letter, glyph, tag }
    NamedMark { name, label, is_listed }
    Label { sort, tag }
    Action { kind, becomes, drops, meets, castles, safely, respelt, via }
    SecondPiece { kind, tag, source }
    Shuffle { squares, condition }
    Stores { hands, long_turns, has_sfen, marks, named_marks, tags, counters, shared, counter_names, pairings, bearers }
    Pairing { kind, partners, squares, leader_needs_mark }
    Ending { name, is_final, is_automatic, terms, award }
    Term { fact, negated, phrases, cases }
    Case { condition, phrases }
    Threat { name, attackers, victims, counts }
    Tiebreak { name, values, bonus }
}

/// Implements [`Packed`] for enums, as the case's number and then its fields. A case that is left out fails to compile.
macro_rules! enums {
    ($($name:ident { $($tag:literal $case:ident $(($value:ident))? $({ $($field:ident),* })?),* })*) => {$(
        impl Packed for $name {
            fn pack(&self, bytes: &mut Vec<u8>) {
                match self {
                    $(Self::$case $(($value))? $({ $($field),* })? => {
                        bytes.push($tag);
                        $($value.pack(bytes);)?
                        $($($field.pack(bytes);)*)?
                    })*
                }
            }

            fn unpack(bytes: &mut &[u8]) -> Self {
                match u8::unpack(bytes) {
                    $($tag => {
                        $(let $value = Packed::unpack(bytes);)?
                        Self::$case $(($value))? $({ $($field: Packed::unpack(bytes)),* })?
                    })*
                    _ => panic!("{MISMATCH}"),
                }
            }
        }
    )*};
}

enums! {
    Side { 0 First, 1 Second }
    Who { 0 Own, 1 Enemy, 2 Fixed(side) }
    Mark { 0 UntilMoved, 1 OnePly, 2 Changed, 3 Neutral }
    Source { 0 Hand, 1 Supply, 2 Board }
    Award { 0 Winner(who), 1 Draw, 2 Arbiter, 3 Share { parts, whole } }
    Fact {
        0 Position(condition), 1 Repeated(times), 2 Checking { who, times }, 3 Chasing { who, times, actively, victims },
        4 Shuttles { who, moves, pieces }, 5 Clock { plies, checks }, 6 Throughout { who, times, condition }
    }
}

/// Implements [`Packed`] for integers, as their little-endian bytes.
macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Packed for $integer {
            fn pack(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn unpack(bytes: &mut &[u8]) -> Self {
                let (own, rest) = bytes.split_first_chunk().expect(MISMATCH);
                *bytes = rest;
                Self::from_le_bytes(*own)
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i64);

/// Implements [`Packed`] for types that are packed as another, by `Own as Other: to_other, from_other;`.
macro_rules! converted {
    ($($own:ty as $other:ty: $to:expr, $from:expr;)*) => {$(
        impl Packed for $own {
            fn pack(&self, bytes: &mut Vec<u8>) {
                let convert: fn(&Self) -> $other = $to;
                convert(self).pack(bytes);
            }

            fn unpack(bytes: &mut &[u8]) -> Self {
                let convert: fn($other) -> Self = $from;
                convert(Packed::unpack(bytes))
            }
        }
    )*};
}

// A `usize` is a count or an index within the limits of a rule file, and the target's may have only 32 bits.
converted! {
    usize as u32: |&count| count as u32, |count| count as usize;
    bool as u8: |&truth| truth.into(), |byte| byte != 0;
    TagId as u8: |tag| tag.0, TagId;
    Kind as u8: |kind| kind.index() as u8, Kind::new;
    Square as u8: |square| square.index() as u8, Square::new;
    SquareSet as [u64; 4]: |squares| squares.words(), SquareSet::from_words;
    String as Vec<u8>: |text| text.clone().into_bytes(), |bytes| String::from_utf8(bytes).expect(MISMATCH);
    Grid as [usize; 5]:
        |grid| [grid.files(), grid.ranks(), grid.layers(), grid.is_hexagonal().into(), grid.is_overlaid().into()],
        |[files, ranks, layers, hexagonal, overlaid]| {
            Grid::shaped(files, ranks, layers, hexagonal != 0, overlaid != 0).expect(MISMATCH)
        };
}

impl<T: Packed> Packed for Vec<T> {
    fn pack(&self, bytes: &mut Vec<u8>) {
        self.len().pack(bytes);
        for item in self {
            item.pack(bytes);
        }
    }

    fn unpack(bytes: &mut &[u8]) -> Self {
        (0..usize::unpack(bytes)).map(|_| T::unpack(bytes)).collect()
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    fn pack(&self, bytes: &mut Vec<u8>) {
        for item in self {
            item.pack(bytes);
        }
    }

    fn unpack(bytes: &mut &[u8]) -> Self {
        std::array::from_fn(|_| T::unpack(bytes))
    }
}

impl<T: Packed> Packed for Option<T> {
    fn pack(&self, bytes: &mut Vec<u8>) {
        self.is_some().pack(bytes);
        if let Some(value) = self {
            value.pack(bytes);
        }
    }

    fn unpack(bytes: &mut &[u8]) -> Self {
        bool::unpack(bytes).then(|| T::unpack(bytes))
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    fn pack(&self, bytes: &mut Vec<u8>) {
        self.0.pack(bytes);
        self.1.pack(bytes);
    }

    fn unpack(bytes: &mut &[u8]) -> Self {
        (A::unpack(bytes), B::unpack(bytes))
    }
}
