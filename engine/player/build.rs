//! Sets the cfg `desktop` or `web`, to say which window the player has, if any.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(desktop, web)");
    if env::var_os("CARGO_FEATURE_WINDOW").is_some() {
        let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it.contains("wasm"));
        println!("cargo::rustc-cfg={}", if is_wasm { "web" } else { "desktop" });
    }
}
