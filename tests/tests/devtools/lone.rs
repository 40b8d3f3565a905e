//! A brain that the game ticks itself.

use braingraph::devtools::ops::{GetAgent, SendSignal, Verdict};
use braingraph::devtools::{Config, Devtools, ErrorCode, LoneView, Tour};

use crate::rig::{Body, DT, Fighter, FighterParams, FighterState, Signal};
use crate::rig::{explain, force, rule, set_param};

#[derive(Default)]
struct Solo {
    brain: Fighter,
    params: FighterParams,
    body: Body,
}

impl Solo {
    fn view(&mut self) -> LoneView<'_, Fighter, Body> {
        LoneView::new("solo", &mut self.brain, &mut self.params, &mut self.body)
    }

    fn show(&mut self) -> impl FnMut(&mut Tour<'_>) {
        |game| game.lone(self.view())
    }

    fn play(&mut self, devtools: &mut Devtools) {
        assert!(devtools.frame(DT, self.show()));
        let call = self.brain.with(&self.params);
        call.observe(&mut devtools.observer("solo"))
            .tick(&mut self.body, DT);
    }
}

fn set_up() -> (Solo, Devtools) {
    (
        Solo::default(),
        Devtools::without_server(&Config::default()),
    )
}

#[test]
fn it_is_forced_explained_and_mended() {
    let (mut solo, mut devtools) = set_up();
    (solo.body.sees, solo.body.distance) = (true, 3.0);
    devtools.ask(force("solo", "Chase"), solo.show()).unwrap();
    solo.play(&mut devtools);
    let why = devtools.ask(explain("solo"), solo.show()).unwrap();
    assert_eq!(
        rule(&why, "when c.sees && c.distance < p.melee").verdict,
        Verdict::False
    );

    devtools
        .ask(set_param("solo", "melee", 4), solo.show())
        .unwrap();
    solo.play(&mut devtools);
    assert_eq!(solo.brain.state(), Some(FighterState::Attack));
}

#[test]
fn it_takes_signals_only_if_the_game_says_how() {
    let (mut solo, mut devtools) = set_up();
    let rest = || SendSignal::new("solo", "Rest");
    let error = devtools.ask(rest(), solo.show()).unwrap_err();
    assert_eq!(error.code, ErrorCode::Unsupported);
    assert!(error.message.contains("`Deserialize`"));

    devtools
        .ask(rest(), |game| game.lone(solo.view().signals::<Signal>()))
        .unwrap();
    assert_eq!(solo.brain.state(), Some(FighterState::Sleep));
}

#[test]
fn a_change_that_no_observer_heard_is_still_shown() {
    let (mut solo, mut devtools) = set_up();
    solo.play(&mut devtools);
    solo.play(&mut devtools);
    solo.brain
        .with(&solo.params)
        .force(&mut solo.body, FighterState::Chase);
    let report = devtools.ask(GetAgent::new("solo"), solo.show()).unwrap();
    let states: Vec<_> = report
        .states
        .iter()
        .map(|it| (&*it.id, it.age_is_exact))
        .collect();
    assert_eq!((states, report.agent.tier), (vec![("Chase", false)], None));
}

#[test]
fn brains_of_one_kind_all_get_a_new_param() {
    let ((mut a, mut devtools), mut b) = (set_up(), Solo::default());
    let show = |game: &mut Tour<'_>| {
        game.lone(a.view().kind("guard"));
        game.lone(LoneView::new("other", &mut b.brain, &mut b.params, &mut b.body).kind("guard"));
    };
    devtools
        .ask(set_param("guard", "forget", "3s"), show)
        .unwrap();
    assert_eq!([a, b].map(|it| it.params.forget.as_secs()), [3, 3]);
}

#[test]
fn a_gate_that_keeps_it_from_starting_is_named() {
    let (mut solo, mut devtools) = set_up();
    solo.body.stunned = true;
    solo.play(&mut devtools);
    let summary = devtools.ask(explain("solo"), solo.show()).unwrap().summary;
    assert!(summary[0].contains("has not started"), "{summary:?}");
    assert!(
        summary[1].contains("suspended by `gate !c.stunned`"),
        "{summary:?}"
    );
}
