"""Times the page in Chromium, then loads the server and compares it with the engine alone.

    python -m benchmarks.web CORPUS... [--seconds N] [--clients N] [--clicks N]

No sentence is sent twice, so give enough: about 5,000 words for each second. The engine then checks the same
texts, which gives both its batch throughput and the right answers, and takes about as long again.
"""

import argparse
import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from threading import Lock

import msgspec

from benchmarks.meter import cpu_seconds, megabytes
from benchmarks.texts import CORPORA_HELP, PAGE_WORDS, Prose, words_in, written
from benchmarks.web_harness import connect, launched_browser, launched_server, post_check
from corrigo import Checker
from corrigo_web.messages import Report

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS", help=CORPORA_HELP)
    parser.add_argument("--seconds", type=float, default=120, help="how long the load lasts")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--clicks", type=int, default=9, help="how many pages are timed")
    args = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the server.
    prose = Prose(args.corpora)
    pieces = islice(prose.pieces(PAGE_WORDS), _WARM_UP_PAGES + args.clicks)
    pages = [written(paragraphs, "text") for paragraphs in pieces]
    requests, lock = prose.pieces(_REQUEST_WORDS, start=words_in(pages)), Lock()

    def next_text() -> str:
        with lock:
            return written(next(requests), "text")

    with launched_server() as url:
        print("| Figure | Value |\n|---|---|")
        _time_clicks(url, pages)
        exchanges, seconds, cpu = _load(url, next_text, args.clients, args.seconds)
    _compare(exchanges, seconds, cpu, warm_up=pages)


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
        f"Click to underlines, {PAGE_WORDS} words",
        f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms",
    )
    _row("Underlines on a page", f"{underlines / len(texts):.1f}")


def _load(
    url: str, next_text: Callable[[], str], clients: int, seconds: float
) -> tuple[list[Exchange], float, float]:
    """Every exchange, the time that they took, and the server's CPU time."""
    start, cpu = time.perf_counter(), cpu_seconds()
    memory = [megabytes()]
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(_client, url, next_text, start + seconds) for _ in range(clients)]
        for _ in range(_MEMORY_SAMPLES):
            wait(running, seconds / _MEMORY_SAMPLES)
            memory.append(megabytes())
    _row("Server's memory through the run, MB", ", ".join(f"{size:.0f}" for size in memory))
    exchanges = [exchange for client in running for exchange in client.result()]
    return exchanges, time.perf_counter() - start, cpu_seconds() - cpu


def _client(url: str, next_text: Callable[[], str], deadline: float) -> list[Exchange]:
    connection, exchanges = connect(url), []
    while (start := time.perf_counter()) < deadline:
        reply = post_check(connection, text=(text := next_text()))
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
    words, waits = words_in([exchange.text for exchange in served]), [exchange.seconds for exchange in served]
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
