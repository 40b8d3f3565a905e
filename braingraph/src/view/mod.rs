//! How a game shows its agents to the recorder and to the debugger.
#![cfg_attr(
    not(feature = "devtools"),
    allow(
        dead_code,
        reason = "a view can also change the game, which only the debugger does"
    )
)]

// Each file uses only those before it: text, key, place, scene, source, crowd and lone, tour.
mod crowd;
mod key;
mod lone;
pub(crate) mod place;
mod scene;
pub(crate) mod source;
pub(crate) mod text;
mod tour;

pub use crowd::CrowdView;
pub(crate) use key::AgentKey;
pub use lone::LoneView;
pub use scene::{Bounds, Geometry, Role, Scene, Shape};
pub use source::Details;
pub(crate) use source::{AgentRef, Source};
pub(crate) use tour::ShownGame;
pub use tour::Tour;
