"""Rates and quotas, all far above real play. Each process counts its own rates."""

import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass

from hantei.limits import Limit
from hantei.service.errors import TooFast
from hantei.words import Words

TABLES = Limit(10_000, Words("the number of tables on this server", "このサーバーの卓の数"))
EVENTS = Limit(250_000, Words("the number of entries in a table's log", "1卓のログの件数"))
TABLE_SIZE = Limit(256 << 20, Words("the size of a table's log and rules in bytes", "1卓のデータのバイト数"))
ARCHIVE = Limit(300 << 20, Words("the size of an archive in bytes", "アーカイブのバイト数"))
STREAMS = Limit(16, Words("the number of pages that one seat has open", "1つの席で同時に開けるページの数"))


@dataclass(frozen=True, slots=True)
class Rate:
    """`burst` at once, and then `per_second`."""

    per_second: float
    burst: int
    what: Words


REQUESTS = Rate(1_000, 10_000, Words("requests from one client", "同じ接続元からのリクエスト"))
CALCULATIONS = Rate(
    10, 300, Words("calculations and uploads from one client", "同じ接続元からの計算や読み込み")
)
NEW_TABLES = Rate(1, 500, Words("new tables from one client", "同じ接続元からの卓の作成"))
TABLE_ACTIONS = Rate(200, 5_000, Words("actions at one table", "1卓での操作"))
SEAT_ACTIONS = Rate(100, 3_000, Words("actions from one seat", "1つの席からの操作"))


class Meter:
    """Counts uses against rates. It remembers the latest users only, so its memory is bounded."""

    def __init__(self, remembered: int = 50_000) -> None:
        self._remembered = remembered
        self._clear_at: OrderedDict[tuple[Rate, Hashable], float] = OrderedDict()

    def count(self, rate: Rate, who: Hashable) -> None:
        now = time.monotonic()
        clear_at = max(now, self._clear_at.get((rate, who), now)) + 1 / rate.per_second
        if (clear_at - now) * rate.per_second > rate.burst + 0.001:
            raise TooFast(
                Words(
                    f"Too many {rate.what.en}: the limit is {rate.per_second:g} a second. Wait a moment.",
                    f"{rate.what.ja}が多すぎます（上限は毎秒{rate.per_second:g}回）。少し待ってください。",
                )
            )
        self._clear_at[rate, who] = clear_at
        self._clear_at.move_to_end((rate, who))
        if len(self._clear_at) > self._remembered:
            self._clear_at.popitem(last=False)
