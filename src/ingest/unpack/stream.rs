//! The formats that pack one stream of bytes. Each may hold several streams, end to end.

use std::io::{self, copy};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};

use crate::ingest::budget::{Fault, Sink};
use crate::notice::Issue;

/// A decoder holds this much of its output even while it only measures. `xz -9` needs half, and `zstd --long` all.
const LARGEST_WINDOW: u32 = 128 << 20;

#[derive(Clone, Copy)]
pub enum Codec {
    Gzip,
    Xz,
    Bzip2,
    Zstd,
}

impl Codec {
    pub fn unpack(self, packed: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        match self {
            Codec::Gzip => copy(&mut MultiGzDecoder::new(packed), sink)?,
            Codec::Bzip2 => copy(&mut MultiBzDecoder::new(packed), sink)?,
            Codec::Xz => return xz(packed, sink),
            Codec::Zstd => return zstd(packed, sink),
        };
        Ok(())
    }
}

fn xz(packed: &[u8], sink: &mut Sink) -> Result<(), Fault> {
    // The limit also covers the decoder's own tables.
    match copy(&mut XzReader::new_mem_limit(packed, true, LARGEST_WINDOW / 1024 + 1024), sink) {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Fault(Issue::UnknownPacking)),
        other => Ok(other.map(drop)?),
    }
}

fn zstd(mut packed: &[u8], sink: &mut Sink) -> Result<(), Fault> {
    while !packed.is_empty() {
        match StreamingDecoder::new_with_max_window_size(&mut packed, LARGEST_WINDOW.into()) {
            Ok(mut frame) => {
                sink.expect(frame.decoder.content_size().try_into().unwrap_or(usize::MAX))?;
                copy(&mut frame, sink)?;
                let stated = frame.decoder.get_checksum_from_data();
                if stated.is_some() && stated != frame.decoder.get_calculated_checksum() {
                    return Err(Fault(Issue::BrokenArchive));
                }
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                packed = packed.get(length as usize..).ok_or(Fault(Issue::BrokenArchive))?;
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => return Err(Fault(Issue::UnknownPacking)),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
