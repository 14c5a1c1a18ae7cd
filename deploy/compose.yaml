# docs/hosts/containers.md explains this file. Values come from .env, which setup.sh writes.
name: swipe

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
    options: { max-size: 10m, max-file: "5" }

# Two named services rather than replicas, so that Caddy can watch the health of each.
x-app: &app
  <<: *service
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: { nofile: 65536 }
  env_file: .env
  environment:
    SWIPE_URL: https://${DOMAIN:?Run ./setup.sh first}
    PORT: "8000"
    SWIPE_DATA_DIR: /data
    SWIPE_COMMAND: docker compose run --rm -T app1 swipe
    SWIPE_PROXY_COUNT: "1"
    DATABASE_URL: postgresql://swipe:${POSTGRES_PASSWORD:?Run ./setup.sh first}@postgres/swipe
    REDIS_URL: redis://redis/0
    SWIPE_STUN_URLS: stun:${DOMAIN}:3478
    SWIPE_TURN_URLS: turn:${DOMAIN}:3478 turn:${DOMAIN}:3478?transport=tcp
    SWIPE_METRICS_HOST: 0.0.0.0
    SWIPE_METRICS_PORT: "9100"
  # Shared: it holds the secret key, the backups, and the static files of every recent build.
  volumes: ["data:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  app1: *app
  app2: *app

  postgres:
    <<: *service
    image: postgres:17
    # A failed statement's details can quote hidden cards.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    shm_size: 256m
    environment:
      POSTGRES_USER: swipe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a local socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=swipe]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]

  caddy:
    <<: *service
    image: caddy:2
    ulimits: { nofile: 131072 }
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      APPS: app1:8000 app2:8000
    volumes: ["./caddy:/etc/caddy:ro", "certificates:/data"]

  coturn:
    <<: *service
    # Only the latest release gets fixes, so a narrower tag is soon frozen.
    image: coturn/coturn:4
    # Docker would start a proxy process for each of the relay's thousands of ports.
    network_mode: host
    ulimits: { nofile: 65536 }
    volumes: ["./coturn:/etc/coturn:ro"]
    command:
      - -c
      - /etc/coturn/turnserver.conf
      - --static-auth-secret=${SWIPE_TURN_SECRET:?Run ./setup.sh first}
      - --listening-ip=${LOCAL_IP:?Run ./setup.sh first}
      - --relay-ip=${LOCAL_IP}
      - --external-ip=${PUBLIC_IP:?Run ./setup.sh first}/${LOCAL_IP}

volumes:
  data:
  postgres:
  certificates:
