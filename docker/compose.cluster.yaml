# Three nodes on PostgreSQL, behind HAProxy:
#   POSTGRES_PASSWORD=... docker compose -f docker/compose.cluster.yaml up --build
name: fray-cluster

x-settings: &settings
  FRAY_STORE: postgres://fray@postgres/fray
  # libpq reads this, so the password needs no escaping in the URL.
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
  FRAY_ADMIN_TOKEN:
  FRAY_PUBLIC_URL:
  # Every player comes from the balancer's address, so the quotas are in haproxy.cfg.
  FRAY_MAX_CONNECTIONS_PER_ADDRESS: 0
  FRAY_MAX_CREATIONS_PER_ADDRESS: 0
  FRAY_MAX_LOADED_PER_ADDRESS: 0
  FRAY_MAX_WRONG_PASSWORDS_PER_ADDRESS: 0

x-node: &node
  # No `image`: builds that write one name at once get in each other's way. These share their layers.
  build: {context: .., dockerfile: docker/Dockerfile}
  depends_on:
    postgres: {condition: service_healthy}
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  fray1:
    <<: *node
    environment: {<<: *settings, FRAY_ADVERTISE: "fray1:7777"}
  fray2:
    <<: *node
    environment: {<<: *settings, FRAY_ADVERTISE: "fray2:7777"}
  fray3:
    <<: *node
    environment: {<<: *settings, FRAY_ADVERTISE: "fray3:7777"}

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: fray
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the image first runs a server on its Unix socket alone, to make the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fray]
      interval: 2s
      retries: 30
    restart: unless-stopped

  haproxy:
    image: haproxy:2.6
    # PUBLISH_ON=0.0.0.0 lets other machines in.
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:7777:7777
      - ${PUBLISH_ON:-127.0.0.1}:8080:8080
    volumes: [./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro]
    depends_on: [fray1, fray2, fray3]
    restart: unless-stopped

volumes:
  postgres:
