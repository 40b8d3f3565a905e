//! What the compiler says about mistakes, and that it says nothing about correct brains.

mod marked;
mod quiet;

#[test]
fn the_macro_words_its_errors_and_warnings() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/diagnostics/errors/*.rs");
    cases.compile_fail("tests/diagnostics/warnings/*.rs");
}
