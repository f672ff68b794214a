//! Reads and removes the commands that programs embed in PGN comments, such as `[%clk]` and
//! `[%eval]`.

use crate::notation::pgn::{AnnotatedMove, NOT_READ};

/// Returns `comment` without the commands whose name satisfies `is_dropped`, or `None` if no text
/// remains.
pub fn without_commands(comment: &str, is_dropped: impl Fn(&str) -> bool) -> Option<String> {
    let (mut kept, mut rest) = (String::new(), comment);
    while let Some((before, command)) = rest.split_once("[%")
        && let Some((body, after)) = command.split_once(']')
    {
        kept += before;
        match body.split_once(char::is_whitespace) {
            Some((name, _)) if is_dropped(name) => kept.push(' '),
            _ => kept.extend(["[%", body, "]"]),
        }
        rest = after;
    }
    kept += rest;
    let words: Vec<&str> = kept.split_ascii_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Lets `edit` change the comments on `played`. When a game has moves that could not be read, their
/// text is kept in a last comment that starts with [`NOT_READ`]. `edit` does not see that part.
pub fn edit_own(played: &mut AnnotatedMove, edit: impl FnOnce(&mut Vec<String>)) {
    let comments = &mut played.comments;
    let start = comments.iter().enumerate().find_map(|(at, it)| Some((at, it.find(NOT_READ)?)));
    let mut unread = Vec::new();
    if let Some((index, offset)) = start {
        unread = comments.split_off(index);
        let own: String = unread[0].drain(..offset).collect();
        comments.extend((offset > 0).then(|| own.trim_end().to_owned()));
    }
    edit(comments);
    comments.extend(unread);
}

/// Removes `[%eval]` from the comments on `played`.
pub fn drop_eval(played: &mut AnnotatedMove) {
    edit_own(played, |own| {
        *own = own.iter().filter_map(|it| without_commands(it, |name| name == "eval")).collect();
    });
}

/// The value of the first command called `name` in the comments on `played`, such as `0:05:00` for
/// `clk`. Text after [`NOT_READ`] is ignored.
pub(super) fn command<'a>(played: &'a AnnotatedMove, name: &str) -> Option<&'a str> {
    for comment in &played.comments {
        let own = comment.split(NOT_READ).next()?;
        let mut commands = own.split("[%").skip(1);
        let value = commands
            .find_map(|it| Some(it.strip_prefix(name)?.strip_prefix(' ')?.split_once(']')?.0));
        if value.is_some() || own.len() < comment.len() {
            return value;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_command_leaves_a_comment() {
        let without_eval = |comment| without_commands(comment, |name| name == "eval");
        assert_eq!(without_eval("[%eval #3]"), None);
        assert_eq!(without_eval("[%eval\u{a0}#3]"), None);
        assert_eq!(without_eval("a [%eval 0.2,20] [%clk 0:05:00]").unwrap(), "a [%clk 0:05:00]");
        assert_eq!(without_eval("[%evaluation x] [%eval").unwrap(), "[%evaluation x] [%eval");
    }
}
