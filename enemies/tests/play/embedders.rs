//! The two enemies that embed Perception, each with its own params.

use enemies::brains::{Ambusher, Hound, HoundState};
use enemies::game::{Ability, Impact, Kind, News, Pose};

use crate::rig::{FAR, HERO, POST, Solo, breaking, wounding};

#[test]
fn the_ambusher_hides_gapes_chases_by_contact_and_then_patrols() {
    let mut solo = Solo::<Ambusher>::new(Kind::Ambusher, FAR);
    solo.run(1000);
    assert_eq!(solo.actor().pose, Pose::Disguised);
    assert!(solo.actor().motion.is_at_home());
    assert!(
        solo.world.target_of(HERO).is_none(),
        "the disguise must fool the hero"
    );

    solo.place_hero(5.0);
    solo.run(1000);
    assert_eq!(solo.actor().pose, Pose::Gaping);

    solo.place_hero(2.9);
    solo.run_until(|solo| solo.world[HERO].body.health() < 1.0);
    assert!(solo.world[solo.enemy].distance_to(&solo.world[HERO]) <= 1.0);
    assert_eq!(solo.abilities(), [Ability::Chomp]);

    solo.place_hero(FAR);
    solo.run_until(|solo| solo.world[solo.enemy].motion.position.x < POST - 1.0);
    assert_eq!(solo.actor().pose, Pose::Plain);
    let path = [
        "Disguised",
        "Revealed/Alert",
        "Revealed/Chase",
        "Revealed/Patrol",
    ];
    assert_eq!(solo.path(), path);
}

#[test]
fn a_blow_ends_the_disguise() {
    let mut solo = Solo::<Ambusher>::new(Kind::Ambusher, FAR);
    solo.step();
    solo.hit(wounding(1.0));
    assert_eq!(solo.path(), ["Disguised", "Revealed/Patrol"]);
    assert_eq!(solo.actor().pose, Pose::Plain);
}

#[test]
fn the_hound_idles_pounces_without_warning_and_idles_again() {
    let mut solo = Solo::<Hound>::new(Kind::Hound, FAR);
    for gap in [FAR, 6.5, 5.0, 6.5] {
        solo.place_hero(gap);
        solo.run(100);
    }
    assert_eq!(solo.path(), ["Guard/Idle", "Guard/Chase", "Guard/Idle"]);
    assert_eq!(solo.abilities(), [Ability::Pounce]);
    assert!(solo.log.has(Kind::Hound, News::Cancelled(Ability::Pounce)));
}

#[test]
fn the_hound_bolts_only_when_badly_hurt_and_its_perception_begins_anew() {
    let mut solo = Solo::<Hound>::new(Kind::Hound, 5.0);
    solo.run(800);
    solo.hit(breaking(Impact::Heavy));
    assert!(solo.brain.is_in(HoundState::Guard) && !solo.actor().motion.is_at_home());

    solo.hit(wounding(35.0));
    solo.hit(breaking(Impact::Heavy));
    solo.place_hero(FAR);
    solo.run_to(HoundState::Guard);
    assert!(solo.actor().motion.is_at_home());
    assert_eq!(solo.path(), ["Guard/Chase", "Bolt", "Guard/Idle"]);
}
