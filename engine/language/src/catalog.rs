//! The files of all languages, ready for looking up, and what is wrong with them.

use std::collections::HashSet;
use std::sync::Arc;

use fixed_decimal::Decimal;
use flipstage_core::Error;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
    VariantKey,
};
use fluent_syntax::parser::parse_runtime;
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use crate::FluentFile;

/// The most missing messages that an error lists.
const MOST_LISTED: usize = 10;

pub(crate) struct Catalog {
    /// In the order of their first files.
    pub languages: Vec<Language>,
    pub fault: Option<Error>,
}

pub(crate) struct Language {
    pub tag: Arc<str>,
    pub is_right_to_left: bool,
    /// For counts, and for ranks.
    plurals: [Option<PluralRules>; 2],
    /// The id of each message, attribute and term, in order, the variables and ids that it uses, and
    /// what it says.
    entries: Vec<(String, [Vec<String>; 2], Pattern<String>)>,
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
        // ICU's data lacks these, which count as the others do.
        let like = match identifier.language.as_str() {
            "haw" => "el".into(),
            "mg" => "pa".into(),
            "tl" => "fil".into(),
            "yi" => "de".into(),
            _ => identifier.to_string(),
        };
        let locale = like.parse::<icu_locale_core::LanguageIdentifier>().ok();
        let plurals = [PluralRuleType::Cardinal, PluralRuleType::Ordinal]
            .map(|kind| PluralRules::try_new(locale.as_ref()?.into(), kind.into()).ok());
        let mut language =
            Self { tag: tag.clone(), is_right_to_left, plurals, entries: Vec::new() };
        let mut references = Vec::new();
        for file in files {
            // Borrowed names tell their lines, and owned patterns can be kept.
            let borrowed = parse_runtime(&*file.source).unwrap_or_else(|(rest, _)| rest);
            let owned = parse_runtime(file.source.to_string()).unwrap_or_else(|(rest, _)| rest);
            let kept = owned.body.iter().flat_map(patterns).map(|(.., pattern)| pattern);
            for ((id, name, pattern), kept) in borrowed.body.iter().flat_map(patterns).zip(kept) {
                let mut uses = Uses::default();
                uses.pattern(pattern);
                let twice =
                    |key: &&str| format!("{} has the variant `[{key}]` again", file.place_of(key));
                faults.extend(uses.repeated_keys.iter().map(twice));
                let used =
                    [uses.variables, uses.references.iter().map(|it| it.0.clone()).collect()];
                references.extend(uses.references.into_iter().map(|it| (file, it)));
                match language.find(&id) {
                    Ok(_) => {
                        faults.push(format!("{}: `{tag}` already has `{id}`", file.place_of(name)))
                    }
                    Err(index) => language.entries.insert(index, (id, used, kept.clone())),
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
    pub fn pattern(&self, id: &str) -> Option<&Pattern<String>> {
        self.entry(id).filter(|_| !id.starts_with('-'))
    }

    /// The same, or that of a term.
    pub fn entry(&self, id: &str) -> Option<&Pattern<String>> {
        Some(&self.entries[self.find(id).ok()?].2)
    }

    pub fn plural_form(&self, number: &Decimal, is_ordinal: bool) -> &'static str {
        match self.plurals[usize::from(is_ordinal)].as_ref().map(|it| it.category_for(number)) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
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
        self.entries.binary_search_by(|(own, ..)| own.as_str().cmp(id))
    }
}

/// Terms are left out, since each language has those that its grammar needs.
fn gaps(languages: &[Language]) -> Option<String> {
    languages.iter().flat_map(|one| languages.iter().map(move |other| (one, other))).find_map(
        |(one, other)| {
            let ids = other.entries.iter().map(|(id, ..)| id.as_str());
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
fn patterns<S: AsRef<str>>(entry: &Entry<S>) -> Vec<(String, &S, &Pattern<S>)> {
    let (sign, id, value, attributes) = match entry {
        Entry::Message(it) => ("", &it.id, it.value.as_ref(), &it.attributes),
        Entry::Term(it) => ("-", &it.id, Some(&it.value), &it.attributes),
        _ => return Vec::new(),
    };
    let attributes =
        attributes.iter().map(|it| (full_id(sign, id, Some(&it.id)), &it.id.name, &it.value));
    value
        .map(|value| (full_id(sign, id, None), &id.name, value))
        .into_iter()
        .chain(attributes)
        .collect()
}

pub(crate) fn full_id<S: AsRef<str>>(
    sign: &str,
    id: &Identifier<S>,
    attribute: Option<&Identifier<S>>,
) -> String {
    let name = id.name.as_ref();
    attribute
        .map_or_else(|| format!("{sign}{name}"), |it| format!("{sign}{name}.{}", it.name.as_ref()))
}

/// What a pattern names, in any of its variants.
#[derive(Default)]
struct Uses<'a> {
    variables: Vec<String>,
    /// Each one's id, and its name in the file.
    references: Vec<(String, &'a str)>,
    repeated_keys: Vec<&'a str>,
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
                let mut keys = HashSet::new();
                for variant in variants {
                    let (VariantKey::Identifier { name: key }
                    | VariantKey::NumberLiteral { value: key }) = variant.key;
                    self.repeated_keys.extend((!keys.insert(key)).then_some(key));
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.push(id.name.to_owned()),
            InlineExpression::MessageReference { id, attribute } => {
                self.references.push((full_id("", id, attribute.as_ref()), id.name));
            }
            InlineExpression::TermReference { id, arguments, .. } => {
                self.references.push((full_id("-", id, None), id.name));
                arguments.iter().for_each(|it| self.arguments(it));
            }
            InlineExpression::FunctionReference { id, arguments } => {
                if id.name != "NUMBER" {
                    self.references.push((format!("{}()", id.name), id.name));
                }
                self.arguments(arguments);
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            InlineExpression::NumberLiteral { .. } | InlineExpression::StringLiteral { .. } => {}
        }
    }

    fn arguments(&mut self, CallArguments { positional, named }: &CallArguments<&'a str>) {
        positional.iter().chain(named.iter().map(|it| &it.value)).for_each(|it| self.inline(it));
    }
}
