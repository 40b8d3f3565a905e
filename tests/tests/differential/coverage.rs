//! What a run of the reference has reached.

use std::collections::BTreeSet;

use crate::case::Case;
use crate::chart::{Item, ROOT};
use crate::{DEFAULT_BRAINS, generate};

#[derive(Default)]
pub struct Reached {
    /// The states entered, the rules fired and the steps begun.
    pub items: BTreeSet<Item>,
    pub situations: BTreeSet<Situation>,
}

/// A case in the order of a call that no single line of source stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Situation {
    SequencePending,
    CompositePending,
    ParallelPending,
    HostPending,
    PendingResumed,
    PendingUndoneBySignal,
    ParallelWaitsForPendingRegion,
    OwnCommandStillRunning,
    OwnSequenceStopped,
    OwnSequenceEnded,
    OwnGoto,
    RuleSkippedAfterEnding,
    OtherCommandStillRunning,
    OtherSequenceStopped,
    OtherSequenceEnded,
    OtherGoto,
    OtherSuspended,
    OtherInAnotherRegion,
    OtherInEmbeddedBrain,
    ArgumentRead,
    ArgumentReadForArgument,
}

#[test]
fn the_default_brains_reach_every_situation() {
    use Situation as S;
    let mut unreached = BTreeSet::from([
        S::SequencePending,
        S::CompositePending,
        S::ParallelPending,
        S::HostPending,
        S::PendingResumed,
        S::PendingUndoneBySignal,
        S::ParallelWaitsForPendingRegion,
        S::OwnCommandStillRunning,
        S::OwnSequenceStopped,
        S::OwnSequenceEnded,
        S::OwnGoto,
        S::RuleSkippedAfterEnding,
        S::OtherCommandStillRunning,
        S::OtherSequenceStopped,
        S::OtherSequenceEnded,
        S::OtherGoto,
        S::OtherSuspended,
        S::OtherInAnotherRegion,
        S::OtherInEmbeddedBrain,
        S::ArgumentRead,
        S::ArgumentReadForArgument,
    ]);
    for seed in 0..DEFAULT_BRAINS {
        unreached = &unreached - &Case::new(seed).situations();
        if unreached.is_empty() {
            return;
        }
    }
    panic!("no run reached {unreached:?}");
}

#[test]
fn one_default_brain_in_25_is_large() {
    let sizes = (0..DEFAULT_BRAINS).map(|seed| generate::chart(seed).own_descendants(ROOT).count());
    let large = sizes.filter(|size| (60..=100).contains(size));
    assert_eq!(large.count() as u64, DEFAULT_BRAINS / 25);
}
