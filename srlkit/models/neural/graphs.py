"""The ONNX graphs of a model folder, each opened when first needed."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from srlkit.models.folder import damaged

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Array = NDArray[Any]


class Graphs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sessions: dict[str, tuple[InferenceSession, list[str], list[str]]] = {}

    def run(self, name: str, *inputs: Array) -> list[Array]:
        if name not in self._sessions:
            session = open_session(self._folder / f"{name}.onnx")
            names = ([port.name for port in ports] for ports in (session.get_inputs(), session.get_outputs()))
            self._sessions[name] = (session, next(names), next(names))
        session, input_names, output_names = self._sessions[name]
        outputs: list[Array] = session.run(output_names, dict(zip(input_names, inputs, strict=True)))
        return outputs


def open_session(path: Path) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A second thread adds far less than a second process does.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every sentence length.
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise damaged(path, error) from None
