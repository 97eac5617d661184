// Netsim is the server's half of the netcode tests: a real game, gate and
// encoder behind a bad network, on a clock that the browser's half moves.
//
//	netsim GAME SETTINGS_JSON LAG CLIENTS
//
// For each line of JSON that it reads, it runs to that time and writes one line.
package main

import (
	"cmp"
	"encoding/json"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/wire"
)

// packet is sent, or arrives, at AtMs.
type packet struct {
	Client int     `json:"client"`
	AtMs   float64 `json:"atMs"`
	Bytes  []byte  `json:"bytes"`
}

type request struct {
	NowMs float64
	Sent  []packet
}

type reply struct {
	Arrived []packet `json:"arrived"`
	Refused int      `json:"refused"`
	// Places are the players' true ones.
	Places [][2]float32 `json:"places"`
}

type client struct {
	player   core.PlayerID
	queue    *pace.Queue
	up, down *lag.Link
	base     wire.Baseline
}

type server struct {
	world     *core.World
	spec      core.Spec
	frame     *wire.Frame
	encoder   *wire.Encoder
	clients   []*client
	latencies []wire.Latency
	up, down  []packet
	tickMs    float64
	refused   int
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	game := map[string]core.Definition{"cells": cells.Definition(), "gems": gems.Definition()}[os.Args[1]]
	var changes core.Values
	must(0, json.Unmarshal([]byte(os.Args[2]), &changes))
	values, network := must(game.Resolve("", changes)), must(lag.Parse(os.Args[3]))
	s := &server{world: core.NewWorld(game, values, 1, nil)}
	s.spec = s.world.Game().Spec()
	s.frame, s.encoder = wire.NewFrame(s.spec, nil), new(wire.Encoder)
	var players []core.PlayerID
	for i := range uint64(must(strconv.Atoi(os.Args[4]))) {
		c := &client{player: s.world.Join(), queue: pace.New(s.spec, 0), up: lag.NewLink(network, 2*i), down: lag.NewLink(network, 2*i+1)}
		s.clients, players = append(s.clients, c), append(players, c.player)
		s.latencies = append(s.latencies, wire.Latency{Player: c.player, RoundTripMs: uint16((network.Delay + network.Jitter/2).Milliseconds())})
	}
	for i := range s.clients {
		s.send(i, wire.AppendLatencies(nil, s.latencies))
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	must(0, out.Encode(map[string]any{"spec": s.spec, "settings": values, "players": players}))
	for {
		var r request
		if in.Decode(&r) != nil {
			return
		}
		must(0, out.Encode(s.run(r)))
	}
}

func cross(link *lag.Link, sentMs float64) float64 {
	return link.Stream(time.Duration(sentMs*float64(time.Millisecond))).Seconds() * 1000
}

// due takes the packets that have arrived by nowMs out of those under way.
func due(underWay *[]packet, nowMs float64) []packet {
	slices.SortStableFunc(*underWay, func(a, b packet) int { return cmp.Compare(a.AtMs, b.AtMs) })
	arrived := []packet{}
	for len(*underWay) > 0 && (*underWay)[0].AtMs <= nowMs {
		arrived, *underWay = append(arrived, (*underWay)[0]), (*underWay)[1:]
	}
	return arrived
}

func (s *server) run(r request) reply {
	for _, p := range r.Sent {
		s.up = append(s.up, packet{p.Client, cross(s.clients[p.Client].up, p.AtMs), p.Bytes})
	}
	for s.tickMs+s.spec.StepMs <= r.NowMs {
		s.tickMs += s.spec.StepMs
		s.tick()
	}
	answer := reply{Arrived: due(&s.down, r.NowMs), Refused: s.refused, Places: make([][2]float32, len(s.clients))}
	for _, row := range s.world.Game().Standings(nil) {
		if i := slices.IndexFunc(s.clients, func(c *client) bool { return c.player == row.Player }); i >= 0 {
			answer.Places[i] = [2]float32{row.X, row.Y}
		}
	}
	return answer
}

func (s *server) tick() {
	for _, p := range due(&s.up, s.tickMs) {
		var batch wire.Batch
		must(0, batch.Decode(p.Bytes))
		if s.clients[p.Client].queue.Offer(p.AtMs, uint16(batch.First), uint16(batch.StampMs), batch.Inputs).Refused() {
			s.refused++
		}
	}
	for _, c := range s.clients {
		for in, ok := c.queue.Take(); ok; in, ok = c.queue.Take() {
			s.world.Input(c.player, in)
		}
	}
	s.world.Step(s.spec.StepMs)
	if int(s.tickMs)%int(s.spec.SendMs) != 0 {
		return
	}
	s.world.Game().Show()
	s.frame.Capture(s.world.Scene(), int64(s.tickMs))
	s.world.Scene().Clear()
	for i, c := range s.clients {
		var view core.View
		s.world.Game().View(c.player, &view)
		s.send(i, s.encoder.Encode(s.frame, &c.base, 0, &view, wire.Ack{Sequence: uint32(c.queue.Acked())}))
	}
}

func (s *server) send(to int, message []byte) {
	s.down = append(s.down, packet{to, cross(s.clients[to].down, s.tickMs), slices.Clone(message)})
}
