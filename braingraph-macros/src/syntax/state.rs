//! States, and the lines in them.

use proc_macro2::{Delimiter, Ident};
use syn::ext::IdentExt;

use super::parser::Parser;
use super::tree::{Notes, State, Tick};
use super::variant::at_variant;
use super::{keywords, limit};
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    pub fn state_body(&mut self, input: &mut Cursor, state: &mut State) {
        let keywords = keywords::lines();
        while !input.is_empty() {
            if input.eat_operator(";") {
                continue;
            }
            if at_variant(input) {
                self.variant(input);
                continue;
            }
            self.annotated(input, |parser, input, notes| {
                match parser.keyword(input, &keywords, true) {
                    Some(keyword) if parser.is_refused_in_routine(keyword) => {
                        parser.error(input.previous_span(), routine_refusal(keyword));
                        // The steps may use what it declares.
                        parser.gave_up |=
                            matches!(keyword, "params" | "blackboard" | "routine" | "let");
                        let mut unused = State::new(state.name.clone(), Notes::default());
                        let outer = parser.enclosing.take();
                        parser.discard(|parser| parser.line(input, keyword, notes, &mut unused));
                        parser.enclosing = outer;
                    }
                    Some(keyword) if parser.is_discarding => {
                        let mut unused = State::new(state.name.clone(), Notes::default());
                        parser.line(input, keyword, notes, &mut unused);
                    }
                    Some(keyword) => parser.line(input, keyword, notes, state),
                    None => parser.unknown_line(input),
                }
            });
        }
    }

    fn is_refused_in_routine(&self, keyword: &str) -> bool {
        self.exported.is_some()
            && !self.is_discarding
            && !matches!(keyword, "commands" | "signals" | "random" | "sequence")
    }

    fn unknown_line(&mut self, input: &mut Cursor) {
        let word = input.word().unwrap_or_default();
        let is_name = word.starts_with(char::is_uppercase);
        let after_pattern = tokens::operator(input.ahead(extent::pattern(input.rest())));
        let what = match &*word {
            step if step != "if" && keywords::STEPS.contains(&step) || step == "for" => {
                format!("`sequence {{ … }}` around this: `{word}` is a step")
            }
            _ if self.exported.is_some() => {
                "`commands`, `signals`, `random` or `sequence`".to_owned()
            }
            "fn" => "`routine`, as in `routine Look(times: u32) { … }`".to_owned(),
            "if" => "`when`, to begin a rule".to_owned(),
            "pub" => "no `pub` here: states and routines are as public as their brain".to_owned(),
            _ if is_name && after_pattern == Some("=>") => "`on` before this pattern".to_owned(),
            _ if is_name => format!("a keyword before `{word}`, such as `state`"),
            _ => "a state, a rule (`on`, `when`, `after`, `done`, `failed`, `best`), a block (`enter`, \
                  `exit`, `tick`), `let`, `cooldown`, `initial`, `gate`, `sequence`, `embed` or `routine`"
                .to_owned(),
        };
        self.expected(input, what);
        if input.eat_word("pub") {
            return;
        }
        // The keyword that is missing could be any of these.
        if is_name || input.at_braces() {
            self.skipped.extend(["state", "initial"].map(str::to_owned));
        }
        self.skip_line(input);
    }

    fn line(&mut self, input: &mut Cursor, keyword: &'static str, notes: Notes, state: &mut State) {
        match keyword {
            "routine" => return self.routine(input, notes),
            "replace" | "extend" => return self.change(input, keyword, notes),
            // Misspelt, which is reported already.
            "variant" => return self.skip_line(input),
            _ => {}
        }
        let span = input.previous_span();
        state.lines.push((keyword, span));
        if !keywords::STATES.contains(&keyword) && keyword != "let" {
            self.refuse_old_names(&notes);
        }
        let twice = format!("`{}` has `{keyword}` twice: merge the two", state.name);
        match keyword {
            "initial" => state.initial.extend(self.initial(input)),
            "let" => state.lets.extend(self.state_let(input, notes)),
            "cooldown" => {
                let time = self.duration(input, Until::End);
                self.semicolon(input);
                let twice = format!("`{}` has `cooldown` twice: remove one", state.name);
                self.once(&mut state.cooldown, Some(time), span, &twice);
            }
            "enter" => {
                let block = self.block(input, "enter { … }");
                self.once(&mut state.enter, block, span, &twice);
            }
            "exit" => {
                let block = self.block(input, "exit { … }");
                self.once(&mut state.exit, block, span, &twice);
            }
            "tick" => {
                let tick = self.tick(input);
                self.once(&mut state.tick, tick, span, &twice);
            }
            "gate" => {
                let condition = self.condition(input, Until::End);
                self.semicolon(input);
                self.once(&mut state.gate, Some(condition), span, &twice);
            }
            "sequence" => {
                let steps = self.steps(input, "sequence { … }");
                self.once(&mut state.sequence, Some(steps), span, &twice);
            }
            "embed" => {
                let embed = self.embed(input);
                let twice = "a state embeds one brain: give each a region of a `parallel state`";
                self.once(&mut state.embed, embed, span, twice);
            }
            _ if keywords::STATES.contains(&keyword) => {
                state.children.extend(self.state(input, keyword, notes));
            }
            _ if keywords::RULES.contains(&keyword) => {
                state.rules.push(self.rule(input, keyword, notes));
            }
            _ => self.declaration(input, keyword, notes),
        }
    }

    pub fn state(
        &mut self,
        input: &mut Cursor,
        first_word: &'static str,
        notes: Notes,
    ) -> Option<State> {
        let mut modifiers = Vec::new();
        let mut word = Some(first_word);
        while let Some(modifier) = word.filter(|&word| word != "state") {
            modifiers.push((modifier, input.previous_span()));
            word = self.keyword(
                input,
                &keywords::STATES,
                tokens::word(input.ahead(1)).is_some(),
            );
            if word.is_none() {
                self.expected(input, format!("`state` after `{modifier}`"));
            }
        }
        let name = self.name(input, "a name for the state, and no keyword of Rust");
        let Some(name) = name.filter(|name| self.is_within_limits(name)) else {
            self.skipped.push("state".to_owned());
            self.skip_line(input);
            return None;
        };

        if self.is_discarding {
            self.compiled_out.push(name.unraw().to_string());
        }
        let mut state = State::new(name, notes);
        for (modifier, span) in modifiers {
            let place = match modifier {
                "final" => &mut state.is_final,
                "committed" => &mut state.committed,
                _ => &mut state.parallel,
            };
            self.once(
                place,
                Some(span),
                span,
                &format!("remove the second `{modifier}`"),
            );
        }
        if let Some(data) = input.eat_group(Delimiter::Parenthesis) {
            state.arguments = self.state_arguments(&mut Cursor::inside(&data));
        }
        if tokens::delimiter(keywords::after_cooldown(input, Until::Braces))
            == Some(Delimiter::Brace)
        {
            self.error(
                input.span(),
                "`cooldown` is a line of the state: move it inside the braces, and end it with `;`",
            );
            input.skip(1);
            state.cooldown = Some(self.duration(input, Until::Braces));
        }
        if let Some(body) = input.eat_group(Delimiter::Brace) {
            self.state_depth += 1;
            self.state_body(&mut Cursor::inside(&body), &mut state);
            self.state_depth -= 1;
        } else {
            self.semicolon(input);
        }
        Some(state)
    }

    fn is_within_limits(&mut self, name: &Ident) -> bool {
        self.states += 1;
        let excess = if self.states > limit::STATES {
            format!("a brain has at most {} states", limit::STATES)
        } else if self.state_depth >= limit::STATE_DEPTH {
            format!("states nest at most {} levels deep", limit::STATE_DEPTH)
        } else {
            return true;
        };
        let mend = "move some into another brain, and `embed` it";
        self.past_limit(name.span(), format!("{excess}: {mend}"));
        self.skipped.push(name.to_string());
        false
    }

    fn tick(&mut self, input: &mut Cursor) -> Option<Tick> {
        let dt = input.eat_group(Delimiter::Parenthesis).and_then(|group| {
            let mut inside = Cursor::inside(&group);
            let name = self.binding(&mut inside, "a name for the time step, as in `tick(dt)`");
            if !inside.is_empty() {
                self.expected(
                    &mut inside,
                    "only a name, as in `tick(dt)`: it is a `Duration`",
                );
            }
            name
        });
        let block = self.block(input, "tick { … }")?;
        Some(Tick { dt, block })
    }
}

fn routine_refusal(keyword: &str) -> String {
    let mend = match keyword {
        "params" | "blackboard" => "take what it needs as arguments",
        "routine" => "give each routine a `routine!` of its own",
        "on" => "wait for a signal with `wait on`",
        "let" => "put it in the `sequence`",
        "exit" => "clean up with `defer`",
        "after" => "limit the time with `timeout`",
        _ => "leave this to the brain that calls it",
    };
    format!("a `routine!` holds one `sequence`, and no `{keyword}`: {mend}")
}
