package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/server"
)

func TestAFullServerSaysSoAndStillAnswers(t *testing.T) {
	for _, access := range []server.Access{{MaxPlayers: 2}, {MaxConnections: 4}} {
		config := dish(nil)
		config.Access = access
		s := start(t, config)
		s.seat(6, "/")
		s.seat(ownVersion, "/")
		for _, version := range everyProtocol {
			if why := s.call(version, "/").turnedAway(); !strings.Contains(why, "the server is full") {
				t.Errorf("%+v, protocol %d: got %q", access, version, why)
			}
			if status := s.get(s.public + "/healthz").status; status != http.StatusOK {
				t.Errorf("%+v: /healthz gives %d", access, status)
			}
		}
	}
}

func TestAKickedLegacyClientCanReadWhyWhileItsSeatIsFree(t *testing.T) {
	config := dish(nil)
	config.Access.MaxPlayers = 1
	s := start(t, config)
	c := s.seat(6, "/")
	c.send(c.spawn("Ann", "")...)
	c.until("a cell", func() bool { return len(c.named("Ann")) > 0 })
	must(s.host.Command(s.ctx, `kick "Ann" be nice`))
	c.until("the reason", func() bool { return c.heard("be nice") })
	s.waitForCloses("kicked", 1)
	s.seat(6, "/")

	c.send(c.split(), c.say("still here"))
	s.check(c.conn.SetReadDeadline(time.Now().Add(200 * time.Millisecond)))
	if err := c.next(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the reason was followed by: %v", err)
	}
	s.check(c.conn.SetReadDeadline(time.Now().Add(patience)))
	s.stop()
	if why := c.closed(); !strings.Contains(why.Reason, "be nice") {
		t.Errorf("the close says %v", why)
	}
}

func TestHundredsOfSkinsAndBigOnesAreServed(t *testing.T) {
	config, big := dots(nil), strings.Repeat("0123456789", 100_000)
	config.SkinDir = t.TempDir()
	write := func(name, picture string) string {
		file := filepath.Join(config.SkinDir, name+".png")
		return must(file, os.WriteFile(file, []byte(picture), 0o600))
	}
	for i := range 620 {
		write(fmt.Sprint("s", 1000+i), "small")
	}
	write("big", big)
	must(0, os.Truncate(write("huge", ""), 8<<20+1))
	s := start(t, config)
	if list := s.get(s.public + "/api/skins").body; !strings.Contains(list, "s1619") || strings.Contains(list, "huge") {
		t.Errorf("the list ends in %s", list[len(list)-100:])
	}
	if got := s.get(s.public + "/skins/big").body; got != big {
		t.Errorf("the big skin came as %d bytes", len(got))
	}
}
