// Dist builds the release archives. "make dist" runs it in the module's root:
//
//	dist FOLDER OS/ARCH...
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
	var sums []byte
	for _, platform := range platforms {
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

// build returns one platform's archive, which unpacks into a folder of its own name.
func build(platform string) (name string, archive []byte, err error) {
	system, cpu, _ := strings.Cut(platform, "/")
	stage, err := os.MkdirTemp("", "morula-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = "morula-" + system + "-" + cpu
	root := filepath.Join(stage, name)
	if err := os.CopyFS(filepath.Join(root, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	// Whatever GOFLAGS says, an archive from a checkout names its commit.
	stamp := fmt.Sprint("-buildvcs=", exec.Command("git", "rev-parse", "HEAD").Run() == nil)
	if _, err := goFor(system, cpu, "build", "-trimpath", stamp, "-o", root, command); err != nil {
		return "", nil, err
	}
	if err := addPapers(root, system, cpu); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

func addPapers(root, system, cpu string) error {
	papers := []string{"README.md", "LICENSE"}
	if system == "linux" {
		papers = append(papers, "cmd/morula/morula.service")
	}
	for _, paper := range papers {
		text, err := os.ReadFile(paper)
		if err == nil {
			err = os.WriteFile(filepath.Join(root, filepath.Base(paper)), text, 0o600)
		}
		if err != nil {
			return err
		}
	}
	notices, err := licences(system, cpu)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, "THIRD-PARTY.txt"), notices, 0o600)
}

// licences gathers those of Go and of every module in the binary, which ask to travel with it.
func licences(system, cpu string) (all []byte, _ error) {
	const row = "{{if .Standard}}Go\t{{.Root}}{{else if not .Module.Main}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	list, err := goFor(system, cpu, "list", "-deps", "-f", row, command)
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

func goFor(system, cpu string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+cpu), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}
