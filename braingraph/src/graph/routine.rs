use super::Graph;

/// A `let`, the item of a `for`, or an argument of a state or a routine.
#[derive(Debug)]
pub struct Variable {
    /// Its place in [`Graph::variables`].
    pub index: usize,
    /// Its name, without any `r#`. Several variables may have the same one.
    pub name: &'static str,
    /// Its type, as written.
    pub ty: &'static str,
    /// What follows `=`: the default of a state's argument, or the value of a state's `let`.
    pub value: Option<&'static str>,
    /// Whether it is `mut`.
    pub is_mut: bool,
    /// The names that it had before, from `#[brain(was = "…")]`.
    pub was: &'static [&'static str],
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// Steps that a `call` runs.
#[derive(Debug, Clone, Copy)]
pub struct Routine {
    /// Its place in [`Graph::routines`]. For [`Graph::exported`] this is zero.
    pub index: usize,
    /// Its name, without any `r#`.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The source line of its name.
    pub line: u32,
    /// Its signature, such as `Find(near: Vec2) -> Vec2`.
    pub label: &'static str,
    /// The names that it had before, from `#[brain(was = "…")]`.
    pub was: &'static [&'static str],
    /// Its arguments, in [`Graph::variables`].
    pub arguments: &'static [usize],
    /// Its outermost steps, in [`Graph::steps`]. Empty for [`Graph::exported`].
    pub steps: &'static [usize],
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// What a `call` runs.
#[derive(Debug, Clone, Copy)]
pub enum Callee {
    /// A routine of the same brain, in [`Graph::routines`].
    Routine(usize),
    /// A `routine!`, which has tables of its own.
    External(&'static Graph),
}
