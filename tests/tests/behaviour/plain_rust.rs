//! Rust that resembles the brain's language is still Rust.

use std::time::Duration;

use braingraph::prelude::*;

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Log(Vec<u32>);

impl Log {
    fn note(&mut self, number: u32) {
        self.0.push(number);
    }

    fn weight(&self) -> usize {
        self.0.len()
    }
}

#[test]
fn labels_lifetimes_and_macro_definitions_may_use_the_names_of_steps() {
    brain! {
        Labels(c: &mut Log);
        state Only {
            enter {
                fn first<'run>(all: &'run [u32], _: &'run str) -> u32 { all[0] }
                macro_rules! command { (run $number:literal) => { $number }; (wait 1s) => { 5 }; }
                c.note('wait: { if c.0.is_empty() { break 'wait 1; } 0 });
                c.note('goto: loop { while c.0.len() < 9 { if c.0.len() == 1 { break 'goto 2; } } });
                c.note(first(&[3], ""));
                c.note(command!(run 4));
                c.note(command!(wait 1s));
            }
        }
    }
    let mut log = Log::default();
    Labels::new().tick(&mut log, TICK);
    assert_eq!(log.0, [1, 2, 3, 4, 5]);
}

#[test]
fn a_field_takes_a_visibility_and_a_function_type_with_an_abi() {
    extern "C" fn seven() -> u32 {
        7
    }
    brain! {
        Hooks(c: &mut Log);
        blackboard bb {
            pub(crate) hook: extern "C" fn() -> u32 = seven,
            pub(self) raw: Option<unsafe extern "C" fn(u8)>,
            bare: unsafe extern "C" fn() -> u32 = seven,
        }
        state Only { enter { c.note((bb.hook)()); } }
    }
    let mut log = Log::default();
    Hooks::new().tick(&mut log, TICK);
    assert_eq!(log.0, [7]);
    let field = &Hooks::GRAPH.blackboard[2];
    assert_eq!((field.name, field.default), ("bare", Some("seven")));
}

#[test]
fn a_struct_literal_may_be_named_like_a_keyword() {
    macro_rules! notes {
        ($($name:ident)*) => {$(
            struct $name { number: u32 }
            impl $name {
                fn apply(self, log: &mut Log) { log.note(self.number); }
            }
        )*};
    }
    notes!(Wait Loop Best Else);
    #[expect(non_upper_case_globals)]
    const number: u32 = 2;
    brain! {
        Literals(c: &mut Log);
        state Only {
            sequence {
                Wait { number: 1 }.apply(c);
                Loop { number }.apply(c);
                if c.0.is_empty() { wait 1s; }
                Else { number: 3 }.apply(c);
                Best { number: 4 }.apply(c);
            }
        }
    }
    let mut log = Log::default();
    Literals::new().tick(&mut log, TICK);
    assert_eq!(log.0, [1, 2, 3, 4]);
}

#[test]
fn a_keyword_in_a_form_that_is_no_step_is_a_name() {
    fn choose(log: &mut Log) {
        log.note(2);
    }
    fn repeat(log: &mut Log) {
        log.note(3);
    }
    mod best {
        pub fn of(log: &mut super::Log) {
            log.note(4);
        }
    }
    macro_rules! goto {
        ($log:expr, $number:expr) => {
            $log.note($number)
        };
    }
    use {goto as wait, goto as run};
    brain! {
        Names(wait: &mut Log);
        blackboard run { count: u32 }
        state Only {
            sequence {
                wait.note(1);
                choose(wait);
                repeat(wait);
                best::of(wait);
                goto!(wait, 5);
                wait!(wait, 6);
                run![wait, 7];
                run.count += 8;
                best { wait.weight() => wait.note(run.count), 1 => wait.note(0) }
                repeat (run.count - 6) / 2 { wait.note(9); }
                wait(1s);
                wait.note(10);
            }
        }
    }
    let (mut brain, mut log) = (Names::new(), Log::default());
    brain.tick(&mut log, TICK);
    assert_eq!(log.0, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    brain.tick(&mut log, Duration::from_secs(1));
    assert_eq!(log.0.last(), Some(&10));
}

#[test]
fn a_keyword_may_be_assigned_to() {
    brain! {
        Assigns(wait: &mut [u32; 2]);
        state Only { sequence { wait[0] = 3; wait[1] += 4; } }
    }
    let mut pair = [0, 1];
    Assigns::new().tick(&mut pair, TICK);
    assert_eq!(pair, [3, 5]);
}
