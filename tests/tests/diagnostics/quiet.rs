//! Correct brains compile with no warning, in the strictest of crates.

use braingraph as library;
use braingraph_tests::Scratch;

// Declared here too, so that clippy reads them.
#[allow(dead_code, reason = "they are only compiled")]
mod correct;
#[allow(dead_code, reason = "they are only compiled")]
mod hygiene;

#[test]
fn a_strict_crate_that_renames_the_library_gets_no_warning() {
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"), "strict", "renamed");
    scratch.write(
        "src/lib.rs",
        "//! A crate.\n#![no_std]\n#![deny(warnings, missing_docs, unused_qualifications, unused_results)]\n\
         #![forbid(unsafe_code, unused_variables, unused_mut)]\n\
         use ::renamed as library;\npub mod correct;\npub mod hygiene;\n",
    );
    scratch.write("src/correct.rs", include_str!("quiet/correct.rs"));
    scratch.write("src/hygiene.rs", include_str!("quiet/hygiene.rs"));

    let check = |features| {
        let output = scratch.cargo(&["check", "--features", features]);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(output.status.success());
    };
    check("");

    // The crate does not depend on serde, so it cannot derive it for the command type.
    let saved = include_str!("quiet/hygiene.rs")
        .replace("crate = library", "crate = library, serde")
        .replace("commands Option", "commands u8")
        .replace("run Option::Default", "run 1")
        .replace("Execute<Option>", "Execute<u8>")
        .replace("_: &Option", "_: &u8");
    scratch.write("src/hygiene.rs", &saved);
    check("renamed/serde");
}
