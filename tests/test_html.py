"""The page that `flags --html` writes."""

import os
import re
import shutil
import subprocess
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest

from ascend_lint.cli import main

RELAY = """\
constexpr uint16_t READY = 2, DONE = 3;
__global__ __mix__(1, 2) void relay(uint32_t tiles)
{
    for (uint32_t t = 0; t < tiles; ++t) {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<2, PIPE_FIX>(READY);  // </pre><script>alert(1)</script><img src=x>
            CrossCoreWaitFlag<2, PIPE_FIX>(DONE);
        } else {
            CrossCoreWaitFlag<2, PIPE_V>(READY);
            CrossCoreSetFlag<2, PIPE_V>(DONE);
        }
    }
}
"""
BROKEN = RELAY.replace("CrossCoreWaitFlag<2, PIPE_V>", "CrossCoreWaitFlag<4, PIPE_V>")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.elements = text, []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def of_class(self, *names):
        return [each for _, each in self.elements if set(names) <= set(each.get("class", "").split())]


@pytest.fixture
def draw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def page_of(code, name="relay.asc"):
        Path(name).write_text(code)
        assert main(["flags", name, "--platform", "950", "--no-cache", "-j1", "--html", "page.html"]) == 0
        return Page(Path("page.html").read_text("utf-8"))

    return page_of


def test_each_core_has_a_lane_with_its_loop_and_calls(draw):
    page = draw(RELAY)
    counts = [len(page.of_class(each)) for each in ("lane", "loop", "set", "wait", "arrow", "faulty")]
    assert counts == [3, 3, 3, 3, 4, 0]


def test_arrows_lead_down_from_sets_to_waits(draw):
    page = draw(RELAY)
    sets, waits = ({each["data-call"] for each in page.of_class(verb)} for verb in ("set", "wait"))
    assert {each["data-from"] for each in page.of_class("arrow")} == sets
    assert {each["data-to"] for each in page.of_class("arrow")} == waits
    assert not page.of_class("later")


def test_the_arrow_that_was_meant_is_red(draw):
    page = draw(BROKEN)
    stranded = {each["data-call"] for each in page.of_class("wait", "faulty")}
    assert len(stranded) == 2
    assert {each["data-to"] for each in page.of_class("arrow", "faulty")} == stranded
    assert "mode-mismatch" in page.text


def test_a_deadlock_is_drawn(draw):
    lines = RELAY.split("\n")
    lines[5], lines[6] = lines[6], lines[5]
    page = draw("\n".join(lines))
    assert "error[deadlock]" in page.text
    assert page.of_class("arrow", "faulty") and page.of_class("arrow", "later")


def test_source_text_stays_text_and_nothing_is_loaded(draw):
    page = draw(RELAY, name='<img src="x">.asc')
    tags = [tag for tag, _ in page.elements]
    assert tags.count("script") == 1 and "img" not in tags
    assert not any({"src", "href"} & each.keys() for _, each in page.elements)
    assert "<script>alert(1)</script>" in unescape(page.text)


def test_a_file_without_flags_says_so(draw):
    assert "No kernel here uses a flag" in draw("__global__ __aicore__ void idle() {}").text


def test_a_page_with_nowhere_to_go_is_a_usage_error(tmp_path, capsys):
    assert main(["flags", str(tmp_path), "--html", str(tmp_path / "absent" / "page.html")]) == 2
    assert "there is no folder" in capsys.readouterr().err


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_in_a_browser_pointing_at_a_call_shows_its_source(draw, tmp_path):
    draw(BROKEN)
    # The page runs no script but its own, so the pointer is moved from a page around it.
    Path("driver.html").write_text("""<iframe src="page.html" width="1100" height="700" onload="
        const page = this.contentDocument, style = each => this.contentWindow.getComputedStyle(each);
        const shown = () => [...page.querySelectorAll('.source')].filter(e => style(e).display != 'none');
        const before = shown().length;
        page.querySelector('.wait.faulty rect').dispatchEvent(new MouseEvent('mouseover', {bubbles: true}));
        document.title = [before, shown().length, shown()[0].querySelector('mark').textContent.trim(),
            style(page.querySelector('.arrow.faulty.lit')).stroke].join('|');"></iframe>""")
    command = [
        CHROMIUM, "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--allow-file-access-from-files",
        f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", (tmp_path / "driver.html").as_uri(),
    ]  # fmt: skip
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    before, after, line, colour = unescape(re.search(r"<title>(.*)</title>", output)[1]).split("|")
    assert (before, after, colour) == ("0", "1", "rgb(209, 36, 47)")
    assert line.split(None, 1) == ["9", "CrossCoreWaitFlag<4, PIPE_V>(READY);"]
