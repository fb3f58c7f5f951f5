"""Under a kernel, making a presenter gives an ipywidget that carries it."""

import inspect
from abc import ABCMeta
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from cardlab_widgets.core.lessons import kernel_shell

_unseen = ContextVar("cardlab_unseen", default=False)


@contextmanager
def never_shown() -> Iterator[None]:
    """Presenters that are made meanwhile stay plain, so that nothing about them is sent to the browser."""
    with _unseen.set(True):
        yield


class Hosted(ABCMeta):
    """The metaclass of presenters. Jupyter's packages are imported only if there is a kernel."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        presenter = super().__call__(*args, **kwargs)
        if kernel_shell() is None or _unseen.get():
            return presenter
        from cardlab_widgets.core.adapter import as_widget

        return as_widget(presenter)

    @property
    def __signature__(cls) -> inspect.Signature:
        """The constructor's own parameters. Without this, `help` would show those of `__call__`."""
        _self, *parameters = inspect.signature(cls.__init__).parameters.values()  # type: ignore[misc]
        return inspect.Signature(parameters)
