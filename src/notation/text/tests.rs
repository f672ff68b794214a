use super::*;

fn records(bytes: &[u8]) -> Vec<String> {
    lines_of(Text::new("file", bytes))
}

fn lines_of(mut text: Text) -> Vec<String> {
    let show = |record: Result<TextLine, TextError>| match record {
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
    ];
    for file in files {
        assert_eq!(records(&file), ["1=Réti", "4=“€”"], "{file:?}");
    }
}

#[test]
fn legacy_encodings_are_found() {
    for (name, text) in [
        ("windows-1252", "[White \"Hübner, Robert\"]\n½-½"),
        ("windows-1250", "[White \"Ljubojević, Ljubomir\"]\n[Black \"Ftáčnik, Ľubomír\"]"),
        ("windows-1252", "[Site \"São Paulo\"]"),
        ("windows-1251", "[White \"Иванов, Пётр\"]"),
        ("koi8-r", "{Хороший ход, белые занимают центр.}"),
        ("windows-1253", "[Event \"Πρωτάθλημα Ελλάδας\"]"),
    ] {
        let encoding = Encoding::for_label(name.as_bytes()).unwrap();
        assert_eq!(records(&encoding.encode(text).0), records(text.as_bytes()), "{name}");
    }
}

#[test]
fn a_named_encoding_outranks_the_guess_but_not_utf_8_or_a_byte_order_mark() {
    let read = |bytes: &[u8], named| lines_of(Text::new("file", bytes).with_encoding(Some(named)));
    let joined = [&b"R\xe9ti\n"[..], "Réti".as_bytes()].concat();
    assert_eq!(read(&joined, encoding_rs::WINDOWS_1251), ["1=Rйti", "2=Réti"]);
    assert_eq!(read(b"\xff\xfe\xe9\0", encoding_rs::WINDOWS_1251), ["1=é"]);
    assert_eq!(read(b"\0a\0\n\0\xe9", encoding_rs::UTF_16BE), ["1=a", "2=é"]);
}

#[test]
fn lines_in_utf_8_do_not_sway_the_guess() {
    let legacy = encoding_rs::WINDOWS_1251.encode("Иванов, Пётр\n").0;
    let lines = records(&[&legacy, "Müller, Jörg\n".repeat(50).as_bytes()].concat());
    assert_eq!(lines[..2], ["1=Иванов, Пётр", "2=Müller, Jörg"]);
}

#[test]
fn a_stray_byte_spoils_only_its_line() {
    let utf8 = Text::new("file", &b"a\ncaf\xe9\nb"[..]).with_encoding(Some(encoding_rs::UTF_8));
    for (lines, encoding) in [
        (lines_of(utf8), "UTF-8"),
        (records(b"a\nt\0o\nb"), "UTF-8"),
        (records(b"\xff\xfea\0\n\0\x3e\xd8\n\0b\0"), "UTF-16LE"),
    ] {
        assert_eq!([&lines[0], &lines[2]], ["1=a", "3=b"]);
        assert!(lines[1].starts_with(&format!("file:2: a byte is not text in {encoding}.")));
    }
}

#[test]
fn a_very_long_line_is_cut_between_characters() {
    for piece in ["€", "é €x"] {
        let line = piece.repeat(MAX_PART);
        let (mut text, mut read) = (Text::new("file", line.as_bytes()), String::new());
        while let Some(part) = text.read_part(&mut read).unwrap() {
            assert_eq!(part.decoding, Decoding::default());
        }
        assert!(read == line);
    }
}

#[test]
fn the_guess_waits_for_the_first_text_that_needs_it() {
    let late = [&[b'\n'; 1 << 20][..], b"caf\xe9"].concat();
    assert_eq!(records(&late), ["1048577=café"]);
    let across = [&[b'\n'; (1 << 20) - 1][..], "été".as_bytes()].concat();
    assert_eq!(records(&across), ["1048576=été"]);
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
    let lines = records(b"one\nt\0w\0o\0\n\0three");
    assert!(lines.len() == 2 && lines[1].starts_with("file:2: zero bytes"), "{lines:?}");
    assert!(lines[1].contains("UTF-16 without a byte order mark"));
}
