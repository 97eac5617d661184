package webhook

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/internal/metric"
)

type site func(*http.Request) int

func (s site) RoundTrip(r *http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: s(r), Header: http.Header{"Location": {"http://elsewhere.test/"}}, Body: http.NoBody}, nil
}

// outcomesOf sends so many events to a site, and returns the metrics of a day later.
func outcomesOf(t *testing.T, events int, answer site) (text string) {
	synctest.Test(t, func(t *testing.T) {
		registry := metric.NewRegistry()
		s := NewSender(slog.New(slog.DiscardHandler), registry)
		target, err := NewTarget("http://site.test/hook", strings.Repeat("k", minSecretBytes), []string{"wanted"})
		if err != nil {
			t.Fatal(err)
		}
		s.client.Transport = answer
		s.SetTargets([]Target{target})
		began := time.Now()
		s.Send("other", func() any { panic("nobody wants it") })
		for range events {
			s.Send("wanted", func() any { return 1 })
		}
		if time.Since(began) > 0 {
			t.Error("Send waited")
		}
		defer s.Start()()
		s.SetTargets([]Target{target})
		time.Sleep(24 * time.Hour)
		text = registry.Text()
	})
	return text
}

func TestEventsAreRetriedUnderOneIDAndBounded(t *testing.T) {
	var ids []string
	flaky := func(r *http.Request) int {
		if ids = append(ids, r.Header.Get("Webhook-Id")); len(ids) < 3 || ids[0] != ids[2] {
			return http.StatusBadGateway
		}
		return http.StatusNoContent
	}
	redirecting := func(r *http.Request) int {
		if r.URL.Host != "site.test" {
			t.Error("a redirect was followed")
		}
		return http.StatusTemporaryRedirect
	}
	for want, got := range map[string]string{
		`"delivered"} 1`: outcomesOf(t, 1, flaky),
		`"retried"} 8`:   outcomesOf(t, 1, func(*http.Request) int { return http.StatusTooManyRequests }),
		`"failed"} 2`:    outcomesOf(t, 2, redirecting),
		`"dropped"} 5`:   outcomesOf(t, maxQueued+5, func(*http.Request) int { return http.StatusOK }),
	} {
		if !strings.Contains(got, want+"\n") {
			t.Errorf("want %s", want)
		}
	}
}

// The vector is the one that the Standard Webhooks libraries test with.
func TestTheSignatureIsTheStandardOne(t *testing.T) {
	target, err := NewTarget("https://site.test", "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", nil)
	if got := sign(target.key, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", []byte(`{"test": 2432232314}`)); err != nil || got != "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAStopGivesEachWaitingEventOneLastTry(t *testing.T) {
	for status, want := range map[int]string{http.StatusOK: `"delivered"} 3`, http.StatusBadGateway: `"dropped"} 3`} {
		synctest.Test(t, func(t *testing.T) {
			registry, tries := metric.NewRegistry(), 0
			s := NewSender(slog.New(slog.DiscardHandler), registry)
			s.client.Transport = site(func(*http.Request) int {
				if tries++; tries == 1 {
					return http.StatusBadGateway
				}
				return status
			})
			s.SetTargets([]Target{{url: "http://site.test/hook"}})
			stop := s.Start()
			for range 3 {
				s.Send("wanted", func() any { return 1 })
			}
			synctest.Wait() // The first is waiting to be tried again.
			if stop(); tries != 4 || !strings.Contains(registry.Text(), want+"\n") {
				t.Errorf("after %d tries, want %s in %s", tries, want, registry.Text())
			}
		})
	}
}
