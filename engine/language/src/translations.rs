//! The resource that a game looks its messages up in.

use std::fmt;
use std::sync::{Arc, OnceLock};

use flipstage_core::Error;
use flipstage_core::asset::Reloaded;
use flipstage_core::ecs::{Component, World};
use flipstage_core::state::{State, Visitor, hash};

use crate::catalog::Catalog;
use crate::fault::note;
use crate::writer::Writer;
use crate::{Argument, FluentFile};

/// A game's messages in each of its languages, and the language in use. It is a resource that is
/// cheap to clone and to compare, so it can be a view's model.
///
/// ```
/// use flipstage::language::{FluentFile, Translations};
/// use flipstage::prelude::*;
///
/// let english = FluentFile::from_bytes("en.ftl", b"hello = Hello, { $name }!")?;
/// let german = FluentFile::from_bytes("de.ftl", b"hello = Hallo, { $name }!")?;
/// let mut words = Translations::new("en", &english).with("de", &german);
/// words.set_language("de");
/// assert_eq!(words.format("hello", &[("name", &"Ada")]), "Hallo, Ada!");
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Translations {
    language: Arc<str>,
    files: Arc<Files>,
}

struct Files {
    /// Each with its language.
    list: Vec<(Arc<str>, FluentFile)>,
    digest: u64,
    catalog: OnceLock<Catalog>,
}

impl Translations {
    /// The game's first language, by a tag such as `en` or `pt-BR`. It is in use at the start, and
    /// stands in for any message that another lacks.
    pub fn new(language: &str, file: &FluentFile) -> Self {
        Self { language: language.into(), files: Files::new(vec![(language.into(), file.clone())]) }
    }

    /// Adds a language, or a further file to one.
    #[must_use]
    pub fn with(self, language: &str, file: &FluentFile) -> Self {
        let list = [&self.files.list[..], &[(language.into(), file.clone())]].concat();
        Self { files: Files::new(list), ..self }
    }

    /// The tags, in the order in which they were added.
    pub fn languages(&self) -> Vec<&str> {
        self.catalog().languages.iter().map(|language| &*language.tag).collect()
    }

    /// The tag of the language in use.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Changes to one of the [`languages`](Self::languages). Any other tag changes nothing, and
    /// fails a test.
    pub fn set_language(&mut self, language: &str) {
        match self.files.list.iter().find(|(tag, _)| **tag == *language) {
            Some((tag, _)) => self.language = tag.clone(),
            None => note(|| {
                let known = self.languages().join("`, `");
                Error::invalid(format!("there is no language `{language}`, only `{known}`"))
            }),
        }
    }

    /// The same messages in another of the [`languages`](Self::languages).
    #[must_use]
    pub fn in_language(&self, language: &str) -> Self {
        let mut other = self.clone();
        other.set_language(language);
        other
    }

    /// Whether any language has this message.
    pub fn has(&self, id: &str) -> bool {
        self.catalog().languages.iter().any(|language| language.pattern(id).is_some())
    }

    /// A message by its id, or an attribute as in `sword.description`. An unknown id gives itself
    /// in braces, and fails a test.
    pub fn get(&self, id: &str) -> String {
        self.format(id, &[])
    }

    /// A message with numbers and strings put in. A string never turns into a tag of `Text::rich`.
    /// A test fails if the message needs another argument, in any language.
    pub fn format(&self, id: &str, arguments: &[(&str, &dyn Argument)]) -> String {
        self.note_faults(id, arguments);
        let languages = &self.catalog().languages;
        let mut tried = languages.iter().filter(|it| it.tag == self.language).chain(languages);
        let Some((language, pattern)) = tried.find_map(|it| Some((it, it.pattern(id)?))) else {
            let own = &self.language;
            note(|| {
                Error::invalid(format!(
                    "there is no message `{id}` in `{own}` or any other language"
                ))
            });
            return format!("{{{id}}}");
        };
        let values = Vec::from_iter(arguments.iter().map(|(name, it)| (*name, it.value())));
        Writer { language, id, references: 0 }.pattern(pattern, &values)
    }

    /// Finds what is wrong with the files. Tests and headless runs do this after each tick.
    ///
    /// # Errors
    /// If a language lacks a message that another has, has one twice, refers to one that it does
    /// not have, or has a tag that is none.
    pub fn check(&self) -> Result<(), Error> {
        self.catalog().fault.clone().map_or(Ok(()), Err)
    }

    fn note_faults(&self, id: &str, arguments: &[(&str, &dyn Argument)]) {
        // These may be part of a model, where the check of the resource does not find them.
        if let Some(fault) = &self.catalog().fault {
            note(|| fault.clone());
        }
        for language in &self.catalog().languages {
            let is_missing = |name: &&String| arguments.iter().all(|(given, _)| given != name);
            if let Some(name) = language.variables(id).into_iter().find(is_missing) {
                let tag = &language.tag;
                note(|| {
                    Error::invalid(format!(
                        "the message `{id}` in `{tag}` needs the argument `{name}`, which was not given"
                    ))
                });
            }
        }
    }

    fn catalog(&self) -> &Catalog {
        self.files.catalog.get_or_init(|| Catalog::new(&self.files.list))
    }
}

pub(crate) fn reload(world: &mut World) {
    let (Some(old), Some(reloaded)) =
        (world.get_res::<Translations>(), world.get_res::<Reloaded>())
    else {
        return;
    };
    let newer = |(tag, file): &(Arc<str>, FluentFile)| {
        (tag.clone(), reloaded.newer(file).unwrap_or(file).clone())
    };
    let files = Files::new(old.files.list.iter().map(newer).collect());
    if files != old.files {
        world.res_mut::<Translations>().files = files;
    }
}

impl Files {
    fn new(list: Vec<(Arc<str>, FluentFile)>) -> Arc<Self> {
        Arc::new(Self { digest: hash(&list), list, catalog: OnceLock::new() })
    }
}

impl PartialEq for Files {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl State for Files {
    fn visit(&self, visitor: &mut Visitor) {
        self.digest.visit(visitor);
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(out)
    }
}
