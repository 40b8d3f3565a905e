//! The sample game's own `brain!` block, as it is.

use std::time::Duration;

use enemies::brains::{Boss, BossParams};
use enemies::game::Signal;

use super::Body;
use super::workload::Implementation;

impl Implementation for Boss {
    type Params = BossParams;

    #[inline]
    fn tick(&mut self, params: &BossParams, body: &mut Body<'_>, dt: Duration) {
        self.with(params).tick(body, dt);
    }

    #[inline]
    fn signal(&mut self, params: &BossParams, body: &mut Body<'_>, signal: Signal) {
        self.with(params).signal(body, signal);
    }
}
