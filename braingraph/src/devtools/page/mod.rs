//! The page's files, embedded in the binary.

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}

/// The name and the text of each.
pub(super) const FILES: &[(&str, &str)] = files![
    "agents.js",
    "api.js",
    "arrow.js",
    "box.js",
    "branches.js",
    "breakpoints.js",
    "chart.css",
    "chart.js",
    "code.js",
    "counts.js",
    "dock.css",
    "dom.js",
    "fields.js",
    "force.js",
    "format.js",
    "history.js",
    "icon.svg",
    "index.html",
    "inspector.js",
    "keys.js",
    "layout.css",
    "lines.js",
    "main.js",
    "notices.js",
    "panels.css",
    "poll.js",
    "scene.js",
    "session.js",
    "signal.js",
    "theme.css",
    "timeline.js",
    "token.js",
    "toolbar.js",
    "value.js",
    "verdicts.js",
];
