package session

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/metric"
)

func TestTheLogSaysOnceHowToMendAProxy(t *testing.T) {
	for _, c := range []struct{ from, header, value, want string }{
		{"10.0.0.7:1", "X-Forwarded-For", "192.0.2.1", "--proxy 10.0.0.7"},
		{"127.0.0.1:1", "X-Real-Ip", "192.0.2.1", "set X-Forwarded-For"},
		{"127.0.0.1:1", "Origin", "https://own.example", "X-Forwarded-Host"},
		{"127.0.0.1:1", "X-Forwarded-For", "192.0.2.1", ""},
		{"198.51.100.1:1", "X-Forwarded-For", "192.0.2.1", ""},
	} {
		var log strings.Builder
		f := testFrontend(slog.New(slog.NewTextHandler(&log, nil)))
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/ws", nil)
		r.RemoteAddr, r.Header[c.header] = c.from, []string{c.value}
		for range 2 {
			f.checkProxy(r)
			f.Screen(httptest.NewRecorder(), r, false)
		}
		if got := log.String(); !strings.Contains(got, c.want) || strings.Count(got, "\n") != min(len(c.want), 1) {
			t.Errorf("%+v logged %q", c, got)
		}
	}
}

func testFrontend(log *slog.Logger) *Frontend {
	origins, _ := guard.ParseOrigins([]string{"https://friend.example"})
	proxies, _ := guard.ParseProxies(nil, true)
	return NewFrontend(guard.Limits{Sockets: 100, Players: 10, JoinsPerMinute: 10, Proxies: proxies}, origins, log, metric.NewRegistry())
}

func TestOnlyABelievedProxyVouchesForTLS(t *testing.T) {
	f := &Frontend{Proxies: guard.Proxies{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct {
		scheme, from, forwarded string
		want                    bool
	}{
		{"https", "192.0.2.1", "", true}, {"http", "192.0.2.1", "https", false}, {"http", "10.0.0.1", "", false},
		{"http", "10.0.0.1", "HTTPS, http", true}, {"https", "10.0.0.1", "http", false},
	} {
		r := httptest.NewRequestWithContext(t.Context(), "GET", c.scheme+"://example.com/", nil)
		r.RemoteAddr = c.from + ":1"
		if r.Header.Set("X-Forwarded-Proto", c.forwarded); f.isEncrypted(r) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
