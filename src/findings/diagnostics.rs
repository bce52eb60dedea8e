//! Findings as a compiler would print them.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::{Finding, Position, Severity};

/// A larger file is hardly the source of a kernel.
const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// A longer line is generated code, and would flood the log.
const MAX_LINE_BYTES: usize = 400;

/// What kind of line a message is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Level {
    /// The command fails.
    Error,
    /// Something is lost.
    Warning,
    /// It explains the line before.
    Note,
}

/// A line of the form `place: level: message`, with colour codes.
pub fn line(place: &str, level: Level, message: &str) -> String {
    let (word, colour) = match level {
        Level::Error => ("error", AnsiColor::Red),
        Level::Warning => ("warning", AnsiColor::Magenta),
        Level::Note => ("note", AnsiColor::Cyan),
    };
    let (bold, coloured) = (Style::new().bold(), colour.on_default().bold());
    format!("{bold}{}:{bold:#} {coloured}{word}:{coloured:#} {}\n", printable(place), printable(message))
}

/// Escapes what could steer a terminal or fake a line. Names come from the input, and may hold anything.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Writes to standard error, with colour only if that is a terminal. If it is closed, nobody is left to tell.
pub fn print(text: &str) {
    // One write, so that the messages of parallel builds do not mix.
    let mut buffer = anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&std::io::stderr()));
    let _ = buffer.write_all(text.as_bytes()).and_then(|()| std::io::stderr().write_all(&buffer.into_inner()));
}

/// How many warnings a module prints unless told otherwise.
pub const DEFAULT_LIMIT: usize = 20;

/// The first `limit` warnings with their source lines, a count of the rest, and the notes.
///
/// `input` names the module, for findings without a position. With `as_errors`, warnings are shown as errors.
pub fn render(input: &str, findings: &[Finding], limit: usize, as_errors: bool) -> String {
    let (mut text, mut sources) = (String::new(), Sources::default());
    let (warnings, notes): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.severity == Severity::Warning);
    let mut show = |finding: &Finding, level| {
        let place = finding.position.as_ref().map_or_else(|| input.to_owned(), ToString::to_string);
        let mut text = line(&place, level, &format!("{} [{}]", finding.message, finding.code));
        text.extend(finding.position.as_ref().filter(|_| level != Level::Note).and_then(|at| sources.excerpt(at)));
        text.extend(finding.help.map(|help| line(&place, Level::Note, help)));
        text
    };
    let level = if as_errors { Level::Error } else { Level::Warning };
    text.extend(warnings.iter().take(limit).map(|warning| show(warning, level)));
    if let rest @ 1.. = warnings.len().saturating_sub(limit) {
        let rest = if rest == 1 { "1 more warning is".into() } else { format!("{rest} more warnings are") };
        text += &line(
            input,
            Level::Note,
            &format!(
                "{rest} not shown; `disan report` lists all, and `--max-warnings` sets the limit (for a shim, in DISAN_FLAGS)"
            ),
        );
    }
    text.extend(notes.iter().map(|note| show(note, Level::Note)));
    text
}

#[derive(Default)]
struct Sources(HashMap<PathBuf, Option<Vec<u8>>>);

impl Sources {
    /// The source line, with a caret under the column.
    fn excerpt(&mut self, position: &Position) -> Option<String> {
        let path = Path::new(&position.directory).join(&position.file);
        let source = self.0.entry(path).or_insert_with_key(|path| {
            let is_source = std::fs::metadata(path)
                .is_ok_and(|file| file.is_file() && (1..=MAX_SOURCE_BYTES).contains(&file.len()));
            is_source.then(|| std::fs::read(path).ok())?
        });
        let bytes =
            source.as_ref()?.split(|&byte| byte == b'\n').nth(usize::try_from(position.line.checked_sub(1)?).ok()?)?;
        let bytes = Some(bytes.trim_ascii_end()).filter(|bytes| (1..=MAX_LINE_BYTES).contains(&bytes.len()))?;
        let shown =
            |bytes| printable(&String::from_utf8_lossy(bytes).trim_start_matches('\u{FEFF}').replace('\t', "    "));

        let number = format!("{:>5}", position.line);
        let mut text = format!("{number} | {}\n", shown(bytes));
        // Compilers count columns in bytes.
        if let Some(before) = position.column.checked_sub(1).and_then(|column| bytes.get(..column as usize)) {
            let (green, margin, indent) = (AnsiColor::Green.on_default().bold(), number.len(), shown(before).width());
            let _ = writeln!(text, "{:margin$} | {:indent$}{green}^{green:#}", "", "");
        }
        Some(text)
    }
}
