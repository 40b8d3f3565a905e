//! Reading where a brain is, without knowing its type.

use crate::Brain;

/// Reads the active states of any brain.
pub(crate) trait Probe {
    fn innermost_at(&self, hosts: &[usize], region: usize) -> usize;
}

impl<B: Brain> Probe for B {
    fn innermost_at(&self, hosts: &[usize], region: usize) -> usize {
        self.innermost_inside(hosts, region)
    }
}
