FROM gcr.io/oss-fuzz-base/base-builder-rust

# The image's own nightly is older than this project's `rust-version`.
ENV RUSTUP_TOOLCHAIN=nightly
RUN rustup toolchain install nightly --profile minimal --component rust-src

COPY . $SRC/naga-parity
WORKDIR $SRC/naga-parity
COPY .clusterfuzzlite/build.sh $SRC/
