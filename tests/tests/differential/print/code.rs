//! The user's own Rust.

use std::fmt::{self, Display, Formatter};

use crate::chart::{Action, Argument, Block, Condition, StateId, Time};

pub fn guard(condition: Option<&Condition>) -> String {
    condition
        .map(|condition| format!(" if {condition}"))
        .unwrap_or_default()
}

/// A traced expression that gives `value`.
pub fn echo(value: impl Display, mentions_params: bool) -> String {
    if mentions_params {
        format!("c.echo((p.pause, {value}).1)")
    } else {
        format!("c.echo({value})")
    }
}

pub fn argument(guest: StateId, argument: Argument) -> String {
    match argument {
        Argument::Field => format!("(p.s{guest})"),
        Argument::Copied => format!("(c.argument({guest}, p.s{guest}.clone()))"),
        Argument::Built => format!("(c.argument({guest}, S{guest}Params::default()))"),
    }
}

pub fn tick(block: &Block) -> String {
    format!(
        "tick(dt) {{ c.tick_block({}, dt);{} }}",
        block.tag,
        actions(block)
    )
}

fn actions(block: &Block) -> String {
    let statement = |action: &Action| match action {
        Action::Flip(flag) => format!(" c.flip({flag});"),
        Action::Count => " bb.count = (bb.count + 1) % 4;".into(),
        Action::ReadPause => " c.echo(p.pause);".into(),
        Action::Raise(signal) => format!(" out.raise({signal});"),
        Action::ReturnIf(condition) => format!(" if {condition} {{ return; }}"),
    };
    block.actions.iter().map(statement).collect()
}

impl Display for Block {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{{ c.block({});{} }}", self.tag, actions(self))
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "c.flag({flag})"),
            Self::CountBelow(limit) => write!(f, "(c.echo(bb.count) < {limit})"),
            Self::PauseIsZero => write!(f, "c.echo(p.pause.is_zero())"),
            Self::Not(inner) => write!(f, "!{inner}"),
            Self::And(left, right) => write!(f, "({left} && {right})"),
            Self::Or(left, right) => write!(f, "({left} || {right})"),
        }
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Millis(millis) => write!(f, "{millis}ms"),
            Self::Param => write!(f, "p.pause"),
            Self::Asked(millis) => write!(f, "c.time({millis})"),
        }
    }
}
