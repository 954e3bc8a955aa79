//! What JSON cannot hold, written with marks that it can. `docs/formats.md` defines them.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_content::{Data, Number, Value};
use serde_json::{Error, Value as Json};

/// The one key of an object that stands for a value, and the start of a key that is JSON itself.
const MARK: &str = "$";

/// The same data in forms that JSON has. `is_needed` is set if plain JSON would lose a value.
pub(super) fn mark<'a>(value: Value<'a>, is_needed: &mut bool) -> Result<Value<'a>, Error> {
    let mut inner = |value| mark(value, is_needed);
    let content = match value {
        Value::Number(Number::F32(it)) if !it.is_finite() => Value::String(it.to_string().into()),
        Value::Number(Number::F64(it)) if !it.is_finite() => Value::String(it.to_string().into()),
        Value::Option(None) => return Ok(Value::Unit),
        Value::Option(Some(some)) => match inner(*some)? {
            some if some == Value::Unit || is_marked_some(&some) => Value::Seq(vec![some]),
            some => return Ok(some),
        },
        Value::Seq(items) | Value::Tuple(items) => {
            return items.into_iter().map(inner).collect::<Result<_, _>>().map(Value::Seq);
        }
        Value::Map(entries) => {
            let entry = |(key, value)| Ok((mark_key(inner(key)?)?, inner(value)?));
            return entries.into_iter().map(entry).collect::<Result<_, _>>().map(Value::Map);
        }
        Value::Struct(it) => return inner(fields(it.data)),
        Value::Enum(it) if it.data == Data::Unit => return Ok(Value::String(it.variant)),
        Value::Enum(it) => {
            return inner(Value::Map(vec![(Value::String(it.variant), fields(it.data))]));
        }
        Value::Char(letter) => return Ok(Value::String(letter.to_string().into())),
        plain => return Ok(plain),
    };
    *is_needed = true;
    Ok(Value::Map(vec![(Value::String(MARK.into()), content)]))
}

fn fields(data: Data<'_>) -> Value<'_> {
    match data {
        Data::Unit => Value::Unit,
        Data::NewType { value } => value,
        Data::Tuple { values } => Value::Seq(values),
        Data::Struct { fields } => {
            Value::Map(fields.into_iter().map(|(key, it)| (Value::String(key), it)).collect())
        }
    }
}

fn is_marked_some(value: &Value<'_>) -> bool {
    let Value::Map(entries) = value else { return false };
    matches!(&entries[..], [(Value::String(key), Value::Seq(_))] if key == MARK)
}

fn mark_key(key: Value<'_>) -> Result<Value<'_>, Error> {
    match &key {
        Value::String(text) if !text.starts_with(MARK) => Ok(key),
        Value::Bool(_) | Value::Number(_) => Ok(key),
        _ => Ok(Value::String((MARK.to_owned() + &serde_json::to_string(&key)?).into())),
    }
}

/// Reads JSON with marks.
pub(super) struct Reader {
    json: Json,
    /// Whether it is a plain key, whose text may be a number.
    is_key: bool,
}

impl Reader {
    pub fn new(json: Json) -> Self {
        Self { json, is_key: false }
    }

    fn of_key(key: String) -> Self {
        let marked = key.strip_prefix(MARK).and_then(|json| serde_json::from_str(json).ok());
        marked.map_or(Self { json: key.into(), is_key: true }, Self::new)
    }

    fn entries<'de>(
        object: serde_json::Map<String, Json>,
    ) -> MapDeserializer<'de, impl Iterator<Item = (Self, Self)>, Error> {
        MapDeserializer::new(object.into_iter().map(|(key, it)| (Self::of_key(key), Self::new(it))))
    }
}

macro_rules! scalars {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.json {
                Json::String(key) if self.is_key => key.parse::<Json>()?.$method(visitor),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match (self.json.get_mut(MARK).map(Json::take), self.json) {
            (Some(Json::String(number)), _) => {
                visitor.visit_f64(number.parse().map_err(serde::de::Error::custom)?)
            }
            (Some(mut some), _) => {
                visitor.visit_some(Self::new(some.get_mut(0).map(Json::take).unwrap_or_default()))
            }
            (None, Json::Array(items)) => {
                SeqDeserializer::new(items.into_iter().map(Self::new)).deserialize_any(visitor)
            }
            (None, Json::Object(object)) => Self::entries(object).deserialize_any(visitor),
            (None, plain) => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.json {
            Json::Null => visitor.visit_none(),
            json if json[MARK].is_array() => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.json {
            Json::Object(object) => {
                visitor.visit_enum(MapAccessDeserializer::new(Self::entries(object)))
            }
            plain => plain.deserialize_enum(name, variants, visitor),
        }
    }

    scalars! {
        deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
        ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
