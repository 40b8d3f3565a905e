use insta::assert_snapshot;

use crate::brains::{Frames, Keeper, Labels, Names};

#[test]
fn every_feature_in_mermaid() {
    assert_snapshot!(Keeper::GRAPH.mermaid());
}

#[test]
fn every_feature_in_dot() {
    assert_snapshot!(Keeper::GRAPH.dot());
}

#[test]
fn frames_in_mermaid() {
    assert_snapshot!(Frames::GRAPH.mermaid());
}

#[test]
fn frames_in_dot() {
    assert_snapshot!(Frames::GRAPH.dot());
}

#[test]
fn awkward_names() {
    assert_snapshot!(Names::GRAPH.mermaid());
}

#[test]
fn awkward_labels() {
    assert_snapshot!(Labels::GRAPH.mermaid());
}
