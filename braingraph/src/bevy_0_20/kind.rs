//! The component that says which kind an agent is of.

use alloc::sync::Arc;
use core::fmt::{self, Debug};
use core::marker::PhantomData;

use bevy_ecs::prelude::*;

use super::{BevyBrain, Mind};

/// Marks an agent of a further [`kind`](super::BrainPlugin::kind) of the brain `B`.
///
/// It comes with [`insert_brain`](super::BrainCommands::insert_brain), and goes when the [`Mind`] is
/// removed. An agent without one is of the kind that has the brain's own id.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use braingraph::prelude::*;
/// # brain! { Guard(c: &mut ()); state Watch { after 1s => Watch; } }
/// use braingraph::bevy_0_20::{BrainCommands, BrainKind, Mind};
///
/// fn save(mind: &Mind<Guard>, kind: Option<&BrainKind<Guard>>) -> (String, Guard) {
///     (kind.map_or(Guard::GRAPH.id, BrainKind::id).into(), Guard::clone(mind))
/// }
///
/// fn load(mut commands: Commands, (kind, brain): (String, Guard)) {
///     commands.spawn_empty().insert_brain(kind).insert(Mind::from(brain));
/// }
/// ```
#[derive(Component, Clone)]
#[component(immutable)]
pub struct BrainKind<B: BevyBrain> {
    pub(super) id: Arc<str>,
    /// Its place in [`KindParams`](super::KindParams). The brain's own kind has none.
    pub(super) index: Option<usize>,
    pub(super) brain: PhantomData<B>,
}

impl<B: BevyBrain> BrainKind<B> {
    /// The id that the kind is registered under.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The mind and the kind change at once, so that neither the old brain nor the new one ever
    /// runs with the other's params.
    pub(super) fn insert(entity: &mut EntityWorldMut<'_>, id: Arc<str>, index: Option<usize>) {
        if index.is_none() && !entity.contains::<Self>() {
            entity.insert(Mind::<B>::new());
            return;
        }
        let brain = PhantomData;
        entity.insert((Mind::<B>::new(), Self { id, index, brain }));
        // An `exit` or an observer may have despawned it, or given it yet another kind.
        if !entity.is_despawned() && entity.get::<Self>().is_some_and(|it| it.index.is_none()) {
            entity.remove::<Self>();
        }
    }
}

impl<B: BevyBrain> Debug for BrainKind<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BrainKind").field(&self.id).finish()
    }
}
