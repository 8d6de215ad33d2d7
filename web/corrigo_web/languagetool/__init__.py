"""LanguageTool's HTTP API, so that its editor plugins and add-ons can use Corrigo."""

from urllib.parse import parse_qsl

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import BadRequest

from corrigo_web.languagetool import parameters
from corrigo_web.languagetool.annotation import AnnotatedText
from corrigo_web.languagetool.names import LANGUAGES
from corrigo_web.languagetool.reply import SOFTWARE, reply
from corrigo_web.service import Service

PREFIX = "/v2"

_MOST_PARAMETERS = 100


def routes(service: Service) -> Blueprint:
    api = Blueprint("languagetool", __name__)

    @api.route("/check", methods=["GET", "POST"])
    def check() -> Response:
        asked = _decode(service.body()) | _decode(request.query_string)
        language = parameters.language(asked)
        settings = parameters.settings(asked, language, service.rules.values())
        pieces = parameters.pieces(asked)
        service.limit(sum(max(len(piece.source), len(piece.prose)) for piece in pieces))
        text = AnnotatedText(pieces)
        # Add-ons ask for each mode and join the answers, so one of the two gets everything.
        checked = service.check("" if asked.get("mode") == "textLevelOnly" else text.prose, "text", settings)
        return jsonify(reply(text, checked.findings(), checked.sentence_spans(), language, service.rules))

    @api.get("/languages")
    def languages() -> Response:
        return jsonify([{"name": each.name, "code": "en", "longCode": each.code} for each in LANGUAGES])

    @api.get("/info")
    def info() -> Response:
        return jsonify(software=SOFTWARE)

    @api.get("/maxtextlength")
    def max_text_length() -> Response:
        return Response(str(service.options.max_characters), mimetype="text/plain")

    @api.get("/healthcheck")
    def health() -> Response:
        service.model.require(patience=0)
        return Response("OK", mimetype="text/plain")

    return api


def _decode(form: bytes) -> dict[str, str]:
    """Not Flask's form: it hides bad UTF-8, spools uploads to disk and needs a header that clients omit."""
    try:
        return dict(
            parse_qsl(form.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_PARAMETERS)
        )
    except ValueError as error:
        raise BadRequest(f"the parameters are not a URL-encoded form in UTF-8: {error}") from None
