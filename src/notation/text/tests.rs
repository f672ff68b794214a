use super::*;

fn records(bytes: &[u8]) -> Vec<String> {
    let mut text = Text::new("file", bytes);
    let show = |record: Result<Line, TextError>| match record {
        Ok(line) => format!("{}={}", line.number, line.text),
        Err(error) => error.to_string(),
    };
    std::iter::from_fn(|| text.next_record()).map(show).collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    let marked = "\u{feff}Réti\r\n\r\n# note\r\n “€” ";
    let files = [
        "Réti\n\n# note\n“€”\n".as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        b"R\xe9ti\r\r# note\r\x93\x80\x94\r\x1a".to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.encode_utf16().skip(1).flat_map(u16::to_le_bytes).collect(),
    ];
    for file in files {
        assert_eq!(records(&file), ["1=Réti", "4=“€”"], "{file:?}");
    }
}

#[test]
fn characters_cut_short_are_not_lost() {
    assert_eq!(records(b"a\xe9\nb\xe9"), ["1=aé", "2=bé"]);
    assert_eq!(records(b"\xff\xfe\x3e\xd8\x00\xde\x3e\xd8a\0b"), ["1=\u{1fa00}\u{fffd}a\u{fffd}"]);
}

#[test]
fn a_long_line_is_named_and_the_rest_is_read() {
    let lines = records(format!("{0}\n{0}x\nlast", "x".repeat(MAX_LINE)).as_bytes());
    assert_eq!(lines[0].len(), MAX_LINE + 2);
    assert_eq!(lines[1..], ["file:2: the line is longer than 65536 bytes", "3=last"]);
}

#[test]
fn what_is_not_text_is_refused_once() {
    assert_eq!(records(b"\x1f\x8b\x08\n\n"), ["file is compressed with gzip; unpack it first"]);
    let lines = records(b"one\nt\0o\nthree");
    assert!(lines.len() == 2 && lines[1].starts_with("file:2: a zero byte"), "{lines:?}");
}
