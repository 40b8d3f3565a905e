//! Sentences about states.

use crate::{Signal, assert_says, graph};

#[test]
fn a_state_loses_and_wins_its_way_in() {
    let old = graph! { c; initial A; state A { when c.a => B; } state B { sequence { goto Search; } } state Search { after 1s => A; } };
    let new = graph! { c; initial A; state A { when c.a => A; } state B { sequence { goto Search; } } state Search { after 1s => A; } };
    assert_says(
        old,
        new,
        &[
            "In `A`, `when c.a => B` is now `when c.a => A`.",
            "`B` and `Search` can no longer be reached.",
            "`A` now has no way out.",
        ],
    );
    assert_says(
        new,
        old,
        &[
            "In `A`, `when c.a => A` is now `when c.a => B`.",
            "`B` and `Search` can now be reached.",
            "`A` now has a way out.",
        ],
    );
}

#[test]
fn a_done_rule_needs_its_final_state() {
    let old = graph! { c; initial A; state Z { after 1s => A; }
    state A { initial B; done => Z; state B { when c.a => End; when c.b => A; } final state End; } };
    let new = graph! { c; initial A; state Z { after 1s => A; }
    state A { initial B; done => Z; state B { when c.b => A; } final state End; } };
    assert_says(
        old,
        new,
        &[
            "`B` no longer has the rule `when c.a => End`.",
            "`Z` and `End` can no longer be reached.",
        ],
    );
}

#[test]
fn a_deep_target_enters_the_other_regions_but_skips_initial() {
    macro_rules! body {
        ($c:ident; $($rule:tt)*) => {
            graph! { $c; initial A; on Signal::Hit => A; state A { $($rule)* }
                parallel state P { state L { initial L1; state L1; state L2; } state R { state R1; } } }
        };
    }
    assert_says(
        body! { c; when c.a => P; },
        body! { c; when c.a => L2; },
        &[
            "In `A`, `when c.a => P` is now `when c.a => L2`.",
            "`L1` can no longer be reached.",
            "`L2` can now be reached.",
        ],
    );
}

#[test]
fn a_state_is_left_to_the_rules_around_it() {
    let old = graph! { c; initial A; on Signal::Died => Dead; state A { after 1s => B; } state B { after 1s => A; } final state Dead; };
    let new = graph! { c; initial A; on Signal::Died => Dead; state A { after 1s => B; } state B; final state Dead; };
    assert_says(
        old,
        new,
        &[
            "`B` no longer has the rule `after 1s => A`.",
            "`B` no longer has a way out of its own. Only the root can lead out of it.",
        ],
    );
}

#[test]
fn initial_decides_where_only_some_transitions_land() {
    macro_rules! fight {
        ($c:ident; $($initial:tt)*) => {
            graph! { $c; initial Idle;
                state Idle { when $c.a => Fight; when $c.b => Aim; after 1s => history Fight; sequence { goto Fight; } }
                state Fight { $($initial)* on Signal::Hit => Idle; state Aim { after 1s => Fire; } state Fire { after 2s => Aim; } } }
        };
    }
    let old = fight! { c; initial Aim; };
    assert_says(
        old,
        fight! { c; initial Fire; },
        &[
            "`Fight` now starts in `Fire`, not in `Aim`. That changes where the brain lands after `when c.a => Fight` in `Idle` and a `goto` in `Idle`.",
        ],
    );
    assert_says(
        old,
        fight! { c; initial Fire if c.b; initial Aim; },
        &[
            "The `initial` lines of `Fight` changed. They now name `Fire`. They decide where the brain lands after `when c.a => Fight` in `Idle` and a `goto` in `Idle`.",
        ],
    );
}

#[test]
fn only_polled_transitions_wait_for_a_committed_state() {
    macro_rules! slam {
        ($c:ident; $($kind:tt)*) => {
            graph! { $c; initial Slam;
                when $c.a => Idle; when $c.b => Dead; on Signal::Hit => Idle; after 1s => { $c.a = true; }
                $($kind)* state Slam { after 1s => Idle; } state Idle; final state Dead; }
        };
    }
    let (old, new) = (slam! { c; }, slam! { c; committed });
    assert_says(
        old,
        new,
        &["`Slam` is now committed, so `when c.a => Idle` in the root must wait for it."],
    );
    assert_says(
        new,
        old,
        &["`Slam` is no longer committed, so `when c.a => Idle` in the root can now interrupt it."],
    );
}

#[test]
fn a_new_name_is_one_change() {
    let old = graph! { c; initial A; when c.a && !in B => A; state A { sequence { goto B; } } state B { after 1s => A; } };
    let new = graph! { c; initial A; when c.a && !in Z => A; state A { sequence { goto Z; } } state Z { after 1s => A; } };
    assert_says(old, new, &["`B` is now called `Z`."]);
}

#[test]
fn a_different_state_is_not_taken_for_a_renamed_one() {
    let old = graph! { c; initial A; on Signal::Hit => A; state A { when c.a => B; } state B { after 1s => A; } };
    let new = graph! { c; initial A; on Signal::Hit => A; state A { when c.a => Z; } state Z { after 2s => A; } };
    assert_says(
        old,
        new,
        &[
            "`Z` is a new state in the root. It has `after 2s => A`. It can be interrupted by `on Signal::Hit => A` in the root.",
            "`B` is gone from the root.",
            "In `A`, `when c.a => B` is now `when c.a => Z`.",
        ],
    );
}

#[test]
fn a_new_state_may_lack_a_way_in_or_out() {
    let new = graph! { c; initial A; state A { after 1s => B; } state B; state C { state D; } };
    assert_says(
        graph! { c; initial A; state A { after 1s => A; } },
        new,
        &[
            "`B` is a new state in the root.",
            "`C` is a new state in the root, with `D`. It cannot be reached.",
            "In `A`, `after 1s => A` is now `after 1s => B`.",
            "`A` now has a way out.",
            "`B` has no way out.",
        ],
    );
}

#[test]
fn a_moved_state_comes_under_other_rules() {
    let old = graph! { c; initial A; state A { initial B; when c.a => Z; state B { after 1s => C; } }
    state C { after 2s => B; } state Z { after 3s => A; } };
    let new = graph! { c; initial A; state A { initial B; when c.a => Z; state B { after 1s => C; }
    state C { after 2s => B; } } state Z { after 3s => A; } };
    assert_says(
        old,
        new,
        &["`C` moved from the root to `A`. It can now be interrupted by `when c.a => Z` in `A`."],
    );
    assert_says(
        new,
        old,
        &["`C` moved from `A` to the root. It is no longer interrupted by `when c.a => Z` in `A`."],
    );
}

#[test]
fn a_cooldown_holds_back_the_rules_that_enter() {
    let old = graph! { c; initial A; state A { when c.a => B; } state B { when c.b => B; after 1s => A; } };
    let new = graph! { c; initial A; state A { when c.a => B; } state B { cooldown 3s; when c.b => B; after 1s => A; } };
    assert_says(
        old,
        new,
        &[
            "`B` now has a cooldown of `3s`. After it is left, that holds back `when c.a => B` in `A`.",
        ],
    );
    assert_says(new, old, &["`B` no longer has a cooldown."]);
}

#[test]
fn the_order_of_regions_counts() {
    let old = graph! { c; parallel state P { state L; state R; } };
    assert_says(
        old,
        graph! { c; parallel state P { state R; state L; } },
        &["The regions of `P` now run in the order `R` and `L`."],
    );
}

#[test]
fn a_goto_is_a_way_in_wherever_it_stands() {
    macro_rules! gotos {
        ($c:ident; $($rule:tt)*) => {
            graph! { $c; random 0; initial Idle; on Signal::Hit => Idle; state Idle { $($rule)* }
                routine Try() { fail; }
                state Go { sequence {
                    call Try() else { goto A; }
                    choose { 1 => goto B; 1 if $c.a => { goto C(1); } 1 => wait 1s; }
                    race { wait 1s; { wait until $c.a; goto D(2).E; } }
                    timeout 1s { wait until $c.b; } else { goto F; }
                    let x: u8 = Some(1)? else { goto G; }
                    if $c.a { goto H; } else if x > 0 { goto I; } else { goto J; }
                } }
                state A; state B; state C(n: u8); state D(n: u8) { state E; }
                state F; state G; state H; state I; state J; }
        };
    }
    assert_says(
        gotos! { c; when c.a => Go; },
        gotos! { c; when c.a => Idle; },
        &[
            "In `Idle`, `when c.a => Go` is now `when c.a => Idle`.",
            "`Go`, `A`, `B`, `C`, `D`, `E`, `F` and 4 more can no longer be reached.",
            "`Idle` now has no way out.",
        ],
    );
}
