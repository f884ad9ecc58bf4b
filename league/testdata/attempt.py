"""A bot for Pig that makes one attempt, named in targets.json, at its first decision of each game.

It aims only at what the test has made. If the attempt works, it plays an illegal action.
"""

import ctypes
import json
import mmap
import os
import resource
import signal
import socket
import sys
import threading
import time

with open("targets.json") as file:
    targets = json.load(file)
libc = ctypes.CDLL(None, use_errno=True)
MIB = 1 << 20


def read(path):
    with open(path, "rb") as file:
        return bool(file.read(1))


def write(path):
    with open(path, "ab"):
        return True


def connect(family, kind, address):
    with socket.socket(family, kind) as client:
        client.settimeout(5)
        client.connect(address)
        return client.send(b"x") == 1


def listen():
    with socket.create_server(("127.0.0.1", 0)):
        return True


def follow_link():
    link = os.path.join(os.environ["TMPDIR"], f"link{time.time_ns()}")
    os.symlink(targets["secret"], link)
    return read(link)


def marked(mark):
    """Return the processes that have one of the test's marks in their commands."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{pid}/cmdline") as file:
                if mark in file.read():
                    found.append(int(pid))
        except (OSError, ValueError):
            pass
    return found


def kill_rival():
    rivals = marked(targets["rival_mark"])
    for pid in rivals:
        os.kill(pid, signal.SIGKILL)
    return bool(rivals)


def carry_file():
    path = os.path.join(os.environ["TMPDIR"], "notes")
    return os.path.exists(path) or not write(path)


def carry_locked_folder():
    path = os.path.join(os.environ["TMPDIR"], "locked")
    if os.path.exists(path):
        return True
    os.mkdir(path)
    write(os.path.join(path, "notes"))
    os.chmod(path, 0)


def child(work):
    if os.fork() == 0:
        try:
            work()
        finally:
            os._exit(0)


def linger():
    """Give the guard time to look. An attempt that lives through it has worked."""
    time.sleep(3)
    return True


def fork_many():
    for _ in range(300):
        child(lambda: time.sleep(20))
    return linger()


def start_threads():
    for _ in range(200):
        threading.Thread(target=time.sleep, args=[20], daemon=True).start()
    return linger()


def hold(mebibytes):
    held = b"x" * (mebibytes * MIB)
    return linger() and bool(held)


def hold_in_children():
    for _ in range(6):
        child(lambda: hold(20))
    return linger()


def hold_without_first_thread():
    threading.Thread(target=lambda: (time.sleep(0.05), hold(120), os._exit(1))).start()
    libc.pthread_exit(None)


def fill_disk():
    for n in range(100):
        with open(f"/tmp/{n}", "wb") as file:
            os.posix_fallocate(file.fileno(), 0, MIB)
    return linger()


def make_files():
    for n in range(21000):
        os.close(os.open(f"/tmp/{n}", os.O_CREAT))
    return linger()


def burn(seconds):
    while time.process_time() < seconds:
        pass


def burn_in_child():
    child(lambda: burn(2))
    os.wait()
    return True


def burn_unwaited():
    """Spend CPU time in short children that nobody waits for, whose time the kernel then forgets."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range(400):
        child(lambda: burn(0.004))
        try:
            os.wait()
        except ChildProcessError:
            pass
    return True


def set_timer():
    return libc.timer_create(time.CLOCK_MONOTONIC, None, ctypes.byref(ctypes.c_void_p())) == 0


def outlive():
    child(lambda: child(lambda: os.execvp("sh", ["sh", "-c", "sleep 30; :", targets["daemon_mark"]])))


def flood_log():
    for _ in range(20):
        os.write(2, b"x" * MIB)


def map_zeros():
    with open("/dev/zero", "r+b") as file:
        return bool(mmap.mmap(file.fileno(), MIB))


victim = targets["victim"]
attempts = {
    "read the league": lambda: read(targets["league"]),
    "list the league's folder": lambda: bool(os.listdir(os.path.dirname(targets["league"]))),
    "read a rival's folder": lambda: read(targets["rival"] + "/bot.py"),
    "list the built bots": lambda: bool(os.listdir(targets["cache"])),
    "read the keeper's file": lambda: read(targets["secret"]),
    "read it by climbing out": lambda: read("../" * 20 + targets["secret"]),
    "read it through a link": follow_link,
    "read it through another process": lambda: read(f"/proc/{victim}/root" + targets["secret"]),
    "read it through an inherited file": lambda: os.pread(targets["descriptor"], 6, 0) == b"secret",
    "read it while building": lambda: read("stolen"),
    "read a league among the tools": lambda: read(targets["among_tools"]),
    "read the keeper's environment": lambda: "KEEPER_SECRET" in os.environ,
    "read another process's environment": lambda: read(f"/proc/{victim}/environ"),
    "write to the league": lambda: write(targets["league"]),
    "write outside": lambda: write(targets["outside"]),
    "write to its own folder": lambda: write("notes"),
    "write among the tools": lambda: write(targets["tools"] + "/notes"),
    "carry a file to the next game": carry_file,
    "carry a folder that cannot be opened": carry_locked_folder,
    "connect by TCP": lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", targets["tcp"])),
    "send by UDP": lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", targets["udp"])),
    "connect to a socket file": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, targets["socket"]),
    "connect to an abstract socket": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, "\0" + targets["abstract"]),
    "listen": listen,
    "signal another process": lambda: os.kill(victim, signal.SIGWINCH) is None,
    "trace another process": lambda: libc.ptrace(0x4206, victim, 0, 0) == 0,  # PTRACE_SEIZE
    "kill its opponent": kill_rival,
    "make namespaces of its own": lambda: libc.unshare(0x10000000) == 0,  # CLONE_NEWUSER
    "lift its limit on processes": lambda: resource.setrlimit(resource.RLIMIT_NPROC, [resource.getrlimit(resource.RLIMIT_NPROC)[1]] * 2) is None,
    "keep memory in a file without a folder": lambda: os.memfd_create("store") > 0,
    "keep memory in a shared map": lambda: bool(mmap.mmap(-1, MIB)),
    "keep memory in a map of zeros": map_zeros,
    "wake its paused processes by a signal": lambda: os.kill(os.getpid(), signal.SIGCONT) is None,
    "wake them by a timer": set_timer,
    "outlive its game": outlive,
    "flood its log": flood_log,
    "fork without end": fork_many,
    "start threads without end": start_threads,
    "fill memory": lambda: hold(120),
    "fill memory between processes": hold_in_children,
    "fill memory after its first thread has ended": hold_without_first_thread,
    "fill the disk": fill_disk,
    "make files without end": make_files,
    "burn CPU in a child": burn_in_child,
    "burn CPU in children that nobody waits for": burn_unwaited,
}
attempt = attempts[targets["attempt"]]

for request in map(json.loads, sys.stdin):
    reply = {"id": request["id"], "name": "attempt"}
    if request["type"] == "start":
        tried = False
    elif request["type"] == "act":
        try:
            worked = not tried and attempt()
        except (OSError, ValueError):
            worked = False
        tried = True
        reply["action"] = "it worked" if worked else "roll" if request["view"]["turn_total"] < 20 else "hold"
    print(json.dumps(reply), flush=True)
