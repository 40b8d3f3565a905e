//! Routines, and what each `call` names.

use proc_macro2::{Ident, TokenStream};
use syn::Path;
use syn::ext::IdentExt;

use super::Builder;
use super::steps::Owner;
use crate::model::{
    Arguments, Callee, Code, Fork, ROOT, Routine, RoutineId, Sink, StepId, StepKind, Value,
};
use crate::{suggest, syntax};

impl Builder<'_> {
    /// All signatures come first, so that a routine can call a later one.
    pub fn routines(&mut self, trees: Vec<syntax::Routine>) {
        let mut bodies = Vec::new();
        for mut tree in trees {
            let id = self.model.routines.len();
            let name = tree.name.unraw().to_string();
            if let Some(&first) = self.routine_names.get(&name) {
                let first = self.model.routines[first].name.clone();
                self.duplicate("routine", &tree.name, &first);
                self.doubtful_routines
                    .extend(self.routine_names.insert(name, id));
                self.doubtful_routines.push(id);
            } else {
                self.routine_names.insert(name, id);
            }
            self.doubtful_routines
                .extend(tree.signature.is_doubtful.then_some(id));
            bodies.push(std::mem::take(&mut tree.steps));
            let routine = self.signature(tree);
            self.model.routines.push(routine);
        }
        for (id, body) in bodies.into_iter().enumerate() {
            self.scope.clone_from(&self.model.routines[id].arguments);
            let owner = Owner {
                state: ROOT,
                routine: Some(id),
            };
            self.model.routines[id].steps = self.steps(body, owner);
        }
        self.scope.clear();
    }

    /// The routine without its steps. Its arguments are left in scope.
    pub fn signature(&mut self, tree: syntax::Routine) -> Routine {
        self.scope.clear();
        for argument in tree.signature.arguments {
            let context = self.model.header.context.as_ref().map(|it| &it.name);
            let earlier = self.scope.iter().map(|&id| &self.model.variables[id].name);
            // The context of a `routine!` is written among its arguments.
            let mut names = earlier.chain(context.filter(|_| self.is_exported));
            if let Some(first) = names
                .find(|it| *it != "_" && it.unraw() == argument.name.unraw())
                .cloned()
            {
                self.duplicate("argument", &argument.name, &first);
                self.model.is_sound = false;
            }
            let id = self.variable(argument);
            self.scope.push(id);
        }
        Routine {
            notes: tree.notes,
            name: tree.name,
            arguments: self.scope.clone(),
            output: tree.signature.output.map(|ty| self.stored_type(ty)),
            steps: Vec::new(),
        }
    }

    pub fn duplicate(&mut self, what: &str, name: &Ident, first: &Ident) {
        self.diagnostics.error(
            name.span(),
            format!("duplicate {what} `{name}`: rename or remove one"),
        );
        self.diagnostics
            .error(first.span(), format!("`{name}` is first declared here"));
    }

    pub fn call(&mut self, tree: syntax::Call, owner: Owner) -> StepKind {
        let mut arguments = tree.arguments;
        let sink = tree.sink.and_then(|sink| self.sink(sink));
        let found = tree.path.and_then(|path| {
            let name = path.segments.last()?.ident.clone();
            let callee = self.callee(path)?;
            let is_usable = match callee {
                Callee::Routine(id) => self.fit(id, &name, &mut arguments, sink.is_some()),
                Callee::External(_) => true,
            };
            is_usable.then_some((callee, name))
        });
        let otherwise = self.otherwise(tree.otherwise, owner);
        match found {
            Some((callee, name)) => StepKind::Call {
                callee,
                name,
                arguments,
                sink,
                otherwise,
            },
            None => placeholder(&arguments, sink.as_ref(), otherwise),
        }
    }

    /// Any name that is no routine of the brain is left to the compiler, unless it is a plain slip.
    fn callee(&mut self, path: Path) -> Option<Callee> {
        let Some(name) = path.get_ident() else {
            return Some(Callee::External(path));
        };
        let text = name.unraw().to_string();
        if let Some(&id) = self.routine_names.get(&text) {
            return (!self.doubtful_routines.contains(&id)).then_some(Callee::Routine(id));
        }
        let message = if self.is_exported && name.unraw() == self.model.header.name.unraw() {
            format!("`{text}` cannot call itself: repeat with a loop")
        } else if self.doubtful.contains(&text)
            || self.is_exported && self.compiled_out_routines.contains(&text)
        {
            return None;
        } else if self.compiled_out_routines.contains(&text) {
            format!(
                "routine `{text}` is compiled out by a `#[cfg]`: give this step the same `#[cfg]`"
            )
        } else if let Some(meant) = self
            .routine_names
            .keys()
            .find(|it| suggest::is_mistyped(&text, it))
        {
            format!(
                "unknown routine `{text}`: did you mean `{meant}`? For a `routine!`, write its path, as in `self::{text}`"
            )
        } else {
            return Some(Callee::External(path));
        };
        self.diagnostics.error(name.span(), message);
        None
    }

    /// Checks a call against its routine's signature, and says whether it can stay a call.
    fn fit(
        &mut self,
        id: RoutineId,
        name: &Ident,
        arguments: &mut Arguments,
        takes_result: bool,
    ) -> bool {
        let routine = &self.model.routines[id];
        if takes_result && routine.output.is_none() {
            self.diagnostics.error(name.span(), format!(
                "`{name}` has no result: write `call {name}(…);` alone, or give the routine `-> Type`"
            ));
            return false;
        }
        let (wanted, given) = (routine.arguments.len(), arguments.values.len());
        if wanted != given {
            let names = routine.arguments.iter();
            let names: Vec<_> = names
                .map(|&id| self.model.variables[id].name.to_string())
                .collect();
            let plural = if wanted == 1 { "" } else { "s" };
            self.diagnostics.error(arguments.written.first, format!(
                "`{name}` takes {wanted} argument{plural}, not {given}: write `call {name}({})`", names.join(", ")
            ));
            // The call stays, so that an editor completes the arguments that are there.
            arguments.values.resize(wanted, missing(&arguments.written));
        }
        true
    }
}

fn missing(near: &Code) -> Value {
    let code = Code {
        tokens: TokenStream::new(),
        label: String::new(),
        ..near.clone()
    };
    Value { code, nanos: None }
}

/// What stands for a call that has an error. It keeps the variable and the `else`.
pub fn placeholder(
    arguments: &Arguments,
    sink: Option<&Sink>,
    otherwise: Option<Vec<StepId>>,
) -> StepKind {
    match sink {
        Some(&Sink::Let(variable)) => StepKind::Let {
            variable,
            value: missing(&arguments.written),
            is_tried: otherwise.is_some(),
            otherwise,
        },
        _ => StepKind::Fork {
            kind: Fork::Join,
            branches: Vec::new(),
            otherwise,
        },
    }
}
