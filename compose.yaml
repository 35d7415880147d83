# A cluster on one host. Put POSTGRES_PASSWORD (letters and digits) in .env, with your keys and settings.
x-arena: &arena
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD:?Set it in .env}@postgres/arena
    REDIS_URL: redis://redis
  # Holds the generated secret key and the local model.
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *arena
    command: [serve, --host, 0.0.0.0, --web-only]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *arena
    command: [worker]
    deploy: {replicas: 2}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena], interval: 2s, retries: 30}

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck: {test: [CMD, redis-cli, ping], interval: 2s, retries: 30}

volumes:
  data:
  postgres:
