//! Coverage of states and rules.

use std::time::Duration;

use braingraph::coverage::{Coverage, Tally};
use braingraph::prelude::*;

use crate::brains::{Lookout, Signal, Twins, TwinsParams, World};
use crate::{assert_has_line, lines};

const FIRST_LINE: u32 = line!();
brain! {
    Sentry(c: &mut World);
    signals Signal;
    initial Post;
    on Signal::Died => Dead;
    on Signal::Calm => { c.facts.clear(); }
    when c.is("home") => Post;
    state Post { when c.is("noise") => Look; }
    state Look { sequence { wait 1s; goto Post; } }
    final state Dead;
}

/// Ticks a new brain once for each list of facts, a second apart.
pub fn play<B: Think<World>>(coverage: &mut Coverage, ticks: &[&[&'static str]]) -> B {
    let (mut brain, params) = (B::default(), B::Params::default());
    for facts in ticks {
        let mut world = World {
            facts: facts.to_vec(),
        };
        brain
            .with(&params)
            .observe(coverage)
            .tick(&mut world, Duration::from_secs(1));
    }
    brain
}

/// Each state's name, or rule's label, with its count.
fn counts(coverage: &Coverage) -> Vec<(&'static str, u64)> {
    let items = coverage.items();
    items
        .map(|item| {
            (
                item.rule.map_or(item.state.name, |rule| rule.label),
                item.count,
            )
        })
        .collect()
}

#[test]
fn entries_and_firings_are_counted() {
    let mut coverage = Coverage::new(Sentry::GRAPH).without_steps();
    let mut sentry: Sentry = play(&mut coverage, &[&["noise"], &[], &["noise"]]);
    sentry
        .observe(&mut coverage)
        .signal(&mut World::default(), Signal::Calm);

    assert_eq!(
        counts(&coverage),
        [
            ("on Signal::Died", 0),
            ("on Signal::Calm", 1),
            (r#"when c.is("home")"#, 0),
            ("Post", 2),
            (r#"when c.is("noise")"#, 2),
            ("Look", 2),
            ("Dead", 0),
        ]
    );
    assert_eq!(
        coverage.states(),
        Tally {
            reached: 2,
            total: 3
        }
    );
    assert_eq!(
        coverage.rules(),
        Tally {
            reached: 2,
            total: 4
        }
    );
    assert!(!coverage.is_complete());
}

#[test]
fn holding_and_forcing_fire_no_rule() {
    let mut coverage = Coverage::new(Sentry::GRAPH).without_steps();
    let mut sentry: Sentry = play(&mut coverage, &[&["home"], &["home"]]);
    sentry
        .observe(&mut coverage)
        .force(&mut World::default(), SentryState::Dead);
    assert_eq!(
        (coverage.states().reached, coverage.rules().reached),
        (2, 0)
    );
}

#[test]
fn the_rest_is_listed_with_its_source_lines() {
    let mut coverage = Coverage::new(Sentry::GRAPH).without_steps();
    play::<Sentry>(&mut coverage, &[&["noise"], &["home"]]);

    let at = |offset| format!("missed {}:{}:", file!(), FIRST_LINE + offset);
    assert_eq!(
        lines(&coverage),
        [
            "Sentry: reached 2 of 3 states and 2 of 4 rules".into(),
            at(5) + " in Sentry, on Signal::Died => Dead",
            at(6) + " in Sentry, on Signal::Calm => {…}",
            at(10) + " state Dead",
        ]
    );
}

#[test]
fn the_rest_is_shaded() {
    let mut coverage = Coverage::new(Sentry::GRAPH).without_steps();
    play::<Sentry>(&mut coverage, &[&["noise"], &["home"]]);
    insta::assert_snapshot!(format!("{}\n{}", coverage.mermaid(), coverage.dot()));
}

#[test]
fn runs_add_up_to_complete_coverage_and_the_plain_diagram() {
    let [mut first, mut second] =
        [Sentry::GRAPH; 2].map(|graph| Coverage::new(graph).without_steps());
    play::<Sentry>(&mut first, &[&["noise"], &["home"]]);
    let mut sentry = Sentry::new();
    for signal in [Signal::Calm, Signal::Died] {
        sentry
            .observe(&mut second)
            .signal(&mut World::default(), signal);
    }

    first.merge(&second);
    assert!(first.is_complete(), "{first}");
    assert!(counts(&first).contains(&("Post", 3)));
    assert_eq!(lines(&first.mermaid()), lines(&Sentry::GRAPH.mermaid()));
}

#[test]
fn an_embedded_brain_is_counted_once_for_all_its_hosts() {
    let mut coverage = Coverage::new(Twins::GRAPH);
    play::<Twins>(&mut coverage, &[&["bored"], &["noise"]]);

    let counts = counts(&coverage);
    assert!(
        counts.contains(&("Night", 1)) && counts.contains(&("Watch", 2)),
        "{counts:?}"
    );
    assert_eq!(
        coverage.states(),
        Tally {
            reached: 5,
            total: 5
        }
    );
    let missed: Vec<_> = coverage
        .missed()
        .map(|item| (item.graph.name, item.state.name))
        .collect();
    assert_eq!(missed, [("Twins", "Night"), ("Lookout", "Peer")]);
    assert_has_line(
        &coverage.mermaid(),
        r#"state "✗ after p.patience => Watch" as Day.Peer"#,
    );
}

#[test]
fn an_embedded_brain_can_be_covered_alone_through_its_host() {
    let mut coverage = Coverage::new(Lookout::GRAPH);
    play::<Twins>(&mut coverage, &[&["noise"]]);
    assert_eq!(
        coverage.states(),
        Tally {
            reached: 2,
            total: 3
        }
    );
}

#[test]
fn another_brain_is_ignored_even_if_it_is_written_alike() {
    macro_rules! alike {
        ($module:ident) => {
            mod $module {
                braingraph::brain! { pub Alike(c: &mut super::World); state A { after 1s => A; } }
            }
        };
    }
    alike!(one);
    alike!(other);

    let mut coverage = Coverage::new(one::Alike::GRAPH);
    play::<other::Alike>(&mut coverage, &[&[]]);
    assert_eq!(coverage.states().reached, 0);
    play::<one::Alike>(&mut coverage, &[&[]]);
    assert_eq!(coverage.states().reached, 1);
}

#[test]
fn observing_allocates_nothing() {
    let mut coverage = Coverage::new(Twins::GRAPH);
    let (mut twins, params) = (Twins::new(), TwinsParams::default());
    let mut world = World {
        facts: vec!["noise"],
    };
    let allocations = allocation_counter::measure(|| {
        twins
            .with(&params)
            .observe(&mut coverage)
            .tick(&mut world, Duration::ZERO);
    });
    assert_eq!((allocations.count_total, coverage.rules().reached), (0, 1));
}
