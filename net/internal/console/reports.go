package console

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
)

// statsSeconds is what stats averages over.
const statsSeconds = 10

// maxListedLeavers bounds the leavers that players shows. Commands can name the others too.
const maxListedLeavers = 20

func table(rows [][]any) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				fmt.Fprint(columns, "\t")
			}
			fmt.Fprint(columns, cell)
		}
		fmt.Fprintln(columns)
	}
	_ = columns.Flush() // A strings.Builder never fails.
	return strings.TrimSuffix(text.String(), "\n")
}

func (c *call) players() (string, error) {
	if err := c.end(); err != nil {
		return "", err
	}
	people, err := c.present()
	leavers := c.departed()
	people = append(people, leavers[:min(len(leavers), maxListedLeavers)]...)
	// Names come last: no width is right for every script, and nothing after one can be faked by it.
	rows := [][]any{{"ID", "ROOM", "STATE", "SCORE", "PING", "ADDRESS", "NAME"}}
	if c.session != nil {
		rows = nil
	}
	for _, p := range people {
		address, ping := "-", "-"
		if p.Address.IsValid() {
			address, ping = p.Address.String(), fmt.Sprintf("%d ms", p.RoundTripMs)
		}
		if c.session == nil {
			rows = append(rows, []any{p.ID, p.Room, stateOf(p), fmt.Sprintf("%.0f", p.Score), ping, address, p.Name})
		} else if !p.Bot {
			rows = append(rows, []any{p.ID, "(" + stateOf(p) + ")", p.Name})
		}
	}
	return table(rows), err
}

func stateOf(p room.Person) string {
	state := "watching"
	switch {
	case p.Bot:
		state = "bot"
	case p.Left:
		state = "left"
	case p.Away:
		state = "away"
	case p.Alive:
		state = "playing"
	}
	if p.Moderator {
		state += ",moderator"
	}
	if p.Muted {
		state += ",muted"
	}
	return state
}

// Status describes the whole server.
type Status struct {
	UptimeSeconds int64 `json:"uptimeSeconds"`
	Draining      bool  `json:"draining"`
	// Durable is false if bans and scores end when the server stops.
	Durable    bool         `json:"durable"`
	Sockets    int          `json:"sockets"`
	Goroutines int          `json:"goroutines"`
	HeapBytes  uint64       `json:"heapBytes"`
	Rooms      []hub.Status `json:"rooms"`
}

// Status has up to so many seconds of each room's tick times.
func (c *Console) Status(seconds int) Status {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	return Status{
		UptimeSeconds: int64(time.Since(c.Started) / time.Second), Draining: c.Hub.Draining(), Durable: c.Store.Durable(), Sockets: c.Sockets(),
		Goroutines: runtime.NumGoroutine(), HeapBytes: heap[0].Value.Uint64(), Rooms: c.Hub.Status(seconds),
	}
}

func (c *call) stats() (string, error) {
	status := c.Status(statsSeconds)
	rows := [][]any{{"ROOM", "GAME", "OPEN", "PEOPLE", "BOTS", "TICK", "WORST", "LATE"}}
	for _, r := range status.Rooms {
		ticks := room.Sum(r.History)
		if r.Paused {
			r.Name += " (paused)"
		}
		rows = append(rows, []any{
			r.Name, r.Game, r.Rooms, r.People, r.Bots,
			fmt.Sprintf("%.2f ms", ticks.MeanMs()), fmt.Sprintf("%.2f ms", ticks.WorstMs), fmt.Sprintf("%d of %d", ticks.Late, ticks.Ticks),
		})
	}
	return fmt.Sprintf("Up for %v, with %s, %d goroutines and %.1f MiB of heap.\nTicks are those of the last %d s.\n%s",
		time.Duration(status.UptimeSeconds)*time.Second, counted(status.Sockets, "socket"), status.Goroutines, float64(status.HeapBytes)/(1<<20),
		statsSeconds, table(rows)), c.end()
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// People lists the people and bots of a room and its copies, or of all rooms if name is empty.
func (c *Console) People(ctx context.Context, name string) ([]room.Person, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	return c.Hub.People(ctx, name)
}

// Departed lists the recent leavers of a room and its copies, or of all rooms if name is empty, the latest first.
func (c *Console) Departed(name string) []room.Person {
	return slices.DeleteFunc(c.Hub.Departed(), func(p room.Person) bool { return name != "" && p.Room != name && control.OriginalRoom(p.Room) != name })
}
