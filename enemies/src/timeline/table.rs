use std::fmt::{self, Display, Formatter};

use super::{Entry, Row, Timeline};
use crate::arena::{ActorId, Who};

const HEADINGS: [&str; 5] = ["time", "who", "from", "to", "cause"];
/// Of who, from and to, when the rows to come are not known.
const USUAL_WIDTHS: [usize; 3] = [10, 14, 17];

/// A table with the columns time, who, from, to and cause. A note stands under the cause.
impl Display for Timeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lines = vec![HEADINGS.map(String::from)];
        lines.extend(self.rows.iter().map(cells));
        let width = |column: usize| lines.iter().map(|line| line[column].len()).max();
        let widths = [1, 2, 3].map(|column| width(column).unwrap_or(0));
        for line in &lines {
            write_line(f, line, widths)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// One line of that table, for printing as it happens.
impl Display for Row {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_line(f, &cells(self), USUAL_WIDTHS)
    }
}

fn write_line(f: &mut Formatter<'_>, cells: &[String; 5], widths: [usize; 3]) -> fmt::Result {
    let ([time, who, from, to, last], [left, middle, right]) = (cells, widths);
    write!(
        f,
        "{time:>7}  {who:left$}  {from:middle$}  {to:right$}  {last}"
    )
}

fn cells(row: &Row) -> [String; 5] {
    let (from, to, last) = match &row.entry {
        Entry::Transition { from, to, cause } => (
            from.clone(),
            format!("-> {}", to.join(" + ")),
            (*cause).to_owned(),
        ),
        Entry::Note(note) => (String::new(), String::new(), format!("  ({note})")),
    };
    let time = format!("{:.2}s", row.time.as_secs_f64());
    [time, name(row.who), from, to, last]
}

/// Enemies are numbered in the order that they came.
fn name(who: Who) -> String {
    match who {
        Who::Director => "director".into(),
        Who::Actor(ActorId::HERO, kind) => kind.name().into(),
        Who::Actor(id, kind) => format!("{} {}", kind.name(), id.index()),
    }
}
