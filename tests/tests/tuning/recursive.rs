//! Records that contain themselves, and records inside the user's own types.

use std::collections::BTreeMap;

use braingraph::blackboard;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Follow { leader: Box<Squad>, gap: f32 },
}

blackboard! {
    #[brain(serde)]
    #[derive(PartialEq)]
    pub Squad {
        range: f32,
        name: String,
        leash: Option<u8> = Some(3),
        reserve: Option<Box<Squad>>,
        wings: BTreeMap<String, Squad>,
        orders: Vec<Order>,
    }
}

fn army() -> Squad {
    let squad = || Squad {
        range: f32::INFINITY,
        name: "$inf".into(),
        leash: None,
        ..Squad::default()
    };
    (0..3).fold(squad(), |inner, _| Squad {
        reserve: Some(Box::new(inner.clone())),
        wings: [("left".into(), inner.clone())].into(),
        orders: vec![Order::Follow {
            leader: Box::new(inner),
            gap: f32::NEG_INFINITY,
        }],
        ..squad()
    })
}

#[test]
fn a_record_that_contains_itself_comes_back_whole() {
    let army = army();
    let json = serde_json::to_string(&army).unwrap();
    assert_eq!(serde_json::from_str::<Squad>(&json).unwrap(), army);
    assert_eq!(
        toml::from_str::<Squad>(&toml::to_string(&army).unwrap()).unwrap(),
        army
    );
    assert_eq!(
        ron::from_str::<Squad>(&ron::to_string(&army).unwrap()).unwrap(),
        army
    );
    assert_eq!(
        postcard::from_bytes::<Squad>(&postcard::to_allocvec(&army).unwrap()).unwrap(),
        army
    );
    // Every level is spelt alike.
    assert_eq!(json.matches(r#""range":"inf","name":"$$inf""#).count(), 40);
}

#[test]
fn a_mistake_deep_inside_keeps_its_place() {
    let text = "[wings.left.reserve]\nleash = 'none'\nrange = 1e99";
    let error = toml::from_str::<Squad>(text).unwrap_err();
    assert!(error.message().contains("too large for f32"), "{error}");
    assert_eq!(&text[error.span().unwrap()], "1e99");
}

#[test]
fn json_refuses_what_it_would_turn_into_none() {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    struct Seen;
    type Answer = Option<u8>;
    blackboard! {
        #[brain(serde)]
        #[derive(PartialEq)]
        Memory { asked: Option<Answer>, seen: Option<Seen>, list: Option<Vec<Answer>> = Some(vec![None]) }
    }
    let kept = Memory {
        asked: Some(Some(1)),
        ..Memory::default()
    };
    assert_eq!(
        serde_json::from_value::<Memory>(serde_json::to_value(&kept).unwrap()).unwrap(),
        kept
    );
    for lost in [
        Memory {
            asked: Some(None),
            ..kept.clone()
        },
        Memory {
            seen: Some(Seen),
            ..kept
        },
    ] {
        let error = serde_json::to_string(&lost).unwrap_err().to_string();
        assert!(error.contains("JSON would turn `Some(None)`"), "{error}");
        assert!(toml::to_string(&lost).is_err());
        assert_eq!(
            ron::from_str::<Memory>(&ron::to_string(&lost).unwrap()).unwrap(),
            lost
        );
    }
}

#[test]
fn a_record_may_contain_itself_through_serdes_buffer() {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Leaf(Tree),
    }
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "value")]
    enum Adjacent {
        Leaf(Tree),
    }
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Leaf(Tree),
    }
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        leaf: Tree,
    }
    blackboard! {
        #[brain(serde)]
        #[derive(PartialEq)]
        Tree { range: f32, name: String, leash: Option<u8> = Some(3), below: Vec<(Tagged, Adjacent, Untagged, Flat)> }
    }
    for name in ["oak", "inf"] {
        let leaf = || Tree {
            range: f32::INFINITY,
            name: name.into(),
            leash: None,
            below: Vec::new(),
        };
        let below = (
            Tagged::Leaf(leaf()),
            Adjacent::Leaf(leaf()),
            Untagged::Leaf(leaf()),
            Flat {
                leaf: Tree {
                    leash: Some(1),
                    ..leaf()
                },
            },
        );
        let tree = Tree {
            below: vec![below],
            ..leaf()
        };
        let json = serde_json::to_string(&tree).unwrap();
        assert_eq!(serde_json::from_str::<Tree>(&json).unwrap(), tree);
        let toml = toml::to_string(&tree).unwrap();
        assert_eq!(toml::from_str::<Tree>(&toml).unwrap(), tree);
    }
}
