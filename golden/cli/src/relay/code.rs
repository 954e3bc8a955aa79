//! Room codes: 60 random bits, in letters that are hard to mistake.

const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Such as `7GQ2-M0XA-K93D`.
pub fn fresh() -> Option<String> {
    let bits = getrandom::u64().ok()?;
    let letter = |index: u32| char::from(LETTERS[(bits >> (5 * index)) as usize % 32]);
    Some([0..4, 4..8, 8..12].map(|group| String::from_iter(group.map(letter))).join("-"))
}

/// One spelling for all the ways in which people type a code.
pub fn plain(code: &str) -> String {
    code.to_ascii_uppercase().replace('-', "").replace('O', "0").replace(['I', 'L'], "1")
}
