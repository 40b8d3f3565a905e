//! `routine` and `routine!`.

use super::{Printer, code};
use crate::chart::{ROOT, Routine, RoutineId, StateId};

impl<'a> Printer<'a> {
    pub fn exported_routines(&mut self, is_saved: bool) {
        for (id, routine) in self.routines_of(None) {
            self.nest("routine!", None, |this| {
                if is_saved {
                    this.line("#[brain(serde)]", None);
                }
                this.line(format_args!("pub {};", signature(id, routine)), None);
                this.declarations(routine.signature.header);
                this.steps("sequence", None, &routine.steps);
            });
        }
    }

    pub fn own_routines(&mut self, root: StateId) {
        for (id, routine) in self.routines_of(Some(root)) {
            let head = format!("routine {}", signature(id, routine));
            if self.is_replaced(id, routine) {
                let result = routine.signature.output.map_or("", |_| " return 0;");
                self.line(format_args!("{head} {{ wait 1s;{result} }}"), None);
            } else {
                self.steps(head, None, &routine.steps);
            }
        }
    }

    pub fn replaced_routines(&mut self) {
        for (id, routine) in self.routines_of(Some(ROOT)) {
            if self.is_replaced(id, routine) {
                let head = format!("replace routine {}", signature(id, routine));
                self.steps(head, None, &routine.steps);
            }
        }
    }

    fn is_replaced(&self, id: RoutineId, routine: &Routine) -> bool {
        self.chart.is_variant && routine.signature.owner == Some(ROOT) && id % 3 != 2
    }

    /// The last made comes first, so that calls name routines that are written later.
    fn routines_of(&self, owner: Option<StateId>) -> Vec<(RoutineId, &'a Routine)> {
        let routines = self.chart.routines.iter().enumerate().rev();
        routines
            .filter(|(_, routine)| routine.signature.owner == owner)
            .collect()
    }
}

fn signature(id: RoutineId, routine: &Routine) -> String {
    let context = routine
        .signature
        .owner
        .is_none()
        .then(|| "c: &mut World".to_owned());
    let arguments = routine
        .arguments
        .iter()
        .map(|&argument| code::declaration(argument));
    let arguments: Vec<_> = context.into_iter().chain(arguments).collect();
    let output = routine.signature.output.map(|ty| format!(" -> {ty}"));
    format!(
        "R{id}({}){}",
        arguments.join(", "),
        output.unwrap_or_default()
    )
}
