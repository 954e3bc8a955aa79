//! Sets the cfg `desktop` or `web`, to say which window the player has, if any, and `tools` for a desktop
//! in a dev build.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(desktop, tools, web)");
    if env::var_os("CARGO_FEATURE_WINDOW").is_some() {
        let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it.contains("wasm"));
        println!("cargo::rustc-cfg={}", if is_wasm { "web" } else { "desktop" });
        if !is_wasm && env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
            println!("cargo::rustc-cfg=tools");
        }
    }
}
