package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/store/storetest"
)

func TestMemoryConforms(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return store.NewMemory() })
}

func save(m *store.Memory, mode, guest string, score int) (err error) {
	r := store.Result{At: time.Now(), Board: store.Board{Game: "cells", Mode: mode}, Players: []store.Player{{Guest: guest, Score: float32(score)}}}
	m.Save(r, func(outcome error) { err = outcome })
	return err
}

func TestAFullBoardInMemoryDropsItsLowestLine(t *testing.T) {
	m := store.NewMemory()
	for i := range store.MaxRank + 1 {
		if err := save(m, "ffa", fmt.Sprint(i), i); err != nil {
			t.Fatal(err)
		}
	}
	lowest, _ := m.Leaderboard(store.Query{Guest: "0"})
	next, _ := m.Leaderboard(store.Query{Guest: "1"})
	if lowest.Own != nil || next.Own == nil || next.Own.Rank != store.MaxRank || next.Scores[0].Best != store.MaxRank {
		t.Errorf("the last two are %+v and %+v, below %+v", next.Own, lowest.Own, next.Scores[0])
	}
}

func TestMemoryLimitsBoardsAndPlayersData(t *testing.T) {
	m := store.NewMemory()
	for i := range 101 {
		if err := save(m, fmt.Sprint(i), "a", 1); (err != nil) != (i == 100) {
			t.Fatalf("board %d: %v", i, err)
		}
	}
	data, kept := make([]byte, store.MaxPlayerData), 0
	var err error
	for ; err == nil && kept < 1<<15; kept++ {
		err = m.SavePlayer("ball", fmt.Sprint(kept), data)
	}
	if err == nil || !strings.Contains(err.Error(), "64 MiB") || kept < 15_000 {
		t.Fatalf("after %d players: %v", kept, err)
	}
	for _, err := range []error{save(m, "0", "b", 1), m.SavePlayer("ball", "0", data), m.SavePlayer("ball", "1", nil), m.SavePlayer("ball", "n", data)} {
		if err != nil {
			t.Errorf("what needs no more space failed: %v", err)
		}
	}
}

func TestAWeekStartsOnMondayInUTC(t *testing.T) {
	sundayInUTC := time.Date(2027, 1, 4, 8, 0, 0, 0, time.FixedZone("Tokyo", 9*3600))
	if got := store.WeekOf(sundayInUTC); !got.Equal(time.Date(2026, 12, 28, 0, 0, 0, 0, time.UTC)) {
		t.Errorf("the week starts at %v", got)
	}
}
