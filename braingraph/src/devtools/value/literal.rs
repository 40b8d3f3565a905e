//! A value whose type is not known yet.

use serde_json::Value as Json;

use crate::save::Value as Tree;
use crate::serial::{duration_text, non_finite};
use crate::std_prelude::*;

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    /// JSON's, which is both `None` and `()`.
    Null,
    None,
    Some(Box<Literal>),
    Bool(bool),
    Unsigned(u128),
    Negative(i128),
    Float(f64),
    Text(String),
    /// Text without quotes: a variant, a unit struct, a field's name or a duration.
    Word(String),
    /// Also a tuple or a set.
    List(Vec<Literal>),
    Map(Vec<(Literal, Literal)>),
    /// A name and then a list or a map. Only the type tells a struct from a variant.
    Named(String, Box<Literal>),
}

impl Literal {
    pub fn entry(key: &str, value: Self) -> Self {
        Self::Map([(Self::Text(key.into()), value)].into())
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Word(text) => Some(text),
            _ => None,
        }
    }

    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => (number.as_u64().map(|it| Self::Unsigned(it.into())))
                .or_else(|| number.as_i64().map(|it| Self::Negative(it.into())))
                .unwrap_or_else(|| Self::Float(number.as_f64().unwrap_or(f64::NAN))),
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Json::Object(entries) => Self::Map(
                (entries.iter())
                    .map(|(key, value)| (Self::Text(key.clone()), Self::from_json(value)))
                    .collect(),
            ),
        }
    }

    /// What gives a record's field this value again.
    pub fn from_tree(tree: &Tree) -> Self {
        let entry = |(key, value): &(Tree, Tree)| match key {
            Tree::Str(key) => (Self::Text(key.clone()), Self::from_tree(value)),
            _ => (Self::from_tree(key), Self::from_tree(value)),
        };
        match tree {
            Tree::Unit => Self::Null,
            Tree::None => Self::None,
            Tree::Some(inner) => Self::Some(Self::from_tree(inner).into()),
            Tree::Bool(flag) => Self::Bool(*flag),
            Tree::Int(number) => Self::Negative(*number),
            Tree::UInt(number) => Self::Unsigned(*number),
            Tree::F32(number) => Self::Float((*number).into()),
            Tree::F64(number) => Self::Float(*number),
            Tree::Str(text) if non_finite::needs_escape(text) => Self::Text(format!("${text}")),
            Tree::Str(text) => Self::Text(text.clone()),
            Tree::Bytes(all) => {
                Self::List(all.iter().map(|&it| Self::Unsigned(it.into())).collect())
            }
            Tree::Seq(items) => Self::List(items.iter().map(Self::from_tree).collect()),
            Tree::Map(entries) => Self::Map(entries.iter().map(entry).collect()),
        }
    }

    /// As a variable takes it. `is_variant` says of each name whether it is a variant's or a struct's.
    pub fn to_tree(&self, is_variant: &mut dyn FnMut(&str) -> bool) -> Tree {
        let entry = |key: &str, value| (Tree::Str(key.into()), value);
        match self {
            Self::Null | Self::None => Tree::None,
            Self::Some(inner) => Tree::Some(inner.to_tree(is_variant).into()),
            Self::Bool(flag) => Tree::Bool(*flag),
            Self::Unsigned(number) => Tree::UInt(*number),
            Self::Negative(number) => Tree::Int(*number),
            Self::Float(number) => Tree::F64(*number),
            Self::Text(text) => Tree::Str(text.clone()),
            Self::Word(word) => match duration_text::parse(word) {
                Some(time) => Tree::Map(Vec::from([
                    entry("secs", Tree::UInt(time.as_secs().into())),
                    entry("nanos", Tree::UInt(time.subsec_nanos().into())),
                ])),
                None => Tree::Str(word.clone()),
            },
            Self::List(items) => Tree::Seq(items.iter().map(|it| it.to_tree(is_variant)).collect()),
            Self::Map(entries) => Tree::Map(
                (entries.iter())
                    .map(|(key, value)| (key.to_tree(is_variant), value.to_tree(is_variant)))
                    .collect(),
            ),
            Self::Named(name, content) => {
                let content = content.only_item().to_tree(is_variant);
                if is_variant(name) {
                    Tree::Map([entry(name, content)].into())
                } else {
                    content
                }
            }
        }
    }

    /// What a newtype holds, given what follows its name.
    pub fn only_item(&self) -> &Self {
        match self {
            Self::List(items) if items.len() == 1 => &items[0],
            _ => self,
        }
    }
}
