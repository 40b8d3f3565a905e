//! How a sequence hands work to the game.

/// How a command stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    /// It goes on. The brain polls it on each later tick.
    Running,
    /// It ended well. The sequence goes straight on.
    Done,
    /// It could not start, or the game broke it off.
    Failed,
}

/// Carries out the commands that `run` steps hand to the context.
///
/// The game owns a command's timing, and the brain only waits. Each command that starts gets
/// exactly one ending: `start` or `poll` reports [`Done`](Status::Done) or
/// [`Failed`](Status::Failed), or the brain calls `cancel`. Only `reset`, and dropping or
/// overwriting a brain, cancel nothing.
///
/// ```
/// use braingraph::prelude::*;
/// use std::time::Duration;
///
/// #[derive(Debug, Clone)]
/// struct Swing;
///
/// /// The game clears `swinging` when the animation ends.
/// struct Body { swinging: bool }
///
/// impl Execute<Swing> for Body {
///     fn start(&mut self, _: &Swing) -> Status {
///         self.swinging = true;
///         Status::Running
///     }
///     fn poll(&mut self, _: &Swing) -> Status {
///         if self.swinging { Status::Running } else { Status::Done }
///     }
///     fn cancel(&mut self, _: &Swing) {
///         self.swinging = false;
///     }
/// }
///
/// brain! {
///     Ogre(c: &mut Body);
///     commands Swing;
///     state Attack { sequence { loop { run Swing else {} wait 1s; } } }
/// }
///
/// let (mut ogre, mut body) = (Ogre::new(), Body { swinging: false });
/// ogre.tick(&mut body, Duration::from_millis(16));
/// assert!(body.swinging);
/// ogre.stop(&mut body);
/// assert!(!body.swinging);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run the brain's `{T}` commands",
    label = "this context needs `impl Execute<{T}>`",
    note = "a brain that declares `commands` hands each `run` step to its context's `start`, `poll` and `cancel`"
)]
pub trait Execute<T> {
    /// Begins the command.
    fn start(&mut self, command: &T) -> Status;

    /// Says how a running command stands. One that the game broke off reports `Failed`.
    fn poll(&mut self, command: &T) -> Status;

    /// Ends a running command, because its state is being left.
    fn cancel(&mut self, command: &T);
}

/// Gives the result of a command to a step such as `let spot: Vec2 = run Cmd::FindCover;`.
///
/// The brain calls `answer` once, right after [`start`](Execute::start) or
/// [`poll`](Execute::poll) gave [`Done`](Status::Done). `R` is the type that the step names, so a
/// context has one `impl` for each type of result.
///
/// ```
/// use braingraph::prelude::*;
/// use braingraph::Answer;
/// use std::time::Duration;
///
/// #[derive(Debug, Clone)]
/// struct FindCover;
///
/// struct Body { cover: Option<f32>, x: f32 }
///
/// impl Execute<FindCover> for Body {
///     fn start(&mut self, _: &FindCover) -> Status { Status::Done }
///     fn poll(&mut self, _: &FindCover) -> Status { Status::Done }
///     fn cancel(&mut self, _: &FindCover) {}
/// }
///
/// impl Answer<FindCover, f32> for Body {
///     fn answer(&mut self, _: &FindCover) -> Option<f32> {
///         self.cover
///     }
/// }
///
/// brain! {
///     Coward(c: &mut Body);
///     commands FindCover;
///     state Hide { sequence { let spot: f32 = run FindCover; c.x = spot; } failed => Hide; }
/// }
///
/// let mut body = Body { cover: Some(4.0), x: 0.0 };
/// Coward::new().tick(&mut body, Duration::ZERO);
/// assert_eq!(body.x, 4.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot answer a `{T}` command with a `{R}`",
    label = "this context needs `impl braingraph::Answer<{T}, {R}>`",
    note = "a step that keeps the result of a `run` calls its context's `answer` when the command is done"
)]
pub trait Answer<T, R>: Execute<T> {
    /// The result of the command that has just ended well. `None` fails the step.
    fn answer(&mut self, command: &T) -> Option<R>;
}
