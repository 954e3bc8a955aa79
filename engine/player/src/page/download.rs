//! Fetching a file from beside the page.

use flipstage_core::{Error, ErrorKind};
use js_sys::Uint8Array;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Url, XmlHttpRequest, XmlHttpRequestResponseType};

use crate::web;

/// Calls `receive` with the file's content, or the cause of its absence.
pub(super) fn download(address: &str, receive: impl FnOnce(Result<Vec<u8>, Error>) + 'static) {
    match request(address) {
        Ok(request) => {
            let answered = request.clone();
            let listener = Closure::once_into_js(move || receive(content(&answered)));
            request.set_onloadend(Some(listener.unchecked_ref()));
        }
        Err(thrown) => receive(Err(Error::new(ErrorKind::Io, web::describe(&thrown)))),
    }
}

fn request(address: &str) -> Result<XmlHttpRequest, JsValue> {
    let page = web::window().map_err(|error| error.to_string())?.location();
    let url = Url::new_with_base(address, &page.href()?)?;
    // Anybody can write a link to the page, and so choose this address.
    if url.origin() != page.origin()? {
        return Err("it is on another site, so put it beside the page".into());
    }
    let request = XmlHttpRequest::new()?;
    request.open("GET", &url.href())?;
    request.set_response_type(XmlHttpRequestResponseType::Arraybuffer);
    request.send()?;
    Ok(request)
}

fn content(request: &XmlHttpRequest) -> Result<Vec<u8>, Error> {
    let cause = match (request.status(), request.response()) {
        (Ok(200), Ok(body)) => return Ok(Uint8Array::new(&body).to_vec()),
        (Ok(status @ 1..), _) => format!("the server answers with status {status}"),
        _ => "the server does not answer".into(),
    };
    Err(Error::new(ErrorKind::Io, cause))
}
