# In this folder, put the line DISCORD_TOKEN=… in a file named .env. Then:
#
#   docker compose run --rm --build ninefold doctor
#   docker compose up --detach --build
#   docker compose logs --follow
name: ninefold

services:
  ninefold:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: ninefold
    pull_policy: never
    # Any other setting can go there too, such as NINEFOLD_PRIVACY_URL or HTTPS_PROXY.
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
    name: ninefold
