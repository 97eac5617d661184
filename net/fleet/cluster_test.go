//go:build unix

package fleet

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/store"
)

// clusterFleet is two game servers and a gateway on three nodes.
type clusterFleet struct {
	t        *testing.T
	nodes    natstest.Cluster
	reach    NATS
	operator *bus
	a, b     *node
	gateway  *Gateway
	// These count what has been saved.
	lives, bans int
}

func startCluster(t *testing.T) *clusterFleet {
	f := &clusterFleet{t: t, nodes: natstest.RunCluster(t)}
	f.reach = NATS{URL: f.nodes.URL()}
	f.operator = operator(t, f.reach)
	return f
}

// waitForNodes returns once NATS has heard from all three, and so may place replicas on them.
func (f *clusterFleet) waitForNodes() {
	waitFor(f.t, "the cluster to form", func() bool {
		_, err := f.operator.js.CreateStream(f.t.Context(), jetstream.StreamConfig{Name: "formed", Replicas: 3})
		return err == nil
	})
}

func (f *clusterFleet) startFleet() {
	f.a, f.b = join(f.t, f.reach, "a", openStore(f.t, f.t.TempDir())), join(f.t, f.reach, "b", openStore(f.t, f.t.TempDir()))
	f.gateway = openGateway(f.t, f.reach, f.t.TempDir())
}

// waitForReplicas returns once every stream has three that are up to date.
func (f *clusterFleet) waitForReplicas() {
	f.t.Helper()
	for _, name := range allStreams() {
		waitFor(f.t, "three replicas of "+name, func() bool {
			stream, err := f.operator.js.Stream(f.t.Context(), name)
			if err != nil {
				return false
			}
			cluster := stream.CachedInfo().Cluster
			return cluster.Leader != "" && len(cluster.Replicas) == 2 && cluster.Replicas[0].Current && cluster.Replicas[1].Current
		})
	}
}

func (f *clusterFleet) leaderOf(stream string) (leader *natstest.Server) {
	waitFor(f.t, "the leader of "+stream, func() bool {
		if found, err := f.operator.js.Stream(f.t.Context(), stream); err == nil {
			leader = f.nodes.Node(found.CachedInfo().Cluster.Leader)
		}
		return leader != nil
	})
	return leader
}

// metaLeader is the node that answers a request for the names of streams, and so audits it.
func (f *clusterFleet) metaLeader() *natstest.Server {
	audits := must(f.operator.conn.SubscribeSync("$JS.EVENT.ADVISORY.API"))
	defer func() { _ = audits.Unsubscribe() }()
	var audit struct{ Server, Subject string }
	waitFor(f.t, "the meta leader", func() bool {
		_, _ = f.operator.js.StreamNameBySubject(f.t.Context(), resultsStream)
		for message, err := audits.NextMsg(pollEvery); err == nil; message, err = audits.NextMsg(time.Millisecond) {
			if json.Unmarshal(message.Data, &audit) == nil && audit.Subject == "$JS.API.STREAM.NAMES" {
				return true
			}
		}
		return false
	})
	return f.nodes.Node(audit.Server)
}

// waitUntilWorking makes a result and a ban, and returns how long they and placements took to come right.
func (f *clusterFleet) waitUntilWorking() (placed, banned, counted time.Duration) {
	f.t.Helper()
	start := time.Now()
	f.lives++
	f.bans++
	saveLives(f.t, f.a.store, 1)
	ban := store.Ban{Prefix: netip.MustParsePrefix(fmt.Sprintf("203.0.113.%d/32", f.bans)), Changed: start}
	if err := f.a.store.SaveBans(ban); err != nil {
		f.t.Fatal(err)
	}
	note := func(took *time.Duration, done bool) {
		if !done {
			*took = 0
		} else if *took == 0 {
			*took = time.Since(start)
		}
	}
	waitFor(f.t, "the fleet to work", func() bool {
		bans, _, _ := f.b.store.BanChanges(0)
		lives, _ := livesAt(f.gateway)
		note(&placed, f.gateway.Servers() == 2 && f.seats())
		note(&banned, len(bans) == f.bans)
		note(&counted, lives == f.lives)
		return min(placed, banned, counted) > 0
	})
	return placed, banned, counted
}

// seats reports whether a placement leads to a live server that takes the ticket.
func (f *clusterFleet) seats() bool {
	hello := toRoom("ffa")
	placement, _ := f.gateway.Place(hello)
	hello.SeatTicket = placement.GetSeatTicket()
	return slices.ContainsFunc([]*node{f.a, f.b}, func(n *node) bool {
		if n.socket != placement.GetUrl() {
			return false
		}
		_, problem := n.Admit(hello)
		return problem == nil
	})
}

// lose stops a node, and a game server with it.
func (f *clusterFleet) lose(role string, stopNode func()) {
	doomed := join(f.t, f.reach, "doomed", openStore(f.t, f.t.TempDir()))
	waitFor(f.t, "a third server", func() bool { return f.gateway.Servers() == 3 })
	stopNode()
	doomed.bus.conn.Close() // So it cannot say that it is leaving.
	doomed.leave()
	placed, banned, counted := f.waitUntilWorking()
	f.t.Logf("recovered without %s: placements %.1f s, bans %.1f s, results %.1f s", role, placed.Seconds(), banned.Seconds(), counted.Seconds())
}

// A node that is lost stays down, so nothing here can pass by waiting for it.
func TestAFleetOutlivesAnyOneNode(t *testing.T) {
	t.Parallel()
	victims := map[string]func(*clusterFleet) (stop func()){
		"the meta leader":              func(f *clusterFleet) func() { return f.metaLeader().Kill },
		"the frozen leader of results": func(f *clusterFleet) func() { return f.leaderOf(resultsStream).Freeze },
	}
	for _, name := range []string{resultsStream, bansStream, bucketPrefix + keysBucket, bucketPrefix + roomsBucket} {
		victims["the leader of "+name] = func(f *clusterFleet) func() { return f.leaderOf(name).Kill }
	}
	together(t, victims, func(t *testing.T, role string, victim func(*clusterFleet) func()) {
		f := startCluster(t)
		f.waitForNodes()
		f.startFleet()
		f.waitUntilWorking()
		f.waitForReplicas()
		f.lose(role, victim(f))
		waitForLives(t, openGateway(t, f.reach, ""), f.lives)
	})
}

// together runs subtests all at once. They mostly wait for elections, so -parallel should not hold them back.
func together[Case any](t *testing.T, cases map[string]Case, run func(*testing.T, string, Case)) {
	var running sync.WaitGroup
	for name, c := range cases {
		running.Go(func() { t.Run(name, func(t *testing.T) { run(t, name, c) }) })
	}
	running.Wait()
}

func TestStreamsGetThreeReplicasHoweverTheyBegan(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*clusterFleet){
		"made with one": func(f *clusterFleet) {
			f.waitForNodes()
			ctx, js := f.t.Context(), f.operator.js
			must(js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: roomsBucket, TTL: serverExpiry, Storage: jetstream.MemoryStorage}))
			must(js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: keysBucket}))
			for _, name := range []string{resultsStream, bansStream} {
				must(js.CreateStream(ctx, jetstream.StreamConfig{Name: name, Subjects: []string{name}, MaxAge: time.Hour}))
			}
			// Only the first node has this result: no server could send it again.
			life := store.Result{Run: "old", Sequence: 1, At: time.Now(), Board: store.Board{Game: "cells"}, Players: []store.Player{{Guest: "ann", Score: 1}}}
			must(js.Publish(ctx, resultsStream, must(pack([]store.Result{life}))))
			f.lives++
			first := f.leaderOf(resultsStream)
			f.startFleet()
			f.waitUntilWorking()
			f.waitForReplicas()
			if age := must(js.Stream(ctx, resultsStream)).CachedInfo().Config.MaxAge; age != time.Hour {
				f.t.Errorf("the operator's maximum age became %v", age)
			}
			f.lose("the node that had the only replica", first.Kill)
			waitForLives(f.t, openGateway(f.t, f.reach, ""), f.lives)
		},
		// After a restart NATS knows that the node is offline, and refuses three replicas.
		"made after a restart of only two nodes": func(f *clusterFleet) {
			f.waitForNodes()
			for _, node := range f.nodes {
				node.Kill()
			}
			f.nodes[0].Start()
			f.nodes[1].Start()
			f.startWithout(f.nodes[2])
		},
		"made while a node was down": func(f *clusterFleet) {
			f.waitForNodes()
			leader := f.metaLeader()
			f.startWithout(f.nodes[slices.IndexFunc(f.nodes, func(node *natstest.Server) bool { return node != leader })])
		},
	}, func(t *testing.T, _ string, run func(*clusterFleet)) { run(startCluster(t)) })
}

func (f *clusterFleet) startWithout(absent *natstest.Server) {
	absent.Kill()
	f.startFleet()
	f.waitUntilWorking()
	absent.Start()
	f.waitForReplicas()
	f.waitUntilWorking()
}
