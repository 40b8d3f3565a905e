use super::{Ability, Pose, Signal};

/// Something that happened to an actor, for its brain or for whoever shows the game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum News {
    /// Its brain is to be told.
    Signal(Signal),
    /// It began an ability.
    Began(Ability),
    /// Its brain cancelled an ability that was running.
    Cancelled(Ability),
    /// It took a pose.
    Posed(Pose),
    /// It became invulnerable, or ceased to be.
    Invulnerable(bool),
    /// Its weak point opened or closed.
    WeakPoint(bool),
    /// It called the guards nearby.
    CalledForHelp,
    /// It took an attack token, or gave one back.
    HasToken(bool),
    /// A warning at set-up: its vision zone lies inside its chase zone, and so acts like none.
    UselessVision,
}
