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
  version: 0.4.0
servers:
- url: .
security: []
tags:
- name: Routes
  description: Distances, routes, walks and tours.
- name: Training
  description: Exercises, hints and grades.
- name: As addresses
  description: The same questions by GET, with the body's fields as query parameters. A pair is `3,4`. A list repeats its parameter, and names or moves may be separated by commas. A value that starts with `[` or `{` is JSON, and `#` is written `%23`. Answers may be cached.
- name: Pictures
  description: The same routes with `format`. A trailing slash changes nothing for the service; it is there so that a generated client has one operation for JSON and one for bytes.
- name: Operations
  description: What the service says of itself.
paths:
  /min-steps:
    post:
      tags:
      - Routes
      summary: The fewest moves to a square, or to another goal
      description: No route is an answer, with `distance` -1 and a `reason`.
      operationId: min_steps
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MinStepsRequest'
            examples:
              A basic question:
                value:
                  from: a1
                  to: h8
              With a path and a count:
                value:
                  from: b1
                  to: b5
                  path: true
                  count: true
              An infinite board:
                value:
                  board: infinite
                  from:
                  - 0
                  - 0
                  to:
                  - -1
                  - 1
              A rook among walls:
                value:
                  grid:
                  - '....'
                  - .##.
                  - .#..
                  piece: rook
                  from: a1
                  to: c1
                  path: true
              Several targets:
                value:
                  from: e4
                  targets:
                  - d7
                  - c5
              A safe route:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  to: a4
                  safety: always
                  path: true
              A maze to give check:
                value:
                  fen: 7k/8/7B/8/8/5n2/8/8
                  from: h6
                  goal: check
                  safety: untouchable
                  path: true
                  notation: san
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MinStepsAnswer'
              examples:
                A basic question:
                  value:
                    distance: 6
                    reachable: true
                With a path and a count:
                  value:
                    distance: 2
                    reachable: true
                    path:
                    - b1
                    - a3
                    - b5
                    moves:
                    - b1a3
                    - a3b5
                    path_count: '2'
                An infinite board:
                  value:
                    distance: 2
                    reachable: true
                A rook among walls:
                  value:
                    distance: 4
                    reachable: true
                    path:
                    - a1
                    - a3
                    - d3
                    - d1
                    - c1
                    moves:
                    - a1a3
                    - a3d3
                    - d3d1
                    - d1c1
                Several targets:
                  value:
                    distance: 2
                    reachable: true
                    legs:
                    - to: c5
                      distance: 1
                    - to: d7
                      distance: 1
                A safe route:
                  value:
                    distance: 5
                    reachable: true
                    path:
                    - b4
                    - c2
                    - a3
                    - b1
                    - c3
                    - a4
                    moves:
                    - b4c2
                    - c2a3
                    - a3b1
                    - b1c3
                    - c3a4
                A maze to give check:
                  value:
                    distance: 2
                    reachable: true
                    path:
                    - h6
                    - c1
                    - b2
                    moves:
                    - Bc1
                    - Bb2+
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: The fewest moves to a square, or to another goal
      operationId: get_min_steps
      parameters:
      - name: from
        in: query
        required: false
        description: |-
          Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
          `piece`, the default is that the whole side moves.
        schema:
          type: string
        example: a1
      - name: to
        in: query
        required: false
        description: The one target, which a slide may pass over.
        schema:
          type: string
        example: h8
      - name: to_any
        in: query
        required: false
        description: 'In place of `to`: the route may end on any one of these squares.'
        schema:
          type: array
          items:
            type: string
      - name: targets
        in: query
        required: false
        description: In place of `to`, squares that are all to be collected by landing on them.
        schema:
          type: array
          items:
            type: string
      - name: ordered
        in: query
        required: false
        description: |-
          If `true`, the `targets` must be collected in the order listed. By default any order will do, a
          repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        schema:
          type: boolean
      - name: goal
        in: query
        required: false
        description: |-
          In place of targets, a goal in a position.

          - `check`: the one enemy king is attacked.
          - `mate`: it is checkmated, with no check before that.
          - `capture_all`: no enemy is left but kings.
          - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
          - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
          - `castle`: the `movers` have castled.
          - `any_move`: any legal move has been made.
          - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
        schema:
          $ref: '#/components/schemas/Goal'
      - name: movers
        in: query
        required: false
        description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
        schema:
          type: array
          items:
            type: string
      - name: notation
        in: query
        required: false
        description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
        schema:
          $ref: '#/components/schemas/Notation'
      - name: describe
        in: query
        required: false
        description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        schema:
          type: boolean
      - name: path
        in: query
        required: false
        description: Return one shortest route.
        schema:
          type: boolean
      - name: count
        in: query
        required: false
        description: Return the number of shortest routes.
        schema:
          type: boolean
      - name: max_paths
        in: query
        required: false
        description: Return up to this many different shortest routes.
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: max_moves
        in: query
        required: false
        description: The most moves that a route may have. A goal that needs more is unreachable.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MinStepsAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /min-steps/:
    post:
      tags:
      - Pictures
      summary: The fewest moves to a square, or to another goal
      operationId: draw_min_steps
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MinStepsRequest'
            examples:
              A basic question:
                value:
                  from: a1
                  to: h8
              With a path and a count:
                value:
                  from: b1
                  to: b5
                  path: true
                  count: true
              A rook among walls:
                value:
                  grid:
                  - '....'
                  - .##.
                  - .#..
                  piece: rook
                  from: a1
                  to: c1
                  path: true
              Several targets:
                value:
                  from: e4
                  targets:
                  - d7
                  - c5
              A safe route:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  to: a4
                  safety: always
                  path: true
              A maze to give check:
                value:
                  fen: 7k/8/7B/8/8/5n2/8/8
                  from: h6
                  goal: check
                  safety: untouchable
                  path: true
                  notation: san
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - Pictures
      summary: The fewest moves to a square, or to another goal
      operationId: get_min_steps_picture
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      - name: from
        in: query
        required: false
        description: |-
          Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
          `piece`, the default is that the whole side moves.
        schema:
          type: string
        example: a1
      - name: to
        in: query
        required: false
        description: The one target, which a slide may pass over.
        schema:
          type: string
        example: h8
      - name: to_any
        in: query
        required: false
        description: 'In place of `to`: the route may end on any one of these squares.'
        schema:
          type: array
          items:
            type: string
      - name: targets
        in: query
        required: false
        description: In place of `to`, squares that are all to be collected by landing on them.
        schema:
          type: array
          items:
            type: string
      - name: ordered
        in: query
        required: false
        description: |-
          If `true`, the `targets` must be collected in the order listed. By default any order will do, a
          repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        schema:
          type: boolean
      - name: goal
        in: query
        required: false
        description: |-
          In place of targets, a goal in a position.

          - `check`: the one enemy king is attacked.
          - `mate`: it is checkmated, with no check before that.
          - `capture_all`: no enemy is left but kings.
          - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
          - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
          - `castle`: the `movers` have castled.
          - `any_move`: any legal move has been made.
          - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
        schema:
          $ref: '#/components/schemas/Goal'
      - name: movers
        in: query
        required: false
        description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
        schema:
          type: array
          items:
            type: string
      - name: notation
        in: query
        required: false
        description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
        schema:
          $ref: '#/components/schemas/Notation'
      - name: describe
        in: query
        required: false
        description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        schema:
          type: boolean
      - name: path
        in: query
        required: false
        description: Return one shortest route.
        schema:
          type: boolean
      - name: count
        in: query
        required: false
        description: Return the number of shortest routes.
        schema:
          type: boolean
      - name: max_paths
        in: query
        required: false
        description: Return up to this many different shortest routes.
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: max_moves
        in: query
        required: false
        description: The most moves that a route may have. A goal that needs more is unreachable.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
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
      description: 'One bad query does not spoil the others. One deadline covers the batch: when it passes, the answer is still a 200, with the finished results and `deadline_exceeded` for the rest.'
      operationId: batch
      requestBody:
        required: true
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
                    to: h8
                    piece: rook
              On one board:
                value:
                  blocked:
                  - b3
                  from: a1
                  queries:
                  - to: h8
                  - to: c5
                    path: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
              examples:
                Two queries:
                  value:
                    results:
                    - distance: 6
                      reachable: true
                    - distance: 2
                      reachable: true
                On one board:
                  value:
                    results:
                    - distance: 6
                      reachable: true
                    - distance: 4
                      reachable: true
                      path:
                      - a1
                      - c2
                      - b4
                      - a6
                      - c5
                      moves:
                      - a1c2
                      - c2b4
                      - b4a6
                      - a6c5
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
        '415':
          $ref: '#/components/responses/Error415'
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
      description: As a picture, it is a heat map.
      operationId: distances
      requestBody:
        required: true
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
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DistancesAnswer'
              examples:
                A small board:
                  value:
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
                    max: 4
                    farthest:
                    - c3
                In a position:
                  value:
                    rows:
                    - - -1
                      - 8
                      - 3
                      - -1
                      - 5
                      - 2
                      - -1
                      - 0
                    - - 4
                      - -1
                      - 6
                      - -1
                      - 2
                      - -1
                      - 6
                      - 3
                    - - 7
                      - 4
                      - -1
                      - -1
                      - -1
                      - 4
                      - 1
                      - 6
                    - - -1
                      - -1
                      - -1
                      - 3
                      - -1
                      - -1
                      - -1
                      - -1
                    - - 5
                      - 8
                      - -1
                      - -1
                      - -1
                      - 2
                      - 5
                      - 2
                    - - 6
                      - -1
                      - 4
                      - -1
                      - 6
                      - -1
                      - 4
                      - 3
                    - - -1
                      - 6
                      - 7
                      - -1
                      - 3
                      - 4
                      - -1
                      - 6
                    - - 8
                      - 5
                      - 4
                      - -1
                      - 8
                      - 5
                      - 4
                      - -1
                    max: 8
                    farthest:
                    - a1
                    - b4
                    - b8
                    - e1
                    attacked:
                    - a2
                    - a5
                    - a8
                    - b3
                    - b5
                    - b7
                    - c4
                    - c5
                    - c6
                    - d1
                    - d2
                    - d3
                    - d4
                    - d6
                    - d7
                    - d8
                    - e4
                    - e5
                    - e6
                    - f3
                    - f5
                    - f7
                    - g2
                    - g5
                    - g8
                    - h1
                    - h5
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: The fewest moves to every square
      operationId: get_distances
      parameters:
      - name: from
        in: query
        required: false
        description: Where the piece stands. Needed, unless the `grid` marks it.
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
        example: '3'
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DistancesAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /distances/:
    post:
      tags:
      - Pictures
      summary: The fewest moves to every square
      operationId: draw_distances
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      requestBody:
        required: true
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
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - Pictures
      summary: The fewest moves to every square
      operationId: get_distances_picture
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      - name: from
        in: query
        required: false
        description: Where the piece stands. Needed, unless the `grid` marks it.
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
        example: '3'
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /walks:
    post:
      tags:
      - Routes
      summary: The ways to make exactly a given number of moves
      description: Squares may be visited again, `to` too.
      operationId: walks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WalksRequest'
            examples:
              From corner to corner:
                value:
                  from: a1
                  to: h8
                  moves: 8
              Anywhere, with the walks:
                value:
                  from: a1
                  moves: 1
                  max_paths: 5
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalksAnswer'
              examples:
                From corner to corner:
                  value:
                    count: '5124'
                Anywhere, with the walks:
                  value:
                    count: '2'
                    paths:
                    - path:
                      - a1
                      - c2
                      moves:
                      - a1c2
                    - path:
                      - a1
                      - b3
                      moves:
                      - a1b3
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: The ways to make exactly a given number of moves
      operationId: get_walks
      parameters:
      - name: from
        in: query
        required: false
        description: Where the piece starts. Needed, unless the `grid` marks it.
        schema:
          type: string
        example: a1
      - name: to
        in: query
        required: false
        description: Where the walks end. If left out, anywhere.
        schema:
          type: string
        example: h8
      - name: moves
        in: query
        required: true
        description: The exact number of moves.
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 0
        example: 8
      - name: max_paths
        in: query
        required: false
        description: Return up to this many different walks.
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WalksAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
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
      description: A "no" is always proved. Walls and `played` need a board of at most 16 a side.
      operationId: tour
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TourRequest'
            examples:
              A tour of 5 x 5:
                value:
                  board: 5
                  from: a1
              Closed, on a chessboard:
                value:
                  from: e4
                  closed: true
              Half played:
                value:
                  board: 5
                  from: a1
                  played:
                  - c2
                  - e1
              A board without one:
                value:
                  board: 5
                  closed: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TourAnswer'
              examples:
                A tour of 5 x 5:
                  value:
                    exists: true
                    path:
                    - a1
                    - c2
                    - e1
                    - d3
                    - e5
                    - c4
                    - a5
                    - b3
                    - d2
                    - e4
                    - c5
                    - a4
                    - b2
                    - d1
                    - e3
                    - d5
                    - b4
                    - a2
                    - c1
                    - e2
                    - d4
                    - b5
                    - c3
                    - b1
                    - a3
                Closed, on a chessboard:
                  value:
                    exists: true
                    path:
                    - e4
                    - g5
                    - e6
                    - d4
                    - f3
                    - h4
                    - f5
                    - d6
                    - b7
                    - d8
                    - c6
                    - a5
                    - c4
                    - e5
                    - f7
                    - h8
                    - g6
                    - f4
                    - h3
                    - g1
                    - e2
                    - c1
                    - d3
                    - e1
                    - g2
                    - e3
                    - d5
                    - c3
                    - a2
                    - b4
                    - a6
                    - b8
                    - d7
                    - f8
                    - h7
                    - f6
                    - e8
                    - g7
                    - h5
                    - g3
                    - h1
                    - f2
                    - d1
                    - b2
                    - a4
                    - b6
                    - a8
                    - c7
                    - b5
                    - a7
                    - c8
                    - e7
                    - g8
                    - h6
                    - g4
                    - h2
                    - f1
                    - d2
                    - b1
                    - a3
                    - c2
                    - a1
                    - b3
                    - c5
                Half played:
                  value:
                    exists: true
                    path:
                    - a1
                    - c2
                    - e1
                    - d3
                    - e5
                    - c4
                    - a3
                    - b5
                    - d4
                    - e2
                    - c3
                    - b1
                    - d2
                    - e4
                    - c5
                    - a4
                    - b2
                    - d1
                    - e3
                    - d5
                    - b4
                    - a2
                    - c1
                    - b3
                    - a5
                A board without one:
                  value:
                    exists: false
                    detail: Every move changes colour, so a closed tour needs an even number of squares.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: A knight's tour, or why there is none
      operationId: get_tour
      parameters:
      - name: from
        in: query
        required: false
        description: The start. If left out, the service picks one and answers in pairs.
        schema:
          type: string
        example: a1
      - name: closed
        in: query
        required: false
        description: If `true`, the last square must be a knight's move from the first.
        schema:
          type: boolean
      - name: played
        in: query
        required: false
        description: The moves made so far, written as for `/review`. The tour starts with them.
        schema:
          type: array
          items:
            type: string
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
        example: '5'
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TourAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /tour/:
    post:
      tags:
      - Pictures
      summary: A knight's tour, or why there is none
      operationId: draw_tour
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TourRequest'
            examples:
              A tour of 5 x 5:
                value:
                  board: 5
                  from: a1
              Closed, on a chessboard:
                value:
                  from: e4
                  closed: true
              Half played:
                value:
                  board: 5
                  from: a1
                  played:
                  - c2
                  - e1
              A board without one:
                value:
                  board: 5
                  closed: true
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - Pictures
      summary: A knight's tour, or why there is none
      operationId: get_tour_picture
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      - name: from
        in: query
        required: false
        description: The start. If left out, the service picks one and answers in pairs.
        schema:
          type: string
        example: a1
      - name: closed
        in: query
        required: false
        description: If `true`, the last square must be a knight's move from the first.
        schema:
          type: boolean
      - name: played
        in: query
        required: false
        description: The moves made so far, written as for `/review`. The tour starts with them.
        schema:
          type: array
          items:
            type: string
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
        example: '5'
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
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
      description: Every move is graded by the fewest moves left after it, so any shortest route counts as best. A wrong attempt is a 200.
      operationId: review
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              A solved drill:
                value:
                  from: b1
                  to: c3
                  played:
                  - c3
              A slow move:
                value:
                  from: b1
                  to: b5
                  played:
                  - Nd2
                  path: true
                  notation: san
              An unsafe move:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  to: a4
                  safety: always
                  played:
                  - b4d3
              Two movers:
                value:
                  fen: 8/8/8/8/8/8/8/1N3N2
                  movers: all
                  targets:
                  - c3
                  - e3
                  played:
                  - Nc3
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewAnswer'
              examples:
                A solved drill:
                  value:
                    status: solved
                    distance: 1
                    remaining: 0
                    extra: 0
                    at: c3
                    targets_left: []
                    full_fen: 8/8/8/8/8/2N5/8/8 b - - 1 1
                    played:
                    - from: b1
                      to: c3
                      move: b1c3
                      verdict: best
                      remaining: 0
                      collected: true
                      captured: false
                    next: []
                A slow move:
                  value:
                    status: in_progress
                    distance: 2
                    remaining: 3
                    extra: 2
                    at: d2
                    targets_left:
                    - b5
                    full_fen: 8/8/8/8/8/8/3N4/8 w - - 1 2
                    played:
                    - from: b1
                      to: d2
                      move: Nd2
                      verdict: slow
                      remaining: 3
                      collected: false
                      captured: false
                      message: Moving your knight on b1 to d2 is allowed, but it costs you 2 extra moves.
                    next:
                    - from: d2
                      to: b1
                      move: Nb1
                      remaining: 2
                    - from: d2
                      to: b3
                      move: Nb3
                      remaining: 2
                    - from: d2
                      to: c4
                      move: Nc4
                      remaining: 2
                    - from: d2
                      to: e4
                      move: Ne4
                      remaining: 2
                    - from: d2
                      to: f3
                      move: Nf3
                      remaining: 2
                    - from: d2
                      to: f1
                      move: Nf1
                      remaining: 4
                    path:
                    - d2
                    - b1
                    - a3
                    - b5
                    moves:
                    - Nb1
                    - Na3
                    - Nb5
                An unsafe move:
                  value:
                    status: illegal
                    distance: 5
                    remaining: 5
                    extra: 0
                    at: b4
                    targets_left:
                    - a4
                    fen: 8/8/8/3q4/1N6/8/8/8
                    full_fen: 8/8/8/3q4/1N6/8/8/8 w - - 0 1
                    played:
                    - from: b4
                      to: d3
                      verdict: illegal
                      fault: attacked
                      attackers:
                      - d5
                      reply:
                        from: d5
                        to: d3
                      message: The queen on d5 attacks your knight on d3, and in this puzzle you may not stop on an attacked square.
                    next:
                    - from: b4
                      to: c2
                      move: b4c2
                      remaining: 4
                    - from: b4
                      to: a6
                      move: b4a6
                      remaining: 6
                Two movers:
                  value:
                    status: in_progress
                    distance: 2
                    remaining: 1
                    extra: 0
                    at: c3
                    targets_left:
                    - e3
                    fen: 8/8/8/8/8/2N5/8/5N2
                    full_fen: 8/8/8/8/8/2N5/8/5N2 w - - 1 2
                    played:
                    - from: b1
                      to: c3
                      move: b1c3
                      verdict: best
                      remaining: 1
                      collected: true
                      captured: false
                    next:
                    - from: f1
                      to: e3
                      move: f1e3
                      remaining: 0
                    legal:
                    - c3a2
                    - c3a4
                    - c3b1
                    - c3b5
                    - c3d1
                    - c3d5
                    - c3e2
                    - c3e4
                    - f1d2
                    - f1e3
                    - f1g3
                    - f1h2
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: Grade a pupil's moves, with hints for the next
      operationId: get_review
      parameters:
      - name: from
        in: query
        required: false
        description: |-
          Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
          `piece`, the default is that the whole side moves.
        schema:
          type: string
        example: b1
      - name: to
        in: query
        required: false
        description: The one target, which a slide may pass over.
        schema:
          type: string
        example: c3
      - name: to_any
        in: query
        required: false
        description: 'In place of `to`: the route may end on any one of these squares.'
        schema:
          type: array
          items:
            type: string
      - name: targets
        in: query
        required: false
        description: In place of `to`, squares that are all to be collected by landing on them.
        schema:
          type: array
          items:
            type: string
      - name: ordered
        in: query
        required: false
        description: |-
          If `true`, the `targets` must be collected in the order listed. By default any order will do, a
          repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        schema:
          type: boolean
      - name: goal
        in: query
        required: false
        description: |-
          In place of targets, a goal in a position.

          - `check`: the one enemy king is attacked.
          - `mate`: it is checkmated, with no check before that.
          - `capture_all`: no enemy is left but kings.
          - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
          - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
          - `castle`: the `movers` have castled.
          - `any_move`: any legal move has been made.
          - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
        schema:
          $ref: '#/components/schemas/Goal'
      - name: movers
        in: query
        required: false
        description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
        schema:
          type: array
          items:
            type: string
      - name: notation
        in: query
        required: false
        description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
        schema:
          $ref: '#/components/schemas/Notation'
      - name: describe
        in: query
        required: false
        description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        schema:
          type: boolean
      - name: played
        in: query
        required: false
        description: |-
          The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
          be sent back as it came. One text such as `1. Nf3 2. Nxe5` is read too.
        schema:
          type: array
          items:
            type: string
        example:
        - c3
      - name: path
        in: query
        required: false
        description: Return one shortest route from the current position to the goal.
        schema:
          type: boolean
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: max_moves
        in: query
        required: false
        description: The most moves that a route may have. A goal that needs more is unreachable.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
  /review/:
    post:
      tags:
      - Pictures
      summary: Grade a pupil's moves, with hints for the next
      operationId: draw_review
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              A solved drill:
                value:
                  from: b1
                  to: c3
                  played:
                  - c3
              A slow move:
                value:
                  from: b1
                  to: b5
                  played:
                  - Nd2
                  path: true
                  notation: san
              An unsafe move:
                value:
                  fen: 8/8/8/3q4/1N6/8/8/8
                  from: b4
                  to: a4
                  safety: always
                  played:
                  - b4d3
              Two movers:
                value:
                  fen: 8/8/8/8/8/8/8/1N3N2
                  movers: all
                  targets:
                  - c3
                  - e3
                  played:
                  - Nc3
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - Pictures
      summary: Grade a pupil's moves, with hints for the next
      operationId: get_review_picture
      parameters:
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/solution'
      - $ref: '#/components/parameters/attacks'
      - $ref: '#/components/parameters/orientation'
      - $ref: '#/components/parameters/caption'
      - $ref: '#/components/parameters/size'
      - name: from
        in: query
        required: false
        description: |-
          Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
          `piece`, the default is that the whole side moves.
        schema:
          type: string
        example: b1
      - name: to
        in: query
        required: false
        description: The one target, which a slide may pass over.
        schema:
          type: string
        example: c3
      - name: to_any
        in: query
        required: false
        description: 'In place of `to`: the route may end on any one of these squares.'
        schema:
          type: array
          items:
            type: string
      - name: targets
        in: query
        required: false
        description: In place of `to`, squares that are all to be collected by landing on them.
        schema:
          type: array
          items:
            type: string
      - name: ordered
        in: query
        required: false
        description: |-
          If `true`, the `targets` must be collected in the order listed. By default any order will do, a
          repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        schema:
          type: boolean
      - name: goal
        in: query
        required: false
        description: |-
          In place of targets, a goal in a position.

          - `check`: the one enemy king is attacked.
          - `mate`: it is checkmated, with no check before that.
          - `capture_all`: no enemy is left but kings.
          - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
          - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
          - `castle`: the `movers` have castled.
          - `any_move`: any legal move has been made.
          - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
        schema:
          $ref: '#/components/schemas/Goal'
      - name: movers
        in: query
        required: false
        description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
        schema:
          type: array
          items:
            type: string
      - name: notation
        in: query
        required: false
        description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
        schema:
          $ref: '#/components/schemas/Notation'
      - name: describe
        in: query
        required: false
        description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        schema:
          type: boolean
      - name: played
        in: query
        required: false
        description: |-
          The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
          be sent back as it came. One text such as `1. Nf3 2. Nxe5` is read too.
        schema:
          type: array
          items:
            type: string
        example:
        - c3
      - name: path
        in: query
        required: false
        description: Return one shortest route from the current position to the goal.
        schema:
          type: boolean
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: max_moves
        in: query
        required: false
        description: The most moves that a route may have. A goal that needs more is unreachable.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The picture. `application/octet-stream` is listed for generators that know no other bytes.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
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
      description: Where nothing is placed at random, fewer drills than `how_many` means that no more exist. Otherwise the random search stops after a fixed amount of work. If it finds none, the error is `no_such_drill`.
      operationId: drills
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrillsRequest'
            examples:
              A lesson on forks:
                value:
                  exercise: fork
                  how_many: 2
                  seed: 7
              A rook's mate, with its solution:
                value:
                  exercise: mate
                  piece: rook
                  path: true
                  seed: 7
              A six-move drill:
                value:
                  from: a1
                  distance: 6
                  seed: 7
              With walls that matter:
                value:
                  distance: 5
                  random_blocked: 12
                  min_detour: 2
                  seed: 7
              Stars for a rook:
                value:
                  piece: rook
                  random_targets: 4
                  seed: 7
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrillsAnswer'
              examples:
                A lesson on forks:
                  value:
                    seed: 7
                    drills:
                    - query:
                        movers:
                        - d4
                        - g2
                        - h7
                        goal: fork
                        fen: 8/7K/2n5/6p1/1b1R4/8/k5P1/8 w
                        max_moves: 1
                      distance: 1
                      path_count: '1'
                      difficulty: 4.3
                      task: Fork two black pieces in one move. The moved piece must attack both and threaten to win one. Pawns do not count. You may move any white piece.
                      aim: Fork two black pieces in one move.
                      rules:
                      - The moved piece must attack both and threaten to win one. Pawns do not count.
                      - You may move any white piece.
                      full_fen: 8/7K/2n5/6p1/1b1R4/8/k5P1/8 w - - 0 1
                    - query:
                        movers:
                        - c2
                        - c3
                        - d5
                        goal: fork
                        fen: 6n1/4p3/7k/3K4/8/2Pp4/2Q5/b7 w
                        max_moves: 1
                      distance: 1
                      path_count: '1'
                      difficulty: 4.4
                      task: Fork two black pieces in one move. The moved piece must attack both and threaten to win one. Pawns do not count. You may move any white piece.
                      aim: Fork two black pieces in one move.
                      rules:
                      - The moved piece must attack both and threaten to win one. Pawns do not count.
                      - You may move any white piece.
                      full_fen: 6n1/4p3/7k/3K4/8/2Pp4/2Q5/b7 w - - 0 1
                A rook's mate, with its solution:
                  value:
                    seed: 7
                    drills:
                    - query:
                        movers:
                        - d3
                        - f2
                        - g3
                        goal: mate
                        fen: 8/8/1p4p1/8/8/3Kp1R1/5P2/3k4 w
                        max_moves: 1
                      distance: 1
                      path_count: '1'
                      difficulty: 4.0
                      task: Checkmate the black king in one move. You may move any white piece.
                      aim: Checkmate the black king in one move.
                      rules:
                      - You may move any white piece.
                      full_fen: 8/8/1p4p1/8/8/3Kp1R1/5P2/3k4 w - - 0 1
                      moves:
                      - g3g1
                A six-move drill:
                  value:
                    seed: 7
                    drills:
                    - query:
                        from: a1
                        to: h8
                      distance: 6
                      path_count: '108'
                      difficulty: 7.5
                      task: Land on the star on h8 in as few moves as you can. You move the knight on a1.
                      aim: Land on the star on h8 in as few moves as you can.
                      rules:
                      - You move the knight on a1.
                      full_fen: 8/8/8/8/8/8/8/N7 w - - 0 1
                With walls that matter:
                  value:
                    seed: 7
                    drills:
                    - query:
                        from: f7
                        to: g7
                        blocked:
                        - a4
                        - b4
                        - b6
                        - c3
                        - c7
                        - c8
                        - d6
                        - e6
                        - f5
                        - f6
                        - g1
                        - h4
                      distance: 5
                      path_count: '5'
                      difficulty: 8.6
                      task: 'Land on the star on g7 in as few moves as you can. You move the knight on f7. A dark grey square is a wall: you cannot land on it, but you may jump over it.'
                      aim: Land on the star on g7 in as few moves as you can.
                      rules:
                      - You move the knight on f7.
                      - 'A dark grey square is a wall: you cannot land on it, but you may jump over it.'
                      full_fen: 8/5N2/8/8/8/8/8/8 w - - 0 1
                Stars for a rook:
                  value:
                    seed: 7
                    drills:
                    - query:
                        from: g2
                        targets:
                        - b2
                        - b7
                        - d8
                        - f6
                        piece: rook
                      distance: 6
                      path_count: '8'
                      difficulty: 19.0
                      task: Land on all the stars on b2, b7, d8 and f6, in any order, in as few moves as you can. You move the rook on g2. You cannot pass over a star until you have landed on it.
                      aim: Land on all the stars on b2, b7, d8 and f6, in any order, in as few moves as you can.
                      rules:
                      - You move the rook on g2.
                      - You cannot pass over a star until you have landed on it.
                      full_fen: 8/8/8/8/8/8/6R1/8 w - - 0 1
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
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
        '504':
          $ref: '#/components/responses/Error504'
    get:
      tags:
      - As addresses
      summary: New exercises of a chosen difficulty
      operationId: get_drills
      parameters:
      - name: exercise
        in: query
        required: false
        description: |-
          A kind of drill. It is a set of defaults, which the other fields override.

          - `routes`: reach a square of an empty board.
          - `stars`: collect stars in any order.
          - `safe`: reach a square by a detour, and never stop on an attacked one.
          - `maze`: give check in the one way that never allows a capture.
          - `mower`: capture every pawn, one with each move.
          - `mate`: find the one mate in one.
          - `fork`: find the one fork.
          - `win`: take the one free piece.
          - `save`: move an attacked piece to a safe square.
          - `escape`: get out of check.
          - `castle`: castle on the one side where that is legal.
        schema:
          $ref: '#/components/schemas/Exercise'
        example: fork
      - name: from
        in: query
        required: false
        description: |-
          The start. Random if left out. With a `fen` it is needed, unless there are
          `movers`, a `goal`, an `exercise`, or `random_enemies` and a `piece`.
        schema:
          type: string
      - name: movers
        in: query
        required: false
        description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
        schema:
          type: array
          items:
            type: string
      - name: distance
        in: query
        required: false
        description: The distance wanted, or a range over which the drills are spread. The default is any from 1 up.
        schema:
          type: string
      - name: how_many
        in: query
        required: false
        description: The number of drills wanted; by default 1.
        schema:
          type: integer
          format: int32
          maximum: 100
          minimum: 1
        example: 2
      - name: seed
        in: query
        required: false
        description: The same request with the same seed gives the same drills, within one release. Random if left out.
        schema:
          type: integer
          format: int64
          maximum: 9007199254740991
          minimum: 0
        example: 7
      - name: goal
        in: query
        required: false
        description: |-
          In place of targets, a goal in a position.

          - `check`: the one enemy king is attacked.
          - `mate`: it is checkmated, with no check before that.
          - `capture_all`: no enemy is left but kings.
          - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
          - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
          - `castle`: the `movers` have castled.
          - `any_move`: any legal move has been made.
          - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
        schema:
          $ref: '#/components/schemas/Goal'
      - name: unique
        in: query
        required: false
        description: Only drills with exactly one shortest route.
        schema:
          type: boolean
      - name: random_blocked
        in: query
        required: false
        description: Random walls to add to each drill, up to half the free squares.
        schema:
          type: integer
          format: int32
          maximum: 338
          minimum: 0
      - name: random_targets
        in: query
        required: false
        description: This many random `targets`, in any order, in place of one `to`.
        schema:
          type: integer
          format: int32
          maximum: 15
          minimum: 1
      - name: random_enemies
        in: query
        required: false
        description: |-
          Enemies to put on free squares of the `fen` or of an empty chessboard, as letters such
          as `krnpp`. Each drill then has a `fen`.
        schema:
          type: string
          pattern: ^[KQRBNPkqrbnp]{1,16}$
      - name: random_friends
        in: query
        required: false
        description: The same for pieces of the movers' side. They move if `movers` is `all`.
        schema:
          type: string
          pattern: ^[KQRBNPkqrbnp]{1,16}$
      - name: min_detour
        in: query
        required: false
        description: |-
          The random walls and enemies, not counting a king, must make the route at least this many moves
          longer.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: path
        in: query
        required: false
        description: Add a solution to each drill.
        schema:
          type: boolean
      - name: notation
        in: query
        required: false
        description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
        schema:
          $ref: '#/components/schemas/Notation'
      - name: piece
        in: query
        required: false
        description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
        schema:
          type: string
      - name: fen
        in: query
        required: false
        description: |-
          Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
          stand in a PGN tag or an address, or be `startpos`.
        schema:
          type: string
      - name: color
        in: query
        required: false
        description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
        schema:
          $ref: '#/components/schemas/Color'
      - name: captures
        in: query
        required: false
        description: |-
          Which enemy pieces may be captured. A king never is.

          - `none`
          - `target` (the default): only by a move that collects a target.
          - `any` (the default with a `goal`)
          - `always`: any, and every move must capture.
        schema:
          $ref: '#/components/schemas/Captures'
      - name: safety
        in: query
        required: false
        description: |-
          What must hold after every move. The last four count legal captures only.

          - `none` (the default)
          - `always`: the piece just moved is not attacked.
          - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
          - `untouchable`: the enemy can capture nothing at all.
          - `protected`: whatever the enemy captures, its capturer can be recaptured.
          - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
          - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
        schema:
          $ref: '#/components/schemas/Safety'
      - name: special_moves
        in: query
        required: false
        description: |-
          By default the movers may castle and capture en passant, as the fields of the `fen` allow.
          `false` turns both moves off.
        schema:
          type: boolean
      - name: max_moves
        in: query
        required: false
        description: The most moves that a route may have. A goal that needs more is unreachable.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: query
        required: false
        description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
        schema:
          type: string
      - name: origin
        in: query
        required: false
        description: Whether pairs count from 0 or, by default, from 1. Names do not change.
        schema:
          type: integer
          format: int32
          maximum: 1
          minimum: 0
      - name: axes
        in: query
        required: false
        description: |-
          What a pair is, in the request and the answer.

          - `x_y` (the default): `[column, row]` from the bottom left.
          - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
        schema:
          $ref: '#/components/schemas/Axes'
      - name: blocked
        in: query
        required: false
        description: 'Walls: nothing lands on one, slides through one or attacks one; leapers jump them.'
        schema:
          type: array
          items:
            type: string
      - name: grid
        in: query
        required: false
        description: |-
          Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
          character of the last row. Sets the board's size, and adds to `blocked`. `S` may
          mark `from`, and `E` may mark `to`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrillsAnswer'
        '304':
          description: The copy that `If-None-Match` names is still good.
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
        '415':
          $ref: '#/components/responses/Error415'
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
          description: The metrics. `text/plain` is listed for generators that know no other text.
          content:
            application/openmetrics-text:
              schema:
                type: string
            text/plain:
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
          description: The specification. `text/plain` is listed for generators that know no other text.
          content:
            application/yaml: {}
            text/plain:
              schema:
                type: string
components:
  schemas:
    Axes:
      type: string
      description: |-
        What a pair is, in the request and the answer.

        - `x_y` (the default): `[column, row]` from the bottom left.
        - `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.
      enum:
      - x_y
      - row_col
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
          description: An answer or an error for each of `queries`.
    BatchFailure:
      type: object
      description: A query that failed. The error's `pointer` starts at the root of the request.
      required:
      - error
      properties:
        error:
          $ref: '#/components/schemas/Problem'
    BatchRequest:
      type: object
      description: Many `/min-steps` requests in one. Every other field is the default for each of them.
      required:
      - queries
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: |-
            Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
            `piece`, the default is that the whole side moves.
        to:
          $ref: '#/components/schemas/Square'
          description: The one target, which a slide may pass over.
        to_any:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'In place of `to`: the route may end on any one of these squares.'
          maxItems: 1000
        targets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: In place of `to`, squares that are all to be collected by landing on them.
          maxItems: 1000
        ordered:
          type: boolean
          description: |-
            If `true`, the `targets` must be collected in the order listed. By default any order will do, a
            repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        goal:
          $ref: '#/components/schemas/Goal'
        movers:
          $ref: '#/components/schemas/Movers'
        notation:
          $ref: '#/components/schemas/Notation'
        describe:
          type: boolean
          description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        queries:
          type: array
          items:
            $ref: '#/components/schemas/MinStepsRequest'
          maxItems: 10000
          description: The requests, which may leave out what the defaults give.
        path:
          type: boolean
          description: Return one shortest route.
        count:
          type: boolean
          description: Return the number of shortest routes.
        max_paths:
          type: integer
          format: int32
          description: Return up to this many different shortest routes.
          maximum: 1000
          minimum: 1
        piece:
          $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: |-
            Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            stand in a PGN tag or an address, or be `startpos`.
        color:
          $ref: '#/components/schemas/Color'
        captures:
          $ref: '#/components/schemas/Captures'
        safety:
          $ref: '#/components/schemas/Safety'
        special_moves:
          type: boolean
          description: |-
            By default the movers may castle and capture en passant, as the fields of the `fen` allow.
            `false` turns both moves off.
        max_moves:
          type: integer
          format: int32
          description: The most moves that a route may have. A goal that needs more is unreachable.
          minimum: 0
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    BatchResult:
      oneOf:
      - $ref: '#/components/schemas/MinStepsAnswer'
      - $ref: '#/components/schemas/BatchFailure'
      description: The answer to a query, or its error.
    Board:
      description: '`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.'
      oneOf:
      - type: integer
        minimum: 1
        maximum: 1000000000
      - type: string
        pattern: ^([0-9]+x[0-9]+|infinite)$
      - $ref: '#/components/schemas/Sides'
    Captures:
      type: string
      description: |-
        Which enemy pieces may be captured. A king never is.

        - `none`
        - `target` (the default): only by a move that collects a target.
        - `any` (the default with a `goal`)
        - `always`: any, and every move must capture.
      enum:
      - none
      - target
      - any
      - always
    Code:
      type: string
      description: What went wrong, for a program to act on.
      enum:
      - malformed_json
      - not_found
      - method_not_allowed
      - request_timeout
      - body_too_large
      - unsupported_media_type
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
      description: The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.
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
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where the piece stands. Needed, unless the `grid` marks it.
        piece:
          $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: |-
            Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            stand in a PGN tag or an address, or be `startpos`.
        color:
          $ref: '#/components/schemas/Color'
        captures:
          $ref: '#/components/schemas/Captures'
        safety:
          $ref: '#/components/schemas/Safety'
        special_moves:
          type: boolean
          description: |-
            By default the movers may castle and capture en passant, as the fields of the `fen` allow.
            `false` turns both moves off.
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    Drill:
      type: object
      description: An exercise.
      required:
      - query
      - distance
      - path_count
      - difficulty
      - task
      - aim
      - rules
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
        difficulty:
          type: number
          format: double
          description: |-
            Minus the base-2 logarithm of the chance that `playable` moves picked at random solve it at
            par, to one decimal. It has not been measured on pupils.
        task:
          type: string
          description: 'What to tell the pupil: `aim` and `rules`, joined by spaces.'
        aim:
          type: string
          description: One sentence for a child, with the goal.
        rules:
          type: array
          items:
            type: string
          description: A text for each rule that differs from chess and can matter here.
        full_fen:
          type: string
          description: For chess pieces on 8 x 8, all six fields of the FEN.
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: 'With `path`, the squares of a solution: pairs if `from` was one. Absent with `movers`.'
        moves:
          type: array
          items:
            type: string
          description: With `path`, the moves of that solution.
    DrillsAnswer:
      type: object
      description: |-
        Drills that can be solved and differ from each other, the shortest first, and of one par the
        easiest first.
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
          description: At most `how_many`.
    DrillsRequest:
      type: object
      description: A board, and which drills are wanted on it.
      properties:
        exercise:
          $ref: '#/components/schemas/Exercise'
        from:
          $ref: '#/components/schemas/Square'
          description: |-
            The start. Random if left out. With a `fen` it is needed, unless there are
            `movers`, a `goal`, an `exercise`, or `random_enemies` and a `piece`.
        movers:
          $ref: '#/components/schemas/Movers'
        distance:
          $ref: '#/components/schemas/Par'
        how_many:
          type: integer
          format: int32
          description: The number of drills wanted; by default 1.
          maximum: 100
          minimum: 1
        seed:
          type: integer
          format: int64
          description: The same request with the same seed gives the same drills, within one release. Random if left out.
          maximum: 9007199254740991
          minimum: 0
        goal:
          $ref: '#/components/schemas/Goal'
        unique:
          type: boolean
          description: Only drills with exactly one shortest route.
        random_blocked:
          type: integer
          format: int32
          description: Random walls to add to each drill, up to half the free squares.
          maximum: 338
          minimum: 0
        random_targets:
          type: integer
          format: int32
          description: This many random `targets`, in any order, in place of one `to`.
          maximum: 15
          minimum: 1
        random_enemies:
          type: string
          description: |-
            Enemies to put on free squares of the `fen` or of an empty chessboard, as letters such
            as `krnpp`. Each drill then has a `fen`.
          pattern: ^[KQRBNPkqrbnp]{1,16}$
        random_friends:
          type: string
          description: The same for pieces of the movers' side. They move if `movers` is `all`.
          pattern: ^[KQRBNPkqrbnp]{1,16}$
        min_detour:
          type: integer
          format: int32
          description: |-
            The random walls and enemies, not counting a king, must make the route at least this many moves
            longer.
          minimum: 0
        path:
          type: boolean
          description: Add a solution to each drill.
        notation:
          $ref: '#/components/schemas/Notation'
        piece:
          $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: |-
            Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            stand in a PGN tag or an address, or be `startpos`.
        color:
          $ref: '#/components/schemas/Color'
        captures:
          $ref: '#/components/schemas/Captures'
        safety:
          $ref: '#/components/schemas/Safety'
        special_moves:
          type: boolean
          description: |-
            By default the movers may castle and capture en passant, as the fields of the `fen` allow.
            `false` turns both moves off.
        max_moves:
          type: integer
          format: int32
          description: The most moves that a route may have. A goal that needs more is unreachable.
          minimum: 0
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    Exercise:
      type: string
      description: |-
        A kind of drill. It is a set of defaults, which the other fields override.

        - `routes`: reach a square of an empty board.
        - `stars`: collect stars in any order.
        - `safe`: reach a square by a detour, and never stop on an attacked one.
        - `maze`: give check in the one way that never allows a capture.
        - `mower`: capture every pawn, one with each move.
        - `mate`: find the one mate in one.
        - `fork`: find the one fork.
        - `win`: take the one free piece.
        - `save`: move an attacked piece to a safe square.
        - `escape`: get out of check.
        - `castle`: castle on the one side where that is legal.
      enum:
      - routes
      - stars
      - safe
      - maze
      - mower
      - mate
      - fork
      - win
      - save
      - escape
      - castle
    Fault:
      type: string
      description: |-
        Why a move is illegal: the first of these that holds.

        - `already_solved`: the goal was reached before it.
        - `out_of_moves`: the moves that `max_moves` allows have been made.
        - `not_a_move`: no mover moves that way. A pawn's diagonal step onto nothing is one.
        - `blocked`: a wall or an own piece is on the landing square, or something is in the way.
        - `capture_not_allowed`: `captures` forbids it, or the piece is a king.
        - `must_capture`: `captures` is `always`, and it captures nothing.
        - `king_exposed`: it leaves a king of the mover's side attacked.
        - `early_check`: it gives a check that is no mate where the goal is `mate`, or any check where it is `stalemate`.
        - `attacked`: `safety` forbids it.
      enum:
      - already_solved
      - out_of_moves
      - not_a_move
      - blocked
      - capture_not_allowed
      - must_capture
      - king_exposed
      - early_check
      - attacked
    FromTo:
      type: object
      description: A move as a board widget takes it.
      required:
      - from
      - to
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: The square left.
        to:
          $ref: '#/components/schemas/Square'
          description: The square landed on.
        promotion:
          type: string
          description: What a pawn becomes.
          pattern: ^[qrbn]$
    Goal:
      type: string
      description: |-
        In place of targets, a goal in a position.

        - `check`: the one enemy king is attacked.
        - `mate`: it is checkmated, with no check before that.
        - `capture_all`: no enemy is left but kings.
        - `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
        - `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
        - `castle`: the `movers` have castled.
        - `any_move`: any legal move has been made.
        - `win_material`: a capture takes more than the enemy wins back by the exchange on its square.
      enum:
      - check
      - mate
      - capture_all
      - fork
      - stalemate
      - castle
      - any_move
      - win_material
    Graded:
      oneOf:
      - $ref: '#/components/schemas/GradedLegal'
      - $ref: '#/components/schemas/GradedIllegal'
      description: A move with its grade. `verdict` tells which of the two it is.
    GradedIllegal:
      type: object
      description: A move that is against the rules.
      required:
      - to
      - verdict
      - fault
      - message
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: The square left, where that is known.
        to:
          $ref: '#/components/schemas/Square'
          description: The square landed on.
        verdict:
          $ref: '#/components/schemas/IllegalVerdict'
        fault:
          $ref: '#/components/schemas/Fault'
        attackers:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: With `king_exposed` and `attacked`, the enemies to blame.
        blocker:
          $ref: '#/components/schemas/Square'
          description: With `blocked`, the first square in the way, or else the landing square.
        reply:
          $ref: '#/components/schemas/FromTo'
          description: |-
            With `attacked`, `king_exposed` and `early_check`, an enemy move that refutes it: a capture
            that is to blame, the capture of the king, or a way out of check if there is one.
        message:
          type: string
          description: A sentence or two for the pupil. Its wording may change.
    GradedLegal:
      type: object
      description: A legal move with its grade.
      required:
      - to
      - verdict
      - remaining
      - collected
      - captured
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where squares are names or the mover is a pawn.
        to:
          $ref: '#/components/schemas/Square'
          description: The square landed on.
        move:
          type: string
          description: With `from`, the move in the request's `notation`.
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
        reply:
          $ref: '#/components/schemas/FromTo'
          description: If it attacks two pieces but is no fork, or captures but wins no material, the enemy's answer.
        message:
          type: string
          description: |-
            A sentence or two for the pupil. A best move has none, unless it is a fork or wins material, or
            looks so. Its wording may change.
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
          description: '`draining` once shutdown has begun.'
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
        from:
          $ref: '#/components/schemas/Square'
          description: Where squares are names or the mover is a pawn.
        to:
          $ref: '#/components/schemas/Square'
          description: The square landed on.
        move:
          type: string
          description: With `from`, the move in the request's `notation`.
        remaining:
          type: integer
          format: int32
          description: The fewest moves left after it, or -1.
    IllegalVerdict:
      type: string
      description: The move is against the rules, and `fault` says why.
      enum:
      - illegal
    Leg:
      type: object
      description: The part of a route that ends by collecting a target.
      required:
      - to
      - distance
      properties:
        to:
          $ref: '#/components/schemas/Square'
          description: The target.
        distance:
          type: integer
          format: int32
          description: The moves since the target before, or 0 if it was collected at once.
          minimum: 0
    MinStepsAnswer:
      type: object
      description: The fewest moves, or why there is no route.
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
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: |-
            With `path`, one shortest path with both its ends. Another release may choose another one.
            Absent with `movers`.
        moves:
          type: array
          items:
            type: string
          description: The same route as moves, where squares are names or the mover is a pawn.
        path_count:
          type: string
          description: 'With `count`, the number of shortest routes: in decimal, and exact at any size.'
          pattern: ^[0-9]+$
        legs:
          type: array
          items:
            $ref: '#/components/schemas/Leg'
          description: With `targets`, `to_any` or `capture_all`, each target in the order collected.
        paths:
          type: array
          items:
            $ref: '#/components/schemas/Path'
          description: With `max_paths`, different shortest routes.
        puzzle:
          $ref: '#/components/schemas/Puzzle'
    MinStepsRequest:
      type: object
      description: A piece on `from`, or several `movers`, and one of `to`, `to_any`, `targets` and `goal`.
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: |-
            Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
            `piece`, the default is that the whole side moves.
        to:
          $ref: '#/components/schemas/Square'
          description: The one target, which a slide may pass over.
        to_any:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'In place of `to`: the route may end on any one of these squares.'
          maxItems: 1000
        targets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: In place of `to`, squares that are all to be collected by landing on them.
          maxItems: 1000
        ordered:
          type: boolean
          description: |-
            If `true`, the `targets` must be collected in the order listed. By default any order will do, a
            repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        goal:
          $ref: '#/components/schemas/Goal'
        movers:
          $ref: '#/components/schemas/Movers'
        notation:
          $ref: '#/components/schemas/Notation'
        describe:
          type: boolean
          description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        path:
          type: boolean
          description: Return one shortest route.
        count:
          type: boolean
          description: Return the number of shortest routes.
        max_paths:
          type: integer
          format: int32
          description: Return up to this many different shortest routes.
          maximum: 1000
          minimum: 1
        piece:
          $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: |-
            Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            stand in a PGN tag or an address, or be `startpos`.
        color:
          $ref: '#/components/schemas/Color'
        captures:
          $ref: '#/components/schemas/Captures'
        safety:
          $ref: '#/components/schemas/Safety'
        special_moves:
          type: boolean
          description: |-
            By default the movers may castle and capture en passant, as the fields of the `fen` allow.
            `false` turns both moves off.
        max_moves:
          type: integer
          format: int32
          description: The most moves that a route may have. A goal that needs more is unreachable.
          minimum: 0
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    Move:
      description: The square landed on, UCI such as `b1c3` or `e7e8n`, SAN such as `Nxe5+` or `O-O`, or an object.
      oneOf:
      - type: string
      - type: array
        items:
          type: integer
          minimum: -2147483648
          maximum: 2147483647
        minItems: 2
        maxItems: 2
      - $ref: '#/components/schemas/MoveObject'
    MoveObject:
      type: object
      description: A move as a board widget sends it. Other keys are ignored, and so is `promotion` where nothing is promoted.
      properties:
        from:
          $ref: '#/components/schemas/Square'
        to:
          $ref: '#/components/schemas/Square'
        promotion:
          type: string
          pattern: ^[qrbn]$
          description: What a pawn becomes. The default is a queen.
      required:
      - from
      - to
    Movers:
      description: 'In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. Each move is made by any one of them. If they are given as pairs, the answer has pairs too.'
      oneOf:
      - type: string
        pattern: ^all$
      - type: array
        items:
          type: string
          pattern: ^[A-Ha-h][1-8]$
        maxItems: 16
    Notation:
      type: string
      description: 'How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.'
      enum:
      - uci
      - san
    Par:
      description: The distance wanted, or a range over which the drills are spread. The default is any from 1 up.
      oneOf:
      - type: integer
        minimum: 1
        maximum: 2147483647
      - $ref: '#/components/schemas/ParRange'
    ParRange:
      type: object
      description: The least and the greatest distance.
      properties:
        min:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The least distance; by default 1.
        max:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The greatest distance; by default there is none.
      additionalProperties: false
    Path:
      type: object
      description: One route.
      properties:
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: Its squares, with both ends. Absent with `movers`.
        moves:
          type: array
          items:
            type: string
          description: Its moves, where squares are names or the mover is a pawn.
    PictureFormat:
      type: string
      enum:
      - svg
      - png
    Piece:
      description: The mover. The default is the FEN's piece on `from`, or without a FEN a knight.
      oneOf:
      - type: string
        description: A chess piece. A pawn needs a `fen`.
        enum:
        - knight
        - king
        - queen
        - rook
        - bishop
        - pawn
      - $ref: '#/components/schemas/Steps'
    PieceName:
      type: string
      description: A chess piece. A pawn needs a `fen`.
      enum:
      - knight
      - king
      - queen
      - rook
      - bishop
      - pawn
    PlacedPiece:
      type: object
      description: A piece where it stands.
      required:
      - square
      - piece
      - color
      - is_mover
      properties:
        square:
          $ref: '#/components/schemas/Square'
        piece:
          $ref: '#/components/schemas/Piece'
        color:
          $ref: '#/components/schemas/Color'
        is_mover:
          type: boolean
          description: Whether it may move.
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
          description: What is wrong and how to fix it. The wording may change.
        code:
          $ref: '#/components/schemas/Code'
        pointer:
          type: string
          description: Where one field is at fault, a JSON Pointer to it.
          example: /blocked/3
    Puzzle:
      type: object
      description: The question as the service understood it, and what it takes to show it to a pupil.
      required:
      - task
      - aim
      - rules
      - query
      - pieces
      properties:
        task:
          type: string
          description: '`aim` and `rules`, joined by spaces. It tells nothing of the solution, and its wording may change.'
        aim:
          type: string
          description: One sentence for a child, with the goal.
        rules:
          type: array
          items:
            type: string
          description: A text for each rule that differs from chess and can matter here.
        query:
          $ref: '#/components/schemas/MinStepsRequest'
          description: |-
            The request in one plain form, with its defaults spelled out. Sent back, it gets the same answer,
            but that the two counters of its `fen` are `0 1`.
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/PlacedPiece'
          description: Every piece, sorted by square.
    Reason:
      type: string
      description: |-
        Why there is no route: the first of these that holds.

        - `target_blocked`: a target is a wall, an own piece, or an enemy that may not be captured.
        - `no_legal_move`: no mover can move at all.
        - `beyond_max_moves`: no route is within `max_moves`. It says nothing of longer ones.
        - `target_attacked`: the enemy attacks `to`, and the mover is a king or `safety` is `always`.
        - `no_route`: none of the above.
      enum:
      - target_blocked
      - no_legal_move
      - beyond_max_moves
      - target_attacked
      - no_route
    ReviewAnswer:
      type: object
      description: The grades, and the board after the last legal move.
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
          description: The fewest moves from here, or -1.
        extra:
          type: integer
          format: int32
          description: Legal moves played + `remaining` - `distance`. Absent when `remaining` is -1.
          minimum: 0
        at:
          $ref: '#/components/schemas/Square'
          description: Where the last legal move landed, or else the first mover stands.
        targets_left:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: In the request's order.
        forked:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: |-
            If a fork has solved the puzzle, the squares of the attacked pieces other than pawns, sorted by x,
            then y.
        fen:
          type: string
          description: With a `fen` and chess pieces as movers, the placement now.
        full_fen:
          type: string
          description: |-
            For chess pieces on 8 x 8, all six fields of the FEN now. After a move, the enemy is to move if the
            puzzle is solved or its king is in check.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Graded'
          description: The moves, up to and including the first illegal one.
        next:
          type: array
          items:
            $ref: '#/components/schemas/Hint'
          description: |-
            Every legal move from here: least `remaining` first, -1 last, ties by x then y. With
            `movers`, the best moves only.
        legal:
          type: array
          items:
            type: string
          description: With `movers`, every legal move from here.
        path:
          type: array
          items:
            $ref: '#/components/schemas/Square'
          description: With `path`, one best way on from `at`, with both its ends. Absent with `movers`.
        moves:
          type: array
          items:
            type: string
          description: The same route as moves, where squares are names or the mover is a pawn.
        playable:
          type: array
          items:
            $ref: '#/components/schemas/FromTo'
          description: |-
            With `describe`, every move that chess allows the movers now, whatever `captures`, `safety`
            and the goal say. Walls and stars still block. Empty once solved or out of moves.
        puzzle:
          $ref: '#/components/schemas/ReviewPuzzle'
    ReviewPuzzle:
      type: object
      description: As the `puzzle` of `/min-steps`, with the pieces as they stand after the last legal move.
      required:
      - task
      - aim
      - rules
      - query
      - pieces
      properties:
        task:
          type: string
          description: '`aim` and `rules`, joined by spaces. It tells nothing of the solution, and its wording may change.'
        aim:
          type: string
          description: One sentence for a child, with the goal.
        rules:
          type: array
          items:
            type: string
          description: A text for each rule that differs from chess and can matter here.
        query:
          $ref: '#/components/schemas/ReviewRequest'
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/PlacedPiece'
          description: Every piece, sorted by square.
    ReviewRequest:
      type: object
      description: The question of `/min-steps`, and the moves played so far.
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: |-
            Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
            `piece`, the default is that the whole side moves.
        to:
          $ref: '#/components/schemas/Square'
          description: The one target, which a slide may pass over.
        to_any:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: 'In place of `to`: the route may end on any one of these squares.'
          maxItems: 1000
        targets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Square'
          description: In place of `to`, squares that are all to be collected by landing on them.
          maxItems: 1000
        ordered:
          type: boolean
          description: |-
            If `true`, the `targets` must be collected in the order listed. By default any order will do, a
            repeated target counts once, and an uncollected one stops a slide and a pawn's push.
        goal:
          $ref: '#/components/schemas/Goal'
        movers:
          $ref: '#/components/schemas/Movers'
        notation:
          $ref: '#/components/schemas/Notation'
        describe:
          type: boolean
          description: 'Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.'
        played:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: |-
            The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
            be sent back as it came. One text such as `1. Nf3 2. Nxe5` is read too.
          maxItems: 1001
        path:
          type: boolean
          description: Return one shortest route from the current position to the goal.
        piece:
          $ref: '#/components/schemas/Piece'
        fen:
          type: string
          description: |-
            Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            stand in a PGN tag or an address, or be `startpos`.
        color:
          $ref: '#/components/schemas/Color'
        captures:
          $ref: '#/components/schemas/Captures'
        safety:
          $ref: '#/components/schemas/Safety'
        special_moves:
          type: boolean
          description: |-
            By default the movers may castle and capture en passant, as the fields of the `fen` allow.
            `false` turns both moves off.
        max_moves:
          type: integer
          format: int32
          description: The most moves that a route may have. A goal that needs more is unreachable.
          minimum: 0
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    Safety:
      type: string
      description: |-
        What must hold after every move. The last four count legal captures only.

        - `none` (the default)
        - `always`: the piece just moved is not attacked.
        - `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
        - `untouchable`: the enemy can capture nothing at all.
        - `protected`: whatever the enemy captures, its capturer can be recaptured.
        - `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
        - `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.
      enum:
      - none
      - always
      - en_route
      - untouchable
      - protected
      - no_loss
      - no_loss_anywhere
    Sides:
      type: object
      description: The columns and rows of a board.
      properties:
        width:
          type: integer
          minimum: 1
          maximum: 1000000000
          description: The number of columns.
        height:
          type: integer
          minimum: 1
          maximum: 1000000000
          description: The number of rows.
      additionalProperties: false
      required:
      - width
      - height
    Square:
      description: A name such as `a1`, on a board of up to 26 columns, or a pair `[x, y]` of column and row from the bottom left. An answer spells squares as `from` was spelled.
      oneOf:
      - type: string
        pattern: ^[A-Za-z][1-9][0-9]*$
      - type: array
        items:
          type: integer
          minimum: -2147483648
          maximum: 2147483647
        minItems: 2
        maxItems: 2
    Status:
      type: string
      description: |-
        How the attempt stands.

        - `solved`: the goal has been reached.
        - `in_progress`: it can still be.
        - `stuck`: it cannot.
        - `illegal`: a move was against the rules, whatever else holds.
      enum:
      - solved
      - in_progress
      - stuck
      - illegal
    Steps:
      type: object
      description: A piece of your own. Give either `leaper`, or one or both of `leaps` and `rides`.
      properties:
        leaper:
          type:
          - array
          - 'null'
          items:
            type: integer
            minimum: 0
            maximum: 1000
          minItems: 2
          maxItems: 2
          description: '`[a, b]`: it jumps a squares along one axis and b along the other, in all eight directions.'
        leaps:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            minItems: 2
            maxItems: 2
          maxItems: 32
          description: Single jumps, each as `[right, up]`. Their mirror images are not added.
        rides:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: -1000
              maximum: 1000
            minItems: 2
            maxItems: 2
          maxItems: 32
          description: Steps as in `leaps`, which repeat in a line until something is in the way.
      additionalProperties: false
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
          description: If there is a tour, every free square once.
        detail:
          type: string
          description: If there is none, the reason in a sentence.
    TourRequest:
      type: object
      description: A board, and which tour of its free squares is wanted.
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: The start. If left out, the service picks one and answers in pairs.
        closed:
          type: boolean
          description: If `true`, the last square must be a knight's move from the first.
        played:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Move'
          description: The moves made so far, written as for `/review`. The tour starts with them.
          maxItems: 256
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
    Verdict:
      type: string
      description: |-
        The grade of a legal move.

        - `best`: it brought the goal one move nearer.
        - `slow`: it did not, but the goal can still be reached.
        - `dead_end`: the goal cannot be reached after it.
      enum:
      - best
      - slow
      - dead_end
    WalksAnswer:
      type: object
      description: The number of walks.
      required:
      - count
      properties:
        count:
          type: string
          description: In decimal, and exact at any size.
          pattern: ^[0-9]+$
        paths:
          type: array
          items:
            $ref: '#/components/schemas/Path'
          description: With `max_paths`, different walks.
    WalksRequest:
      type: object
      description: A piece on `from`, and how many moves it makes.
      required:
      - moves
      properties:
        from:
          $ref: '#/components/schemas/Square'
          description: Where the piece starts. Needed, unless the `grid` marks it.
        to:
          $ref: '#/components/schemas/Square'
          description: Where the walks end. If left out, anywhere.
        moves:
          type: integer
          format: int32
          description: The exact number of moves.
          maximum: 1000
          minimum: 0
        max_paths:
          type: integer
          format: int32
          description: Return up to this many different walks.
          maximum: 1000
          minimum: 1
        piece:
          $ref: '#/components/schemas/Piece'
        board:
          $ref: '#/components/schemas/Board'
        origin:
          type: integer
          format: int32
          description: Whether pairs count from 0 or, by default, from 1. Names do not change.
          maximum: 1
          minimum: 0
        axes:
          $ref: '#/components/schemas/Axes'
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
            character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            mark `from`, and `E` may mark `to`.
          maxItems: 4096
      additionalProperties: false
  parameters:
    format:
      name: format
      in: query
      required: true
      description: The kind of picture. `Accept` can choose it too.
      schema:
        $ref: '#/components/schemas/PictureFormat'
    solution:
      name: solution
      in: query
      required: false
      description: '`false` draws the puzzle alone, with nothing that tells the route or its length. Not for `/distances`.'
      schema:
        type: boolean
    attacks:
      name: attacks
      in: query
      required: false
      description: '`false` leaves attacked squares without their hatching.'
      schema:
        type: boolean
    orientation:
      name: orientation
      in: query
      required: false
      description: The side at the bottom; by default white.
      schema:
        $ref: '#/components/schemas/Color'
    caption:
      name: caption
      in: query
      required: false
      description: In place of the service's own; empty for none.
      schema:
        type: string
        maxLength: 200
    size:
      name: size
      in: query
      required: false
      description: The width in pixels.
      schema:
        type: integer
        minimum: 64
        maximum: 2048
  responses:
    Error400:
      description: '- `malformed_json`: the body is not JSON.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Bad Request
            status: 400
            detail: the body is not JSON
            code: malformed_json
    Error404:
      description: '- `not_found`: there is no such route.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Not Found
            status: 404
            detail: there is no such route
            code: not_found
    Error405:
      description: '- `method_not_allowed`: the route takes another method, which `Allow` names.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Method Not Allowed
            status: 405
            detail: the route takes another method, which `Allow` names
            code: method_not_allowed
    Error408:
      description: '- `request_timeout`: the body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Request Timeout
            status: 408
            detail: the body came too slowly
            code: request_timeout
    Error413:
      description: '- `body_too_large`: the body is too large.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Payload Too Large
            status: 413
            detail: the body is too large
            code: body_too_large
    Error415:
      description: '- `unsupported_media_type`: the body is compressed.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unsupported Media Type
            status: 415
            detail: the body is compressed
            code: unsupported_media_type
    Error422:
      description: |-
        - `invalid_request`: a field is missing, unknown, repeated, mistyped or in conflict with another.
        - `off_board`: a square is off the board.
        - `invalid_fen`: the FEN cannot be read.
        - `no_such_drill`: no drill fits the request.
        - `limit_exceeded`: the question is past a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unprocessable Entity
            status: 422
            detail: a field is missing, unknown, repeated, mistyped or in conflict with another
            code: invalid_request
    Error500:
      description: '- `internal`: the service has a bug.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Internal Server Error
            status: 500
            detail: the service has a bug
            code: internal
    Error503:
      description: '- `overloaded`: there is no room for the request now.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Service Unavailable
            status: 503
            detail: there is no room for the request now
            code: overloaded
      headers:
        Retry-After:
          description: The seconds to wait before trying again.
          schema:
            type: integer
    Error504:
      description: '- `deadline_exceeded`: the answer took too long, and the work has been stopped.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Gateway Timeout
            status: 504
            detail: the answer took too long, and the work has been stopped
            code: deadline_exceeded
