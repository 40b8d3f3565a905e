//! Params from serde formats and from files, and fields by name.

mod attributes;
mod by_name;
mod files;
mod formats;
mod recursive;
mod reload;
mod round_trip;
mod typed;

use std::time::Duration;

use braingraph::prelude::*;

/// The macro sees only this name, and the field must still be read as a duration.
type Delay = Duration;

brain! {
    #[brain(serde)]
    #[derive(PartialEq)]
    pub Eyes(c: &mut f32);
    params p { sight: f32 = 8.0, blink: Duration = 100ms }
    state Look { tick { *c = p.sight; } }
}

brain! {
    #[brain(serde)]
    #[derive(PartialEq)]
    pub Grunt(c: &mut f32);
    params p {
        melee: f32 = 1.5,
        forget: Delay = 2s,
        r#type: String = "grunt".into(),
        swings: u8 = 2,
        grudge: Option<Duration>,
        beats: Vec<Duration>,
        window: [Duration; 2],
        eyes: EyesParams = EyesParams { sight: 12.0, blink: Duration::from_secs(1) },
    }
    blackboard bb { hits: u8, since: Duration }
    state Watch { embed Eyes(p.eyes); }
}
