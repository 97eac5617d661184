package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const wheelPlatform = "the Python wheel"

// buildWheel runs pip, in which cmd/python/setup.py builds the library.
func buildWheel(string) (name string, wheel []byte, err error) {
	stage, err := os.MkdirTemp("", "morula-wheel")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	papers := filepath.Join(stage, "papers")
	if err := os.Mkdir(papers, 0o750); err != nil {
		return "", nil, err
	}
	if err := addPapers(papers, []string{"LICENSE"}, "./cmd/python/library", []string{"CGO_ENABLED=1"}); err != nil {
		return "", nil, err
	}
	// Setuptools would pack whatever an earlier build has left here.
	if err := os.RemoveAll("cmd/python/build"); err != nil {
		return "", nil, err
	}
	python, out := os.Getenv("PYTHON"), filepath.Join(stage, "out")
	args := []string{"-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", out, "./cmd/python"}
	if exec.Command(python, "-c", "import setuptools.command.bdist_wheel").Run() == nil {
		args = append(args, "--no-build-isolation", "--no-index") // It then needs no network.
	}
	pip := exec.Command(python, args...)
	pip.Env = append(os.Environ(), "MORULA_PAPERS="+papers, fmt.Sprint("SOURCE_DATE_EPOCH=", fixedTime().Unix()))
	pip.Stdout, pip.Stderr = os.Stderr, os.Stderr
	if err := pip.Run(); err != nil {
		return "", nil, fmt.Errorf("pip: %w (set PYTHON to another Python, or to nothing for no wheel)", err)
	}
	built, err := filepath.Glob(filepath.Join(out, "*.whl"))
	if err != nil || len(built) != 1 {
		return "", nil, errors.Join(err, fmt.Errorf("pip built %d wheels", len(built)))
	}
	wheel, err = os.ReadFile(built[0])
	return filepath.Base(built[0]), wheel, err
}
