//! Writes a chart as `brain!` blocks.
//!
//! The line of each state, rule and step ends with its [`Item`] in a comment.

mod code;
mod routines;
mod rules;
mod steps;
mod variant;

use std::fmt::Display;

use crate::chart::{Chart, Header, Item, Kind, ROOT, StateId, Trigger, Value, Variable};

/// How much of each state is written.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    /// What the variant does not add.
    Base,
    /// In the base, of a state that the variant replaces: only what the rest needs to compile.
    Outline,
}

struct Printer<'a> {
    chart: &'a Chart,
    text: String,
    depth: usize,
    part: Part,
}

pub fn source(chart: &Chart, is_saved: bool) -> String {
    let mut printer = Printer {
        chart,
        text: String::new(),
        depth: 0,
        part: Part::Whole,
    };
    printer.exported_routines(is_saved);
    for (root, state) in chart.states.iter().enumerate() {
        if let Some(header) = state.header {
            printer.nest("brain!", None, |this| {
                if is_saved {
                    this.line("#[brain(serde)]", None);
                }
                let has_variant = chart.is_variant && root == ROOT;
                if has_variant {
                    this.part = Part::Base;
                }
                this.header(root, header);
                this.own_routines(root);
                this.body(root);
                if has_variant {
                    this.variant();
                }
            });
        }
    }
    printer.text
}

impl Printer<'_> {
    fn line(&mut self, text: impl Display, item: Option<Item>) {
        let comment = item.map(Item::comment).unwrap_or_default();
        let line = format!("{}{text}{comment}\n", "    ".repeat(self.depth));
        self.text.push_str(&line);
    }

    fn nest(&mut self, head: impl Display, item: Option<Item>, inside: impl FnOnce(&mut Self)) {
        self.line(format_args!("{head} {{"), item);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.line("}", None);
    }

    fn header(&mut self, root: StateId, header: Header) {
        let name = if self.part == Part::Base {
            "Base".into()
        } else {
            format!("S{root}")
        };
        self.line(format_args!("pub {name}(c: &mut World);"), None);
        self.declarations(header);
        if header.counts {
            self.line("blackboard bb { count: u8 }", None);
        }
        if let Some(pause) = header.pause {
            let guests = self
                .chart
                .own_descendants(root)
                .filter_map(|state| self.tuned_guest(state));
            let fields: Vec<_> = guests
                .map(|guest| format!(", s{guest}: S{guest}Params"))
                .collect();
            self.line(
                format_args!(
                    "params p {{ pause: Duration = {pause}ms{} }}",
                    fields.concat()
                ),
                None,
            );
        }
    }

    /// Those that a `routine!` has too.
    fn declarations(&mut self, header: Header) {
        self.line("commands u32;", None);
        self.line("random c.draw();", None);
        if header.hears {
            self.line(
                if header.raises {
                    "signals out: u8;"
                } else {
                    "signals u8;"
                },
                None,
            );
        }
    }

    /// The brain that `state` embeds, if that has params.
    fn tuned_guest(&self, state: StateId) -> Option<StateId> {
        let guest = *self.chart.states[state].children.first()?;
        self.chart.states[guest].header?.pause.map(|_| guest)
    }

    fn state(&mut self, prefix: &str, id: StateId) {
        let state = &self.chart.states[id];
        let committed = if state.committed { "committed " } else { "" };
        let kind = match state.kind {
            Kind::Parallel => "parallel ",
            Kind::Final => "final ",
            _ => "",
        };
        let argument = |&(variable, default): &(Variable, Option<Value>)| {
            let default = default.map(|value| format!(" = {}", code::value("look", value)));
            code::declaration(variable) + &default.unwrap_or_default()
        };
        let mut arguments = state
            .arguments
            .iter()
            .map(argument)
            .collect::<Vec<_>>()
            .join(", ");
        if !arguments.is_empty() {
            arguments = format!("({arguments})");
        }
        let part = self.part;
        if part == Part::Base && self.chart.replaced == Some(id) {
            self.part = Part::Outline;
        }
        self.nest(
            format_args!("{prefix}{committed}{kind}state S{id}{arguments}"),
            Some(Item::State(id)),
            |this| this.body(id),
        );
        self.part = part;
    }

    fn lets(&mut self, lets: &[(Variable, Value)]) {
        for &(variable, value) in lets {
            let (variable, value) = (code::declaration(variable), code::value("value", value));
            self.line(format_args!("let {variable} = {value};"), None);
        }
    }

    fn body(&mut self, id: StateId) {
        let (state, item) = (&self.chart.states[id], Some(Item::State(id)));
        let (is_whole, is_outline) = (self.part == Part::Whole, self.part == Part::Outline);
        self.lets(&state.lets);
        if is_whole {
            self.lets(state.added_let.as_slice());
        }
        if let Some(time) = state.cooldown {
            self.line(format_args!("cooldown {time};"), item);
        }
        for (target, condition) in &state.initial {
            self.line(
                format_args!("initial {target}{};", code::guard(condition.as_ref())),
                None,
            );
        }
        if !is_outline {
            self.blocks(id);
        }
        for rule in &state.rules[if is_whole { 0 } else { state.added_rules }..] {
            if !is_outline || matches!(rule.trigger, Trigger::Best(_)) {
                self.rule(rule);
            }
        }
        match state.kind {
            Kind::Sequence if is_outline => self.line("sequence { wait 1s; }", None),
            Kind::Sequence => self.steps("sequence", None, &state.sequence),
            Kind::Embed => {
                let guest = state.children[0];
                let argument = self.chart.header_of(guest).argument;
                let argument =
                    argument.map(|argument| code::argument(guest, argument, state.embed_variable));
                self.line(
                    format_args!("embed S{guest}{};", argument.unwrap_or_default()),
                    item,
                );
            }
            _ => {
                for &child in &state.children {
                    if is_whole || !self.chart.states[child].is_added {
                        self.state("", child);
                    }
                }
            }
        }
    }

    fn blocks(&mut self, id: StateId) {
        let (state, item) = (&self.chart.states[id], Some(Item::State(id)));
        if let Some(gate) = &state.gate {
            self.line(format_args!("gate {gate};"), item);
        }
        for (keyword, block) in [("enter", &state.enter), ("exit", &state.exit)] {
            if let Some(block) = block {
                self.line(format_args!("{keyword} {block}"), item);
            }
        }
        if let Some(block) = &state.tick {
            self.line(code::tick(block), None);
        }
    }
}
