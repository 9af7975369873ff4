//! A tile layer's numbers, in each of Tiled's encodings.

use std::fmt;
use std::io::Read;

use base64::Engine;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Data {
    Gids(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

/// By hand, because an untagged enum would first copy every number into a value many times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tile numbers, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_string<E>(self, text: String) -> Result<Data, E> {
        Ok(Data::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list)).map(Data::Gids)
    }
}

/// Gives a layer's numbers a row at a time, so that compressed data never expands past the layer's size.
pub enum Gids<'a> {
    Listed(&'a [u32]),
    Csv(std::str::Split<'a, [char; 2]>),
    Packed(Box<dyn Read>, Vec<u8>),
}

#[derive(Debug, thiserror::Error)]
pub enum BadData {
    #[error("its encoding is {0:?}, not csv or base64")]
    Encoding(String),
    #[error("its compression is {0:?}, not zlib, gzip or zstd")]
    Compression(String),
    #[error("its base64 is broken: {0}")]
    Base64(#[from] base64::DecodeError),
    #[error("its compressed data is broken: {0}")]
    Packed(#[from] std::io::Error),
    #[error("{0:.40} in its data is not a tile number")]
    Number(String),
    #[error("its data has fewer cells than its width and height say")]
    TooFew,
    #[error("its data has more cells than its width and height say")]
    TooMany,
}

impl<'a> Gids<'a> {
    pub fn new(data: &'a Data, encoding: &str, compression: &str) -> Result<Self, BadData> {
        let text = match (data, encoding.to_lowercase().as_str()) {
            (Data::Gids(gids), _) => return Ok(Self::Listed(gids)),
            (Data::Text(text), "csv" | "") => return Ok(Self::Csv(text.split([',', '\n']))),
            (Data::Text(text), "base64") => text,
            _ => return Err(BadData::Encoding(encoding.into())),
        };
        let letters: String = text.split_ascii_whitespace().collect();
        let bytes = base64::prelude::BASE64_STANDARD.decode(letters)?;
        let bytes = std::io::Cursor::new(bytes);
        let reader: Box<dyn Read> = match compression.to_lowercase().as_str() {
            "" => Box::new(bytes),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(std::io::Error::other)?),
            _ => return Err(BadData::Compression(compression.into())),
        };
        Ok(Self::Packed(reader, Vec::new()))
    }

    pub fn fill(&mut self, row: &mut [u32]) -> Result<(), BadData> {
        match self {
            Self::Listed(rest) => row.copy_from_slice(rest.split_off(..row.len()).ok_or(BadData::TooFew)?),
            Self::Csv(fields) => {
                for gid in row {
                    let field =
                        fields.by_ref().map(str::trim_ascii).find(|field| !field.is_empty()).ok_or(BadData::TooFew)?;
                    *gid = field.parse().map_err(|_| BadData::Number(field.into()))?;
                }
            }
            Self::Packed(reader, bytes) => {
                bytes.resize(4 * row.len(), 0);
                let short = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::UnexpectedEof;
                reader.read_exact(bytes).map_err(|cause| if short(&cause) { BadData::TooFew } else { cause.into() })?;
                row.iter_mut().zip(bytes.as_chunks().0).for_each(|(gid, bytes)| *gid = u32::from_le_bytes(*bytes));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), BadData> {
        let is_spent = match self {
            Self::Listed(rest) => rest.is_empty(),
            Self::Csv(mut fields) => fields.all(|field| field.trim_ascii().is_empty()),
            Self::Packed(mut reader, _) => reader.read(&mut [0])? == 0,
        };
        if is_spent { Ok(()) } else { Err(BadData::TooMany) }
    }
}
