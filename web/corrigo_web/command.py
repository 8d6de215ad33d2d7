"""The `corrigo-web` command."""

import argparse
import logging
import os
import socket
import sys
from collections.abc import Sequence
from ipaddress import ip_address

import waitress

from corrigo import Checker
from corrigo_web.app import create_app
from corrigo_web.options import Options

_SPARE_THREADS = 8  # They serve the page, and the 503s, while the queue is full.
_IDLE_CONNECTIONS = 200


def main(arguments: Sequence[str] | None = None) -> int:
    # The checker has its own threads, and numpy's would spin beside them. It is not imported yet.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(format="corrigo-web: %(message)s")
    # It warns whenever a request waits for a thread, even for an instant.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    args = _parser().parse_args(arguments)
    ipv6 = ":" in args.host
    try:
        listener = socket.create_server(
            (args.host, args.port), family=socket.AF_INET6 if ipv6 else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        print(f"corrigo-web: cannot listen on {args.host}, port {args.port}: {error}", file=sys.stderr)
        return 2
    address, port = listener.getsockname()[:2]
    options = Options(
        max_characters=args.max_characters,
        queue=args.queue,
        completion=args.completion,
        origins=tuple(args.allow_origin),
        hosts=tuple(args.allow_host or ([] if ip_address(address).is_loopback else ["*"])),
    )
    # Enough to recheck the longest text as it is edited. Most other sentences never come again.
    app = create_app(Checker(cached_sentences=options.max_characters // 80), options)
    print(f"Corrigo is at http://{f'[{address}]' if ipv6 else address}:{port}/ (Ctrl+C stops it)", flush=True)
    waitress.serve(
        app,
        sockets=[listener],
        ident="Corrigo",
        threads=options.queue + _SPARE_THREADS,
        connection_limit=options.queue + _IDLE_CONNECTIONS,
        # Reading on while a request runs is how waitress notices that its client has left.
        channel_request_lookahead=1,
        # Above the app's own limit, whose answer says more.
        max_request_body_size=2 * options.max_bytes,
        # By default, large bodies pass through temporary files, and text must not reach the disk.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
    )
    return 0


def _parser() -> argparse.ArgumentParser:
    defaults = Options()
    parser = argparse.ArgumentParser(prog="corrigo-web", description="Serve Corrigo's page and HTTP APIs.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=8081, help="0 picks a free one (default: %(default)s)")
    add(
        "--allow-origin",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="let another site or a browser add-on call the APIs; repeatable, and * is a wildcard",
    )
    add(
        "--allow-host",
        action="append",
        metavar="NAME",
        help="answer to this host name, as behind a proxy; repeatable, and * is a wildcard",
    )
    add(
        "--max-characters",
        type=positive,
        default=defaults.max_characters,
        metavar="N",
        help="refuse longer texts with 413 (default: %(default)s)",
    )
    add(
        "--queue",
        type=positive,
        default=defaults.queue,
        metavar="N",
        help="work on this many requests at once, and refuse more with 503 (default: %(default)s)",
    )
    add(
        "--no-completion",
        dest="completion",
        action="store_false",
        help="offer no word completion, and never load its model",
    )
    return parser


def positive(value: str) -> int:
    if int(value) < 1:
        raise ValueError(value)
    return int(value)
