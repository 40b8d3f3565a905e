//! One machine of any size, written in each library.

use std::fmt::{self, Write};

/// The same in every crate: what the guards read, and the action.
const BODY: &str = "\
pub struct Body { pub heat: u32, pub cold: u32, pub sum: u32 }

impl Body {
    fn act(&mut self, action: u32) { self.sum = self.sum.wrapping_mul(33).wrapping_add(action); }
}
";

/// A way to write the machine.
pub struct Library {
    pub name: &'static str,
    /// Its line in `Cargo.toml`. `brain!` has none here, since it comes from this checkout.
    pub dependency: Option<&'static str>,
    write: fn(&mut String, &[State]) -> fmt::Result,
}

pub const BY_HAND: Library = Library {
    name: "hand",
    dependency: Some(""),
    write: by_hand,
};
pub const BY_MACRO: Library = Library {
    name: "brain",
    dependency: None,
    write: by_macro,
};
pub const STATIG: Library = Library {
    name: "statig",
    dependency: Some("statig = \"0.4\""),
    write: statig,
};
pub const SMLANG: Library = Library {
    name: "smlang",
    dependency: Some("smlang = \"0.8\""),
    write: smlang,
};

/// Goes to `next` if it is hot, else to `far` if it is cold, and else acts.
struct State {
    id: u32,
    next: u32,
    far: u32,
    action: u32,
}

impl Library {
    /// A `lib.rs` with so many states. Each `edit` changes one number in the middle state's action,
    /// and its length too, as most edits do. That makes rustc check all of a macro's output anew.
    pub fn source(&self, count: u32, edit: u32) -> String {
        let state = |id| State {
            id,
            next: (id + 1) % count,
            far: (id + 7) % count,
            action: if id == count / 2 {
                10_u32.pow(3 + edit % 2) + edit
            } else {
                id
            },
        };
        let states: Vec<_> = (0..count).map(state).collect();
        let mut text = BODY.to_owned();
        (self.write)(&mut text, &states).expect("a string takes any text");
        text
    }
}

fn by_hand(out: &mut String, states: &[State]) -> fmt::Result {
    writeln!(out, "#[derive(Debug, Clone)]\npub enum Machine {{")?;
    states
        .iter()
        .try_for_each(|state| writeln!(out, "S{},", state.id))?;
    writeln!(
        out,
        "}}\npub fn tick(machine: &mut Machine, c: &mut Body) {{ match machine {{"
    )?;
    for State {
        id,
        next,
        far,
        action,
    } in states
    {
        writeln!(
            out,
            "Machine::S{id} => if c.heat > {id} {{ *machine = Machine::S{next}; }}
                else if c.cold > {id} {{ *machine = Machine::S{far}; }}
                else {{ c.act({action}); }}"
        )?;
    }
    writeln!(out, "}} }}")
}

fn by_macro(out: &mut String, states: &[State]) -> fmt::Result {
    writeln!(
        out,
        "braingraph::brain! {{\npub Machine(c: &mut Body);\ninitial S0;"
    )?;
    for State {
        id,
        next,
        far,
        action,
    } in states
    {
        writeln!(
            out,
            "state S{id} {{
                when c.heat > {id} => S{next};
                when c.cold > {id} => S{far};
                tick {{ c.act({action}); }}
            }}"
        )?;
    }
    writeln!(
        out,
        "}}
        pub fn tick(machine: &mut Machine, c: &mut Body) {{
            machine.tick(c, std::time::Duration::ZERO);
        }}"
    )
}

fn statig(out: &mut String, states: &[State]) -> fmt::Result {
    writeln!(
        out,
        "use statig::prelude::*;
        pub struct Machine;
        #[state_machine(initial = \"State::s0()\", state(derive(Debug, Clone)))]
        impl Machine {{"
    )?;
    for State {
        id,
        next,
        far,
        action,
    } in states
    {
        writeln!(
            out,
            "#[state]
            fn s{id}(context: &mut Body) -> Outcome<State> {{
                if context.heat > {id} {{ Transition(State::s{next}()) }}
                else if context.cold > {id} {{ Transition(State::s{far}()) }}
                else {{ context.act({action}); Handled }}
            }}"
        )?;
    }
    writeln!(
        out,
        "}}
        pub fn tick(machine: &mut statig::blocking::StateMachine<Machine>, c: &mut Body) {{
            machine.handle_with_context(&(), c);
        }}"
    )
}

fn smlang(out: &mut String, states: &[State]) -> fmt::Result {
    writeln!(
        out,
        "smlang::statemachine! {{ derive_states: [Debug, Clone], transitions: {{"
    )?;
    for State { id, next, far, .. } in states {
        let initial = if *id == 0 { "*" } else { "" };
        writeln!(
            out,
            "{initial}S{id} + Tick [hot{id}] = S{next},
            S{id} + Tick [cold{id}] = S{far},
            S{id} + Tick / act{id},"
        )?;
    }
    writeln!(out, "}} }}\nimpl StateMachineContext for Body {{")?;
    for State { id, action, .. } in states {
        writeln!(
            out,
            "fn hot{id}(&self) -> Result<bool, ()> {{ Ok(self.heat > {id}) }}
            fn cold{id}(&self) -> Result<bool, ()> {{ Ok(self.cold > {id}) }}
            fn act{id}(&mut self) -> Result<(), ()> {{ self.act({action}); Ok(()) }}"
        )?;
    }
    writeln!(
        out,
        "}}
        pub fn tick(machine: &mut StateMachine<Body>) {{
            _ = machine.process_event(Events::Tick);
        }}"
    )
}
