//! Finding agents and brains, and what wrong names get.

use braingraph::devtools::ops::{ExportMermaid, GetChart, GetScene, ListAgents};
use braingraph::devtools::{Bounds, ErrorCode};

use crate::rig::{Dozer, FIRST, Fighter, Rig, explain, force, set_param};

fn ids(rig: &mut Rig, list: ListAgents) -> Vec<String> {
    rig.ask(list).agents.into_iter().map(|it| it.id).collect()
}

#[test]
fn pages_cover_every_agent_once() {
    let mut rig = Rig::new(120);
    let (mut seen, mut offset) = (Vec::new(), Some(0));
    while let Some(skipped) = offset {
        let page = rig.ask(ListAgents::new().offset(skipped));
        assert!(page.agents.len() <= 50);
        seen.extend(page.agents.into_iter().map(|it| it.id));
        offset = page.next_offset;
    }
    assert_eq!(
        seen,
        (0..120).map(|slot| format!("{slot}v1")).collect::<Vec<_>>()
    );

    let far = ListAgents::new().offset(usize::MAX);
    assert_eq!(rig.ask(far).next_offset, None);
    let huge = ListAgents::new().limit(501);
    assert_eq!(rig.try_ask(huge).unwrap_err().code, ErrorCode::Invalid);
}

#[test]
fn filters_narrow_the_list_and_counts_reach_into_embedded_brains() {
    let mut rig = Rig::new(2);
    rig.spawn("statue");
    rig.run(1);
    rig.force("Sleep");
    let all = ListAgents::default;
    let search = |text: &str| all().search(text);
    assert_eq!(ids(&mut rig, all().kind("statue")), ["2v1"]);
    assert_eq!(ids(&mut rig, search("LIGHT")), [FIRST]);
    assert_eq!(ids(&mut rig, search("fighter 1")), ["1v1"]);
    assert_eq!(ids(&mut rig, search(" light  FIGHTER ")), [FIRST]);
    assert!(ids(&mut rig, search("light statue")).is_empty());

    let list = rig.ask(all().state("Sleep/Light"));
    assert_eq!((list.total, list.matched), (3, 1));
    let counts: Vec<_> = list.counts[0]
        .states
        .iter()
        .map(|it| (&*it.state, it.agents))
        .collect();
    assert_eq!(counts, [("Idle", 1), ("Sleep", 1), ("Sleep/Light", 1)]);
}

#[test]
fn an_agent_goes_by_its_name_too_and_is_still_known_after_it_despawns() {
    let mut rig = Rig::new(2);
    assert_eq!(rig.ask(explain("fighter 0")).agent, FIRST);
    let first = rig.game.crowd.agents().next().unwrap().id();
    rig.game
        .crowd
        .with(&mut rig.game.bodies)
        .despawn(first)
        .unwrap();
    assert_eq!(rig.spawn("fighter"), "0v2");
    let last = rig.ask(explain("fighter 0"));
    assert_eq!(
        (&*last.agent, &last.summary[0][..12]),
        (FIRST, "It despawned")
    );
    assert_eq!(ids(&mut rig, ListAgents::new()), ["0v2", "1v1"]);
    assert_eq!(
        ids(&mut rig, ListAgents::new().despawned(true)),
        ["0v2", "1v1", FIRST]
    );
    assert_eq!(
        rig.try_ask(explain("7v1")).unwrap_err().code,
        ErrorCode::NotFound
    );
}

#[test]
fn a_wrong_name_gets_the_nearest_right_one() {
    let mut rig = Rig::new(1);
    let in_state = ListAgents::new().state("Slep/Light");
    for (error, nearest) in [
        (rig.try_ask(explain("figter 0")).unwrap_err(), "fighter 0"),
        (rig.try_ask(force(FIRST, "chse")).unwrap_err(), "Chase"),
        (rig.try_ask(in_state).unwrap_err(), "Sleep/Light"),
        (
            rig.try_ask(set_param("captian", "melee", 1)).unwrap_err(),
            "captain",
        ),
        (
            rig.try_ask(set_param("captain", "mele", 1)).unwrap_err(),
            "melee",
        ),
        (
            rig.try_ask(set_param("captain", "dozer.dep", true))
                .unwrap_err(),
            "deep",
        ),
        (
            rig.try_ask(ExportMermaid::new("Dozr")).unwrap_err(),
            "Dozer",
        ),
    ] {
        assert_eq!(error.nearest.as_deref(), Some(nearest), "{error}");
        assert!(
            error
                .message
                .contains(&format!("did you mean `{nearest}`?"))
        );
    }
    let error = rig.try_ask(set_param("zzz", "melee", 1)).unwrap_err();
    assert!(
        error
            .message
            .ends_with("there are `fighter`, `captain`, `statue`")
    );
}

#[test]
fn a_brain_is_drawn_by_its_name_its_id_or_a_kind() {
    let mut rig = Rig::new(0);
    let (fighter, dozer) = (Fighter::GRAPH, Dozer::GRAPH);
    for (name, graph) in [
        ("Fighter", fighter),
        ("fighter/v1", fighter),
        ("captain", fighter),
        ("Dozer", dozer),
    ] {
        let diagram = rig.ask(ExportMermaid::new(name));
        assert_eq!(diagram.mermaid, graph.mermaid().expanded().to_string());
    }
}

#[test]
fn a_chart_holds_embedded_brains_and_indents_steps() {
    let root = Rig::new(0).ask(GetChart::new("Fighter")).root;
    let child = |name| root.children.iter().find(|it| it.name == name).unwrap();
    let guest = &child("Sleep").children[0];
    assert_eq!((&*guest.id, guest.name), ("Sleep/", "Dozer"));
    assert_eq!(
        guest.children[0].rules[0].target.as_deref(),
        Some("Sleep/Deep")
    );
    let steps = child("Pick").steps.iter().map(|it| (it.depth, it.label));
    assert_eq!(
        steps.take(3).collect::<Vec<_>>(),
        [
            (0, "loop"),
            (1, "choose no_repeat"),
            (2, "1 if c.sees && c.hurt")
        ]
    );
}

#[test]
fn a_scene_is_bounded_and_fits_its_shapes() {
    let mut rig = Rig::new(2100);
    rig.body().distance = f32::NAN;
    let scene = rig.ask(GetScene::default());
    assert_eq!((scene.shapes.len(), scene.truncated), (2000, true));
    assert_eq!(scene.shapes[0].agent.as_deref(), Some("1v1"));
    assert_eq!(
        scene.bounds,
        Some(Bounds {
            x: 4.0,
            y: -1.0,
            width: 2.0,
            height: 2.0
        })
    );
}
