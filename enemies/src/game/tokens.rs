use serde::{Deserialize, Serialize};

use super::ActorId;

/// Leave to attack, from [`Tokens`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(usize);

/// The two attack tokens that all guards share, so that no more than two attack at once.
///
/// The game never takes one back, not even from the dead. That is up to the brain that took it.
#[derive(Debug, Clone, Default)]
pub struct Tokens([Option<ActorId>; 2]);

impl Tokens {
    /// Whether one is left.
    pub fn has_free(&self) -> bool {
        self.0.contains(&None)
    }

    /// Who holds each token that is out.
    pub fn holders(&self) -> impl Iterator<Item = ActorId> {
        self.0.into_iter().flatten()
    }

    /// Hands one to `holder`, if one is left.
    pub fn take(&mut self, holder: ActorId) -> Option<Token> {
        let free = self.0.iter().position(Option::is_none)?;
        self.0[free] = Some(holder);
        Some(Token(free))
    }

    /// Frees `token`, if `holder` has it.
    pub fn give_back(&mut self, token: Token, holder: ActorId) {
        if let Some(slot) = self.0.get_mut(token.0) {
            slot.take_if(|held_by| *held_by == holder);
        }
    }
}
