"""A real kernel, driven as JupyterLab drives it or as a front end without our extension does."""

import json
from dataclasses import dataclass

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from geomcourse.copies.notebook import source


@dataclass
class Shown:
    exercise: str
    status: str
    text: str


class Kernel:
    def __init__(self, folder):
        specs = KernelSpecManager(kernel_dirs=[])
        self.manager = KernelManager(kernel_name="python3", kernel_spec_manager=specs)
        self.manager.start_kernel(cwd=str(folder))
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(timeout=120)

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def forget(self):
        """As good as a restart for the checker, which keeps what it knows among the variables."""
        self.execute("get_ipython().reset(new_session=False)", silent=True)

    def run(self, cells, cell, extension=True):
        """Run one of a notebook's code cells, and return the verdicts that it shows."""
        if extension:
            arguments = json.dumps(list(map(source, cells))), cells.index(cell)
            code = f"__import__('importlib').import_module('{_FRONT_END}').prepare(*{arguments!r})"
            assert not self.execute(code, silent=True)
        outputs = self.execute(source(cell), cell_id=cell["id"])
        return [
            Shown(facts["exercise"], facts["status"], output["data"]["text/plain"])
            for output in outputs
            if (facts := output.get("metadata", {}).get("geomcourse"))
        ]

    def execute(self, code, cell_id=None, silent=False):
        content = {"code": code, "silent": silent, "allow_stdin": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell_id})
        self.client.shell_channel.send(request)
        outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=300)
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if message["content"].get("execution_state") == "idle":
                return outputs
            if message["msg_type"] in ("display_data", "execute_result", "stream", "error"):
                outputs.append(message["content"])


_FRONT_END = "geomcourse.checker.front_end"
