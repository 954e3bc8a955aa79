//! Tells the engine how it is being built. `debug_assertions` cannot, since the recommended profile
//! turns those off in dependencies. `desktop` and `web` say which window it has, if any.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(desktop, dev_build, unoptimised, web)");
    if env::var_os("CARGO_FEATURE_WINDOW").is_some() {
        let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it.contains("wasm"));
        println!("cargo::rustc-cfg={}", if is_wasm { "web" } else { "desktop" });
    }
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=dev_build");
    }
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
