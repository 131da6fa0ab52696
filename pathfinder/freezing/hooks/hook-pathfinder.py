"""Adds the bundled scenes, and every kernel, compiled for any CPU of this machine's family."""

import os
import subprocess
import sys
from pathlib import Path

from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, logger

from pathfinder.jit.cache import FINGERPRINT, PORTABLE

_kernels = Path(CONF["workpath"]) / f"pathfinder-{FINGERPRINT[:12]}"
logger.info("Compiling Pathfinder's kernels, which takes about a minute the first time")
subprocess.run(
    [sys.executable, "-Pc", "import pathfinder; pathfinder.warm_up()"],
    env=os.environ | PORTABLE | {"NUMBA_CACHE_DIR": str(_kernels), "NUMBA_DISABLE_JIT": "0"},
    check=True,
)

datas = [
    *collect_data_files("pathfinder.scenes"),
    (str(_kernels / "pathfinder"), "pathfinder/jit/compiled"),
]
hiddenimports = ["pathfinder.scenes"]
# The source is what proves that the compiled code belongs to it.
module_collection_mode = {"pathfinder.jit": "pyz+py", "pathfinder.kernels": "pyz+py"}
