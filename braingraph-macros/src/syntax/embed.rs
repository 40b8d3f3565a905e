//! The line that embeds another brain.

use proc_macro2::Delimiter;

use super::parser::Parser;
use super::tree::Embed;
use crate::tokens::Cursor;
use crate::tokens::extent::{self, Until};

impl Parser<'_> {
    pub fn embed(&mut self, input: &mut Cursor) -> Option<Embed> {
        let length = extent::path(input.rest());
        let Ok(brain) = syn::parse2(input.rest()[..length].iter().cloned().collect()) else {
            self.expected(input, "a brain, as in `embed Other(p.other);`");
            self.skip_line(input);
            return None;
        };
        input.skip(length);

        let group = input.eat_group(Delimiter::Parenthesis);
        let params = group
            .filter(|group| !group.stream().is_empty())
            .map(|group| {
                let mut inside = Cursor::inside(&group);
                let params =
                    self.expression(&mut inside, Until::End, "the embedded brain's params");
                inside.eat_operator(",");
                if !inside.is_empty() {
                    self.expected(
                        &mut inside,
                        "one argument only: the embedded brain's params",
                    );
                }
                params
            });
        self.semicolon(input);
        Some(Embed { brain, params })
    }
}
