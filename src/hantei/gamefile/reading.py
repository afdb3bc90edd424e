"""A game file as users save it, to a document."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path

from hantei import limits
from hantei.errors import GameError, HanteiError
from hantei.gamefile.merging import Document, extend
from hantei.gamefile.mistakes import at
from hantei.gamefile.not_toml import not_toml
from hantei.words import Words

_AS_PASTED = str.maketrans("\r\u00a0", "\n ")
# tomllib takes quadratic time and memory on a key of very many parts.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){12}""", re.ASCII
)
_ENDLESS_NUMBER = re.compile(r"\b0[xob][0-9A-Fa-f_]{200}")  # Python would refuse to print it


def read_file(path: Path, limit: limits.Limit, refusal: type[HanteiError]) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit.most + 1)
    except OSError as error:
        reason = "ファイルがありません" if isinstance(error, FileNotFoundError) else error.strerror
        raise refusal(
            Words(f"Cannot read {path}: {error.strerror}.", f"{path} を読めません（{reason}）。")
        ) from None
    except ValueError:  # a NUL, or half of a character
        raise refusal(
            Words("This cannot be a file's name.", "ファイル名に使えない文字があります。")
        ) from None
    limit.check(len(data))
    return data


def decode(data: bytes, refusal: type[HanteiError]) -> str:
    """Text saved as UTF-8, UTF-16 or, as Japanese Windows does, CP932."""
    from charset_normalizer import from_bytes

    # The default threshold gives up on full-width letters in CP932.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    if best is None:
        raise refusal(
            Words(
                "The file is not text in UTF-8, UTF-16 or Shift_JIS.",
                "ファイルが UTF-8、UTF-16、Shift_JIS のどの文字コードでもありません。",
            )
        )
    return str(best)


def read_document(source: str | bytes, base: Callable[[str], Document]) -> Document:
    """`base` gives the document of the game that this one extends."""
    limits.GAME_FILE.check(len(source if isinstance(source, bytes) else source.encode(errors="replace")))
    text = decode(source, GameError) if isinstance(source, bytes) else source.removeprefix("\ufeff")
    document = _parse(text.replace("\r\n", "\n").translate(_AS_PASTED))
    if not isinstance(extends := document.get("extends"), str):
        return document
    with at("extends"):
        return extend(base(extends), document)


def _parse(text: str) -> Document:
    try:
        text.encode()
        if _ENDLESS_KEY.search(text) or _ENDLESS_NUMBER.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise not_toml(text, str(error)) from None
    except (RecursionError, ValueError):
        raise GameError(
            Words(
                "The file is nested too deeply, or holds a huge number or a broken character.",
                "入れ子が深すぎるか、大きすぎる数や壊れた文字が含まれています。",
            )
        ) from None
