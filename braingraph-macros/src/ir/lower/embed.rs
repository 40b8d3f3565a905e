//! Running another brain inside a state.

use super::{Job, Lowerer};
use crate::ir::{Constant, Expr, GuestId, Local, Op, Request};
use crate::model::StateId;

impl Lowerer<'_> {
    /// Whether a request made the embedded brain move. If it finishes, its host becomes done.
    pub(super) fn ask_guest(&mut self, id: StateId, request: Request) -> Expr {
        const PROGRESS: Local = Local("progress", 0);

        let is = |name| Expr::from(PROGRESS).is(Constant("Progress", name));
        let complete = Op::Do(self.call(Job::Complete(id), []));
        let ops = vec![
            Op::Let(PROGRESS, Expr::Guest(GuestId(id), request)),
            Op::when(is("Finished"), vec![complete]),
        ];
        Expr::After(ops, Box::new(!is("Still")))
    }
}
