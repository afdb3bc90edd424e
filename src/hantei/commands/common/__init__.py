"""BCDice's common commands, which every game has. `read` turns a line into a request.

Loaded only where needed: `help`, `pattern`, `pasted` (dice rolled elsewhere) and `random_table`.
"""

from hantei.commands.common.line import asks_for_secrecy, read, starts_like_common
from hantei.commands.common.parser import arithmetic

__all__ = ["arithmetic", "asks_for_secrecy", "read", "starts_like_common"]
