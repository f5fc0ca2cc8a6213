# The parts of the spec that no question owns. `mod.rs` adds the rest.
openapi: 3.1.0
info:
  title: knight-steps
  description: |-
    The fewest moves a knight, or another piece, needs between squares; and for chess trainers,
    drills, hints, grades and diagrams. A first question:

    ```
    curl localhost:8080/min-steps -d '{"from":"b1","to":"c3","path":true}'
    {"distance":1,"reachable":true,"path":["b1","c3"],"moves":["b1c3"]}
    ```

    Try it below, or on a board in the [playground](./).

    A body is read as JSON whatever its `Content-Type`. Square names and fixed values may have any
    letter case, `8.0` and `"8"` are 8, and `null` means absent. An unknown or repeated field is
    refused. An error is problem JSON that names the field, the fix, and any limit that was exceeded.
servers:
  # Relative to the spec's own address, so that it holds behind any gateway.
  - url: .
# The service has no authentication; that is a gateway's job.
security: []
tags:
  - name: Routes
    description: Distances, routes, walks and tours.
  - name: Training
    description: Exercises, hints and grades.
  - name: As addresses
    description: >-
      The same questions by GET, with the body's fields as query parameters. A pair is `3,4`. A list
      repeats its parameter, and names or moves may be separated by commas. A value that starts with `[`
      or `{` is JSON, and `#` is written `%23`. Answers may be cached.
  - name: Pictures
    description: >-
      The same routes with `format`. A trailing slash changes nothing for the service; it is there so
      that a generated client has one operation for JSON and one for bytes.
  - name: Operations
    description: What the service says of itself.
paths:
  /healthz:
    get:
      tags: [Operations]
      summary: Whether the service wants requests
      operationId: healthz
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
              example: { status: ok, version: 1.2.3 }
        "503":
          description: Shutdown has begun.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
              example: { status: draining, version: 1.2.3 }
  /metrics:
    get:
      tags: [Operations]
      summary: Prometheus metrics
      operationId: metrics
      responses:
        "200":
          description: The metrics. `text/plain` is listed for generators that know no other text.
          content:
            application/openmetrics-text: { schema: { type: string } }
            text/plain: { schema: { type: string } }
  /openapi.yaml:
    get:
      tags: [Operations]
      summary: This specification
      operationId: openapi
      responses:
        "200":
          description: The specification. `text/plain` is listed for generators that know no other text.
          content:
            application/yaml: {}
            text/plain: { schema: { type: string } }
components:
  schemas:
    Health:
      type: object
      description: Whether the service wants requests.
      required: [status, version]
      properties:
        status: { type: string, enum: [ok, draining], description: "`draining` once shutdown has begun." }
        version: { type: string, description: The release. }
    PictureFormat: { type: string, enum: [svg, png] }
