use super::Effect;

/// What an attack does to the body that it meets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blow {
    /// The health that it takes.
    pub damage: f32,
    /// The poise that it takes.
    pub force: f32,
    /// What happens if that breaks the body's poise.
    pub impact: Impact,
    /// What it leaves behind.
    pub effect: Option<Effect>,
    /// Whether a parry turns it.
    pub parryable: bool,
}

/// How a blow that breaks poise takes control away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Impact {
    /// A short flinch.
    Light,
    /// A long stagger.
    Heavy,
    /// Into the air, until the body lands.
    Launch,
}

impl Blow {
    /// A blow that can be parried and leaves no effect.
    pub const fn new(damage: f32, force: f32, impact: Impact) -> Self {
        Self {
            damage,
            force,
            impact,
            effect: None,
            parryable: true,
        }
    }

    /// The same, but no parry turns it.
    #[must_use]
    pub const fn unstoppable(mut self) -> Self {
        self.parryable = false;
        self
    }

    /// The same, but it leaves `effect` behind.
    #[must_use]
    pub const fn leaving(mut self, effect: Effect) -> Self {
        self.effect = Some(effect);
        self
    }
}
