"""Keeps the findings of unchanged files between runs. Any fault in it costs only time."""

import hashlib
import json
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, fields
from functools import cache, lru_cache
from pathlib import Path

import corrigo
from corrigo import files
from corrigo.cli.source import Source
from corrigo.finding import Category, Finding
from corrigo.settings import Settings

MAX_BYTES = 20_000_000
_ROW_OVERHEAD = 150

_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, used REAL, findings BLOB);
"""
_TRIM = f"""
    DELETE FROM results WHERE key IN (
        SELECT key FROM (
            SELECT key, sum(length(findings) + {_ROW_OVERHEAD}) OVER (ORDER BY used DESC, key) AS total
            FROM results
        ) WHERE total > ?
    )
"""


class ResultsCache:
    """It holds no file name and no text.

    Messages and fixes quote words, so they are masked with a hash that only the file's content gives.
    """

    def __init__(self, model_dir: Path | None) -> None:
        self._path = files.cache_file("results.sqlite")
        self._engine = _engine_digest() + _model_stamps(model_dir)
        self._settings_digest = lru_cache(64)(_settings_digest)

    def get(self, sources: Sequence[Source]) -> list[list[Finding] | None]:
        results: list[list[Finding] | None] = [None] * len(sources)
        with self._faults_ignored(), self._database() as database:
            for index, source in enumerate(sources):
                key, secret = self._key_and_secret(source)
                if row := database.execute("SELECT findings FROM results WHERE key = ?", [key]).fetchone():
                    results[index] = _unpacked(row[0], secret)
                    database.execute("UPDATE results SET used = ? WHERE key = ?", [time.time(), key])
        return results

    def put(self, results: Iterable[tuple[Source, list[Finding]]]) -> None:
        with self._faults_ignored(), self._database() as database:
            for source, findings in results:
                key, secret = self._key_and_secret(source)
                row = [key, time.time(), _packed(findings, secret)]
                database.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", row)
            if self._path.stat().st_size > MAX_BYTES:
                database.execute(_TRIM, [MAX_BYTES * 3 // 4])

    def _key_and_secret(self, source: Source) -> tuple[bytes, bytes]:
        settings = self._settings_digest(source.target.configuration.settings)
        digest = hashlib.sha512(self._engine + settings + f"{source.target.format}\0{source.text}".encode())
        return digest.digest()[:32], digest.digest()[32:]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(0o600)
        with closing(sqlite3.connect(self._path, timeout=2)) as database, database:
            database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _faults_ignored(self) -> Iterator[None]:
        with suppress(OSError):
            try:
                yield
            except (sqlite3.Error, UnicodeDecodeError) as error:
                # Unless another process merely holds the database, start it afresh.
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    self._path.unlink()


def _packed(findings: list[Finding], secret: bytes) -> bytes:
    return _masked(zlib.compress(json.dumps([astuple(finding) for finding in findings]).encode()), secret)


def _unpacked(data: object, secret: bytes) -> list[Finding] | None:
    """zlib's checksum shows up a damaged entry."""
    if not isinstance(data, bytes):
        return None
    try:
        rows = json.loads(zlib.decompress(_masked(data, secret)))
    except zlib.error:
        return None
    return [
        Finding(start, end, tuple(fixes), rule, Category(category), *rest)
        for start, end, fixes, rule, category, *rest in rows
    ]


def _masked(data: bytes, secret: bytes) -> bytes:
    mask = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def _settings_digest(settings: Settings) -> bytes:
    values = [getattr(settings, field.name) for field in fields(settings)]
    values = [sorted(value) if isinstance(value, frozenset) else value for value in values]
    return hashlib.sha256(repr([values, *map(files.read_bytes, settings.rule_files)]).encode()).digest()


@cache
def _engine_digest() -> bytes:
    """Our code and data, and the versions of the libraries beside them."""
    libraries = sorted(path.name for folder in sys.path for path in _listing(folder, "*.dist-info"))
    digest = hashlib.sha256(repr([sys.version, libraries]).encode())
    for path in _listing(Path(corrigo.__file__).parent, "**/*"):
        if path.suffix != ".pyc" and path.is_file():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.digest()


def _model_stamps(model_dir: Path | None) -> bytes:
    """The default model's revision is in our code; a local one is too large to hash on every run."""
    folder = model_dir or os.environ.get("CORRIGO_MODEL_DIR")
    paths = _listing(folder, "**/*") if folder else []
    return repr([folder, os.environ.get("CORRIGO_DEVICE"), *map(files.stamp, paths)]).encode()


def _listing(folder: Path | str, pattern: str) -> list[Path]:
    return sorted(Path(folder).expanduser().glob(pattern))
