//! The order of events in each call, written once for every brain.

use core::marker::PhantomData;
use core::time::Duration;

use super::{Delivery, Hears, Machine, Queue, Run, Swept, Watch, pass};
use crate::brain::outermost_to_enter;
use crate::observer::EventKind;
use crate::{Brain, Call, Report};

/// The calls of the brain `B`, in the context `C`, with signals `S` and the queue `Q`.
pub struct Driver<B, C: ?Sized, S, Q>(PhantomData<(B, S, Q)>, PhantomData<C>);

impl<B, C, S, Q> Driver<B, C, S, Q>
where
    B: Machine<C, S, Q> + Hears<S>,
    C: ?Sized,
    Q: Queue<S>,
{
    /// What is left of [`Call::tick`] after its first sweep, which generated code makes itself.
    ///
    /// A call here would force the context into memory on every tick, so it is inlined, rare as it is.
    #[inline(always)]
    pub fn finish_tick(mut run: Run<'_, B, C, S, Q, impl Watch>, swept: Swept) -> Report {
        let mut report = Report {
            changed: swept.moved(),
            ..Report::NOTHING
        };
        let has_yet_to_act = match swept {
            Swept::MovedInSearch | Swept::Interrupted => true,
            Swept::Unready => Self::get_ready_and_decide(&mut run, &mut report),
            _ => false,
        };
        if has_yet_to_act {
            Self::drain(&mut run, &mut report);
            report.changed |= B::sweep::<pass::Act>(run.reborrow()).moved();
        }
        Self::drain(&mut run, &mut report);
        Self::conclude(&run, report)
    }

    /// Steps 1 to 3 of the first tick, or the first after a load. Says whether the gate was open.
    #[inline(always)]
    fn get_ready_and_decide(
        run: &mut Run<'_, B, C, S, Q, impl Watch>,
        report: &mut Report,
    ) -> bool {
        run.after_advance = false;
        Self::mend(run, report);
        if run.brain.is_finished() {
            return false;
        }
        if !B::gate(run.reborrow()) {
            report.suspended = true;
            return false;
        }
        Self::start_if_new(run, report);
        run.after_advance = true;
        report.changed |= B::sweep::<pass::Decide>(run.reborrow()).moved();
        true
    }

    /// See [`Call::signal`].
    #[inline]
    pub fn signal<W: Watch>(call: &mut Call<'_, B, W>, context: &mut C, signal: &S) -> Report {
        let mut locals = Locals::new();
        let mut run = locals.lend(call, context);
        let mut report = Report::NOTHING;

        Self::mend(&mut run, &mut report);
        Self::start_if_new(&mut run, &mut report);
        Self::deliver(&mut run, signal, &mut report);
        Self::drain(&mut run, &mut report);
        Self::conclude(&run, report)
    }

    /// See [`Call::start`].
    #[inline]
    pub fn start<W: Watch>(call: &mut Call<'_, B, W>, context: &mut C) -> Report {
        let mut locals = Locals::new();
        let mut run = locals.lend(call, context);
        let mut report = Report::NOTHING;

        Self::mend(&mut run, &mut report);
        Self::start_if_new(&mut run, &mut report);
        Self::conclude(&run, report)
    }

    /// See [`Call::stop`].
    #[inline]
    pub fn stop<W: Watch>(call: &mut Call<'_, B, W>, context: &mut C) -> Report {
        let changed = has_started(call.brain);
        if changed {
            let mut locals = Locals::new();
            let mut run = locals.lend(call, context);
            B::mend(run.reborrow());
            B::leave(run);
        }
        call.brain.reset();
        Report {
            changed,
            ..Report::NOTHING
        }
    }

    /// See [`Call::force`].
    pub fn force<W: Watch>(call: &mut Call<'_, B, W>, context: &mut C, target: usize) -> Report {
        let mut locals = Locals::new();
        let mut run = locals.lend(call, context);
        let mut report = Report::NOTHING;

        Self::mend(&mut run, &mut report);
        Self::start_if_new(&mut run, &mut report);
        if W::ON {
            run.watch.forced(run.brain, target);
        }
        let top = outermost_to_enter(run.brain, target).index;
        B::force(run.reborrow(), top, target);
        report.changed = true;
        Self::drain(&mut run, &mut report);
        Self::conclude(&run, report)
    }

    #[inline(always)]
    fn mend(run: &mut Run<'_, B, C, S, Q, impl Watch>, report: &mut Report) {
        if B::mend(run.reborrow()) {
            report.changed = true;
            Self::drain(run, report);
        }
    }

    #[inline(always)]
    fn start_if_new(run: &mut Run<'_, B, C, S, Q, impl Watch>, report: &mut Report) {
        if !has_started(run.brain) {
            Self::enter(run.reborrow());
            report.changed = true;
            Self::drain(run, report);
        }
    }

    #[cold]
    fn enter(run: Run<'_, B, C, S, Q, impl Watch>) {
        B::enter(run);
    }

    #[inline(always)]
    fn drain(run: &mut Run<'_, B, C, S, Q, impl Watch>, report: &mut Report) {
        if Q::EXISTS && run.queue.was_used() {
            *report = Self::deliver_raised(run.reborrow(), *report);
        }
    }

    #[cold]
    fn deliver_raised(mut run: Run<'_, B, C, S, Q, impl Watch>, mut report: Report) -> Report {
        while let Some(signal) = run.queue.pop() {
            Self::deliver(&mut run, &signal, &mut report);
        }
        report
    }

    #[inline(always)]
    fn deliver<W: Watch>(run: &mut Run<'_, B, C, S, Q, W>, signal: &S, report: &mut Report) {
        if W::ON {
            run.watch.emit(EventKind::Signal(B::show(signal)));
        }
        let mut delivery = Delivery::new(signal);
        report.changed |= B::hear(run.reborrow(), &mut delivery);
        if !delivery.handled {
            report.unhandled = true;
            if W::ON {
                run.watch.emit(EventKind::Unhandled(B::show(signal)));
            }
        }
    }

    #[inline(always)]
    fn conclude<W>(run: &Run<'_, B, C, S, Q, W>, report: Report) -> Report {
        Report {
            finished: run.brain.is_finished(),
            overrun: Q::EXISTS && run.queue.overran(),
            ..report
        }
    }
}

#[inline(always)]
fn has_started(brain: &impl Brain) -> bool {
    brain.innermost(0) != 0
}

/// What lives for one call only, and so costs the instance nothing.
struct Locals<B: Brain, S, Q> {
    scratch: B::Scratch,
    queue: Q,
    signal: PhantomData<fn(S)>,
}

impl<B: Brain, S, Q: Queue<S>> Locals<B, S, Q> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            scratch: B::SCRATCH,
            queue: Q::EMPTY,
            signal: PhantomData,
        }
    }

    #[inline(always)]
    fn lend<'a, C: ?Sized, W>(
        &'a mut self,
        call: &'a mut Call<'_, B, W>,
        context: &'a mut C,
    ) -> Run<'a, B, C, S, Q, W> {
        Run {
            brain: call.brain,
            params: call.params,
            context,
            scratch: &mut self.scratch,
            queue: &mut self.queue,
            watch: &mut call.watch,
            dt: Duration::ZERO,
            after_advance: false,
            signal: self.signal,
        }
    }
}
