//! Sentences about rules.

use braingraph::graph::Graph;

use crate::{Signal, assert_says, graph};

/// A brain with these rules in `Combat`.
macro_rules! combat {
    ($c:ident; $($rules:tt)*) => {
        graph! { $c;
            initial Combat;
            state Combat {
                initial Chase;
                $($rules)*
                state Chase { after 1s => Grenade; after 2s => Hurt; }
                state Grenade { cooldown 9s; after 1s => Chase; }
                committed state Hurt { after 1s => Flee; after 2s => Dead; }
            }
            state Flee { after 1s => Combat; }
            final state Dead;
        }
    };
}

fn plain() -> &'static Graph {
    combat! { c; }
}

#[test]
fn a_polled_rule_waits_for_a_committed_state() {
    let new = combat! { c; when c.a => Flee; };
    assert_says(
        plain(),
        new,
        &[
            "`Combat` has a new rule, `when c.a => Flee`. It can interrupt `Chase` and `Grenade`. It waits for the committed `Hurt`.",
        ],
    );
    assert_says(
        new,
        plain(),
        &[
            "`Combat` no longer has the rule `when c.a => Flee`. It could interrupt `Chase` and `Grenade`.",
        ],
    );
}

#[test]
fn a_signal_and_the_end_of_the_brain_do_not_wait() {
    assert_says(
        plain(),
        combat! { c; on Signal::Hit => Flee; when c.a => Dead; },
        &[
            "`Combat` has a new rule, `on Signal::Hit => Flee`. It can interrupt `Chase`, `Grenade` and `Hurt`.",
            "`Combat` has a new rule, `when c.a => Dead`. It can interrupt `Chase`, `Grenade` and `Hurt`.",
        ],
    );
}

#[test]
fn a_target_that_holds_or_cools_is_not_interrupted() {
    assert_says(
        plain(),
        combat! { c; when c.a => Chase; on Signal::Hit => Grenade; on Signal::Died => Chase; },
        &[
            "`Combat` has a new rule, `when c.a => Chase`. It can interrupt `Grenade`. It waits for the committed `Hurt`.",
            "`Combat` has a new rule, `on Signal::Hit => Grenade`. It can interrupt `Chase` and `Hurt`.",
            "`Combat` has a new rule, `on Signal::Died => Chase`. It can interrupt `Chase`, `Grenade` and `Hurt`.",
        ],
    );
}

#[test]
fn a_test_of_a_state_narrows_the_list_or_silences_it() {
    let new = combat! { c;
        when c.a && !in Chase => Flee;
        when in Chase => Flee;
        when c.b && ready Grenade => Dead;
        when !in Chase || c.b => Flee;
    };
    assert_says(
        plain(),
        new,
        &[
            "`Combat` has a new rule, `when c.a && !in Chase => Flee`. It can interrupt `Grenade`. It waits for the committed `Hurt`.",
            "`Combat` has a new rule, `when in Chase => Flee`. It can interrupt `Chase`.",
            "`Combat` has a new rule, `when c.b && ready Grenade => Dead`. It can interrupt `Chase` and `Hurt`.",
            "`Combat` has a new rule, `when !in Chase || c.b => Flee`.",
        ],
    );
}

#[test]
fn a_reaction_and_a_rule_behind_its_twin_interrupt_nothing() {
    let new =
        combat! { c; on Signal::Hit => { c.a = true; } when c.a => Flee; when c.a && c.b => Dead; };
    assert_says(
        combat! { c; when c.a => Flee; },
        new,
        &[
            "`Combat` has a new rule, `on Signal::Hit => {…}`.",
            "`Combat` has a new rule, `when c.a && c.b => Dead`.",
        ],
    );
}

#[test]
fn a_transition_in_one_region_leaves_the_others_alone() {
    macro_rules! body {
        ($c:ident; $($rules:tt)*) => {
            graph! { $c; parallel state Body {
                $($rules)*
                state Legs { initial Walk; state Walk { after 1s => Brace; } state Brace { after 1s => Walk; } }
                state Arms;
            } }
        };
    }
    assert_says(
        body! { c; },
        body! { c; when c.a => Brace; },
        &["`Body` has a new rule, `when c.a => Brace`. It can interrupt `Walk`."],
    );
}

#[test]
fn a_new_rule_is_tried_before_those_of_the_same_search() {
    let old =
        graph! { c; state A { on Signal::Hit => A; when c.a => A; state B { when c.b => B; } } };
    let new = graph! { c; state A { when c.b => { c.a = true; } on Signal::Hit => A; when c.a => A; state B { when c.b => B; } } };
    assert_says(
        old,
        new,
        &[
            "`A` has a new rule, `when c.b => {…}`. It is tried before `when c.a => A` and `when c.b => B` in `B`.",
        ],
    );
}

#[test]
fn a_new_order_matters_only_within_one_search() {
    let old = combat! { c; when c.a => Flee; when c.b => Dead; after 1s => Flee; on Signal::Hit => Flee; };
    let new = combat! { c; after 1s => Flee; when c.a => Flee; when c.b => Dead; on Signal::Hit => Flee; };
    assert_says(
        old,
        new,
        &[
            "In `Combat`, `after 1s => Flee` is now tried before `when c.a => Flee` and `when c.b => Dead`.",
        ],
    );
    assert_says(
        new,
        old,
        &[
            "In `Combat`, `after 1s => Flee` is now tried after `when c.a => Flee` and `when c.b => Dead`.",
        ],
    );
    let new = combat! { c; on Signal::Hit => Flee; when c.a => Flee; when c.b => Dead; after 1s => Flee; };
    assert_says(
        old,
        new,
        &[
            "In `Combat`, `on Signal::Hit => Flee` changed its place. That has no effect, since signals and ticks try different rules.",
        ],
    );
}

#[test]
fn an_edited_rule_may_cover_more() {
    let old = combat! { c; when c.a && in Chase => Flee; };
    assert_says(
        old,
        combat! { c; when c.a => Flee; },
        &[
            "In `Combat`, `when c.a && in Chase => Flee` is now `when c.a => Flee`. It can now also interrupt `Grenade`.",
        ],
    );
    assert_says(
        old,
        combat! { c; when c.a && in Chase => Flee { c.b = true; } },
        &["The effect of `when c.a && in Chase => Flee` in `Combat` changed."],
    );
}

#[test]
fn a_moved_rule_covers_more_or_fewer() {
    let inner = graph! { c; initial A; state Z { after 1s => A; }
    state A { initial B; state B { after 5s => Z; when c.a => C; } state C { when c.b => B; } } };
    let outer = graph! { c; initial A; state Z { after 1s => A; }
    state A { initial B; after 5s => Z; state B { when c.a => C; } state C { when c.b => B; } } };
    assert_says(
        inner,
        outer,
        &[
            "The rule `after 5s => Z` moved from `B` to `A`. Its time now counts from the entry of `A`. It can now also interrupt `C`.",
        ],
    );
    assert_says(
        outer,
        inner,
        &[
            "The rule `after 5s => Z` moved from `A` to `B`. Its time now counts from the entry of `B`. It no longer interrupts `C`.",
        ],
    );
}

#[test]
fn only_the_arms_that_changed_are_told() {
    let old =
        graph! { c; best { c.reach => A; 0.5 => B; } state A { after 1s => C; } state B; state C; };
    let new = graph! { c; best { c.reach => A; 0.7 => B; 0.2 => C; } state A { after 1s => C; } state B; state C; };
    assert_says(
        old,
        new,
        &[
            "In the `best` rule of the root, `0.5 => B` is now `0.7 => B` and the arm `0.2 => C` is new.",
        ],
    );
}

#[test]
fn an_arm_of_a_best_rule_is_a_way_in() {
    let old = graph! { c; best { c.reach => A; 0.5 => B; 0.2 => C; } state A; state B; state C; };
    let new = graph! { c; best { c.reach => A; 0.5 => B; } state A; state B; state C; };
    assert_says(
        old,
        new,
        &[
            "In the `best` rule of the root, the arm `0.2 => C` is gone.",
            "`C` can no longer be reached.",
        ],
    );
}

#[test]
fn a_done_rule_is_not_said_to_come_after_a_polled_one() {
    let old = graph! { c; state A { sequence { wait 1s; } done => A; when c.a => A; } };
    let new = graph! { c; state A { sequence { wait 1s; } when c.a => A; done => A; } };
    assert_says(old, new, &["In `A`, `when c.a => A` changed its place."]);
}

#[test]
fn nothing_is_said_of_the_neighbours_of_a_committed_region() {
    let old =
        graph! { c; parallel state P { committed state L { sequence { wait 1s; } } state R; } };
    let new = graph! { c; parallel state P { when c.a => P; committed state L { sequence { wait 1s; } } state R; } };
    assert_says(
        old,
        new,
        &[
            "`P` has a new rule, `when c.a => P`.",
            "`L` now has a way out.",
            "`R` now has a way out.",
        ],
    );
}
