package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/morula-engine/morula/net/client"
)

const secret = "twelve characters"

// askAdmin posts a command, or gets a path. It sends the token, and then the headers, which come in pairs.
func (s *site) askAdmin(what string, headers ...string) (status int, body string) {
	request := must(http.NewRequestWithContext(s.ctx, http.MethodPost, s.admin+"/api/command", strings.NewReader(what)))
	if strings.HasPrefix(what, "/") {
		request = must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.admin+what, nil))
	}
	request.Header.Set("Authorization", "Bearer "+s.host.AdminToken())
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (s *site) expectAdmin(status int, text, what string, headers ...string) {
	s.t.Helper()
	if got, body := s.askAdmin(what, headers...); got != status || !strings.Contains(body, text) {
		s.t.Errorf("%s with %q: got %d %.200s, want %d %s", what, headers, got, body, status, text)
	}
}

func TestTheAdminAddressRefusesOtherSites(t *testing.T) {
	s := start(t, dots(nil))
	s.dial(client.Options{Name: "Ann"})
	const kick = `{"command": "kick Ann"}`
	for _, what := range []string{kick, "/api/players", "/api/status", "/metrics", "/debug/pprof/heap"} {
		for _, headers := range [][]string{
			{"Origin", "https://foe.example"}, {"Origin", "null"}, {"Origin", s.public}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
		} {
			s.expectAdmin(http.StatusForbidden, "error", what, headers...)
		}
	}
	if page := s.get(s.admin); !strings.Contains(page.body, "<title>") || !strings.Contains(page.header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
		t.Errorf("the page is %+v", page)
	}
	s.expectAdmin(http.StatusOK, `"name":"Ann","address":"127.0.0.1"`, "/api/players", "Host", "localhost:1")
	s.expectAdmin(http.StatusOK, `"people":1`, "/api/status?seconds=5")
	s.expectAdmin(http.StatusBadRequest, "JSON", "kick Ann")
	s.expectAdmin(http.StatusOK, "Kicked", kick, "Origin", s.admin)
	s.expectAdmin(http.StatusUnprocessableEntity, "has left already", kick)
	s.waitForCloses("kicked", 1)
}

func TestAModeratorsPasswordStaysOutOfTheChat(t *testing.T) {
	config := dots(nil)
	config.Staff.Moderators = map[string]string{"Ann": secret}
	s := start(t, config)
	ann, bob := s.dial(client.Options{}), s.dial(client.Options{})
	for _, line := range []string{"/logn " + secret, "/login " + secret, "order"} {
		s.check(ann.Say(line))
	}
	s.receiveUntil(bob, "a line", func(u client.Update) bool {
		if u.Chat.Member != 0 && (u.Chat.Text != "order" || !u.Chat.Moderator) {
			t.Errorf("Bob saw %+v", u.Chat)
		}
		return u.Chat.Member != 0
	})
}

func TestADrainingServerIsAliveButNotReady(t *testing.T) {
	s := start(t, dots(nil))
	for _, ready := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		for _, address := range []string{s.public, s.admin} {
			if alive, got := s.get(address+"/healthz").status, s.get(address+"/readyz").status; alive != http.StatusOK || got != ready {
				t.Errorf("got %d and %d, want 200 and %d", alive, got, ready)
			}
		}
		s.host.Drain(s.ctx)
	}
	s.expectRefusal(client.Options{}, "shutdown")
}
