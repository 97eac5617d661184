package guard

import (
	"errors"
	"net/http"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/control"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnlyWhatProxiesWroteIsBelieved(t *testing.T) {
	proxies := must(ParseProxies([]string{"10.0.0.0/8", " ::1"}, false))
	for _, c := range []struct {
		remote, want string
		headers      []string
	}{
		{"192.0.2.1:5", "192.0.2.1", []string{"198.51.100.1"}},
		{"10.0.0.1:5", "10.0.0.1", nil},
		{"10.0.0.1:5", "192.0.2.1", []string{"127.0.0.1, 192.0.2.1"}},
		{"10.0.0.1:5", "192.0.2.1", []string{"198.51.100.1", "192.0.2.1:80,10.1.1.1"}},
		{"10.0.0.1:5", "10.0.0.1", []string{"192.0.2.1, unknown"}},
		{"[::ffff:10.0.0.1]:5", "192.0.2.1", []string{"::ffff:192.0.2.1"}},
		{"[::1]:5", "2001:db8::1", []string{"[2001:db8::1]"}},
	} {
		if got := proxies.Client(&http.Request{RemoteAddr: c.remote, Header: http.Header{"X-Forwarded-For": c.headers}}); got.String() != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestOrigins(t *testing.T) {
	origins := must(ParseOrigins([]string{"HTTPS://Example.com:443/", "https://*.games.example"}))
	for origin, want := range map[string]bool{
		"": true, "https://example.com": true, "https://a.b.games.example": true, "http://own.example:8080": true,
		"null": false, "http://example.com": false, "https://example.com:444": false, "https://example.com.evil.example": false,
		"https://evilgames.example": false, "https://games.example": false, "http://own.example": false, "https://example.com@evil.example": false,
	} {
		r := &http.Request{Host: "own.example:8080", Header: http.Header{"Origin": {origin}}}
		if origins.Allow(r, nil) != want || !Origins(nil).Allow(r, nil) {
			t.Errorf("%q: want %v with the list, and true without", origin, want)
		}
	}
	for _, bad := range []string{"example.com", "https://example.com/play", "https://a*.example", "*"} {
		if _, err := ParseOrigins([]string{bad}); err == nil {
			t.Errorf("%q passed for an origin", bad)
		}
	}
}

func FuzzAddresses(f *testing.F) {
	for _, seed := range []string{"192.0.2.1", "[fe80::1%eth0]:80", "::ffff:10.0.0.0/104", "2001:db8::/32", "https://*.a.example"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if prefix, err := ParseBanned(text); err == nil && (!prefix.IsValid() || prefix != must(ParseBanned(prefix.String())) || prefix.Addr().Is4In6()) {
			t.Errorf("%q gives %v, which could not be matched or pardoned", text, prefix)
		}
		if origins, err := ParseOrigins([]string{text}); err == nil && text != "" && !origins.Allow(&http.Request{Header: http.Header{"Origin": {text}}}, nil) {
			t.Errorf("%q does not allow itself", text)
		}
	})
}

func TestAnAddressHasItsLimitsAndItsRecordsExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := NewGate(Limits{Sockets: 100, Players: 1, JoinsPerMinute: 2}, func(string) {})
		ann, twin, other := ParseAddress("2001:db8::1"), ParseAddress("2001:db8::ffff:2"), ParseAddress("2001:db8:0:1::1")
		release, _ := gate.TakePlayer(ann, false)
		if _, problem := gate.TakePlayer(twin, false); problem.GetReason() != control.Reason_REASON_CROWDED {
			t.Errorf("a second player in one /64: %v", problem)
		}
		releaseResumed, problem := gate.TakePlayer(ann, true)
		if problem != nil {
			t.Fatalf("a resume beside its dead connection: %v", problem)
		}
		if _, problem := gate.TakePlayer(ann, true); problem.GetReason() != control.Reason_REASON_CROWDED {
			t.Errorf("a resume beyond twice the limit: %v", problem)
		}
		release()
		release()
		releaseResumed()
		for i, c := range []struct {
			wait time.Duration
			from netip.Addr
			want bool
		}{{0, ann, true}, {0, twin, true}, {0, ann, false}, {0, other, true}, {29 * time.Second, ann, false}, {time.Second, ann, true}, {time.Minute, other, true}} {
			time.Sleep(c.wait)
			if got := gate.AllowJoin(c.from) == nil; got != c.want {
				t.Errorf("join %d: got %v", i, got)
			}
		}
		if len(gate.players.held) != 0 || len(gate.joins.fullAt) != 1 {
			t.Errorf("records are left: %v, %v", gate.players.held, gate.joins.fullAt)
		}
	})
}

func TestLoopbackIsExemptUnlessAsked(t *testing.T) {
	for _, limited := range []bool{false, true} {
		gate := NewGate(Limits{Sockets: 100, Players: 1, JoinsPerMinute: 1, Loopback: limited}, func(string) {})
		_ = gate.AllowJoin(netip.IPv6Loopback())
		if refused := gate.AllowJoin(netip.IPv6Loopback()) != nil; refused != limited {
			t.Errorf("limited is %v, and refused is %v", limited, refused)
		}
	}
}

func TestRequestsOfAnAddressAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reason, allowed := "", 0
		gate := NewGate(Limits{Sockets: 100, Players: 64, JoinsPerMinute: 1}, func(why string) { reason = why })
		for gate.AllowRequest(ParseAddress("192.0.2.1")) {
			allowed++
		}
		if allowed != 6400 || reason != "requests_too_fast" || !gate.AllowRequest(ParseAddress("192.0.2.2")) {
			t.Errorf("%d were allowed, and then came %q", allowed, reason)
		}
	})
}

func TestAFloodOfAddressesFillsNoMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rate := NewRate[int](1)
		for key := range maxRecords + 10 {
			if !rate.Allow(key) {
				t.Fatalf("newcomer %d was refused", key)
			}
		}
		if len(rate.fullAt) != maxRecords {
			t.Errorf("%d records", len(rate.fullAt))
		}
	})
}

func TestGuessingIsSlowAndTellsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const right = "a long password"
		secrets, guesser := must(NewSecrets(map[string]string{"Ann": right})), ParseAddress("192.0.2.1")
		for range 100 {
			must(secrets.Check(guesser, right))
		}
		for range wrongGuessesPerMinute {
			if _, err := secrets.Check(guesser, ""); !errors.Is(err, ErrWrongSecret) {
				t.Fatal(err)
			}
		}
		if _, err := secrets.Check(guesser, right); !errors.Is(err, ErrGuessing) {
			t.Errorf("a lucky guess over the limit: %v", err)
		}
		must(secrets.Check(ParseAddress("192.0.2.2"), right))
		time.Sleep(time.Minute)
		if name := must(secrets.Check(guesser, right)); name != "Ann" {
			t.Errorf("got %q", name)
		}
	})
}

func TestTheOwnPagePassesBehindAProxyThatRewritesHost(t *testing.T) {
	origins, proxies := must(ParseOrigins([]string{"https://friend.example"})), must(ParseProxies(nil, true))
	for _, c := range []struct {
		from, header, value string
		want                bool
	}{
		{"127.0.0.1:1", "X-Forwarded-Host", "own.example", true}, {"[::1]:1", "X-Forwarded-Host", "own.example:443, inner", true},
		{"192.0.2.1:1", "X-Forwarded-Host", "own.example", false}, {"127.0.0.1:1", "X-Forwarded-Host", "other.example", false},
		{"192.0.2.1:1", "Sec-Fetch-Site", "same-origin", true}, {"127.0.0.1:1", "Sec-Fetch-Site", "same-site", false},
	} {
		r := &http.Request{Host: "127.0.0.1:8080", RemoteAddr: c.from, Header: http.Header{"Origin": {"https://own.example"}, c.header: {c.value}}}
		if origins.Allow(r, proxies) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
