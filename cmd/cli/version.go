package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/morula-engine/morula/asm"
)

type versionCommand struct{}

func (versionCommand) Run(p *Program) error {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = new(debug.BuildInfo)
	}
	_, err := fmt.Printf("%s %s\ncommit %s\nkernels %s\n%s %s/%s\n",
		p.Name, build.Main.Version, commitOf(build), asm.Active(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// commitOf falls back on the module's version, which is all that "go install" of a commit records.
func commitOf(build *debug.BuildInfo) string {
	commit, changes := "unknown", ""
	if found := regexp.MustCompile(`\d{14}-([0-9a-f]{12})`).FindStringSubmatch(build.Main.Version); found != nil {
		commit = found[1]
	}
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changes = ", with changes"
		}
	}
	return commit + changes
}
