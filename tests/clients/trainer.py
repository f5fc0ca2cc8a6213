"""A whole lesson with no chess logic, with the package that openapi-python-client makes from the spec."""

import sys
from collections.abc import Sequence

from knight_steps_client import Client, models
from knight_steps_client.api.pictures import draw_min_steps
from knight_steps_client.api.routes import min_steps
from knight_steps_client.api.training import drills, review
from knight_steps_client.types import File


def main(client: Client) -> None:
    # Set a drill, and show its task. Its `query` is all that needs keeping.
    wanted = models.DrillsRequest(
        goal=models.Goal.FORK,
        random_enemies="kqrpp",
        safety=models.Safety.ALWAYS,
        distance=3,
        seed=7,
    )
    drilled = drills.sync(client=client, body=wanted)
    assert isinstance(drilled, models.DrillsAnswer)
    query = drilled.drills[0].query
    print(drilled.drills[0].task)

    def reviewed(played: Sequence[object]) -> models.ReviewAnswer:
        fields = {**query.to_dict(), "played": played, "describe": True}
        answer = review.sync(client=client, body=models.ReviewRequest.from_dict(fields))
        assert isinstance(answer, models.ReviewAnswer)
        return answer

    # Offer the playable moves. The pupil picks one that the puzzle does not allow, and
    # is told why.
    now = reviewed([])
    assert now.playable
    allowed = [hint.to for hint in now.next_]
    careless = next(move for move in now.playable if move.to not in allowed)
    [mistake] = reviewed([careless.to_dict()]).played
    assert isinstance(mistake, models.GradedIllegal) and mistake.reply
    print(mistake.message)

    # The pupil follows the hints, and is graded.
    played: list[object] = []
    while now.status == models.Status.IN_PROGRESS:
        played.append(now.next_[0].move)
        now = reviewed(played)
    assert (now.status, now.extra, len(played)) == (models.Status.SOLVED, 0, 3)

    # Draw it.
    png = models.PictureFormat.PNG
    picture = draw_min_steps.sync(client=client, body=query, format_=png)
    assert isinstance(picture, File) and picture.payload.read(4) == b"\x89PNG"

    # Read an error.
    wrong = models.MinStepsRequest(from_="a1", to="z9")
    problem = min_steps.sync(client=client, body=wrong)
    assert isinstance(problem, models.Problem)
    assert (problem.code, problem.pointer) == (models.Code.OFF_BOARD, "/to")


if __name__ == "__main__":
    main(Client(base_url=sys.argv[1]))
