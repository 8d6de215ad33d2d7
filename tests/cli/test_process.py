"""The command as a whole process."""

import os
import pty
import signal
import subprocess
import sys
import termios
from contextlib import suppress

COMMAND = [sys.executable, "-m", "corrigo"]


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, "rules"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_ctrl_c_ends_it_quietly():
    os.mkfifo("pipe")
    process = subprocess.Popen(
        [*COMMAND, "check", "--no-cache", "pipe"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening returns once the command is reading.
    with open("pipe", "wb"):  # noqa: PTH123
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (None, b"")
    assert process.returncode == 130


def test_a_start_imports_no_heavy_library():
    code = "import sys, corrigo.cli; print(*{'numpy', 'onnxruntime', 'tqdm', 'tomlkit'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []


def test_a_missing_model_is_one_line_and_no_report(write):
    arguments = ["check", "--no-cache", "--model-dir", "nowhere", "--output", "json", write("a.txt")]
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
    [line] = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (2, "")
    assert "nowhere" in line


def test_a_terminal_gets_colour_and_progress(write):
    for number in range(101):
        write(f"{number}.txt", "See you tommorow." if number == 0 else "")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(
        [*COMMAND, "check", "--no-cache", "."], stdout=terminal, stderr=terminal, env=environment
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
        while chunk := file.read(4096):
            shown += chunk
    assert process.wait() == 1
    assert "Loading…".encode() in shown
    assert b"Checking   0% |" in shown
    assert b"\x1b[34m^^^^^^^^\x1b[0m" in shown
    assert b"1 finding in 101 files." in shown
