# docker build -t morula . && docker run -p 8080:8080 -p 8080:8080/udp -v morula:/data morula
# docker exec CONTAINER /morula ctl COMMAND

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -o /morula ./cmd/morula && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /morula /morula
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
VOLUME /data
ENV MORULA_HOME=/data
# "docker stop" kills after 10 s. For a longer drain, raise this and --stop-timeout together.
ENV MORULA_DRAIN=7s
EXPOSE 8080/tcp 8080/udp
ENTRYPOINT ["/morula"]
CMD ["serve", "--data", "/data"]
