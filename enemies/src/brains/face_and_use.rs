use braingraph::prelude::*;

use crate::capabilities::Mover;
use crate::game::Ability;

routine! {
    /// Turns to the target and uses an ability on it. Fails if the ability does.
    #[brain(serde)]
    pub FaceAndUse<C: Mover>(c: &mut C, ability: Ability);

    commands Ability;
    sequence { c.face_target(); run ability; }
}
