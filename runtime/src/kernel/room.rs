//! The part of a state whose size the runner cannot fix beforehand: the counters and the tags.
//!
//! Generated code knows how many a game has, and keeps them in arrays. The runner keeps them in `Vec`s where it must.

use crate::diagram::Extras;
use crate::label::Tag;

/// Room for the counters that each side has, by counter and then by side, and for the tags.
///
/// It holds exactly as many counters as the game has, since each one enters the hash, even at 0.
pub trait Counters: Clone + Send + Sync + 'static + AsRef<[[u16; 2]]> + AsMut<[[u16; 2]]> {
    /// The counters and tags of a diagram, which must be one of the game that this type has room for.
    fn from_extras(extras: &Extras) -> Self;

    /// The tags, by [`TagId`](crate::label::TagId). A type without room for any has none.
    #[inline(always)]
    fn tags(&self) -> &[Tag] {
        &[]
    }

    /// The tags, to be changed.
    #[inline(always)]
    fn tags_mut(&mut self) -> &mut [Tag] {
        &mut []
    }
}

impl<const COUNT: usize> Counters for [[u16; 2]; COUNT] {
    fn from_extras(extras: &Extras) -> Self {
        std::array::from_fn(|counter| extras.counters[counter])
    }
}

impl Counters for Vec<[u16; 2]> {
    fn from_extras(extras: &Extras) -> Self {
        extras.counters.clone()
    }
}

/// [`Counters`] with room for tags too, in an array or a `Vec`.
#[derive(Clone, Copy, Debug)]
pub struct Tagged<C, T> {
    counters: C,
    tags: T,
}

impl<C, T> Counters for Tagged<C, T>
where
    C: Counters,
    T: Clone + Send + Sync + 'static + AsRef<[Tag]> + AsMut<[Tag]> + for<'a> TryFrom<&'a [Tag]>,
{
    fn from_extras(extras: &Extras) -> Self {
        let tags = T::try_from(&extras.tags).ok().expect("the diagram has the game's tags");
        Self { counters: C::from_extras(extras), tags }
    }

    #[inline(always)]
    fn tags(&self) -> &[Tag] {
        self.tags.as_ref()
    }

    #[inline(always)]
    fn tags_mut(&mut self) -> &mut [Tag] {
        self.tags.as_mut()
    }
}

impl<C: Counters, T> AsRef<[[u16; 2]]> for Tagged<C, T> {
    #[inline(always)]
    fn as_ref(&self) -> &[[u16; 2]] {
        self.counters.as_ref()
    }
}

impl<C: Counters, T> AsMut<[[u16; 2]]> for Tagged<C, T> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [[u16; 2]] {
        self.counters.as_mut()
    }
}
