"""The client that runs a notebook's cells in a kernel, mended so that an `Output` widget cannot hang it."""

from contextlib import suppress
from queue import Empty
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type

_LOOK_EVERY = 0.5  # seconds


class ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        """Look for a reply after each send, or one that has just arrived is never read (voila#1428).

        ZeroMQ signals only once that a socket has something to read, and a send uses up that signal. The client sends
        an Output widget's contents back to the kernel while it waits for the cell's reply, so it would wait for ever.
        """
        super().send(msg)
        self.socket.get(zmq.EVENTS)  # this wakes whatever is waiting, if there is a reply


class Client(AsyncKernelClient):
    shell_channel_class = Type(ShellChannel)

    def _context_default(self) -> zmq.asyncio.Context:
        """A new kernel is not listening yet, and ZeroMQ would wait 0.1 to 0.2 s before it tried again."""
        context = super()._context_default()
        context.setsockopt(zmq.RECONNECT_IVL, 5)
        context.setsockopt(zmq.RECONNECT_IVL_MAX, 100)
        return context

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Jupyter's own then waits a fifth of a second for stray messages, which whoever runs the cells ignores."""
        for _ in range(int((timeout or 60) / _LOOK_EVERY)):
            self.kernel_info()
            with suppress(Empty):
                self._handle_kernel_info_reply(await self.shell_channel.get_msg(timeout=_LOOK_EVERY))
                await self.iopub_channel.get_msg(timeout=0.05)  # which shows that outputs will reach us
                return
            if not await self.is_alive():
                break
        raise RuntimeError("The kernel did not start.")

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        """Voila goes on through a notebook after its kernel has been ended, and would wait a second at each cell."""
        if not self.parent.has_kernel:  # type: ignore[union-attr]
            raise RuntimeError("The kernel has ended.")
        return super().execute(*args, **kwargs)


CLIENT = f"{__name__}.{Client.__name__}"  # as a kernel manager's `client_class`
