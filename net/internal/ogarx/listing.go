package ogarx

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/morula-engine/morula/net/internal/room"
)

// Listing is a room as OgarX's event stream describes a server.
type Listing struct {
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

// List describes a room that clients reach at endpoint.
func List(s room.Status, endpoint string) Listing {
	const uidBytes = 12
	uid := sha256.Sum256([]byte(s.Name))
	return Listing{
		UID: hex.EncodeToString(uid[:uidBytes]), Name: s.Name, Endpoint: endpoint,
		Bots: s.Bots, People: s.People, Players: s.People + s.Bots, Total: min(s.Seats+s.Bots, MaxPids),
		Load: room.Sum(s.History).TotalMs / 1000 / float64(max(len(s.History), 1)),
	}
}
