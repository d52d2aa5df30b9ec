# One node, with SQLite in a volume: docker compose -f docker/compose.yaml up --build
name: fray

services:
  fray:
    image: fray
    pull_policy: build
    build: {context: .., dockerfile: docker/Dockerfile}
    # PUBLISH_ON=0.0.0.0 lets other machines in.
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:7777:7777
      - ${PUBLISH_ON:-127.0.0.1}:8080:8080
    volumes: [data:/data]
    environment:
      # Any flag of `fray serve` can go here. These are taken from your shell, if they are set there.
      FRAY_ADMIN_TOKEN:
      FRAY_PUBLIC_URL:
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    # SQLite's temporary files.
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
