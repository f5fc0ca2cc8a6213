"""A trainer's round trip, with the package that openapi-python-client makes from the spec."""

import sys

from knight_steps_client import Client, models
from knight_steps_client.api.pictures import draw_min_steps
from knight_steps_client.api.routes import min_steps
from knight_steps_client.api.training import drills, review
from knight_steps_client.types import File


def main(client: Client) -> None:
    # Set a drill. Its `query` is all that needs keeping.
    drilled = drills.sync(client=client, body=models.DrillsRequest(distance=3, seed=7))
    assert isinstance(drilled, models.DrillsAnswer)
    query = drilled.drills[0].query

    # Review a move. No knight moves onto its own square, so the second is illegal.
    attempt = models.ReviewRequest.from_dict(query.to_dict())
    hints = review.sync(client=client, body=attempt)
    assert isinstance(hints, models.ReviewAnswer)
    attempt.played = [hints.next_[0].to, hints.next_[0].to]
    graded = review.sync(client=client, body=attempt)
    assert isinstance(graded, models.ReviewAnswer)
    good, bad = graded.played
    assert isinstance(good, models.GradedLegal) and good.verdict == models.Verdict.BEST
    assert isinstance(bad, models.GradedIllegal)
    assert bad.fault == models.Fault.NOT_A_MOVE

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
