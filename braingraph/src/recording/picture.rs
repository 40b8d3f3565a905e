//! A scene, as it is stored.

use serde::{Deserialize, Serialize};

use crate::std_prelude::*;
use crate::view::{self, Scene};

#[derive(Debug, Serialize, Deserialize)]
pub struct Picture<'a> {
    /// The corner and the size.
    pub bounds: Option<[[f32; 2]; 2]>,
    pub truncated: bool,
    #[serde(borrow)]
    pub shapes: Vec<Shape<'a>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Shape<'a> {
    pub role: Role,
    pub agent: Option<&'a str>,
    pub label: Option<&'a str>,
    pub geometry: Geometry,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Role {
    Body,
    Wall,
    Zone,
    Marker,
}

/// The arguments of the method that draws it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Geometry {
    Rect([f32; 2], [f32; 2]),
    Circle([f32; 2], f32),
    Line([f32; 2], [f32; 2]),
}

impl<'a> Picture<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let shapes = scene.shapes.iter().map(|shape| Shape {
            role: match shape.role {
                view::Role::Body => Role::Body,
                view::Role::Wall => Role::Wall,
                view::Role::Zone => Role::Zone,
                view::Role::Marker => Role::Marker,
            },
            agent: shape.agent.as_deref(),
            label: shape.label.as_deref(),
            geometry: match shape.geometry {
                view::Geometry::Rect(it) => Geometry::Rect([it.x, it.y], [it.width, it.height]),
                view::Geometry::Circle { x, y, radius } => Geometry::Circle([x, y], radius),
                view::Geometry::Line { x, y, x2, y2 } => Geometry::Line([x, y], [x2, y2]),
            },
        });
        Self {
            bounds: (scene.bounds).map(|it| [[it.x, it.y], [it.width, it.height]]),
            truncated: scene.truncated,
            shapes: shapes.collect(),
        }
    }

    #[cfg(feature = "devtools")]
    pub fn draw(&self, scene: &mut Scene) {
        if let Some([corner, size]) = self.bounds {
            scene.bounds(corner, size);
        }
        scene.truncated = self.truncated;
        for stored in &self.shapes {
            let role = match stored.role {
                Role::Body => view::Role::Body,
                Role::Wall => view::Role::Wall,
                Role::Zone => view::Role::Zone,
                Role::Marker => view::Role::Marker,
            };
            let shape = match stored.geometry {
                Geometry::Rect(corner, size) => scene.rect(role, corner, size),
                Geometry::Circle(centre, radius) => scene.circle(role, centre, radius),
                Geometry::Line(from, to) => scene.line(role, from, to),
            };
            (shape.agent, shape.label) =
                (stored.agent.map(Into::into), stored.label.map(Into::into));
        }
    }
}
