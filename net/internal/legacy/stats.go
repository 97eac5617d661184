package legacy

import (
	"encoding/json"
	"time"

	"github.com/morula-engine/morula/net/internal/room"
)

// Stats is the JSON that answers a request for stats. It has MultiOgarII's keys and OgarII's.
func Stats(s room.Status, uptime time.Duration) string {
	seats, tickMs := s.Seats*max(s.Rooms, 1), room.Sum(s.History).MeanMs()
	alive := min(s.Alive, s.People)         // It is counted less often.
	text, _ := json.Marshal(map[string]any{ // Strings and finite numbers cannot fail.
		"name": s.Name, "uptime": int64(uptime / time.Second),
		"mode": s.Mode, "update": tickMs, "playersTotal": s.People, "playersLimit": seats, "playersAlive": alive, "playersSpect": s.People - alive,
		"gamemode": s.Mode, "loadTime": tickMs, "external": s.People, "limit": seats, "playing": alive, "spectating": s.People - alive,
		"internal": s.Bots,
	})
	return string(text)
}
