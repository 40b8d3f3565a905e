//! A lone `Warden` under the debugger.

use braingraph::devtools::ops::{self, Operation};
use braingraph::devtools::{Config, Devtools, Error, LoneView};

use crate::rig::{DT, explain};
use crate::warden::{Warden, Yard};

/// One [`Warden`], with the id `warden`.
pub struct Prison {
    pub devtools: Devtools,
    pub warden: Warden,
    pub yard: Yard,
}

impl Prison {
    pub fn new() -> Self {
        Self {
            devtools: Devtools::without_server(&Config::default()),
            warden: Warden::new(),
            yard: Yard::default(),
        }
    }

    pub fn run(&mut self, frames: usize) {
        let Self {
            devtools,
            warden,
            yard,
        } = self;
        for _ in 0..frames {
            if devtools.frame(DT, |game| {
                game.lone(LoneView::new("warden", warden, &mut (), yard));
            }) {
                warden
                    .observe(&mut devtools.observer("warden"))
                    .tick(yard, DT);
            }
        }
    }

    pub fn try_ask<O: Operation>(&mut self, operation: O) -> Result<O::Answer, Error> {
        let Self {
            devtools,
            warden,
            yard,
        } = self;
        devtools.ask(operation, |game| {
            game.lone(LoneView::new("warden", warden, &mut (), yard));
        })
    }

    pub fn ask<O: Operation>(&mut self, operation: O) -> O::Answer {
        self.try_ask(operation).unwrap()
    }

    pub fn explain(&mut self) -> ops::Explanation {
        self.ask(explain("warden"))
    }

    #[track_caller]
    pub fn says(&mut self, text: &str) {
        let summary = self.explain().summary;
        assert!(
            summary.iter().any(|it| it.contains(text)),
            "no {text:?} in {summary:#?}"
        );
    }
}
