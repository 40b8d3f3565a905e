//! The part of [`Brain`] that can be `dyn`.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt::Debug;
use core::time::Duration;

use crate::Brain;
use crate::graph::{Graph, State};
use crate::record::Record;

pub(crate) trait AnyBrain: Any + Debug + Send + Sync {
    fn graph(&self) -> &'static Graph;
    fn is_active(&self, state: &State) -> bool;
    fn has_active(&self, state: &dyn Any) -> bool;
    fn has_finished(&self) -> bool;
    fn might_be_idle(&self) -> bool;
    fn memory(&self) -> &dyn Record;
    fn memory_mut(&mut self) -> &mut dyn Record;
    fn duplicate(&self) -> Box<dyn AnyBrain>;
    /// Moves its clocks on by time in which it was idle.
    fn pass(&mut self, nanos: u64);
    #[cfg(feature = "recording")]
    fn probe(&self) -> &dyn crate::probe::Probe;
    #[cfg(feature = "serde")]
    fn editable(&mut self) -> Option<&mut dyn crate::save::Editable>;
}

impl<B: Brain + Send + Sync> AnyBrain for B {
    fn graph(&self) -> &'static Graph {
        B::GRAPH
    }

    fn is_active(&self, state: &State) -> bool {
        crate::brain::is_active(self, state)
    }

    #[inline]
    fn has_active(&self, state: &dyn Any) -> bool {
        state.downcast_ref().is_some_and(|&state| self.is_in(state))
    }

    #[inline]
    fn has_finished(&self) -> bool {
        self.is_finished()
    }

    fn might_be_idle(&self) -> bool {
        self.may_be_idle()
    }

    fn memory(&self) -> &dyn Record {
        self.blackboard()
    }

    fn memory_mut(&mut self) -> &mut dyn Record {
        self.blackboard_mut()
    }

    fn duplicate(&self) -> Box<dyn AnyBrain> {
        Box::new(self.clone())
    }

    fn pass(&mut self, nanos: u64) {
        if nanos > 0 {
            self.__instance_mut().pass(Duration::from_nanos(nanos));
        }
    }

    #[cfg(feature = "recording")]
    fn probe(&self) -> &dyn crate::probe::Probe {
        self
    }

    #[cfg(feature = "serde")]
    fn editable(&mut self) -> Option<&mut dyn crate::save::Editable> {
        self.__editable()
    }
}
