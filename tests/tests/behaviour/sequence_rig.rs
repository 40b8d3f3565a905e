//! What the tests of composed sequences share.

use braingraph::Answer;

use crate::rig::{Game, Name};

/// Declares the brain `Test`, whose state `A` has these steps and says how they ended.
///
/// It takes the context's name, so that the steps can see it. Further lines go into the root.
macro_rules! sequence {
    ($c:ident, { $($steps:tt)* } $($root:tt)*) => {
        braingraph::brain! {
            Test($c: &mut crate::rig::Game);
            commands crate::rig::Name;
            initial A;
            $($root)*
            state A {
                sequence { $($steps)* }
                exit { $c.say("exit"); }
                failed => { $c.say("failed"); }
                done => { $c.say("done"); }
            }
            state B;
        }
    };
}
pub(crate) use sequence;

/// A command's answer is the length of its name, unless the flag `silent` is set.
impl Answer<Name, usize> for Game {
    fn answer(&mut self, command: &Name) -> Option<usize> {
        self.say(format_args!("answer:{command}"));
        (!self.is("silent")).then_some(command.len())
    }
}

/// Or the name itself, in a type that is not `Copy`.
impl Answer<Name, String> for Game {
    fn answer(&mut self, command: &Name) -> Option<String> {
        self.say(format_args!("answer:{command}"));
        Some((*command).to_owned())
    }
}
