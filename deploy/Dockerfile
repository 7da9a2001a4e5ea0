# Build it from the top of the clone: docker build --file deploy/Dockerfile --tag ninefold .
FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY bot /source/bot
COPY render /source/render
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --uid 1000 ninefold \
    && install --directory --owner ninefold --mode 700 /data /var/cache/ninefold

USER ninefold
WORKDIR /data

# The searches are compiled for this machine's processor. On another, the first start does it again.
ENV NUMBA_CACHE_DIR=/var/cache/ninefold
RUN python -c "from bot import ai; ai.warm_up()"

VOLUME /data
# The bot counts as frozen after 20 s of silence, so Docker knows within 70 s.
HEALTHCHECK --interval=15s --timeout=10s --retries=2 --start-period=3m \
    CMD ["ninefold", "status", "--brief"]
ENTRYPOINT ["ninefold"]
CMD ["run"]
