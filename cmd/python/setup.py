"""Builds the Go library into the package. pyproject.toml has the rest."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

PACKAGE = Path(__file__).resolve().parent


def find_go() -> str:
    """Returns the go command, once all that the build needs is known to be there."""
    if not (PACKAGE.parent.parent / "go.mod").exists():
        raise CompileError(
            "Morula's Go source is missing: install from a whole checkout, "
            "or from a git URL that ends in #subdirectory=cmd/python"
        )
    go = shutil.which("go")
    if go is None:
        raise CompileError("Go is missing: install it from https://go.dev/dl, and put the go command on the PATH")
    compiler = subprocess.run([go, "env", "CC"], stdout=subprocess.PIPE, text=True).stdout.strip()
    if compiler and shutil.which(shlex.split(compiler, posix=os.name == "posix")[0].strip('"')) is None:
        raise CompileError(f"the C compiler {compiler} is missing: install gcc or clang, or name one in CC")
    return go


class BuildWithGo(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return os.path.join(*fullname.split(".")) + ".so"

    def build_extension(self, ext: Extension) -> None:
        library = Path(self.get_ext_fullpath(ext.name)).resolve()
        # The Makefile has the same flags, so that the two share Go's cache.
        flags = ["-buildmode=c-shared", "-trimpath", "-buildvcs=false"]
        command = [find_go(), "build", *flags, "-o", str(library), "./library"]
        if subprocess.run(command, cwd=PACKAGE, env={**os.environ, "CGO_ENABLED": "1"}).returncode:
            raise CompileError("Go could not build Morula's library: its reason is above")
        library.with_suffix(".h").unlink(missing_ok=True)
        # "make dist" gathers the licences of all that the library links.
        if papers := os.environ.get("MORULA_PAPERS"):
            shutil.copytree(papers, library.parent / "licences", dirs_exist_ok=True)


class ForAnyPython(bdist_wheel):
    """The library is loaded through ctypes, so it needs no one version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    ext_modules=[Extension("morula.libmorula", sources=[])],
    cmdclass={"build_ext": BuildWithGo, "bdist_wheel": ForAnyPython},
)
