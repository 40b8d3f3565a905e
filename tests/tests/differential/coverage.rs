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

/// Too rare to count on in the default brains. A run of `LONG_RUN` brains must reach them.
const RARE: [Situation; 3] = [
    Situation::ParallelPending,
    Situation::ParallelWaitsForPendingRegion,
    Situation::ArgumentReadForArgument,
];
const LONG_RUN: u64 = 1500;

#[test]
fn the_brains_reach_every_situation() {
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
    for seed in 0..LONG_RUN {
        assert!(
            seed < DEFAULT_BRAINS || unreached.iter().all(|situation| RARE.contains(situation)),
            "no default brain reached {unreached:?}"
        );
        let case = Case::new(seed);
        // Playing is what takes time, and the rare cases need regions or an embedded brain's argument.
        if seed >= DEFAULT_BRAINS
            && !unreached
                .iter()
                .any(|&situation| may_reach(&case, situation))
        {
            continue;
        }
        unreached = &unreached - &case.situations();
        if unreached.is_empty() {
            return;
        }
    }
    panic!("no run reached {unreached:?}");
}

fn may_reach(case: &Case, rare: Situation) -> bool {
    match rare {
        Situation::ArgumentReadForArgument => case.source.matches("c.argument(").count() > 1,
        _ => case.source.contains("parallel ") && case.source.contains("out.raise"),
    }
}

#[test]
fn one_default_brain_in_25_is_large() {
    let sizes = (0..DEFAULT_BRAINS).map(|seed| generate::chart(seed).own_descendants(ROOT).count());
    let large = sizes.filter(|size| (60..=100).contains(size));
    assert_eq!(large.count() as u64, DEFAULT_BRAINS / 25);
}
