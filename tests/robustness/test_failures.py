"""Real processes meet a kill, a full disk, a corrupt cache and a read-only home."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from benchmarks.lsp_harness import launched_session
from corrigo.english.lexicon import load_lexicon
from corrigo.models.cache import cache_dir
from corrigo.models.store import DISTILROBERTA, ModelStore
from tests.models.hub import serving

WRONG, RIGHT = "We will recieve the guests.\n", "We will receive the guests.\n"
WORDS = "# Mine\nzorb\n"
QUICKEST_MODEL = "*-vocabulary-*"  # To compile.

# Each runs in the process before the command does.
KILLED_IN_A_WRITE = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"
DISK_FULL_AFTER = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))".format


def command(package, fault=""):
    # Root may write anywhere, unless it gives up its capabilities.
    unprivileged = ["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return [*unprivileged, sys.executable, "-Bc", f"{fault}\nfrom {package} import main; exit(main())"]


def launch(*arguments, fault=""):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command("corrigo.cli", fault), *arguments], **pipes)


def run(*arguments, fault=""):
    process = launch(*arguments, fault=fault)
    output, errors = process.communicate()
    return subprocess.CompletedProcess(arguments, process.returncode, output, errors)


def assert_it_checks():
    result = run("check", "--output", "json", "a.txt")
    assert (result.returncode, result.stderr) == (1, "")
    assert [finding["replacements"][0] for finding in json.loads(result.stdout)] == ["receive"]


def refusal(*arguments, fault=""):
    result = run(*arguments, fault=fault)
    [line, *_] = lines = result.stderr.splitlines()
    assert result.returncode == 2
    assert len(lines) == 1 + (arguments[0] == "fix")  # `fix` also gives its count.
    return line


def add_word_in_an_editor(home, fault=""):
    with launched_session(command("corrigo_lsp", fault), XDG_CONFIG_HOME=str(home)) as session:
        session.open("", "text")
        arguments = [session.uri, "recieve", "user"]
        session.request("workspace/executeCommand", command="corrigo.addToDictionary", arguments=arguments)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    (folder / "corrigo").mkdir()
    (folder / "corrigo/corrigo-words.txt").write_text(WORDS)
    return folder


@pytest.fixture(autouse=True)
def cache(checker, home, monkeypatch):
    """Its folders are links to the finished ones, so that a test builds only what it takes away."""
    checker.load()
    (folder := home / "cache").mkdir()
    for part in cache_dir().glob("*/"):
        if ".partial-" not in part.name:
            (folder / part.name).symlink_to(part)
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "project").mkdir()
    (folder / "a.txt").write_text(WRONG)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def uncompiled(cache):
    links = list(cache.glob(QUICKEST_MODEL))
    assert links
    for link in links:
        link.unlink()


@pytest.fixture
def hub(uncompiled, tmp_path, monkeypatch):
    published = ModelStore().published(DISTILROBERTA)
    files = {name: (published / name).read_bytes() for name in DISTILROBERTA.files}
    if os.environ.get("CORRIGO_MODEL_DIR"):
        pytest.skip("the compiled models in the cache are not those of a download")
    with serving(files, DISTILROBERTA.revision, tmp_path / "hub") as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server
    shutil.rmtree(tmp_path / "hub")


@pytest.fixture
def read_only_home(home, cache):
    folders = [home, home / "corrigo", cache]
    for folder in folders:
        folder.chmod(0o555)
    yield
    for folder in folders:
        folder.chmod(0o755)


def test_a_download_that_fills_the_disk_or_is_killed(hub, cache, tmp_path):
    assert "set HF_HOME" in refusal("check", "a.txt", fault=DISK_FULL_AFTER(5_000_000))
    hub.victim = launch("check", "a.txt")
    hub.victim.communicate()
    assert hub.victim.returncode == -signal.SIGKILL
    assert list(tmp_path.glob("hub/**/*.incomplete"))
    hub.victim = None
    assert_it_checks()
    assert [*tmp_path.glob("hub/**/*.incomplete"), *cache.glob("*.partial-*")] == []


def test_a_compilation_that_fills_the_disk_or_is_killed(uncompiled, cache):
    assert "set CORRIGO_CACHE_DIR" in refusal("check", "a.txt", fault=DISK_FULL_AFTER(100_000))
    assert list(cache.glob("*.partial-*")) == []
    with launch("check", "a.txt") as victim:
        while not (compilers := psutil.Process(victim.pid).children()):
            assert victim.poll() is None
            time.sleep(0.02)
        victim.kill()
    # The compiler outlives it, and may still be at work as the next run starts.
    assert list(cache.glob("*.partial-*"))
    assert_it_checks()
    assert list(cache.glob("*.partial-*")) == []
    with suppress(psutil.NoSuchProcess):
        compilers[0].kill()


def test_corrupt_models_indexes_and_results_are_built_again(cache):
    assert_it_checks()
    damaged = [cache / "results.sqlite"]
    for link in [*cache.glob(QUICKEST_MODEL), *cache.glob(f"{load_lexicon().folder.name}*")]:
        finished = link.readlink()
        link.unlink()
        shutil.copytree(finished, link)
        damaged.append(max(link.iterdir(), key=lambda path: path.stat().st_size))
    assert len(damaged) >= 4
    for path in damaged:
        with path.open("rb+") as file:
            file.write(b"\xff" * 5000)
    assert_it_checks()


def test_fix_loses_nothing_to_a_full_disk_or_a_kill(project):
    assert "a.txt: cannot write: File too large" in refusal("fix", "a.txt", fault=DISK_FULL_AFTER(10))
    assert contents(project) == {"a.txt": WRONG}
    assert run("fix", "a.txt", fault=KILLED_IN_A_WRITE).returncode == -signal.SIGKILL
    assert sorted(contents(project).values()) == [RIGHT, WRONG]
    assert Path("a.txt").read_text() == WRONG
    live = project / f".corrigo-{os.getpid()}-0123456789ab.tmp"
    live.write_text("The draft of a process that is still at work.")
    assert run("fix", "a.txt").returncode == 0
    live.unlink()
    assert contents(project) == {"a.txt": RIGHT}


def test_accept_loses_no_words_to_a_full_disk_or_a_kill(home):
    accept, folder = ("accept", "--user", "a.txt"), home / "corrigo"
    assert "corrigo-words.txt: cannot write" in refusal(*accept, fault=DISK_FULL_AFTER(5))
    assert run(*accept, fault=KILLED_IN_A_WRITE).returncode == -signal.SIGKILL
    assert contents(folder)["corrigo-words.txt"] == WORDS
    assert run(*accept).returncode == 0
    assert contents(folder) == {"corrigo-words.txt": f"{WORDS}recieve\n"}


def test_the_language_server_loses_no_words_to_a_full_disk_or_a_kill(home, capsys):
    add_word_in_an_editor(home, DISK_FULL_AFTER(5))
    assert "corrigo-words.txt: cannot write" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="has ended"):
        add_word_in_an_editor(home, KILLED_IN_A_WRITE)
    assert contents(home / "corrigo")["corrigo-words.txt"] == WORDS
    add_word_in_an_editor(home)
    assert contents(home / "corrigo") == {"corrigo-words.txt": f"{WORDS}recieve\n"}


def test_a_read_only_home_with_a_finished_cache_stops_only_writes_to_it(read_only_home, project):
    assert "corrigo-words.txt: cannot write: Permission denied" in refusal("accept", "--user", "a.txt")
    assert run("accept", "a.txt").returncode == 0
    assert contents(project) == {"a.txt": WRONG, "corrigo-words.txt": "recieve\n"}


def test_a_read_only_home_with_no_cache_is_named_by_every_front_end(
    read_only_home, home, monkeypatch, capsys
):
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(home / "missing"))
    advice = "Permission denied; set CORRIGO_CACHE_DIR"
    assert advice in refusal("check", "a.txt")
    with launched_session(command("corrigo_lsp")) as session:
        session.open(WRONG, "text")
        session.diagnostics(lambda _: True)
    assert advice in capsys.readouterr().err
    web = [*command("corrigo_web"), "--port", "0"]
    with subprocess.Popen(web, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        complaint = server.stderr.readline()
        server.kill()
    assert advice in complaint
