"""Times the page in Chromium, then loads the server and compares it with the engine alone.

    python -m benchmarks.web PROSE... [--seconds N] [--clients N] [--clicks N]

PROSE is .jsonl with lines of {"text"}, or .txt or .txt.xz with a paragraph a line. No paragraph is sent
twice, so give enough: about 5,000 words for each second. The engine then checks the same texts, which
gives both its batch throughput and the right answers, and takes about as long again.
"""

import argparse
import json
import lzma
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from threading import Lock

import msgspec
import psutil

from benchmarks.corpus import read_cases
from benchmarks.web_harness import connect, launched_browser, wait_until_ready
from corrigo import Checker
from corrigo_web.messages import Report

_PAGE_WORDS = 500
_REQUEST_WORDS = 150
_WARM_UP_PAGES = 2
_BATCH = 64
_MEMORY_SAMPLES = 8

# From the click to the end of the frame that shows the complete answer.
_TIME_A_CLICK = """() => new Promise((resolve) => {
  const status = document.getElementById("status");
  const start = performance.now();
  const finish = () => resolve(performance.now() - start);
  new MutationObserver(() => {
    if (!status.textContent) requestAnimationFrame(() => setTimeout(finish));
  }).observe(status, { childList: true });
  document.getElementById("check").click();
})"""


@dataclass(frozen=True)
class Exchange:
    text: str
    status: int
    body: bytes
    seconds: float


class Prose:
    """Hands out each paragraph once, to any thread."""

    def __init__(self, paths: list[Path]) -> None:
        self._paragraphs = list(dict.fromkeys(text.strip() for path in paths for text in _paragraphs(path)))
        random.Random(0).shuffle(self._paragraphs)
        self._lock = Lock()

    def take(self, words: int) -> str:
        """Exactly this many words."""
        taken = []
        with self._lock:
            while words > 0:
                if not self._paragraphs:
                    sys.exit("the prose ran out: give more files, or fewer --seconds")
                paragraph = self._paragraphs.pop().split()[:words]
                taken.append(" ".join(paragraph))
                words -= len(paragraph)
        return "\n\n".join(taken) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prose", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=120, help="how long the load lasts")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--clicks", type=int, default=9, help="how many pages are timed")
    args = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the server.
    prose = Prose(args.prose)
    pages = [prose.take(_PAGE_WORDS) for _ in range(_WARM_UP_PAGES + args.clicks)]
    with subprocess.Popen(
        [sys.executable, "-m", "corrigo_web", "--port", "0"], stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().decode().split() if "://" in word)
            wait_until_ready(url, server)
            print("| Figure | Value |\n|---|---|")
            _time_clicks(url, pages)
            exchanges, seconds, cpu = _load(
                url, psutil.Process(server.pid), prose, args.clients, args.seconds
            )
        finally:
            server.terminate()
    _compare(exchanges, seconds, cpu, warm_up=pages)


def _paragraphs(path: Path) -> Iterator[str]:
    if path.suffix == ".jsonl":
        yield from (case["text"] for case in read_cases(path))
        return
    with (
        lzma.open(path, "rt", encoding="utf-8")
        if path.suffix == ".xz"
        else path.open(encoding="utf-8") as lines
    ):
        yield from lines


def _time_clicks(url: str, texts: list[str]) -> None:
    waits, underlines = [], 0
    with launched_browser() as browser:
        for text in texts:
            with browser.new_page() as page:
                page.goto(url, wait_until="networkidle")
                page.fill("#text", text)
                waits.append(page.evaluate(_TIME_A_CLICK))
                underlines += page.locator("mark").count()
                if warning := page.text_content("#notice"):
                    sys.exit(warning)
    waits = waits[_WARM_UP_PAGES:]
    _row(
        f"Click to underlines, {_PAGE_WORDS} words",
        f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms",
    )
    _row("Underlines on a page", f"{underlines / len(texts):.1f}")


def _load(
    url: str, server: psutil.Process, prose: Prose, clients: int, seconds: float
) -> tuple[list[Exchange], float, float]:
    """Every exchange, the time that they took, and the server's CPU time."""
    start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    memory = [server.memory_info().rss]
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(_client, url, prose, start + seconds) for _ in range(clients)]
        for _ in range(_MEMORY_SAMPLES):
            wait(running, seconds / _MEMORY_SAMPLES)
            memory.append(server.memory_info().rss)
    _row("Server's memory through the run, MB", ", ".join(f"{rss / 1e6:.0f}" for rss in memory))
    exchanges = [exchange for client in running for exchange in client.result()]
    return exchanges, time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu


def _client(url: str, prose: Prose, deadline: float) -> list[Exchange]:
    connection, exchanges = connect(url), []
    while (start := time.perf_counter()) < deadline:
        text = prose.take(_REQUEST_WORDS)
        connection.request(
            "POST", "/api/check", json.dumps({"text": text}), {"Content-Type": "application/json"}
        )
        reply = connection.getresponse()
        exchanges.append(Exchange(text, reply.status, reply.read(), time.perf_counter() - start))
        if reply.status != 200:
            time.sleep(int(reply.headers.get("Retry-After", 1)))
    connection.close()
    return exchanges


def _compare(exchanges: list[Exchange], seconds: float, cpu: float, warm_up: list[str]) -> None:
    served = [exchange for exchange in exchanges if exchange.status == 200]
    checker = Checker()
    checker.check_all(warm_up)
    texts, expected = (exchange.text for exchange in served), []
    start, engine_cpu = time.perf_counter(), time.process_time()
    while batch := list(islice(texts, _BATCH)):
        expected += checker.check_all(batch)
    engine_seconds, engine_cpu = time.perf_counter() - start, time.process_time() - engine_cpu
    answers = (msgspec.json.decode(exchange.body, type=Report).findings for exchange in served)
    wrong = sum(answer != findings for answer, findings in zip(answers, expected, strict=True))
    statuses = Counter(exchange.status for exchange in exchanges)
    words, waits = len(served) * _REQUEST_WORDS, [exchange.seconds for exchange in served]
    _row("Answers by status", ", ".join(f"{status}: {count:,}" for status, count in statuses.items()))
    _row("Answers unlike the engine's", f"{wrong} ({sum(map(len, expected)):,} findings compared)")
    _row(
        f"Wait for {_REQUEST_WORDS} words",
        f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s",
    )
    _row("Words a second", f"server {words / seconds:,.0f}, engine {words / engine_seconds:,.0f}")
    _row(
        "Server's throughput against the engine's",
        f"{engine_seconds / seconds:.0%}; by CPU time {engine_cpu / cpu:.0%}",
    )
    if wrong or statuses.keys() - {200, 503}:
        sys.exit("some answers were wrong")


def _row(figure: str, value: str) -> None:
    print(f"| {figure} | {value} |", flush=True)


if __name__ == "__main__":
    main()
