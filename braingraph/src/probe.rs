//! Reading where a brain is, without knowing its type.

use crate::Brain;
use crate::inspect::View;

/// Reads the active states of any brain.
pub(crate) trait Probe {
    fn innermost_at(&self, hosts: &[usize], region: usize) -> usize;
    fn view(&self) -> View<'_>;
}

impl<B: Brain> Probe for B {
    fn innermost_at(&self, hosts: &[usize], region: usize) -> usize {
        self.innermost_inside(hosts, region)
    }

    fn view(&self) -> View<'_> {
        View::of(self)
    }
}
