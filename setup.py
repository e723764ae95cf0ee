"""Has CMake build the compiled parts of the Python package. The rest is in pyproject.toml."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class CMakeBuild(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(os.environ.get("INSANITY_CMAKE_FOLDER", self.build_temp))
        module = Path(self.get_ext_fullpath(extension.name))
        # The folder may remember the headers of another Python.
        subprocess.run(["cmake", "-B", folder, "-DINSANITY_PYTHON=ON", "-DINSANITY_WHEEL=ON",
                        "-U_Python_*", f"-DPython_EXECUTABLE={sys.executable}"], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        subprocess.run(["cmake", "--build", folder, "--parallel", jobs], check=True)
        module.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(folder / "python" / "insanity" / module.name), str(module))
        self.copy_file(str(folder / "insanity"), str(module.parent))
        self.copy_tree("instances", str(module.parent / "instances"))


setup(
    version=re.findall(r"insanity VERSION (\S+)", Path("CMakeLists.txt").read_text("utf-8"))[0],
    ext_modules=[Extension("insanity._core", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
    options={"build": {"build_base": "build/wheel"}},
)
