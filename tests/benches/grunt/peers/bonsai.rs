//! The grunt in bonsai-bt: a behaviour tree for each agent, with signals kept on its blackboard.
//!
//! Every composite resumes its running child, which is cheaper than walking the tree anew. A tree
//! runs on until a leaf is `Running`, and this grunt decides once a frame. So a leaf that decides
//! uses up the frame's time, and the leaves after it decide nothing.

use std::time::Duration;

use bonsai_bt::Behavior::{self, Action as Do, Select, Timeout, Wait, WaitForever, While};
use bonsai_bt::{ActionArgs, BT, Event, Failure, RUNNING, Status, Success, UpdateArgs};

use crate::by_hand::Params;
use crate::workload::{Action, Body, Implementation, Signal};

#[derive(Clone, Copy)]
enum Leaf {
    /// Succeeds on noticing the player, and fails if there is no search.
    Search,
    /// Succeeds on noticing the player.
    Patrol,
    /// Succeeds on losing the player, and fails on low health.
    Engage,
    Chase,
    Slash,
    /// Waits for a frame that has all its time left.
    Resume,
    RunAway,
    LookAround,
}

fn tree(params: &Params) -> Behavior<Leaf> {
    let seconds = |nanos| f64::from(nanos) / 1e9;
    let search = Timeout(seconds(params.search), Box::new(Do(Leaf::Search)));
    let blows = vec![
        Do(Leaf::Chase),
        Do(Leaf::Slash),
        Wait(seconds(params.recovery)),
        Do(Leaf::Resume),
    ];
    let fight = While(Box::new(Do(Leaf::Engage)), blows);
    let flee = While(
        Box::new(Wait(seconds(params.fright))),
        vec![Do(Leaf::RunAway)],
    );
    let life = vec![
        Select(vec![search, Do(Leaf::Patrol)]),
        Select(vec![fight, flee]),
        Do(Leaf::LookAround),
    ];
    While(Box::new(WaitForever), life)
}

#[derive(Clone, Copy, Default)]
enum Mood {
    #[default]
    Calm,
    Wary,
    Alert,
    Dead,
}

#[derive(Clone, Default)]
struct Blackboard {
    mood: Mood,
    /// What ends the running leaf's work. A tree does not tell a leaf that it was cut short.
    stop: Option<Action>,
}

impl Blackboard {
    #[inline]
    fn alert(&mut self) {
        (self.mood, self.stop) = (Mood::Alert, Some(Action::Halt));
    }

    #[inline]
    fn interrupt(&mut self, body: &mut Body<'_>) {
        if let Some(action) = self.stop.take() {
            body.act(action);
        }
    }

    /// `dt` is what is left of the frame, and `may_decide` says that it is all of it.
    #[inline]
    fn run(&mut self, leaf: Leaf, body: &mut Body<'_>, dt: f64, may_decide: bool) -> (Status, f64) {
        let senses = body.senses;
        match (leaf, self.mood) {
            (Leaf::Search | Leaf::Patrol, Mood::Alert) => return (Success, dt),
            (Leaf::Search, Mood::Calm) => return (Failure, dt),
            (Leaf::Search | Leaf::Patrol, _) if may_decide && senses.sees_player => {
                self.alert();
                return (Success, 0.0);
            }
            (Leaf::Patrol, _) => body.act(Action::Wander),
            (Leaf::Engage, _) if may_decide && (senses.low_health || !senses.sees_player) => {
                self.interrupt(body);
                return (if senses.low_health { Failure } else { Success }, 0.0);
            }
            (Leaf::Chase, _) if may_decide && senses.in_range => {
                body.act(Action::Halt);
                body.act(Action::Face);
                body.act(Action::StartSlash);
                self.stop = Some(Action::CancelSlash);
                return (Success, 0.0);
            }
            (Leaf::Chase, _) => body.act(Action::Approach),
            (Leaf::Slash, _) if !senses.in_range => {
                self.stop = None;
                return (Success, 0.0);
            }
            (Leaf::Resume, _) if may_decide => return (Success, dt),
            (Leaf::Resume, _) => self.stop = Some(Action::Halt),
            (Leaf::RunAway, _) => body.act(Action::RunAway),
            (Leaf::LookAround, _) => {
                self.mood = Mood::Wary;
                body.act(Action::LookAround);
                return (Success, 0.0);
            }
            (Leaf::Search | Leaf::Engage | Leaf::Slash, _) => {}
        }
        RUNNING
    }
}

#[derive(Clone)]
pub struct Grunt(BT<Leaf, Blackboard>);

impl Default for Grunt {
    fn default() -> Self {
        Self(BT::new(tree(&Params::default()), Blackboard::default()))
    }
}

impl Implementation for Grunt {
    /// The times are in each agent's tree.
    type Params = ();

    #[inline]
    fn tick(&mut self, (): &(), body: &mut Body<'_>, dt: Duration) {
        if body.senses.stunned || matches!(self.0.blackboard().mood, Mood::Dead) {
            return;
        }
        let dt = dt.as_secs_f64();
        let mut run = |leaf: ActionArgs<Event, Leaf>, blackboard: &mut Blackboard| {
            blackboard.run(*leaf.action, body, leaf.dt, leaf.dt >= dt)
        };
        self.0.tick(&UpdateArgs { dt }.into(), &mut run);
    }

    #[inline]
    fn signal(&mut self, (): &(), body: &mut Body<'_>, signal: Signal) {
        let blackboard = self.0.blackboard_mut();
        match (signal, blackboard.mood) {
            (Signal::Damaged, Mood::Calm | Mood::Wary) => blackboard.alert(),
            (Signal::Damaged, _) | (Signal::Died, Mood::Dead) => {}
            (Signal::Died, _) => {
                blackboard.interrupt(body);
                blackboard.mood = Mood::Dead;
                body.act(Action::Collapse);
            }
        }
    }
}
