# What the checks that stand in a user's place share. Source it from the top of the checkout.

checkout=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Makes a crate of the edition $2 outside the checkout, and enters it. It depends on the
# `braingraph` in the folder $1, and on the locked versions of everything else.
enter_user_crate() {
    mkdir -p "$work/user-$2/src/bin"
    cd "$work/user-$2"
    cp "$checkout/Cargo.lock" .
    cat >Cargo.toml <<TOML
[package]
name = "user"
edition = "$2"

[features]
serde = ["braingraph/serde"]
no-std-proof = []

[dependencies]
braingraph = { path = "$1", default-features = false }
TOML
}

# Adds a `no_std` library with brains and a crowd, and the program `play`, which runs them.
add_brains() {
    cp "$checkout"/.ci/user/{lib,brains}.rs src
    cp "$checkout/.ci/user/play.rs" src/bin
}

# The features of `braingraph`, one a line.
features() {
    cargo metadata --no-deps --format-version 1 --manifest-path "$checkout/Cargo.toml" |
        jq --exit-status --raw-output \
            '.packages[] | select(.name == "braingraph") | .features | del(.default) | keys[]'
}
