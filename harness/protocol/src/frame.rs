//! A message on a pipe: its length as four little-endian bytes, then its postcard form.

use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes in one message.
pub(crate) const LIMIT: usize = 256 << 20;
const HEADER: usize = size_of::<u32>();

/// The bytes of one message.
pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; HEADER]).map_err(io::Error::other)?;
    let length = within_limit(frame.len() - HEADER)? as u32;
    frame[..HEADER].copy_from_slice(&length.to_le_bytes());
    Ok(frame)
}

/// Reads one message. What is not one gives `InvalidData`, and a closed pipe `UnexpectedEof`.
pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut header = [0; HEADER];
    pipe.read_exact(&mut header)?;
    let length = within_limit(u32::from_le_bytes(header) as usize)?;
    // The buffer grows only with what arrives, whatever the header claims.
    let mut body = Vec::with_capacity(length.min(1 << 16));
    if pipe.take(length as u64).read_to_end(&mut body)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    match postcard::take_from_bytes(&body) {
        Ok((message, [])) => Ok(message),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "a message is malformed")),
    }
}

fn within_limit(length: usize) -> io::Result<usize> {
    if length > LIMIT {
        let reason = format!("a message is past the limit of {} MiB", LIMIT >> 20);
        return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Answer, Failure, Request};

    type Reply = Result<Answer, Failure>;

    fn error_of(mut bytes: &[u8]) -> io::ErrorKind {
        read::<Reply>(&mut bytes).unwrap_err().kind()
    }

    #[test]
    fn messages_follow_one_another() {
        let replies = [Ok(Answer::Spirv(vec![1, u32::MAX])), Err(Failure::Timeout { seconds: 3 })];
        let bytes: Vec<u8> = replies.iter().flat_map(|reply| encode(reply).unwrap()).collect();
        let mut pipe = &bytes[..];
        for reply in replies {
            assert_eq!(read::<Reply>(&mut pipe).unwrap(), reply);
        }
        assert_eq!(error_of(pipe), io::ErrorKind::UnexpectedEof);
    }

    #[test]
    fn text_a_cut_message_and_trailing_bytes_are_refused() {
        assert_eq!(error_of(b"Usage: some other program"), io::ErrorKind::InvalidData);
        assert_eq!(error_of(&[9, 0, 0, 0, 0, 0]), io::ErrorKind::UnexpectedEof);
        assert_eq!(error_of(&[3, 0, 0, 0, 0, 0, 0]), io::ErrorKind::InvalidData);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_are_refused_or_read_as_a_message_that_can_be_sent_again(
            body in prop::collection::vec(prop_oneof![0..5u8, any::<u8>()], 0..24),
        ) {
            let frame = [&(body.len() as u32).to_le_bytes()[..], &body].concat();
            match read::<Reply>(&mut &frame[..]) {
                Ok(reply) => prop_assert_eq!(read::<Reply>(&mut &encode(&reply)?[..])?, reply),
                Err(error) => prop_assert_eq!(error.kind(), io::ErrorKind::InvalidData),
            }
            if let Err(error) = read::<Request>(&mut &frame[..]) {
                prop_assert_eq!(error.kind(), io::ErrorKind::InvalidData);
            }
        }
    }
}
