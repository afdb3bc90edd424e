"""Commands in BCDice's grammar, and slips of the hand made from them."""

from random import Random


class Commands(Random):
    def one(self, *choices):
        return self.choice(choices)

    def maybe(self, text, chance=0.5):
        return text if self.random() < chance else ""

    def constant(self, depth=2):
        if depth == 0 or self.random() < 0.6:
            return self.maybe(self.one("-", "+", "--", "0"), 0.12) + str(self.randint(0, 9))
        return self.joined(lambda: self.constant(depth - 1))

    def joined(self, part):
        sign = self.one(*"++--*/")
        right = f"({part()})" if self.random() < 0.3 else part()
        if sign == "/":
            right = self.one(right, "2", "-3", "4")
        return part() + sign + right + (self.maybe(self.one(*"UCRF")) if sign == "/" else "")

    def size(self, *usual):
        return f"({self.constant(1)})" if self.random() < 0.1 else str(self.one(*usual))

    def handful(self, letters):
        return self.size(1, 1, 2, 3, 4, 7) + letters + self.size(2, 4, 6, 6, 10, 20, 21, 66)

    def pool(self):
        dice = self.one(self.handful("D"), self.handful("D"), self.size(1, 3) + "D", "D" + self.size(6, 100))
        keep = self.one("KH", "KL", "DH", "DL") + self.maybe(self.size(0, 1, 2, 9))
        return dice + self.maybe(self.one(keep, keep, "MAX", "MIN"), 0.3)

    def expression(self, depth=2):
        if depth == 0 or self.random() < 0.35:
            return self.maybe(self.one("-", "+", "--"), 0.15) + self.one(
                self.pool(), self.pool(), self.constant(0)
            )
        return self.one("{}", "{}", "({})", "-({})").format(self.joined(lambda: self.expression(depth - 1)))

    def relation(self):
        return self.one(">=", ">=", "<=", ">", "<", "=", "==", "<>", "!=", "=>", "=<")

    def comparison(self):
        return self.maybe(self.relation() + self.constant(1), 0.7)

    def handfuls(self, letter):
        return "+".join(self.handful(letter) for _ in range(self.one(1, 1, 2, 3)))

    def rolling_on(self, letter, threshold, modifier=""):
        middle = modifier + self.comparison()
        return self.handfuls(letter) + self.one(middle, f"[{threshold}]{middle}", f"{middle}@{threshold}")

    def pick(self):
        words = ("a", "b b", "ラーメン", "1", "x.y", "Ａ", "", " c", "A-F", "3-12", "9-2", "1-200")
        items = [self.choice(words) for _ in range(self.randint(1, 4))]
        listed = self.one(
            f"[{','.join(items)}]", f"({','.join(items)})", " " + " ".join(" ".join(items).split())
        )
        return "choice" + self.maybe(str(self.randint(0, 3))) + listed

    def command(self):
        threshold = str(self.randint(1, 7))
        return self.one(
            lambda: self.expression() + self.comparison(),
            lambda: self.expression(1) + self.maybe(self.relation() + "?"),
            lambda: self.handfuls("B") + self.comparison(),
            lambda: self.rolling_on("R", self.maybe(self.relation()) + threshold),
            lambda: self.rolling_on("U", threshold, self.maybe(self.one(*"+-") + self.constant(1))),
            lambda: self.handful(self.one("TY", "TZ")),
            lambda: "C" + self.one("{}", "({})").format(self.constant(3)),
            lambda: "D66" + self.maybe(self.one(*"ANSD")),
            self.pick,
        )()

    def line(self):
        command = self.command()
        if self.random() < 0.1 and not command.startswith("choice"):
            at = self.randrange(len(command))
            command = command[:at] + self.maybe(self.choice("D+()[]?@KX")) + command[at + 1 :]
        repeat = self.one("x", "rep", "repeat") + str(self.one(1, 2, 3, 0, 101)) + " " + self.maybe("S", 0.2)
        text = self.maybe("S", 0.2) + self.maybe(repeat, 0.1) + command + self.maybe(" 攻撃 1d4", 0.2)
        text = text.strip()
        return self.one(text, text.lower(), text.upper())
