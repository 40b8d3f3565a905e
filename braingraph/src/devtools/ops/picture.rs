//! Pictures of a brain and of the level.

use super::Operation;
use crate::devtools::error::Result;
use crate::devtools::prelude::*;
use crate::devtools::scene::Scene;
use crate::devtools::session::Session;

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
            mermaid: graph.mermaid().expanded().to_string(),
        })
    }
}

impl Operation for GetScene {
    type Answer = Scene;

    fn answer(self, session: &mut Session<'_>) -> Result<Scene> {
        let mut scene = Scene::default();
        scene.selected = self.agent;
        session.guide.draw(&mut scene);
        scene.bounds = scene.bounds.or_else(|| scene.extent());
        Ok(scene)
    }
}
