//! Puts the boxes of one or more diagrams together. Arrows between states repeat what the boxes say.

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

use super::diagrams::Diagram;
use super::{Unreadable, lines};
use crate::review::change::description::{Description, Embed, ROOT, Routine, State, Target};

/// What is wrong with a line.
type Problem = &'static str;

const UNKNOWN: Problem = "this version writes no such line";
const MAX_DEPTH: usize = 64;

pub(super) struct Reader {
    brain: Description,
    line: usize,
    /// The state of each open frame, or `None` until its first box has come.
    frames: Vec<Option<String>>,
    /// The id of the box that is being read, and whose it is.
    current: (String, Owner),
    /// The top states that the overview leaves to a later diagram, each with its line.
    promised: BTreeMap<String, usize>,
    /// Where the dot in each state's frame points. `None` if the box has `initial by best`.
    dots: BTreeMap<String, Option<String>>,
    /// Each state that a line names, with that line.
    named: Vec<(usize, String)>,
}

enum Owner {
    State(String),
    LastRoutine,
}

impl Reader {
    pub fn new() -> Self {
        let mut brain = Description::default();
        brain.states.insert(ROOT.into(), State::default());
        Self {
            brain,
            line: 1,
            frames: Vec::new(),
            current: (String::new(), Owner::State(ROOT.into())),
            promised: BTreeMap::new(),
            dots: BTreeMap::new(),
            named: Vec::new(),
        }
    }

    pub fn diagram(&mut self, diagram: &Diagram<'_>) -> Result<(), Unreadable> {
        self.frames = Vec::from([Some(ROOT.into())]);
        if !self.brain.header.is_empty() {
            // A later diagram of a page is the inside of a frame, or holds the routines.
            self.frames.push(None);
            self.current.0.clear();
        }
        let depth = self.frames.len();
        for &(line, text) in diagram {
            self.line = line;
            self.read(text, depth).map_err(|it| self.damaged(it))?;
        }
        if self.brain.header.is_empty() {
            return Err(Unreadable::NoDiagram);
        }
        if self.frames.len() > depth {
            return Err(self.damaged("a frame is never closed"));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Description, Unreadable> {
        let damaged = |line, problem| Err(Unreadable::Damaged { line, problem });
        if let Some(&line) = self.promised.values().min() {
            return damaged(line, "the diagram of this state is missing");
        }
        let states = &mut self.brain.states;
        if let Some((line, _)) = self.named.iter().find(|(_, it)| !states.contains_key(it)) {
            return damaged(*line, "it names a state that has no box");
        }
        for state in states
            .values_mut()
            .filter(|it| it.initial.is_empty() && !it.parallel)
        {
            let dot = self.dots.remove(&state.name).flatten();
            state.initial.extend(dot.map(|name| Target {
                state: name.clone(),
                text: name,
                choice: String::new(),
            }));
        }
        Ok(self.brain)
    }

    fn damaged(&self, problem: Problem) -> Unreadable {
        let line = self.line;
        Unreadable::Damaged { line, problem }
    }

    fn read(&mut self, text: &str, outer_frames: usize) -> Result<(), Problem> {
        if let Some(comment) = text.strip_prefix("%% ") {
            return self.comment(&lines::unescaped(comment));
        }
        if self.brain.header.is_empty() {
            return Err("the header, `%% brain …`, should come first");
        }
        if let Some(rest) = text.strip_prefix("state \"") {
            let (text, id) = rest.rsplit_once("\" as ").ok_or(UNKNOWN)?;
            if !id.ends_with(".frame {") {
                return self.box_line(id, &lines::unescaped(text));
            }
            self.frames.push(None);
            return (self.frames.len() < MAX_DEPTH).then_some(()).ok_or(UNKNOWN);
        }
        match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["}"] if self.frames.len() > outer_frames => drop(self.frames.pop()),
            [id, ":", text] => self.box_line(id, &lines::unescaped(&text.replace('∷', "::")))?,
            // The root's `best` rule picks at entry.
            ["[*]", "-->", "any"] => {}
            ["[*]", "-->", id] => {
                let frame = self.frames.last().cloned().flatten().ok_or(UNKNOWN)?;
                self.named.push((self.line, name_in(id).into()));
                self.dots.entry(frame).or_insert(Some(name_in(id).into()));
            }
            [id, "-->", "[*]"] => {
                let state = self.brain.states.get_mut(name_in(id));
                state.ok_or(UNKNOWN)?.is_final = true;
            }
            [_, "-->", _] | ["direction", _] => {}
            _ => return Err(UNKNOWN),
        }
        Ok(())
    }

    fn comment(&mut self, text: &str) -> Result<(), Problem> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let Description { header, fields, .. } = &mut self.brain;
        match word {
            "brain" | "routine" if header.is_empty() => header.push(text.into()),
            _ if header.is_empty() => return Err("the header, `%% brain …`, should come first"),
            "id" | "signals" | "commands" | "random" => header.push(text.into()),
            "param" => fields.push(lines::field("param", rest).ok_or(UNKNOWN)?),
            "blackboard" => fields.push(lines::field("blackboard field", rest).ok_or(UNKNOWN)?),
            "·" => fields.last_mut().ok_or(UNKNOWN)?.parts.push(rest.into()),
            "does:" => (self.state()?.rules.last_mut().ok_or(UNKNOWN)?.effect).push(rest.into()),
            "enter:" | "tick:" | "exit:" => self.state()?.lines.push(text.into()),
            _ if word.starts_with("tick(") => self.state()?.lines.push(text.into()),
            // A line that its box has no room for.
            _ => self.content(text)?,
        }
        Ok(())
    }

    fn box_line(&mut self, id: &str, text: &str) -> Result<(), Problem> {
        if id == self.current.0 {
            return self.content(text);
        }
        let owner = if id == "any" {
            Owner::State(ROOT.into())
        } else if let Some(name) = id.strip_prefix("brain.routine.") {
            let (name, lines) = (name_in(name).into(), Vec::from([text.into()]));
            self.brain.routines.push(Routine { name, lines });
            Owner::LastRoutine
        } else {
            Owner::State(self.add_state(name_in(id), text)?)
        };
        self.current = (id.into(), owner);
        Ok(())
    }

    fn add_state(&mut self, name: &str, title: &str) -> Result<String, Problem> {
        let overview = title.strip_suffix(" (see below)");
        let state = lines::title(overview.unwrap_or(title)).filter(|it| it.name == name);
        let mut state = state.ok_or("this should be the title of a state")?;
        let parent = self
            .frames
            .iter()
            .flatten()
            .last()
            .cloned()
            .unwrap_or_default();

        let states = &mut self.brain.states;
        if !states.contains_key(name) {
            states
                .get_mut(&parent)
                .ok_or(UNKNOWN)?
                .children
                .push(name.into());
        } else if parent != ROOT || self.promised.remove(name).is_none() {
            return Err("this state has two boxes");
        }
        if overview.is_some() {
            if parent != ROOT || self.frames.len() > 1 {
                return Err(UNKNOWN);
            }
            self.promised.insert(name.into(), self.line);
        }
        state.parent = Some(parent);
        states.insert(name.into(), state);
        if let Some(frame @ None) = self.frames.last_mut() {
            *frame = Some(name.into());
        }
        Ok(name.into())
    }

    /// A line of a box, below its title.
    fn content(&mut self, text: &str) -> Result<(), Problem> {
        if let (Owner::LastRoutine, Some(routine)) =
            (&self.current.1, self.brain.routines.last_mut())
        {
            routine.lines.push(text.into());
            return Ok(());
        }
        let state = self.state()?;
        let mut named = None;
        match text.split_once(' ').unwrap_or((text, "")) {
            ("let" | "gate" | "sequence", _) => state.lines.push(text.into()),
            ("›", _) => {
                named = lines::goto(text);
                state.gotos.extend(named.clone());
                state.gotos.sort();
                state.gotos.dedup();
                state.lines.push(text.into());
            }
            ("initial", "by best") => {
                let name = state.name.clone();
                self.dots.insert(name, None);
            }
            ("initial", rest) => {
                let line = lines::initial(rest).ok_or(UNKNOWN)?;
                named = Some(line.state.clone());
                state.initial.push(line);
            }
            ("embed", rest) => {
                let (brain, text) = (rest.split('(').next().unwrap_or(rest).into(), text.into());
                let endings = Vec::new();
                state.embed = Some(Embed {
                    brain,
                    text,
                    endings,
                });
            }
            ("ends", rest) => {
                let endings = rest.strip_prefix("in ").ok_or(UNKNOWN)?.split(", ");
                let embed = state.embed.as_mut().ok_or(UNKNOWN)?;
                embed.endings.extend(endings.map(String::from));
            }
            ("·", rest) => {
                let best = state.rules.last_mut().filter(|it| it.keyword() == "best");
                let arm = lines::arm(rest).ok_or(UNKNOWN)?;
                named = Some(arm.state.clone());
                best.ok_or(UNKNOWN)?.targets.push(arm);
            }
            _ => {
                let rule = lines::rule(text).ok_or(UNKNOWN)?;
                named = rule.targets.first().map(|it| it.state.clone());
                state.rules.push(rule);
            }
        }
        self.named.extend(named.map(|name| (self.line, name)));
        Ok(())
    }

    fn state(&mut self) -> Result<&mut State, Problem> {
        match &self.current.1 {
            Owner::State(name) => self.brain.states.get_mut(name).ok_or(UNKNOWN),
            Owner::LastRoutine => Err(UNKNOWN),
        }
    }
}

/// The state's name in an id such as `Calm`, `(note)` or `Calm.frame`.
fn name_in(id: &str) -> &str {
    (id.strip_suffix(".frame").unwrap_or(id)).trim_matches(['(', ')'])
}
