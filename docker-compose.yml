# A hosted site: `docker compose up --build`. See docs/hosting/server.md.
name: salad-league

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres:///salad?user=salad&host=/var/run/postgresql
    REDIS_URL: redis://redis:6379/0
    SITE_URL: ${SITE_URL:-http://localhost:8000} # links in letters lead here, so set it with mail
    # These come from your shell or from .env, and may be left unset.
    EMAIL_URL:
    EMAIL_FROM:
    SALAD_MAIL_PER_DAY:
    OIDC_URL:
    OIDC_CLIENT_ID:
    OIDC_CLIENT_SECRET:
    OIDC_NAME:
    FORWARDED_ALLOW_IPS:
    SALAD_BACKUP_DIR:
    SALAD_LOG:
    SALAD_WHO_CREATES_CLUBS:
  volumes:
    - data:/data # the generated secret key and the backups, which web and worker share
    - socket:/var/run/postgresql

services:
  web:
    <<: *app # its command and health check are the Dockerfile's
    ports:
      - ${SALAD_PUBLISH:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  # A service of its own, so that its port is fixed and the proxy can list both.
  web2:
    <<: *app
    ports:
      - ${SALAD_PUBLISH_2:-127.0.0.1:8001}:8000
    depends_on:
      web:
        condition: service_healthy

  worker:
    <<: *app
    command: [salad-league, worker]
    deploy:
      replicas: 2
    healthcheck:
      test: celery --app salad_league.celery inspect ping --destination "celery@$$(hostname)"
      interval: 60s
      timeout: 20s
      start_period: 30s
    depends_on:
      web: # which migrates the database
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    # It needs no password because it has no network: the shared socket is the only way in.
    network_mode: none
    environment:
      POSTGRES_USER: salad
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # By TCP, since the temporary server that sets up a new database answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, salad]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    # Pending work lives in the database, so Redis holds nothing worth saving.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
  socket:
