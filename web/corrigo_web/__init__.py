"""Corrigo over HTTP: the page, its JSON API and LanguageTool's API. Start with `app`."""

from corrigo_web.command import main

__all__ = ["main"]
