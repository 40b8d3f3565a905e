//! Writes down the enemies' transitions, from the events that animation and sound would use.

use std::fmt::{self, Display, Formatter};

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use braingraph::bevy_0_20::{BevyBrain, Mind, Transition};
use enemies::brains::{Boss, Elite, Grunt, Guard, Hero, Villager};

use crate::rules::Began;

/// Rows of time, who, from, to and cause.
#[derive(Resource, Default)]
pub struct Timeline(Vec<[String; 5]>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Timeline>()
        .add_observer(note_transition::<Grunt>)
        .add_observer(note_transition::<Boss>)
        .add_observer(note_transition::<Guard>)
        .add_observer(note_transition::<Elite>)
        .add_observer(note_transition::<Villager>)
        .add_observer(note_ability);
}

fn note_transition<B: BevyBrain>(transition: On<Transition<B>>, mut pen: Pen) {
    let name = |state: Option<B::State>| state.map(|it| it.to_string()).unwrap_or_default();
    let (from, to) = (name(transition.from()), name(transition.to()));
    let cause = transition.cause.label().into();
    pen.write(transition.entity, [from, format!("-> {to}"), cause]);
}

fn note_ability(began: On<Began>, mut pen: Pen) {
    let note = format!("  (uses {:?})", began.ability);
    pen.write(began.entity, [String::new(), String::new(), note]);
}

#[derive(SystemParam)]
struct Pen<'w, 's> {
    timeline: ResMut<'w, Timeline>,
    time: Res<'w, Time>,
    enemies: Query<'w, 's, &'static Name, Without<Mind<Hero>>>,
}

impl Pen<'_, '_> {
    fn write(&mut self, who: Entity, [from, to, cause]: [String; 3]) {
        if let Ok(name) = self.enemies.get(who) {
            let time = format!("{:.2}s", self.time.elapsed_secs_f64());
            self.timeline
                .0
                .push([time, name.to_string(), from, to, cause]);
        }
    }
}

impl Display for Timeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let headings = ["time", "who", "from", "to", "cause"].map(String::from);
        let width = self.0.iter().map(|row| row[1].len()).fold(5, usize::max);
        for [time, who, from, to, cause] in [&headings].into_iter().chain(&self.0) {
            writeln!(f, "{time:>7}  {who:width$}  {from:9}  {to:12}  {cause}")?;
        }
        Ok(())
    }
}
