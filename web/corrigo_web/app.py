"""The WSGI application."""

from flask import Flask, render_template
from flask.typing import ResponseReturnValue

from corrigo import Category, Checker
from corrigo.formats import FORMATS
from corrigo.formats.names import CODE_FORMATS
from corrigo.settings import DIALECTS
from corrigo_web import access, api, failures, languagetool
from corrigo_web.options import Options
from corrigo_web.service import Service


def create_app(checker: Checker, options: Options) -> Flask:
    """The model starts to load in the background, and the page is served meanwhile."""
    app = Flask(__package__)
    app.config["MAX_CONTENT_LENGTH"] = options.max_bytes
    service = Service(checker, options)
    access.guard(app, options)
    app.register_error_handler(Exception, failures.respond)
    app.register_blueprint(api.routes(service), url_prefix="/api")
    app.register_blueprint(languagetool.routes(service), url_prefix=languagetool.PREFIX)

    @app.get("/")
    def page() -> str:
        return render_template(
            "page.html",
            options=options,
            categories=Category,
            dialects=DIALECTS,
            markup_formats=[format for format in FORMATS if format not in CODE_FORMATS],
            code_formats=sorted(CODE_FORMATS),
        )

    @app.get("/health")
    def health() -> ResponseReturnValue:
        state = service.model.health
        return api.json_response(state), 200 if state.status == "ready" else 503

    service.model.start()
    return app
