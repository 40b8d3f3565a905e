//! Cutting a sequence's steps into the blocks that `sequence` describes.

use proc_macro2::{Literal, TokenStream};

use super::Generator;
use super::fragments::{nanos, weight_method};
use super::names::{call_condition, number, numbered, report};
use super::sequence::{DONE, FAILED, START};
use crate::model::{Action, Arm, Choice, ConditionId, StateId, StepId, StepKind};

pub struct Lowered {
    pub blocks: TokenStream,
    /// The `let`s that the blocks need before them.
    pub locals: TokenStream,
    /// The label of each point after `START`.
    pub points: Vec<Literal>,
}

/// `cursor` is the place that a pause writes its point to.
pub fn lower(
    generator: &Generator<'_>,
    state: StateId,
    steps: &[StepId],
    cursor: TokenStream,
) -> Lowered {
    let mut writer = Writer {
        generator,
        state,
        cursor,
        blocks: TokenStream::new(),
        open: (number(START), TokenStream::new()),
        last_label: START,
        points: Vec::new(),
        loop_ends: Vec::new(),
        locals: TokenStream::new(),
    };
    writer.steps(steps);
    let (done, failed) = (number(DONE), number(FAILED));
    writer.jump(&code!(#done), failed);

    Lowered {
        blocks: writer.blocks,
        locals: writer.locals,
        points: writer.points,
    }
}

struct Writer<'a> {
    generator: &'a Generator<'a>,
    state: StateId,
    cursor: TokenStream,
    blocks: TokenStream,
    /// The label and the statements of the block that is being written.
    open: (Literal, TokenStream),
    last_label: usize,
    points: Vec<Literal>,
    /// Where `break` goes, innermost last.
    loop_ends: Vec<Literal>,
    locals: TokenStream,
}

impl Writer<'_> {
    fn label(&mut self) -> Literal {
        self.last_label += 1;
        number(self.last_label)
    }

    fn write(&mut self, statements: TokenStream) {
        self.open.1.extend(statements);
    }

    /// Ends the open block with a jump to the value of `target`, and opens the block `next`.
    fn jump(&mut self, target: &TokenStream, next: Literal) {
        let (label, statements) = std::mem::replace(&mut self.open, (next, TokenStream::new()));
        self.blocks
            .extend(code!(if at == #label { #statements at = #target; }));
    }

    /// Goes straight on into a new block, and gives its label.
    fn mark(&mut self) -> Literal {
        let label = self.label();
        self.jump(&code!(#label), label.clone());
        label
    }

    /// An expression that ends this tick's work. The next tick goes on from `label`.
    fn pause(&mut self, label: &Literal) -> TokenStream {
        let (cursor, point) = (&self.cursor, number(START + 1 + self.points.len()));
        self.points.push(label.clone());
        code!({ #cursor = #point; return false; })
    }

    fn steps(&mut self, steps: &[StepId]) {
        for &id in steps {
            self.write(report(&code!(step(#id))));
            self.step(id);
        }
    }

    fn step(&mut self, id: StepId) {
        let method = numbered("step", id);
        match &self.generator.model.steps[id].kind {
            StepKind::Action(Action::Rust(_)) => self.write(code!(self.#method();)),
            StepKind::Action(Action::Wait(time)) => self.wait(&nanos(time, &method)),
            StepKind::Action(Action::WaitBetween(low, high)) => {
                let (low, high) = (nanos(low, &method), nanos(high, &numbered("step_end", id)));
                self.wait(&code!(__runtime::between(#low, #high, self.random_0())));
            }
            StepKind::Action(Action::Break) => {
                let (end, unreached) = (self.loop_ends.last().cloned(), self.label());
                self.jump(&code!(#end), unreached);
            }
            StepKind::WaitUntil(condition) => {
                let (again, test) = (self.mark(), call_condition(*condition));
                let pause = self.pause(&again);
                self.write(code!(if !#test #pause));
            }
            StepKind::Run { otherwise, .. } => self.run(id, otherwise.as_deref()),
            StepKind::If {
                condition,
                then,
                otherwise,
            } => self.branch(*condition, then, otherwise.as_deref()),
            StepKind::Repeat { body, .. } => self.repeat(id, body),
            StepKind::Loop { condition, body } => self.cycle(id, *condition, body),
            StepKind::Choice {
                kind,
                arms,
                otherwise,
            } => self.choice(id, *kind, arms, otherwise.as_deref()),
            StepKind::Goto(target) => {
                let target = target.state;
                let transition =
                    self.generator
                        .transition(self.state, target, None, &TokenStream::new());
                let goto = report(&code!(goto(self.brain, #id, #target)));
                self.write(code!({ #goto #transition return true; }));
            }
        }
    }

    fn wait(&mut self, nanos: &TokenStream) {
        let (clock, waited) = (self.generator.layout.waits[&self.state], self.label());
        self.write(
            code!(self.brain.clocks[#clock] = __runtime::Clock::countdown(#nanos, left_over);),
        );
        let pause = self.pause(&waited);
        self.jump(&pause, waited);
    }

    /// Where a step's own failure goes.
    fn failure(&mut self, otherwise: Option<&[StepId]>) -> Literal {
        otherwise.map_or(number(FAILED), |_| self.label())
    }

    /// Ends the open block with a jump to `target`, writes any `else` at `start`, and opens `end`.
    fn finish(
        &mut self,
        target: &TokenStream,
        (start, otherwise): (Literal, Option<&[StepId]>),
        end: Literal,
    ) {
        let Some(steps) = otherwise else {
            return self.jump(target, end);
        };
        self.jump(target, start);
        self.steps(steps);
        self.jump(&code!(#end), end);
    }

    fn run(&mut self, id: StepId, otherwise: Option<&[StepId]>) {
        let (polled, failure, end) = (self.label(), self.failure(otherwise), self.label());
        let (krate, method, pause) = (
            self.generator.crate_path(),
            numbered("step", id),
            self.pause(&polled),
        );
        let started = self.generator.order(self.state, &code!(Start(command)));
        let start = code! {
            match #started {
                #krate::Status::Running => #pause,
                #krate::Status::Done => #end,
                #krate::Status::Failed => #failure,
            }
        };
        let ended = code!(if let #krate::Status::Done = polled { #end } else { #failure });
        self.write(code!(let command = self.#method();));
        self.jump(&start, polled);
        self.finish(&ended, (failure, otherwise), end);
    }

    fn branch(&mut self, condition: ConditionId, then: &[StepId], otherwise: Option<&[StepId]>) {
        let (yes, end, test) = (self.label(), self.label(), call_condition(condition));
        let no = otherwise.map_or(end.clone(), |_| self.label());
        self.jump(&code!(if #test { #yes } else { #no }), yes);
        self.steps(then);
        self.finish(&code!(#end), (no, otherwise), end);
    }

    fn repeat(&mut self, id: StepId, body: &[StepId]) {
        let (place, count) = (self.generator.layout.counters[&id], numbered("step", id));
        let counter = code!(self.brain.counters[#place]);
        self.write(code!(#counter = self.#count();));
        self.passes(&code!(#counter > 0), |_, _| code!(#counter -= 1;), body);
    }

    /// `loop` and `while`. A pass that has to wait goes on from the head, and so tests again.
    fn cycle(&mut self, id: StepId, condition: Option<ConditionId>, body: &[StepId]) {
        let began = numbered("began", id);
        self.locals.extend(code!(let mut #began = false;));
        let opening = |writer: &mut Self, head: &Literal| {
            let pause = writer.pause(head);
            code!(if #began #pause #began = true;)
        };
        self.passes(
            &condition.map_or_else(|| code!(true), call_condition),
            opening,
            body,
        );
    }

    /// Runs `body` while `test` holds. `begin` makes what opens each pass, from the head's label.
    fn passes(
        &mut self,
        test: &TokenStream,
        begin: impl Fn(&mut Self, &Literal) -> TokenStream,
        body: &[StepId],
    ) {
        let (head, pass, end) = (self.mark(), self.label(), self.label());
        self.jump(&code!(if #test { #pass } else { #end }), pass);
        let opening = begin(self, &head);
        self.write(opening);
        self.loop_ends.push(end.clone());
        self.steps(body);
        self.loop_ends.pop();
        self.jump(&code!(#head), end);
    }

    fn choice(&mut self, id: StepId, kind: Choice, arms: &[Arm], otherwise: Option<&[StepId]>) {
        let weights = arms.iter().enumerate().map(|(index, arm)| {
            let (test, weight) = (
                arm.condition.map_or_else(|| code!(true), call_condition),
                weight_method(id, index),
            );
            code!(if #test { __Some(self.#weight()) } else { __None })
        });
        // The last pick is kept as its index plus one, so that zero is none.
        let kept = self
            .generator
            .layout
            .picks
            .get(&id)
            .map(|place| code!(self.brain.picks[#place]));
        let last = kept
            .as_ref()
            .map_or(code!(__None), |kept| code!((#kept as usize).checked_sub(1)));
        let pick = match kind {
            Choice::Best => code!(__runtime::best(&weights)),
            Choice::Weighted | Choice::NoRepeat => {
                code!(__runtime::choose(&weights, #last, || self.random_0()))
            }
        };
        let choice = report(&code!(choice(#id, &weights, pick)));
        self.write(code!(let weights = [#(#weights),*]; let pick = #pick; #choice));

        let starts: Vec<_> = arms.iter().map(|_| self.label()).collect();
        let (failure, end, indices) = (self.failure(otherwise), self.label(), 0..arms.len());
        let mut target = code!(match pick.arm { #(__Some(#indices) => #starts,)* _ => #failure });
        for ((arm, start), count) in arms.iter().zip(starts).zip((1..).map(number)) {
            self.jump(&target, start);
            let kept = kept.iter();
            self.write(code!(#(#kept = #count;)*));
            self.steps(&arm.steps);
            target = code!(#end);
        }
        self.finish(&target, (failure, otherwise), end);
    }
}
