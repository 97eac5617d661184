package fleet

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// health is what a probe found.
type health uint8

const (
	ready health = iota
	// notReady takes no new players, but can be resumed on.
	notReady
	down
)

// probeServers checks each game server's health routes while NATS is away, when no heartbeat can show which are alive.
func (g *Gateway) probeServers(ctx context.Context) {
	transport := new(http.Transport)
	defer transport.CloseIdleConnections()
	for sleep(ctx, probeEvery) {
		sockets := g.servers.unmonitored()
		if len(sockets) == 0 {
			transport.CloseIdleConnections()
			continue
		}
		found, slots := make([]health, len(sockets)), make(chan struct{}, maxProbes)
		var probes sync.WaitGroup
		for i, socket := range sockets {
			slots <- struct{}{}
			probes.Go(func() {
				found[i] = probe(ctx, transport, socket)
				<-slots
			})
		}
		if probes.Wait(); ctx.Err() == nil {
			g.servers.setHealth(sockets, found)
		}
	}
}

func probe(ctx context.Context, transport http.RoundTripper, socket string) health {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	page := strings.TrimSuffix(strings.Replace(socket, "ws", "http", 1), "ws")
	// Any answer below 500 passes: a server that limits this address's requests is alive.
	passes := func(route string) bool {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, page+route, nil)
		if err != nil {
			return false
		}
		response, err := transport.RoundTrip(request)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		_, _ = io.CopyN(io.Discard, response.Body, 1<<10) // So that the connection is used again.
		return response.StatusCode < http.StatusInternalServerError
	}
	switch {
	case passes("readyz"):
		return ready
	case passes("healthz"):
		return notReady
	}
	return down
}

// unmonitored returns every server's socket if the gateway's pulses have stopped, and otherwise none.
func (s *servers) unmonitored() (sockets []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.pulseAt) > outageAfter {
		for _, v := range s.all {
			if v.directory != nil {
				sockets = append(sockets, v.Socket)
			}
		}
	}
	return sockets
}

func (s *servers) setHealth(sockets []string, found []health) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// If none answers, the likelier cause is that this gateway cannot reach the addresses that players can.
	blind := slices.Min(found) == down
	for i, socket := range sockets {
		if blind {
			found[i] = ready
		}
		if j, listed := s.index(idOf(socket)); listed && s.all[j].probed != found[i] {
			s.all[j].probed, s.rankings, s.listed = found[i], nil, nil
			s.log.Warn("a server's health changed while NATS is away", "id", s.all[j].id, "alive", found[i] != down, "ready", found[i] == ready)
		}
	}
}
