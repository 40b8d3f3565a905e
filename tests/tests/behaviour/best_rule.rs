//! The `best` rule.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Villager(c: &mut Game);
    signals Name;
    params p { eat: f32 = 1.0, nap: f32 = 2.0 }
    on "pray" => Pray;
    when c.is("fire") => Flee;
    best margin c.read("margin", 0.5) {
        c.read("eat", p.eat) if !c.is("full") => Eat(c.read("dish", 7));
        c.read("nap", p.nap) if !c.is("awake") => Nap;
    }
    when c.ask("bored") => Roam;
    state Eat(dish: u8) { enter { c.say(dish); } }
    state Nap { cooldown 20ms; }
    state Flee;
    state Roam;
    committed state Pray;
}

#[test]
fn it_picks_at_entry_where_there_is_no_initial() {
    assert_eq!(Rig::<Villager>::new().start(), "eat? nap? +Nap");
}

#[test]
fn the_first_arm_stands_in_at_entry() {
    assert_eq!(
        Rig::<Villager>::new().set("full").set("awake").start(),
        "dish? +Eat 7"
    );
}

#[test]
fn an_active_pick_holds_until_another_beats_it_by_the_margin() {
    let mut rig = Rig::<Villager>::running();
    rig.params.eat = 2.4;
    assert_eq!(rig.set("bored").tick(10), "eat? nap? margin?");
    rig.params.eat = 2.6;
    assert_eq!(rig.tick(10), "eat? nap? margin? dish? -Nap +Eat 7");
}

#[test]
fn a_tie_goes_to_the_first_arm_and_nan_never_wins() {
    let mut rig = Rig::<Villager>::new();
    rig.params.eat = 2.0;
    assert_eq!(rig.start(), "eat? nap? dish? +Eat 7");
    rig.params.eat = f32::NAN;
    assert_eq!(rig.tick(10), "eat? margin? nap? -Eat +Nap");
}

#[test]
fn an_arm_whose_target_is_cooling_is_not_read() {
    let mut rig = Rig::<Villager>::running();
    assert_eq!(rig.set("awake").tick(10), "eat? dish? -Nap +Eat 7");
    assert_eq!(
        rig.clear("awake").ticks(10),
        ["eat? margin?", "eat? margin? nap? -Eat +Nap"]
    );
}

#[test]
fn with_no_arm_eligible_later_rules_are_tried() {
    let mut rig = Rig::<Villager>::running();
    assert_eq!(
        rig.set("full").set("awake").set("bored").tick(10),
        "bored? -Nap +Roam"
    );
}

#[test]
fn it_yields_to_a_rule_that_holds_and_to_a_committed_state() {
    let mut rig = Rig::<Villager>::running();
    assert_eq!(rig.set("fire").ticks(10), ["-Nap +Flee", ""]);
    assert_eq!(rig.clear("fire").signal("pray"), "-Flee +Pray");
    assert_eq!(rig.tick(10), "");
}

#[test]
fn initial_decides_where_there_is_one_and_an_arm_may_lead_further_in() {
    brain! {
        Test(c: &mut Game);
        initial Idle;
        best { c.read("dig", 1.0) => Work(3).Dig; }
        state Idle;
        state Work(site: u8) { initial Walk; state Walk; state Dig { enter { c.say(site); } } }
    }
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.start(), "+Idle");
    assert_eq!(rig.ticks(10), ["dig? -Idle +Work +Dig 3", "dig?"]);
}
