FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The pins come first, so that a change to the code reuses this layer.
COPY requirements/run.txt requirements/
RUN python -m venv /opt/salad && /opt/salad/bin/pip install -r requirements/run.txt
COPY . .
RUN pip wheel --no-deps --wheel-dir dist . && /opt/salad/bin/pip install --no-deps dist/*.whl

FROM python:3.11-slim-bookworm
# For backups. Its version must be that of the server in docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 10001 salad && install -d -o salad -g salad -m 700 /data
COPY --from=build /opt/salad /opt/salad
ENV PATH=/opt/salad/bin:$PATH PYTHONUNBUFFERED=1 SALAD_DATA_DIR=/data
USER salad
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["salad-league", "serve", "--host", "0.0.0.0"]
