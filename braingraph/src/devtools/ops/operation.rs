//! What every operation can do.

use crate::devtools::error::Result;
use crate::devtools::live::Wait;
use crate::devtools::session::Session;

/// A question or an order for a game. Only the types of this module are operations.
pub trait Operation: Send + Sync + Sized + 'static {
    /// What it gives.
    type Answer: Send + 'static;

    /// Does what must come before any waiting.
    #[doc(hidden)]
    fn begin(&self, _: &mut Session<'_>) -> Result<Wait> {
        Ok(Wait::NONE)
    }

    #[doc(hidden)]
    fn answer(self, session: &mut Session<'_>) -> Result<Self::Answer>;
}
