//! The files of all languages, ready for looking up, and what is wrong with them.

use std::sync::Arc;

use flipstage_core::Error;
use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use fluent_syntax::ast::{
    Attribute, CallArguments, Entry, Expression, InlineExpression, NamedArgument, Pattern,
    PatternElement, VariantKey,
};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use crate::FluentFile;
use crate::argument::{DECIMALS, number, write_string, write_text};

/// The most missing messages that an error lists.
const MOST_LISTED: usize = 10;

pub(crate) struct Catalog {
    /// In the order of their first files.
    pub languages: Vec<Language>,
    pub fault: Option<Error>,
}

pub(crate) struct Language {
    pub tag: Arc<str>,
    pub bundle: FluentBundle<Arc<FluentResource>>,
    /// The id of each message, attribute and term, in order, and the variables and ids that it uses.
    entries: Vec<(String, [Vec<String>; 2])>,
}

impl Catalog {
    pub fn new(files: &[(Arc<str>, FluentFile)]) -> Self {
        let (mut languages, mut faults) = (Vec::<Language>::new(), Vec::new());
        for (tag, _) in files {
            if languages.iter().all(|language| language.tag != *tag) {
                let own = files.iter().filter(|it| it.0 == *tag).map(|it| &it.1);
                languages.push(Language::new(tag, &own.collect::<Vec<_>>(), &mut faults));
            }
        }
        faults.extend(gaps(&languages));
        Self { languages, fault: faults.into_iter().next().map(Error::invalid) }
    }
}

impl Language {
    fn new(tag: &Arc<str>, files: &[&FluentFile], faults: &mut Vec<String>) -> Self {
        let identifier: LanguageIdentifier = tag.parse().unwrap_or_else(|_| {
            faults.push(format!("`{tag}` is no language tag: write one such as `en` or `pt-BR`"));
            LanguageIdentifier::default()
        });
        let is_right_to_left = identifier.character_direction() == CharacterDirection::RTL;
        let mut bundle = FluentBundle::new_concurrent(vec![identifier]);
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(match is_right_to_left {
            true => |value, _| write_string(value, true),
            false => |value, _| write_string(value, false),
        }));
        bundle.set_transform(Some(write_text));
        bundle.add_function("NUMBER", number).expect("a new bundle has no functions");
        let (mut language, mut references) =
            (Self { tag: tag.clone(), bundle, entries: Vec::new() }, Vec::new());
        for file in files {
            // What is there twice is reported below, with its line.
            _ = language.bundle.add_resource(file.resource.clone());
            for (id, name, pattern) in file.resource.entries().flat_map(patterns) {
                let mut uses = Uses::default();
                uses.pattern(pattern);
                faults.extend(uses.dead_keys.iter().map(|key| {
                    format!(
                        "{}: `[{key}]` never matches a `NUMBER` that is ordinal or has `minimumFractionDigits`: \
                         select on the bare number first, and on that in its `*[other]`",
                        file.place_of(key)
                    )
                }));
                let used =
                    [uses.variables, uses.references.iter().map(|it| it.0.clone()).collect()];
                references.extend(uses.references.into_iter().map(|it| (file, it)));
                match language.find(&id) {
                    Ok(_) => {
                        faults.push(format!("{}: `{tag}` already has `{id}`", file.place_of(name)))
                    }
                    Err(index) => language.entries.insert(index, (id, used)),
                }
            }
        }
        let unknown = references.iter().filter(|(_, (id, _))| language.find(id).is_err());
        faults.extend(unknown.map(|(file, (id, name))| {
            format!("{} uses `{id}`, which `{tag}` does not have", file.place_of(name))
        }));
        language
    }

    /// That of a message, or of an attribute as in `sword.price`.
    pub fn pattern(&self, id: &str) -> Option<&Pattern<&str>> {
        match id.split_once('.') {
            Some((id, name)) => Some(self.bundle.get_message(id)?.get_attribute(name)?.value()),
            None => self.bundle.get_message(id)?.value(),
        }
    }

    /// Those of a message, and of the messages that it refers to. A term has its own.
    pub fn variables(&self, id: &str) -> Vec<&String> {
        let (mut reached, mut done, mut names) = (Vec::from_iter(self.find(id)), 0, Vec::new());
        while let Some(&index) = reached.get(done) {
            let [variables, ids] = &self.entries[index].1;
            names.extend(variables);
            for other in ids.iter().filter(|id| !id.starts_with('-')).flat_map(|id| self.find(id)) {
                if !reached.contains(&other) {
                    reached.push(other);
                }
            }
            done += 1;
        }
        names
    }

    fn find(&self, id: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(own, _)| own.as_str().cmp(id))
    }
}

/// The first number that is written with more decimals than the plural rules take.
pub(crate) fn long_number(resource: &FluentResource) -> Option<&str> {
    let mut uses = Uses::default();
    resource.entries().flat_map(patterns).for_each(|(_, _, pattern)| uses.pattern(pattern));
    uses.numbers.into_iter().find(|it| it.split_once('.').is_some_and(|it| it.1.len() > DECIMALS))
}

/// Terms are left out, since each language has those that its grammar needs.
fn gaps(languages: &[Language]) -> Option<String> {
    languages.iter().flat_map(|one| languages.iter().map(move |other| (one, other))).find_map(
        |(one, other)| {
            let ids = other.entries.iter().map(|(id, _)| id.as_str());
            let lacking: Vec<&str> =
                ids.filter(|id| !id.starts_with('-') && one.find(id).is_err()).collect();
            let listed = lacking[..lacking.len().min(MOST_LISTED)].join("`, `");
            let more = match lacking.len().saturating_sub(MOST_LISTED) {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            let (own, other) = (&one.tag, &other.tag);
            (!lacking.is_empty()).then(|| {
                format!("the language `{own}` lacks `{listed}`{more}, which `{other}` has")
            })
        },
    )
}

/// An entry's value and attributes: each one's id, its name in the file, and its pattern.
fn patterns<'a>(entry: &'a Entry<&'a str>) -> Vec<(String, &'a str, &'a Pattern<&'a str>)> {
    let (sign, name, value, attributes) = match entry {
        Entry::Message(it) => ("", it.id.name, it.value.as_ref(), &it.attributes),
        Entry::Term(it) => ("-", it.id.name, Some(&it.value), &it.attributes),
        _ => return Vec::new(),
    };
    let attributes = attributes
        .iter()
        .map(|Attribute { id, value }| (full_id(sign, name, Some(id.name)), id.name, value));
    value
        .map(|value| (full_id(sign, name, None), name, value))
        .into_iter()
        .chain(attributes)
        .collect()
}

/// Whether an option of `NUMBER` makes that unequal to the bare number.
fn is_compared(option: &NamedArgument<&str>) -> bool {
    match (option.name.name, &option.value) {
        ("type", InlineExpression::StringLiteral { value }) => *value == "ordinal",
        ("minimumFractionDigits", InlineExpression::NumberLiteral { value }) => *value != "0",
        _ => false,
    }
}

fn full_id(sign: &str, name: &str, attribute: Option<&str>) -> String {
    attribute.map_or_else(|| format!("{sign}{name}"), |it| format!("{sign}{name}.{it}"))
}

/// What a pattern names, in any of its variants.
#[derive(Default)]
struct Uses<'a> {
    variables: Vec<String>,
    /// Each one's id, and its name in the file.
    references: Vec<(String, &'a str)>,
    numbers: Vec<&'a str>,
    /// Fluent's library compares a number's options too, and a variant's key has none.
    dead_keys: Vec<&'a str>,
}

impl<'a> Uses<'a> {
    fn pattern(&mut self, pattern: &Pattern<&'a str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression);
            }
        }
    }

    fn expression(&mut self, expression: &Expression<&'a str>) {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                match selector {
                    // A term without the attribute that is asked for takes the default variant.
                    InlineExpression::TermReference { arguments, .. } => {
                        arguments.iter().for_each(|it| self.arguments(it));
                    }
                    _ => self.inline(selector),
                }
                let has_options = matches!(selector,
                    InlineExpression::FunctionReference { arguments, .. } if arguments.named.iter().any(is_compared));
                for variant in variants {
                    if let VariantKey::NumberLiteral { value } = variant.key {
                        self.dead_keys
                            .extend((has_options && !value.contains('.')).then_some(value));
                    }
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.push(id.name.to_owned()),
            InlineExpression::MessageReference { id, attribute } => {
                let attribute = attribute.as_ref().map(|it| it.name);
                self.references.push((full_id("", id.name, attribute), id.name));
            }
            InlineExpression::TermReference { id, arguments, .. } => {
                self.references.push((full_id("-", id.name, None), id.name));
                arguments.iter().for_each(|it| self.arguments(it));
            }
            InlineExpression::FunctionReference { id, arguments } => {
                if id.name != "NUMBER" {
                    self.references.push((format!("{}()", id.name), id.name));
                }
                self.arguments(arguments);
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::NumberLiteral { value } => self.numbers.push(value),
            InlineExpression::StringLiteral { .. } => {}
        }
    }

    fn arguments(&mut self, CallArguments { positional, named }: &CallArguments<&'a str>) {
        positional.iter().chain(named.iter().map(|it| &it.value)).for_each(|it| self.inline(it));
    }
}
