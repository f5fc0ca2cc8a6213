# nginx on http://localhost:8080, in front of two replicas.
name: knight-steps

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: local

x-replica: &replica
  <<: *locked-down
  build: .
  environment:
    KNIGHT_STEPS_LOG_FORMAT: json
  mem_limit: 320m
  stop_grace_period: 10s
  healthcheck:
    test: [CMD, /knight-steps, healthcheck]
    interval: 5s
    timeout: 5s
    retries: 3

services:
  replica-1: *replica
  replica-2: *replica

  gateway:
    <<: *locked-down
    image: docker.io/library/nginx:1.30-alpine
    user: "101:101"
    entrypoint: [nginx, -e, stderr, -p, /tmp, -c, /etc/nginx/nginx.conf]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    # nginx buffers large bodies and answers here, and that counts against its memory.
    tmpfs:
      - /tmp:size=1g,mode=1777
    mem_limit: 1280m
    ports:
      - "8080:8080"
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 5s
      timeout: 5s
      retries: 3
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
