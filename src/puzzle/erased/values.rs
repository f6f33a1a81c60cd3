//! A state and an action of any game.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A state of an [`AnyPuzzle`](super::AnyPuzzle). It is cheap to clone.
#[derive(derive_more::Debug)]
#[debug("AnyState(..)")]
pub struct AnyState(AssertUnwindSafe<Arc<dyn ErasedState>>);

/// An action of an [`AnyPuzzle`](super::AnyPuzzle). It is cheap to clone.
#[derive(Clone, Debug)]
pub struct AnyAction(Arc<dyn Any + Send + Sync>);

trait ErasedState: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<S: Eq + Hash + Any + Send + Sync> ErasedState for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl AnyState {
    /// Hides the type of `state`.
    pub fn new(state: impl Eq + Hash + Any + Send + Sync) -> Self {
        // A state never changes, so no panic can leave it half changed.
        Self(AssertUnwindSafe(Arc::new(state)))
    }

    /// The state itself, if it is an `S`.
    #[must_use]
    pub fn downcast_ref<S: Any>(&self) -> Option<&S> {
        (&**self.0 as &dyn Any).downcast_ref()
    }

    /// The bytes of its allocation: the state, and two reference counts.
    pub(super) fn boxed_bytes(&self) -> usize {
        size_of_val(&**self.0) + 2 * size_of::<usize>()
    }

    pub(super) fn get<S: Any>(&self) -> &S {
        self.downcast_ref().expect("the state belongs to another game")
    }
}

impl AnyAction {
    pub(super) fn new(action: impl Any + Send + Sync) -> Self {
        Self(Arc::new(action))
    }

    /// The action itself, if it is an `A`.
    #[must_use]
    pub fn downcast_ref<A: Any>(&self) -> Option<&A> {
        self.0.downcast_ref()
    }

    pub(super) fn get<A: Any>(&self) -> &A {
        self.downcast_ref().expect("the action belongs to another game")
    }
}

impl Clone for AnyState {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        (**self.0).equals(&**other.0)
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self.0).hash_into(hasher);
    }
}
