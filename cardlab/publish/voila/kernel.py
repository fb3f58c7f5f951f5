"""Starts an IPython kernel without the parts that only somebody typing into it could use."""

import gc
import os
import sys

# Warnings that every kernel would print: where it must use ports on loopback, and that we have left its debugger out.
_NO_NEWS = ("TCP without encryption", "debugpy_stream undefined")


def load() -> None:
    """The imports, which are most of the time that a kernel takes to start."""
    os.environ["CARDLAB_VIEW_IN_PAGE"] = "1"  # for the widgets' adapter
    for name in ("debugpy", "jedi", "parso"):
        sys.modules[name] = None  # type: ignore[assignment]  # importing it now fails at once, which IPython allows for
    gc.disable()  # nothing that start-up makes is garbage
    import ipykernel.kernelapp  # noqa: F401

    import cardlab.publish.voila.quiet_kernel  # noqa: F401


def run(connection_file: str, *options: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    from cardlab.publish.voila.quiet_kernel import QuietKernel

    app = IPKernelApp.instance(kernel_class=QuietKernel)
    app.log.addFilter(lambda record: not any(warning in str(record.msg) for warning in _NO_NEWS))
    quiet = ["--HistoryManager.enabled=False", "--InteractiveShellApp.exec_PYTHONSTARTUP=False"]
    app.initialize(["-f", connection_file, *quiet, *options])
    if widgets := sys.modules.get("ipywidgets"):  # it does this by itself only if it is imported after the kernel
        widgets.register_comm_target()
    # A notebook may import a module that lies beside it. Python was started with -P, so that no file there could
    # replace one of the kernel's own, and IPython then leaves the folder out.
    sys.path.append("")
    gc.freeze()
    gc.enable()
    app.start()


if __name__ == "__main__":
    load()
    run(sys.argv[1])
