"""Who may call the server, and what browsers may do with its answers.

Any site that the writer visits can make their browser send requests to a server on loopback: straight
from a form or a script, or under the site's own name once that is rebound to 127.0.0.1.
"""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

from corrigo_web.options import Options

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_CORS_HEADERS = {
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Expose-Headers": "Retry-After",
    "Access-Control-Max-Age": "600",
}


def guard(app: Flask, options: Options) -> None:
    @app.before_request
    def refuse_strangers() -> None:
        # Browsers always send Host; some health checks do not.
        name = (urlsplit(f"//{request.host}").hostname or "") if "Host" in request.headers else "localhost"
        if not (_is_address(name) or _matches(name, ("localhost", "*.localhost", *options.hosts))):
            raise Forbidden(f"this server does not answer to the name {name!r}: see --allow-host")
        # Only the APIs have blueprints. Anyone may link to the page.
        if request.blueprint and _is_cross_origin() and not _matches(request.origin, options.origins):
            raise Forbidden(
                f"requests from {request.origin or 'other sites'} are refused: see --allow-origin"
            )

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        response.vary.add("Origin")
        if _matches(request.origin, options.origins):
            response.headers.update(_CORS_HEADERS)
            response.access_control_allow_origin = request.origin
        return response


def _is_cross_origin() -> bool:
    site = request.headers.get("Sec-Fetch-Site")
    if site == "same-origin":  # The browser's word holds even behind a proxy that rewrites Host.
        return False
    if request.origin:
        return request.origin.partition("://")[2] != request.host
    return site in ("cross-site", "same-site")  # Links and images send no Origin.


def _is_address(name: str) -> bool:
    """An address cannot be rebound, and it is what load balancers' health checks send."""
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _matches(value: str | None, patterns: Iterable[str]) -> bool:
    return bool(value) and any(fnmatchcase(str(value), pattern.lower().rstrip("/")) for pattern in patterns)
