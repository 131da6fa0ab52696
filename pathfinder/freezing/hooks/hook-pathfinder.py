"""Adds the bundled scenes, and every kernel, compiled for any CPU of this machine's family."""

import os
import subprocess
import sys

from PyInstaller.utils.hooks import collect_data_files, logger

from pathfinder.jit.cache import PORTABLE

_LIST_KERNELS = """
from pathfinder.jit import background
background.compile_everything()
print(*background.cached_files(), sep="\\n")
"""

logger.info("Compiling Pathfinder's kernels, which takes a minute or two the first time")
_kernels = subprocess.run(
    [sys.executable, "-X", "utf8", "-Pc", _LIST_KERNELS],
    env=os.environ | PORTABLE | {"NUMBA_DISABLE_JIT": "0"},
    check=True,
    stdout=subprocess.PIPE,
    encoding="utf-8",
).stdout.splitlines()

datas = [
    *collect_data_files("pathfinder.scenes"),
    *((file, "pathfinder/jit/compiled") for file in _kernels),
]
hiddenimports = ["pathfinder.scenes"]
excludedimports = ["typst"]  # 80 MB, and only for PDF
# The source is what proves that the compiled code belongs to it.
module_collection_mode = {"pathfinder.jit": "pyz+py", "pathfinder.kernels": "pyz+py"}
