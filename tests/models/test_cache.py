import errno
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from corrigo.errors import ModelError
from corrigo.models.apart import run_apart
from corrigo.models.cache import cached


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def build(folder):
    (folder / "data").write_text("whole")


def never(folder):
    pytest.fail("built again")


def python(code):
    return subprocess.run(
        [sys.executable, "-c", f"from corrigo.models.cache import cached\n{code}"]
    ).returncode


def folders(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def test_a_folder_is_built_once_even_if_the_cache_is_copied(cache, tmp_path, monkeypatch):
    assert cached("part", build) == cached("part", never)
    shutil.copytree(cache, tmp_path / "copy", copy_function=shutil.copy)
    monkeypatch.setenv("CORRIGO_CACHE_DIR", str(tmp_path / "copy"))
    assert (cached("part", never) / "data").read_text() == "whole"


@pytest.mark.parametrize("name", ["data", "manifest.json"])
@pytest.mark.parametrize("content", [None, "", "wrong", "[1]", '{"data": 1}'])
def test_damage_is_repaired(name, content):
    path = cached("part", build) / name
    if content is None:
        path.unlink()
    else:
        path.write_text(content)
        # The clock may not have ticked since the build.
        os.utime(path, (0, 0))
    assert (cached("part", build) / "data").read_text() == "whole"
    cached("part", never)


def test_a_killed_build_is_cleared_away(cache):
    assert python("import os; cached('part', lambda f: ((f / 'data').write_text('half'), os._exit(9)))") == 9
    assert (cached("part", build) / "data").read_text() == "whole"
    assert folders(cache) == ["part"]


def test_concurrent_processes_build_once(tmp_path):
    log = tmp_path / "log"
    code = f"import time; cached('part', lambda f: (print(1, file=open({str(log)!r}, 'a')), time.sleep(0.5)))"
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(python, [code] * 3)) == [0, 0, 0]
    assert log.read_text() == "1\n"


def test_a_full_disk_is_named_and_leaves_nothing(cache):
    def fill(folder):
        build(folder)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(ModelError, match=r"No space left.*CORRIGO_CACHE_DIR"):
        cached("part", fill)
    assert folders(cache) == []


def test_an_unwritable_cache_is_named(cache):
    cache.write_text("a file in the way")
    with pytest.raises(ModelError, match="CORRIGO_CACHE_DIR"):
        cached("part", build)


def age(folder, days):
    os.utime(folder, (then := time.time() - days * 24 * 3600, then))


def test_an_upgrade_removes_only_idle_versions_of_the_same_part(cache):
    days_idle = {"part-1-0a": 30, "part-1-0b": 3, "part-1-0a-index": 30, "other-1-0a": 30}
    for name in days_idle:
        cached(name, build)
    (cache / "part-1-0c.partial-00").mkdir()
    (cache / "part-2020").mkdir()  # The user's own.
    for name, days in (days_idle | {"part-2020": 30}).items():
        age(cache / name, days)
    with (cache / "part-1-0a/data").open() as still_open:
        cached("part-2-ff", build)
        assert still_open.read() == "whole"
    assert set(folders(cache)) == {"part-2-ff", "part-1-0b", "part-1-0a-index", "other-1-0a", "part-2020"}


def test_an_old_version_stays_while_it_is_used_and_goes_once_it_is_not(cache):
    old, new = cached("part-0a", build), cached("part-0b", build)
    age(old, 30)
    age(new, 2)
    cached(old.name, never)
    cached(new.name, never)
    assert old.exists()
    age(old, 8)
    age(new, 2)
    cached(new.name, never)
    assert folders(cache) == [new.name]


def test_another_versions_build_is_left_to_finish(cache):
    (partial := cache / "part-0a.partial-00").mkdir(parents=True)
    with FileLock(cache / "part-0a.lock"):
        cached("part-0b", build)
    assert partial.exists()


def test_a_separate_build_reports_its_failure(tmp_path):
    with pytest.raises(FileNotFoundError):
        run_apart("build", "os:stat", tmp_path / "missing")
    with pytest.raises(ModelError, match=r"cannot build \(ValueError: invalid literal"):
        run_apart("build", "builtins:int", "x")
    with pytest.raises(ModelError, match="ended with 9"):
        run_apart("build", "os:_exit", 9)


def test_a_separate_build_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    run_apart("build", "os:mkdir", "made")
    assert (tmp_path / "made").is_dir()
