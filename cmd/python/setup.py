"""Tags the wheel with its platform, since it holds a shared library. pyproject.toml has the rest."""

from setuptools import Distribution, setup


class WithLibrary(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(distclass=WithLibrary)
