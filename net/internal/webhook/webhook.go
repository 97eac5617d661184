// Package webhook posts events to an operator's own site, signed as the Standard Webhooks specification says.
package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/metric"
)

// docs/webhooks.md lists these too.
const (
	maxQueued      = 1024
	attemptTimeout = 10 * time.Second
	// The wait before a retry doubles each time, so the attempts span about four minutes.
	maxAttempts, firstRetry = 9, time.Second
	// stopTimeout is short, since players wait for a server that restarts.
	stopTimeout    = 500 * time.Millisecond
	minSecretBytes = 24
	secretPrefix   = "whsec_"
)

// Target is a checked address, with its key and the events that it wants.
type Target struct {
	url, host, key string
	// events is empty for all.
	events []string
}

// NewTarget takes a secret that is "whsec_" and base64, or any other text, which is then the key itself.
func NewTarget(address, secret string, events []string) (Target, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Target{}, errors.New("the url must be like https://example.com/hooks/morula") // It may hold a secret.
	}
	key := []byte(secret)
	if encoded, standard := strings.CutPrefix(secret, secretPrefix); standard {
		if key, err = base64.StdEncoding.DecodeString(encoded); err != nil {
			return Target{}, fmt.Errorf("the secret starts with %s, but no base64 follows", secretPrefix)
		}
	}
	if len(key) < minSecretBytes {
		return Target{}, fmt.Errorf("the secret has %d bytes, and needs at least %d", len(key), minSecretBytes)
	}
	return Target{u.String(), u.Host, string(key), events}, nil
}

// event is the body of a request.
type event struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      any       `json:"data"`
}

// Sender has a queue and a goroutine for each address, so that one that is down delays no other. It may be used from any goroutine.
type Sender struct {
	client   *http.Client
	log      *slog.Logger
	outcomes *metric.Vector[metric.Counter]
	running  sync.WaitGroup

	mu        sync.Mutex
	life      context.Context // Nil unless it has been started.
	endpoints []*endpoint
}

type endpoint struct {
	Target // Under Sender.mu.
	queue  chan event
	// closing is closed with the queue, and ends the wait for a retry.
	closing chan struct{}
	// stop is nil until its goroutine runs.
	stop   context.CancelFunc
	seldom rate.Sometimes
}

func (e *endpoint) isClosing() bool {
	select {
	case <-e.closing:
		return true
	default:
		return false
	}
}

// NewSender registers its metrics. It uses no proxy and follows no redirect, so it reaches only its targets.
func NewSender(log *slog.Logger, registry *metric.Registry) *Sender {
	return &Sender{
		log:      log,
		client:   &http.Client{Transport: &http.Transport{IdleConnTimeout: time.Minute}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		outcomes: registry.Counters("morula_webhooks_total", "Webhook events that were delivered, retried, failed for good or dropped.", "outcome"),
	}
}

// SetTargets replaces the targets. An address that stays keeps its queue.
func (s *Sender) SetTargets(targets []Target) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.endpoints
	s.endpoints = nil
	for _, target := range targets {
		e := &endpoint{queue: make(chan event, maxQueued), closing: make(chan struct{}), seldom: rate.Sometimes{Interval: time.Minute}}
		if i := slices.IndexFunc(old, func(e *endpoint) bool { return e.url == target.url }); i >= 0 {
			e = old[i]
			old = slices.Delete(old, i, i+1)
		}
		e.Target, s.endpoints = target, append(s.endpoints, e)
	}
	for _, e := range old {
		if e.stop != nil {
			e.stop()
		}
	}
	s.launch()
}

// launch starts the goroutines that are missing. The caller holds mu.
func (s *Sender) launch() {
	for _, e := range s.endpoints {
		if s.life != nil && e.stop == nil {
			var ctx context.Context
			ctx, e.stop = context.WithCancel(s.life)
			s.running.Go(func() { s.serve(ctx, e) })
		}
	}
}

// Start delivers events until stop is called, which gives those that wait a moment for one last try.
func (s *Sender) Start() (stop func()) {
	life, cancel := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.life = life
	s.launch()
	return func() {
		s.mu.Lock()
		for _, e := range s.endpoints {
			close(e.queue)
			close(e.closing)
		}
		s.life, s.endpoints = nil, nil
		s.mu.Unlock()
		defer cancel()
		defer time.AfterFunc(stopTimeout, cancel).Stop()
		s.running.Wait()
		s.client.CloseIdleConnections()
	}
}

// Send queues an event for each target that wants its type, or drops it if that queue is full. It never blocks.
// It calls data only if some target does, and the result is encoded later, on another goroutine.
func (s *Sender) Send(kind string, data func() any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var next event
	for _, e := range s.endpoints {
		if len(e.events) > 0 && !slices.Contains(e.events, kind) {
			continue
		}
		if next.Data == nil {
			next = event{kind, time.Now().UTC(), data()}
		}
		select {
		case e.queue <- next:
		default:
			s.outcomes.WithLabelValues("dropped").Inc()
		}
	}
}

func (s *Sender) serve(ctx context.Context, e *endpoint) {
	for ctx.Err() == nil {
		select {
		case next, open := <-e.queue:
			if !open {
				return
			}
			s.outcomes.WithLabelValues(s.deliver(ctx, e, next)).Inc()
		case <-ctx.Done():
		}
	}
	if left := len(e.queue); left > 0 {
		s.outcomes.WithLabelValues("dropped").Add(float64(left))
		s.log.Warn("webhook events were not delivered in time", "host", s.targetOf(e).host, "events", left)
	}
}

func (s *Sender) targetOf(e *endpoint) Target {
	s.mu.Lock()
	defer s.mu.Unlock()
	return e.Target
}

// deliver returns the outcome.
func (s *Sender) deliver(ctx context.Context, e *endpoint, next event) string {
	body, err := json.Marshal(next)
	id := "msg_" + rand.Text()
	for attempt := 1; err == nil; attempt++ {
		target, last := s.targetOf(e), e.isClosing()
		status, failure := s.post(ctx, target, id, body)
		if failure == nil && status/100 == 2 {
			return "delivered"
		}
		e.seldom.Do(func() { s.log.Warn("a webhook was not taken", "host", target.host, "status", status, "error", failure) })
		// The site has understood, and does not want it. Trying again would only hold up the events behind it.
		refused := failure == nil && status < 500 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
		if refused || attempt == maxAttempts {
			break
		}
		if last {
			return "dropped"
		}
		s.outcomes.WithLabelValues("retried").Inc()
		select {
		case <-time.After(firstRetry << (attempt - 1)):
		case <-e.closing:
		case <-ctx.Done():
			return "dropped"
		}
	}
	return "failed"
}

func (s *Sender) post(ctx context.Context, to Target, id string, body []byte) (status int, _ error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.url, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "User-Agent": {"Morula"},
		"Webhook-Id": {id}, "Webhook-Timestamp": {now}, "Webhook-Signature": {sign(to.key, id, now, body)},
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, errors.Unwrap(err) // The wrapper has the whole address, which may hold a secret.
	}
	_ = response.Body.Close() // Only the status counts.
	return response.StatusCode, nil
}

func sign(key, id, timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(id + "." + timestamp + "."))
	mac.Write(body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
