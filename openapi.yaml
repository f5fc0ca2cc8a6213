openapi: 3.1.0
info:
  title: knight-steps
  description: |-
    The fewest moves a knight, or another piece, needs between squares.

    A body is read as JSON whatever its `Content-Type`. Square names and fixed values may have any letter case, `8.0` is 8, and `null` means absent. An unknown or repeated field is refused.

    ### Limits

    - A board's side is at most 1000000000 for any question.
    - A board's side is at most 4096 with walls or a leaper.
    - A board's side is at most 1024 for a map of distances.
    - A board's side is at most 1024 for a tour.
    - A board's side is at most 256 with `count`, with `targets` and for a review.
    - A board's side is at most 64 for an SVG diagram.
    - A board's side is at most 26 for drills.
    - A leaper jumps at most 1000 squares each way.
    - A `path` has at most 100000 moves, and those of one batch 1000000 in all.
    - `targets` are at most 64 in order. In any order they are at most 16, and squares x 2^targets is at most 4194304.
    - `"captures": "any"` allows 16 enemy pieces, and with `targets` 4194304 states.
    - A batch has at most 10000 queries, and `played` 1000 moves.
    - Drills are at most 100, and squares x 2^`random_targets` is at most 32768.
    - A string has at most 1048576 bytes.
    - By default a body has at most 8 MiB, and an answer takes at most 5 s.
  version: 0.1.0
servers:
- url: .
paths:
  /min-steps:
    post:
      tags:
      - Routes
      summary: The fewest moves to a square, or through several
      description: No route is an answer, with `distance` -1 and a `reason`.
      operationId: min_steps
      parameters:
      - name: format
        in: query
        description: '`svg` answers with a diagram, as `Accept: image/svg+xml` does.'
        required: false
        schema:
          type: string
          enum:
          - json
          - svg
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MinStepsRequest'
            examples:
              A basic question:
                value:
                  from: a1
                  to: h8
              A huge board:
                value:
                  board: 1000000000
                  from:
                  - 1
                  - 1
                  to:
                  - 999999999
                  - 5
              A position:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  path: true
                  safety: always
                  to: a4
              A rook among walls:
                value:
                  from: a1
                  grid:
                  - '....'
                  - .##.
                  - .#..
                  path: true
                  piece: rook
                  to: c1
              Several targets:
                value:
                  from: e4
                  targets:
                  - d7
                  - c5
              With a path and a count:
                value:
                  count: true
                  from: b1
                  path: true
                  to: b5
        required: true
      responses:
        '200':
          description: The answer, or a diagram of the route.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MinStepsAnswer'
              example:
                distance: 6
                reachable: true
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /min-steps/batch:
    post:
      tags:
      - Routes
      summary: Many routes in one request
      description: |-
        One bad query does not spoil the others. One deadline covers the batch: when it passes, the
        answer is still a 200, with the finished results and `deadline_exceeded` for the rest.
      operationId: batch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            examples:
              Two queries:
                value:
                  queries:
                  - from: a1
                    to: h8
                  - from: a1
                    piece: rook
                    to: h8
        required: true
      responses:
        '200':
          description: The results.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
              example:
                results:
                - distance: 6
                  reachable: true
                - distance: 2
                  reachable: true
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /distances:
    post:
      tags:
      - Routes
      summary: The fewest moves to every square
      operationId: distances
      parameters:
      - name: format
        in: query
        description: '`svg` answers with a diagram, as `Accept: image/svg+xml` does.'
        required: false
        schema:
          type: string
          enum:
          - json
          - svg
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DistancesRequest'
            examples:
              A small board:
                value:
                  board: 3
                  from: a1
              In a position:
                value:
                  fen: 7N/8/8/3q4/8/8/8/8
                  from: h8
                  safety: always
        required: true
      responses:
        '200':
          description: The distances, or a heat map of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DistancesAnswer'
              example:
                farthest:
                - c3
                max: 4
                rows:
                - - 2
                  - 1
                  - 4
                - - 3
                  - -1
                  - 1
                - - 0
                  - 3
                  - 2
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /review:
    post:
      tags:
      - Training
      summary: Grade a pupil's moves, with hints for the next
      description: Any route is judged on its merits, never against one stored solution. A wrong attempt is a 200.
      operationId: review
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              A slow move:
                value:
                  from: b1
                  path: true
                  played:
                  - d2
                  to: b5
              A solved drill:
                value:
                  from: b1
                  played:
                  - c3
                  to: c3
              An unsafe move:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  played:
                  - b4d3
                  safety: always
                  to: a4
        required: true
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewAnswer'
              example:
                at: c3
                distance: 1
                extra: 0
                next: []
                played:
                - captured: false
                  collected: true
                  remaining: 0
                  to: c3
                  verdict: best
                remaining: 0
                status: solved
                targets_left: []
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /drills:
    post:
      tags:
      - Training
      summary: New exercises of a chosen difficulty
      description: |-
        Without `random_blocked` and `random_targets`, fewer drills than `how_many` means that no more
        exist. With them, the hunt stops after a fixed amount of work. None found is `no_such_drill`.
      operationId: drills
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrillsRequest'
            examples:
              A six-move drill:
                value:
                  distance: 6
                  from: a1
                  seed: 7
              Stars for a rook:
                value:
                  piece: rook
                  random_targets: 4
              With random walls:
                value:
                  distance:
                    max: 5
                    min: 3
                  how_many: 3
                  random_blocked: 12
        required: true
      responses:
        '200':
          description: The drills.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrillsAnswer'
              example:
                drills:
                - distance: 6
                  path_count: '108'
                  query:
                    from: a1
                    to: h8
                seed: 7
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /tour:
    post:
      tags:
      - Routes
      summary: A knight's tour, or why there is none
      operationId: tour
      parameters:
      - name: format
        in: query
        description: '`svg` answers with a diagram, as `Accept: image/svg+xml` does.'
        required: false
        schema:
          type: string
          enum:
          - json
          - svg
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TourRequest'
            examples:
              A board without one:
                value:
                  board: 5
                  closed: true
              Closed, on a chessboard:
                value:
                  closed: true
                  from: e4
        required: true
      responses:
        '200':
          description: The answer, or a diagram of the tour.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TourAnswer'
              example:
                detail: Every move changes colour, so a closed tour needs an even number of squares.
                exists: false
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '404':
          $ref: '#/components/responses/Error404'
        '405':
          $ref: '#/components/responses/Error405'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /healthz:
    get:
      tags:
      - Operations
      summary: Whether the service wants requests
      operationId: healthz
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
                version: 1.2.3
        '503':
          description: Shutdown has begun.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: draining
                version: 1.2.3
  /metrics:
    get:
      tags:
      - Operations
      summary: Prometheus metrics
      operationId: metrics
      responses:
        '200':
          description: The metrics.
          content:
            application/openmetrics-text:
              schema:
                type: string
  /openapi.yaml:
    get:
      tags:
      - Operations
      summary: This specification
      operationId: openapi
      responses:
        '200':
          description: The specification.
          content:
            application/yaml: {}
components:
  schemas:
    BatchAnswer:
      type: object
      description: One result for each query, in the same order.
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
    BatchRequest:
      type: object
      description: Many `/min-steps` requests in one.
      required:
      - queries
      properties:
        queries:
          type: array
          items:
            $ref: '#/components/schemas/MinStepsRequest'
          maxItems: 10000
      additionalProperties: false
    BatchResult:
      oneOf:
      - $ref: '#/components/schemas/MinStepsAnswer'
      - type: object
        required:
        - error
        properties:
          error:
            $ref: '#/components/schemas/Problem'
      description: The answer to a query, or its error, whose `pointer` starts at the root of the request.
    Board:
      oneOf:
      - type: integer
        maximum: 1000000000
        minimum: 1
      - type: object
        required:
        - width
        - height
        properties:
          width:
            type: integer
            maximum: 1000000000
            minimum: 1
          height:
            type: integer
            maximum: 1000000000
            minimum: 1
        additionalProperties: false
      description: '`n` for n x n, or a width and a height. The default is 8, or the size of `grid`.'
    Captures:
      type: string
      description: 'Which enemy pieces may be captured: `none`, `target` (the default: only by a move that collects a target), or `any`.'
      enum:
      - none
      - target
      - any
    Code:
      type: string
      description: What went wrong, for a program to act on.
      enum:
      - malformed_json
      - not_found
      - method_not_allowed
      - request_timeout
      - body_too_large
      - invalid_request
      - off_board
      - invalid_fen
      - no_such_drill
      - limit_exceeded
      - internal
      - overloaded
      - deadline_exceeded
    Color:
      type: string
      description: The side of a piece placed on a FEN's empty square. The default is the FEN's side to move, or else white.
      enum:
      - white
      - black
    DistancesAnswer:
      type: object
      description: The fewest moves to every square. Lists of squares are sorted by x, then y.
      required:
      - rows
      - max
      - farthest
      properties:
        rows:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: What `/min-steps` answers for each square, -1 included. The top row comes first.
        max:
          type: integer
          format: int32
          description: The greatest distance.
          minimum: 0
        farthest:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: The squares at `max`.
        attacked:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: With `fen`, the squares that the enemy attacks or defends, with the mover lifted off.
    DistancesRequest:
      type: object
      description: A piece on `from`.
      required:
      - from
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where the piece stands.
        board:
          oneOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        piece:
          oneOf:
          - $ref: '#/components/schemas/Piece'
          - type: 'null'
        origin:
          type:
          - integer
          - 'null'
          format: int32
          description: Whether pairs count from 0 or 1, in the request and the answer. Names do not change.
          default: 1
          maximum: 1
          minimum: 0
        blocked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            character of the last row. Sets the board's size, and adds to `blocked`.
          maxItems: 4096
          minItems: 1
        fen:
          type:
          - string
          - 'null'
          description: Pieces on an 8 x 8 board. Kings and all fields but the first are optional.
        color:
          oneOf:
          - $ref: '#/components/schemas/Color'
          - type: 'null'
        captures:
          oneOf:
          - $ref: '#/components/schemas/Captures'
          - type: 'null'
        safety:
          oneOf:
          - $ref: '#/components/schemas/Safety'
          - type: 'null'
      additionalProperties: false
    Drill:
      type: object
      description: An exercise.
      required:
      - query
      - distance
      - path_count
      properties:
        query:
          $ref: '#/components/schemas/MinStepsRequest'
          description: A whole request for `/min-steps` or `/review`. Its squares are names.
        distance:
          type: integer
          format: int32
          description: The par.
          minimum: 0
        path_count:
          type: string
          description: The number of ways to make par, in decimal.
          pattern: ^[0-9]+$
    DrillsAnswer:
      type: object
      description: Drills that can be solved and differ from each other.
      required:
      - seed
      - drills
      properties:
        seed:
          type: integer
          format: int64
          description: Send it with the same request to get the same drills.
          minimum: 0
        drills:
          type: array
          items:
            $ref: '#/components/schemas/Drill'
    DrillsRequest:
      type: object
      description: A board, and which drills are wanted on it.
      properties:
        from:
          oneOf:
          - $ref: '#/components/schemas/Square'
            description: The start. Random if left out, which it may not be with a `fen`.
          - type: 'null'
        distance:
          oneOf:
          - $ref: '#/components/schemas/Par'
            description: Drills are spread evenly over the distances that exist in a range.
          - type: 'null'
        how_many:
          type:
          - integer
          - 'null'
          format: int32
          description: The number of drills wanted.
          default: 1
          maximum: 100
          minimum: 1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same request with the same seed gives the same drills. Random if left out.
          maximum: 9007199254740991
          minimum: 0
        random_blocked:
          type:
          - integer
          - 'null'
          format: int32
          description: Random walls to add to each drill, up to half the free squares.
          default: 0
          maximum: 338
          minimum: 0
        random_targets:
          type:
          - integer
          - 'null'
          format: int32
          description: So many random `targets`, in any order, in place of one `to`.
          maximum: 15
          minimum: 1
        board:
          oneOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        piece:
          oneOf:
          - $ref: '#/components/schemas/Piece'
          - type: 'null'
        origin:
          type:
          - integer
          - 'null'
          format: int32
          description: Whether pairs count from 0 or 1, in the request and the answer. Names do not change.
          default: 1
          maximum: 1
          minimum: 0
        blocked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            character of the last row. Sets the board's size, and adds to `blocked`.
          maxItems: 4096
          minItems: 1
        fen:
          type:
          - string
          - 'null'
          description: Pieces on an 8 x 8 board. Kings and all fields but the first are optional.
        color:
          oneOf:
          - $ref: '#/components/schemas/Color'
          - type: 'null'
        captures:
          oneOf:
          - $ref: '#/components/schemas/Captures'
          - type: 'null'
        safety:
          oneOf:
          - $ref: '#/components/schemas/Safety'
          - type: 'null'
      additionalProperties: false
    Fault:
      type: string
      description: 'Why a move is illegal: the first of these that holds.'
      enum:
      - already_solved
      - not_a_move
      - blocked
      - capture_not_allowed
      - king_exposed
      - attacked
    Graded:
      oneOf:
      - type: object
        required:
        - to
        - verdict
        - remaining
        - collected
        - captured
        properties:
          to:
            $ref: '#/components/schemas/Square'
          verdict:
            $ref: '#/components/schemas/Verdict'
          remaining:
            type: integer
            format: int32
            description: The fewest moves left after it, or -1.
          collected:
            type: boolean
            description: Whether it collected a target.
          captured:
            type: boolean
            description: Whether it captured a piece.
      - type: object
        required:
        - to
        - verdict
        - fault
        properties:
          to:
            $ref: '#/components/schemas/Square'
          verdict:
            $ref: '#/components/schemas/Verdict'
          fault:
            $ref: '#/components/schemas/Fault'
          attackers:
            type: array
            items:
              $ref: '#/components/schemas/Square'
            description: With `king_exposed` and `attacked`, the enemies to blame.
      description: A move with its grade.
    Health:
      type: object
      description: Whether the service wants requests.
      required:
      - status
      - version
      properties:
        status:
          type: string
          enum:
          - ok
          - draining
        version:
          type: string
          description: The release.
    Hint:
      type: object
      description: A legal next move.
      required:
      - to
      - remaining
      properties:
        to:
          $ref: '#/components/schemas/Square'
        remaining:
          type: integer
          format: int32
          description: The fewest moves left after it, or -1.
    Leg:
      type: object
      description: The part of a route that ends by collecting a target.
      required:
      - to
      - distance
      properties:
        to:
          $ref: '#/components/schemas/Square'
        distance:
          type: integer
          format: int32
          description: The moves since the target before, or 0 if it was collected at once.
          minimum: 0
    MinStepsAnswer:
      allOf:
      - $ref: '#/components/schemas/Path'
      - type: object
        required:
        - distance
        - reachable
        properties:
          distance:
            type: integer
            format: int32
            description: The fewest moves, or -1 if there is no route.
            minimum: -1
          reachable:
            type: boolean
            description: Whether there is a route.
          reason:
            $ref: '#/components/schemas/Reason'
          square:
            $ref: '#/components/schemas/Square'
            description: With `target_blocked`, the first such target.
          path_count:
            type: string
            description: 'With `count`, the number of shortest paths: in decimal, and exact at any size.'
            pattern: ^[0-9]+$
          legs:
            type: array
            items:
              $ref: '#/components/schemas/Leg'
            description: With `targets`, each of them in the order collected.
      description: The fewest moves, or why there is no route.
    MinStepsRequest:
      type: object
      description: A piece on `from`, and either `to` or `targets`.
      required:
      - from
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where the piece stands.
        to:
          oneOf:
          - $ref: '#/components/schemas/Square'
            description: The one target, which a slide may pass over.
          - type: 'null'
        targets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: Squares that are all to be collected by landing on them.
          minItems: 1
        ordered:
          type:
          - boolean
          - 'null'
          description: |-
            `true`: only the next of `targets` is collected by a landing. `false`: any order,
            repeats count once, and a slide cannot pass over an uncollected target.
          default: false
        path:
          type:
          - boolean
          - 'null'
          description: Return one shortest path.
          default: false
        count:
          type:
          - boolean
          - 'null'
          description: Return the number of shortest paths.
          default: false
        board:
          oneOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        piece:
          oneOf:
          - $ref: '#/components/schemas/Piece'
          - type: 'null'
        origin:
          type:
          - integer
          - 'null'
          format: int32
          description: Whether pairs count from 0 or 1, in the request and the answer. Names do not change.
          default: 1
          maximum: 1
          minimum: 0
        blocked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            character of the last row. Sets the board's size, and adds to `blocked`.
          maxItems: 4096
          minItems: 1
        fen:
          type:
          - string
          - 'null'
          description: Pieces on an 8 x 8 board. Kings and all fields but the first are optional.
        color:
          oneOf:
          - $ref: '#/components/schemas/Color'
          - type: 'null'
        captures:
          oneOf:
          - $ref: '#/components/schemas/Captures'
          - type: 'null'
        safety:
          oneOf:
          - $ref: '#/components/schemas/Safety'
          - type: 'null'
      additionalProperties: false
    Move:
      oneOf:
      - type: string
        pattern: ^\s*([A-Za-z][1-9][0-9]*){1,2}\s*$
      - type: array
        items:
          type: integer
          maximum: 1000000000
          minimum: 0
        maxItems: 2
        minItems: 2
      description: The square landed on, or a UCI move such as `b1c3`.
    Par:
      oneOf:
      - type: integer
        maximum: 4294967295
        minimum: 1
      - type: object
        properties:
          min:
            type: integer
            maximum: 4294967295
            minimum: 1
          max:
            type: integer
            maximum: 4294967295
            minimum: 1
        additionalProperties: false
      description: The distance wanted, or a range of them. The default is any from 1 up.
    Path:
      type: object
      description: A path, present if it was asked for and there is one.
      properties:
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: One shortest path, with both its ends. Which one is fixed within a release only.
        moves:
          type: array
          items:
            type: string
          description: The same path in UCI, if squares are names.
    Piece:
      oneOf:
      - type: string
        enum:
        - knight
        - king
        - queen
        - rook
        - bishop
      - type: object
        required:
        - leaper
        properties:
          leaper:
            type: array
            items:
              type: integer
              maximum: 1000
              minimum: 0
            maxItems: 2
            minItems: 2
        additionalProperties: false
      description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight. The leaper `[a, b]` jumps a squares one way and b the other.
    Problem:
      type: object
      description: An error, as in RFC 9457.
      required:
      - title
      - status
      - detail
      - code
      properties:
        title:
          type: string
          description: The name of the HTTP status.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          minimum: 0
        detail:
          type: string
          description: What is wrong and how to mend it. The wording may change.
        code:
          $ref: '#/components/schemas/Code'
        pointer:
          type: string
          description: Where one field is at fault, a JSON Pointer to it.
          example: /blocked/3
    Reason:
      type: string
      description: |-
        Why there is no route: the first of these that holds.

        - `target_blocked`: a target is a wall, an own piece, or an enemy that may not be captured.
        - `no_legal_move`: the piece cannot move at all.
        - `target_attacked`: the enemy attacks `to`, and the mover is a king or `safety` is `always`.
        - `no_route`: none of the above.
      enum:
      - target_blocked
      - no_legal_move
      - target_attacked
      - no_route
    ReviewAnswer:
      allOf:
      - $ref: '#/components/schemas/Path'
      - type: object
        required:
        - status
        - distance
        - remaining
        - at
        - targets_left
        - played
        - next
        properties:
          status:
            $ref: '#/components/schemas/Status'
          distance:
            type: integer
            format: int32
            description: 'The par: the fewest moves from the start, or -1.'
          remaining:
            type: integer
            format: int32
            description: The fewest moves from `at`, or -1.
          extra:
            type: integer
            format: int32
            description: Legal moves played + `remaining` - `distance`. Absent when `remaining` is -1.
            minimum: 0
          at:
            $ref: '#/components/schemas/Square'
          targets_left:
            type: array
            items:
              $ref: '#/components/schemas/Square'
            description: In the request's order.
          played:
            type: array
            items:
              $ref: '#/components/schemas/Graded'
            description: The moves, up to and including the first illegal one.
          next:
            type: array
            items:
              $ref: '#/components/schemas/Hint'
            description: 'Every legal move from `at`: least `remaining` first, -1 last, ties by x then y.'
      description: The grades, and the board after the last legal move.
    ReviewRequest:
      type: object
      description: A piece on `from`, either `to` or `targets`, and the moves played so far.
      required:
      - from
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where the piece started.
        to:
          oneOf:
          - $ref: '#/components/schemas/Square'
            description: The one target.
          - type: 'null'
        targets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: Squares that are all to be collected by landing on them.
          minItems: 1
        ordered:
          type:
          - boolean
          - 'null'
          description: Whether `targets` are collected in order, as for `/min-steps`.
          default: false
        played:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: |-
            The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
            be sent back as it came.
          maxItems: 1001
        path:
          type:
          - boolean
          - 'null'
          description: Return one best way on from `at`.
          default: false
        board:
          oneOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        piece:
          oneOf:
          - $ref: '#/components/schemas/Piece'
          - type: 'null'
        origin:
          type:
          - integer
          - 'null'
          format: int32
          description: Whether pairs count from 0 or 1, in the request and the answer. Names do not change.
          default: 1
          maximum: 1
          minimum: 0
        blocked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            character of the last row. Sets the board's size, and adds to `blocked`.
          maxItems: 4096
          minItems: 1
        fen:
          type:
          - string
          - 'null'
          description: Pieces on an 8 x 8 board. Kings and all fields but the first are optional.
        color:
          oneOf:
          - $ref: '#/components/schemas/Color'
          - type: 'null'
        captures:
          oneOf:
          - $ref: '#/components/schemas/Captures'
          - type: 'null'
        safety:
          oneOf:
          - $ref: '#/components/schemas/Safety'
          - type: 'null'
      additionalProperties: false
    Safety:
      type: string
      description: '`none` (the default), `always` (never land on an attacked square), or `en_route` (the same, but a move that collects a target may).'
      enum:
      - none
      - always
      - en_route
    Square:
      oneOf:
      - type: string
        pattern: ^\s*[A-Za-z][1-9][0-9]*\s*$
      - type: array
        items:
          type: integer
          maximum: 1000000000
          minimum: 0
        maxItems: 2
        minItems: 2
      description: A name such as `a1`, on a board of up to 26 columns, or a pair `[x, y]` of column and row from the bottom left. An answer spells squares as `from` was spelled.
    Status:
      type: string
      description: '`illegal` if a move was; else `solved`, `stuck` (`remaining` is -1) or `in_progress`.'
      enum:
      - solved
      - in_progress
      - stuck
      - illegal
    TourAnswer:
      type: object
      description: A tour, or why there is none.
      required:
      - exists
      properties:
        exists:
          type: boolean
          description: '`false` only where that is proved.'
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: If there is a tour, every square once.
        detail:
          type: string
          description: If there is none, the reason in a sentence.
    TourRequest:
      type: object
      description: An open board, and which tour is wanted.
      properties:
        board:
          oneOf:
          - $ref: '#/components/schemas/Board'
          - type: 'null'
        from:
          oneOf:
          - $ref: '#/components/schemas/Square'
            description: The start. If left out, the service picks one and answers in pairs.
          - type: 'null'
        closed:
          type:
          - boolean
          - 'null'
          description: Demand that the last square be a knight's move from the first.
          default: false
        origin:
          type:
          - integer
          - 'null'
          format: int32
          description: Whether pairs count from 0 or 1.
          default: 1
          maximum: 1
          minimum: 0
      additionalProperties: false
    Verdict:
      type: string
      description: '`best` (`remaining` fell by one), `slow`, `dead_end` (`remaining` is -1) or `illegal`.'
      enum:
      - best
      - slow
      - dead_end
      - illegal
  responses:
    Error400:
      description: '- `malformed_json`: the body is not JSON.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: malformed_json
            detail: the body is not JSON
            status: 400
            title: Bad Request
    Error404:
      description: '- `not_found`: there is no such route.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: not_found
            detail: there is no such route
            status: 404
            title: Not Found
    Error405:
      description: '- `method_not_allowed`: the route takes another method, which `Allow` names.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: method_not_allowed
            detail: the route takes another method, which `Allow` names
            status: 405
            title: Method Not Allowed
    Error408:
      description: '- `request_timeout`: the body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: request_timeout
            detail: the body came too slowly
            status: 408
            title: Request Timeout
    Error413:
      description: '- `body_too_large`: the body is too large.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: body_too_large
            detail: the body is too large
            status: 413
            title: Payload Too Large
    Error422:
      description: |-
        - `invalid_request`: a field is missing, unknown, repeated, mistyped or at odds with another.
        - `off_board`: a square is off the board.
        - `invalid_fen`: the placement of the FEN cannot be read.
        - `no_such_drill`: no drill fits the request.
        - `limit_exceeded`: the question is past a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: invalid_request
            detail: a field is missing, unknown, repeated, mistyped or at odds with another
            status: 422
            title: Unprocessable Entity
    Error500:
      description: '- `internal`: the service has a bug.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: the service has a bug
            status: 500
            title: Internal Server Error
    Error503:
      description: '- `overloaded`: there is no room for the request now.'
      headers:
        Retry-After:
          schema:
            type: integer
          description: The seconds to wait before trying again.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: overloaded
            detail: there is no room for the request now
            status: 503
            title: Service Unavailable
    Error504:
      description: '- `deadline_exceeded`: the answer took too long, and the work has been stopped.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: deadline_exceeded
            detail: the answer took too long, and the work has been stopped
            status: 504
            title: Gateway Timeout
