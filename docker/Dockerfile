# From the checkout's root: docker build -f docker/Dockerfile -t fray .

# Any Debian 12 image will do.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
ENV LANG=C.UTF-8
WORKDIR /src
COPY tools/packages.sh tools/
RUN bash -ec 'source tools/packages.sh; install_packages "${build_packages[@]}" "${deb_packages[@]}"; install_node'
COPY . .
ARG CCACHE_DIR=/var/cache/ccache
RUN --mount=type=cache,target=/var/cache/ccache ./dev package server

FROM ${BASE}
# The package names the libraries that it needs. curl is for the health check.
RUN --mount=type=bind,from=build,source=/src/build/packages,target=/packages \
    apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /packages/fray-server_*.deb curl \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 fray \
    && useradd --uid 10001 --gid fray --home-dir /data --no-create-home --shell /usr/sbin/nologin fray \
    && install -d -o fray -g fray /data

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# The default store is fray.db in this folder.
WORKDIR /data
VOLUME /data
# Every address, IPv4 as well as IPv6.
ENV FRAY_LISTEN=[::]:7777 FRAY_HTTP=[::]:8080
EXPOSE 7777 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${FRAY_HTTP##*:}/readyz"
ENTRYPOINT ["fray"]
CMD ["serve"]
