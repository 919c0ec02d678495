//! The words `mover` and `victim`, which stand for kinds. A rule is read anew for each kind that they can be.

use qigen_runtime::Kind;

use super::{Context, Resolved, Resolver, Site};
use crate::Span;
use crate::model::{Effect, KindSet};

/// What the words stand for in the rule in hand, and whether it has used them.
#[derive(Default)]
pub(super) struct Roles {
    /// The kind whose rule is being read. `None` outside the pieces' rules.
    mover: Option<Kind>,
    pub has_read_mover: bool,
    /// The kind that the move has taken. Only an effect of a piece's rule has one.
    victim: Option<Kind>,
    has_read_victim: bool,
}

impl Roles {
    pub fn of_mover(kind: Kind) -> Self {
        Self { mover: Some(kind), ..Self::default() }
    }

    pub fn is_in_a_piece(&self) -> bool {
        self.mover.is_some()
    }
}

impl Resolver<'_> {
    /// The kind that `mover` stands for. In a definition on its own, it may be any.
    pub(super) fn mover(&mut self, span: Span, cx: Context) -> Resolved<KindSet> {
        self.roles.has_read_mover = true;
        match self.roles.mover {
            Some(kind) => Ok(KindSet::single(kind)),
            None if cx.site == Site::Anywhere => Ok(self.scope.all_kinds),
            None => {
                let help = "it belongs in a piece's rule; after a move, `pawn on target` asks what has moved";
                self.fail("misplaced", span, "`mover` is the kind of a rule's piece, and there is none here", help)
            }
        }
    }

    /// The kind that `victim` stands for. In a definition on its own, it may be any.
    pub(super) fn victim(&mut self, span: Span, cx: Context) -> Resolved<KindSet> {
        self.roles.has_read_victim = true;
        match self.roles.victim {
            Some(kind) => Ok(KindSet::single(kind)),
            None if cx.site == Site::Anywhere => Ok(self.scope.all_kinds),
            None => {
                let help =
                    "it belongs in an effect of a piece's rule; before the move, `to enemy queen` asks what is taken";
                let message = "`victim` is the kind that a move has taken, which is not known here";
                self.fail("misplaced", span, message, help)
            }
        }
    }

    /// Reads an effect of a piece's rule: once, or if it speaks of the victim, once for each kind. `read` gives `None`
    /// for a victim that the effect is not about. Victims for which it reads alike share a case.
    pub(super) fn for_each_victim(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Resolved<Option<Effect>>,
    ) -> Resolved<Effect> {
        let mut cases: Vec<(KindSet, Effect)> = Vec::new();
        for kind in self.scope.all_kinds.iter() {
            self.roles.victim = Some(kind);
            self.roles.has_read_victim = false;
            let effect = read(self);
            self.roles.victim = None;
            let Some(effect) = effect? else { continue };
            if !self.roles.has_read_victim {
                return Ok(effect);
            }
            match cases.iter_mut().find(|(_, known)| *known == effect) {
                Some((kinds, _)) => *kinds = *kinds | KindSet::single(kind),
                None => cases.push((KindSet::single(kind), effect)),
            }
        }
        Ok(Effect::ByVictim(cases))
    }
}
