import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from hantei.service import quotas
from tests.web.client import Seat, done


def seqs(events):
    return [event["seq"] for event in events]


def test_a_stream_gives_the_past_and_then_the_present_as_the_log_does(gm):
    player = gm.join()
    for _ in range(40):
        gm.roll()
    with player.following(after=1) as stream:
        gm.roll("S2d6")
        assert stream.take(42) == player.log()[1:]


def test_dropping_and_resuming_amid_writes_misses_and_doubles_nothing(gm):
    seen = []
    with ThreadPoolExecutor(3) as pool:
        rolls = [pool.submit(gm.roll) for _ in range(119)]
        while len(seen) < 120:
            with gm.following(after=len(seen)) as stream:
                seen += stream.take(min(7, 120 - len(seen)))
    assert seqs(seen) == list(range(1, 121))
    assert sorted((roll.result() for roll in rolls), key=lambda event: event["seq"]) == seen[1:]


def test_rolls_through_two_processes_reach_viewers_on_both_in_order(pair):
    gm = Seat.open(pair[0])
    seats = [gm, gm.join().at(pair[1])]
    with seats[0].following(2) as here, seats[1].following(2) as there, ThreadPoolExecutor(4) as pool:
        list(pool.map(Seat.roll, seats * 20))
        assert seqs(here.take(40)) == seqs(there.take(40)) == list(range(3, 43))


def test_a_stream_ends_when_its_seat_or_table_goes_even_on_another_process(pair):
    gm = Seat.open(pair[0])
    removed, relinked = gm.join().at(pair[1]), gm.join().at(pair[1])
    with removed.following(3) as first, relinked.following(3) as second, gm.at(pair[1]).following(3) as third:
        done(gm.post("/members/3/link"))
        gm.act("remove_member", member=2)
        gm.act("say", text="not for them")
        assert first.rest() == second.rest() == [{"reason": "unseated"}]
        done(gm.send("DELETE", ""))
        assert third.rest()[-1] == {"reason": "deleted"}


def test_a_viewer_ahead_of_the_log_is_told_to_start_again(gm):
    with gm.following(after=99) as stream:
        assert stream.rest() == [{"reason": "rewound"}]


def test_one_stream_too_many_ends_the_oldest(gm):
    with ExitStack() as stack:
        streams = []
        for _ in range(quotas.STREAMS + 1):
            streams.append(stack.enter_context(gm.following()))
            streams[-1].take(1)
        assert streams[0].rest() == [{"reason": "crowded"}]
        gm.roll()
        assert [seqs(stream.take(1)) for stream in streams[1:]] == [[2]] * quotas.STREAMS


def test_a_viewer_who_stops_reading_holds_up_nobody_and_still_gets_everything(server, gm):
    player = gm.join()
    with socket.socket() as slow, gm.following(2) as quick:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        slow.connect(("127.0.0.1", server.port))
        head = f"GET /api/tables/{gm.table}/stream HTTP/1.0\r\nHost: 127.0.0.1\r\n"
        slow.sendall(f"{head}Authorization: Bearer {player.token}\r\n\r\n".encode())
        for seq in range(3, 63):  # over 10 MB, more than the system's buffers take
            gm.roll("10000d255")
            assert seqs(quick.take(1)) == [seq]
        with slow.makefile("rb") as lines:
            ids = (int(line[4:]) for line in lines if line.startswith(b"id: "))
            assert [next(ids) for _ in range(62)] == list(range(1, 63))
