//! Git URLs, as people and Cargo write them.

use std::path::PathBuf;

use flipstage::Error;
use percent_encoding::percent_decode_str;

use crate::Result;

const SCHEMES: [&str; 5] = ["https", "http", "ssh", "git", "file"];

pub struct Repository {
    pub url: String,
    /// `branch`, `tag` or `rev`, and its value.
    pub reference: Option<(&'static str, String)>,
}

impl Repository {
    /// Reads `URL` or `URL?branch=NAME`, with `tag` or `rev` alike.
    pub fn parse(text: &str) -> Result<Self> {
        let (url, query) = text.split_once('?').map_or((text, None), |(url, it)| (url, Some(it)));
        let url = url.strip_prefix("git+").unwrap_or(url);
        let url = from_scp(url).unwrap_or(url.to_owned());
        let is_url = |(scheme, rest): (&str, &str)| SCHEMES.contains(&scheme) && !rest.is_empty();
        if !url.split_once("://").is_some_and(is_url) {
            return Err(Error::invalid(format!(
                "`{text}` is no git URL: write https://, ssh:// or file:// and a path"
            )));
        }
        let reference = query.and_then(reference);
        if url.contains('#') || query.is_some() != reference.is_some() {
            return Err(Error::invalid(format!(
                "`{text}` may end only in one of `?branch=`, `?tag=` and `?rev=`, and a name"
            )));
        }
        if folder(&url).is_some_and(|it| !it.join(".git").exists() && !it.join("HEAD").exists()) {
            return Err(Error::invalid(format!("there is no git repository at `{url}`")));
        }
        Ok(Self { url, reference })
    }

    pub fn has_password(&self) -> bool {
        let authority = self.url.split('/').nth(2).unwrap_or_default();
        authority.split_once('@').is_some_and(|(login, _)| login.contains(':'))
    }
}

pub fn is_url(text: &str) -> bool {
    text.contains("://") || from_scp(text).is_some()
}

/// What a `file://` URL names.
pub fn folder(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.strip_prefix("file://")?).decode_utf8_lossy();
    let path = path.strip_prefix("localhost").unwrap_or(&path);
    // A drive's letter follows the slash.
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { path }.into())
}

/// Cargo does not take git's short form, `user@host:path`.
fn from_scp(text: &str) -> Option<String> {
    let (host, path) = text.split_once(':')?;
    let is_host = host.len() > 1 && !host.contains(['/', '\\', ' ']);
    let is_path = !path.is_empty() && !path.starts_with("//");
    (is_host && is_path).then(|| format!("ssh://{host}/{}", path.trim_start_matches('/')))
}

fn reference(query: &str) -> Option<(&'static str, String)> {
    let (key, value) = query.split_once('=')?;
    let key = ["branch", "tag", "rev"].into_iter().find(|known| *known == key)?;
    // Git allows no space in a name. Cargo's record has one where it misread a `+`.
    let name = percent_decode_str(value).decode_utf8_lossy().replace(' ', "+");
    let is_one = !(value.is_empty() || value.contains('&') && value.contains('='));
    is_one.then_some((key, name))
}
