//! `web`: a game as a folder of static files. `docs/web.md` is the manual.

mod site;
mod tools;

use flipstage::Error;
use site::Site;

use crate::Result;
use crate::new::manifest;
use crate::ship::{About, Files, Options, Program};
use crate::terminal::say;
use crate::workspace::Workspace;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// A download should be small, and drawing is where a frame's time goes.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='z'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "package.flipstage-raster.opt-level=3",
];

/// Whatever can be refused is refused before the long build.
pub fn build(workspace: &Workspace, options: &Options) -> Result<()> {
    let program = Program::choose(workspace, options, TARGET)?;
    let folder = options.out.clone().unwrap_or_else(|| workspace.scratch("web"));
    let site = Site::at(&folder)?;
    site.write(&files(workspace, &program, options)?)?;
    say(&format!(
        "Wrote {}\nPut that folder on any web server. To try it, go there and run \
         `python3 -m http.server`, and open http://localhost:8000",
        folder.display()
    ));
    Ok(())
}

/// All of the site.
pub fn files(workspace: &Workspace, program: &Program<'_>, options: &Options) -> Result<Files> {
    let about = About::of(program)?;
    let (assets, page) = (about.assets()?, about.page()?);
    let bindgen = program.dependencies()?.into_iter().find(|(name, _)| name == "wasm-bindgen");
    let (_, version) = bindgen.ok_or(Error::invalid(format!(
        "`{}` has no window to play in: it needs `flipstage` with the feature `window`, \
         which is on by default",
        program.package.name
    )))?;
    tools::check(&version)?;
    let root = manifest::read(&workspace.root.join("Cargo.toml"));
    let has_own = root.is_some_and(|it| it.get("profile").and_then(|it| it.get("web")).is_some());
    let settings =
        PROFILE.iter().filter(|_| !has_own).map(|it| format!("--config=profile.web.{it}"));
    let module = program.compile(&Vec::from_iter(settings.chain(["--profile=web".into()])))?;
    let bindings = workspace.scratch("web-bindings").join(&program.name);
    tools::bind(&module, &bindings, options.is_dev)?;
    site::assemble(&about.name, &bindings, assets, page, program.licences()?)
}
