//! `skip`, `alias`, `with` and `was` on fields.

use braingraph::blackboard;
use braingraph::prelude::*;
use braingraph::record::SetField;
use serde_json::json;

/// It has no serde traits.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Handle(u32);

mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Handle;

    pub fn serialize<S: Serializer>(handle: &Handle, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{:x}", handle.0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Handle, D::Error> {
        u32::from_str_radix(&String::deserialize(deserializer)?, 16)
            .map(Handle)
            .map_err(Error::custom)
    }
}

brain! {
    #[brain(serde)]
    #[derive(PartialEq)]
    Archer(c: &mut f32);
    params p {
        #[brain(was = "reach")]
        #[serde(alias = "distance")]
        range: f32 = 4.0,
        #[serde(skip)]
        sound: Handle = Handle(7),
        #[serde(with = "hex")]
        colour: Handle,
        #[cfg(any())]
        #[brain(was = "gone")]
        #[serde(alias = "lost")]
        absent: Unknown,
    }
    state Aim { tick { *c = p.range; } }
}

blackboard! { #[brain(serde)] Cache { #[serde(skip)] path: Handle = Handle(1) } }

#[test]
fn an_old_name_is_read_and_the_new_one_is_written() {
    #[derive(serde::Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        params: ArcherParams,
    }

    let expected = ArcherParams {
        range: 9.0,
        sound: Handle(7),
        colour: Handle(255),
    };
    for name in ["range", "reach", "distance"] {
        let text = format!("{name} = 9\ncolour = 'ff'");
        assert_eq!(toml::from_str(&text), Ok(expected.clone()));
        assert_eq!(toml::from_str::<Flattened>(&text).unwrap().params, expected);
    }
    assert_eq!(
        serde_json::to_value(&expected).unwrap(),
        json!({ "range": 9.0, "colour": "ff" })
    );
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&expected).unwrap()),
        Ok(expected)
    );

    let both = toml::from_str::<ArcherParams>("range = 1\nreach = 2").unwrap_err();
    assert_eq!(both.message(), "duplicate field `range`");
}

#[test]
fn only_code_sets_a_skipped_field() {
    let reason = "`sound` has `#[serde(skip)]`, so only code can set it";
    let refusal = ArcherParams::default()
        .set_field("sound", json!(1))
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        format!("bad value for `sound`: {reason}")
    );
    assert_eq!(
        toml::from_str::<ArcherParams>("sound = 1")
            .unwrap_err()
            .message(),
        reason
    );

    // A save from before the field was skipped still loads.
    let cache: Cache = serde_json::from_value(json!({ "path": 5 })).unwrap();
    assert_eq!(cache.path, Handle(1));
    assert_eq!(serde_json::to_value(cache).unwrap(), json!({}));
}
