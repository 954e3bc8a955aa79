//! Sorting a function's parameters into columns and the rest, and refusing what no system can be.

use syn::punctuated::Punctuated;
use syn::{
    Attribute, FnArg, GenericArgument, Meta, PatType, PathArguments, PathSegment, ReturnType,
    Safety, Token, Type,
};

use super::parse::Function;
use crate::diagnostics::Diagnostics;
use crate::tokens::WIDEST;

pub struct System {
    /// Without its `#[each]` attribute.
    pub function: Function,
    /// The filters of `#[each]`, if the function has it.
    pub each: Option<Vec<Type>>,
    pub parameters: Vec<(Role, PatType)>,
}

impl System {
    pub fn columns(&self) -> impl Iterator<Item = &PatType> {
        let columns = self.parameters.iter().filter(|(role, _)| *role == Role::Column);
        columns.map(|(_, column)| column)
    }

    /// A constant cannot name a function's generics. Such a system is checked where it is added.
    pub fn is_generic(&self) -> bool {
        !self.function.signature.generics.params.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Data of the entity that `#[each]` visits.
    Column,
    /// `&mut World`, which stands alone.
    World,
    /// `On<...>`, which makes the function an observer.
    Trigger,
    Ordinary,
}

pub fn system(mut function: Function, diagnostics: &mut Diagnostics) -> System {
    let marks: Vec<Attribute> =
        function.attributes.extract_if(.., |mark| mark.path().is_ident("each")).collect();
    for repeated in marks.iter().skip(1) {
        diagnostics
            .report(repeated, "one `#[each]` is enough: list its filters as `#[each(A, B)]`");
    }
    let each = marks.first().map(|mark| diagnostics.keep(filters(mark)).unwrap_or_default());
    let signature = &function.signature;
    if let Some(keyword) = &signature.asyncness {
        diagnostics.report(
            keyword,
            "a system finishes within its tick: remove `async`, and keep progress in a `Local`",
        );
    }
    if let Safety::Unsafe(keyword) = &signature.safety {
        diagnostics.report(
            keyword,
            "the engine calls a system, and can promise it nothing: remove `unsafe`",
        );
    }
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        match input {
            FnArg::Receiver(receiver) => {
                diagnostics.report(receiver, "a system is a free function: remove `self`")
            }
            FnArg::Typed(typed) => {
                for condition in typed.attrs.iter().filter(|mark| mark.path().is_ident("cfg")) {
                    diagnostics.report(
                        condition,
                        "a system's parameters are fixed: put `#[cfg]` on the whole function",
                    );
                }
                let role =
                    diagnostics.keep(role(&typed.ty, each.is_some(), signature.inputs.len()));
                parameters.push((role.unwrap_or(Role::Column), typed.clone()));
            }
        }
    }
    let system = System { function, each, parameters };
    check_others(&system, diagnostics);
    if let Some(mark) = marks.first() {
        check_each(&system, mark, diagnostics);
    }
    system
}

/// Checks the parameters that are not columns.
fn check_others(system: &System, diagnostics: &mut Diagnostics) {
    let others = || system.parameters.iter().filter(|(role, _)| *role != Role::Column);
    for (_, trigger) in others().skip(1).filter(|(role, _)| *role == Role::Trigger) {
        diagnostics.report(
            &trigger.ty,
            "an observer has one `On`, as its first parameter: move this to the front",
        );
    }
    // The columns together become one more parameter.
    if let Some((_, extra)) = others().nth(WIDEST - usize::from(system.each.is_some())) {
        let message = format!(
            "a system takes at most {WIDEST} parameters, and all its columns count as one: \
             group some in a tuple, as in `(a, b): (Res<A>, Res<B>)`"
        );
        diagnostics.report(extra, message);
    }
}

fn check_each(system: &System, mark: &Attribute, diagnostics: &mut Diagnostics) {
    if system.columns().next().is_none() {
        diagnostics.report(mark, "`#[each]` needs a column to visit: add a parameter such as `entity: Entity` or `transform: &Transform`");
    }
    // Any other name may be an alias of `Result`.
    let is_plain = |last: &PathSegment| {
        last.ident == "Option" || last.ident.to_string().starts_with(char::is_lowercase)
    };
    if let ReturnType::Type(_, output) = &system.function.signature.output
        && last_segment(output).is_some_and(is_plain)
    {
        diagnostics.report(
            output,
            "`#[each]` returns nothing or `SystemResult`: for one answer about all entities, take a `Query`",
        );
    }
}

pub fn returns_nothing(output: &ReturnType) -> bool {
    let ReturnType::Type(_, output) = output else { return true };
    matches!(plain(output), Type::Tuple(unit) if unit.elems.is_empty())
}

fn filters(mark: &Attribute) -> syn::Result<Vec<Type>> {
    let misshapen = |span| {
        syn::Error::new(span, "write `#[each]`, or give it filters as in `#[each(With<Player>)]`")
    };
    match &mark.meta {
        Meta::Path(_) => Ok(Vec::new()),
        Meta::List(list) => {
            match list.parse_args_with(Punctuated::<Type, Token![,]>::parse_terminated) {
                Ok(filters) => Ok(filters.into_iter().collect()),
                Err(error) => Err(misshapen(error.span())),
            }
        }
        Meta::NameValue(pair) => Err(misshapen(pair.eq_token.span)),
    }
}

fn role(ty: &Type, each: bool, parameter_count: usize) -> syn::Result<Role> {
    let refuse = |message: &str| Err(syn::Error::new_spanned(ty, message));
    match plain(ty) {
        Type::Reference(reference)
            if last_segment(&reference.elem).is_some_and(|last| last.ident == "World") =>
        {
            if reference.mutability.is_none() {
                refuse("a system takes the whole world as `&mut World`")
            } else if each || parameter_count > 1 {
                refuse(
                    "`&mut World` reaches everything, so it must be the only parameter, without `#[each]`",
                )
            } else {
                Ok(Role::World)
            }
        }
        Type::ImplTrait(_) => {
            refuse("a system's parameters have named types: use a type parameter instead of `impl`")
        }
        _ if last_segment(ty).is_some_and(|last| last.ident == "On") => Ok(Role::Trigger),
        _ if !is_column(ty) => Ok(Role::Ordinary),
        _ if each => Ok(Role::Column),
        Type::Reference(reference) if last_segment(&reference.elem).is_some_and(is_handle) => {
            refuse(
                "a system takes this by value: remove the `&`, and to write, put `mut` before its name",
            )
        }
        _ => refuse(
            "this is one entity's data: put `#[each]` on the function, or ask for a `Query<...>` or a `Res<...>`",
        ),
    }
}

fn is_handle(name: &PathSegment) -> bool {
    ["Commands", "Query", "Res", "ResMut"].iter().any(|handle| name.ident == handle)
}

/// Macros see no types, so a column is known by its spelling.
fn is_column(ty: &Type) -> bool {
    match plain(ty) {
        Type::Reference(_) => true,
        Type::Tuple(tuple) => tuple.elems.iter().any(is_column),
        other => last_segment(other).is_some_and(|last| match (last.ident.to_string().as_str(), &last.arguments) {
            ("Entity" | "Mut" | "Has" | "Related", _) => true,
            ("Option", PathArguments::AngleBracketed(inner)) => {
                matches!(inner.args.first(), Some(GenericArgument::Type(inner)) if is_column(inner))
            }
            _ => false,
        }),
    }
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match plain(ty) {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// The type without its parentheses, visible or not.
fn plain(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => plain(&group.elem),
        Type::Paren(group) => plain(&group.elem),
        other => other,
    }
}
