# `docker compose up`, then open http://localhost:8000. See docs/hosting.md.
name: replayer

x-replayer: &replayer
  build: .
  init: true
  restart: unless-stopped
  environment:
    REPLAYER_URL: ${REPLAYER_URL:-http://localhost:${REPLAYER_PORT:-8000}}
    DATABASE_URL: postgres://replayer@db/replayer
    PGPASSFILE: /secrets/pgpass
  volumes:
    - home:/data
    - secrets:/secrets:ro
  depends_on:
    db:
      condition: service_healthy

services:
  web:
    <<: *replayer
    command: [sh, /opt/replayer/web.sh, --host, 0.0.0.0, --workers, "0"]
    ports:
      - 127.0.0.1:${REPLAYER_PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *replayer
    command: [replayer, worker]
    healthcheck:
      test: [CMD, replayer, migrate, --check]
      interval: 1m
      start_period: 2m

  db:
    image: postgres:17
    restart: unless-stopped
    entrypoint: [sh, /postgres.sh, docker-entrypoint.sh]
    command: [postgres]
    shm_size: 256m
    environment:
      POSTGRES_USER: replayer
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - ./docker/postgres.sh:/postgres.sh:ro
      - database:/var/lib/postgresql/data
      - secrets:/secrets
    healthcheck:
      # Over TCP, which stays closed until the first start has set the database up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, replayer]
      interval: 3s
      start_period: 1m

volumes:
  database:
  home:
  secrets:
