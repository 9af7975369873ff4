//! The types of Tiled's plain values, which XML does not state and old Lua gets wrong.

use serde_json::Value;

const WHOLE_NUMBERS: &str =
    "id gid firstgid tileid duration tilewidth tileheight tilecount columns margin spacing imagewidth imageheight";
const NUMBERS: &str = "x y width height offsetx offsety parallaxx parallaxy opacity rotation probability";
const SWITCHES: &str = "visible locked infinite repeatx repeaty wrap";

#[derive(Debug, thiserror::Error)]
#[error("{key}=\"{text:.40}\" is not {wanted}")]
pub struct WrongType {
    key: String,
    text: String,
    wanted: &'static str,
}

pub fn is_listed(list: &str, key: &str) -> bool {
    list.split(' ').any(|listed| listed == key)
}

/// The value that JSON would have under this key.
pub fn typed(key: &str, text: &str) -> Result<Value, WrongType> {
    let is_in = |list| is_listed(list, key);
    let wrong = |wanted| WrongType { key: key.into(), text: text.into(), wanted };
    Ok(if is_in(WHOLE_NUMBERS) {
        text.trim().parse::<u32>().map_err(|_| wrong("a whole number from 0 to 4294967295"))?.into()
    } else if is_in(NUMBERS) {
        number(text).ok_or_else(|| wrong("a finite number"))?
    } else if is_in(SWITCHES) {
        (text != "0" && !text.eq_ignore_ascii_case("false")).into()
    } else {
        text.into()
    })
}

/// A whole number has no fraction, so that it will do for a size.
pub fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.is_finite())?;
    Some(if number as i64 as f64 == number { (number as i64).into() } else { number.into() })
}
