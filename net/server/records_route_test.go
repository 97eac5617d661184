package server

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/internal/records"
)

func TestAFloodOfLeaderboardRequestsIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		store, err := records.Open("", log)
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		route := leaderboardRoute(store, log)
		for _, want := range []int{leaderboardBurst, leaderboardsPerSecond} {
			statuses := map[int]int{}
			for range leaderboardBurst + 1 {
				w := httptest.NewRecorder()
				route(w, httptest.NewRequest(http.MethodGet, "/api/leaderboard", nil))
				statuses[w.Code]++
			}
			if statuses[http.StatusOK] != want || statuses[http.StatusTooManyRequests] != leaderboardBurst+1-want {
				t.Errorf("the statuses are %v, want %d answered", statuses, want)
			}
			time.Sleep(time.Second)
		}
	})
}
