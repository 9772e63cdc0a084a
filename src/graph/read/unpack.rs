//! From a file's bytes to its text: gzip and encodings.

use crate::{Error, Result, limits};
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const CHUNK: usize = 1 << 16;

pub fn gunzip<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        bytes.chunks(CHUNK).try_fold(0, |run, chunk| extend_run(name, run, chunk))?;
        return Ok(bytes.into());
    }
    let corrupt_error = |error| {
        Error::Input(format!(
            "{name} is damaged or cut short ({error}). Download or save it again."
        ))
    };
    let size = measure_size(name, MultiGzDecoder::new(bytes)).map_err(corrupt_error)??;
    check_size(name, size)?;
    let mut content = Vec::with_capacity(size);
    MultiGzDecoder::new(bytes).read_to_end(&mut content).map_err(corrupt_error)?;
    Ok(content.into())
}

/// The size of packed content, up to just past the limit, without keeping any of it.
pub fn measure_size(name: &str, mut content: impl Read) -> io::Result<Result<usize>> {
    let (mut chunk, mut size, mut run) = (vec![0; CHUNK], 0, 0);
    while size <= limits::FILE_BYTES
        && let length @ 1.. = content.read(&mut chunk)?
    {
        size += length;
        run = match extend_run(name, run, &chunk[..length]) {
            Ok(run) => run,
            rejection => return Ok(rejection),
        };
    }
    Ok(Ok(size))
}

/// Counts the bytes since anything that could end a value, to reject a huge one before it is copied.
fn extend_run(name: &str, run: usize, chunk: &[u8]) -> Result<usize> {
    if chunk.iter().any(|byte| b"\n\r\t,;|<[".contains(byte)) {
        return Ok(0);
    }
    if run + chunk.len() <= limits::ROW_BYTES {
        return Ok(run + chunk.len());
    }
    Err(Error::Input(format!(
        "{name} has a row or value over the limit of {} MB. Check that this is the right file.",
        limits::ROW_BYTES / 1_000_000
    )))
}

/// The encoding that an XML declaration names.
fn find_declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

/// UTF-8 stays as it is, so that `label` can be meant for one of two files.
pub fn decode<'a>(name: &str, bytes: &'a [u8], label: Option<&str>) -> Result<Cow<'a, str>> {
    if let Some(text) = utf8(bytes) {
        return Ok(text.into());
    }
    let label = label.or(find_declared_encoding(bytes)).unwrap_or("utf-8");
    let encoding = Encoding::for_label(label.as_bytes()).ok_or_else(|| {
        let message = format!("There is no encoding “{label}”. Choose one such as windows-1252.");
        Error::setting("encoding", message)
    })?;
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let Some(index) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) else {
        return Ok(text);
    };
    let line = super::table::rows::count_line_breaks(text.as_bytes(), 0..index) + 1;
    let message = format!(
        "{name}, line {line}: this is not {} text. Choose the file's encoding, or save it as UTF-8 text or .xlsx.",
        encoding.name()
    );
    Err(Error::setting("encoding", message))
}

/// The text, if it is UTF-8. Zero bytes are valid there, but mean UTF-16 or a binary file.
pub fn utf8(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0))?;
    let text = text.trim_start_matches('\u{feff}');
    // Text pasted from a chat or a README comes in a Markdown fence.
    let fenced = text.trim().strip_circumfix("```", "```");
    Some(fenced.map_or(text, |inner| inner.trim_start_matches(|c: char| c.is_ascii_alphabetic())))
}

pub fn check_size(name: &str, bytes: usize) -> Result<()> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    Err(Error::Input(format!(
        "{name} holds more than the limit of {} MB. Save a smaller part of the network.",
        limits::FILE_BYTES / 1_000_000
    )))
}
