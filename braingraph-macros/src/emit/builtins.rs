//! The Rust of each operation that the runtime provides.

use proc_macro2::TokenStream;

use super::body::Body;
use super::names::number;
use crate::ir::{Builtin, Expr, Storage};

impl Body<'_> {
    #[rustfmt::skip]
    pub fn builtin(&self, builtin: Builtin, arguments: &[Expr]) -> TokenStream {
        let (emitter, program) = (self.emitter, self.emitter.program);
        let (krate, length) = (emitter.crate_path(), number(program.route_length));
        let mut written = arguments.iter().map(|argument| self.expr(argument));
        let [first, second, third] = std::array::from_fn(|_| written.next());
        let order = |order: TokenStream| {
            let slot = match arguments.get(1) {
                Some(Expr::Slot(slot)) => number(program.slots[slot.0].index),
                _ => number(0),
            };
            code!(self.command(#first, #slot, __runtime::Order::#order))
        };
        match builtin {
            Builtin::Equal => code!((#first == #second)),
            Builtin::Some => code!(__Some(#first)),
            Builtin::None => code!(__None),
            Builtin::IsSome => code!((match #first { __Some(_) => true, __None => false })),
            Builtin::OrDefault => code!(::core::option::Option::unwrap_or_default(#first)),
            Builtin::List => {
                let items = self.list(arguments);
                code!([#items])
            }
            Builtin::Decrement => code!((#first -= 1)),
            Builtin::Increment => code!((#first = u32::wrapping_add(#first, 1))),
            Builtin::Least => code!(::core::cmp::min(#first, #second)),
            Builtin::Add => code!((#first + #second)),
            Builtin::Zero => code!(0.0),
            Builtin::AtMost => code!((#first <= #second)),
            Builtin::Cooldown => code!(__runtime::Clock::cooldown(#first, self.has_advanced)),
            Builtin::Cool => code!(__runtime::Clock::cool(&mut #first, dt)),
            Builtin::IsCooling => code!((#first.0 != 0)),
            Builtin::Handled => code!((delivery.handled = true)),
            Builtin::NewClock => code!(__runtime::Clock::new(self.has_advanced)),
            Builtin::Advance => code!(__runtime::Clock::advance(&mut #first, self.dt)),
            Builtin::Sample => code!(__runtime::Clock::sample(&mut #first, #second, self.dt)),
            Builtin::IsIdle => code!(__runtime::Clock::is_idle(#first)),
            Builtin::HasReached => code!((#first.0 >= #second)),
            Builtin::Countdown => code!(__runtime::Clock::countdown(#first, #second)),
            Builtin::CountDown => code!(__runtime::Clock::count_down(&mut #first, self.dt)),
            Builtin::Between => code!(__runtime::between(#first, #second, #third)),
            Builtin::Choose => code!(__runtime::choose(&#first, #second, || #third)),
            Builtin::Best => code!(__runtime::best(&#first)),
            Builtin::PickedArm => code!(::core::option::Option::unwrap_or(#first.arm, usize::MAX)),
            Builtin::LastPick => code!(usize::checked_sub(#first as usize, 1)),
            Builtin::Start => order(code!(Start(#third))),
            Builtin::Poll => order(code!(Poll)),
            Builtin::StartQuery => order(code!(StartQuery(#third))),
            Builtin::PollQuery => order(code!(PollQuery)),
            Builtin::Cancel => order(code!(Cancel)),
            Builtin::Abandon => order(code!(Abandon(command))),
            Builtin::HasQueue => {
                let (signal, queue, _) = emitter.machine_types();
                code!(<#queue as __runtime::Queue<#signal>>::EXISTS)
            }
            Builtin::HasRaised => code!(__runtime::Queue::was_used(self.queue)),
            Builtin::IsWaiting => code!(__runtime::Queue::is_waiting(self.queue)),
            Builtin::ClearEntered => {
                let flags = number(program.length(Storage::Entered));
                code!((self.scratch.entered = [false; #flags]))
            }
            Builtin::Innermost => code!(#krate::Brain::innermost(self.brain, #first)),
            Builtin::GoToState => {
                let place = emitter.first_place(&code!(#second));
                code!((self.brain.places[#first] = #place))
            }
            Builtin::StateAt => code!(#krate::BrainState::from_index(#first)),
            Builtin::RouteTo => code!([#first; #length]),
            Builtin::RouteIn => code!(#first[#second]),
            Builtin::ShallowRoute => code!(__runtime::history::shallow::<#length>(&__GRAPH, #first, __runtime::index(#second))),
            Builtin::DeepRoute => code!(__runtime::history::deep::<#length>(&__GRAPH, #first, #second)),
            Builtin::Parent => code!(::core::option::Option::unwrap_or_default(__GRAPH.states[#first].parent)),
            Builtin::NoTickBegins => code!(__runtime::broken_off()),
            Builtin::TakeArguments => code!(#krate::save::take_arguments(&mut *self.brain, #first, #second)),
            Builtin::DropArguments => code!(#krate::save::drop_arguments(&mut *self.brain)),
            Builtin::TakeOwed => emitter.take_owed(),
        }
    }
}
