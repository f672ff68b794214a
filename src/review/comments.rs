//! Reads and removes the commands that programs embed in PGN comments, such as `[%clk]` and
//! `[%eval]`.

use crate::notation::pgn::{AnnotatedMove, NOT_READ, command};

/// Returns `comment` without the commands whose name satisfies `is_dropped`, or `None` if no text
/// remains.
pub fn without_commands(comment: &str, is_dropped: impl Fn(&str) -> bool) -> Option<String> {
    command::retain(comment, |name| !name.is_some_and(&is_dropped))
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
    command::find(played.comments.iter().map(String::as_str), name)
}
