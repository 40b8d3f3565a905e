//! The derives that all operations share, and all answers.

/// Declares operations: their doc comments are also what MCP clients are shown.
macro_rules! requests {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        $item
    )*};
}

/// Declares what operations give.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[non_exhaustive]
        $item
    )*};
}
