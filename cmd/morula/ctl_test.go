package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

func TestAnOperatorRunsTheCellGameAndItStillReplays(t *testing.T) {
	const config = `{"rooms": [{"name": "big room", "mode": "ffa", "settings": {"VIRUS_COUNT": 0, "BOTS": %v}}]}`
	path, token, logs, data := file(t, "c.json", fmt.Sprintf(config, 0)), file(t, "token", "\ufefftwelve characters\r\n"), t.TempDir(), t.TempDir()
	s := startServer(t, "--config", path, "--admin-token-file", token, "--record", logs, "--data", data)
	ctl := func(status int, want string, words ...string) {
		t.Helper()
		out, complaint := morula(t, status, append([]string{"ctl", "--admin", s.admin, "--admin-token-file", token}, words...)...)
		if !strings.Contains(out+complaint, want) {
			t.Errorf("%q: got %s%s, want %s", words, out, complaint, want)
		}
	}
	typed := func(line string) string {
		fmt.Fprintln(s.terminal, line)
		return sure(s.printed.ReadString('\n'))
	}
	ann := sure(client.Dial(t.Context(), s.url, client.Options{Name: "Ann Lee"}))
	defer ann.Close()
	until := func(done func() bool) {
		t.Helper()
		if err := ann.Receive(t.Context(), func(client.Update) bool { return !done() }); err != nil {
			t.Fatal(err)
		}
	}
	owns := func(what func(client.Entity) bool) func() bool {
		return func() bool {
			for e := range ann.World().Moving() {
				if e.Owner == ann.World().Self && what(e) {
					return true
				}
			}
			return false
		}
	}
	_ = ann.Send(core.Input{Action: core.ActionSpawn})
	until(owns(func(client.Entity) bool { return true }))
	ctl(0, "Done", "mass", "@big room", "Ann Lee", "10000")
	until(owns(func(e client.Entity) bool { return e.Size > 900 }))
	for _, line := range []string{"explode 1", "merge 1", "minions 1 2", "kill 1", "bots 3"} {
		if answer := typed(line); !strings.Contains(answer, "Done") && answer != "Changed big room.\n" {
			t.Errorf("%s: got %s", line, answer)
		}
	}
	until(func() bool { return ann.Settings()["BOTS"] == 3.0 })

	ctl(statusBadInput, "BOTS", "bots", "-1")
	sure(0, os.WriteFile(path, fmt.Appendf(nil, config, `"many"`), 0o600))
	ctl(statusBadInput, "nothing was changed", "reload")
	sure(0, os.WriteFile(path, fmt.Appendf(nil, config, 5), 0o600))
	ctl(0, "Changed big room", "reload")
	ctl(0, "BOTS  5", "setting bots")
	morula(t, statusFailed, "ctl", "--admin", s.admin, "--admin-token-file", file(t, "token", "another token"), "stats")
	ctl(0, `Banned "Ann Lee"`, "ban", "1", "7d", "too good")

	sure(0, s.cmd.Process.Signal(syscall.SIGTERM))
	sure(0, s.cmd.Wait())
	recorded := sure(filepath.Glob(filepath.Join(logs, "*.ndjson.zst")))
	if out, _ := morula(t, 0, append([]string{"replay"}, recorded...)...); !strings.Contains(out, "match") || strings.Contains(out, "Incomplete") {
		t.Errorf("got %s", out)
	}
	if _, err := client.Dial(t.Context(), startServer(t, "--mode", "ffa", "--data", data).url, client.Options{Guest: ann.Guest()}); !strings.Contains(fmt.Sprint(err), "too good") {
		t.Errorf("after a restart: %v", err)
	}
}

func TestBadHardeningFlagsNameTheirCause(t *testing.T) {
	for cause, args := range map[string][]string{
		"both a certificate file and a key": {"--tls-cert", "cert.pem"},
		"is not like https://":              {"--origin", "example.com"},
		"not an address or a range":         {"--proxy", "nginx"},
		"--drain is -5s":                    {"--drain=-5s"},
		"the most players is -1":            {"--max-players=-1"},
		"from 0 to 24":                      {"--work-bits", "40"},
		"at least 32 bytes":                 {"--pass-key", file(t, "key", "")},
		"at least 12 characters":            {"--moderators", file(t, "mods", "# Staff\nAnn short")},
		"a name of its own":                 {"--moderators", file(t, "mods", "onlyapassword")},
		"has 0 lines":                       {"--admin-token-file", file(t, "token", "\n")},
	} {
		_, logs := morula(t, statusBadInput, append([]string{"serve", "--mode", "gems", "--listen", "127.0.0.1:0", "--admin", "off"}, args...)...)
		if !strings.Contains(logs, cause) {
			t.Errorf("%v: got %s", args, logs)
		}
	}
}
