"""A kernel that answers our own pages with one message, where Jupyter's would send three."""

from typing import Any

from ipykernel.ipkernel import IPythonKernel


class QuietKernel(IPythonKernel):
    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        """Saying "busy" and "idle" around a click takes as long as answering it. site/comms.ts asks us not to."""
        if not (parent or self.get_parent(channel)).get("metadata", {}).get("cardlab_no_status"):
            super()._publish_status(status, channel, parent)
