FROM python:3.11-slim-bookworm AS build
COPY --from=node:22-bookworm-slim /usr/local /opt/node
ENV PATH=$PATH:/opt/node/bin PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.lock .
RUN python -m venv /opt/replayer && /opt/replayer/bin/pip install -r requirements.lock
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc frontend/
RUN npm --prefix frontend ci
COPY . .
RUN /opt/replayer/bin/pip install --no-deps .

FROM python:3.11-slim-bookworm
# Chromium draws the posters of clips that come with none. A container cannot start its sandbox.
RUN apt-get update && apt-get install -y --no-install-recommends chromium fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
ENV REPLAYER_BROWSER="chromium --no-sandbox"
# docker/postgres.sh hands the database's password to this user id.
RUN useradd --uid 10001 replayer && install -d -o replayer -m 700 /data
COPY --from=build /opt/replayer /opt/replayer
COPY docker/web.sh /opt/replayer/
ENV PATH=/opt/replayer/bin:$PATH REPLAYER_HOME=/data PYTHONUNBUFFERED=1
USER replayer
VOLUME /data
EXPOSE 8000
CMD ["sh", "/opt/replayer/web.sh", "--host", "0.0.0.0"]
