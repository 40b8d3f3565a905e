//! The models of variants. Spans have no places here, so the `diagnostics` test covers their errors.

use crate::model::Model;
use crate::{Configuration, Diagnostics, analyse, syntax};

const GUARD: &str = r"
    pub Guard<C: Pawn>(c: &mut C);
    signals Signal;
    commands Cmd;
    params p { range: f32 = 7.0, forget: Duration = 3s, patience: Duration = 8s }

    gate !c.stunned();
    initial Calm;
    on Signal::Died => Dead;

    routine LookAbout(times: u32) { repeat times { run Cmd::Play(Act::LookAbout) else {} } }

    state Calm {
        initial Patrol;
        on Signal::Hit { by } => Combat(by).Alarm;
        on Signal::Noise { at } => Investigate(at);
        when let Some(foe) = c.visible_enemy() for 600ms => Combat(foe).Alarm;

        state Patrol {
            sequence { loop { for stop: Vec2 in c.route() { call GoTo(stop, p.patience) else {} call LookAbout(1); } } }
        }
        state Investigate(at: Vec2) {
            sequence { call GoTo(at, p.patience); call LookAbout(2); }
            done => Patrol;
        }
    }
    state Combat(foe: Entity) {
        let mut last_seen: Vec2 = c.pos();
        initial Chase;
        tick { if let Some(at) = c.seen_at(foe) { last_seen = at; } }
        when c.seen_at(foe).is_none() for p.forget => Investigate(last_seen);
        when c.health() < 0.5 && !in Alarm && !in Grenade => Hurt;

        state Alarm { sequence { run Cmd::Play(Act::Shout); c.call_help(foe); } done => Chase; }
        state Chase {
            sequence { loop { run Cmd::Follow(foe) else {} } }
            when c.can_hit(foe, p.range) => Grenade;
            when c.can_hit(foe, p.range) => Burst;
        }
        state Burst {
            cooldown 2s;
            sequence { race { run Cmd::Strafe; run Cmd::Shoot(foe); } wait 300ms; }
            done => Chase;
        }
        state Grenade {
            cooldown 9s;
            sequence {
                c.telegraph(Some(last_seen));
                defer { c.telegraph(None); }
                run Cmd::Play(Act::WindUp);
                run Cmd::Grenade(last_seen);
            }
            done => Chase;
        }
        committed state Hurt {
            cooldown 12s;
            sequence {
                let cover: Vec2 = run Cmd::FindCover { from: last_seen };
                call GoTo(cover, 4s);
                wait 2s;
            }
            done => Chase;
        }
    }
    final state Dead;

    /// Roars where a guard hides.
    pub variant Elite {
        replace committed state Hurt { cooldown 12s; sequence { run Cmd::Play(Act::Roar); } done => Chase; }
    }
";

/// The base and its variants, which must have no error and no warning.
fn quiet(source: &str) -> Vec<Model> {
    let mut diagnostics = Diagnostics::default();
    let tree = syntax::parse(
        source.parse().unwrap(),
        &mut Configuration::default(),
        &mut diagnostics,
    );
    let models = analyse(tree.unwrap(), &mut diagnostics);
    assert_eq!(diagnostics.into_tokens().to_string(), "");
    models
}

#[test]
fn a_whole_guard_and_its_elite_get_no_warning() {
    let models = quiet(GUARD);
    let last_steps: Vec<_> = models
        .iter()
        .map(|it| &*it.steps.last().unwrap().label)
        .collect();
    assert_eq!(last_steps, ["wait 2s", "run Cmd::Play(Act::Roar)"]);
    let aliases = models.iter().map(|it| {
        it.declarations
            .params
            .as_ref()
            .unwrap()
            .alias_of
            .as_ref()
            .map(ToString::to_string)
    });
    assert_eq!(
        aliases.collect::<Vec<_>>(),
        [None, Some("GuardParams".to_owned())]
    );
}

#[test]
fn extending_adds_variables_and_keeps_an_only_child_initial() {
    let models = quiet(
        "B(c: &mut C); state A(x: u8 = 0) { let y: u8 = x; when a => A; state In; }
         variant V { extend state A(w: u8 = 1) { let z: u8 = y; when b => More; state More; } }",
    );
    let variant = &models[1];
    assert_eq!(
        variant
            .variables_of(1)
            .map(|it| &it.name)
            .collect::<Vec<_>>(),
        ["x", "w", "y", "z"]
    );
    assert_eq!(
        variant
            .rules
            .iter()
            .map(|it| &*it.label)
            .collect::<Vec<_>>(),
        ["when b", "when a"]
    );
    assert_eq!(variant.states[1].initial[0].target.name, "In");
}
