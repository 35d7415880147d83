FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends stockfish && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

RUN useradd --create-home arena && install -d -o arena /data
USER arena
WORKDIR /data
ENV JEVARENA_DATA_DIR=/data JEVARENA_MODEL_DIR=/data/models PATH="$PATH:/usr/games"
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["jevarena"]
CMD ["serve", "--host", "0.0.0.0"]
