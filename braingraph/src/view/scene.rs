//! The simple shapes in which a game draws its level.

use core::fmt::Display;

use serde::Serialize;

use super::text::clip;
use crate::std_prelude::*;

const MOST_SHAPES: usize = 2000;

/// A picture of the level, in the game's units, with `y` upwards. It keeps the first 2,000 shapes.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "devtools", derive(schemars::JsonSchema))]
pub struct Scene {
    /// The part to show, if the game has said.
    pub bounds: Option<Bounds>,
    /// Whether shapes were left out.
    pub truncated: bool,
    /// In the order that they were drawn.
    pub shapes: Vec<Shape>,
    #[serde(skip)]
    pub(crate) selected: Option<String>,
    /// Takes the calls on a shape that was left out.
    #[serde(skip)]
    spare: Option<Shape>,
}

/// A rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "devtools", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// Its left edge.
    pub x: f32,
    /// Its lower edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

/// One thing in a [`Scene`].
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "devtools", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shape {
    /// Its form and place.
    #[serde(flatten)]
    pub geometry: Geometry,
    /// What it stands for.
    pub role: Role,
    /// The id of the agent that a click on it selects.
    pub agent: Option<String>,
    /// A word to show beside it.
    pub label: Option<String>,
}

/// The form and place of a [`Shape`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "devtools", derive(schemars::JsonSchema))]
#[serde(tag = "shape", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Geometry {
    /// A rectangle.
    Rect(Bounds),
    /// A circle.
    #[non_exhaustive]
    Circle {
        /// Its centre's `x`.
        x: f32,
        /// Its centre's `y`.
        y: f32,
        /// Its radius.
        radius: f32,
    },
    /// A straight line.
    #[non_exhaustive]
    Line {
        /// One end's `x`.
        x: f32,
        /// That end's `y`.
        y: f32,
        /// The other end's `x`.
        x2: f32,
        /// That end's `y`.
        y2: f32,
    },
}

/// What a [`Shape`] stands for, which decides how it is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "devtools", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A character.
    Body,
    /// Terrain.
    Wall,
    /// An area, such as what an enemy can see.
    Zone,
    /// Anything else.
    Marker,
}

impl Scene {
    /// The id of the agent that the viewer has selected, for a game that is too big to draw whole.
    pub fn selected(&self) -> Option<&str> {
        self.selected.as_deref()
    }

    /// Says which part to show, by its lower left corner and its size. By default, all the shapes.
    pub fn bounds(&mut self, corner: [f32; 2], size: [f32; 2]) {
        self.bounds = Some(Bounds::new(corner, size));
    }

    /// Draws a rectangle, from its lower left corner.
    pub fn rect(&mut self, role: Role, corner: [f32; 2], size: [f32; 2]) -> &mut Shape {
        self.add(role, Geometry::Rect(Bounds::new(corner, size)))
    }

    /// Draws a circle.
    pub fn circle(&mut self, role: Role, [x, y]: [f32; 2], radius: f32) -> &mut Shape {
        self.add(role, Geometry::Circle { x, y, radius })
    }

    /// Draws a line.
    pub fn line(&mut self, role: Role, [x, y]: [f32; 2], [x2, y2]: [f32; 2]) -> &mut Shape {
        self.add(role, Geometry::Line { x, y, x2, y2 })
    }

    fn add(&mut self, role: Role, geometry: Geometry) -> &mut Shape {
        let shape = Shape {
            geometry,
            role,
            agent: None,
            label: None,
        };
        let index = self.shapes.len();
        // JSON has no NaN or infinity.
        let is_finite = geometry
            .corners()
            .as_flattened()
            .iter()
            .all(|it| it.is_finite());
        if index == MOST_SHAPES || !is_finite {
            self.truncated = true;
            return self.spare.insert(shape);
        }
        self.shapes.push(shape);
        &mut self.shapes[index]
    }

    /// The least rectangle around all the shapes.
    pub(crate) fn extent(&self) -> Option<Bounds> {
        let corners = self.shapes.iter().flat_map(|it| it.geometry.corners());
        let [x, y] = corners
            .clone()
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])?;
        let [right, top] = corners.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])?;
        Some(Bounds::new([x, y], [right - x, top - y]))
    }
}

impl Bounds {
    fn new([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }
}

impl Geometry {
    fn corners(self) -> [[f32; 2]; 2] {
        match self {
            Self::Rect(it) => [[it.x, it.y], [it.x + it.width, it.y + it.height]],
            Self::Circle { x, y, radius } => [[x - radius, y - radius], [x + radius, y + radius]],
            Self::Line { x, y, x2, y2 } => [[x, y], [x2, y2]],
        }
    }
}

impl Shape {
    /// Says whose it is: an [`AgentId`](crate::crowd::AgentId), or a lone brain's name.
    pub fn agent(&mut self, id: impl Display) -> &mut Self {
        self.agent = Some(clip(id));
        self
    }

    /// Gives it a word to show.
    pub fn label(&mut self, label: impl Display) -> &mut Self {
        self.label = Some(clip(label));
        self
    }
}
