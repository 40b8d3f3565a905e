//! A recording's kinds, shared boards and scene, as they were at a moment of it.

use core::time::Duration;

use super::recording::{Bytes, Recording, damaged};
use super::tables::{field, keep};
use crate::devtools::error::{Error, Result};
use crate::devtools::history::rows::{items, only};
use crate::graph::{Field, Graph};
use crate::recording::picture::Picture;
use crate::std_prelude::*;
use crate::view::Scene;

impl Recording {
    pub(in crate::devtools) fn kinds(&self) -> Vec<(String, &'static Graph)> {
        self.kinds
            .iter()
            .map(|it| (it.id.clone(), it.graph))
            .collect()
    }

    pub(in crate::devtools) fn mermaid(&self, graph: &Graph) -> &'static str {
        let number = self.brains.graphs.iter().position(|it| it.is_same(graph));
        number.map_or("", |number| self.brains.diagrams[number])
    }

    /// The text of each param of a kind.
    pub(in crate::devtools) fn params(&self, kind: &str, time: Duration) -> Result<Vec<String>> {
        let changes = self
            .kinds
            .iter()
            .find(|it| it.id == kind)
            .map(|it| &it.params[..]);
        let changes = changes.unwrap_or_default();
        // They are read a few times a second, so a kind's first agent may come before them.
        let params = self.latest(changes, time, |it| *it).or(changes.first());
        self.texts(params.copied())
    }

    pub(in crate::devtools) fn board_names(&self, time: Duration) -> Vec<String> {
        let known = self
            .boards
            .iter()
            .filter(|(_, it)| self.latest(it, time, |it| it[0]).is_some());
        known.map(|(name, _)| name.clone()).collect()
    }

    /// Its fields, and the text of each.
    pub(in crate::devtools) fn board(
        &self,
        name: &str,
        time: Duration,
    ) -> Result<(Vec<Field>, Vec<String>)> {
        let changes = self.boards.get(name);
        let Some(&[fields, values]) = changes.and_then(|it| self.latest(it, time, |it| it[0]))
        else {
            return Err(Error::unknown("board", name, &self.board_names(time)));
        };
        let fields = items(keep(self.bytes(fields))).map(|it| Some(field(&it?)));
        Ok((
            fields.collect::<Option<_>>().ok_or_else(damaged)?,
            self.texts(Some(values))?,
        ))
    }

    pub(in crate::devtools) fn draw(&self, scene: &mut Scene, time: Duration) -> Result<()> {
        let Some(&picture) = self.latest(&self.scenes, time, |it| *it) else {
            return Ok(());
        };
        only::<Picture<'_>>(self.bytes(picture))
            .ok_or_else(damaged)?
            .draw(scene);
        // The game knows nothing of the numbers that tell apart the agents of one id.
        let drawn = self.blocks[picture.block as usize].time;
        for id in scene.shapes.iter_mut().filter_map(|it| it.agent.as_mut()) {
            let lives = self
                .ids
                .get(id)
                .into_iter()
                .flatten()
                .map(|&it| &self.agents[it]);
            if let Some(agent) = lives.take_while(|it| it.appeared <= drawn).last() {
                id.clone_from(&agent.id);
            }
        }
        Ok(())
    }

    fn latest<'a, T>(
        &self,
        changes: &'a [T],
        time: Duration,
        bytes: impl Fn(&T) -> Bytes,
    ) -> Option<&'a T> {
        let blocks = self.blocks_until(time);
        changes[..changes.partition_point(|it| bytes(it).block < blocks)].last()
    }

    fn texts(&self, row: Option<Bytes>) -> Result<Vec<String>> {
        let row = row.map(|it| self.bytes(it)).unwrap_or_default();
        items(row).collect::<Option<_>>().ok_or_else(damaged)
    }
}
