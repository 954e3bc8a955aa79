//! The parts of a browser that some lack, reached by name.

use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

/// A property, or `undefined`.
pub(crate) fn get(owner: &JsValue, name: &str) -> JsValue {
    Reflect::get(owner, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

pub(crate) fn set(owner: &JsValue, name: &str, value: impl Into<JsValue>) {
    _ = Reflect::set(owner, &name.into(), &value.into());
}

/// Calls a method, and returns whether there is one and it threw nothing. If it gives a promise, a
/// refusal of that is no error.
pub(crate) fn call(owner: &JsValue, name: &str, arguments: &[JsValue]) -> bool {
    let apply = |owner: &JsValue, name: &str, arguments: &[JsValue]| {
        get(owner, name).dyn_into::<Function>()?.apply(owner, &Array::from_iter(arguments))
    };
    // Any function will do that throws nothing.
    let ignore = get(&Object::new(), "constructor");
    apply(owner, name, arguments).map(|result| apply(&result, "catch", &[ignore])).is_ok()
}
