//! The user's own Rust.

use std::fmt::{self, Display, Formatter};

use crate::chart::{
    Action, Argument, Block, Condition, Sink, StateId, Time, Type, Value, Variable,
};

pub fn guard(condition: Option<&Condition>) -> String {
    condition
        .map(|condition| format!(" if {condition}"))
        .unwrap_or_default()
}

/// A traced expression that gives `value`.
pub fn echo(value: impl Display, mentions_params: bool) -> String {
    format!("c.echo({})", mentioning(value, mentions_params))
}

/// An expression that gives `value`, and may mention the params.
pub fn mentioning(value: impl Display, mentions_params: bool) -> String {
    if mentions_params {
        format!("(p.pause, {value}).1")
    } else {
        value.to_string()
    }
}

/// A call of the world's `method`, which works out `value`.
pub fn value(method: &str, value: Value) -> String {
    format!("c.{method}::<{}>({})", value.ty, input(value))
}

/// What the world is given to work out `value` from.
pub fn input(value: Value) -> String {
    let input = value
        .from
        .map_or("0".into(), |variable| format!("{variable} as u8"));
    mentioning(input, value.mentions_params)
}

pub fn number(number: f32) -> String {
    match number {
        _ if number.is_nan() => "f32::NAN".into(),
        f32::INFINITY => "f32::INFINITY".into(),
        _ => format!("{number:?}"),
    }
}

pub fn declaration(variable: Variable) -> String {
    let mutability = if variable.is_mut { "mut " } else { "" };
    format!("{mutability}{variable}: {}", variable.ty)
}

/// What stands before a step whose value is kept.
pub fn sink(sink: Sink) -> String {
    match sink {
        Sink::Let(variable) => format!("let {} = ", declaration(variable)),
        Sink::Variable(variable) => format!("{variable} = "),
        Sink::Count => "bb.count = ".into(),
    }
}

pub fn defer(block: &Block) -> String {
    format!("defer {{ c.deferred({});{} }}", block.tag, actions(block))
}

pub fn argument(guest: StateId, argument: Argument, shown: Option<Variable>) -> String {
    let params = match argument {
        Argument::Field => return format!("(p.s{guest})"),
        Argument::Copied => format!("p.s{guest}.clone()"),
        Argument::Built => format!("S{guest}Params::default()"),
    };
    match shown {
        Some(variable) => format!("(c.argument({guest}, (c.echo({variable}), {params}).1))"),
        None => format!("(c.argument({guest}, {params}))"),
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
        Action::Show(variable) => format!(" c.echo({variable});"),
        Action::Change(variable) => format!(" {variable} = c.value({variable} as u8);"),
        Action::KeepSignal(None) => " c.echo(heard);".into(),
        Action::KeepSignal(Some(variable)) => format!(" {variable} = c.echo(heard).into();"),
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
            Self::IsEven(variable) => write!(f, "(c.echo({variable}) % 2 == 0)"),
            Self::PauseIsZero => write!(f, "c.echo(p.pause.is_zero())"),
            Self::In(state) => write!(f, "in S{state}"),
            Self::Ready(state) => write!(f, "ready S{state}"),
            Self::Let(variable, flag, value) => write!(
                f,
                "let Some({variable}) = c.find::<{}>({flag}, {})",
                value.ty,
                input(*value)
            ),
            Self::Binding(operands) => {
                let operands: Vec<_> = operands.iter().map(Self::to_string).collect();
                f.write_str(&operands.join(" && "))
            }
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
            Self::Variable(variable) => write!(f, "c.time(u64::from({variable}))"),
            Self::Asked(millis) => write!(f, "c.time({millis})"),
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "v{}", self.name)
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::U8 => "u8",
            Self::U64 => "u64",
        })
    }
}
