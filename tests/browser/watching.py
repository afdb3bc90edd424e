"""What must hold on every page: no error, no other host, no serious axe finding, no sideways scroll."""

from pathlib import Path
from urllib.parse import urlsplit

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1280, "height": 800}


class Watch:
    def __init__(self):
        self.faults = []

    def over(self, page, url, *, failing):
        def logged(message):
            if message.type == "error" and not (failing and "Failed to load resource" in message.text):
                self.faults.append(f"{message.text} ({message.location['url']})")

        def requested(request):
            if urlsplit(request.url).netloc not in ("", urlsplit(url).netloc):
                self.faults.append(f"asked another host for {request.url}")

        page.on("console", logged)
        page.on("request", requested)
        page.on("pageerror", lambda error: self.faults.append(error.stack))


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = [
        f"{finding['id']}: {node['html']}\n{node['failureSummary']}"
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]
    assert not serious, "\n".join(serious)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
