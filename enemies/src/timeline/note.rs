use crate::game::{News, Outcome, Pose, Signal};

/// The news in plain words, unless it is too small to tell or a transition tells it anyway.
pub(super) fn of(news: News) -> Option<String> {
    Some(match news {
        News::Signal(signal) => return of_signal(signal),
        News::Began(ability) => format!("uses {ability:?}"),
        News::Cancelled(ability) => format!("cancels {ability:?}"),
        News::Posed(Pose::Plain) => return None,
        News::Posed(Pose::Disguised) => "is disguised".into(),
        News::Posed(Pose::Gaping) => "gapes".into(),
        News::Posed(Pose::Roaring) => "roars".into(),
        News::Invulnerable(true) => "is invulnerable".into(),
        News::Invulnerable(false) => "can be hurt again".into(),
        News::WeakPoint(true) => "opens its weak point".into(),
        News::WeakPoint(false) => "closes its weak point".into(),
        News::CalledForHelp => "calls for help".into(),
        News::HasToken(true) => "takes a token".into(),
        News::HasToken(false) => "returns its token".into(),
        News::UselessVision => {
            "warning: its vision zone lies inside its chase zone, and so acts like none".into()
        }
    })
}

fn of_signal(signal: Signal) -> Option<String> {
    Some(match signal {
        Signal::Damaged { amount, .. } => format!("takes {amount} damage"),
        Signal::Staggered => "is staggered".into(),
        Signal::KnockedUp => "is knocked up".into(),
        Signal::PhaseChanged { phase } => format!("falls to phase {phase}"),
        Signal::AbilityEnded { ability, outcome } => match outcome {
            Outcome::Landed => format!("has landed {ability:?}"),
            Outcome::Missed => format!("has missed with {ability:?}"),
            Outcome::Interrupted => format!("has its {ability:?} broken off"),
        },
        Signal::Parried
        | Signal::Died
        | Signal::PlayerSpotted { .. }
        | Signal::Noise { .. }
        | Signal::HelpWanted { .. } => return None,
    })
}
