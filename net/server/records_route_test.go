package server

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/store"
)

func TestAFloodOfLeaderboardRequestsIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		route := leaderboardRoute(store.NewMemory(), nil, log)
		ask := func(address int) int {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/api/leaderboard", nil)
			r.RemoteAddr = fmt.Sprintf("192.0.2.%d:1", address)
			route(w, r)
			return w.Code
		}
		for _, want := range []int{leaderboardBurst, leaderboardsPerSecond} {
			statuses := map[int]int{}
			for address := range leaderboardBurst + 1 {
				statuses[ask(address)]++
			}
			if statuses[http.StatusOK] != want || statuses[http.StatusTooManyRequests] != leaderboardBurst+1-want {
				t.Errorf("the statuses are %v, want %d answered", statuses, want)
			}
			time.Sleep(time.Second)
		}
		for range 3 {
			for ask(1) == http.StatusOK {
			}
			if status := ask(2); status != http.StatusOK {
				t.Errorf("beside one address's flood, another got %d", status)
			}
			time.Sleep(time.Second)
		}
	})
}
