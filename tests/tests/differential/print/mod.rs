//! Writes a chart as `brain!` blocks.
//!
//! The line of each state, rule and step ends with its [`Item`] in a comment.

mod code;
mod routines;
mod steps;

use std::fmt::Display;

use crate::chart::{Chart, Header, History, Item, Kind, Rule, StateId, Trigger};

struct Printer<'a> {
    chart: &'a Chart,
    text: String,
    depth: usize,
}

pub fn source(chart: &Chart, is_saved: bool) -> String {
    let mut printer = Printer {
        chart,
        text: String::new(),
        depth: 0,
    };
    printer.exported_routines(is_saved);
    for (root, state) in chart.states.iter().enumerate() {
        if let Some(header) = state.header {
            printer.nest("brain!", None, |this| {
                if is_saved {
                    this.line("#[brain(serde)]", None);
                }
                this.header(root, header);
                this.own_routines(root);
                this.body(root);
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
        self.line(format_args!("pub S{root}(c: &mut World);"), None);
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

    fn state(&mut self, id: StateId) {
        let state = &self.chart.states[id];
        let committed = if state.committed { "committed " } else { "" };
        let kind = match state.kind {
            Kind::Parallel => "parallel ",
            Kind::Final => "final ",
            _ => "",
        };
        self.nest(
            format_args!("{committed}{kind}state S{id}"),
            Some(Item::State(id)),
            |this| this.body(id),
        );
    }

    fn body(&mut self, id: StateId) {
        let (state, item) = (&self.chart.states[id], Some(Item::State(id)));
        if let Some(gate) = &state.gate {
            self.line(format_args!("gate {gate};"), item);
        }
        for (target, condition) in &state.initial {
            self.line(
                format_args!("initial S{target}{};", code::guard(condition.as_ref())),
                None,
            );
        }
        for (keyword, block) in [("enter", &state.enter), ("exit", &state.exit)] {
            if let Some(block) = block {
                self.line(format_args!("{keyword} {block}"), item);
            }
        }
        if let Some(block) = &state.tick {
            self.line(code::tick(block), None);
        }
        for rule in &state.rules {
            self.rule(rule);
        }
        match state.kind {
            Kind::Sequence => self.steps("sequence", None, &state.sequence),
            Kind::Embed => {
                let guest = state.children[0];
                let argument = self.chart.header_of(guest).argument;
                let argument = argument.map(|argument| code::argument(guest, argument));
                self.line(
                    format_args!("embed S{guest}{};", argument.unwrap_or_default()),
                    item,
                );
            }
            _ => state.children.iter().for_each(|&child| self.state(child)),
        }
    }

    fn rule(&mut self, rule: &Rule) {
        let guard = code::guard(rule.condition.as_ref());
        let trigger = match &rule.trigger {
            Trigger::On(signals) => format!("on {signals:?}{guard}"),
            Trigger::When(span) => {
                let span = span.map(|time| format!(" for {time}")).unwrap_or_default();
                format!("when {}{span}", rule.condition.as_ref().unwrap())
            }
            Trigger::After(time) => format!("after {time}{guard}"),
            Trigger::Done(Some(state)) => format!("done S{state}{guard}"),
            Trigger::Done(None) => format!("done{guard}"),
            Trigger::Failed => format!("failed{guard}"),
        };
        let target = match rule.target {
            Some((state, None)) => format!(" S{state}"),
            Some((state, Some(History::Shallow))) => format!(" history S{state}"),
            Some((state, Some(History::Deep))) => format!(" deep history S{state}"),
            None => String::new(),
        };
        let end = rule
            .effect
            .as_ref()
            .map_or(";".into(), |block| format!(" {block}"));
        self.line(
            format_args!("{trigger} =>{target}{end}"),
            Some(Item::Rule(rule.tag)),
        );
    }
}
