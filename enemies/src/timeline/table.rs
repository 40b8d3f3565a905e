use std::fmt::{self, Display, Formatter};

use super::{Entry, Timeline};
use crate::arena::{ActorId, Who};

const HEADINGS: [&str; 3] = ["who", "from", "to"];

/// A table with the columns time, who, from, to and cause. A note stands under the cause.
impl Display for Timeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lines = vec![("time".into(), HEADINGS.map(String::from), "cause".into())];
        lines.extend(self.rows.iter().map(|row| {
            let (from, to, last) = match &row.entry {
                Entry::Transition { from, to, cause } => (
                    from.clone(),
                    format!("-> {}", to.join(" + ")),
                    (*cause).to_owned(),
                ),
                Entry::Note(note) => (String::new(), String::new(), format!("  ({note})")),
            };
            let time = format!("{:.2}s", row.time.as_secs_f64());
            (time, [name(row.who), from, to], last)
        }));
        let width = |column: usize| lines.iter().map(|line| line.1[column].len()).max();
        let [a, b, c] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
        for (time, [who, from, to], last) in &lines {
            writeln!(f, "{time:>7}  {who:a$}  {from:b$}  {to:c$}  {last}")?;
        }
        Ok(())
    }
}

/// Enemies are numbered in the order that they came.
fn name(who: Who) -> String {
    match who {
        Who::Director => "director".into(),
        Who::Actor(ActorId::HERO, kind) => kind.name().into(),
        Who::Actor(id, kind) => format!("{} {}", kind.name(), id.index()),
    }
}
