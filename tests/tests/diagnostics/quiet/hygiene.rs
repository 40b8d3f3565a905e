//! Generated code leans on nothing around it, and takes no name that a user might want.
#![no_implicit_prelude]

use super::library;

/// Not the prelude's.
#[derive(::core::fmt::Debug, ::core::clone::Clone)]
pub enum Option {
    /// Not the prelude's either.
    Some(u8),
    /// Nor this.
    Default,
}

/// A context with a lifetime, whose methods share names with the runtime's.
pub struct Context<'a>(pub &'a mut u8);

impl Context<'_> {
    fn condition(&self) -> bool {
        *self.0 > 0
    }

    fn step(&mut self) -> u32 {
        *self.0 += 1;
        7
    }
}

impl library::Execute<Option> for Context<'_> {
    fn start(&mut self, _: &Option) -> library::Status {
        library::Status::Done
    }

    fn poll(&mut self, _: &Option) -> library::Status {
        library::Status::Done
    }

    fn cancel(&mut self, _: &Option) {}
}

library::brain! {
    #[brain(crate = library)]
    pub Awkward(value: &mut Context<'_>);

    signals route: Option;
    commands Option;
    params top { at: f32 = 0.5, r#type: u8, guest: GuestParams }
    blackboard delivery { other: u8 }
    random value.step();

    gate value.condition();
    initial None if value.condition() && !(top.r#type > 1 || delivery.other > 1);
    initial Self_;
    on Option::Some(other) if other > 3 => deep history State { delivery.other = other; }
    #[allow(churn)]
    on _ => { route.raise(Option::Default); }

    state None { after top.at => history State; }
    state Self_ { tick(holding) { if holding.is_zero() { delivery.other = 0; } } when value.condition() for 1s => None; }
    parallel state State {
        done => Ok;
        state Default { embed Guest(top.guest); }
        committed state Some {
            sequence {
                repeat top.r#type { run Option::Default else { break; } }
                choose no_repeat { 1 => wait 1s..2s; top.at if value.condition() => goto None; }
                while value.condition() { wait until delivery.other > 1; }
                route.raise(Option::Some(1));
            }
        }
    }
    final state Ok;
}

macro_rules! guest {
    ($(#[$attribute:meta])* $visibility:vis $name:ident($c:ident: $ty:ty) $first:ident, $ready:expr, $time:tt, $signal:pat, $block:block) => {
        library::brain! {
            $(#[$attribute])*
            #[brain(crate = library)]
            $visibility $name($c: &mut $ty);
            signals Option;
            params p { time: ::core::time::Duration = $time }
            initial $first;
            state $first {
                enter $block
                on $signal => Over;
                after p.time if !$ready && $c.condition() => Over;
            }
            final state Over;
        }
    };
}

guest! {
    /// Made from inside a `macro_rules!`, beside another brain.
    #[derive(::core::cmp::PartialEq)]
    pub Guest(c: Context<'_>) Busy, *c.0 > 3 || *c.0 < 1, 250ms, Option::Some(1 | 2) | Option::Default, { *c.0 = 0; }
}
