FROM python:3.13-slim
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

WORKDIR /source
COPY requirements-uvicorn.txt .
RUN pip install --require-hashes -r requirements-uvicorn.txt
COPY . .
RUN pip install --no-deps . && useradd --uid 10001 swipe && install -d -o swipe -m 700 /data

USER swipe
WORKDIR /data
ENV SWIPE_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m --start-interval=1s \
    CMD python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:${PORT:-8000}/healthz')"
CMD ["swipe", "serve", "--server", "uvicorn", "--host", "0.0.0.0"]
