// Dist builds the release archives. "make dist" runs it in the module's root:
//
//	dist FOLDER OS/ARCH...
//
// If PYTHON names a Python, it also builds the Python package's wheel for this machine.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const command = "./cmd/morula"

func main() {
	if err := release(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(args []string) error {
	if len(args) < 2 {
		return errors.New("give a folder, and platforms such as linux/amd64")
	}
	folder, platforms := args[0], args[1:]
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	if os.Getenv("PYTHON") != "" {
		platforms = append(platforms, wheelPlatform)
	}
	var sums []byte
	for _, platform := range platforms {
		build := buildArchive
		if platform == wheelPlatform {
			build = buildWheel
		}
		name, archive, err := build(platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), archive, 0o600)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Println(filepath.Join(folder, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o600)
}

// buildArchive returns one platform's archive, which unpacks into a folder of its own name.
func buildArchive(platform string) (name string, archive []byte, err error) {
	system, cpu, _ := strings.Cut(platform, "/")
	stage, err := os.MkdirTemp("", "morula-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	environment := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + cpu}
	name = "morula-" + system + "-" + cpu
	root := filepath.Join(stage, name)
	if err := os.CopyFS(filepath.Join(root, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	// Whatever GOFLAGS says, an archive from a checkout names its commit.
	stamp := fmt.Sprint("-buildvcs=", exec.Command("git", "rev-parse", "HEAD").Run() == nil)
	if _, err := runGo(environment, "build", "-trimpath", stamp, "-o", root, command); err != nil {
		return "", nil, err
	}
	papers := []string{"README.md", "LICENSE"}
	if system == "linux" {
		papers = append(papers, "cmd/morula/morula.service")
	}
	if err := addPapers(root, papers, command, environment); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

// addPapers copies files to root, and adds the licences of what a program links.
func addPapers(root string, papers []string, program string, environment []string) error {
	for _, paper := range papers {
		text, err := os.ReadFile(paper)
		if err == nil {
			err = os.WriteFile(filepath.Join(root, filepath.Base(paper)), text, 0o600)
		}
		if err != nil {
			return err
		}
	}
	notices, err := licences(program, environment)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, "THIRD-PARTY.txt"), notices, 0o600)
}

// licences gathers those of Go and of every module in the binary, which ask to travel with it.
func licences(program string, environment []string) (all []byte, _ error) {
	const row = "{{if .Standard}}Go\t{{.Root}}{{else if not .Module.Main}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	list, err := runGo(environment, "list", "-deps", "-f", row, program)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		var files []string
		for _, pattern := range []string{"LICEN[CS]E*", "COPYING*", "NOTICE*"} {
			found, _ := filepath.Glob(filepath.Join(folder, pattern))
			files = append(files, found...)
		}
		if len(files) == 0 && module != "Go" { // Some systems keep Go's elsewhere.
			return nil, fmt.Errorf("%s has no licence file", module)
		}
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			all = fmt.Appendf(all, "==== %s: %s\n\n%s\n\n", module, filepath.Base(file), text)
		}
	}
	return all, nil
}

func runGo(environment []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), environment...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}
