//! The recorder and the debugger, as the calls of brains reach them.

use std::io;
use std::sync::{Mutex, MutexGuard};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::key::key;
use crate::bevy_0_20::{BevyBrain, lock};
#[cfg(feature = "devtools")]
use crate::devtools::Devtools;
#[cfg(feature = "devtools")]
use crate::devtools::watch::Wanted;
use crate::observer::Event;
use crate::recording::Recorder;
use crate::view::{AgentKey, AgentRef};

/// Holds the recorder of a [`RecorderPlugin`](super::RecorderPlugin). Remove it to end the recording.
#[derive(Resource, Debug)]
pub struct BrainRecorder(pub(super) Mutex<Recorder>);

impl BrainRecorder {
    /// Why the recording has stopped, if it has. That is also logged as a warning.
    pub fn error(&self) -> Option<io::Error> {
        let recorder = lock(&self.0);
        recorder
            .error()
            .map(|it| io::Error::new(it.kind(), alloc::format!("{it}")))
    }
}

#[cfg(feature = "devtools")]
#[derive(Resource)]
pub(in crate::bevy_0_20) struct Debugger {
    pub(super) devtools: Mutex<Devtools>,
    /// A copy, so that the ticks of other agents take no lock.
    pub(super) wanted: Wanted,
}

#[derive(SystemParam)]
pub(in crate::bevy_0_20) struct Listeners<'w> {
    recorder: Option<Res<'w, BrainRecorder>>,
    #[cfg(feature = "devtools")]
    debugger: Option<Res<'w, Debugger>>,
}

impl Listeners<'_> {
    #[cfg_attr(
        not(feature = "devtools"),
        expect(clippy::extra_unused_type_parameters)
    )]
    pub fn want_any<B: BevyBrain>(&self) -> bool {
        #[cfg(feature = "devtools")]
        if (self.debugger.as_ref()).is_some_and(|it| it.wanted.has_any_of(B::GRAPH)) {
            return true;
        }
        self.recorder.is_some()
    }

    pub fn last_look<B: BevyBrain>(
        &self,
        entity: Entity,
        kind: &str,
        brain: &B,
        own_params: Option<&B::Params>,
    ) {
        if !self.want_any::<B>() {
            return;
        }
        let agent = AgentRef {
            own_params: own_params.map(|it| it as _),
            ..AgentRef::new(key::<B>(entity), kind, brain)
        };
        if let Some(recorder) = &self.recorder {
            lock(&recorder.0).take_last_look(&agent);
        }
        #[cfg(feature = "devtools")]
        if let Some(debugger) = &self.debugger {
            lock(&debugger.devtools).watcher().take_last_look(&agent);
        }
    }

    /// The observer for one call, if that is wanted. `first` hears of every event too.
    #[inline]
    pub fn of_call<'a, B: BevyBrain>(
        &'a self,
        entity: Entity,
        first: &mut Option<&'a mut dyn crate::Observer>,
    ) -> Option<CallListener<'a>> {
        if !self.want_any::<B>() {
            return None;
        }
        let key = key::<B>(entity);
        let recorder = self.recorder.as_ref().map(|it| lock(&it.0));
        let mut recorder = recorder.filter(|it| it.is_on());
        if let Some(recorder) = &mut recorder {
            recorder.begin_call(&key);
        }
        #[cfg(feature = "devtools")]
        let debugger = self
            .debugger
            .as_ref()
            .filter(|it| it.wanted.has(B::GRAPH, &key));
        #[cfg(feature = "devtools")]
        let mut devtools = debugger.map(|it| lock(&it.devtools));
        #[cfg(feature = "devtools")]
        if let Some(devtools) = &mut devtools {
            devtools.watcher().begin_call(&key);
        }
        #[cfg(feature = "devtools")]
        let is_wanted = devtools.is_some() || recorder.is_some();
        #[cfg(not(feature = "devtools"))]
        let is_wanted = recorder.is_some();
        is_wanted.then(|| CallListener {
            key,
            first: first.take(),
            recorder,
            #[cfg(feature = "devtools")]
            devtools,
        })
    }
}

/// It holds the locks for a whole call, since each listener follows one call at a time.
pub(in crate::bevy_0_20) struct CallListener<'a> {
    key: AgentKey,
    first: Option<&'a mut dyn crate::Observer>,
    recorder: Option<MutexGuard<'a, Recorder>>,
    #[cfg(feature = "devtools")]
    devtools: Option<MutexGuard<'a, Devtools>>,
}

impl crate::Observer for CallListener<'_> {
    fn event(&mut self, event: Event<'_>) {
        if let Some(first) = &mut self.first {
            first.event(event);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.hear(&self.key, event);
        }
        #[cfg(feature = "devtools")]
        if let Some(devtools) = &mut self.devtools {
            devtools.watcher().hear(&self.key, event);
        }
    }
}
