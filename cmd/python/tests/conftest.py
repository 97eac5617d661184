import importlib.util
import re
import subprocess
import sys
import types
from pathlib import Path

import pytest


class ParallelEnv:
    __class_getitem__ = classmethod(types.GenericAlias)


class VecEnv:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self.metadata, self._seeds = num_envs, {}, [None] * num_envs

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _reset_options(self):
        pass


# The adapters need only a base class of each library. tests/ecosystem holds them to the real ones.
for module, base in {"pettingzoo": ParallelEnv, "stable_baselines3.common.vec_env": VecEnv}.items():
    if importlib.util.find_spec(module.partition(".")[0]) is None:
        sys.modules[module] = types.SimpleNamespace(**{base.__name__: base})


@pytest.fixture(scope="session")
def binary(tmp_path_factory):
    path = tmp_path_factory.mktemp("bin") / "morula"
    subprocess.run(["go", "build", "-o", path, "./cmd/morula"], cwd=Path(__file__).parents[3], check=True)
    return path


@pytest.fixture
def url(binary):
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--admin", "off", "--mode", "ffa", "--set", "BOTS=0"]
    command += ["--data", "off"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.kill()
