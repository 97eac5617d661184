package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// LiveOptions say what Live runs.
type LiveOptions struct {
	// Program is a binary with the commands serve and load.
	Program string
	// Game and Mode are those of every room. Each of Set is a KEY=VALUE for them.
	Game, Mode string
	Set        []string
	// Players are spread over Rooms.
	Players, Rooms int
	// TLS has them connect as to a public server.
	TLS bool
	// Duration is for how long the server's time is counted, after a warm-up of half that.
	Duration time.Duration
	JSON     bool
}

// liveReport is what a live server cost.
type liveReport struct {
	Players     int     `json:"players"`
	Rooms       int     `json:"rooms"`
	UsPerUpdate float64 `json:"us_per_update"`
	// FloorUs is what the kernel alone takes for an update's read and write.
	FloorUs          float64 `json:"floor_us"`
	Ratio            float64 `json:"ratio"`
	CorePercent      float64 `json:"core_percent"`
	PeakMB           int64   `json:"peak_mb"`
	UpdatesPerSecond float64 `json:"updates_per_second"`
	LatePercent      float64 `json:"late_percent"`
	Dropped          int     `json:"dropped"`
}

func (r liveReport) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := fmt.Fprintf(out, `players             %d in %d rooms
us_per_update       %.1f
floor_us            %.1f
ratio               %.2f
core_percent        %.0f
peak_mb             %d
updates_per_second  %.2f
late_percent        %.2f
dropped             %d
`, r.Players, r.Rooms, r.UsPerUpdate, r.FloorUs, r.Ratio, r.CorePercent, r.PeakMB, r.UpdatesPerSecond, r.LatePercent, r.Dropped)
	return err
}

func (o LiveOptions) validate() error {
	switch {
	case o.Players < 1 || o.Players > maxLoadPlayers:
		return fmt.Errorf("players is %d: want 1 to %d", o.Players, maxLoadPlayers)
	case o.Rooms < 1 || o.Rooms > o.Players:
		return fmt.Errorf("rooms is %d: want 1 to %d, the number of players", o.Rooms, o.Players)
	case o.Duration < time.Second:
		return fmt.Errorf("duration is %v: want a second or more", o.Duration)
	}
	return nil
}
