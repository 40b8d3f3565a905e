//! Pictures of a brain and of the level.

use super::operation::Operation;
use crate::devtools::error::Result;
use crate::devtools::session::{Backend, Session};
use crate::std_prelude::*;
use crate::view::Scene;

requests! {
    /// Gives a whole brain as a Mermaid state diagram: all its states, rules and sequences.
    pub struct ExportMermaid {
        /// The brain's name or id, or a kind of agent that has it.
        pub brain: String,
    }

    /// Gives the shapes that the game draws.
    pub struct GetScene {
        /// The id of the agent that the viewer has selected, which is passed on to the game.
        pub agent: Option<String>,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }
}

answers! {
    /// A brain's diagram.
    pub struct Diagram {
        /// The brain's name.
        pub brain: &'static str,
        /// A `stateDiagram-v2`.
        pub mermaid: String,
    }
}

impl Operation for ExportMermaid {
    type Answer = Diagram;

    fn answer(self, session: &mut Session<'_>) -> Result<Diagram> {
        let graph = session.brain(&self.brain)?;
        Ok(Diagram {
            brain: graph.name,
            mermaid: match &session.0 {
                Backend::Live(_) => graph.mermaid().expanded().to_string(),
                Backend::Recorded(recording) => recording.mermaid(graph).into(),
            },
        })
    }
}

impl Operation for GetScene {
    type Answer = Scene;

    fn answer(self, session: &mut Session<'_>) -> Result<Scene> {
        let mut scene = Scene::default();
        scene.selected = self.agent;
        let time = session.time(self.time)?;
        match &mut session.0 {
            Backend::Live(live) => live.game.draw(&mut scene),
            Backend::Recorded(recording) => recording.draw(&mut scene, time)?,
        }
        scene.bounds = scene.bounds.or_else(|| scene.extent());
        Ok(scene)
    }
}
