"""Two tables that differ only in their secrets send a player the same bytes, apart from ids and times."""

import re

from tests.web.client import Seat, done, http


def everything_sent(server, *, modifier, target, reason, secret_roll, npc_life):
    def keep(response):
        headers = [pair for pair in response.headers.raw if pair[0] not in (b"date", b"content-length")]
        sent.append(b"%d %a %b" % (response.status_code, headers, response.content))

    def look():
        for path in ("", "/log", "/game", f"/cards/{card}/odds", f"/characters/{npc}/ccfolia", "/archive"):
            keep(player.get(path))
        for form in ("text", "json", "html"):
            keep(player.get("/export", format=form))
        for value in ("total", "grade", "success", "hint"):
            keep(player.get(f"/cards/{card}/odds", of=value))
        keep(player.attempt("reveal", seq=secret))

    sent = []
    gm = Seat.open(server, "dq")
    player = gm.join()
    stream = http.send(player.build("GET", "/stream"), stream=True)
    gm.act("configure", entered_dice=True)
    secret = gm.roll(secret_roll)["seq"]
    npc = gm.act("save_character", sheet={"name": reason})["seq"]
    gm.act("save_counter", character=npc, name="HP", value=npc_life)
    side = {
        "member": 2,
        "inputs": {"ability": 10, "target": target},
        "modifiers": [{"input": "modifier", "amount": modifier, "reason": reason}],
    }
    card = gm.act("order", conditions={"procedure": "hidden", "sides": [side]})["seq"]
    look()
    gm.act("send_hint", card=card, text="なんとかなりそう")
    look()
    keep(player.attempt("roll_card", card=card, dice=[3, 4]))
    look()
    last = gm.act("narrate", card=card, text="静かだ")["seq"]
    look()
    for line in stream.iter_lines():
        sent += [line.encode()] if line.startswith(("id", "data")) else []
        if line.startswith(f'data: {{"seq":{last},'):
            break
    stream.close()
    known = done(gm.get("/log"))
    return [re.sub(rb"\d{4}-\d\d-\d\d[T ][\d:.]+", b"TIME", part) for part in sent], known


def test_a_player_cannot_tell_two_tables_apart(server):
    one, known = everything_sent(
        server, modifier=3, target="C", reason="追い風", secret_roll="S1d6", npc_life=5
    )
    other, _ = everything_sent(
        server, modifier=-1, target="A", reason="罠", secret_roll="S30d100+7", npc_life=900
    )
    assert one == other
    assert "追い風" in str(known)
    assert "なんとかなりそう".encode() in b"".join(one)
