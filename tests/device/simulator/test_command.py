"""`boardside sim` from the terminal."""

import subprocess
import urllib.request

from device.simulator.server import listen
from tests.device.simulator.session import sim_command


def test_the_printed_address_serves_the_page(start_sim):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(start_sim().address, timeout=60) as response:
        assert b"<title>Boardside</title>" in response.read()


def test_a_named_port_that_is_busy_is_one_clear_line(tmp_path):
    with listen(0) as other:
        port = str(other.getsockname()[1])
        command = sim_command(tmp_path, "--port", port)
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert f"--port {port}" in line
    assert "in use" in line
    assert "give another port" in line
