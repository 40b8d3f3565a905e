//! Records what belongs to no one agent: the kinds' params, the shared boards and the scene.

use alloc::collections::BTreeMap;
use core::mem::take;

use super::brains::Brains;
use super::format::{Entry, LARGEST_PART, put};
use super::picture::Picture;
use super::sample::put_values;
use super::tables;
use crate::std_prelude::*;
use crate::view::{Scene, ShownGame};

/// The last entry that was written of each.
#[derive(Debug, Default)]
pub struct Level(BTreeMap<Topic, Vec<u8>>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Kind(String, usize),
    Board(String),
    Scene,
}

impl Level {
    /// Adds an entry to `block` for each that has changed.
    pub fn update(&mut self, game: &mut ShownGame<'_>, brains: &mut Brains, block: &mut Vec<u8>) {
        let (mut old, mut text) = (take(&mut self.0), String::new());
        let mut write = |topic, entry: Entry<'_>| {
            // Lone brains of one kind each show it.
            self.0.entry(topic).or_insert_with_key(|topic| {
                let mut bytes = Vec::new();
                put(&mut bytes, &entry);
                if bytes.len() > LARGEST_PART {
                    bytes.clear();
                }
                if old.remove(topic).as_ref() != Some(&bytes) {
                    block.extend(&bytes);
                }
                bytes
            });
        };
        game.sources(|source| {
            let mut kinds = Vec::new();
            source.kinds(&mut |kind, graph| kinds.push((kind.to_owned(), brains.number(graph))));
            for (kind, brain) in kinds {
                let mut params = Vec::new();
                put_values(
                    &mut params,
                    source.params_to_show(&kind).unwrap_or(&mut ()),
                    &mut text,
                );
                let entry = Entry::Kind {
                    kind: &kind,
                    brain,
                    params: &params,
                };
                write(Topic::Kind(kind.clone(), brain), entry);
            }
        });
        game.boards(|boards| {
            for (name, board) in boards.iter() {
                let (mut fields, mut values) = (Vec::new(), Vec::new());
                for field in board.fields() {
                    put(&mut fields, &tables::field(field));
                }
                put_values(&mut values, board, &mut text);
                let entry = Entry::Board {
                    name,
                    fields: &fields,
                    values: &values,
                };
                write(Topic::Board(name.into()), entry);
            }
        });
        let (mut scene, mut picture) = (Scene::default(), Vec::new());
        game.draw(&mut scene);
        put(&mut picture, &Picture::of(&scene));
        write(Topic::Scene, Entry::Scene(&picture));
    }

    pub fn summarise(&self, block: &mut Vec<u8>) {
        block.extend(self.0.values().flatten());
    }
}
