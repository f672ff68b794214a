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
        marked.encode_utf16().skip(1).flat_map(u16::to_le_bytes).collect(),
    ];
    for file in files {
        assert_eq!(records(&file), ["1=Réti", "4=“€”"], "{file:?}");
    }
}

#[test]
fn legacy_encodings_are_found() {
    for (name, text) in [
        ("windows-1252", "1. e4 {Weiß… „groß“ «café\u{a0}»}\n{Weiß…}"),
        ("windows-1252", "[White \"Hübner, Robert\"]\n½-½"),
        ("windows-1252", "1. e4 {Nun zieht Weiß… und Schwarz sagt “groß”.}"),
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
fn a_text_with_two_readings_is_refused_at_once() {
    for (bytes, readings) in [
        (&b"one\nLjubojevi\xe6"[..], "windows-1250 (`Ljubojević`) or windows-1252 (`Ljubojeviæ`)"),
        (b"one\n[Site \"Li\xe8ge\"]", "windows-1250 (`Ličge`) or windows-1252 (`Liège`)"),
    ] {
        let message = format!("file may be in {readings}; name the encoding with --encoding");
        assert_eq!(records(bytes), [message]);
    }
}

#[test]
fn a_named_encoding_outranks_the_guess_but_not_a_byte_order_mark() {
    let named = Some(encoding_rs::WINDOWS_1252);
    let read = |bytes| lines_of(Text::new("file", bytes).with_encoding(named));
    assert_eq!(read(&b"Wei\xdf\x85"[..]), ["1=Weiß…"]);
    assert_eq!(read("\u{feff}Weiß…".as_bytes()), ["1=Weiß…"]);
}

#[test]
fn bytes_that_do_not_fit_the_encoding_are_refused_and_never_replaced() {
    let late = ["é\n".as_bytes(), &[b'\n'; 1 << 20], b"caf\xe9\nmore"].concat();
    let message =
        "file:1048578: this is not UTF-8; the rest was not read. Name the encoding with --encoding";
    assert_eq!(records(&late), ["1=é", message]);
    assert!(records(b"\xff\xfe\x3e\xd8a\0")[0].starts_with("file:1: this is not UTF-16LE"));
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
    let lines = records(b"one\nt\0o\nthree");
    assert!(lines.len() == 2 && lines[1].starts_with("file:2: a zero byte"), "{lines:?}");
}
