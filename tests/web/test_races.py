"""Requests at the same moment through two processes, on each database."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.client import Seat, done

ROUNDS = 8


def race(*requests):
    start = threading.Barrier(len(requests))

    def run(request):
        start.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))


def winners(responses):
    assert {response.status_code for response in responses} <= {200, 404, 409}
    return sum(response.status_code == 200 for response in responses)


@pytest.fixture
def seats(pair):
    """The GM, and one player on each of two processes."""
    gm = Seat.open(pair[0])
    player = gm.join()
    return gm, player, player.at(pair[1])


def test_the_last_charge_is_spent_once(seats):
    gm, here, there = seats
    charge = {"character": here.act("save_character", sheet={"name": "葵"})["seq"], "name": "charge"}
    for _ in range(ROUNDS):
        gm.act("change_counter", to=1, **charge)
        spends = [
            lambda seat=seat: seat.attempt("change_counter", by=-1, **charge) for seat in [here, there] * 2
        ]
        assert winners(race(*spends)) == 1
        counters = there.state()["counters"][0]["counters"]
        assert {counter["name"]: counter["value"] for counter in counters}["charge"] == 0


def test_a_check_is_rolled_or_withdrawn_but_not_both(seats):
    gm, here, there = seats
    for _ in range(ROUNDS):
        card = here.act("propose", text="跳ぶ")["seq"]
        last = gm.act("set_conditions", card=card, conditions={"sides": [{"inputs": {"ability": 3}}]})["seq"]
        roll, withdraw = race(
            lambda card=card: here.attempt("roll_card", card=card),
            lambda card=card: there.attempt("withdraw", card=card),
        )
        assert winners([roll, withdraw]) == 1
        kinds = [event["kind"] for event in gm.log()[last:]]
        assert ("roll" in kinds, "withdrawn" in kinds) == (roll.is_success, withdraw.is_success)


def test_one_request_through_two_processes_rolls_once(seats):
    gm, here, there = seats
    for key in map(str, range(ROUNDS)):
        answers = race(*(lambda seat=seat, key=key: seat.roll("20d100", key) for seat in [here, there] * 2))
        assert answers == [answers[0]] * 4
    assert len(gm.log()) == 2 + ROUNDS


def test_people_who_join_together_get_a_seat_each(seats, pair):
    gm = seats[0]
    players = race(*(gm.at(server).join for server in pair * 3))
    assert len({player.id for player in players}) == 6
    assert len(done(gm.get())["members"]) == 8
