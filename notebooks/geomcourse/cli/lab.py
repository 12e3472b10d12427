"""Starts JupyterLab on a course folder, whatever folder and kernel the user's config names."""

import os
import sysconfig
from pathlib import Path
from urllib.parse import quote

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyterlab.labapp import LabApp

# A setting on a subclass beats one on its base, so each class that a config may name is here.
_CONTENTS_MANAGERS = (
    "ContentsManager",
    "AsyncContentsManager",
    "FileContentsManager",
    "AsyncFileContentsManager",
    "LargeFileManager",
    "AsyncLargeFileManager",
)
_KERNEL_MANAGERS = ("MappingKernelManager", "AsyncMappingKernelManager")


class CourseKernels(KernelSpecManager):
    """The user's kernels, except that `python3`, which the chapters ask for, is this Python."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {**super().find_kernel_specs(), NATIVE_KERNEL_NAME: str(RESOURCES)}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == NATIVE_KERNEL_NAME:
            return KernelSpec(resource_dir=str(RESOURCES), **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


def serve(folder: Path, first_page: str, options: list[str]) -> None:
    """Serve the folder until interrupted. Authentication and binding stay as Jupyter has them."""
    # So that `!geomlib-progress` and `!pip` in a cell are this environment's, if it is not active.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    root = folder.resolve()
    rooted = ("ServerApp", *_CONTENTS_MANAGERS, *_KERNEL_MANAGERS)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            *(f"--{name}.root_dir={root}" for name in rooted),
            *(f"--{name}.preferred_dir=/" for name in _CONTENTS_MANAGERS),
            f"--ServerApp.preferred_dir={root}",
            f"--ServerApp.kernel_spec_manager_class={__name__}.{CourseKernels.__name__}",
            f"--LabApp.default_url=/lab/tree/{quote(first_page)}",
            *options,
        ]
    )
