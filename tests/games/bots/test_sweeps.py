from random import Random

from benchmarks.sweeps import FULL, ducker, has_swept, is_strong, medium, played, sweeper
from games.engine.play import deal


def test_playing_high_on_a_strong_hand_stops_paying():
    random = Random(1)
    strong = [dealt for _ in range(400) if is_strong((dealt := deal(FULL, 4, random))[0])][:45]

    def outcome(own, others):
        hands = [played(1 + n % 9, dealt, [own, *[others] * 3]) for n, dealt in enumerate(strong)]
        return sum(map(has_swept, hands)), sum(4 * h.points[0] - sum(h.points) for h in hands)

    (unopposed, _cost), (opposed, cost) = outcome(sweeper, ducker), outcome(sweeper, medium)
    assert 3 * opposed < unopposed
    assert cost > outcome(medium, medium)[1]
