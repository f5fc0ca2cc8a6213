FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /build
COPY . .
# Linked statically for whatever machine builds it, so the same file serves amd64 and arm64.
# Naming the target keeps the flag away from procedural macros, which cannot be static.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" \
       cargo build --release --locked --target "$target" \
    && cp "target/$target/release/knight-steps" /knight-steps

FROM scratch
LABEL org.opencontainers.image.title="knight-steps" \
      org.opencontainers.image.description="The fewest moves a knight needs between two squares, as an HTTP JSON service" \
      org.opencontainers.image.version="0.4.0"
COPY --from=build /knight-steps /knight-steps
COPY src/web/licenses.txt /licenses.txt
USER 65532:65532
# Every address, of IPv4 and IPv6. The port is that of PORT, or else 8080.
ENV KNIGHT_STEPS_BIND=[::]
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s --retries=3 CMD ["/knight-steps", "healthcheck"]
ENTRYPOINT ["/knight-steps"]
