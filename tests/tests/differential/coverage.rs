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

/// Declares `Situation` with a list of its plain variants, so that the test misses none.
macro_rules! situations {
    ($($name:ident,)*) => {
        /// A case in the order of a call that no single line of source stands for.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Situation {
            $($name,)*
            CutOff(Work, Cause),
        }

        const PLAIN_SITUATIONS: &[Situation] = &[$(Situation::$name),*];
    };
}

situations! {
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
    AnswerToLet,
    AnswerToVariable,
    AnswerToBlackboard,
    NoAnswer,
    ListShrank,
    JoinDone,
    TimeLeftOverFromBranch,
    ForkEndedInFinishing,
    BranchStoodStill,
    DeferAtEnd,
    DeferAtFailure,
    DeferAtBreak,
    DeferAtReturn,
    SignalTakenTwice,
    SignalTakenWhileSuspended,
    SignalRefusedByGuard,
    SecondSignalIgnored,
    OwnRoutineCalled,
    ExportedRoutineCalled,
    CallInRoutine,
    CallInRegion,
    CallInEmbeddedBrain,
    CallInFinishing,
    RoutineFailed,
    ResultStored,
    DefaultTaken,
    ActiveStateGivenArguments,
    TwoStatesGivenArguments,
    RestartKeptArguments,
    ArgumentOfRegion,
    ArgumentInEmbeddedBrain,
    HistoryUsedGivenArguments,
    HistoryRestoredOwnArguments,
    HistoryRestoredInnerArguments,
    StoredInStateVariable,
    VariableInEmbedArgument,
    ForceRefused,
    CooldownSkippedTick,
    CooldownInEmbeddedBrain,
    OnBlocked,
    WhenBlocked,
    AfterBlocked,
    EndingBlocked,
    GotoBlocked,
    BlockedOnTheWay,
    BlockedByActiveState,
    ArmBlocked,
    ArmCooling,
    ArmCoolingInRoutine,
    ArmCutOff,
    ArgumentsAfterBinding,
    BindingHeld,
    BindingLostInAfter,
    BindingLostInFor,
    BestAtEntry,
    FirstArmStoodIn,
    BestHeld,
    BestArmBlocked,
    MarginDecided,
    BestYieldedToCommitted,
    BestYieldedToHolding,
}

/// What is cut off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Command,
    Wait,
    Defer,
    Routine,
    Branches,
}

/// Why it is cut off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Its state is left, but not by its own `goto`.
    Exit,
    Goto,
    /// Another branch is done first.
    Race,
    Failure,
    Timeout,
    Break,
    Return,
}

/// Too rare to count on in the default brains. Each is looked for in `LONG_RUN` brains, from a seed
/// that is known to reach it, so that the search is short until the generator changes.
const RARE: [(Situation, u64); 3] = [
    (Situation::ParallelPending, 829),
    (Situation::ParallelWaitsForPendingRegion, 829),
    (Situation::ArgumentReadForArgument, 435),
];
const LONG_RUN: u64 = 1500;

#[test]
fn a_longer_run_reaches_the_rare_situations() {
    for (situation, first) in RARE {
        let reaches = |&seed: &u64| Case::new(seed).situations().contains(&situation);
        let seed = (first..first + LONG_RUN).find(reaches);
        println!(
            "{situation:?} is reached by seed {}",
            seed.expect("a seed that reaches it")
        );
    }
}

#[test]
fn the_default_brains_reach_every_other_situation() {
    use {Cause as C, Work as W};
    let mut unreached: BTreeSet<_> = PLAIN_SITUATIONS.iter().copied().collect();
    for work in [W::Command, W::Wait, W::Defer, W::Routine, W::Branches] {
        let causes = [
            C::Exit,
            C::Goto,
            C::Race,
            C::Failure,
            C::Timeout,
            C::Break,
            C::Return,
        ];
        unreached.extend(causes.map(|cause| Situation::CutOff(work, cause)));
    }
    unreached.retain(|&situation| RARE.iter().all(|rare| rare.0 != situation));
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
