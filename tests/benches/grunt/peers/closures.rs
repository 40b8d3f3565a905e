//! The grunt as a graph of boxed closures that is built at run time, and shared by all agents.
//!
//! The graph is flat. A rule that states share is copied into each, so no tick walks up a tree.

use std::time::Duration;

use crate::by_hand::Params;
use crate::workload::{Action, Body, Implementation, Senses, Signal};

/// Sees the senses, and the nanoseconds since the state was entered.
type Condition = Box<dyn Fn(&Senses, u32) -> bool>;
type Effect = Option<Box<dyn Fn(&mut Body<'_>)>>;

const PATROL: u8 = 0;
const SEARCH: u8 = 1;
const CHASE: u8 = 2;
const SLASH: u8 = 3;
const RECOVER: u8 = 4;
const FLEE: u8 = 5;
const DEAD: u8 = 6;

struct Edge {
    condition: Condition,
    target: u8,
}

#[derive(Default)]
struct Node {
    enter: Effect,
    tick: Effect,
    /// Runs if a rule or a signal cuts the state short.
    interrupt: Effect,
    rules: Vec<Edge>,
    /// Is tried after `tick`, so its target acts from the next frame.
    done: Option<Edge>,
    /// The target for each signal.
    signals: [Option<u8>; 2],
}

pub struct Graph(Vec<Node>);

impl Default for Graph {
    fn default() -> Self {
        let params = Params::default();
        let after = |time, target| edge(move |_, clock| clock >= time, target);
        let act = |action| -> Effect { Some(Box::new(move |body| body.act(action))) };
        let alive = || Node {
            signals: [None, Some(DEAD)],
            ..Node::default()
        };
        let unaware = || Node {
            rules: vec![edge(|senses, _| senses.sees_player, CHASE)],
            signals: [Some(CHASE), Some(DEAD)],
            ..Node::default()
        };
        let engaged = || Node {
            rules: vec![
                edge(|senses, _| senses.low_health, FLEE),
                edge(|senses, _| !senses.sees_player, SEARCH),
            ],
            ..alive()
        };

        let patrol = Node {
            tick: act(Action::Wander),
            ..unaware()
        };
        let search = Node {
            enter: act(Action::LookAround),
            ..unaware()
        };
        let chase = Node {
            tick: act(Action::Approach),
            interrupt: act(Action::Halt),
            ..engaged()
        };
        let slash = Node {
            enter: Some(Box::new(|body| {
                body.act(Action::Face);
                body.act(Action::StartSlash);
            })),
            interrupt: act(Action::CancelSlash),
            done: Some(edge(|senses, _| !senses.in_range, RECOVER)),
            ..engaged()
        };
        let recover = Node {
            done: Some(after(params.recovery, CHASE)),
            ..engaged()
        };
        let flee = Node {
            tick: act(Action::RunAway),
            ..alive()
        };
        let dead = Node {
            enter: act(Action::Collapse),
            ..Node::default()
        };
        Self(vec![
            patrol,
            search.with(after(params.search, PATROL)),
            chase.with(edge(|senses, _| senses.in_range, SLASH)),
            slash,
            recover,
            flee.with(after(params.fright, SEARCH)),
            dead,
        ])
    }
}

fn edge(condition: impl Fn(&Senses, u32) -> bool + 'static, target: u8) -> Edge {
    let condition = Box::new(condition);
    Edge { condition, target }
}

impl Node {
    fn with(mut self, rule: Edge) -> Self {
        self.rules.push(rule);
        self
    }
}

#[inline]
fn run(effect: &Effect, body: &mut Body<'_>) {
    if let Some(effect) = effect {
        effect(body);
    }
}

#[derive(Clone, Default)]
pub struct Grunt {
    state: u8,
    clock: u32,
}

impl Grunt {
    #[inline]
    fn enter<'a>(&mut self, graph: &'a Graph, state: u8, body: &mut Body<'_>) -> &'a Node {
        (self.state, self.clock) = (state, 0);
        let node = &graph.0[usize::from(state)];
        run(&node.enter, body);
        node
    }
}

impl Implementation for Grunt {
    type Params = Graph;

    #[inline]
    fn tick(&mut self, graph: &Graph, body: &mut Body<'_>, dt: Duration) {
        if body.senses.stunned {
            return;
        }
        self.clock = self.clock.wrapping_add(dt.subsec_nanos());
        let mut node = &graph.0[usize::from(self.state)];
        for rule in &node.rules {
            if (rule.condition)(body.senses, self.clock) {
                run(&node.interrupt, body);
                node = self.enter(graph, rule.target, body);
                break;
            }
        }
        run(&node.tick, body);
        if let Some(done) = &node.done
            && (done.condition)(body.senses, self.clock)
        {
            self.enter(graph, done.target, body);
        }
    }

    #[inline]
    fn signal(&mut self, graph: &Graph, body: &mut Body<'_>, signal: Signal) {
        let node = &graph.0[usize::from(self.state)];
        if let Some(target) = node.signals[signal as usize] {
            run(&node.interrupt, body);
            self.enter(graph, target, body);
        }
    }
}
