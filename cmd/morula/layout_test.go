package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/morula-engine/morula/"

// goTool runs go in the module's root, and returns all that it prints.
func goTool(t *testing.T, env []string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = "../..", append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%.2000s", args, err, out)
	}
	return string(out)
}

func top(path string) string {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
	if strings.HasPrefix(path, module+"internal/kernel") || path == module+"internal/prefetch" { // The CPU's instructions, as in asm.
		return "asm"
	}
	return folder
}

func TestImportsPointOneWay(t *testing.T) {
	layers := map[string]int{"asm": 1, "pool": 2, "quadtree": 2, "core": 3, "internal": 4, "net": 5, "bench": 6, "cmd": 7}
	outsideWorld := []string{"os", "net", "time", "sync", "syscall", "log", "context"}
	smallGames := []string{module + "core/gems", module + "core/shooter", module + "core/tanks", module + "core/asteroids"}
	adapters := []string{module + "net/ogar/internal/codec", module + "net/ogar/internal/ogarx", module + "net/ogar/internal/agarproto"}
	for line := range strings.Lines(goTool(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		from := paths[0]
		if !strings.HasPrefix(from, module) { // The go command's own remarks.
			continue
		}
		if layers[top(from)] == 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, to := range paths[1:] {
			switch ours := strings.HasPrefix(to, module); {
			case ours && top(to) != top(from) && layers[top(to)] >= layers[top(from)]:
				t.Errorf("%s imports %s, which is not below it", from, to)
			case top(from) == "net" && strings.HasPrefix(to, module+"core/") && !slices.Contains(adapters, from):
				t.Errorf("%s knows the rules of %s", from, to)
			case ours && slices.Contains(smallGames, from) && strings.Contains(to, "/internal/"):
				t.Errorf("%s imports %s, which a game outside this module cannot", from, to)
			case top(from) == "core" && !strings.HasSuffix(from, "/gametest") && (slices.Contains(outsideWorld, top(to)) || strings.HasPrefix(to, "math/rand")):
				t.Errorf("%s imports %s, but a game knows no socket, clock, file or lock", from, to)
			}
		}
	}
}

func TestTheServerLinksNoGameAndNoPlugIn(t *testing.T) {
	unwanted := regexp.MustCompile(`morula/core/|morula/net/(ogar|fleet|sqlite)|nats|sqlite|^net/http/pprof|^expvar`)
	for dependency := range strings.Lines(goTool(t, nil, "list", "-deps", "./net/server")) {
		if unwanted.MatchString(dependency) {
			t.Errorf("net/server links %s", dependency)
		}
	}
}

func TestPlugInsUseOnlyWhatAnyoneCan(t *testing.T) {
	for line := range strings.Lines(goTool(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./net/ogar/...", "./net/fleet", "./net/sqlite")) {
		paths := strings.Fields(line)
		for _, to := range paths[1:] {
			if strings.HasPrefix(to, module) && strings.Contains(to, "/internal/") && !strings.HasPrefix(to, module+"net/ogar/") {
				t.Errorf("%s imports %s", paths[0], to)
			}
		}
	}
}

func TestCoreStartsNoGoroutine(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../../core", func(path string, _ os.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if _, starts := node.(*ast.GoStmt); starts {
				t.Errorf("%s starts a goroutine", files.Position(node.Pos()))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Go fuses a*b+c on arm64, which rounds differently and so gives another world.
func TestTheSimulationHasNoFusedMultiplyAdd(t *testing.T) {
	listing := goTool(t, []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"},
		"build", "-gcflags=-S", "./asm", "./internal/kernel", "./pool", "./quadtree", "./core/...", "./bench")
	if !strings.Contains(listing, "\tFMULS\t") {
		t.Fatalf("the compiler's listing has no arithmetic: %.500s", listing)
	}
	reports := regexp.MustCompile(`/bench/(load\w*|time)\.go`) // These only measure.
	for _, fused := range regexp.MustCompile(`\((.*)\)\tFN?M(?:ADD|SUB)[SD]\t`).FindAllStringSubmatch(listing, -1) {
		if !reports.MatchString(fused[1]) {
			t.Errorf("%s is fused: write the product as float32(a*b) or float64(a*b)", fused[1])
		}
	}
}
