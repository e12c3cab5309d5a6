//! A [`Doc`](crate::Doc) as serde would write it, with its name, but a few lines or sentences at a time.

use std::io::{self, Write};

use serde::Serialize;

use crate::{Aside, Line, Notice, Scheme};

fn field(out: &mut dyn Write, before: &str, name: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    write!(out, r#"{before}"{name}":"#)?;
    Ok(serde_json::to_writer(out, value)?)
}

/// The `number`th element of an array, counted from 1.
pub(super) fn element(value: &impl Serialize, number: usize) -> String {
    let json = serde_json::to_string(value).expect("plain data serialises");
    if number == 1 { json } else { format!(",{json}") }
}

/// All that precedes the lines.
pub(super) fn write_start(
    name: &str,
    source: &str,
    schemes: &[Scheme],
    out: &mut dyn Write,
) -> io::Result<()> {
    field(out, "{", "name", name)?;
    field(out, ",", "source", source)?;
    field(out, ",", "schemes", schemes)?;
    write!(out, r#","lines":["#)
}

/// More lines, after the `written` ones.
pub(super) fn write_lines(lines: &[Line], written: usize, out: &mut dyn Write) -> io::Result<()> {
    lines.iter().zip(written + 1..).try_for_each(|(line, number)| write!(out, "{}", element(line, number)))
}

/// All between the lines and the sentences.
pub(super) fn write_middle(asides: &[Aside], out: &mut dyn Write) -> io::Result<()> {
    field(out, "],", "asides", asides)?;
    write!(out, r#","sentences":["#)
}

pub(super) fn write_end(notices: &[Notice], out: &mut dyn Write) -> io::Result<()> {
    field(out, "],", "notices", notices)?;
    writeln!(out, "}}")
}
