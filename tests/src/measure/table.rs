//! Figures in columns.

use std::fmt::{self, Display, Formatter};

/// A Markdown table that also lines up in a terminal. It is filled a column at a time.
#[derive(Debug)]
pub struct Table {
    /// Each begins with its heading.
    columns: Vec<Vec<String>>,
}

impl Table {
    /// A table with a row for each name.
    pub fn new(heading: &str, names: impl IntoIterator<Item = impl Display>) -> Self {
        let mut table = Self {
            columns: Vec::new(),
        };
        table.column(heading, names);
        table
    }

    /// Adds a column.
    pub fn column(&mut self, heading: &str, cells: impl IntoIterator<Item = impl Display>) {
        let mut column = vec![heading.to_owned()];
        column.extend(cells.into_iter().map(|cell| cell.to_string()));
        self.columns.push(column);
    }

    /// Adds a column of figures, each with its ratio to the first.
    pub fn ratios(&mut self, heading: &str, figures: &[f64]) {
        let cell = |figure: &f64| format!("{figure:.2} ({:.2}×)", figure / figures[0]);
        self.column(heading, figures.iter().map(cell));
    }

    fn line(
        &self,
        f: &mut Formatter<'_>,
        cell: impl Fn(&[String], usize) -> String,
    ) -> fmt::Result {
        for column in &self.columns {
            let widths = column.iter().map(|cell| cell.chars().count());
            let width = widths.max().unwrap_or(0);
            write!(f, "| {:width$} ", cell(column, width))?;
        }
        writeln!(f, "|")
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.line(f, |column, _| column[0].clone())?;
        self.line(f, |_, width| "-".repeat(width))?;
        (1..self.columns[0].len()).try_for_each(|row| self.line(f, |column, _| column[row].clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_are_to_the_first_row() {
        let mut table = Table::new("Who", ["a", "b"]);
        table.ratios("Time", &[4.0, 10.0]);
        let lines = [
            "| Who | Time          |",
            "| --- | ------------- |",
            "| a   | 4.00 (1.00×)  |",
            "| b   | 10.00 (2.50×) |\n",
        ];
        assert_eq!(table.to_string(), lines.join("\n"));
    }
}
