//! Decompresses input. Each format's checksums are verified.

use super::Archive;
use super::chunks::{CHUNK, Funnel};
use crate::notation::excerpt;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
use std::io::{self, BufRead, BufReader, Read, Seek};
use zip::ZipArchive;

/// The endings of the files in a zip archive that hold games or positions.
const CHESS_FILES: [&str; 3] = [".pgn", ".epd", ".fen"];

/// Pours the contents of `input` into `funnel`. Data of a format that is not supported is poured as
/// it is, and the reader of the text then names the format.
pub(super) fn stream(format: Archive, input: impl Read, funnel: &mut Funnel) -> io::Result<()> {
    let mut input = BufReader::with_capacity(CHUNK, input);
    let poured = match format {
        Archive::Zstd => zstd(input, funnel),
        Archive::Gzip => funnel.pour(&mut flate2::bufread::MultiGzDecoder::new(input)),
        Archive::Bzip2 => funnel.pour(&mut bzip2::bufread::MultiBzDecoder::new(input)),
        Archive::Zip => {
            // The list of a zip archive's files is at its end.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut input, &mut copy)?;
            return zip(copy, funnel);
        }
        Archive::Xz | Archive::SevenZip => return funnel.pour(&mut input),
    };
    poured.map_err(|cause| explain(format, cause))
}

fn explain(format: Archive, cause: io::Error) -> io::Error {
    if cause.raw_os_error().is_some() || cause.kind() == io::ErrorKind::Unsupported {
        return cause;
    }
    io::Error::other(format!("its {format} data is cut short or damaged ({cause})"))
}

fn zstd(mut input: impl BufRead, funnel: &mut Funnel) -> io::Result<()> {
    let mut frames = FrameDecoder::new();
    while !input.fill_buf()?.is_empty() {
        match StreamingDecoder::new_with_decoder(&mut input, &mut frames)
            .map(|mut it| funnel.pour(&mut it))
        {
            Ok(poured) => poured?,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let skipped = io::copy(&mut input.by_ref().take(length.into()), &mut io::sink())?;
                if skipped < length.into() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
                continue;
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                return Err(io::Error::new(
                    io::ErrorKind::Unsupported,
                    "it needs too much memory to unpack; pipe it through `zstd -dc --long=31`",
                ));
            }
            Err(error) => return Err(io::Error::other(error)),
        }
        if frames
            .get_checksum_from_data()
            .is_some_and(|it| Some(it) != frames.get_calculated_checksum())
        {
            return Err(io::Error::other("the checksum is wrong"));
        }
    }
    Ok(())
}

/// Pours the archive's files of games or positions one after the other. If it has none by their
/// names, all its files are taken. Hidden files, such as those that macOS adds, never are.
pub(super) fn zip(input: impl Read + Seek, funnel: &mut Funnel) -> io::Result<()> {
    let damaged = |cause| explain(Archive::Zip, cause);
    let mut archive =
        ZipArchive::new(BufReader::with_capacity(CHUNK, input)).map_err(|it| damaged(it.into()))?;
    let names = archive.file_names_raw().map(|it| String::from_utf8_lossy(it).into_owned());
    let is_visible = |name: &str| {
        name.rsplit(['/', '\\']).next().is_some_and(|it| !it.is_empty() && !it.starts_with('.'))
    };
    let is_chess = |name: &str| CHESS_FILES.iter().any(|it| name.to_lowercase().ends_with(it));
    let mut files: Vec<(usize, String)> =
        names.enumerate().filter(|it| is_visible(&it.1)).collect();
    if files.iter().any(|it| is_chess(&it.1)) {
        files.retain(|it| is_chess(&it.1));
    }
    for (done, (index, name)) in files.iter().enumerate() {
        if done > 0 {
            funnel.pour(&mut &b"\n"[..])?;
        }
        let unreadable = |cause| io::Error::other(format!("{}: {cause}", excerpt(name)));
        funnel.pour(&mut archive.by_index(*index).map_err(unreadable)?).map_err(damaged)?;
    }
    Ok(())
}
