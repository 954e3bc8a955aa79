//! What each macro expands to, for review by eye. The integration suite tests what that code does.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse_quote;

fn pretty(items: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(items).expect("an expansion is valid Rust"))
}

fn scene(items: TokenStream) -> String {
    let node = crate::scene::expand(quote!(engine; #items));
    pretty(quote!(fn scene() -> Node #node))
}

#[test]
fn state_of_a_generic_enum() {
    insta::assert_snapshot!(pretty(crate::state::derive(&parse_quote! {
        enum Slot<T, U> {
            Empty,
            One(T),
            Pair(u8, #[state(with = describe)] Foreign),
            Cached { r#type: u8, #[state(skip)] cache: U },
        }
    })));
}

#[test]
fn component_with_requirements_and_a_hook() {
    insta::assert_snapshot!(pretty(crate::component::derive(&parse_quote! {
        #[require(Transform, Body = Body::dynamic())]
        #[component(crate = engine, on_add = greet)]
        struct Bird { flaps: u32 }
    })));
}

#[test]
fn scene_with_every_item() {
    insta::assert_snapshot!(scene(quote! {
        Bird,
        [Wing, [Feather]],
        ..eggs,
        for y in rows {
            let pipe = pipe(y);
            [pipe];
        },
        if over { [Banner] } else if paused { Dimmed },
        match mood { Mood::Calm if day => [Sun], _ => {} },
    }));
}

#[test]
fn scene_keeps_the_items_around_a_half_typed_one() {
    insta::assert_snapshot!(scene(quote!(Bird, Transform::, [Wing])));
}

#[test]
fn system_for_each_entity() {
    insta::assert_snapshot!(pretty(crate::system::expand(quote! {
        engine;
        #[each(With<Bird>)]
        pub fn flap(velocity: &mut Velocity, input: Res<Input>) {
            velocity.y = input.strength();
        }
    })));
}

#[test]
fn a_half_typed_body_passes_through() {
    let expansion =
        crate::system::expand(quote!(engine; fn flap(input: Res<Input>) { input. })).to_string();
    assert!(expansion.contains("{ input . }"), "{expansion}");
    assert!(!expansion.contains("compile_error"), "{expansion}");
}

#[test]
fn a_thirteenth_parameter_is_refused_and_the_columns_count_as_one() {
    let refused = |mark: TokenStream, first: TokenStream, others: usize| {
        let others = std::iter::repeat_n(quote!(_: Res<Time>), others);
        let function = quote!(engine; #mark fn wide(#first, #(#others),*) {});
        crate::system::expand(function).to_string().contains("at most 12 parameters")
    };
    assert_eq!([11, 12].map(|more| refused(quote!(), quote!(_: Commands), more)), [false, true]);
    let columns = || quote!(_: Entity, _: &Health);
    assert_eq!([11, 12].map(|more| refused(quote!(#[each]), columns(), more)), [false, true]);
}

#[test]
fn wire_with_signals_and_an_early_return() {
    let wire = crate::wire::expand(quote! {
        engine;
        |held| {
            let position = position().feed(held);
            if position.y < 0.0 {
                return None;
            }
            Some(smoke().feed(&position))
        }
    });
    insta::assert_snapshot!(pretty(quote!(fn flight() -> Wire<bool, Smoke> { #wire })));
}

#[test]
fn wire_reports_each_of_its_mistakes_once() {
    let errors = |closure: TokenStream| {
        let expansion = crate::wire::expand(quote!(engine; #closure)).to_string();
        expansion.matches("compile_error").count()
    };
    assert_eq!(errors(quote!(|input| { let a = one().; let b = 2; let c = ; b })), 2);
    assert_eq!(
        errors(quote!(|a, b| {
            loop {
                clock().feed();
            }
        })),
        3
    );
    assert_eq!(errors(quote!(|| 1)), 1);
    assert_eq!(errors(quote!(let a = 1; a)), 1);
    assert_eq!(errors(quote!()), 1);
}
