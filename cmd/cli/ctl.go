package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

type ctlCommand struct {
	Admin string    `placeholder:"ADDRESS" help:"The server's admin address: HOST:PORT, or a URL. The default is your only server, or else ${admin}."`
	Token tokenFlag `embed:""`
	Link  bool      `help:"Print a link that opens the admin page."`
	Words []string  `arg:"" optional:"" passthrough:"partial" help:"A command, such as \"kick 12\". With none, the server lists them. \"upgrade\" replaces its binary with no gap."`
}

// ctlTarget is the server that ctl talks to.
type ctlTarget struct {
	adminFile
	client *http.Client
}

func (c *ctlCommand) Run(p *Program) error {
	const timeout = 30 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	target, err := c.find(p)
	if err == nil && c.isUpgrade() {
		return target.upgrade()
	}
	if err == nil && target.Token == "" {
		// A server that is starting listens before it writes its file, and answers only after.
		if _, _, err := target.ask(ctx, http.MethodGet, "/healthz", nil); err != nil {
			return err
		}
		target, err = c.find(p)
	}
	switch {
	case err != nil:
		return inputError{err}
	case target.Token == "":
		return fmt.Errorf("%s needs its token, and is no server of this user's: run ctl as the server's user, or pass --admin-token-file", target.URL)
	case c.Link:
		fmt.Println(target.link())
		return nil
	}
	return target.run(ctx, commandOf(c.Words))
}

// isUpgrade reports the one command that is for the server's process, and not for its rooms.
func (c *ctlCommand) isUpgrade() bool {
	return strings.EqualFold(strings.TrimSpace(commandOf(c.Words)), askUpgrade)
}

func (t ctlTarget) upgrade() error {
	if t.Game == "" {
		return errors.New("found no running server: upgrade works on the server's machine, as its user or root")
	}
	if err := askForUpgrade(t.adminFile); err != nil {
		return err
	}
	fmt.Println("Upgraded. The new binary serves", t.Game)
	return nil
}

// find picks one of this user's running servers if it can: without --admin, only one of this program.
// Otherwise the target has the token that was given, if any.
func (c *ctlCommand) find(p *Program) (ctlTarget, error) {
	token, err := c.Token.token()
	if err != nil {
		return ctlTarget{}, err
	}
	asked, err := adminURL(cmp.Or(c.Admin, defaultAdmin))
	if err != nil {
		return ctlTarget{}, fmt.Errorf("--admin: %w", err)
	}
	servers := slices.DeleteFunc(runningServers(), func(f adminFile) bool {
		return f.URL == off && !c.isUpgrade() || token != "" && f.Token != token || c.Admin == "" && cmp.Or(f.Program, engineName) != p.Name
	})
	if there := slices.DeleteFunc(slices.Clone(servers), func(f adminFile) bool { return !f.isAt(asked) }); len(there) > 0 || c.Admin != "" {
		servers = there
	}
	switch len(servers) {
	case 0:
		return ctlTarget{adminFile{URL: strings.TrimSuffix(asked.String(), "/"), Token: token}, http.DefaultClient}, nil
	case 1:
		// The file's lock shows whose port it is. A certificate would be for the public name, and not for this address.
		direct := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		return ctlTarget{servers[0], &http.Client{Transport: direct}}, nil
	}
	var choices strings.Builder
	for _, f := range servers {
		fmt.Fprintf(&choices, "\n  --admin %s  for the game at %s", f.URL, f.Game)
	}
	return ctlTarget{}, fmt.Errorf("%d servers are running, so choose one:%s", len(servers), &choices)
}

// adminURL takes a URL, HOST:PORT, :PORT or PORT.
func adminURL(address string) (*url.URL, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	return url.Parse(address)
}

// isAt takes the usual names of this machine for one another.
func (f adminFile) isAt(asked *url.URL) bool {
	isHere := func(host string) bool {
		address, _ := netip.ParseAddr(host)
		return strings.EqualFold(host, "localhost") || host == "127.0.0.1" || host == "::1" || address.IsUnspecified()
	}
	own, err := url.Parse(f.URL)
	return err == nil && own.Port() == asked.Port() && (own.Hostname() == asked.Hostname() || isHere(own.Hostname()) && isHere(asked.Hostname()))
}

func (t ctlTarget) run(ctx context.Context, command string) error {
	request, _ := json.Marshal(map[string]string{"command": command}) // Strings always encode.
	status, body, err := t.ask(ctx, http.MethodPost, "/api/command", request)
	if err != nil {
		return err
	}
	var answer struct{ Output, Error *string }
	switch err := json.Unmarshal(body, &answer); {
	case err == nil && answer.Output != nil:
		fmt.Println(*answer.Output)
		return nil
	case err != nil || answer.Error == nil:
		return fmt.Errorf("%s answered with status %d, and is no admin address of Morula", t.URL, status)
	case status == http.StatusUnprocessableEntity:
		return inputError{errors.New(*answer.Error)}
	}
	return errors.New(*answer.Error)
}

func (t ctlTarget) ask(ctx context.Context, method, path string, body []byte) (status int, answer []byte, _ error) {
	const maxAnswerBytes = 64 << 20
	request, err := http.NewRequestWithContext(ctx, method, t.URL+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, inputError{fmt.Errorf("--admin: %w", err)}
	}
	request.Header.Set("Content-Type", "application/json")
	if t.Token != "" {
		request.Header.Set("Authorization", "Bearer "+t.Token)
	}
	response, err := t.client.Do(request)
	if err != nil {
		return 0, nil, fmt.Errorf("%w: is a server running with that --admin?", err)
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return response.StatusCode, answer, err
}

// commandOf puts back the quotes that a shell took away. A first word may be a whole command.
func commandOf(words []string) string {
	if len(words) == 0 {
		return "help"
	}
	line := words[0]
	for _, word := range words[1:] {
		if (word == "" || strings.ContainsFunc(word, unicode.IsSpace)) && !strings.Contains(word, `"`) {
			if room, isRoom := strings.CutPrefix(word, "@"); isRoom && line == words[0] {
				word = `@"` + room + `"`
			} else {
				word = `"` + word + `"`
			}
		}
		line += " " + word
	}
	return line
}
