//! `package`: a game as the file that a player downloads. `docs/shipping.md` is the manual.

mod archive;
mod icon;
mod linux;
mod macos;
mod windows;

use flipstage::Error;

use crate::ship::{About, Files, LICENCES, Options, Program};
use crate::terminal::say;
use crate::workspace::{Package, Workspace, cargo};
use crate::{Result, files, web};
use archive::Archive;
use icon::Icon;

/// A game that is built, and all that goes with it.
struct Parcel<'a> {
    /// That of the program's file, without an extension.
    stem: &'a str,
    program: Vec<u8>,
    package: &'a Package,
    about: About,
    icon: Icon,
    /// The assets and the licences.
    files: Files,
}

/// Without a target it is for this machine's.
pub fn package(workspace: &Workspace, options: &Options, targets: &[String]) -> Result<()> {
    let own = targets.is_empty().then(own_target).transpose()?;
    let targets = targets.iter().chain(&own).map(|it| if it == "web" { web::TARGET } else { it });
    let targets = targets.map(|it| Ok((it, system(it)?))).collect::<Result<Vec<_>>>()?;
    let processor = |target: &str| target.split('-').next().unwrap_or_default().to_owned();
    for (index, (target, system)) in targets.iter().enumerate() {
        let is_twin = |it: &&(&str, &str)| it.1 == *system && processor(it.0) == processor(target);
        if let Some((twin, _)) = targets[..index].iter().find(is_twin) {
            return Err(Error::invalid(format!(
                "the packages for `{twin}` and `{target}` would have one name: \
                 make each by itself, with its own `--out`"
            )));
        }
    }
    for (target, system) in targets {
        let program = Program::choose(workspace, options, target)?;
        let stem = format!("{}-{}", program.name, program.package.version);
        let (processor, kind) = (processor(target), if options.is_dev { "dev-" } else { "" });
        let parcel = || Parcel::build(&program);
        let (name, bytes) = match system {
            "windows" => (format!("windows-{processor}.zip"), windows::pack(parcel()?)?.zip()),
            "darwin" => {
                (format!("macos-{processor}.zip"), macos::pack(parcel()?, workspace)?.zip())
            }
            "linux" => (format!("linux-{processor}.tar.gz"), linux::pack(parcel()?)?.tar(&stem)),
            _ => {
                ("web.zip".into(), Archive::of("", web::files(workspace, &program, options)?).zip())
            }
        };
        let folder = options.out.clone().unwrap_or_else(|| workspace.scratch("packages"));
        let path = folder.join(format!("{stem}-{kind}{name}"));
        files::write(&path, &bytes.map_err(|error| Error::from(error).cannot("write", &path))?)?;
        say(&format!("Wrote {}", path.display()));
    }
    Ok(())
}

impl<'a> Parcel<'a> {
    /// Whatever can be refused is refused before the long build.
    fn build(program: &'a Program<'_>) -> Result<Self> {
        let about = About::of(program)?;
        macos::identifier(&about, &program.name)?;
        let (icon, mut files) = (Icon::of(&about)?, about.assets()?);
        files.entry(LICENCES.into()).or_default().extend(program.licences()?);
        let built = files::read(&program.compile(&["--release".into()])?)?;
        Ok(Self {
            stem: &program.name,
            program: built,
            package: program.package,
            about,
            icon,
            files,
        })
    }

    /// The three numbers of its version, without what may follow them.
    fn numbers(&self) -> &str {
        self.package.version.split(['-', '+']).next().unwrap_or_default()
    }

    /// Its name, without what some system allows in no file's.
    fn file_name(&self) -> String {
        let name = self.about.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "");
        let name = name.trim_matches([' ', '.']);
        if name.is_empty() { self.stem } else { name }.into()
    }
}

fn system(target: &str) -> Result<&str> {
    let is_known = |word: &&str| matches!(*word, "windows" | "darwin" | "linux");
    let system = target.split('-').find(is_known).filter(|_| !target.contains("android"));
    system.or((target == web::TARGET).then_some("web")).ok_or_else(|| {
        Error::invalid(format!(
            "there is no package for `{target}`: give `--target` the word `web`, or a Rust target of \
             Windows, macOS or Linux, such as x86_64-pc-windows-gnu"
        ))
    })
}

fn own_target() -> Result<String> {
    let about = cargo().arg("-vV").output().map_err(crate::runner::no_cargo)?;
    let about = String::from_utf8_lossy(&about.stdout);
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    host.map(String::from)
        .ok_or(Error::invalid("cargo does not say what this machine is: give `--target`"))
}
