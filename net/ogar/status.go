package ogar

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/ogar/internal/ogarx"
	"github.com/morula-engine/morula/net/server"
)

// statusEvery is the period of OgarX's event stream.
const statusEvery = 500 * time.Millisecond

// statusCache is what the rooms were doing a moment ago, encoded once however many ask.
type statusCache struct {
	mu    sync.Mutex
	at    time.Time
	rooms map[string]server.RoomStatus
	// stats is by room, and events by the port that was asked.
	stats  map[string]string
	events map[int][]byte
}

// lockStatus returns a cache that is fresh enough, which the caller must unlock.
func (p *Plugin) lockStatus() *statusCache {
	c := &p.status
	c.mu.Lock()
	if time.Since(c.at) >= statusEvery {
		c.at, c.rooms, c.stats, c.events = time.Now(), map[string]server.RoomStatus{}, map[string]string{}, map[int][]byte{}
		for _, status := range p.server.Status() {
			c.rooms[status.Name] = status
		}
	}
	return c
}

// stats is the JSON that answers a client's request for stats. It has MultiOgarII's keys and OgarII's.
func (p *Plugin) stats(room string) string {
	c := p.lockStatus()
	defer c.mu.Unlock()
	if c.stats[room] == "" {
		s := c.rooms[room]
		seats, tickMs := s.Seats*max(s.Open, 1), s.Tick.Seconds()*1000
		alive := min(s.Alive, s.People)         // It is counted less often.
		text, _ := json.Marshal(map[string]any{ // Strings and finite numbers cannot fail.
			"name": s.Name, "uptime": int64(time.Since(p.started) / time.Second),
			"mode": s.Mode, "update": tickMs, "playersTotal": s.People, "playersLimit": seats, "playersAlive": alive, "playersSpect": s.People - alive,
			"gamemode": s.Mode, "loadTime": tickMs, "external": s.People, "limit": seats, "playing": alive, "spectating": s.People - alive,
			"internal": s.Bots,
		})
		c.stats[room] = string(text)
	}
	return c.stats[room]
}

// listing is a room as OgarX's event stream describes a server.
type listing struct {
	UID  string `json:"uid"`
	Name string `json:"name"`
	// Endpoint is PORT/PATH.
	Endpoint string `json:"endpoint"`
	Bots     int    `json:"bot"`
	People   int    `json:"real"`
	Players  int    `json:"players"`
	Total    int    `json:"total"`
	// Load is 1 for a whole core.
	Load float64 `json:"load"`
}

// event lists the rooms of the cell game for someone who asked on that port.
func (p *Plugin) event(port int) []byte {
	const uidBytes = 12
	c := p.lockStatus()
	defer c.mu.Unlock()
	if c.events[port] == nil {
		listings := []listing{}
		for _, r := range p.server.Rooms() {
			if s, uid := c.rooms[r.Name], sha256.Sum256([]byte(r.Name)); playsCells(r) && !r.Unlisted {
				listings = append(listings, listing{
					UID: hex.EncodeToString(uid[:uidBytes]), Name: r.Name, Endpoint: fmt.Sprint(cmp.Or(r.Port, port), "/", cmp.Or(r.Endpoint, url.PathEscape(r.Name))),
					Bots: s.Bots, People: s.People, Players: s.People + s.Bots, Total: min(s.Seats+s.Bots, ogarx.MaxPids), Load: s.Load,
				})
			}
		}
		data, _ := json.Marshal(listings) // Strings and finite numbers cannot fail.
		c.events[port] = fmt.Appendf(nil, "event: servers\ndata: %s\n\n", data)
	}
	return c.events[port]
}
