//! Letting time pass in a brain whose ticks would have done nothing else.

use core::time::Duration;

use super::Instance;
use super::layout::{Layout, Point, Role};
use crate::graph::{Graph, StateKind};

impl dyn Instance + '_ {
    /// Moves its clocks as ticks of `time` in all would. No timer may run out in that time.
    pub(crate) fn pass(&mut self, time: Duration) {
        self.__cool(time);
        self.pass_in_region(0, time);
    }

    fn pass_in_region(&mut self, region: usize, time: Duration) {
        let layout = self.__layout();
        let graph = layout.graph;
        let leaf = &graph.states[layout.point(self.__place(region)).0];
        if leaf.index == Graph::ROOT || leaf.is_final() && leaf.parent == Some(Graph::ROOT) {
            return;
        }
        let path = core::iter::once(leaf).chain(graph.ancestors(leaf));
        for state in path.take_while(|state| state.region == region) {
            if let Some(age) = layout.slot(Role::Age(state.index)) {
                self.__clocks_mut()[age].advance(time);
            }
        }
        match leaf.kind {
            StateKind::Parallel => {
                for child in graph.children(leaf) {
                    self.pass_in_region(child.region, time);
                }
            }
            StateKind::Embed(_) => {
                if let Some(guest) = self.__guest_mut(leaf.index) {
                    guest.pass(time);
                }
            }
            StateKind::Sequence(_) => self.pass_in_thread(leaf.index, time),
            StateKind::Plain | StateKind::Composite | StateKind::Final => {}
        }
    }

    fn pass_in_thread(&mut self, thread: usize, time: Duration) {
        let layout = self.__layout();
        let clock = match self.point(thread) {
            Some(Point::Waiting(_)) => layout.slot(Role::Wait(thread)),
            Some(Point::Forked(site)) => {
                for branch in layout.branches(site) {
                    self.pass_in_thread(branch, time);
                }
                layout.slot(Role::Timeout(site))
            }
            Some(Point::Calling(site)) => {
                if let Some(routine) = self.__guest_mut(layout.guest_at(site)) {
                    routine.pass_in_thread(Layout::ROUTINE, time);
                }
                None
            }
            _ => None,
        };
        if let Some(clock) = clock {
            self.__clocks_mut()[clock].count_down(time);
        }
    }
}
