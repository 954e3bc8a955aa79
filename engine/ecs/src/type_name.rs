//! Names of types and functions as a person would write them.

const CLOSURE: &str = "{{closure}}";

/// `game::Score<game::Player>` becomes `Score<Player>`. A closure keeps the function around it.
pub fn shorten(full: &str) -> String {
    let (mut short, mut path_start) = (String::new(), 0);
    for step in full.split("::") {
        let after_closure = step.strip_prefix(CLOSURE);
        match after_closure {
            Some(_) => short.extend(["::", CLOSURE]),
            None => short.truncate(path_start),
        }
        let step = after_closure.unwrap_or(step);
        short.push_str(step);
        let before_name = step.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        if !before_name.is_empty() {
            path_start = short.len() - step.len() + before_name.len();
        }
    }
    short
}

pub(crate) fn short_name<T: ?Sized>() -> String {
    shorten(std::any::type_name::<T>())
}

#[cfg(test)]
mod tests {
    use super::shorten;

    #[test]
    fn paths_are_dropped_at_every_depth() {
        assert_eq!(shorten("a::b::Score<c::Jäger, (u8, d::E)>"), "Score<Jäger, (u8, E)>");
        assert_eq!(shorten("a::game::{{closure}}"), "game::{{closure}}");
        assert_eq!(shorten("a::game::{{closure}}::Score"), "Score");
        assert_eq!(
            shorten("<a::B as c::D>::e<f::g::{{closure}}, h::I>"),
            "<B as D>e<g::{{closure}}, I>"
        );
    }
}
