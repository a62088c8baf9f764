"""Real Scrapyd nodes on loopback, whose jobs reach only the test's web."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from base64 import b64encode
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from tests.support.crawling import environment


def wait_for(condition, seconds=90):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.05)
    return value


class ScrapydNode:
    """Scrapyd in a folder of its own, with its default settings but for a quick poll."""

    def __init__(self, folder, web, env):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        self._env = environment(web.url, **env)
        del self._env["SCRAPY_SETTINGS_MODULE"]
        self._processes = []
        folder.mkdir()
        conf = f"[scrapyd]\nhttp_port = {self.port}\npoll_interval = 0.1\n"
        (folder / "scrapyd.conf").write_text(conf)
        self.start()

    def start(self):
        with (self.folder / "scrapyd.out").open("a") as out:
            command = [sys.executable, "-m", "scrapyd", "--pidfile="]
            where = {"cwd": self.folder, "env": self._env, "start_new_session": True}
            self._processes.append(subprocess.Popen(command, stdout=out, stderr=out, **where))

    def kill(self):
        """Scrapyd alone, so that its jobs become orphans."""
        self._processes[-1].kill()
        self._processes[-1].wait()

    def close(self):
        for process in self._processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def jobs(self):
        """None while it does not answer."""
        login = f"{self._env.get('SCRAPYD_USERNAME')}:{self._env.get('SCRAPYD_PASSWORD')}"
        headers = {"Authorization": f"Basic {b64encode(login.encode()).decode()}"}
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", "/listjobs.json", headers=headers)
            return json.load(connection.getresponse())

    def job_pid(self):
        (job,) = self.jobs()["running"]
        return job["pid"]

    def logs(self):
        files = [self.folder / "scrapyd.out", *self.folder.glob("logs/*/*/*")]
        return "".join(file.read_text() for file in files)

    def wait_for_log(self, words, times=1):
        wait_for(lambda: self.logs().count(words) >= times)


@pytest.fixture
def start_nodes(web, tmp_path_factory):
    pytest.importorskip("scrapyd")
    with ExitStack() as stack:

        def start(count, **env):
            folders = [tmp_path_factory.mktemp("machine") / "node" for _ in range(count)]
            nodes = [stack.enter_context(closing(ScrapydNode(f, web, env))) for f in folders]
            for node in nodes:
                wait_for(node.jobs)
            return nodes

        yield start
